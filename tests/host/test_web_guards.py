"""What the page's server refuses, asked by a client that is not the page."""

import json
import socket
import ssl
from contextlib import ExitStack, closing, suppress
from http.client import HTTPSConnection

import pytest
from websockets import ConnectionClosed, InvalidStatus

from scripts.hosting import LOOPBACK, hosting, trusting_anything


def get(host, path, context=None):
    line = HTTPSConnection(LOOPBACK, host.web_port, context=context or trusting_anything())
    with closing(line):
        line.request("GET", path)
        response = line.getresponse()
        return response.status, response.read()


def last_words(line):
    """Read until the host closes the line, and give its text messages."""
    words = []
    with suppress(ConnectionClosed):
        while True:
            message = line.recv(20)
            if isinstance(message, str):
                words.append(json.loads(message))
    return words


def test_there_is_no_page_unless_it_is_asked_for(tmp_path, home):
    with hosting(tmp_path) as host:
        assert "https" not in host.printed
    assert not (home / "host/page.pem").exists()


def test_the_certificate_is_good_for_the_host_s_address(host, home):
    trusting_only_it = ssl.create_default_context(cafile=home / "host/page.pem")
    status, page = get(host, "/", trusting_only_it)
    assert status == 200
    assert host.code.encode() not in page


def test_only_the_page_s_own_files_are_served_and_only_over_https(host):
    for path in ("/../web.py", "/xterm/../../web.py", "/page.pem", "//etc/passwd"):
        assert get(host, path)[0] == 404
    with socket.create_connection((LOOPBACK, host.web_port), 10) as line:
        line.sendall(b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        with suppress(ConnectionResetError):
            assert b"HTTP" not in line.recv(1000)


def test_a_socket_must_come_from_the_page(host):
    for origin in (
        "",
        "null",
        "https://example.test",
        host.page.replace("https", "http"),
        "https://127.0.0.1:1",
    ):
        with pytest.raises(InvalidStatus, match="403"), host.socket(origin):
            pass


def test_nothing_comes_before_a_good_first_message(host):
    bad_size = host.joining("anna").replace("80", "-1")
    for first in (b"Q", "", "[" * 50_000, '{"type": "ping"}', bad_size, "x" * 70_000):
        with host.socket() as line:
            with suppress(ConnectionClosed):  # The host may hang up before it has read all of one.
                line.send(first)
            assert last_words(line) == []
    assert "joined" not in host.printed


def test_a_message_over_the_limit_ends_only_that_line(host):
    with host.socket() as line:
        line.send(host.joining("anna"))
        host.wait_for("anna joined")
        line.send(json.dumps({"type": "resize", "columns": 10**12, "rows": 10**12}))
        with suppress(ConnectionClosed):  # The host may hang up before all of it is sent.
            line.send(b"1" * 70_000)
        last_words(line)
        assert line.close_code == 1009
    host.wait_for("anna left")
    assert get(host, "/")[0] == 200


def test_guesses_that_are_sent_at_once_are_each_counted(host):
    with ExitStack() as stack:
        lines = [stack.enter_context(host.socket()) for _ in range(12)]
        for number, line in enumerate(lines):
            line.send(host.joining("anna", f"guess-{number}"))
        reasons = [last_words(line)[0]["why"] for line in lines]
    assert sum("not the join code" in why for why in reasons) == 5
    assert sum("too many" in why for why in reasons) == 7


def test_one_address_gets_only_so_many_sockets(host):
    with ExitStack() as stack:
        for _ in range(32):
            stack.enter_context(host.socket())
        plain = socket.create_connection((LOOPBACK, host.web_port), 5)
        one_more = stack.enter_context(trusting_anything().wrap_socket(plain))
        assert one_more.recv(1) == b""
