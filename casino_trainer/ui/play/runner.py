"""The Play screen's runner: the felt, with the strategy card beside it and a mistake's lesson on it."""

from PySide6.QtCore import QEvent, QObject, Signal

from casino_trainer.training.display import Display
from casino_trainer.training.flow.flow import Flow, Motion
from casino_trainer.training.play.habits import Habits
from casino_trainer.training.play.house_flow import HouseFlow
from casino_trainer.ui.play.card_panel import CardPanel
from casino_trainer.ui.play.lesson_note import LessonNote
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.sitting.runner import Runner
from casino_trainer.ui.widgets.basics import Item

_NARROWEST_FELT = 480  # beside a chart, in the smallest window


class PlayRunner(Runner):
    drawn = Signal()

    def __init__(self, state: AppState, flow: Flow, habits: Habits, *controls: Item) -> None:
        super().__init__(state, flow, *controls)
        self._habits = habits
        self.card, self.note = CardPanel(habits), LessonNote(self.felt)
        self.card.hide()
        self.beside_felt.addWidget(self.card)
        self.felt.setMinimumWidth(_NARROWEST_FELT)
        self.felt.installEventFilter(self)

    def draw(self, display: Display, motion: Motion | None) -> None:
        super().draw(display, motion)
        if isinstance(self.flow, HouseFlow) and self.flow.practice.game.streets:
            coaching = self.flow.coaching()
            self.note.show_remarks(coaching.lesson)
            self.card.setVisible(self._habits.card_open)
            if self._habits.card_open:
                self.card.draw(self.flow.practice.game, coaching)
                self.card.fit(self.width())
        self.drawn.emit()

    def follow_habits(self) -> None:
        if isinstance(self.flow, HouseFlow):
            self.flow.coach.work()
        self.setFocus()
        self.flow.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.card.fit(self.width())
            self.note.fit()
        return False
