"""A check that waits is taken by the unit as it now is."""

import pytest

import umpire

START = "F5 = german 467 woods; F7 = german 467 woods; F6 = russian 447 open; phase pfph"
"""Each squad has 8 FP at point blank, and a 7 on that column is a 1MC."""


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("F5 > F6 34; F7 > F6 34; roll 35; roll 24", "447:broken:dm"),
        ("F5 > F6 34; F7 > F6 34; roll 35; roll 35", "237:broken:dm"),
        ("F5 > F6 34; F6 is broken; roll 35", "237:broken:dm"),
    ],
)
def test_a_unit_that_has_broken_since_checks_as_a_broken_one(table, lines, left):
    table.play(f"{START}; {lines}")
    assert table.stack("F6") == left


def test_a_check_for_a_unit_that_is_gone_is_refused(table):
    table.play(f"{START}; F5 > F6 34; F6 is gone")
    with pytest.raises(umpire.InputError, match="its units have changed"):
        table.play("roll 35")
    assert table.stack("F6") == ""
    assert "Skipped: 1MC" in table.play("skip")["said"]


def test_the_rest_of_a_stack_still_checks(table):
    table.play(f"{START}; F6 + russian 426; F5 > F6 34; F6 447 is gone; roll 34")
    assert table.stack("F6") == "426:broken:dm"  # 7 + 1 against its own morale of 6
