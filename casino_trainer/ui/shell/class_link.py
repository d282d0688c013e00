"""The window's exchanges with the class folder: every few seconds, on another thread, and once more on closing."""

import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from casino_trainer.core.errors import TrainerError
from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.log.class_role import BOARD, CLASS, RECEIPTS, class_role
from casino_trainer.log.guests import is_guest
from casino_trainer.log.store import Log
from casino_trainer.ui.shell.app_state import ClassStatus
from casino_trainer.ui.shell.window import Window
from casino_trainer.ui.widgets.basics import tell
from casino_trainer.ui.widgets.jobs import Job

if TYPE_CHECKING:
    from casino_trainer.classroom.exchange import Exchange, Exchanged

FIRST_MS, EVERY_MS = 700, 2000
_LAST_WAIT = 4  # seconds, for a folder that does not answer
_MOST_REFUSALS = 50


class _Worker:
    """It holds no Qt object, since it runs on other threads."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._exchange: Exchange | None = None

    def run(self, who: str, doing: str, busy: bool, progress: Progress, *, live: bool = True) -> Exchanged:
        from casino_trainer.classroom.exchange import Exchange  # not needed at launch, or outside a class
        from casino_trainer.classroom.member_side import Presence

        self._exchange = self._exchange or Exchange()
        with Log.borrow(self._path) as log:
            return self._exchange.run(log, Presence(who, doing), live=live, busy=busy)


class ClassLink(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._state, self._worker = window, window.state, _Worker(window.state.log.path)
        self._job: Job[Exchanged] | None = None
        self._heard: object = None
        self._house_is_new = False
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.exchange)
        self._timer.start(FIRST_MS)
        self._state.exchange_wanted.connect(self.exchange)

    def exchange(self) -> None:
        self._timer.start(EVERY_MS)
        if (self._job and self._job.running) or not class_role(self._state.log):
            return
        who, runner = self._state.trainee, getattr(self._window.current, "runner", None)
        work = partial(self._worker.run, who.id if who else "", self._doing() if who else "", bool(who and runner))
        self._job = Job(self, work, self._done, failed=self._failed)

    def finish(self) -> None:
        """Send the last answers, and say that the desk is empty. Whatever fails is sent next time."""

        def last() -> None:
            with suppress(TrainerError):
                self._worker.run("", "Closed", True, unwatched, live=False)

        self._timer.stop()
        if class_role(self._state.log):
            (thread := threading.Thread(target=last, daemon=True)).start()
            thread.join(_LAST_WAIT)

    def _doing(self) -> str:
        screen = self._window.current
        name = next((name for name, each in self._window.screens.items() if each is screen), "")
        if runner := getattr(screen, "runner", None):
            if exam := runner.sitting.exam:
                return f"Exam: {exam.name}, {runner.flow.score()}"
            if game := getattr(runner.flow, "game", None):
                return f"{name.capitalize()}: {game.name}"
        return name.capitalize()

    def _done(self, exchanged: Exchanged) -> None:
        from casino_trainer.classroom.class_documents import HOUSE, ROSTER, bears_on  # the exchange has loaded it

        state, log = self._state, self._state.log
        refused = list(dict.fromkeys((*map(str, exchanged.refused), *state.class_status.refused)))
        state.class_status = ClassStatus(log.clock(), "", refused[:_MOST_REFUSALS])
        before, self._heard = (
            self._heard,
            [log.setting(BOARD), log.setting(RECEIPTS), (log.setting(CLASS) or {}).get("pcs")],
        )
        self._house_is_new |= HOUSE in exchanged.taken
        runner = getattr(self._window.current, "runner", None)
        if self._house_is_new and not (runner and runner.sitting.exam):  # other screens would deal afresh behind it
            self._house_is_new = False
            state.follow_house()
        if ROSTER in exchanged.taken:
            self._check_seat()
        supervising = class_role(log) == "supervisor" and before != self._heard
        if supervising or any(
            bears_on(name, state.trainee.id if state.trainee else "") for name in exchanged.taken
        ):
            state.class_news.emit()
        state.exchanged.emit()

    def _failed(self, error: TrainerError) -> None:
        state = self._state
        state.class_status = state.class_status._replace(trouble=str(error))
        state.exchanged.emit()
        if not class_role(state.log):
            state.class_news.emit()
            if not QApplication.activeModalWidget():
                tell(self._window, "This PC has left its class", str(error))

    def _check_seat(self) -> None:
        state = self._state
        if seated := state.trainee:
            now = state.log.people().get(seated.id)
            if now is None or (now.archived and not is_guest(state.log, seated.id)):
                state.seat(None)
                state.exam_running.emit(False)
