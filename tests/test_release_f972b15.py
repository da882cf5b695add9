"""What a player kept under the release f972b15 opens whole. That release made the fixtures.

In the match Orchard it is the Germans' Prep Fire, in 1943. The Germans have ELR 4 and SAN 3, and
the Russians ELR 2 and SAN 4. A 1MC on `3x447 8-0` is half played: the leader has passed, and one
squad has been replaced. The match July is of Somme.
"""

import json
import shutil

import pytest

import umpire
from tests.helpers import TESTS, cli, logged

FOLDER = TESTS / "fixtures/release-f972b15"
GAME_FILES = {"frontier": FOLDER / "frontier/game.toml", "house-rules": FOLDER / "house-rules.toml"}
UNDOCUMENTED = ("left", "moment", "kept_before")
FOR_PEOPLE = ("text", "reason", "trace", "to_do")


@pytest.fixture(autouse=True)
def journal(home):
    shutil.copyfile(FOLDER / "journal.sqlite3", home / "journal.sqlite3")


def without(keys, value):
    """Also without what a request that carries a `stack` holds, which is private."""
    if isinstance(value, list):
        return [without(keys, item) for item in value]
    if not isinstance(value, dict):
        return value
    dropped = (*keys, "inputs") if "stack" in value.get("inputs", ()) else keys
    return {key: without(keys, item) for key, item in value.items() if key not in dropped}


def less_new_keys(new, old):
    """A later release may add keys, but no outcome to the odds."""
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [less_new_keys(*pair) for pair in zip(new, old, strict=True)]
    if isinstance(new, dict) and isinstance(old, dict):
        return {
            key: item if key in ("odds", "chain") else less_new_keys(item, old[key])
            for key, item in new.items()
            if key in old
        }
    return new


@pytest.mark.parametrize("match", ["orchard", "july"])
def test_the_log_is_the_same(match):
    stored = json.loads((FOLDER / f"log-{match}.json").read_text(encoding="utf-8"))
    old = without(UNDOCUMENTED, stored)
    assert less_new_keys(logged(match), old) == old


def test_the_plain_log_has_the_note_and_the_withdrawn_roll():
    log = cli("log --match orchard").out
    assert "Smoke in the orchard" in log
    assert log.count("withdrawn") == 1


def test_it_resumes_the_last_match_where_it_was(play):
    shown = play().words
    assert "Orchard" in shown
    assert "Turn 1 · German attacks · SAN 3/4" in shown
    assert "▸PFPh" in shown


def test_the_half_typed_form_comes_back(play):
    player = play()
    assert "4x2+6" in player.words
    player.press("enter 46 enter")
    roll = logged("orchard")[-1]
    assert (roll["chart"], roll["values"]["fp"], roll["outcome"]) == ("ift", 14, "PTC")


def test_the_match_keeps_its_set_up():
    assert cli("resolve asl ift fp=8 --dice 5,6 --match orchard").status == 0
    set_up = {
        "nationality": "german",
        "enemy_nationality": "russian",
        "elr": 4,
        "enemy_elr": 2,
        "enemy_san": 4,
        "year": 43,
    }
    assert set_up.items() <= logged("orchard")[-1]["inputs"].items()


def test_the_stack_s_checks_are_played_to_the_end(play):
    player = play()
    assert "1MC for the 4-4-7" in player.words
    player.press("N enter 24 enter")  # 6 + 1 is its morale
    player.press("45 enter")  # 9 + 1 fails by 3, which is more than the ELR
    pinned, replaced = logged("orchard")[-2:]
    assert (pinned["side"], pinned["outcome"]) == ("Russian", "pin")
    assert (replaced["side"], replaced["outcome"]) == ("Russian", "replaced")
    assert replaced["values"]["stack"] == "426:dm 447:pinned 426:dm 8-0"
    assert replaced["next"] == []
    assert "1MC for" not in player.words


