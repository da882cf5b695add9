"""A seat is never shown what the other side has concealed or hidden."""

import json
import re

import pytest

from tests.helpers import cli
from umpire import InputError

SECRET = "628"
"""No other unit in these tests has these numbers."""


@pytest.fixture
def seats(table, script_seat):
    german = script_seat("a")
    russian = script_seat("b")
    german.play("phase pfph; F5 = 3x467 woods")
    russian.play(f"G8 = russian {SECRET}:concealed stone; H3 = russian {SECRET}:hidden woods")
    return german, russian


def all_that_is_shown(monkeypatch, seat):
    monkeypatch.setenv("SSH_CONNECTION", seat)
    commands = [
        "position",
        "position --json",
        *(f"log --format {f}" for f in ("text", "json", "csv", "md")),
    ]
    return "".join(cli(command).out for command in commands)


def shows_the_secret(text):
    return f"{SECRET}:" in text or f'"{SECRET}"' in text or f"{SECRET}#" in text or "6-2-8" in text


def test_a_concealed_stack_is_a_question_mark_and_a_hidden_one_is_not_there(seats, monkeypatch):
    german, russian = seats
    assert german.stack("G8") == "?:concealed"
    assert russian.stack("H3") == f"{SECRET}:hidden:concealed"
    shown = all_that_is_shown(monkeypatch, "a")
    assert not shows_the_secret(shown)
    assert "H3" not in shown
    assert shows_the_secret(all_that_is_shown(monkeypatch, "b"))


def test_a_hex_with_a_hidden_unit_answers_as_an_empty_one_does(seats):
    german, _ = seats
    for line in ("F5 > {}", "F5 > {} concealed", "F5 > {} concealed woods", "F5 > {} concealed 65"):
        with_it = json.dumps(german.play(line.format("H3"))).replace("H3", "H7")
        german.play("F5 is fresh")
        without = json.dumps(german.play(line.format("H7")))
        german.play("F5 is fresh")
        assert with_it.replace('"hexes": 3', "") == without.replace('"hexes": 3', "")


@pytest.mark.parametrize("line", ["G8 is not concealed", f"G8 {SECRET} to G9", "G8 447 to G9"])
def test_the_other_seat_cannot_reveal_or_probe_a_stack(seats, line):
    with pytest.raises(InputError, match="concealed from this seat"):
        seats[0].play(line)


def test_fire_with_no_effect_shows_nothing(seats, monkeypatch):
    german, russian = seats
    answers = [german.play("F5 > G8"), german.play("F5 > G8 65")]
    assert answers[1]["values"]["column"] == 6  # 12 FP, halved
    assert not shows_the_secret(json.dumps(answers) + all_that_is_shown(monkeypatch, "a"))
    assert russian.stack("G8") == f"{SECRET}:concealed"


@pytest.mark.parametrize("target", ["G8", "H3 concealed woods"])
def test_a_result_reveals_the_stack_and_lands_on_it(seats, target):
    german, russian = seats
    answer = german.play(f"F5 > {target} 13")
    assert "6-2-8" in answer["next"][0]["reason"]
    russian.play("roll 45")
    assert german.stack(target[:2]) == f"{SECRET}:broken:dm"


def test_in_a_mixed_stack_only_the_owner_sees_the_checks_while_one_stays_concealed(
    seats, monkeypatch
):
    german, russian = seats
    russian.play("G8 + russian 447")
    answer = german.play("F5 > G8 24")  # 9 is an NMC on the 12 column, and nothing on the 6.
    assert answer["outcome"] == "NMC"
    assert german.seat.match.waiting_rolls.length == 0
    russian.play("roll 45")
    assert german.stack("G8") == "447:broken:dm ?:concealed"
    assert not shows_the_secret(json.dumps(answer) + all_that_is_shown(monkeypatch, "a"))


