import json
import subprocess
import sys

import pytest

import umpire
from scripts.terminal import UMPIRE
from tests.helpers import cli
from umpire_tui.cli.main import main

REQUEST = '{"game":"somme","chart":"hq-replacement","dice":[4]}'


def batch(data):
    run = subprocess.run([UMPIRE, "batch"], input=data, capture_output=True, check=True)
    assert run.stderr == b""
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_charts():
    assert "defensive-fire" in cli("charts").out
    assert {"bombardment", "assault"} < {
        chart["chart"] for chart in cli("charts somme --json").json
    }
    assert "factors: a whole number from 1 to 99; default 2" in cli("charts somme bombardment").out
    factors = cli("charts somme bombardment --json").json["inputs"][0]
    assert factors.items() >= {"name": "factors", "min": 1, "max": 99, "default": 2}.items()


def test_resolve_and_odds_in_words():
    lines = cli("resolve somme defensive-fire factors=6 tank --dice 34").out.splitlines()
    assert lines[:4] == [
        "R: Attacker retreats",
        "There is no assault",
        "Dice 3 4: 7 +1 = 8 on column 6",
        "    +1  Tank [card]",
    ]
    assert "next-turn 1/3 33.3% 1-2" in " ".join(
        cli("odds somme hq-replacement weather=rain").out.split()
    )
    assert cli("odds somme assault status=disrupted").out.startswith(
        "not-allowed: A disrupted unit"
    )


def test_without_dice_they_are_rolled_and_nothing_is_stored(home):
    thrown = [cli("resolve somme hq-replacement --json").json["dice"][0] for _ in range(150)]
    assert set(thrown) == {1, 2, 3, 4, 5, 6}
    assert [path.name for path in home.iterdir()] == ["games"]
    assert cli("resolve asl ift --seed 5").out == cli("resolve asl ift --seed 5").out


@pytest.mark.parametrize(
    "command", ["", "charts", "resolve", "odds", "batch", "log", "check", "new-game"]
)
def test_help_and_version(command, capsys):
    def output(flag):
        with pytest.raises(SystemExit) as ended:
            main([*command.split(), flag])
        assert ended.value.code == 0
        return capsys.readouterr().out

    assert output("--help").startswith(f"usage: umpire {command}")
    assert output("--version") == f"umpire {umpire.__version__}\n"


def test_only_the_app_imports_textual_or_rich():
    script = """
import sys
from umpire_tui.cli.main import main
for line in ("charts", "resolve asl ift --match m", "odds asl to-hit", "batch", "log", "new-game x"):
    assert main(line.split()) == 0
assert main([]) == 2
print([name for name in ("textual", "rich") if name in sys.modules])
"""
    run = subprocess.run([sys.executable, "-c", script], input="", capture_output=True, text=True)
    assert run.stdout.splitlines()[-1] == "[]", run.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_batch_reads_files_as_windows_saves_them(encoding):
    answers = batch(f"{REQUEST}\r\n\r\n  \r\n{REQUEST}\r{REQUEST}".encode(encoding))
    assert [answer["outcome"] for answer in answers] == ["two-turns"] * 3


def test_batch_answers_the_line_after_each_bad_one():
    bad = {
        b"{": "not JSON",
        b"\xff\xfa": "not JSON",
        b"[1]": "A request is a JSON object",
        b"[" * 50_000: "nested too deeply",
        b"1" * 9_000: "too long",
        b"{}": 'names no "game"',
        b'{"game":1,"chart":"x"}': "no game '1'",
        b'{"game":"somme","game":"asl"}': "given twice",
        b'{"game":"somme","chart":"status","input":{}}': "Did you mean 'inputs'?",
        b'{"game":"somme","chart":"status","inputs":[]}': "Expected names and values",
        b'{"game":"somme","chart":"status","inputs":{"allowance":true}}': "not 'true'",
        b'{"game":"somme","chart":"status","inputs":{"allowance":NaN}}': "a number from 0 to 20",
        b'{"game":"somme","chart":"assault","inputs":{"terrain":{}}}': "takes a list",
        b'{"game":"somme","chart":"bombardment","dice":[true]}': "Cannot read the dice",
        b'{"game":"somme","chart":"bombardment","dice":[]}': "Too few dice",
        b'{"game":"\\ud800","chart":"x"}': "no game",
        REQUEST.encode().ljust(64 * 1024 + 1): "over 64 KB",
        b"x" * 3_000_000: "over 64 KB",
    }
    good = REQUEST.encode().ljust(64 * 1024)
    answers = batch(b"".join(line + b"\n" + good + b"\r\n" for line in bad))
    for expected, error, after in zip(bad.values(), answers[::2], answers[1::2], strict=True):
        assert expected in error["error"]
        assert after["outcome"] == "two-turns"


def test_batch_answers_each_line_before_the_next_comes():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([UMPIRE, "batch"], **pipes, text=True) as process:
        print(REQUEST, file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["outcome"] == "two-turns"
        process.stdin.close()
