"""Vehicles and guns by name. The figures here are those printed on their counters."""

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import umpire
from tests.helpers import ANY_DICE, ROOT, asl, cli, marks
from umpire.games.asl.guns.catalogue import key_of
from umpire.games.asl.guns.notation import read_machine
from umpire.play.counters import keep_counter

ENTRIES = list(umpire.load_game("asl").records["catalogue"].entries.values())
MACHINES = {entry.label: read_machine(str(entry.fields["counter"])) for entry in ENTRIES}
FACTS = {"nationality": "german", "enemy_nationality": "russian", "year": 44}


def shot(dice=None, **inputs):
    return asl("to-hit", dice, **{**FACTS, "range": 5, **inputs})


def refusal(**inputs):
    with pytest.raises(umpire.InputError) as raised:
        umpire.assess(umpire.load_game("asl"), "to-hit", inputs)
    return str(raised.value)


def test_it_has_80_vehicles_and_40_guns_of_four_nations():
    assert Counter(machine.is_vehicle for machine in MACHINES.values()) == {True: 80, False: 40}
    assert len({key_of(label) for label in MACHINES}) == 120
    nations = {entry.fields["nation"] for entry in ENTRIES}
    assert nations == {"german", "russian", "american", "british"}


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.label)
def test_each_entry_can_fire_all_that_it_carries_and_be_fired_at(entry):
    machine = MACHINES[entry.label]
    if machine.is_vehicle:
        assert "cs" in machine.figures
        assert "odds" in shot(gun="PaK 40", vehicle=entry.label)
    if not machine.has_gun:
        return
    for year in range(max(entry.fields["first_year"], 39), entry.fields["last_year"] + 1):
        figures = machine.on_date(year, 12).figures
        wants_odds = year == entry.fields["last_year"]  # They are too slow to find for every year.
        dice = None if wants_odds else ANY_DICE
        own = {"gun": entry.label, "nationality": entry.fields["nation"], "range": 6}
        own |= {"year": year, "month": 12}
        if figures.get("he", 12):
            answer = shot(dice, **own, targets="467", enemy_nationality="german", terrain="open")
            assert answer.get("outcome") != "not-allowed"
            assert ("odds" in answer) == wants_odds
        carried = [ammo for ammo in ("apcr", "apds", "heat") if figures.get(ammo)]
        carried += ["ap"] * bool(figures.get("ap", "mortar" not in machine.traits))
        for ammo in carried:
            answer = shot(dice, **own, vehicle="3/3", ammo=ammo)
            if answer.get("outcome") == "not-allowed":
                assert "no HEAT before" in answer["reason"]
            else:
                assert ("odds" in answer) == wants_odds


@given(st.sampled_from(["PaK 40", "PzKpfw IVH", "T-34/85"]), st.data())
def test_case_spaces_dots_and_hyphens_do_not_matter(label, data):
    letters = [data.draw(st.sampled_from([each, each.upper()])) for each in key_of(label)]
    typed = "".join(letter + data.draw(st.sampled_from(["", "", ".", "-"])) for letter in letters)
    inputs = umpire.assess(umpire.load_game("asl"), "to-hit", {"gun": typed}).inputs
    assert inputs["gun"].startswith(f"[{label}]")


def test_a_name_gives_the_same_shot_as_its_figures():
    by_name = shot([3, 2], gun="PaK 40", vehicle="T-34/85")
    typed = shot([3, 2], gun="75L nt rof2", vehicle="85L t 11/6+ cs6")
    assert (by_name["values"], by_name["events"]) == (typed["values"], typed["events"])
    kill = asl("to-kill", [3, 3], **by_name["next"][0]["inputs"])
    assert kill["values"]["kill"] == 17 - 11


@pytest.mark.parametrize(("year", "number"), [(42, 5), (43, 4), (44, 3)])
def test_a_depletion_number_follows_the_year(year, number):  # C8.12
    apcr = {"gun": "PaK 40", "vehicle": "T-34 M41", "ammo": "apcr", "year": year}
    assert shot([1, number - 1], **apcr)["outcome"] == "hit"
    assert shot([1, number], **apcr)["outcome"] == "no-ammo"


