"""What the window does for the log unasked: a backup each day, and the offer to repair a damaged one."""

import sys
from pathlib import Path

from PySide6.QtCore import QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from casino_trainer.core.errors import TrainerError
from casino_trainer.core.progress import Progress
from casino_trainer.log.log_errors import DamagedLogError
from casino_trainer.log.store import Log
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets.basics import tell
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.progress_dialog import on_log

FIRST_LOOK_MS, LOOK_EVERY_MS = 2000, 10 * 60_000


def open_or_repair(path: Path) -> Log | None:
    """None if the log is damaged and the person leaves it so."""
    while True:
        try:
            return Log.open(path)
        except DamagedLogError as error:
            print(error, file=sys.stderr)
        from casino_trainer.log.repair import GivenPins
        from casino_trainer.ui.supervisor.restore_dialog import LogRepair, RestoreDialog

        dialog = RestoreDialog(None, path, damaged=True)
        if not dialog.exec():
            return None
        stand_in, loop = QWidget(), QEventLoop()  # there is no window yet
        LogRepair(stand_in, dialog.work, GivenPins()).ended.connect(loop.quit)
        loop.exec()


class DailyBackup(QObject):
    """Looks now and then, since a classroom's window may stay open for weeks."""

    def __init__(self, window: QWidget, state: AppState) -> None:
        super().__init__(window)
        self._window, self._state = window, state
        self._in_exam = False
        self._told = ""
        state.exam_running.connect(self._exam_running)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.look)
        self._timer.start(FIRST_LOOK_MS)

    def look(self) -> None:
        self._timer.start(LOOK_EVERY_MS)
        if not self._in_exam:
            Job(self, on_log(self._state.log.path, _back_up), failed=self._failed)

    def _exam_running(self, running: bool) -> None:
        self._in_exam = running

    def _failed(self, error: TrainerError) -> None:
        """Each trouble is told once, at a look that interrupts no exam and no dialog."""
        if self._in_exam or QApplication.activeModalWidget() or self._told == type(error).__name__:
            return
        self._told = type(error).__name__
        if isinstance(error, DamagedLogError):
            from casino_trainer.ui.supervisor.restore_dialog import offer_repair

            offer_repair(self._window, self._state, damaged=True, unlocked=False)
        else:
            tell(self._window, "Today's automatic backup was not made", str(error))


def _back_up(log: Log, progress: Progress) -> None:
    from casino_trainer.log.backup import back_up_daily  # not needed at launch

    back_up_daily(log, progress)