def test_a_waiting_check_still_knows_the_enemy_s_san(play):
    play().press("N enter 12 enter")
    check = logged("orchard")[-1]
    assert (check["outcome"], check["events"]) == ("pass", ["sniper"])


def test_an_old_check_can_be_undone_and_made_again(play):
    player = play()
    player.press("U y")
    assert logged("orchard")[-1]["withdrawn"]
    player.press("N enter 23 enter")
    player.press("23 enter")
    player.press("34 enter")  # 7 + 1 fails by 1
    assert logged("orchard")[-1]["values"]["stack"] == "447 447 447:dm 8-0"


def test_the_stack_is_recalled_as_it_was_left(play):
    player = play()
    player.enter(":ift 8")
    player.press("E enter")
    player.press("enter 56 enter")
    assert logged("orchard")[-1]["values"]["stack"] == "426:dm 447 447 8-0"


def test_the_kept_gun_fires_at_the_kept_tank_in_a_new_match(play):
    player = play("asl", match="Another").press(".")
    player.enter(":to-hit pz4 > t34 @5 nationality=german 41")
    player.press("23 enter")
    hit, kill = logged("another")
    assert hit["values"]["th"] == 10
    assert kill["values"]["kill"] == 17 - 11  # a 75L, on the front of the hull
    assert kill["values"]["final"] == 5


def test_the_kept_gun_lends_its_machine_guns(play):
    play().enter(":ift pz4 > 447 @5 56")
    assert logged("orchard")[-1]["values"]["fp"] == 3 + 5


def test_the_gun_comes_back_with_its_target_acquired(play):
    player = play()
    player.enter(":to-hit")
    player.press("F enter")
    player.press("enter 65 enter")
    shot = logged("orchard")[-1]
    assert (shot["inputs"]["range"], shot["values"]["drm"]) == (7, -1)


def test_the_preset_works(play):
    play().enter(":nest 14")
    roll = logged("orchard")[-1]
    assert (roll["values"]["fp"], roll["values"]["drm"], roll["outcome"]) == (12, 3, "1MC")


def test_the_battery_has_drawn_one_red_chit(play):
    player = play()
    player.enter(":battery-access")
    player.press("enter 9 enter")
    draw = logged("orchard")[-1]
    assert (draw["values"]["black"], draw["values"]["red"], draw["outcome"]) == (8, 2, "lost")


def test_the_path_goes_on(play):
    player = play(match="July")
    assert "5 of 6 MP" in player.words  # woods, and woods by a corner
    player.press("backspace")
    assert "2 of 6 MP" in player.words


def test_the_reminder_comes_due_on_its_turn(play):
    player = play(match="July")
    assert "Rain" in player.words
    player.enter(":turn 2")
    assert "The replaced HQ is available" not in player.words
    player.enter(":turn 3")
    assert "The replaced HQ is available" in player.words


@pytest.mark.parametrize("name", GAME_FILES)
def test_the_game_file_passes_its_check(name):
    assert cli("check", GAME_FILES[name]).status == 0


@pytest.mark.parametrize("name", GAME_FILES)
def test_the_game_file_gives_the_same_answers(name):
    library = umpire.Library([GAME_FILES[name]])
    lines = (FOLDER / f"answers-{name}.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) > 30
    for number, case in enumerate(map(json.loads, lines), 1):
        # The release's odds for a target's plain morale wrongly left out Heat of Battle (A15.1).
        corrected = ("chain",) if "target_morale" in case["request"].get("inputs", ()) else ()
        old = without(FOR_PEOPLE + corrected, case["answer"])
        new = without(FOR_PEOPLE + corrected, umpire.answer(case["request"], library))
        assert less_new_keys(new, old) == old, f"line {number}"
    assert library.problems == []


def test_the_game_s_sequence_and_glossary_reach_the_screen(play, home):
    shutil.copytree(FOLDER / "frontier", home / "games/frontier")
    player = play("frontier")
    assert "North attacks" in player.words
    player.press(".")
    assert "Volleys" in player.words
    player.press("/zoc")
    assert "The hexes beside a unit" in player.words
