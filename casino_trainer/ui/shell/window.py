"""The one window: a navigation rail, and the screens, each made when it is first wanted."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QIcon,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QShortcut,
    QShowEvent,
)
from PySide6.QtWidgets import QStackedWidget, QToolButton, QToolTip, QWidget

from casino_trainer.core.wording import shortcut
from casino_trainer.log.guests import is_guest
from casino_trainer.ui.shell.app_state import AppState, LessonWanted, PracticeWanted
from casino_trainer.ui.shell.player_place import PlayerPlace
from casino_trainer.ui.shell.sign_in import SignIn
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import column, literal, panel, respace, row
from casino_trainer.ui.widgets.keyboard import control_digit

# Each screen, and whether it needs to know who is there.
SCREENS = {
    "today": True,
    "lessons": True,
    "table": True,
    "drills": True,
    "play": True,
    "analyzer": False,
    "progress": True,
    "supervisor": False,
    "settings": False,
}
_PRACTISED_ON = ("lessons", "table", "drills", "play")
# With Ctrl. The order is not the rail's, because the first seven are a habit from before there were nine.
_BY_DIGIT = ("table", "drills", "play", "analyzer", "progress", "supervisor", "settings", "today", "lessons")
DIGITS = {name: str(digit) for digit, name in enumerate(_BY_DIGIT, start=1)}
_RAIL_WIDTH, _RAIL_BUTTON_HEIGHT = 80, 62
_FRAME = QSize(16, 48)  # room for borders and a title bar, whose true size is not known until they are drawn


class _RailButton(QToolButton):
    def __init__(self, icon: str, text: str) -> None:
        super().__init__()
        self.setProperty("role", "rail")
        self.setText(text)
        self.setIcon(QIcon(theme.asset(f"icons/{icon}.svg")))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:  # beside the rail: over it, the tip would take a click
            QToolTip.showText(self.mapToGlobal(QPoint(self.width(), 0)), self.toolTip(), self)
            return True
        return super().event(event)


class Window(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self.screens: dict[str, QWidget] = {}
        self.sign_in = SignIn(state)
        self._wanted = "today"
        self._asked_for = False  # whether that screen was chosen by whoever is about to sign in
        self._stack = QStackedWidget()
        self._stack.addWidget(self.sign_in)
        self.rail = {name: _RailButton(name, name.capitalize()) for name in SCREENS}
        for name, button in self.rail.items():
            button.setCheckable(True)
            button.setToolTip(f"{name.capitalize()} ({shortcut(DIGITS[name])})")
            button.clicked.connect(partial(self._clicked, name))
        self.trainee_button = _RailButton("trainee", "")
        self.trainee_button.setToolTip(f"Change who is training ({shortcut('0')})")
        self.trainee_button.clicked.connect(self._change_trainee)
        self._by_digit = {"0": self.trainee_button} | {DIGITS[name]: button for name, button in self.rail.items()}
        for digit, button in self._by_digit.items():
            QShortcut(QKeySequence(f"Ctrl+{digit}"), self).activated.connect(button.click)
        self._rail = rail = panel(column(*self.rail.values(), None, self.trainee_button, spacing=3, margin=4), "")
        self._size_rail()
        self.setLayout(row(rail, (self._stack, 1), spacing=0))
        self.setMinimumSize(940, 460)  # a 1920x1080 screen at 200% scale, less a title bar and a taskbar
        self.resize(1280, 720)
        state.go_to.connect(self.open)
        QShortcut(QKeySequence("F1"), self).activated.connect(self._help)
        state.learn.connect(self._learn)
        state.analyze.connect(partial(self._open_on, "analyzer"))
        state.play.connect(partial(self._open_on, "play"))
        state.enter_paytable.connect(self._enter_paytable)
        state.practise.connect(self._practise)
        state.trainee_changed.connect(self._trainee_changed)
        state.exam_running.connect(rail.setDisabled)
        self._trainee_changed()

    @property
    def current(self) -> QWidget:
        return self._stack.currentWidget()

    def open(self, name: str) -> None:
        self._asked_for = not self.state.trainee and SCREENS[name]
        self._show(name)

    def _show(self, name: str) -> None:
        if name == self._wanted or self._may_leave():
            self._wanted = name
        name = self._wanted
        for other, button in self.rail.items():
            button.setChecked(other == name)
        if SCREENS[name] and not self.state.trainee:
            self._stack.setCurrentWidget(self.sign_in)
        else:
            if name not in self.screens:
                self.screens[name] = import_module(f"casino_trainer.ui.{name}.screen").Screen(self.state)
                self._stack.addWidget(self.screens[name])
            self._stack.setCurrentWidget(self.screens[name])
            if name in _PRACTISED_ON:
                PlayerPlace.change(self.state.who.id, playing=name == "play")
        self.current.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        """Where the screen has no room for a frame round the window, the system is left to fit it."""
        room = self.screen().availableSize()
        cramped = (self.size() + _FRAME).boundedTo(room) != self.size() + _FRAME
        if cramped and room.width() >= self.minimumWidth() and not event.spontaneous():
            self.setWindowState(self.windowState() | Qt.WindowState.WindowMaximized)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if theme.fit_to(self.width(), self.height()):
            respace(self)
        self._size_rail()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """On a layout whose digits take Shift, Qt does not match their keys to the shortcuts."""
        if button := self._by_digit.get(control_digit(event)):
            button.click()

    def event(self, event: QEvent) -> bool:
        # When two dialogs close at once, a window manager may hand the keyboard to neither's parent.
        if event.type() == QEvent.Type.WindowUnblocked and QGuiApplication.focusWindow():
            self.activateWindow()
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        """A screen with a `may_close` can refuse, to keep an exam or an unsaved table. All are asked first."""
        screens = sorted(self.screens.values(), key=lambda screen: screen is not self.current)
        if all(screen.may_close() for screen in screens if hasattr(screen, "may_close")):
            for screen in screens:
                screen.close()
        else:
            event.ignore()

    def _clicked(self, name: str, _checked: bool = False) -> None:
        self.open(name)

    def _may_leave(self) -> bool:
        """A screen with a `may_leave` can refuse, to keep what is not saved."""
        return not hasattr(self.current, "may_leave") or self.current.may_leave()

    def _change_trainee(self) -> None:
        if self._may_leave():
            self.state.seat(None)

    def _practise(self, practice: PracticeWanted) -> None:
        self._discard(["drills"])
        self._open_on("drills", practice)

    def _learn(self, wanted: LessonWanted) -> None:
        came_from = self._wanted
        self.open("lessons")
        if hasattr(self.current, "teach"):
            self.current.teach(wanted, came_from)

    def _open_on(self, name: str, wanted: object) -> None:
        self.open(name)
        if self._wanted == name and hasattr(self.current, "take_up"):
            self.current.take_up(wanted)

    def _enter_paytable(self, game: object) -> None:
        self.open("analyzer")
        if hasattr(self.current, "edit_table"):
            self.current.edit_table(game)

    def _help(self) -> None:
        import_module("casino_trainer.ui.help.help_dialog").open_help(self.current, self.state)

    def _discard(self, names: list[str]) -> None:
        """All are taken down before any is closed, so that an error in closing one leaves none on show."""
        screens = [self.screens.pop(name) for name in names if name in self.screens]
        if self.current in screens:
            self._stack.setCurrentWidget(self.sign_in)
        for screen in screens:
            self._stack.removeWidget(screen)
            screen.deleteLater()
        for screen in screens:
            screen.close()

    def _size_rail(self) -> None:
        self._rail.setFixedWidth(theme.px(_RAIL_WIDTH))
        buttons = (*self.rail.values(), self.trainee_button)
        # A low window keeps the names and gives up the pictures.
        roomy = self.height() >= len(buttons) * theme.px(_RAIL_BUTTON_HEIGHT)
        style = Qt.ToolButtonStyle.ToolButtonTextUnderIcon if roomy else Qt.ToolButtonStyle.ToolButtonTextOnly
        for button in buttons:
            button.setToolButtonStyle(style)
            button.setIconSize(QSize(theme.px(24), theme.px(24)))
            button.setFixedWidth(theme.px(_RAIL_WIDTH - 8))

    def _trainee_changed(self) -> None:
        trainee, button = self.state.trainee, self.trainee_button
        name = trainee.name if trainee else "Sign in"
        if trainee and is_guest(self.state.log, trainee.id):
            name = f"Guest: {name}"
        button.setText(literal(button.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, button.width())))
        button.setAccessibleName(f"Trainee: {name}")
        sample = " (sample class: simulated answers)" if self.state.log.is_sample else ""
        self.setWindowTitle(f"{name} – Casino Trainer{sample}" if trainee else f"Casino Trainer{sample}")
        QToolTip.hideText()
        # Nothing of one person's may be left on show, or be answered, by the next.
        self._discard([screen for screen, personal in SCREENS.items() if personal])
        self._show(self._first_screen())
        self._asked_for = False

    def _first_screen(self) -> str:
        """Today has a newcomer's doors, and set work. A player goes back to Play; "Just deal" means the table."""
        if not self.state.trainee:
            return self._wanted if SCREENS[self._wanted] else "today"
        if self._asked_for or not SCREENS[self._wanted]:
            return self._wanted
        if self.state.has_set_work:
            return "today"
        if PlayerPlace.load(self.state.who.id).playing:
            return "play"
        if self.state.is_newcomer:
            return "today"
        return "table" if self._wanted == "today" and self.state.goal.door == "experienced" else self._wanted
