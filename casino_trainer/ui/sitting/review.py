"""A stored answer, back on the table with both answers."""

from datetime import datetime

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from casino_trainer.training.display import ENTER, Offer, seconds
from casino_trainer.training.flow.prompt_sheet import sheet_for
from casino_trainer.training.flow.verdicts import spoken, verdict_display
from casino_trainer.training.question import Attempt
from casino_trainer.ui.felt.widget import Felt
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.sitting.drawing import announce
from casino_trainer.ui.sitting.verdict import VerdictPanel
from casino_trainer.ui.widgets.basics import column, label, panel, row
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.keys import key_name
from casino_trainer.ui.widgets.progress_dialog import on_log


def reopen(parent: QWidget, state: AppState, answer_id: str, who: str = "") -> None:
    """Show a logged answer, read in the background because regrading a player's decision may need an analysis."""

    def show(attempt: Attempt) -> None:
        if parent.isVisible():
            Review(parent, state, attempt, who).open()

    earlier: list[Job[Attempt]] = list(parent.findChildren(Job, "reopen"))
    if not any(job.running for job in earlier):  # a double click opens one
        parent.setCursor(Qt.CursorShape.BusyCursor)
        job = Job(parent, on_log(state.log.path, lambda log, _: log.attempt(answer_id)), show)
        job.setObjectName("reopen")
        job.destroyed.connect(parent.unsetCursor)


class Review(QDialog):
    def __init__(self, parent: QWidget, state: AppState, attempt: Attempt, who: str = "") -> None:
        super().__init__(parent)
        question = attempt.question
        self.felt, self.verdict = Felt(state), VerdictPanel()
        close = Offer(ENTER, "Close", self.accept, tone="primary", stretch=4)
        display = verdict_display(attempt, sheet_for(question), [close])
        self.felt.show_scene(display.tabletop)
        self.verdict.draw(display, lambda _: self.accept())
        announce(self, spoken(display))
        when = f"{datetime.fromtimestamp(attempt.at):%d %b %Y, %H:%M}"
        facts = " · ".join(filter(None, (who, when, f"{seconds(attempt.ms)}, {attempt.method}")))
        top = row((label(question.heading, "strong", wrap=True), 1), label(facts, "muted"), margin=10)
        bottom = panel(column(self.verdict, margin=8), "bar")
        self.setLayout(column(panel(top, "bar"), (self.felt, 500), (bottom, 156), spacing=0))
        self.setWindowTitle(f"{question.title} – {question.deal.game.name}")
        self.resize(parent.window().size() * 0.96)
        self.finished.connect(self.deleteLater)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.verdict.keys.press(key_name(event)):
            super().keyPressEvent(event)
