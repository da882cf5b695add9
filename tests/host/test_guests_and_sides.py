"""What a guest may do in the app, and what a seat gains by taking a side."""

import pytest

from tests.helpers import cli, logged
from umpire import InputError

GUN = "75L t rof1"


@pytest.fixture
def guest(play):
    def sit_down(name, game="asl"):
        player = play(game, seat=name, is_guest=True, match="july", size=(120, 36))
        return player.enter(":sides german russian") if game == "asl" else player

    return sit_down


def test_a_guest_s_menu_has_nothing_of_other_matches(guest):
    menu = guest("anna").press("G").text
    assert "Seat anna plays" in menu
    for words in ("New match", "Rename", "Delete", "Switch to another"):
        assert words not in menu


def test_a_guest_is_not_shown_the_host_s_files(guest, home):
    (home / "games/private.toml").write_text("my diary = ?")
    anna = guest("anna", "somme")
    assert "problem" not in anna.text + anna.press("G").text
    (home / "games/fix.toml").write_text('format = 3\nextends = "somme"\nmy_diary = 1\n')
    anna.press("q").poll().press("s")
    assert "on the host's computer is broken" in anna.text
    assert "diary" not in anna.text
    assert (home / "games/fix.toml").exists()


def test_a_guest_changes_nothing_that_other_matches_share(guest, play):
    play("somme", match="july")
    owner = play("somme", match="other").enter(":bombardment 8").enter(":save mine")
    anna = guest("anna", "somme")
    assert "no preset" in anna.enter(":forget mine").text
    anna.press("escape").enter(":bombardment 3").enter(":save mine")
    assert "A guest cannot confirm" in anna.press("T c").text
    assert "A guest cannot supply" in anna.press("q").enter(":assault").press("enter").text
    assert owner.poll().session.seat.presets["mine"].inputs == {"factors": 8}


def test_a_guest_does_not_go_on_to_another_match_when_its_own_is_deleted(guest, play):
    anna = guest("anna")
    play("asl", match="private")
    play("asl", match="july").press("G d").enter("yes")
    assert "The match is gone" in anna.poll().press("G").text


def test_a_side_sees_only_its_own_kept_guns(guest, play):
    owner = play("asl", match="july").enter(f":to-hit old: {GUN}")
    anna = guest("anna").enter(":seat german").enter(f":to-hit hers: {GUN}")
    boris = guest("boris").enter(":seat russian").enter(f":to-hit his: {GUN}")
    kept = [list(each.poll().session.seat.kept_counters) for each in (owner, anna, boris)]
    assert kept == [["old"], ["hers"], ["his"]]


def test_a_match_s_kept_guns_go_when_it_is_deleted(guest, play):
    anna = guest("anna").enter(":seat german").enter(f":to-hit hers: {GUN}")
    play("asl", match="july").press("G d").enter("yes")
    anna.session.preferences.refresh()
    assert anna.session.seat.kept_counters == {}


def test_a_seat_with_a_side_rolls_for_it(guest):
    boris = guest("boris").press("G Y").enter("russian").press("G")
    boris.enter(":rally 7 34").press(".").enter(":morale-check 7 34")
    anna = guest("anna").enter(":seat german").enter(":morale-check 7 34")
    assert "German" in anna.text
    assert [roll["side"] for roll in logged() if "dice" in roll] == ["Russian", "Russian", "German"]


def test_each_seat_makes_its_own_side_s_checks_and_jobs(guest):
    anna = guest("anna").enter(":seat german")
    boris = guest("boris").enter(":seat russian")
    anna.enter(":F5 = german 467 open").enter(":G6 = russian 447 open").press(".")
    anna.enter(":F5 > G6 23").press("5")
    assert "The Russian seat makes the next roll" in anna.text
    boris.poll().press("N").enter("56")
    assert [(roll["side"], roll["chart"]) for roll in logged() if "dice" in roll] == [
        ("German", "ift"),
        ("Russian", "morale-check"),
    ]
    anna.poll().enter(":phase rph")
    assert "G6" in boris.poll().text
    assert "To do" not in anna.text


def test_a_script_sees_what_the_seat_that_it_names_does(guest):
    guest("anna").enter(":F5 = german 467:hidden woods")
    assert "4-6-7" in cli("position --seat Anna").out
    assert "4-6-7" not in cli("position --seat boris").out


def both_seated(guest, game="asl", sides=("german", "russian")):
    return [
        guest(name, game).enter(f":seat {side}") for name, side in zip("ab", sides, strict=True)
    ]


def test_a_seat_is_told_when_its_roll_is_due(guest):
    anna, boris = both_seated(guest)
    anna.enter(":F5 = german 467 open").enter(":G6 = russian 447 open").press(".")
    boris.poll()
    anna.enter(":F5 > G6 23")
    assert "Your roll: 2MC for the 4-4-7" in boris.poll().text


def test_an_ambush_is_the_same_at_either_seat(guest):
    anna, boris = both_seated(guest)
    anna.enter(":K5 = german 467 russian 447 woods").enter(":phase ccph")
    assert "next, German: The ambusher" in boris.poll().enter(":ambush K5 1 6").text


def test_the_assault_passes_to_the_attacker_s_seat(guest):
    allied, german = both_seated(guest, "somme", ("allied", "german"))
    german.press("....").enter(":defensive-fire 6 ridge 56")
    (waiting,) = allied.poll().session.match.waiting_rolls.items
    assert (waiting.side, waiting.request.chart) == (0, "assault")
    assert "ridge" in allied.press("N").inputs["terrain"]


def test_a_hidden_unit_s_move_does_not_name_its_hex(guest):
    anna, boris = both_seated(guest)
    boris.enter(":M4 = 447:hidden woods").enter(":M4 to M5 brush M6 woods")
    anna.poll().enter(":M6 = empty")
    assert "M5" not in anna.press("L").text
    assert "woods" not in anna.text
    assert boris.poll().session.match.view.place("M6").terrain == "woods"


def test_a_side_is_for_the_seat_that_has_concealed_its_units(guest):
    anna, boris = guest("anna"), guest("boris")
    boris.enter(":H9 = russian 628:hidden woods")
    assert "that side is its to take" in anna.poll().enter(":seat russian").text
    assert "rolls for the Russian side" in boris.enter(":seat russian").text


def test_a_guest_does_not_start_a_match_in_place_of_one_that_was_renamed(guest, play):
    play("asl", match="renamed")
    with pytest.raises(InputError, match="There is no match 'july'"):
        guest("anna")


def test_defensive_fire_is_the_defender_s_roll_at_either_seat(guest):
    anna = guest("anna", "somme")
    attacker, defender = anna.session.match.sides
    anna.enter(f":seat {attacker}").press("....").enter(":defensive-fire 6 34")
    assert anna.session.match.sides[anna.session.match.recent_rolls[0].side] == defender


def test_a_guest_is_not_told_to_type_the_missing_table(guest):
    text = guest("anna", "somme").press(".....").text
    assert "typed in, once, on the" in " ".join(text.split())
    assert "press Enter and type" not in text
