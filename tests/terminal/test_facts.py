"""A match assumes no fact that changes an answer."""

import pytest

from tests.helpers import cli, logged
from tests.terminal.table import seated, seated_at_asl


def outcomes():
    return [roll["outcome"] for roll in logged()]


def test_the_set_up_asks_for_the_year():
    with seated_at_asl() as seat:
        seat.type(".:to-hit pf > 8/3 @1 65\r", then="recorded")
    assert logged()[0]["inputs"]["year"] == 44


def test_the_elr_is_asked_for_at_the_first_failure_and_kept():
    with seated("asl morale-check") as seat:
        seat.type("8\r35\r", then="recorded")  # it is pinned, whatever its ELR
        seat.type("7\r64\r", then="depends on the Allied ELR")
        assert outcomes() == ["pin"]
        seat.type("2\r", "7\r64\r", ":note done\r", then="note is in the log")
    assert outcomes() == ["pin", "replaced", "replaced"]  # it fails by 3


def test_the_san_is_asked_for_when_the_dice_could_wake_a_sniper():
    with seated("asl ift") as seat:
        seat.type("1\r56\r", then="recorded")
        seat.type("\r25\r", then="depends on the Allied SAN")
        seat.type("7\r", then="Sniper attack")
    rolls = [(roll["phase"], roll["events"]) for roll in logged()]
    assert rolls == [("Prep Fire Phase", []), ("Prep Fire Phase", ["sniper"])]


def test_a_question_that_is_left_records_nothing_and_comes_again():
    with seated("asl ift") as seat:
        seat.type("1\r25\r", then="depends on the Allied SAN")
        seat.type("\r", then="Allied SAN takes a whole number")
        seat.type("\x7f", then="Enter records it")
        assert outcomes() == []
        seat.type("\r", then="depends on the Allied SAN")


def test_the_nation_and_the_year_are_asked_for_before_the_dice():
    with seated("asl to-hit") as seat:
        seat.type("9F75\r", then="depends on the Axis nation")
        seat.type("\r", then="Type the start of its name")
        seat.type("am\r", then="depends on the year")
        seat.type("43\r\r65\r", then="recorded")
    assert logged()[0]["values"]["th"] == 8  # the red number at 7 to 12 hexes; the black is 9


def test_fire_in_the_rally_phase_asks_which_phase_it_is():
    with seated_at_asl() as seat:
        seat.type(":ift 8 +4 13\r", then="Which phase is this?")
        seat.type("p", then="Sniper attack")
    (roll,) = logged()
    assert (roll["phase"], roll["dice"], roll["values"]["drm"]) == ("Prep Fire Phase", [1, 3], 4)


def test_the_check_after_a_plain_number_attack_asks_for_the_morale():
    with seated_at_asl() as seat:
        seat.type(".8t2\r23\r", then="Type its Morale")
        seat.type("35\r", then="Morale takes a whole number")  # dice, from habit
        seat.type("\r", then="Morale is still to be typed")
        seat.type("9\r35\r", then="against morale 9")
        seat.type(":note done\r", then="note is in the log")
    assert outcomes() == ["1MC", "pin"]


def test_a_killed_sniper_lowers_the_san_and_undo_restores_it():
    with seated_at_asl() as seat:
        seat.type(":sniper-check 11\r", then="SAN 3/3")
        assert "recorded" in seat.words
        assert "not as recorded" not in seat.words
        seat.type("\r11\r", then="SAN 3/2")
        seat.type("\r11\r", then="SAN 3/0")  # below 2 there is no sniper
        seat.type("U", then="SAN 3/2")
        seat.type(":sniper target=sniper 1\r", then="SAN 2/2")


@pytest.mark.parametrize(
    ("line", "fact"),
    [
        ("morale-check morale=7 --dice 6,4", "elr"),
        ("to-hit gun=75 range=9 --dice 6,5", "nationality"),
        ("panzerfaust nationality=german --dice 4", "year"),
    ],
)
def test_a_script_s_roll_that_depends_on_an_unknown_fact_is_not_recorded(line, fact):
    answer = cli(f"resolve asl {line} --json --match july").json
    assert (answer["outcome"], f"Give {fact}=" in answer["reason"]) == ("not-allowed", True)
    assert logged() == []
    assert cli(f"resolve asl {line} --json").json["outcome"] != "not-allowed"


def test_a_script_s_roll_that_could_wake_a_sniper_offers_the_attack():
    answer = cli("resolve asl ift fp=8 --dice 3,4 --json --match july").json
    assert [offer["reason"] for offer in answer["offers"]] == [
        "Sniper attack, if the Allied SAN is 7"
    ]
    assert outcomes() == ["1MC"]
