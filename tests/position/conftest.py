import pytest

from tests.position.game_table import SET_UP, Table


@pytest.fixture
def sit():
    """Sits a script down at a match, by default at the host's own seat."""
    tables = []

    def sit_down(*args, **options):
        tables.append(Table(*args, **options))
        return tables[-1]

    yield sit_down
    for table in tables:
        table.seat.close()


@pytest.fixture
def table(sit):
    """Germans with ELR 4 attack Russians with ELR 3, with no snipers, in the first Rally Phase."""
    table = sit()
    table.play(SET_UP)
    return table
