"""A graded answer in words: what was given beside what was right, why, and the working."""

from collections.abc import Sequence

from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.display import Display, Explanation, Offer, Remark, seconds
from casino_trainer.training.question import Attempt


def verdict_display(attempt: Attempt, sheet: Sheet, keys: Sequence[Offer]) -> Display:
    """The felt shows the right answer."""
    question, verdict = attempt.question, attempt.verdict
    if verdict.right:
        heading = Remark(f"✓ Right, in {seconds(attempt.ms)}.", "right")
    else:
        count = len(verdict.mistakes)
        heading = Remark(f"✗ {'Not right' if count == 1 else f'{count} mistakes'}. {verdict.money}", "wrong")
    why = "\n".join(mistake.text for mistake in verdict.mistakes) or question.heading
    boxes = sheet.compared(attempt.answer, verdict.wrong)
    explanation = Explanation(why, "\n".join(verdict.working))
    return Display(sheet.answered(question.key()), heading, boxes, keys, explanation=explanation)


def in_brief(attempt: Attempt) -> Remark:
    """A right answer, with the first line of its working if that is short and stands alone."""
    detail = "".join(f" · {line}" for line in attempt.verdict.working[:1] if len(line) < 50 and ":" not in line)
    return Remark(f"✓ That was right, in {seconds(attempt.ms)}{detail}", "right")


def spoken(verdict: Display) -> str:
    return " ".join(" ".join([verdict.heading.text, *(verdict.explanation or ())]).split())
