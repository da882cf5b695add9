"""The counters on a quick line, as in `467 hmg > 3x447 @3`. Those after the `>` are the enemy's.

Some words are plainly counters, and a field's grammar *claims* those. Others make sense only in a
*phrase*, such as the `t` of `75L t rof1`. A phrase is a run of words that a field can read. It
ends on a word that nothing else on the chart could mean, so the `small` of `75L small` is still
the target's size. After a name, as in `pz4: 75L small`, it runs on to all but a plain number.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from msgspec import Struct

from umpire.errors import InputError
from umpire.model.chart import Chart
from umpire.model.domains import InputKind
from umpire.model.inputs import Input
from umpire.play.counters import usable_part
from umpire.play.quick.vocabulary import visible_fields, vocabulary_of
from umpire.text.names import fold, matches

AGAINST = ">"
AT = "@"

_PLAIN_NUMBER = re.compile(r"[0-9][0-9,+]*|[-+@].*")
"""Dice, a strength, a modifier or a range."""
MOST_WORDS = 80
"""This is room for two full stacks. Looking for phrases in a pasted page would take seconds."""
_MOST_WORDS_IN_DOUBT = 6
"""This is how far to look past words that could be the chart's, like those before `rof1` in
`75 nt red rof1`."""
_MOST_FAILED_READINGS = 2
"""One failure does not end a phrase, since a field may read two words as one thing."""


class SortedWords(Struct, frozen=True):
    texts: dict[str, str]
    """The counters for each field that takes some, as they were typed."""
    others: list[str]
    named: list[str] = []
    """The fields whose counter was typed with a name, to be kept under it."""


class _Word(Struct, frozen=True):
    text: str
    is_enemys: bool


class _Claim(Struct, frozen=True):
    """The field that some words are for, and the text that they give it."""

    field: Input
    text: str
    word_count: int = 1
    gives_a_name: bool = False


def sort_out_counters(chart: Chart, words: Sequence[str], kept: Mapping[str, str]) -> SortedWords:
    """Separate a line's counters from its other words. `kept` has the named guns and vehicles."""
    fields = [field for field in visible_fields(chart) if field.kind is InputKind.TEXT]
    if not fields:
        return SortedWords({}, list(words))
    sided = _with_sides(words)
    if len(sided) > MOST_WORDS:
        raise InputError(f"The line is too long. It takes {MOST_WORDS} words at most.")
    sorter = _Sorter(chart, fields, kept)
    # `6+1` alone could be dice. Beside a `>`, or a word that must be a counter, it is a leader.
    has_against = any(AGAINST in word for word in words)
    sorter.is_loose = has_against or any(sorter.claim_one(word) for word in sided)
    return sorter.sort(sided)


def _with_sides(words: Sequence[str]) -> list[_Word]:
    """Split the line at its `>`, which needs no spaces round it."""
    sided = []
    is_enemys = False
    for word in words:
        for part in re.split(f"({AGAINST})", word):
            if part == AGAINST:
                is_enemys = True
            elif part:
                sided.append(_Word(part, is_enemys))
    return sided


