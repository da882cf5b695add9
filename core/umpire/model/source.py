"""Provenance: where a value comes from."""

from typing import NamedTuple

MARKS = {
    "card": "printed on the game's card",
    "checked": "not on a card, or repaired; agrees with a public source",
    "unverified": "from general knowledge of the game; compare it with your own copy",
    "ruling": "the card is silent or can be read two ways, so Umpire chose",
    "user": "from your own game file",
}


class Source(NamedTuple):
    mark: str
    """One of `MARKS`."""
    rule: str = ""
    """The rule's number, where one is known."""
    reference: str = ""
    """What it was checked against, or the name of the user's file."""

    def __str__(self) -> str:
        return ", ".join(filter(None, self))


RULING = Source("ruling")
TYPED = Source("user", reference="typed in")
