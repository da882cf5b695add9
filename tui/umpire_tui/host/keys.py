"""The key that identifies the host to SSH clients, and the keys that players have registered."""

from pathlib import Path

import asyncssh

from umpire.errors import InputError
from umpire.locations import PRIVATE_FOLDER
from umpire.text.wording import quoted
from umpire_tui.host.folder import write_private
from umpire_tui.seat_names import read_seat_name

_LARGEST_KEY_FILE = 64 * 1024


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Return the host's key, which is made the first time that it is wanted."""
    path = folder / "ssh-key"
    if not path.exists():
        write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except ValueError:
        raise InputError(f"The host's key is damaged. To get a new one, delete {path}") from None


class PlayersKeys:
    """A file for each seat, with the public keys that open it. Deleting it takes them back."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "keys"

    def register(self, seat_and_file: str) -> Path:
        """Add a key that is given as `anna=tablet.pub`, and return where it is kept."""
        name, _, file = seat_and_file.partition("=")
        if not file:
            raise InputError("Give --key a seat's name and a file, as --key anna=tablet.pub")
        seat = read_seat_name(name)
        keys = dict.fromkeys([*self.of(seat), *_public_keys_in(file)])
        self._folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        write_private(self._path_of(seat), b"".join(key.export_public_key() for key in keys))
        return self._path_of(seat)

    def of(self, seat: str) -> list[asyncssh.SSHKey]:
        try:
            return list(asyncssh.read_public_key_list(self._path_of(seat)))
        except (OSError, ValueError):
            return []

    def _path_of(self, seat: str) -> Path:
        return self._folder / f"{seat}.pub"


def _public_keys_in(file: str) -> list[asyncssh.SSHKey]:
    try:
        with Path(file).expanduser().open("rb") as opened:
            text = opened.read(_LARGEST_KEY_FILE).decode("utf-8-sig")
        return [asyncssh.import_public_key(text.strip())]
    except OSError as error:
        raise InputError(f"Cannot read {quoted(file)}: {error.strerror}.") from None
    except ValueError:
        raise InputError(
            f"{quoted(file)} has no public key. Save the tablet's as plain text: it is one line, "
            "which starts with a word such as ssh-ed25519."
        ) from None
