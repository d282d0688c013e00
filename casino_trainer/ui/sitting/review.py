"""A stored answer, back on the table with both answers."""

from datetime import datetime

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from casino_trainer.drills.question import Attempt
from casino_trainer.ui.desk import Desk
from casino_trainer.ui.felt.widget import Felt
from casino_trainer.ui.keys import key_name
from casino_trainer.ui.sitting.scenes import answered_scene
from casino_trainer.ui.sitting.verdict import VerdictPanel, seconds
from casino_trainer.ui.widgets import column, label, panel, row


class Review(QDialog):
    def __init__(self, parent: QWidget, desk: Desk, attempt: Attempt, who: str = "") -> None:
        super().__init__(parent)
        question = attempt.question
        self.felt, self.verdict = Felt(desk), VerdictPanel()
        self.felt.show_scene(answered_scene(question, question.view(), question.key()))
        self.verdict.show_attempt(attempt, "Close", self.accept)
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