@pytest.mark.parametrize(
    ("inputs", "why"),
    [
        ({"gun": "PaK 40", "ammo": "apcr", "year": 45}, "has no APCR"),
        ({"gun": "PaK 40", "ammo": "heat"}, "has no HEAT"),
        ({"gun": "PaK 40", "ammo": "apcr", "year": None}, "depends on the year"),
        ({"gun": "StuH 42"}, "has no AP"),
        ({"gun": "IS-2", "intensive": True}, "no Intensive Fire"),
    ],
)
def test_it_has_only_what_is_on_its_counter(inputs, why):
    assert why in shot(vehicle="8/3", **inputs)["reason"]


def test_figures_after_a_name_replace_its_own():
    assert "malfunction" in shot([5, 6], gun="PaK 40 b11", vehicle="8/3")["events"]
    assert "rof" not in shot([2, 3], gun="PaK 40 rof1", vehicle="8/3")["events"]


def test_what_is_special_to_a_counter_is_applied():
    assert "multiple-hits" in shot([3, 3], gun="M4A1", vehicle="8/3")["events"]
    shocked = asl(
        "to-kill", [3, 4], gun="75L", vehicle="King Tiger", facing="side", range=5, other=3
    )
    assert shocked["next"][0]["inputs"]["morale"] == 9
    rear = {"gun": "75L", "vehicle": "Marder II", "facing": "rear", "range": 5}
    assert asl("to-kill", **rear)["values"]["kill"] == 17 + 1 - 1
    assert asl("to-kill", **rear, turret=True)["values"]["kill"] == 9  # as if unarmoured


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("tiger", "could be PzKpfw VIE or PzKpfw VIE (L)"),
        ("pak", "PaK 35/36, PaK 38, PaK 40 or PaK 43"),
        ("pnather", "Did you mean PzKpfw VG (Panther)?"),
        ("75L rof9", "'rof9' is no part of a gun"),
    ],
)
def test_a_name_that_is_not_of_one_type_is_never_picked(typed, message):
    assert message in refusal(gun=typed)


def test_an_entry_in_doubt_is_marked():
    assert "unverified" in marks(shot(gun="SU-85", vehicle="8/3"))
    assert "unverified" not in marks(shot(gun="PaK 40", vehicle="8/3"))


def test_a_kept_name_wins(script_seat):
    table = script_seat()
    keep_counter(table.seat, "panther: 37L nt")
    table.play("sides german russian; year 44; phase pfph")
    assert "37L AP" in str(table.play("to-hit panther > 8/3 @3"))
    assert "37L AP" in cli("resolve asl to-hit gun=Panther vehicle=8/3 --dice 56 --match m").out


def test_an_overlay_adds_an_entry_as_the_manual_shows(home):
    page = (ROOT / "docs/corrections.md").read_text(encoding="utf-8")
    (overlay,) = [
        each for each in re.findall(r"```toml\n(.*?)```", page, re.S) if "catalogue" in each
    ]
    (home / "games/mine.toml").write_text(overlay)
    line = "resolve asl to-kill gun=oldfaithful vehicle=6/4 range=4 --dice 34 --json"
    assert cli(line).json["values"]["kill"] == 10 - 6

    (home / "games/mine.toml").write_text(overlay.replace("1mt", "turret"))
    assert "Mend My Tank in your overlay" in cli(line).err
    (home / "games/mine.toml").write_text(overlay.replace("39", '"early"'))
    assert cli(line).status == 2


def test_figures_alone_never_read_the_catalogue(monkeypatch, play):
    monkeypatch.setattr("umpire.games.asl.guns.grammar.Machines.catalogue", None)
    player = play("asl", "to-hit").paste_quick_line("to-hit 75L t rof1 > 8/3 @9 hull_down 34")
    assert "recorded" in player.text


def test_each_name_can_be_typed_on_the_quick_line_and_into_a_hex(script_seat):
    table = script_seat()
    table.play("sides german russian; year 44; phase pfph")
    for entry in ENTRIES:
        if MACHINES[entry.label].has_gun:
            field = "gun"
            table.play(f"to-hit {entry.label} > 8/3")
        else:
            field = "vehicle"
            table.play(f"to-hit 75L > {entry.label}")
        assert table.seat.form.fields.values[field].startswith(f"[{entry.label}]")
        table.play(f"F5 = {entry.label} woods; F5 {entry.label} to G6")
        assert table.hexes["G6"]["units"][0]["label"] == entry.label
        table.play("undo; undo")  # Both hexes are then empty for the next entry.
