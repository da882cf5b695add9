import pytest

import umpire
from tests.helpers import SIZES, keys, logged


@pytest.mark.parametrize("size", SIZES)
def test_a_somme_turn_by_keys(play, size):
    player = play("somme", size=size)
    for script, words in [
        ("e enter 3 enter", "The HQ is available after two turns"),
        (". enter 441 enter", "Target is disrupted"),
        (". 13 r h2 enter 2 enter", "Target is disrupted"),
        (". 5 w enter w d enter", "5 of 5 MP"),
        (". 6 ck enter 34 enter", "Attacker retreats"),
        (". r v", "Shift 3 columns left"),
        ("." * 7, "Turn 2 · Allied attacks · Rain"),
        ("." * 12, "The replaced HQ is available"),
    ]:
        assert words in player.press(script).text
    assert "Due" not in player.press("X").text
    assert [roll["outcome"] for roll in logged()] == ["two-turns", "D", "D", "R"]


def test_the_result_follows_the_inputs_after_the_dice(play):
    player = play("somme", "defensive-fire").press("6 enter 34 enter")
    assert "retreats and is disrupted" in player.text
    assert "Attacker retreats 7 +1 = 8 on column 6\n" in player.press("e").text
    assert "what if" in player.text
    assert len(logged()) == 1


def test_the_dice_prompt(play):
    player = play("somme", "defensive-fire")
    assert "A die shows 1 to 6, not 7" in player.press("enter 7 enter").text
    assert "Too few dice" in player.press("backspace 3 enter").text
    player.press("backspace backspace 5 enter =11 enter enter enter enter 11 k enter")
    total, rolled, with_tank = logged()
    assert (total["dice"], total["values"]["column"], rolled["origin"]) == ("=11", 5, "rolled")
    assert with_tank["values"]["final"] == 3


def test_a_bad_number_is_never_used(play):
    player = play("somme", "defensive-fire").press("7 f100")
    assert "Factors takes a whole number from 1 to 99, not '100'" in player.text
    assert (player.press("enter").inputs["factors"], player.session.modes) == (7, [])
    assert player.press("h-3").inputs["other"] == -3
    assert player.press("h+2 left").inputs["other"] == 1


def test_a_sum_keeps_its_keys_while_it_is_typed(play):
    player = play("asl").press(". 4x2+6/2+1,5")
    assert (player.inputs["fp"], player.inputs["cx"]) == (12.5, False)
    assert player.press("t x").inputs["cx"]


def test_a_new_phase_clears_the_forms_but_not_the_weather(play):
    player = play("somme").press(".... 6 k e tab shift+tab")
    assert player.inputs["tank"]
    inputs = player.press(".... ..").inputs
    assert (inputs["factors"], inputs["tank"], inputs["weather"]) == (1, False, "rain")
    assert not player.press("k R").inputs["tank"]


def test_the_path_runs_against_the_allowance_as_status_changes_it(play):
    player = play("somme", "movement").press("4 w enter oo enter oo enter")
    assert "3 of 4 MP" in player.text
    assert "Over the allowance by 1" in player.press("uu").text
    assert "2.5 of 2 MP" in player.press("backspace").text
    assert "2.5 of" not in player.press("p enter p U").text


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (":bomb 12 ridge heavy=2", {"factors": 12, "terrain": "ridge", "heavy": 2}),
        (
            ":BOM h = 2 12 start −1 cav",
            {"factors": 12, "terrain": "start-trench", "other": -1, "cavalry": True},
        ),
        (":mov woods ridge road=maj", {"terrain": ("woods", "ridge"), "road": "major"}),
        (":+2 rain", {"other": 2, "weather": "rain"}),
    ],
)
def test_the_quick_line_fills_in_and_records_nothing_without_dice(play, line, expected):
    player = play("somme").enter(line)
    assert player.inputs.items() >= expected.items()
    assert (player.session.modes, logged()) == ([], [])


def test_the_quick_line_previews_completes_and_records(play):
    player = play("asl").press(". c :if tab 8_+2_34")
    assert (":ift 8 +2 34" in player.text, "PTC: pin task check" in player.text) == (True, True)
    assert logged() == []
    assert "concealed" not in player.press("enter").session.form.fields.values
    assert logged()[0]["outcome"] == "PTC"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (":a", "could be air-bombardment (Air bombardment) or assault"),
        (":mov minor", "could be road=minor (minor road) or river=minor (minor river)"),
        (":def tnak", "Did you mean 'tank'?"),
        (":def 6 3", "Too few dice"),
        (":status 3 4", "takes no dice"),
    ],
)
def test_a_bad_quick_line_stays_open_and_changes_nothing(play, line, message):
    player = play("somme").enter(line)
    assert message in player.text.replace("\n", " ")
    assert (line in player.text, player.chart) == (True, "hq-replacement")


