"""Hindrances as a player types them: `2xgrain smoke:in`."""

import re
from collections.abc import Mapping

from msgspec import Struct

from umpire.errors import InputError
from umpire.model.grammar import Grammar
from umpire.model.records import NO_PICK, Records
from umpire.text.names import matches, pick
from umpire.text.wording import quoted

ON_THE_WAY = ""
IN = "in"
"""The smoke is in the target's Location."""
OUT = "out"
"""The smoke is in the firer's Location."""
MOST = 12

_WORD = re.compile(r"(?:(?P<count>[1-9])[x×*])?(?P<name>[^:]*)(?::(?P<where>.*))?")


class Hindrance(Struct, frozen=True):
    name: str
    where: str = ON_THE_WAY

    def __str__(self) -> str:
        if self.where:
            return f"{self.name}:{self.where}"
        return self.name


class Hindrances(Grammar):
    hint = "hindrances, such as 2xgrain wreck, smoke:in for the target's hex or smoke:out for yours"

    def __init__(self, records: Mapping[str, Records]) -> None:
        super().__init__(records)
        self._known = records["hindrances"].entries

    def read(self, text: str) -> list[Hindrance]:
        found: list[Hindrance] = []
        for word in re.findall(r"[^\s,;]+", text.lower()):
            if word != NO_PICK:
                found += self._read_word(word)
            if len(found) > MOST:
                raise InputError(f"{MOST} hindrances are the most. Leave some out.")
        return found

    def tidy(self, text: str) -> str:
        return " ".join(map(str, self.read(text)))

    def words(self) -> list[str]:
        return list(self._known)

    def claims(self, word: str, *, among_others: bool) -> bool:
        """Claim a word that has a count or a suffix. A name alone is the target's terrain."""
        parts = _WORD.fullmatch(word.lower())
        if parts is None or not (parts["count"] or parts["where"]):
            return False
        return bool(matches(parts["name"], self._known, prefix=True))

    def _read_word(self, word: str) -> list[Hindrance]:
        parts = _WORD.fullmatch(word)
        assert parts is not None, "the pattern takes any word"
        name = pick(parts["name"], self._known, "There is no hindrance", prefix=True)
        where = parts["where"]
        is_smoke = self._known[name].fields["smoke"]
        if where is not None and not (is_smoke and where in (IN, OUT)):
            raise InputError(f"In {quoted(word)}, only smoke takes a suffix: :in or :out.")
        count = int(parts["count"] or 1)
        return [Hindrance(name, where or ON_THE_WAY)] * count
