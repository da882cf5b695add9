"""A private OpenSSH server on a loopback port, with keys of its own: for tests and benchmark."""

import getpass
import grp
import os
import re
import shlex
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scripts.terminal import UMPIRE

SSHD = shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
GUIDE = Path(__file__).parent.parent / "docs" / "tablet.md"


def obstacle() -> str:
    """Why no server can be started here; empty if one can."""
    if not SSHD:
        return "OpenSSH's server is not installed"
    ends = os.openpty()
    group = os.fstat(ends[1]).st_gid
    for end in ends:
        os.close(end)
    # sshd gives each terminal to the tty group, which in some containers only root may do.
    if os.geteuid() != 0 and group != grp.getgrnam("tty").gr_gid:
        return "only root can run OpenSSH's server with terminals on this system"
    return ""


def authorized_keys_line(home: Path, public_key: str, options: str | None) -> str:
    """The guide's own line, pointed at this install and at a scratch folder."""
    line = re.findall(r"^restrict,.*", GUIDE.read_text(), re.MULTILINE)[0]
    if options is not None:
        line = re.sub(r'(?<=/umpire)[^"]*', f" {options}", line)
    variables = f"UMPIRE_HOME={home}"
    if search_path := os.environ.get("PYTHONPATH"):  # sshd would drop it, and run another Umpire.
        variables += f" PYTHONPATH={shlex.quote(search_path)}"
    line = re.sub(r"/\S+/umpire\b", f"{variables} {UMPIRE}", line)
    return line[: line.index("ssh-ed25519")] + public_key


def ssh_command(folder: Path, port: int, *options: str) -> list[str]:
    return [
        "ssh", "-F", "none", "-p", str(port), "-i", str(folder / "user"),
        "-o", "IdentitiesOnly=yes", "-o", "BatchMode=yes", "-o", "LogLevel=ERROR",
        "-o", "StrictHostKeyChecking=accept-new", "-o", f"UserKnownHostsFile={folder}/known",
        *options, f"{getpass.getuser()}@127.0.0.1",
    ]  # fmt: skip


@contextmanager
def ssh_server(folder: Path, home: Path, options: str | None = None) -> Iterator[tuple[int, int]]:
    """Yields the server's port and process id. Any `options` for Umpire replace the guide's."""
    assert SSHD, "OpenSSH's server is not installed"
    for name in ("host", "user"):
        keygen = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", str(folder / name)]
        subprocess.run(keygen, check=True)
    public_key = (folder / "user.pub").read_text()
    (folder / "keys").write_text(authorized_keys_line(home, public_key, options))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {
        "ListenAddress": f"127.0.0.1:{port}",
        "HostKey": folder / "host",
        "AuthorizedKeysFile": folder / "keys",
        "PidFile": "none",
        "StrictModes": "no",
        "UsePAM": "yes" if os.geteuid() == 0 else "no",
        "PasswordAuthentication": "no",
        "KbdInteractiveAuthentication": "no",
        "Subsystem": "sftp internal-sftp",
    }
    (folder / "config").write_text("".join(f"{key} {value}\n" for key, value in settings.items()))
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)  # where a root server drops its privileges
    command = [SSHD, "-D", "-f", str(folder / "config"), "-E", str(folder / "log")]
    with subprocess.Popen(command) as server:
        try:
            _wait_until_listening(port, folder / "log")
            yield port, server.pid
        finally:
            server.terminate()


def _wait_until_listening(port: int, log: Path) -> None:
    for _ in range(200):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.05)
    raise TimeoutError(f"sshd did not start: {log.read_text()}")