def test_presets(play):
    play("asl", "to-hit").press("g lll c88 m r9").enter(":save Acht 88")
    player = play("asl", match="another").press("....").enter(":acht range=20 34")
    assert (
        player.inputs.items()
        >= {"caliber": 88, "range": 20, "situation": "advancing-stopped"}.items()
    )
    assert logged()[0]["values"]["th"] == 8
    assert "is a chart" in player.enter(":save ift").text
    assert (
        "no chart or preset" in player.press("escape").enter(":forget acht-88").enter(":acht").text
    )


def test_every_usual_to_hit_input_is_within_two_letters(play):
    player = play("asl", "to-hit")
    form, rows = player.session.form, player.session.rows
    for row in (row for row in rows.all if row.key):
        player.press(f"escape R {rows.group_keys[row.group]} {row.key}")
        assert player.session.rows.focused == row
    assert len(rows.all) == sum(not field.hidden for field in form.chart.inputs.values())


def test_a_shot_with_four_cases_takes_under_14_keys_and_keeps_them_in_sight(play):
    script = "h1 f b t v n s enter 34 enter"
    player = play("asl").press(".. tab").press(script)
    assert len(keys(script)) <= 14
    for words in ("A Outside CA C5.1 +1", "I Buttoned up C5.9 +1", "J Moving target C6.1 +2",
                  "P Size: very small C6.7 +2", "J3 FFNAM: only against infantry", "DRM +6", "need 4 or less",
                  "DFPh stopped", "Miss"):  # fmt: skip
        assert words in player.text


def test_what_the_situation_rules_out_is_hidden(play):
    player = play("asl").press(". tab")
    assert ("Hexspines" in player.text, " Aim " in player.text) == (True, False)
    assert ("Hexspines" in player.press("ss").text, " Aim " in player.text) == (False, True)


@pytest.mark.parametrize("size", [(40, 12), (40, 16), (60, 12), (60, 14), (80, 12)])
def test_the_column_and_the_odds_are_in_sight_in_the_smallest_windows(play, size):
    text = play("asl", "ift", size=size).press("8 t 2").text
    assert "column 8 · DRM +2" in text
    assert "2MC" in text
    assert "▸t TEM" in text


@pytest.mark.parametrize("size", [*SIZES, (40, 12)])
@pytest.mark.parametrize("game", ["somme", "asl"])
def test_the_focused_field_is_always_in_sight(play, game, size):
    player = play(game, size=size)
    by_length = sorted(umpire.load_game(game).charts(), key=lambda chart: len(chart.inputs))
    forms_to_walk = 2 if size == (80, 24) else 1  # A long form is slow to walk.
    for chart in by_length[-forms_to_walk:]:
        player.session.forms.open_chart(chart.id)
        for _ in player.session.rows.all:
            row = player.press("down").session.rows.focused
            assert f"▸{row.key} {row.label[:4]}" in player.text


def test_too_small_a_screen_says_so(play):
    assert "Too small" in play("somme", size=(39, 12)).text
    assert "Too small" in play("somme", size=(80, 11)).text


def test_taps(play):
    player = play("somme")
    assert player.tap("Def. fire  ").tap("Tank").inputs["tank"]
    assert player.tap("Air  ").chart == "air-bombardment"
    assert player.tap("? help").session.modes[-1].title == "Help"
    assert player.press("q G").tap("Colours").session.preferences.light


def test_what_is_set_in_another_group_stays_in_sight(play):
    assert "Inexperienced ROF 2" in play("asl").press(". q2 i f").text


def test_ten_cases_and_the_kill_all_fit_at_80x24(play):
    line = ":to-hit 2 hexspines=1 pinned buttoned captured movement=moved size=small acq=1 tem=1 hind=1 tk=14"
    text = play("asl").enter(line).text
    for words in ("Hexspines turned +1", "Pinned +2", "Captured +2", "Buttoned up +1", "Moving +2", "Range -1",
                  "Acquired -1", "Size +1", "TEM +1", "Hindrance +1", "DRM +9", "killed"):  # fmt: skip
        assert words in text
