"""Somme as it is played: two sides, a move, a bombardment and an assault."""

import shutil

import pytest

import umpire
from tests.helpers import TESTS, cli, keys, logged, somme

TABLE = '''format = 2
extends = "somme"
[charts.assault]
dice = "d6"
inputs.attack = { min = 1, max = 99 }
inputs.defense = { min = 1, max = 99 }
results = { AR = "Attacker retreats", DR = "Defender retreats" }
[charts.assault.table]
by = "ratio"
of = ["attack", "defense"]
grid = """
Die  1:2  1:1  2:1  3:1
1-3  AR   AR   -    DR
4-6  AR   -    DR   DR
"""
'''


def test_each_side_has_its_own_run_through_the_phases(play):
    player = play("somme")
    assert "Turn 1 · Allied attacks" in player.text
    assert "Turn 1 · German attacks" in player.press("......").text
    assert "Allied rolls" in player.press("....").text  # The defender fires.
    assert "Turn 2 · Allied attacks" in player.press("..").text


def test_a_match_of_the_last_release_keeps_its_place(play, home):
    shutil.copy(TESTS / "fixtures/release-f972b15/journal.sqlite3", home / "journal.sqlite3")
    last = logged("july")[-1]
    match = play("somme", match="july").session.match
    assert (match.time.turn, match.phase.title, match.attacker) == (last["turn"], last["phase"], 0)


def test_a_new_match_says_once_whose_order_of_phases_this_is(play):
    player = play(greeted=True).press("s")
    assert "so this one is Umpire's own" in player.words
    assert "Umpire's own" not in player.press(".").words
    assert "Umpire's own" not in play(greeted=True).words


@pytest.mark.parametrize("chart", ["bombardment", "movement", "defensive-fire", "assault"])
def test_a_terrain_has_one_key_on_every_chart(play, chart):
    player = play("somme", chart)
    for key, terrain in {"t": "town", "w": "woods", "r": "ridge", "s": "start-trench"}.items():
        assert player.press(key).inputs["terrain"] in (terrain, (terrain,))
        assert player.press(key).inputs["terrain"] in ("clear", ())


def test_a_move_of_five_mixed_squares_takes_twelve_keys(play):
    script = "9 w enter enter d enter o enter md enter"
    player = play("somme").press("...").press(script)
    assert len(keys(script)) <= 12
    assert [square.cost for square in player.session.form.path] == [2, 1, 2, 1, 3]
    assert "Path: 9 of 9 MP" in player.text


def test_a_move_asks_for_its_allowance_and_says_what_the_rest_buys(play):
    player = play("somme").press("... w enter")
    assert (player.session.form.path, "Allowance is still to be typed" in player.text) == ([], True)
    text = player.press("5 enter enter").text
    assert "3 MP will buy 3 clear, 1 of woods or 6 of major road" in text


@pytest.mark.parametrize("guns", ["6+4+3", "6,4,3", "6_4_3"])
def test_a_bombardment_by_three_batteries_takes_ten_keys(play, guns):
    script = f"{guns} r enter 2 enter"
    text = play("somme").press("..").press(script).words
    assert len(keys(script)) <= 10
    # On a ridge, 12 factors reach the fifth column and 14 the sixth. In the clear it is headed 8.
    for words in (
        "Column 8",
        "○→▼ Ridge 2L",
        "1 factor is wasted; 1 more",
        "Mark the target as disrupted",
    ):
        assert words in text
    assert (logged()[0]["outcome"], logged()[0]["inputs"]["factors"]) == ("D", 13)


@pytest.mark.parametrize("thousand", ["1,000", "1 000"])
def test_a_thousand_is_not_taken_for_a_list_of_guns(thousand):
    with pytest.raises(umpire.InputError, match="from 1 to 99"):
        somme("bombardment", [1], factors=thousand)


def test_a_script_and_the_quick_line_may_list_the_guns(play):
    assert somme("bombardment", [1], factors=[6, 4, 3])["values"]["column"] == 7
    assert (
        cli("resolve somme bombardment factors=6,4,3 --dice 1 --json").json["values"]["column"] == 7
    )
    assert play("somme").enter(":bomb 6,4,3 ridge").inputs["factors"] == 13
    with pytest.raises(umpire.InputError):
        somme("bombardment", [1], heavy="1,2")


