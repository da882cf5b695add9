"""The line at the top of every screen: the game, the page, and where the match stands."""

from textual.content import Content

from umpire.model.inputs import Input, Kept
from umpire.play import Match
from umpire.text.wording import capitalized
from umpire_tui.session.session import Session
from umpire_tui.widgets.text import BLANK, Tone, at_both_ends, clip, span

_LEAST_OF_A_NAME = 3
"""With less room than this, the match's name is left out."""


def top_bar(session: Session, title: str, width: int) -> Content:
    if not session.has_match:
        return span("Umpire", Tone.TITLE) + span(f"  {title}", Tone.STRONG)
    match = session.match
    left = span(match.game.title, Tone.TITLE)
    if title:
        left += span(f"  {title}", Tone.STRONG)
    left += span("  " + " · ".join(_state_of_play(match)))
    room = width - left.cell_length - 1
    return at_both_ends(left, _match_name(match, room), width)


def _state_of_play(match: Match) -> list[str]:
    """List the turn, the attacker, and those of the match's settings that players need in sight.

    These are what both sides share, such as the weather, and what each side has that no form
    shows, such as its SAN.
    """
    parts = [f"Turn {match.time.turn}"]
    if match.game.sequence().player_turns > 1:
        parts.append(f"{match.sides[match.attacker]} attacks")
    for field in match.game.kept.values():
        is_shared = field.kept is Kept.MATCH
        if is_shared and not field.hidden:
            parts.append(_shared_setting(match, field))
        elif field.hidden and not is_shared and _is_worth_showing(match, field):
            parts.append(_setting_of_each_side(match, field))
        elif field.in_top_bar and match.kept(field.name, 0) != field.default:
            parts.append(_shared_setting(match, field))
    return parts


def _is_worth_showing(match: Match, field: Input) -> bool:
    """A setting that is never asked for is shown only once a side has it."""
    return field.asked or any(match.kept(field.name, side) != field.default for side in (0, 1))


def _shared_setting(match: Match, field: Input) -> str:
    value = field.show(match.kept(field.name, 0))
    if field.choices:  # "Rain" needs no label.
        return capitalized(value)
    return f"{field.label} {value}"


def _setting_of_each_side(match: Match, field: Input) -> str:
    values = []
    for side in (0, 1):
        if match.is_unknown(field.name, side):
            values.append("?")
        else:
            values.append(field.show(match.kept(field.name, side)))
    return f"{field.label} {'/'.join(values)}"


def _match_name(match: Match, room: int) -> Content:
    labelled = span(f"Match: {match.name}", Tone.DIM)
    if labelled.cell_length <= room:
        return labelled
    if room < _LEAST_OF_A_NAME:
        return BLANK
    return clip(span(match.name, Tone.DIM), room)
