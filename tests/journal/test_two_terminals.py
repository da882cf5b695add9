"""Whatever another terminal, a lock or an edited file does, the log holds what was rolled, once."""

import os
import random
import re
import sqlite3
from collections import Counter
from contextlib import ExitStack, closing

import pytest

from tests.game_files import write_game
from tests.helpers import locked, logged
from tests.sampling import sample_size
from umpire.journal.storage import database
from umpire_tui.chart.scene import scene_of

ATTACK = ". 8 m7 enter 23 enter"
PHASES = "sequence.phases = [{ title = 'Move' }, { title = 'Fight' }]"
CHAIN = "follow_ups = [{ after = 'A', chart = 'rout', inputs = { shaken = 2 } }]"
ROUT = """charts.rout = { dice = 'd6', inputs.shaken = { max = 3, add = 1 }, outcomes.number = 'roll' }"""


@pytest.fixture
def pair(play):
    """A has attacked, and both have its morale check open."""
    a = play("asl", seat="a").press(ATTACK)
    return a.press("N"), play("asl", seat="b").press("N")


def standing():
    return [(roll["chart"], roll["dice"]) for roll in logged() if not roll["withdrawn"]]


def edit(path, old, new):
    stamp = path.stat().st_mtime_ns + 1_000_000
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(stamp, stamp))


def test_a_waiting_roll_is_made_once(pair):
    a, b = pair
    b.press("enter 66")
    a.press("enter 12 enter")
    assert "Not recorded. This roll has been made already" in b.press("enter").text
    assert "made already" in a.press("enter 34 enter").text
    assert standing() == [("ift", [2, 3]), ("morale-check", [1, 2])]


@pytest.mark.parametrize(("key", "why"), [("U", "was undone"), ("X", "skipped already")])
def test_a_roll_that_no_longer_waits_is_refused(pair, key, why):
    a, b = pair
    a.press(key)
    assert "no longer waits" in b.poll().text
    assert why in b.press("enter 34 enter").text
    assert "morale-check" not in [roll["chart"] for roll in logged()]


@pytest.mark.parametrize(("before", "after"), [("", "enter 11 enter"), ("enter 1", "1 enter")])
@pytest.mark.parametrize("polls", [False, True])
def test_a_waiting_roll_stays_open_through_a_change_of_phase(pair, before, after, polls):
    a, b = pair
    b.press(before)
    a.press(".")
    (b.poll() if polls else b).press(after)
    check = logged()[1]
    assert (check["chart"], check["phase"], check["inputs"]["check"]) == (
        "morale-check",
        "Prep Fire Phase",
        2,
    )
    assert "Heat of Battle" in a.poll().press("N").text


def test_a_quick_line_means_what_it_meant_when_it_was_begun(play):
    a, b = play("asl", seat="a").press("."), play("asl", seat="b").press(":ift_8")
    a.press(".")
    b.poll().enter(" 34")
    assert (logged()[0]["phase"], logged()[0]["inputs"].get("fire")) == ("Prep Fire Phase", None)


def test_a_field_s_letter_and_its_digits_stay_together(play):
    a, b = play("asl", seat="a").press("."), play("asl", seat="b").press("t")
    a.press(".")
    b.poll().press("2 enter 34 enter")
    assert (logged()[0]["phase"], logged()[0]["inputs"]["tem"]) == ("Prep Fire Phase", 2)


def test_a_late_attack_and_its_check_are_the_last_of_their_phase(play):
    a, b = play("asl", seat="a").press("."), play("asl", seat="b").press("8 m7 enter 2")
    a.press(".")
    assert "Play has moved on" in b.poll().press("3 enter f6 enter 56 enter").text
    a.poll().press("N enter 34 enter")
    assert [(r["chart"], r["phase"]) for r in logged()] == [
        ("ift", "Prep Fire Phase"),
        ("morale-check", "Prep Fire Phase"),
    ]


def test_a_half_filled_form_keeps_its_letters_through_a_reload(home, play):
    path = write_game(home)
    player = play("mine").press("a 7")
    edit(path, "inputs.attack", "inputs.depth = { max = 9 }\ninputs.attack")
    assert player.poll().press("d 3").session.form.fields.values == {"attack": 7, "defense": 3}


