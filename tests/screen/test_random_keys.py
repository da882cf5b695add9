import random
import string

import pytest

from tests.helpers import NAMED_KEYS, ROOT, SIZES
from tests.player import key_event

KEYS = [
    *string.ascii_lowercase * 2,
    *string.digits * 3,
    *sorted(NAMED_KEYS) * 5,
    *["enter"] * 15,
    *"NNNXSURTGLMP?/:..,<>+-=* é漢[",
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
]


def monkey(player, source, count):
    session = player.session
    for _ in range(count):
        luck = source.random()
        if luck < 0.01:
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


@pytest.mark.parametrize(("game", "count"), [("asl", 350), ("somme", 150), ("river-crossing", 100)])
def test_random_keys_taps_and_resizes_always_give_a_whole_frame(play, game, count):
    player = play(game, files=[ROOT / "examples/river-crossing/game.toml"])
    monkey(player, random.Random(game), count)
    assert not player.session.seat.database.problem
