"""The `umpire` process."""

import gc


def run() -> int:
    # Start-up makes many objects and frees almost none, so collecting during it, and again at
    # exit, is a tenth of a script's time wasted. The app and `batch` turn it back on.
    gc.disable()
    from umpire_tui.cli.main import main

    status = main()
    gc.freeze()
    return status


if __name__ == "__main__":
    raise SystemExit(run())
