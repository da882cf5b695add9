"""Counters as a player types them: `2x467 hmg 9-1`, `447:broken`, `lmg@9`."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import groupby

from msgspec.structs import replace

from umpire.errors import InputError
from umpire.games.asl.counters.counter import (
    LEADER,
    MMC,
    NATIONS,
    OTHER_WEAPONS,
    PRINTED_MG,
    VEHICLE_MG,
    Counter,
    Marker,
    State,
    printed,
    written,
)
from umpire.games.asl.counters.suffixes import (
    MADE_FROM_UNKNOWN,
    SIZES,
    check_states,
    refuse_what_umpire_lacks,
    with_suffix,
)
from umpire.model.grammar import Grammar, Moment
from umpire.model.records import Records
from umpire.text.names import nearest
from umpire.text.wording import plain_dashes, quoted

MOST_COUNTERS = 20

_COUNT = re.compile(r"([0-9]{1,3})[x×*](?=.)")  # the 2x of 2x467
_LIKE_DICE = re.compile(r"[0-9]{1,2}|[0-9][,+][0-9]")
_MGS_OF_A_VEHICLE = re.compile(r"\bmg([0-9-]+)/([0-9-]+)(?:/([0-9]+))?")
_GUN_OF_A_VEHICLE = re.compile(r"[0-9]{2,3}(\*|L|LL)?|atr|[lmh]mg|50cal")
_OF_THE_MAIN_ARMAMENT = re.compile(r"rof[0-3]|b[0-9]{1,2}|lowammo")
_LETTERED = re.compile(r"(?P<name>.*[0-9]|.+(?=\.))\.?(?P<letter>[a-z])")  # 467a, or lmg.a
_OTHER_SPELLINGS = {".50": "50cal", ".50cal": "50cal"}
_HEROS_NUMBERS = "149"


class Notation(Grammar):
    hint = "counters, such as 2x467 hmg 9-1, 447:broken or lmg@9"
    names_units = True

    def __init__(self, records: Mapping[str, Records]) -> None:
        super().__init__(records)
        self.read = lru_cache(maxsize=512)(self._read)

    def tidy(self, text: str) -> str:
        return written(self.read(text))

    def show(self, text: str) -> str:
        """Leave out the counters' own numbers, which are printed on no cardboard."""
        words = []
        unnumbered = [replace(counter, id=None) for counter in self.read(text)]
        for counter, run in groupby(unnumbered):
            count = len(list(run))
            word = printed(counter.name) + str(counter).removeprefix(counter.name)
            words.append(f"{count}x{word}" if count > 1 else word)
        return " ".join(words)

    def words(self) -> list[str]:
        return [*self._machine_guns, "hero"]

    def claims(self, word: str, *, among_others: bool) -> bool:
        word = plain_dashes(word).lower()
        is_a_leader = among_others and LEADER.fullmatch(word)  # 6+1 could also be two dice
        if _LIKE_DICE.fullmatch(word) and not is_a_leader:
            return False
        name = re.split("[:@#,]", _COUNT.sub("", word, count=1))[0]
        if self._name_and_letter(name)[0]:
            return True
        has_a_digit_first = word[:1].isdigit() or name[:1].isdigit()
        looks_like_an_mg = len(name) > 2 and "mg" in name
        return among_others and (has_a_digit_first or looks_like_an_mg or ":" in word)

    def aged(self, text: str, then: Moment, now: Moment) -> str:
        if ":" not in text or now <= then:
            return text
        return written(_aged(counter, then, now) for counter in self.read(text))

    def borrow(self, named: str) -> str:
        """Return a kept vehicle's machine guns, so that `mg3/5` gives `bmg3 cmg5`."""
        found = _MGS_OF_A_VEHICLE.search(named)
        if found is None:
            return ""
        words = named.rpartition("]")[2].split()
        guns = []
        for mount, fp in zip(("bmg", "cmg", "aamg"), found.groups(), strict=True):
            if fp and fp.strip("-0"):
                suffix = ":malf" if f"malf-{mount}" in words else ""
                guns.append(f"{mount}{fp}{suffix}")
        # With no gun, the ROF and the B# on the counter are those of its one MG (D3.5, D3.7).
        has_a_rof = any(word.startswith("rof") for word in words)
        if len(guns) == 1 and has_a_rof and not any(map(_GUN_OF_A_VEHICLE.fullmatch, words)):
            return ":".join([*guns, *filter(_OF_THE_MAIN_ARMAMENT.fullmatch, words)])
        return " ".join(guns)

    def _read(self, text: str) -> tuple[Counter, ...]:
        counters: list[Counter] = []
        for word in _words_of(text):
            count = 1
            if several := _COUNT.match(word):
                count = int(several[1])
                if count == 0:
                    raise InputError(f"{quoted(word)} is no counter at all. Leave it out.")
                word = word[several.end() :]
            counters += [self._counter(word)] * count
            if len(counters) > MOST_COUNTERS:
                raise InputError(f"A stack holds {MOST_COUNTERS} counters at most. Leave some out.")
        _check_ids(counters)
        return tuple(counters)

    def _counter(self, word: str) -> Counter:
        typed_name, *suffixes = re.split("(?=[:@#])", word)
        name, letter = self._name_and_letter(typed_name)
        if not name:
            refuse_what_umpire_lacks(typed_name)
            advice = self._advice(typed_name)
            raise InputError(f"{quoted(typed_name or word)} is not a counter. {advice}")
        counter = Counter(name, letter=letter)
        for suffix in suffixes:
            counter = with_suffix(counter, suffix, word, self._variants)
        if Marker.DM in counter.markers and counter.state is State.GOOD:
            counter = replace(counter, state=State.BROKEN)
        if Marker.HIDDEN in counter.markers:
            counter = replace(counter, markers=counter.markers | {Marker.CONCEALED})
        check_states(counter, word)
        return counter

    def _name_and_letter(self, word: str) -> tuple[str, str]:
        """Split a word such as `467a`. The name is "" if the word names no counter."""
        if lettered := _LETTERED.fullmatch(word):
            return self._tidy_name(lettered["name"]), lettered["letter"]
        return self._tidy_name(word), ""

    def _tidy_name(self, word: str) -> str:
        """Return a counter's name as it is stored, or "" if the word names none."""
        if found := MMC.fullmatch(word):
            name = "".join(found.groups())
            return "hero" if name == _HEROS_NUMBERS else name
        if LEADER.fullmatch(word):
            return word.replace("+0", "-0")
        if PRINTED_MG.fullmatch(word) or VEHICLE_MG.fullmatch(word):
            return word
        word = _OTHER_SPELLINGS.get(word, word)
        if word == "hero" or word in OTHER_WEAPONS:
            return word
        # The letter is tested first so that a plain number does not load the machine guns.
        if word[-1:].isalpha() and word in self._machine_guns:
            return word
        return ""

    def _advice(self, word: str) -> str:
        squads = dict.fromkeys(name[:3] for name in self._multi_man_counters)
        leaders = [name for name in self.records["leaders"].entries if name[0].isdigit()]
        close = nearest(word, [*squads, *leaders, *self.words()]) if word else None
        if close:
            return f"Did you mean '{close}'?"
        return "Type one such as 467, 9-1, hero or lmg."

    @cached_property
    def _machine_guns(self) -> list[str]:
        """List the kinds of MG. Their records have names such as "german-lmg"."""
        records = self.records["machine-guns"].entries
        return list(dict.fromkeys(name.rpartition("-")[2].lower() for name in records))

    @cached_property
    def _multi_man_counters(self) -> list[str]:
        """List every nation's records, such as "467" and "658-ss", the commonest nations first."""
        names: list[str] = []
        for nation in dict.fromkeys(("german", "russian", *NATIONS)):
            names += self.records[nation].entries
        return names

    def _variants(self) -> list[str]:
        variants = [*SIZES, "commissar", *MADE_FROM_UNKNOWN, *NATIONS]
        for name in self._multi_man_counters:
            variant = name.partition("-")[2].lower()
            if variant and variant not in variants:
                variants.append(variant)
        return variants


