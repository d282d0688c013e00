"""The bar under the felt: what is asked, the keys to answer it, and the running score."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame, QStackedLayout

from casino_trainer.training.question import Attempt
from casino_trainer.training.sitting import Sitting
from casino_trainer.ui.felt import brush
from casino_trainer.ui.sitting.verdict import VerdictPanel, seconds
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import column, panel, row
from casino_trainer.ui.widgets.keys import FitText, Key, KeyRow


class AnswerBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.heading, self.steps, self.entry = FitText(1.15), KeyRow(), KeyRow()
        self.verdict = VerdictPanel()
        self.last, self.score = FitText(1.15), FitText(1.15, theme.TEXT, brush.RIGHT)
        self._pages = QStackedLayout()
        self._pages.addWidget(panel(column((self.heading, 24), (self.steps, 52), (self.entry, 52), spacing=5), ""))
        self._pages.addWidget(self.verdict)
        self._work = panel(self._pages, "")
        policy = self._work.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._work.setSizePolicy(policy)
        layout = column((self._work, 138), (row((self.last, 1), (self.score, 1)), 20), spacing=4)
        layout.setContentsMargins(10, 6, 10, 4)
        self.setLayout(layout)

    @property
    def rows(self) -> tuple[KeyRow, ...]:
        """The rows on show."""
        return (self.verdict.keys,) if self._pages.currentWidget() is self.verdict else (self.entry, self.steps)

    def press(self, name: str) -> bool:
        return any(keys.press(name) for keys in self.rows)

    def offer(self, heading: str, steps: Sequence[Key], entry: Sequence[Key], colour: str = theme.TEXT) -> None:
        self.heading.show_text(heading, colour)
        self.steps.show_keys(steps)
        self.entry.show_keys(entry)
        self._pages.setCurrentIndex(0)

    def freeze(self) -> None:
        """Leave the keys on show, with nothing to press."""
        for keys in (self.steps, self.entry):
            keys.show_keys([key._replace(press=None) for key in keys.keys])

    def conceal(self, concealed: bool) -> None:
        """The question goes with the cards, or it could be worked out with the clock stopped."""
        self._work.setVisible(not concealed)

    def explain(self, attempt: Attempt, go: Callable[[], object]) -> None:
        self.verdict.show_attempt(attempt, "Continue", go)
        self._pages.setCurrentWidget(self.verdict)

    def report(self, sitting: Sitting, attempt: Attempt | None = None) -> None:
        """An exam shows how far it has got, and nothing of how it is going."""
        tally = sitting.tally
        if sitting.exam:
            self.last.show_text("Saved. Results come at the end." if attempt else "", theme.MUTED)
            self.score.show_text(f"{tally.answers} of {sitting.exam.length} answered")
            return
        if attempt and attempt.verdict.right:
            detail = "".join(
                f" · {line}" for line in attempt.verdict.working[:1] if len(line) < 50 and ":" not in line
            )
            self.last.show_text(f"✓ That was right, in {seconds(attempt.ms)}{detail}", theme.RIGHT)
        else:
            self.last.show_text("")
        paces = [f"{seconds(ms)} {'typed' if way == 'typed' else 'in chips'}" for way, ms in tally.pace.items()]
        score = [f"{tally.right} of {tally.answers} right ({tally.accuracy:.0%})", *paces, f"Streak {tally.streak}"]
        self.score.show_text("   ·   ".join(score) if tally.answers else "Your accuracy, pace and streak show here")
