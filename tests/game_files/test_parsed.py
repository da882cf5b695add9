import sys

import pytest

from umpire.gamefile.parsed import parsed


@pytest.mark.parametrize("damage", [None, b"", b"\xff rubbish"])
def test_what_is_kept_never_outlives_its_file(tmp_path, monkeypatch, damage):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    path = tmp_path / "chart.toml"
    path.write_text("add = 1")
    assert parsed(str(path)) == {"add": 1}
    (kept,) = (tmp_path / "__pycache__").iterdir()
    if damage is not None:
        kept.write_bytes(damage)
    assert parsed(str(path)) == {"add": 1}
    path.write_text("add = 2")
    assert parsed(str(path)) == {"add": 2}
