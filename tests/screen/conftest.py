import pytest

from tests.helpers import ASL_SET_UP


@pytest.fixture
def player_of_asl(play):
    """Sits a player down at a new match, which is set up by keys and is in its first Rally Phase."""
    return play("asl", greeted=True, size=(120, 36)).press(ASL_SET_UP)