def _words_of(text: str) -> list[str]:
    """Split text into one word for each counter, closing up `2 x 467` and `447 : broken`."""
    text = plain_dashes(text).lower()
    text = re.sub(r"(?<=[0-9]) ?([x×*]) (?=\w)", r"\1", text)
    text = re.sub(r"[\s,;]+", " ", text)
    text = re.sub(r" ?([:@#]) ?", r"\1", text)
    return text.split()


def _check_ids(counters: list[Counter]) -> None:
    ids = [counter.id for counter in counters if counter.id is not None]
    for number in ids:
        if ids.count(number) > 1:
            raise InputError(f"Two counters are #{number}. Give each its own number.")


def _aged(counter: Counter, then: Moment, now: Moment) -> Counter:
    """A pin or TI lasts the player turn (A7.8, A4.8), and DM the next Rally Phase (A10.62)."""
    if now.player_turn > then.player_turn:
        counter = replace(counter, markers=counter.markers - {Marker.MOVED, Marker.TI})
        if counter.state is State.PINNED:
            counter = replace(counter, state=State.GOOD)
    rally_phase = Moment(then.player_turn, 0)
    if then > rally_phase:
        rally_phase = Moment(then.player_turn + 1, 0)
    if now > rally_phase:
        counter = replace(counter, markers=counter.markers - {Marker.DM})
    return counter
