"""`umpire host` on loopback ports, and clients that join it: for the tests and the benchmark."""

import json
import re
import ssl
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from websockets import Origin
from websockets.sync.client import ClientConnection, connect

from scripts.terminal import UMPIRE, Terminal

LOOPBACK = "127.0.0.1"


class Host:
    """A running host. What it prints goes to a file in `folder`, as do its clients' own files."""

    def __init__(self, folder: Path, process: subprocess.Popen[bytes]) -> None:
        self.folder = folder
        self.process = process
        notice = self.wait_for("Ctrl+C stops the host")
        self.code = _found(r"Join code: +(.+)", notice)
        self.ssh_port = int(_found(r"ssh -p (\d+)", notice))
        self.web_port = int(_found(r"https://[\d.]+:(\d+)", notice) or 0)
        self.page = f"https://{LOOPBACK}:{self.web_port}"

    @property
    def printed(self) -> str:
        return (self.folder / "host.txt").read_text()

    def wait_for(self, words: str, times: int = 1) -> str:
        deadline = time.monotonic() + 30
        while (printed := self.printed).count(words) < times:
            if time.monotonic() > deadline:
                raise TimeoutError(f"{words!r} never appeared in:\n{printed}")
            time.sleep(0.02)
        return printed

    def ssh_command(self, name: str, *options: str) -> list[str]:
        return [
            "ssh", "-F", "none", "-p", str(self.ssh_port), "-l", name,
            "-o", "IdentitiesOnly=yes", "-o", "IdentityFile=none", "-o", "IdentityAgent=none",
            "-o", "StrictHostKeyChecking=accept-new", "-o", "NumberOfPasswordPrompts=1",
            "-o", f"UserKnownHostsFile={self.folder}/known", *options, LOOPBACK,
        ]  # fmt: skip

    def giving(self, code: str | None = None) -> dict[str, str]:
        """Return the variables with which `ssh` gives a code, by default the join code."""
        ask = self.folder / "ask"
        if not ask.exists():
            ask.write_text('#!/bin/sh\necho "$CODE"\n')
            ask.chmod(0o700)
        return {"SSH_ASKPASS": str(ask), "SSH_ASKPASS_REQUIRE": "force", "CODE": code or self.code}

    def ssh(self, name: str, *options: str, code: str | None = None) -> Terminal:
        return Terminal(self.ssh_command(name, *options), env=self.giving(code))

    def socket(self, origin: str | None = None) -> ClientConnection:
        """Open the page's WebSocket. An empty `origin` sends none."""
        origin = self.page if origin is None else origin
        context = trusting_anything()
        # This client reads and writes in two threads, which can race over TLS 1.3's late tickets.
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        return connect(
            f"wss://{LOOPBACK}:{self.web_port}/seat",
            ssl=context,
            origin=Origin(origin) if origin else None,
            proxy=None,
            max_queue=None,
        )

    def joining(self, name: str, code: str | None = None) -> str:
        """Write the page's first message."""
        fields = {"name": name, "code": code or self.code, "columns": 80, "rows": 24}
        return json.dumps({"type": "join", **fields})


@contextmanager
def hosting(folder: Path, *options: str) -> Iterator[Host]:
    command = [UMPIRE, "host", "--bind", LOOPBACK, "--ssh-port", "0"]
    if "--browser" in options:
        command += ["--web-port", "0"]
    with (
        (folder / "host.txt").open("wb") as output,
        subprocess.Popen([*command, *options], stdout=output, stderr=output) as process,
    ):
        try:
            yield Host(folder, process)
        finally:
            process.terminate()


def trusting_anything() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def _found(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    return found[1] if found else ""
