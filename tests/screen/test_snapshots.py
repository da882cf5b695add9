"""Press these keys, see this screen. After `--snapshot-update`, look at each changed picture."""

from contextlib import ExitStack, closing

import pytest

from tests.helpers import MECHANISMS, SIZES, keys
from tests.player import a_spare_stylesheet, drain, key_event, open_session, settle
from tests.screen.test_chains import ASL_TURN
from umpire.games.registry import BUILT_IN_GAMES
from umpire.journal import entries
from umpire.library import built_in_game
from umpire_tui.app import UmpireApp
from umpire_tui.terminal.abilities import Abilities

CHARTS = {
    "hq-replacement": "e enter 3",
    "air-bombardment": "c enter 442",
    "bombardment": "13 r h2 enter 4",
    "movement": "6 w enter w d enter o",
    "defensive-fire": "6 eck enter 34",
    "assault": "w r v",
    "status": "5 uu",
    "ift": "12 r t2 m7 f enter 22",
    "morale-check": "c1 enter 24",
    "task-check": "l-1 enter 45",
    "rally": "dw enter 13",
    "to-hit": "sss i 2 enter 12",
    "to-kill": "17 a8 enter 22",
    "ambush": "c d x enter 33",
    "close-combat": "12 d4 enter 44",
    "heat-of-battle": "n brit enter e enter 34",
    "leader-creation": "8 b enter 2",
    "sniper": "t enter 2",
    "sniper-check": "s2 enter 23",
    "wounds": "w enter 4",
    "fire-phase": "kkk",
    "machine-guns": "uu i",
    "vehicle-fire": "6 sss",
    "vehicle-status": "w n",
    "original-dr": "right g enter 66",
    "repair": "2 enter 6",
    "recovery": "x enter 5",
    "entrench": "b1 enter 24",
    "smoke": "2 enter 6",
    "smoke-uphill": "enter 3",
    "weapon-loss": "enter 3",
    "collateral": "c enter 34",
    "random-selection": "4 enter 3515",
    "residual": "4 n W open enter enter 34",
    "fire-lane": "5 n o enter 23",
    "asl movement": "W open enter enter W woods enter u enter d",
    "interdiction": "enter 34",
    "flamethrower": "l W stone enter enter 46",
    "demo-charge": "h W wooden enter enter 34",
    "demo-thrower": "enter 55",
    "demo-position": "E 8/3 enter enter 23",
    "molotov": "enter 2",
    "flame-kill": "o enter 34",
    "panzerfaust": "enter 2",
    "backblast": "enter 3",
    "soft-vehicle": "8 enter 33",
    "shelled-afv": "16 enter 23",
    "crew-check": "c1 enter 45",
    "crew-survival": "6 enter 24",
    "shock": "enter 4",
    "overrun": "F 75L_8/3_mg3/5 enter W open enter enter 34",
    "paatc": "enter 44",
    "cc-vehicle": "enter 23",
    "atmm": "enter 3",
    "bog": "e woods enter enter 45",
    "bog-removal": "enter 53",
    "secret-bog": "u enter 45",
    "starting": "enter 66",
    "excessive-speed": "3 enter 24",
    "motion-attempt": "3 enter 2",
    "smoke-dispenser": "7 b enter 23",
    "hull-down": "enter 2",
    "sniper-location": "enter 53",
    "concealment": "W woods enter enter 3",
    "search": "enter 3",
    "search-casualties": "enter 1",
    "deploy": "enter 34",
    "minefield": "8 enter 24",
    "mines-vehicle": "enter 234",
    "wire": "enter 2",
    "clearance": "enter 12",
    "radio": "enter 34",
    "battery-access": "F 8/3 enter enter 9",
    "accuracy": "4 enter 3",
    "artillery-error": "enter 35",
    "oba": "100 W woods enter enter 34",
    "direction": "enter 4",
    "environment": "m7 enter 3",
    "starting-wind": "enter 52",
    "wind-change": "enter 66",
    "wind-shift": "w d3 enter 2",
    "precipitation": "f enter 46",
    "kindling": "t woods enter e enter 46",
    "molotov-flame": "e enter 4",
    "blaze": "t woods enter e enter 34",
    "spreading-fire": "t woods enter w d1 enter 45",
    "extinguishing": "e enter 23",
    "rubble": "3 s enter 2",
    "falling-rubble": "2 enter 53",
    "manhandling": "12 f4 t3 enter 23",
    "climbing": "w enter 45",
    "set-charge": "enter 3",
    "scrounging": "enter 2",
    "small-arms": "enter 11",
    "bailing-out": "enter 5",
}
SIDES = {"nationality": ("german", "russian"), "elr": (4, 2), "enemy_san": (3, 4)}
COUNTERS = {
    "attack": ":2x467_hmg_9-1>3x447_8-0_stone@3 enter",
    "checks": ":2x467_hmg_9-1>3x447_8-0_stone@3_23 enter 33 enter 55 enter",
    "tanks": "tab F pz4:_75L_t_rof1_8/3_mg3/5 enter E t34:_76L_st_11-/6 enter 9",
}
UNITS = ":F5_=_2x467_hmg_9-1_woods enter :G8_=_russian_3x447_8-0_stone enter"
FIRED = f"{UNITS} :F5>G8_23 enter 33 enter 55 enter 24 enter 12 enter"
HEXES = {
    "attack": f"{UNITS} :F5>G8 enter",
    "move": f"{UNITS} . M F5_G6_open enter",
    "first-fire": f"{UNITS} . M F5_G6_open enter F G8 enter",
    "rally": f"{FIRED} :phase_rph enter N",
    "catalogue": "tab F pan",
    "tanks": ":F5_=_ivh_ce_woods>F9_=_t-34/85_open enter",
    "tank-moves": ":F9_=_zis-2_brush enter . :F5_=_ivh_open enter M F5_F6_woods enter F F9 enter",
    "position": f"{FIRED} P down right right",
}
MECHANISM_KEYS = {
    "pool": "40 enter =14",
    "battle": "c t enter 5",
    "firefight": "enter 63",
    "assault": "t enter",
    "supply": "m",
    "ambush": "enter 35",
    "siege": "enter 4",
    "melee": "enter",
}
SHOT = "... tab h2 f b t v n ss k n14 a6 t enter 12"
PAGES = {
    "help": ". tab ?",
    "tables": ". T",
    "find": "/ffn",
    "menu": "G",
    "quick-line": ". :ift_8_+2_con",
    "log": ". 8 enter 23 enter N 7 enter 45 enter U :note_Tea enter L down",
    "statistics": ":task-check enter " + "enter " * 40 + "S " + "enter " * 30 + "L s",
    "question": "G t",
    "card": ":turns_5.5 enter :weather_rain enter :reinforce_1_axis_2x467_8-1;_north enter :ssr_mph_No_bypass enter C",
    "conditions": ":weather_rain enter C c",
    "due": ":sides_german_russian enter :weather_rain enter :reinforce_1_german_2x467_8-1;_north enter :ssr_rph_No_rally_bonus enter",
    "points": ":sides_german_russian enter :F5_=_467_9-1 enter :F5_is_exited enter :G8_=_russian_447 enter :G8_is_gone enter C v",
    "aid-review": "G g N Combat_(1d6) enter Die_1:1_2:1 enter 1-3_AR_DR enter 4-6_DR_DE enter +1_Leader enter enter Raid enter",
    "nation": ":heat enter n",
    "missing-table": ":game_somme enter :assault enter enter",
    "typed-table": ":game_somme enter :assault enter enter Die_1:1_2:1 enter 1-3_AR_DR enter 4-6_DR_DR enter enter",
}
each_size = pytest.mark.parametrize("size", SIZES, ids="{0[0]}x{0[1]}".format)