def test_two_players_who_undo_one_mistake_take_back_one_roll(play):
    a, b = play("asl").press(f"{ATTACK} enter 56 enter"), play("asl")
    b.press("U y")
    assert "undone already" in a.press("U").text
    assert len(standing()) == 1


def test_two_players_who_both_press_for_the_next_phase_move_once(play):
    a, b = play("asl", seat="a"), play("asl", seat="b")
    a.press(".")
    assert b.press(".").session.match.phase.title == "Prep Fire Phase"


def test_a_saved_game_file_waits_for_the_prompt(home, play):
    path = write_game(home, top=PHASES)
    player = play("mine").press("enter 1 enter :note_good")
    edit(path, "Bee", "Bay")
    player.poll().enter(" roll for the US side.")
    assert [(r["withdrawn"], r["notes"]) for r in logged()] == [
        (False, ["good roll for the US side."])
    ]
    assert ("reloaded" in player.poll().text, player.session.match.phase.title) == (True, "Move")


def test_a_number_is_typed_on_across_a_reload(home, play):
    path = write_game(home)
    player = play("mine").press("1")
    edit(path, "inputs.attack", "inputs.fog = {}\ninputs.attack")
    assert player.poll().press("2").inputs["attack"] == 12


@pytest.mark.parametrize("begun", ["", ":note_good", "enter"])
def test_no_key_lands_in_another_match_after_a_deletion(play, begun):
    play("somme", match="other").press("enter 1 enter").poll()
    a, b = play("somme", match="x"), play("somme", match="x").press(begun)
    a.press("G d").enter("yes")
    b.poll().press("3 enter U . enter enter").poll().press("backspace " * 20 + "enter 4 enter")
    assert "deleted from another terminal" in b.text
    assert [(r["dice"], r["withdrawn"], r["notes"]) for r in logged("other")] == [([1], False, [])]
    assert b.press("G").session.match.name == "other"


def test_undo_asks_before_it_takes_back_another_terminal_s_roll(play):
    a, b = play("asl").press(ATTACK), play("asl")
    question = b.press("U").words
    assert "was not rolled here" in question
    assert "the Axis IFT" in question
    assert "2 3 (2MC" in question
    assert (b.press("U") and len(standing()), "recorded" in a.poll().text) == (1, True)
    b.press("U y")
    assert (standing(), "3 undone" in a.poll().text) == ([], True)


def test_recorded_is_said_only_of_the_result_in_the_log(home, play):
    player = play("somme").enter(":bombardment 16 rain 5")
    assert "5 recorded" in player.text
    assert "not as recorded" in player.press("G b q").text
    path = write_game(home)
    player = play("mine").press("enter 1 enter")
    edit(path, "1-3  A    A", "1-3  A    B")
    assert "not as recorded" in player.poll().text


@pytest.mark.parametrize("script", [".. >>>", ".. >> tab"])
def test_a_step_that_was_left_leaves_nothing_behind(play, script):
    play("asl").press(script).enter(":ift 8 +1 34")
    assert (logged()[0]["inputs"]["fire"], logged()[0]["values"]["fp"]) == ("first", 8)


def test_a_sleeping_process_leaves_its_seat_s_screen_alone(play):
    asleep = play("asl", seat="tablet").press(". 4").poll()
    awake = play("asl", seat="tablet").press(". 12").poll()
    asleep.poll().session.close()
    assert play("asl", seat="tablet").inputs == awake.inputs


@pytest.mark.parametrize(
    ("old", "new", "title"),
    [
        ("[{", "[{ title = 'Supply' }, {", "Fight"),
        ("{ title = 'Move' }, ", "", "Fight"),
        ("'Fight'", "'Battle'", "Battle"),
    ],
)
@pytest.mark.parametrize("restarts", [False, True])
def test_an_edited_sequence_moves_no_match(home, play, old, new, title, restarts):
    path = write_game(home, CHAIN, top=f"{PHASES}\n{ROUT}")
    player = play("mine").press(". tab enter 1 enter").poll()
    edit(path, PHASES, PHASES.replace(old, new))
    match = (play("mine") if restarts else player.poll()).session.match
    assert (match.phase.title, len(match.waiting_rolls.items)) == (title, 1)


