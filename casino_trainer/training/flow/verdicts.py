"""A graded answer in words: what was given beside what was right, why, and the working."""

from collections.abc import Sequence

from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.display import Display, Explanation, Offer, Remark, seconds
from casino_trainer.training.question import Attempt


def verdict_display(attempt: Attempt, sheet: Sheet, keys: Sequence[Offer]) -> Display:
    """The felt shows the right answer, beside what was given."""
    question, verdict = attempt.question, attempt.verdict
    if verdict.right:
        heading = Remark(f"✓ Right, in {seconds(attempt.ms)}.", "right")
    else:
        count = len(verdict.mistakes)
        heading = Remark(f"✗ {'Not right' if count == 1 else f'{count} mistakes'}. {verdict.money}", "wrong")
    why = "\n".join([*(mistake.text for mistake in verdict.mistakes), *verdict.tips]) or question.heading
    boxes = sheet.compared(attempt.answer, verdict.wrong)
    explanation = Explanation(why, "\n".join(verdict.working))
    tabletop = sheet.answered(question.key()) if verdict.right else sheet.corrected(attempt.answer, question.key())
    return Display(
        tabletop._replace(view=question.explained(tabletop.view)), heading, boxes, keys, explanation=explanation
    )


def in_brief(attempt: Attempt, advice: str = "") -> Remark:
    """A right answer, with any advice, or else the first line of its working if that is short and stands alone."""
    if advice:
        return Remark(f"✓ Right, in {seconds(attempt.ms)} · {advice}", "current")
    detail = "".join(f" · {line}" for line in attempt.verdict.working[:1] if len(line) < 50 and ":" not in line)
    return Remark(f"✓ That was right, in {seconds(attempt.ms)}{detail}", "right")


def spoken(verdict: Display) -> str:
    return " ".join(" ".join([verdict.heading.text, *(verdict.explanation or ())]).split())
