"""Where the `umpire` command starts. Running the package is the same as running that command."""

from umpire_tui import garbage


def run() -> int:
    garbage.collect_seldom()
    from umpire_tui.cli.main import main  # It is these imports that the collector would slow.

    status = main()
    garbage.leave_the_rest()
    return status


if __name__ == "__main__":
    raise SystemExit(run())
