import pytest

SET_UP = "g enter 4 enter 3 enter r enter 2 enter 4 enter 44 enter enter"
"""Germans with ELR 4 and SAN 3 attack Russians with ELR 2 and SAN 4, in 1944."""


@pytest.fixture
def player_of_asl(play):
    """Sits a player down at a new match, which is set up by keys and is in its first Rally Phase."""
    return play("asl", greeted=True, size=(120, 36)).press(SET_UP)
