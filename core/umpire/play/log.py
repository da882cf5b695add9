"""Writing a match's log: a roll with all that it calls for, a note, and taking a roll back."""

from msgspec.structs import asdict, replace

from umpire.contract.answers import (
    changed_inputs,
    changed_rulings,
    next_request,
    plain_inputs,
    result_answer,
)
from umpire.contract.messages import as_json
from umpire.errors import InputError
from umpire.journal import entries
from umpire.journal.records import (
    Cover,
    Origin,
    RollRecord,
    SavedChange,
    TurnAndPhase,
    WaitingRequest,
)
from umpire.journal.rows import Entry, FullEntry, Waiting
from umpire.model.answers import FollowUp, Result
from umpire.model.board import Hexes
from umpire.model.inputs import to_json
from umpire.model.position import Secret
from umpire.model.steps import StepKind
from umpire.play.landing import Landing, edits_without_hexes
from umpire.play.match import Match, kept_name, whose
from umpire.play.telling import secrets_of
from umpire.play.turns import other_side
from umpire.text.wording import printable

LONGEST_NOTE = 4000
_LONGEST_STRENGTH_IN_A_CAUSE = 24
_LONGEST_DICE_IN_A_CAUSE = 11


def add_roll(
    match: Match,
    result: Result,
    side: int,
    origin: Origin,
    *,
    entry_id: int,
    makes: int = 0,
    late: TurnAndPhase | None = None,
    landing: Landing | None = None,
) -> None:
    """Store a roll, with what it does to the position if it has a `landing` there.

    `makes` is the waiting roll that this is. `late` is its own phase, if play has left that.
    """
    when = late or match.turn_and_phase
    settings = _settings_changed(match, result, side)
    entry = _entry_for(match, result, side, origin, when, entry_id)
    if landing:
        entry.edits = landing.edits
        entry.cover = landing.cover
    else:
        entry.edits = edits_without_hexes(match, result)
    if result.assessment.chart.is_secret:
        entry.cover = Cover((match.view.new_secret(side, is_hidden=True),), text="")
    entry.record = _record_of(match, result, settings, is_between_hexes=landing is not None)
    description = (
        f"Turn {when.turn}, {when.phase}, {match.sides[side]}: {result.assessment.chart.title}, "
        f"dice {result.dice}: {entry.text}."
    )
    calls_for = _rolls_called_for(match, result, side, when, makes, landing)
    calls_for += _reminders(result, side, when)
    match.entries.add(entry, description, calls_for=calls_for, makes=makes, changes=settings)
    match.refresh()


def add_note(match: Match, text: str) -> None:
    text = printable(text).strip()
    if not text:
        raise InputError("The note is empty. Type some text.")
    if len(text) > LONGEST_NOTE:
        raise InputError(f"A note holds {LONGEST_NOTE:,} characters. Shorten it, or write two.")
    note = FullEntry(
        id=match.entries.new_id(),
        time=entries.now(),
        turn=match.time.turn,
        phase=match.phase.title,
        side=None,
        origin=Origin.NOTE,
        text=text,
    )
    match.entries.add(note, f"Note: {text}")


def last_to_undo(match: Match) -> Entry | None:
    """Return the last roll that stands, or the last thing told of the board if that is later."""
    for entry in match.entries.newest_first():
        if entry.origin is not Origin.NOTE and not entry.withdrawn:
            return entry
    return None


def withdraw(match: Match, entry: Entry) -> None:
    """Take a roll back, with what it called for and changed. The log still shows it."""
    match.entries.withdraw(entry)
    match.refresh()


def logged_words(result: Result) -> str:
    """Put a result, and all that its dice set off, into the log's one line."""
    events = [step.label for step in result.trace if step.kind is StepKind.EVENT]
    sentences = [result.text, *events, result.rolled.remark]
    return ". ".join(sentence.rstrip(".") for sentence in sentences if sentence)


def _settings_changed(match: Match, result: Result, side: int) -> dict[str, object]:
    """Find what a roll changes of the match's own values, such as a SAN or a draw pile."""
    settings: dict[str, object] = {}
    for name, value in result.effects.keeps.items():
        field = result.assessment.chart.inputs[name]
        settings[match.kept_key(kept_name(field), whose(field, side))] = to_json(value)
    return settings


def _entry_for(
    match: Match, result: Result, side: int, origin: Origin, when: TurnAndPhase, entry_id: int
) -> FullEntry:
    chart = result.assessment.chart
    roll = result.assessment.roll
    legend = chart.outcomes.get(result.outcome)
    entry = FullEntry(
        id=entry_id,
        time=entries.now(),
        turn=when.turn,
        phase=when.phase,
        side=side,
        origin=origin if roll else Origin.NO_DICE,
        title=chart.tab,
        dice=str(result.dice),
        short=legend.short if legend else result.outcome,
        text=logged_words(result),
    )
    # Both seats see the statistics, so a secret roll stays out of them.
    is_counted = origin is not Origin.REUSED and not chart.is_secret
    if roll and not roll.pool and is_counted:
        entry.roll = str(roll)
        entry.total = roll.total(result.scores[0])
    return entry


