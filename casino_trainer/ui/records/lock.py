"""A screen behind a PIN. What it guards exists only while it is open."""

from functools import partial
from importlib import import_module
from typing import ClassVar

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QGuiApplication, QHideEvent, QShowEvent, QWindow
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from casino_trainer.core.progress import Progress
from casino_trainer.games import find_game
from casino_trainer.log.store import Log
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets.basics import button, empty_state
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.progress_dialog import on_log

IDLE_MS = 5 * 60_000
_ACTIVITY = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove, QEvent.Type.Wheel)


class _Activity(QObject):
    """Restarts a timer at any input to the windows that it watches."""

    def __init__(self, parent: QWidget, timer: QTimer) -> None:
        super().__init__(parent)
        self._timer = timer
        self.watch(parent.window().windowHandle())
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.focusWindowChanged.connect(self.watch)

    def watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _ACTIVITY and self._timer.isActive():
            self._timer.start()
        return False


class LockedScreen(QStackedWidget):
    """It locks when it is left, when the trainee changes, and when nobody has touched it for a while."""

    content_module: ClassVar[str]  # it loads in the background, while the PIN is typed

    def __init__(self, state: AppState, advice: str) -> None:
        super().__init__()
        self.state = state
        self.content: QWidget | None = None
        self._loading: Job[object] | None = None
        self._seated = state.trainee and state.trainee.id
        self.unlock_button = button("Enter the PIN", self._ask, "primary")
        self._locked, self._blank = empty_state("Locked", advice, self.unlock_button), QWidget()
        self.addWidget(self._blank)
        self.addWidget(self._locked)
        self.idle, self._asking = QTimer(self), QTimer(self)
        self.idle.setInterval(IDLE_MS)
        self._asking.setSingleShot(True)
        self.idle.timeout.connect(self._idled)
        self._asking.timeout.connect(self._ask)
        state.trainee_changed.connect(self._trainee_changed)

    def allowed(self) -> bool:
        """Ask for whatever PIN is needed."""
        raise NotImplementedError

    def make_content(self) -> QWidget:
        raise NotImplementedError

    def needs_pin(self) -> bool:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.setCurrentWidget(self._blank)
            self._asking.start()  # once the window has finished changing screens

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.lock()

    def lock(self) -> None:
        self.idle.stop()
        self._asking.stop()
        if self._loading:
            self._loading.cancel()
        self._show(self._locked, self.unlock_button)
        self._drop_content()

    def _drop_content(self) -> None:
        if content := self.content:
            self.content = None
            for dialog in reversed(_dialogs(content)):
                dialog.reject()
            content.close()
            self.removeWidget(content)
            content.deleteLater()

    def _ask(self) -> None:
        load = on_log(self.state.log.path, partial(_load, self.content_module))
        if self.needs_pin():
            self._show(self._locked, self.unlock_button)
            Job(self, load)
        if self.allowed() and self.isVisible():
            self.setCurrentWidget(self._blank)
            self._loading = Job(self, load, self._open)

    def _open(self, _: object) -> None:
        self.show_content(self.make_content())

    def show_content(self, content: QWidget) -> None:
        """In place of any that is open."""
        self._drop_content()
        self.content = content
        self.addWidget(content)
        self._show(content, content)
        _Activity(content, self.idle)
        self.idle.start()

    def _show(self, page: QWidget, focus: QWidget) -> None:
        self.setCurrentWidget(page)
        self.setFocusProxy(focus)
        if self.isVisible():
            focus.setFocus()

    def _idled(self) -> None:
        working = any(dialog.property("working") for dialog in _dialogs(self))
        if self.needs_pin() and not working:
            self.lock()

    def _trainee_changed(self) -> None:
        before, self._seated = self._seated, self.state.trainee and self.state.trainee.id
        if before != self._seated and self.needs_pin():
            self.lock()


def _load(module: str, log: Log, progress: Progress) -> None:
    """NumPy, the games and their drills would hold the window up while they load."""
    from casino_trainer.log.filter_choices import choices
    from casino_trainer.training.ladder import levels

    import_module(module)
    for game in choices(log)[0]:
        levels(find_game(game))


def _dialogs(parent: QWidget) -> list[QDialog]:
    found: list[QDialog] = list(parent.findChildren(QDialog))
    return [dialog for dialog in found if dialog.isVisible()]