def test_a_renamed_input_is_not_dropped_without_a_word(home, play):
    path = write_game(home, CHAIN, top=ROUT)
    player = play("mine", "combat").press("enter 1 enter")
    edit(path, "shaken", "rattled")
    assert "since the game file has changed: shaken=2" in player.poll().press("N enter 3").text


def test_rolls_made_under_a_lock_are_saved_when_it_goes(home, play):
    player = play("asl")
    with locked(home):
        player.press(f"{ATTACK} N enter 45 enter U enter 12 enter").poll()
        assert "Another program has locked the journal" in player.text
        assert ("2 not saved" in player.text, logged()) == (True, [])
    assert "2 recorded" in player.poll().text
    assert standing() == [("ift", [2, 3]), ("morale-check", [1, 2])]
    assert play("asl").session.match.waiting_rolls.items == []


def test_an_unsaved_roll_that_was_overtaken_is_noted_and_not_logged(home, pair):
    a, b = pair
    with locked(home):
        b.press("enter 66 enter")
    a.press("enter 12 enter")
    assert "Not recorded" in b.poll().text
    assert standing()[1:] == [("morale-check", [1, 2])]
    assert "dice 6 6" in logged()[-1]["notes"][0]


def test_a_match_started_under_a_lock_keeps_its_rolls_though_its_name_is_taken(home, play):
    player = play("somme")
    with locked(home):
        player.enter(":match july").press("enter 3 enter")
    play("asl", match="july")
    assert player.poll().session.match.name == "july 2"
    assert logged("july 2")[0]["dice"] == [3]


def test_one_player_s_theme_is_their_own(play):
    a, b = play("somme", seat="a"), play("somme", seat="b")
    a.press("G c")
    themes = [p.session.preferences.light for p in (b.poll(), play(seat="a"), play(seat="b"))]
    assert themes == [False, True, False]


MOVES = [
    *["enter enter"] * 6, *["N"] * 5, "enter", "enter 1", "2", "8", "X", "U", "U y", ".", ",", ">",
    "tab", "S", "R", "escape", "G a q", ":ift_12", *["escape :ift_16_units=3_12 enter", "escape"] * 3,
    ":note_Up. enter",
]  # fmt: skip


def test_three_terminals_with_random_keys_reloads_and_locks(home, play, monkeypatch):
    monkeypatch.setattr(database, "_FOR_A_KEY", 0)
    overlay = home / "games/fix.toml"
    overlay.write_text(
        "format = 1\nextends = 'asl'\ncharts.ift.table.cells = [{ row = 5, column = 8, value = '2MC' }]"
    )
    source = random.Random(0)
    players = [play("asl", seat=seat).press("." * (seat == "a")) for seat in "abc"]
    moves = sample_size(thorough=400)
    shown, made_for = {}, {}
    with ExitStack() as lock:
        for _ in range(moves):
            luck, player = source.random(), source.choice(players)
            if luck < 0.08:
                lock.close()
                if luck < 0.03:
                    lock.enter_context(locked(home))
            elif luck < 0.085:
                edit(overlay, *source.sample(["2MC", "PTC"], 2))
            elif luck < 0.3:
                player.poll()
            else:
                for key in source.choice(MOVES).split():
                    form = player.press(key).session.form
                    if form.throw.recorded and form.occasion.waiting_id:
                        made_for[form.throw.recorded.entry_id] = form.occasion.waiting_id
            if re.search(r"\d (rolled · )?recorded", player.text):
                shown[player.session.form.throw.recorded.entry_id] = scene_of(
                    player.session
                ).result.outcome
    assert [player.poll().session.close() for player in players] == [[], [], []]
    with closing(sqlite3.connect(home / "journal.sqlite3")) as journal:
        sql = "SELECT id, json_extract(record, '$.outcome'), withdrawn FROM entries"
        rolls = {entry: rest for entry, *rest in journal.execute(sql)}
    times_made = Counter(
        w for entry, w in made_for.items() if entry in rolls and not rolls[entry][1]
    )
    assert set(times_made.values()) == {1}
    assert len(shown) > moves // 20
    assert {entry: rolls[entry][0] for entry in shown} == shown