@pytest.fixture
def same_as_snapshot(snap_compare, monkeypatch):
    monkeypatch.setattr(entries, "now", lambda: "2026-07-01T07:30:00Z")

    def compare(game, chart=None, script="", size=(80, 24), abilities=None, sides=None, **options):
        frames_held_back = ExitStack()

        async def type_in_a_burst(pilot):
            for key in keys(script):
                pilot.app.post_message(key_event(key))
            await drain(pilot.app)
            frames_held_back.close()
            await settle(pilot.app)

        files = [MECHANISMS] * (game == "mechanisms")
        with closing(open_session(game, chart, files=files, **options)) as session:
            for fact, values in (sides or {}).items():
                for side, value in enumerate(values):
                    session.match.keep(fact, side, value)
            app = UmpireApp(session, abilities)
            frames_held_back.enter_context(app.batch_update())
            with a_spare_stylesheet(app):
                return snap_compare(app, run_before=type_in_a_burst, terminal_size=size)

    return compare


@pytest.mark.parametrize(
    ("game", "chart"),
    [(game, c) for game in BUILT_IN_GAMES for c in built_in_game(game).chart_ids],
)
def test_chart(same_as_snapshot, game, chart):
    assert same_as_snapshot(game, chart, CHARTS.get(f"{game} {chart}") or CHARTS[chart])


@pytest.mark.parametrize("chart", MECHANISM_KEYS)
def test_a_mechanism(same_as_snapshot, chart):
    assert same_as_snapshot("mechanisms", chart, MECHANISM_KEYS[chart])


@each_size
def test_to_hit(same_as_snapshot, size):
    assert same_as_snapshot("asl", script=SHOT, size=size)


@each_size
def test_somme_in_the_light_theme(same_as_snapshot, size):
    assert same_as_snapshot("somme", script="G c q .... 6 eck enter 34 enter", size=size)


@each_size
@pytest.mark.parametrize("scene", COUNTERS)
def test_counters(same_as_snapshot, scene, size):
    assert same_as_snapshot("asl", script=f". {COUNTERS[scene]}", size=size, sides=SIDES)


@pytest.mark.parametrize("size", [(80, 24), (60, 40)], ids="{0[0]}x{0[1]}".format)
@pytest.mark.parametrize("scene", HEXES)
def test_hexes(same_as_snapshot, scene, size):
    assert same_as_snapshot("asl", script=f". {HEXES[scene]}", size=size, sides=SIDES)


@pytest.mark.parametrize("page", PAGES)
def test_page(same_as_snapshot, page):
    assert same_as_snapshot("asl", script=PAGES[page])


@pytest.mark.parametrize("step", [2, 4, 9, 10, 12, 14, 15, 16, 18])
def test_along_a_player_turn(same_as_snapshot, step):
    assert same_as_snapshot("asl", script=" ".join(script for script, _ in ASL_TURN[:step]))


@pytest.mark.parametrize(
    "script", ["", "a g enter 4 enter 3 enter r enter 3"], ids=["game", "sides"]
)
def test_first_start(same_as_snapshot, script):
    assert same_as_snapshot(None, script=script, greeted=True)


def test_the_tour(same_as_snapshot):
    assert same_as_snapshot(None, script="T a . F 2x467_hmg_9-1 enter E 2x x", greeted=True)


@pytest.mark.parametrize("light", ["", "G c q"], ids=["dark", "light"])
def test_sixteen_colours(same_as_snapshot, light):
    assert same_as_snapshot("asl", script=f"{light} {SHOT}", abilities=Abilities(16))


def test_ascii_without_colour(same_as_snapshot):
    assert same_as_snapshot("asl", script=SHOT, abilities=Abilities(0, unicode=False))