def _record_of(
    match: Match, result: Result, settings: dict[str, object], *, is_between_hexes: bool
) -> RollRecord:
    assessment = result.assessment
    record = RollRecord(
        **asdict(result_answer(result)),
        game=match.game.id,
        chart=assessment.chart.id,
        inputs=changed_inputs(assessment),
        rulings=changed_rulings(assessment),
        kept_before={key: match.as_stored(key) for key in settings},
    )
    for change in result.effects.left:
        record.changes.append(
            SavedChange(
                grammar=change.grammar,
                was=change.was,
                now=change.now,
                is_enemys=change.is_enemys,
                input=change.input,
                along=plain_inputs(change.along),
                effects=[as_json(effect) for effect in change.effects],
            )
        )
    # Only changes with a moment are recalled as recent stacks. The position has the others.
    if record.changes and not is_between_hexes:
        record.moment = (match.moment.player_turn, match.moment.phase)
    return record


def is_for_the_other_seat(match: Match, offer: FollowUp, roller: int) -> bool:
    """Say whether an offer must wait in the journal, since it is not for this seat to take up."""
    side = other_side(roller) if offer.by_enemy else roller
    return offer.by_enemy and match.is_left_to_another_seat(side)


def _rolls_called_for(
    match: Match, result: Result, side: int, when: TurnAndPhase, makes: int, landing: Landing | None
) -> list[Waiting]:
    # They wait where play now stands, since that is where both players will look for them.
    time = match.latest_stored_time
    is_late = when != match.turn_and_phase or match.has_moved_on
    made = match.waiting.still_open(makes) if makes else None

    def waiting_for(cause: Result, follow_up: FollowUp, roller: int) -> Waiting:
        request = next_request(cause, follow_up)
        return Waiting(
            game_time=str(time),
            turn=time.turn,
            side=roller,
            text=follow_up.reason,
            request=WaitingRequest(
                chart=request.chart,
                inputs=request.inputs,
                dice=request.dice,
                asks=follow_up.asks,
                late=when if is_late else None,
                chain=made.chain if made else 0,
                cause=made.request.cause if made else _in_brief(result),
            ),
        )

    rolls = []
    real = landing.real if landing else result
    offers = [offer for offer in real.offers if is_for_the_other_seat(match, offer, side)]
    for follow_up in (*real.next, *offers):
        roller = other_side(side) if follow_up.by_enemy else side
        waiting = waiting_for(real, follow_up, roller)
        if landing and (stand_in := landing.stand_in_for(follow_up)):
            unseen = waiting.request.inputs
            waiting = waiting_for(result, stand_in, roller)
            waiting.request.unseen = unseen
        elif landing:
            waiting.request.secrets = landing.secrets_in(follow_up)
        if landing:
            waiting.request.hexes = replace(landing.real_filled_in.hexes, fills_in=False)
        rolls.append(waiting)

    for attack in landing.further_attacks if landing else ():
        waiting = waiting_for(result, attack.roll, attack.side)
        waiting.request.hexes = attack.hexes
        waiting.request.secrets = _secrets_in(match, attack.hexes)
        rolls.append(waiting)
    return rolls


def _secrets_in(match: Match, hexes: Hexes) -> tuple[Secret, ...]:
    pieces = match.position.pieces
    return secrets_of([pieces[id] for pick in hexes.picks for id in pick.units])


def _reminders(result: Result, side: int, when: TurnAndPhase) -> list[Waiting]:
    legend = result.assessment.chart.outcomes.get(result.outcome)
    if legend is None or not legend.reminder:
        return []
    due = when.turn + legend.due_in
    return [
        Waiting(game_time="", turn=due, side=side, text=legend.reminder, request=WaitingRequest())
    ]


def _in_brief(result: Result) -> str:
    """Say enough to tell one attack from the next, as "IFT 8, dice 2 3"."""
    assessment = result.assessment
    chart = assessment.chart
    words = chart.tab
    if chart.main and chart.main != chart.distance:
        strength = assessment.filled.get(chart.main, assessment.inputs[chart.main])
        words += " " + chart.inputs[chart.main].show(strength)[:_LONGEST_STRENGTH_IN_A_CAUSE]
    if 0 < len(str(result.dice)) <= _LONGEST_DICE_IN_A_CAUSE:
        words += f", dice {result.dice}"
    return words
