import random
import string

import pytest

from tests.helpers import NAMED_KEYS, ROOT, SIZES, cli, logged
from tests.player import key_event
from tests.sampling import sample_size
from umpire.play.scenario.points import tally_of
from umpire_tui.keys.quick import QuickLine

KEYS = [
    *string.ascii_lowercase * 2,
    *string.digits * 3,
    *sorted(NAMED_KEYS) * 5,
    *["enter"] * 15,
    *"NNNXSURTGLMPCC?/:..,<>+-=* é漢[",
    *("pageup", "pagedown", "end", "ctrl+u", "ctrl+q", "f5"),
]
LINES = [
    ":ift 8 +2 34",
    ":to-hit 1 tk=9 11",
    ":close 4 11",
    ":bomb 12 ridge",
    ":game asl",
    ":game somme",
    ":save x",
    ":F5 = 467 lmg 8-1 woods > G6 = 2x447 stone 23",
    ":G6 to H6 open",
    ":reinforce 1 german 467 8-0",
    ":enter A5 open",
    ":ssr pfph [b]No smoke",
    ":turns 1",
    ":weather rain",
    ":G6 is exited",
]
CARD = """
game = "asl"
turns = 9
date = "June 1944"
sides = [{ nationality = "german", elr = 3, san = 3 }, { nationality = "russian", elr = 2, san = 4 }]
reinforcements = [{ turn = 1, side = "german", units = ["467:concealed", "Panther"] }]
"""
ATTACKS = {
    "asl": [
        ("pfph", "F5 = german 3x467 hmg 9-1 woods > G7 = russian 3x447 lmg 8-0 brush"),
        ("dfph", "G7 = russian 3x628 mmg 9-2 woods > G8 = german 2x467 8-1 open"),
        ("pfph", "C3 = german panther open > C7 = russian t-34/85 ce open"),
        ("pfph", "K3 = russian zis-3 woods > K6 = german 2x467 lmg open"),
        ("pfph", "N4 = german 2x467 woods > N6 = russian 447 m3 halftrack marsh"),
        ("ccph", "close-combat J5 = german 2x467 8-1 russian 2x447 open"),
    ],
    "somme": [("", "defensive-fire 9"), ("", "bombardment 20")],
    "river-crossing": [("", "combat 6 defense=2")],
}


def attack(player, source):
    """Make a real attack, with the dice that Umpire rolls, and go some way down its chain."""
    session = player.session
    session.modes.clear()
    player.press("up")
    phase, line = source.choice(ATTACKS[session.game.id])
    if phase:
        player.paste_quick_line(f"phase {phase}")
    player.paste_quick_line(line)
    for _ in range(source.randint(1, 8)):
        player.press("enter enter")
        if not session.modes and not session.match.waiting_rolls.length:
            return
        if not session.modes:
            player.press("N")


def monkey(player, source, count):
    session = player.session
    for _ in range(count):
        luck = source.random()
        if luck > 0.92:
            attack(player, source)
        elif luck < 0.01:
            odd = (source.randint(30, 140), source.randint(9, 50))
            player.resize(source.choice([*SIZES, (40, 12), odd]))
        elif luck < 0.02:
            player.paste(source.choice(["\x1b[2J[b]", "x" * 5000, "8\n+2", "漢" * 90]))
        elif luck < 0.03:
            player.tap_at(*map(source.randrange, player.size))
        elif luck < 0.06:
            session.modes.clear()
            session.forms.open_chart(source.choice(session.game.chart_ids))
            player.press("up")
        elif luck < 0.065:
            player.press("escape escape").enter(source.choice(LINES))
        elif luck < 0.075:
            player.poll()
        else:
            player.send(key_event(source.choice(KEYS)))
        if session.leaving:  # a tap on the footer
            session.leaving = False
            player.close()
        if luck > 0.8:
            width, height = player.size
            assert [strip.cell_length for strip in player.strips] == [width] * height
            assert player.lines == player.repaint().lines


# A shorter run in either of the small games would record hardly any rolls.
@pytest.mark.parametrize(
    ("game", "count"), [("asl", sample_size(thorough=400)), ("somme", 120), ("river-crossing", 120)]
)
def test_random_keys_taps_and_resizes_always_give_a_whole_frame(play, game, count):
    source = random.Random(game)
    player = play(game, files=[ROOT / "examples/river-crossing/game.toml"])
    monkey(player, source, count)
    assert not player.session.seat.database.problem
    rolls = all_rolls(player)
    assert len(rolls) >= count // 15
    if game == "asl":
        rolls_on_stacks = [roll for roll in rolls if "stack" in roll["inputs"]]
        assert len(rolls_on_stacks) >= count // 30


def test_two_seats_at_random_end_with_one_position_and_one_score(play, tmp_path):
    card = tmp_path / "card.toml"
    card.write_text(CARD)
    assert cli("scenario --match mill", card).status == 0
    source = random.Random("two seats")
    players = [play("asl", match="mill", seat=name, is_guest=True) for name in ("ivan", "hans")]
    rounds = sample_size(thorough=8)
    for _ in range(rounds):
        for player in players:
            monkey(player, source, 15)
    for player in players:
        player.session.modes.clear()
        player.poll()
    ivan, hans = (player.session.match for player in players)
    assert ivan.position == hans.position
    assert tally_of(ivan) == tally_of(hans)
    assert len(all_rolls(players[0])) >= 2 * rounds


def test_each_beginning_of_a_line_gets_advice_or_a_preview(play):
    session = play("asl").session
    for line in [*LINES, *(line for _, line in ATTACKS["asl"])]:
        for length in range(len(line) + 1):
            prompt = QuickLine(session, line[:length])
            advice = prompt.advice()
            assert advice.words or advice.options or prompt.preview, line[:length]


def all_rolls(player):
    matches = player.session.seat.matches.all()
    return [entry for match in matches for entry in logged(match.name) if entry["chart"]]
