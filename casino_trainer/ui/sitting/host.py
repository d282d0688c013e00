"""A screen that runs sittings: its own page, or a runner, or that runner's summary."""

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from casino_trainer.training.display import Recap
from casino_trainer.training.flow.flow import Flow
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.sitting.runner import Runner
from casino_trainer.ui.widgets.basics import Item


class SittingHost(QStackedWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self.runner: Runner | None = None
        self._flow: Flow | None = None  # kept after its end, which may have to be saved again
        self._passing: QWidget | None = None  # the runner or summary on show

    def run(self, flow: Flow, onward: str, *controls: Item) -> Runner:
        """The summary's `onward` button calls `begin`."""
        self.leave_sitting()
        self._flow = flow
        self.runner = runner = self.runner_for(flow, *controls)
        runner.finished.connect(lambda recap: self._summarise(recap, onward))
        self.state.exam_running.emit(flow.sitting.exam is not None)
        flow.attach(runner)
        self.show_page(runner)
        flow.start()
        return runner

    def runner_for(self, flow: Flow, *controls: Item) -> Runner:
        return Runner(self.state, flow, *controls)

    def leave_sitting(self) -> None:
        """End any sitting, with no summary."""
        if self._flow:
            self._flow.close()

    def begin(self) -> None:
        """Show what the screen starts with."""
        raise NotImplementedError

    def framed(self, summary: QWidget) -> QWidget:
        """The page that holds a summary."""
        return summary

    def show_page(self, page: QWidget) -> None:
        """The page before it is done with."""
        before, self._passing = self._passing, page
        self.addWidget(page)
        self.setCurrentWidget(page)
        self.setFocusProxy(page)
        if self.isVisible():
            page.setFocus()
        if before:
            self.removeWidget(before)
            before.deleteLater()

    def may_close(self) -> bool:
        return not (self.runner and self.runner.sitting.exam) or self.runner.flow.finish()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.leave_sitting()

    def _summarise(self, recap: Recap, onward: str) -> None:
        from casino_trainer.ui.sitting.summary import Summary  # not needed before the first hand

        self.runner = None
        self.state.exam_running.emit(False)
        self.show_page(self.framed(Summary(self.state, recap, onward, self.begin)))
