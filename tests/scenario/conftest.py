import pytest

from tests.position.game_table import SET_UP


@pytest.fixture
def table(script_seat):
    table = script_seat()
    table.play(SET_UP)
    return table