def test_a_firer_that_stays_concealed_is_kept_out_of_the_log(seats, monkeypatch):
    german, russian = seats
    german.play("F6 = 467:broken open; phase dfph")
    russian.play("G8 > F6 65")
    assert german.stack("G8") == "?:concealed"
    assert not shows_the_secret(all_that_is_shown(monkeypatch, "a"))


def test_a_mover_that_is_seen_running_loses_its_concealment(seats):
    german, russian = seats
    german.play("phase rph; phase mph")
    russian.play("G8 to G7 woods")
    assert german.play("F5 > G7")["values"]["fp"] == 12  # A12.14
    german.play("F5 > G7 65")
    assert german.stack("G7") == SECRET


def test_a_side_shows_its_secrets_to_its_one_seat(seats, script_seat):
    german, russian = seats
    german.play("seat german")
    with pytest.raises(InputError, match="seat none"):
        german.play("seat russian")
    russian.play("seat russian")
    newcomer = script_seat("c")
    with pytest.raises(InputError, match="Another seat"):
        newcomer.play("seat russian")
    russian.play("seat none")
    newcomer.play("seat russian")
    assert newcomer.stack("H3") == f"{SECRET}:hidden:concealed"
    assert "The seat c plays Russian" in cli("log").out


def test_undo_passes_over_a_hidden_set_up(seats):
    german, russian = seats
    assert not shows_the_secret(german.play("undo")["said"])
    assert russian.stack("H3") != ""
    assert russian.stack("G8") == ""


def test_the_numbers_of_the_units_in_sight_leave_no_gap_for_a_secret_one(seats):
    german, russian = seats
    russian.play("J2 = russian 447 lmg 237:hidden mmg 426 woods")
    ids = [unit["id"] for known in german.hexes.values() for unit in known["units"] if unit["id"]]
    assert sorted(ids) == [1, 2, 3, 4, 5, 6]


def test_a_hidden_unit_among_others_leaves_no_trace_in_the_log(seats, monkeypatch):
    _, russian = seats
    russian.play("J2 = russian 447 237:hidden woods; J3 = russian 447 woods")
    monkeypatch.setenv("SSH_CONNECTION", "a")
    with_it, without = re.findall("J[23], .*", cli("log").out)
    assert with_it.replace("J2", "J3") == without


def test_a_gun_s_hit_leads_to_the_same_roll_with_a_hidden_unit_there(seats):
    german, russian = seats
    russian.play(f"J2 = russian 447 {SECRET}:hidden open")
    german.play("to-hit F5 75L > J2 23")
    (waiting,) = german.seat.match.waiting_rolls.items
    assert not shows_the_secret(str(waiting.request.inputs) + waiting.text)
    assert german.play("roll 43")["outcome"] == "1MC"  # 7 on the 12 column of a 75mm shell
    german.play("roll 56; roll 56")
    assert [unit["state"] != "good" for unit in german.hexes["J2"]["units"]] == [True, True]


def test_a_sniper_passes_over_a_hidden_unit(seats):
    german, russian = seats
    russian.play(f"J2 = russian 447 {SECRET}:hidden open")
    german.play("sniper J2 1")
    assert russian.stack("J2") == f"447:broken:dm {SECRET}:hidden:concealed"


def test_a_sniper_at_a_concealed_stack_is_left_to_its_owner(seats):
    german, russian = seats
    assert "own player finds who is hit" in str(german.play("sniper G8 1"))
    russian.play("sniper G8 1")
    assert german.stack("G8") == f"{SECRET}:broken:dm"


def test_a_script_is_asked_what_a_result_reveals(table):
    table.play("F5 = german 467 woods; F6 = russian ? open; phase pfph")
    with pytest.raises(InputError, match="Say what is under the"):
        table.play("F5 > F6 12")
    table.play("F6 = russian 447:concealed; F5 > F6 12; roll 44")
    assert table.stack("F6") == "447:broken:dm"