class _Sorter:
    """Finds which field, if any, each word of one line is meant for."""

    def __init__(self, chart: Chart, fields: Sequence[Input], kept: Mapping[str, str]) -> None:
        self._chart = chart
        self._fields = fields
        self._kept = kept
        self._vocabulary = vocabulary_of(chart)
        self._claimant = cache(self._find_claimant)  # each word is tried in many phrases
        self._texts: dict[str, list[str]] = defaultdict(list)
        self.is_loose = False
        """Whether a field may also take a word that could be a number, or that is mistyped."""

    def sort(self, line: Sequence[_Word]) -> SortedWords:
        words, others = self._take_out_ranges(line)
        named = []
        while words:
            claim = self._claim_start(words)
            if claim is None:
                others.append(words.pop(0).text)
                continue
            self._texts[claim.field.name].append(claim.text)
            if claim.gives_a_name:
                named.append(claim.field.name)
            del words[: claim.word_count]
        texts = {name: " ".join(parts) for name, parts in self._texts.items()}
        return SortedWords(texts, others, named)

    # The range

    def _take_out_ranges(self, line: Sequence[_Word]) -> tuple[list[_Word], list[str]]:
        """Return the words without the attack's range, and that range as `name=value`."""
        words = []
        ranges = []
        for word in line:
            if not self._chart.distance or not self._has_the_attack_s_range(word):
                words.append(word)
                continue
            counter, _, hexes = word.text.partition(AT)
            ranges.append(f"{self._chart.distance}={hexes}")
            if counter:
                words.append(_Word(counter, word.is_enemys))
        return words, ranges

    def _has_the_attack_s_range(self, word: _Word) -> bool:
        """Say whether a word ends in the range, as `447@3` does. A firer's `lmg@9` is its own."""
        counter, at, _ = word.text.partition(AT)
        if not at or "=" in counter:
            return False
        if word.is_enemys or counter in self._kept:
            return True
        return self.claim_one(_Word(counter, is_enemys=False)) is None

    # One word

    def claim_one(self, word: _Word) -> _Claim | None:
        """Find the field for a word that stands alone: a kept name, or what a grammar claims."""
        if not word.text or "=" in word.text:
            return None
        if fold(word.text) in self._kept:
            return self._claim_kept(word, fold(word.text))
        field = self._claimant(word, among_others=False)
        if field is None and self.is_loose:
            field = self._claimant(word, among_others=True)
        if field is None:
            return None
        return _Claim(field, word.text)

    def _find_claimant(self, word: _Word, *, among_others: bool) -> Input | None:
        for field in self._own_side_first(word):
            if field.grammar and field.grammar.claims(word.text, among_others=among_others):
                return field
        return None

    def _claim_kept(self, word: _Word, name: str) -> _Claim | None:
        for field in self._own_side_first(word):
            if text := usable_part(field, self._kept[name]):
                return _Claim(field, text)
        return None

    def _claim_start_of_kept(self, word: _Word) -> _Claim | None:
        names = matches(word.text, self._kept, prefix=True)
        if len(names) != 1 or self._vocabulary.readings(word.text):
            return None
        return self._claim_kept(word, names[0])

    def _own_side_first(self, word: _Word) -> list[Input]:
        return sorted(self._fields, key=lambda field: field.is_enemys != word.is_enemys)

    # Phrases

    def _claim_start(self, words: Sequence[_Word]) -> _Claim | None:
        """Find the field for the first of these words, and for as many more as go with it."""
        first = words[0]
        following = self._could_follow(words)
        if "=" in first.text:
            return self._claim_assigned(first, following)
        if fold(first.text) in self._kept:
            return self.claim_one(first)
        for field in self._own_side_first(first):
            if self._is_a_name(field, first):
                return self._named_counter(field, [first, *following])
        if claim := self._claim_listed(self._own_side_first(first), [first, *following]):
            return claim
        if claim := self._claim_phrase([first, *following]):
            return claim
        return self.claim_one(first) or self._claim_start_of_kept(first) or self._unread_name(first)

    def _claim_listed(self, fields: Sequence[Input], words: Sequence[_Word]) -> _Claim | None:
        """Claim a name from the game's catalogue, such as `PaK 40`, and any figures after it."""
        takers = [field for field in fields if field.grammar and field.grammar.keeps_names]
        if not takers or not self._is_unknown(words[0]) or self._claim_start_of_kept(words[0]):
            return None
        field = takers[0]
        assert field.grammar is not None
        for count in range(min(len(words), _MOST_WORDS_IN_DOUBT), 0, -1):
            if field.grammar.is_listed(_joined(words[:count])):
                while count < len(words) and self._is_a_figure_after(field, words[: count + 1]):
                    count += 1
                return _Claim(field, _joined(words[:count]), count)
        return None

    def _is_a_figure_after(self, field: Input, words: Sequence[_Word]) -> bool:
        return self._is_unknown(words[-1]) and self._can_read(field, _joined(words))

    def _unread_name(self, word: _Word) -> _Claim | None:
        """Claim a part of a listed name, so that its field can say what it might be."""
        for field in self._own_side_first(word):
            if field.grammar and field.grammar.keeps_names and self._is_unknown(word):
                listings = field.grammar.listings(word.text, {}, is_enemys=field.is_enemys)
                return _Claim(field, word.text) if listings else None
        return None

    def _could_follow(self, words: Sequence[_Word]) -> list[_Word]:
        """List the words after the first, up to the `>`, a `name=value` or a kept name."""
        following = []
        for word in words[1:]:
            is_other_side = word.is_enemys != words[0].is_enemys
            if is_other_side or "=" in word.text or fold(word.text) in self._kept:
                break
            following.append(word)
        return following

    def _claim_assigned(self, first: _Word, following: Sequence[_Word]) -> _Claim | None:
        """Claim `name=value` if it names a field of counters, with the rest of its phrase."""
        typed_name, _, value = first.text.partition("=")
        names = matches(typed_name, self._chart.inputs, prefix=True)
        if len(names) != 1 or self._chart.inputs[names[0]] not in self._fields:
            return None
        field = self._chart.inputs[names[0]]
        if fold(value) in self._kept:
            return _Claim(field, usable_part(field, self._kept[fold(value)]) or value)
        words = [_Word(value, first.is_enemys), *following]
        if self._is_a_name(field, words[0]):
            return self._named_counter(field, words)
        claim = self._claim_listed([field], words) or self._longest_phrase(field, words)
        return claim or _Claim(field, value)

    def _claim_phrase(self, words: Sequence[_Word]) -> _Claim | None:
        first = words[0]
        if field := self._claimant(first, among_others=False):
            return self._longest_phrase(field, words)
        for field in self._own_side_first(first):
            claim = self._longest_phrase(field, words)
            # The `12` of `12 8/3` is the chart's own number, but that of `12 rof1` cannot be.
            if claim and any(self._is_unknown(word) for word in words[: claim.word_count]):
                return claim
        return None

    def _longest_phrase(self, field: Input, words: Sequence[_Word]) -> _Claim | None:
        """Claim as many of the first words as make a phrase for this field."""
        length = 0
        failures = 0
        for count, word in enumerate(words, 1):
            if count - length > _MOST_WORDS_IN_DOUBT or failures == _MOST_FAILED_READINGS:
                break
            text = _joined(words[:count])
            if self._is_only_for(field, word):
                if self._can_read(field, text):
                    length = count
                else:
                    failures += 1
            elif count > 1 and self._is_spelt_out_for(field, word, text):
                length = count
        if not length:
            return None
        return _Claim(field, _joined(words[:length]), length)

    def _named_counter(self, field: Input, words: Sequence[_Word]) -> _Claim:
        """Claim a name and its counter. A mistyped word is taken too, for the field to explain."""
        has_only_the_name = words[0].text.endswith(":")
        least = 2 if has_only_the_name else 1
        count = least
        for end, word in enumerate(words[least:], least + 1):
            if self._can_read(field, _joined(words[:end])):
                if not _PLAIN_NUMBER.fullmatch(word.text):
                    count = end
                continue
            if self._is_only_for(field, word) and not self._vocabulary.readings(word.text):
                count = end
            break
        return _Claim(field, _joined(words[:count]), count, gives_a_name=True)

    def _is_a_name(self, field: Input, word: _Word) -> bool:
        """Say whether a word names a counter to keep, as `pz4:` does but not `hero:wounded`."""
        if field.grammar is None or not field.grammar.keeps_names:
            return False
        has_a_name = word.text[:1].isalpha() and ":" in word.text
        return has_a_name and self._claimant(word, among_others=False) is None

    def _is_only_for(self, field: Input, word: _Word) -> bool:
        """Say whether a word can be meant for nothing but this field."""
        claimant = self._claimant(word, among_others=False)
        if claimant is None:
            return self._is_unknown(word)
        is_read_alike = type(claimant.grammar) is type(field.grammar)
        is_of_the_other_side = claimant.is_enemys != word.is_enemys
        return is_read_alike or (is_of_the_other_side and not word.text.isdigit())

    def _is_spelt_out_for(self, field: Input, word: _Word, phrase: str) -> bool:
        """Say whether a phrase's last word is whole to a field, and only a guess for the chart.

        The `ot` of `4/2 ot` is open-topped, although it also begins one of the chart's choices.
        """
        if not self._vocabulary.is_unsure_of(word.text) or not self._can_read(field, phrase):
            return False
        return fold(word.text) in str(field.read(phrase)).lower().split()

    def _is_unknown(self, word: _Word) -> bool:
        """Say whether a word means nothing when it stands alone."""
        if _PLAIN_NUMBER.fullmatch(word.text) or self._vocabulary.readings(word.text):
            return False
        return self._claimant(word, among_others=False) is None

    def _can_read(self, field: Input, text: str) -> bool:
        """Say whether a field can take a text after what the line has given it already."""
        try:
            field.read([*self._texts.get(field.name, []), text])
        except InputError:
            return False
        return True


def _joined(words: Sequence[_Word]) -> str:
    return " ".join(word.text for word in words)
