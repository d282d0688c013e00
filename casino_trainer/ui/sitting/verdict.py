"""A graded answer: what was given beside what was right, why, and the working."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from casino_trainer.training.prompts import Answer, Flag, Prompt
from casino_trainer.training.question import Attempt
from casino_trainer.ui.sitting.sheet_keys import caption
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import column, row
from casino_trainer.ui.widgets.keys import ENTER, FitText, Key, KeyRow

_TOP = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop


class VerdictPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.keys = KeyRow()
        self.headline = FitText(1)
        self.explanation = FitText(3.6, align=_TOP)
        self.working = FitText(5.6, theme.MUTED, _TOP)
        words = column((self.headline, 22), (self.explanation, 64), spacing=1)
        self.setLayout(column((self.keys, 48), (row((words, 5), (self.working, 2), spacing=16), 88), spacing=4))

    def show_attempt(self, attempt: Attempt, onward: str, go: Callable[[], object]) -> None:
        question, verdict = attempt.question, attempt.verdict
        key, keys = question.key(), []
        for prompt in question.prompts:
            given = _spelt(prompt, attempt.answer)
            if prompt.name in verdict.wrong:
                said = f"✗ {prompt.label} · yours: {given}"
                said = f"✗ {prompt.label} · missed" if prompt.name not in attempt.answer else said
                keys.append(Key("", _spelt(prompt, key), caption=said, tone="wrong", stretch=6))
            elif not isinstance(prompt, Flag) or prompt.name in attempt.answer:
                keys.append(Key("", f"✓ {given}", caption=caption(prompt), tone="right", stretch=4))
        self.keys.show_keys([*keys, Key(ENTER, onward, go, tone="primary", stretch=4)])
        count = len(verdict.mistakes)
        if verdict.right:
            self.headline.show_text(f"✓ Right, in {seconds(attempt.ms)}.", theme.RIGHT)
        else:
            tally = "Not right." if count == 1 else f"{count} mistakes."
            self.headline.show_text(f"✗ {tally} {verdict.money}", theme.WRONG)
        self.explanation.show_text("\n".join(mistake.text for mistake in verdict.mistakes) or question.heading)
        self.working.show_text("\n".join(verdict.working))


def seconds(ms: float) -> str:
    return f"{ms / 1000:.1f} s"


def _spelt(prompt: Prompt, answer: Answer) -> str:
    if prompt.name in answer:
        return prompt.spell(answer[prompt.name])
    return "No" if isinstance(prompt, Flag) else "–"
