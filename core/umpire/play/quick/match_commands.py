"""The quick line's commands that set a match up, and take it from phase to phase."""

from umpire.errors import InputError
from umpire.model.inputs import Input, Kept
from umpire.play import follow_ups, log, rolling
from umpire.play.position import worn_off_since
from umpire.play.scenario.notices import notices_of
from umpire.play.seat import Seat
from umpire.text.names import fold, matches, pick
from umpire.text.wording import quoted


def set_sides(seat: Seat, text: str) -> str:
    """Name the two sides, by their nations if the game has those. The first attacks first."""
    match = seat.match
    names = _one_for_each_side(text, "sides german russian")
    if fold(names[0]) == fold(names[1]):
        raise InputError("The two sides need different names.")
    if field := match.game.kept.get(match.game.sides_named_by):
        nations = [field.read(name, prefix=True) for name in names]
        # A match that has these two already only changes who goes first, so no unit changes sides.
        is_reversed = tuple(reversed(nations)) == match.view.nations
        for side, nation in enumerate([] if is_reversed else nations):
            match.keep(field.name, side, nation)
    else:
        is_reversed = False
        for side, name in enumerate(names):
            match.name_side(side, name)
    if match.first_side != int(is_reversed):
        seat.swap_attacker()
    first = match.first_side
    return f"{match.sides[first]} attacks first, and {match.sides[1 - first]} second."


def fact_called(seat: Seat, word: str) -> Input | None:
    """Find the fact of the match, such as the year, that a word names in full."""
    for field in seat.game.kept.values():
        is_a_fact = field.on_card or (field.asked and field.numbers)
        if is_a_fact and matches(word, [field.name, field.label]):
            return field
    return None


def set_fact(field: Input, seat: Seat, text: str) -> str:
    match = seat.match
    if field.kept is Kept.MATCH:
        if not text:
            raise InputError(f"Type the {field.label.lower()} after {field.label.lower()}.")
        value = field.read(text, prefix=True)
        match.keep(field.name, 0, value)
        return f"{field.label} {field.show(value)}."
    example = f"{fold(field.label)} {'4 3' if field.numbers else 'yes no'}"
    values = [field.read(word, prefix=True) for word in _one_for_each_side(text, example)]
    words = []
    for side, value in zip((match.first_side, 1 - match.first_side), values, strict=True):
        match.keep(field.name, side, value)
        words.append(f"{match.sides[side]} {field.show(value)}")
    return f"{field.label}: {', '.join(words)}."


def _one_for_each_side(text: str, example: str) -> list[str]:
    words = text.replace(",", " ").split()
    if len(words) != 2:
        raise InputError(f"Give one for each side, the first side's first, as {example}.")
    return words


def go_to_phase(seat: Seat, word: str) -> str:
    """Go on to the next phase of this name, which may be in the next player turn."""
    match = seat.match
    match.catch_up()
    phases = match.game.sequence().phases
    if not word:
        raise InputError(f"Type the phase after it, as phase {phases[-1].names[0]}.")
    named = [phase for phase in phases if matches(word, phase.names)]
    if not named:
        short_names = {phase.names[0]: phase for phase in phases}
        named = [short_names[pick(word, short_names, "There is no phase", prefix=True)]]
    ahead = min((phases.index(phase) - match.time.phase) % len(phases) for phase in named)

    before = match.view
    rolls_left = match.waiting_rolls.length
    if ahead and not seat.move_phase(ahead):
        raise InputError(f"The match can go no further, so there is no {quoted(word)} to go to.")
    words = [f"Turn {match.time.turn}, {match.phase.title}.", worn_off_since(match, before)]
    if ahead and rolls_left:
        words.append(f"Rolls left waiting in the {before.phase.title}: {rolls_left}.")
    if seat.name is None:  # The app has these above its chart.
        words += notices_of(match)
    return " ".join(sentence for sentence in words if sentence)


def skip(seat: Seat, text: str) -> str:
    if text:
        raise InputError("Type skip alone. It passes over one roll that waits.")
    skipped = follow_ups.skip_next(seat)
    if skipped is None:
        raise InputError("No roll is waiting.")
    return f"Skipped: {skipped.text}."


def undo(seat: Seat, text: str) -> str:
    if text:
        raise InputError("Type undo alone. It takes back one roll, or one thing that was told.")
    entry = log.last_to_undo(seat.match)
    if entry is None:
        raise InputError("There is nothing to undo.")
    rolling.undo(seat, entry)
    return f"Withdrawn: {entry.text}"
