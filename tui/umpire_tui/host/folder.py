"""The host's own files: its SSH key, its certificate, players' keys, and the seats' own codes."""

import os
import tempfile
from pathlib import Path

from umpire.locations import PRIVATE_FOLDER, make_data_folder


def host_folder() -> Path:
    """Return the folder, which is private even if the one around it is shared."""
    folder = Path(make_data_folder(), "host")
    folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
    folder.chmod(PRIVATE_FOLDER)
    return folder


def write_private(path: Path, data: bytes) -> None:
    """Write a file that only this user can read. A crash leaves the old one whole."""
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(data)
    os.replace(file.name, path)
