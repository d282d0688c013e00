"""A screen that runs sittings: its own page, or a runner, or that runner's summary."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from casino_trainer.games import AnyGame
from casino_trainer.training.sitting import Sitting
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.sitting.runner import Runner
from casino_trainer.ui.widgets.basics import Item


class SittingHost(QStackedWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self.runner: Runner | None = None
        self._passing: QWidget | None = None  # the runner or summary on show

    def run(self, sitting: Sitting, game: Callable[[], AnyGame], onward: str, *controls: Item) -> None:
        """The summary gives advice on `game`, and its `onward` button calls `begin`."""
        self.runner = runner = Runner(self.state, sitting, *controls)
        runner.finished.connect(lambda: self._summarise(sitting, game(), onward))
        self.show_page(runner)
        self.state.exam_running.emit(sitting.exam is not None)
        runner.advance()

    def begin(self) -> None:
        """Show what the screen starts with."""
        raise NotImplementedError

    def show_page(self, page: QWidget) -> None:
        """The page before it is done with."""
        before, self._passing = self._passing, page
        self.addWidget(page)
        self.setCurrentWidget(page)
        self.setFocusProxy(page)
        page.setFocus()
        if before:
            self.removeWidget(before)
            before.deleteLater()

    def may_close(self) -> bool:
        return not (self.runner and self.runner.sitting.exam) or self.runner.finish()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.runner:
            with QSignalBlocker(self.runner):  # nobody is left to read a summary
                self.runner.finish()

    def _summarise(self, sitting: Sitting, game: AnyGame, onward: str) -> None:
        from casino_trainer.ui.sitting.summary import Summary  # not needed before the first hand

        self.runner = None
        self.state.exam_running.emit(False)
        self.show_page(Summary(self.state, sitting, game, onward, self.begin))