def test_an_air_raid_takes_its_two_dice_and_then_its_one(play):
    player = play("somme").press(". enter 34 enter")
    assert ("Too few" in player.text, "Type the bombardment die" in player.text) == (False, True)
    assert "disrupt on 2-3" in player.text  # A 7 picks the sixth column.
    player.press("enter")
    assert logged() == []
    assert "Target is suppressed" in player.press("4 enter").text
    assert logged()[0]["dice"] == [3, 4, 4]


def test_an_assault_from_its_fire_to_its_result_takes_twenty_keys(play, home):
    (home / "games/table.toml").write_text(TABLE)
    script = "6 w enter 56 enter N 12 enter 4 enter 4 enter"
    text = play("somme").press("....").press(script).words
    assert len(keys(script)) <= 20
    assert "○→▼ Woods 1L" in text
    fire, assault = logged()
    assert (fire["side"], fire["outcome"]) == ("German", "none")
    assert (assault["side"], assault["values"]["column"], assault["outcome"]) == (
        "Allied",
        "2:1",
        "DR",
    )


def test_the_assault_s_strengths_are_never_assumed(play, home):
    (home / "games/table.toml").write_text(TABLE)
    play("somme").press(".... 6 enter 56 enter N enter enter 12 enter enter")
    assert [roll["chart"] for roll in logged()] == ["defensive-fire"]


@pytest.mark.parametrize("state", ["u", "uu"])
def test_a_defender_who_may_not_fire_is_assaulted_at_once(play, state):
    player = play("somme").press(f".... r y {state} enter")
    assert "Shift 2 columns left, and +1 to the commit roll" in player.text
    assert player.session.form.side == 0


@pytest.mark.parametrize(
    ("dice", "offered"),
    [([1, 1], [-3]), ([3, 3], [-3]), ([3, 4], []), ([4, 4], []), ([4, 5], [-3])],
)
def test_the_assault_is_offered_unless_the_attacker_has_retreated(dice, offered):
    answer = somme("defensive-fire", dice, factors=6, terrain=["woods", "ridge"], river="minor")
    assaults = [umpire.answer(offer) for offer in answer.get("offers", ())]
    assert [assault["values"]["shift"] for assault in assaults] == offered


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"attacker_status": "disrupted"}, "A disrupted unit may not assault."),
        ({"river": "somme"}, "The Somme is assaulted only at a major road."),
    ],
)
def test_there_is_no_fire_at_an_assault_that_cannot_be_made(inputs, reason):
    answer = somme("defensive-fire", [3, 4], factors=6, **inputs)
    assert (answer["reason"], answer.get("offers", [])) == (reason, [])


@pytest.mark.parametrize(
    ("overlay", "list_with_the_assault", "terrain"),
    [
        (TABLE.replace("1:2  1:1  2:1  3:1", "2:1  3:1  4:1  5:1"), "offers", ["woods"]),
        (
            TABLE + '[[charts.assault.refusals]]\nwhen = "attack < 2"\nreason = "No."',
            "offers",
            ["woods"],
        ),
        (TABLE + "[charts.defensive-fire.inputs.terrain]\nadd = { town = 1 }", "offers", ["woods"]),
        (
            TABLE
            + '[[charts.defensive-fire.follow_ups]]\nafter = ["none"]\nchart = "assault"\nreason = "Go"',
            "next",
            None,
        ),
    ],
    ids=["table from 2:1", "own refusal", "own terrain", "own follow-up"],
)
def test_a_released_overlay_keeps_its_fire_and_gets_one_assault(
    home, overlay, list_with_the_assault, terrain
):
    (home / "games/mine.toml").write_text(overlay)
    inputs = {"factors": 6, "terrain": ["woods"]}
    request = {"game": "somme", "chart": "defensive-fire", "inputs": inputs, "dice": [5, 6]}
    answer = umpire.answer(request, umpire.Library())
    (assault,) = [*answer["next"], *answer.get("offers", ())]
    assert (answer["outcome"], answer[list_with_the_assault]) == ("none", [assault])
    assert assault["inputs"].get("terrain") == terrain


def test_the_next_assault_s_terrain_replaces_the_last_one_s(play):
    player = play("somme").press(".... 5 s v k enter 34 enter 4")
    assert "R clears the form. Kept from the last roll: Terrain, Tank, River." in player.words
    inputs = player.press("w t").inputs
    assert (inputs["terrain"], inputs["river"], inputs["tank"]) == (("town", "woods"), "none", True)


def test_a_bombardment_names_its_column_on_the_card_s_own_row_too(play):
    player = play("somme", "bombardment", size=(160, 40))
    assert "row for woods, this is column 12" in player.press("13 w").words
