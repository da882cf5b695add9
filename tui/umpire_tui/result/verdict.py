"""What the form comes to, in words: a result, a refusal, or what is still wanted."""

from msgspec import Struct

import umpire
from umpire.model.chart import Fortune
from umpire.model.dice import ReadAs, Roll
from umpire.model.steps import StepKind
from umpire.play import TooFewDiceError
from umpire_tui.chart.scene import Scene
from umpire_tui.keys.rolling import DicePrompt
from umpire_tui.session.questions import field_asked_for
from umpire_tui.widgets.text import Tone

_BAND_TONES = {
    Fortune.GOOD: Tone.BAND_GOOD,
    Fortune.BAD: Tone.BAND_BAD,
    Fortune.NOTHING: Tone.BAND_NOTHING,
    Fortune.UNKNOWN: Tone.BAND,
}
_MISSING_TABLE = "Umpire does not have this table, so read the result on your game's own."
_TYPE_IT_IN = "Or press Enter and type the table in, once, and Umpire will roll on it too."
_HOST_TYPES_IT_IN = "It can be typed in, once, on the host's computer."
_TOTALS_BEING_TYPED = ("=", "=1")
"""The second is on its way to "=11", so it is no mistake yet."""


class Words(Struct, frozen=True):
    text: str
    tone: Tone = Tone.PLAIN


class Verdict(Struct, frozen=True):
    headline: Words | None = None
    """This is drawn as a band across the screen, so that the eye finds it first."""
    working: str = ""
    details: tuple[Words, ...] = ()


def verdict_of(scene: Scene) -> Verdict:
    form = scene.form
    assessment = scene.assessment
    if form.lacking and scene.typing is None:
        label = form.chart.inputs[form.lacking[0]].label
        return _plainly(f"Type its {label} first.", Tone.RESULT)
    if assessment.asks:
        return _plainly(_question_of(scene), Tone.RESULT)
    if assessment.refusal and scene.result and scene.result.offers:
        return Verdict(Words(assessment.refusal, Tone.BAND_NOTHING))  # Play goes on without it.
    if assessment.refusal:
        return Verdict(Words(f"NOT ALLOWED. {assessment.refusal}", Tone.BAND_BAD))
    if assessment.roll is None:
        return _without_dice(scene)
    if scene.result:
        return _with_dice(scene.result)
    if form.throw.dice or isinstance(scene.prompt, DicePrompt):
        return _about_the_dice(scene, assessment.roll)
    return Verdict()


def _question_of(scene: Scene) -> str:
    """Word the form's question. The input that a script would set is of no use to a player."""
    question = scene.assessment.refusal
    if field_asked_for(scene.assessment, scene.filled_in) is None:
        return question
    asked, has_advice, _ = question.rpartition(" Set ")
    return f"{asked} Press Enter to answer." if has_advice else question


def _plainly(text: str, tone: Tone) -> Verdict:
    return Verdict(details=(Words(text, tone),))


def _with_dice(result: umpire.Result) -> Verdict:
    details = [
        Words(step.label, Tone.RESULT) for step in result.trace if step.kind is StepKind.EVENT
    ]
    if result.rolled.remark:
        details.append(Words(result.rolled.remark, Tone.STRONG))
    for note in result.rolled.notes:
        if note.left_out:
            details.append(Words(f"! {note.label}", Tone.WARM))
    fortune = result.assessment.chart.fortune_of(result.outcome)
    working = result.rolled.working
    if working.isdecimal():  # With no modifier and no column, it is a bare number.
        working = f"rolled {working}"
    elif working == result.text:
        working = ""
    return Verdict(Words(result.text, _BAND_TONES[fortune]), working, tuple(details))


def _without_dice(scene: Scene) -> Verdict:
    chart = scene.form.chart
    result = scene.result
    text = result.text if result else ""
    details = []
    if result and result.rolled.remark:
        details.append(Words(result.rolled.remark, Tone.STRONG))
    if chart.awaits_table:
        advice = _HOST_TYPES_IT_IN if scene.session.seat.is_guest else _TYPE_IT_IN
        details.append(Words(f"{_MISSING_TABLE} {advice}"))
    summary = scene.assessment.procedure.summary
    lead = "Next: " if scene.form.path else ""
    return Verdict(
        headline=Words(lead + text, Tone.BAND) if text else None,
        working="" if summary in (text, chart.title) else summary,
        details=tuple(details),
    )


def _about_the_dice(scene: Scene, roll: Roll) -> Verdict:
    error = scene.dice_error
    if isinstance(error, TooFewDiceError):
        return _plainly(_dice_still_wanted(error), Tone.RESULT)
    if error and scene.form.throw.dice not in _TOTALS_BEING_TYPED:
        return _plainly(str(error), Tone.ALERT)
    name = "" if roll.name == "the roll" else f"{roll.name}, "
    how = _how_to_type(roll) or "; or a total, as =7"
    words = f"Type the faces ({name}{roll}{how}), or press Enter to have them rolled."
    return _plainly(words, Tone.RESULT)


def _dice_still_wanted(error: TooFewDiceError) -> str:
    roll = error.roll
    is_a_whole_roll = error.wanted == roll.name and roll.dice > 1
    if is_a_whole_roll:
        return f"Type {error.wanted} ({roll}{_how_to_type(roll)})."
    return f"Type {error.wanted}{_key_to_faces(roll)}."


def _how_to_type(roll: Roll) -> str:
    if key := _key_to_faces(roll):
        return key
    counts_hits = roll.dice > 1 and roll.read_as is ReadAs.COUNT
    return "; or =2 for 2 hits" if counts_hits else ""


def _key_to_faces(roll: Roll) -> str:
    """Say what to type for each face, on dice that have pictures in place of numbers."""
    if roll.pool and roll.pool.key:
        return f": {roll.pool.key}"
    return ""
