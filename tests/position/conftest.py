import pytest

from tests.position.game_table import SET_UP


@pytest.fixture
def table(script_seat):
    """Germans with ELR 4 attack Russians with ELR 3, with no snipers, in the first Rally Phase."""
    table = script_seat()
    table.play(SET_UP)
    return table
