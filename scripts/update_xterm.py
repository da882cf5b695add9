"""Replaces the page's copy of xterm.js with its makers' built files. It needs `npm`."""

import subprocess
import tarfile
import tempfile
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "tui/umpire_tui/host/page/xterm"
FILES_BY_PACKAGE = {
    "@xterm/xterm@6.0.0": {
        "lib/xterm.js": "xterm.js",
        "css/xterm.css": "xterm.css",
        "LICENSE": "LICENSE",
    },
    "@xterm/addon-fit@0.11.0": {
        "lib/addon-fit.js": "addon-fit.js",
        "LICENSE": "LICENSE-addon-fit",
    },
}


def copy_from(package: str, files: dict[str, str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["npm", "pack", "--silent", package], cwd=scratch, check=True)
        (archive,) = Path(scratch).glob("*.tgz")
        with tarfile.open(archive) as opened:
            for inside, name in files.items():
                file = opened.extractfile(f"package/{inside}")
                assert file is not None
                (FOLDER / name).write_bytes(file.read())


if __name__ == "__main__":
    for package, files in FILES_BY_PACKAGE.items():
        copy_from(package, files)
