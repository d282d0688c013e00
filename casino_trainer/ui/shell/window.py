"""The one window: a navigation rail, and the screens, each made when it is first wanted."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QIcon, QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget, QToolButton, QWidget

from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.shell.sign_in import SignIn
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import column, literal, panel, row

# Each screen, and whether it needs to know who is there.
SCREENS = {
    "table": True,
    "drills": True,
    "play": True,
    "analyzer": False,
    "progress": True,
    "supervisor": False,
    "settings": False,
}
_RAIL_WIDTH = 80


class Window(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self.screens: dict[str, QWidget] = {}
        self.sign_in = SignIn(state)
        self._wanted = "table"
        self._stack = QStackedWidget()
        self._stack.addWidget(self.sign_in)
        self.rail = {name: self._rail_button(name, name.capitalize()) for name in SCREENS}
        for number, (name, button) in enumerate(self.rail.items(), start=1):
            button.setCheckable(True)
            button.setToolTip(f"{name.capitalize()} (Ctrl+{number})")
            button.clicked.connect(partial(self._clicked, name))
            QShortcut(QKeySequence(f"Ctrl+{number}"), self).activated.connect(button.click)
        self.trainee_button = self._rail_button("trainee", "")
        self.trainee_button.setToolTip("Change who is training (Ctrl+0)")
        self.trainee_button.clicked.connect(lambda: state.seat(None))
        QShortcut(QKeySequence("Ctrl+0"), self).activated.connect(self.trainee_button.click)
        rail = panel(column(*self.rail.values(), None, self.trainee_button, spacing=3, margin=4), "")
        rail.setFixedWidth(_RAIL_WIDTH)
        self.setLayout(row(rail, (self._stack, 1), spacing=0))
        self.setMinimumSize(940, 500)  # a 1920x1080 screen at 200% scale
        self.resize(1280, 720)
        state.go_to.connect(self.open)
        state.trainee_changed.connect(self._trainee_changed)
        state.exam_running.connect(rail.setDisabled)
        self._trainee_changed()

    @property
    def current(self) -> QWidget:
        return self._stack.currentWidget()

    def open(self, name: str) -> None:
        self._wanted = name
        for other, button in self.rail.items():
            button.setChecked(other == name)
        if SCREENS[name] and not self.state.trainee:
            self._stack.setCurrentWidget(self.sign_in)
        else:
            if name not in self.screens:
                self.screens[name] = import_module(f"casino_trainer.ui.{name}.screen").Screen(self.state)
                self._stack.addWidget(self.screens[name])
            self._stack.setCurrentWidget(self.screens[name])
        self.current.setFocus()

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

    def _trainee_changed(self) -> None:
        trainee = self.state.trainee
        name = trainee.name if trainee else "Sign in"
        shown = self.trainee_button.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _RAIL_WIDTH - 8)
        self.trainee_button.setText(literal(shown))
        self.trainee_button.setAccessibleName(f"Trainee: {name}")
        sample = " (sample class: simulated answers)" if self.state.log.is_sample else ""
        self.setWindowTitle(f"{name} – Casino Trainer{sample}" if trainee else f"Casino Trainer{sample}")
        # Nothing of one person's may be left on show, or be answered, by the next.
        for personal in [screen for screen in self.screens if SCREENS[screen]]:
            screen = self.screens.pop(personal)
            screen.close()
            self._stack.removeWidget(screen)
            screen.deleteLater()
        self.open(self._wanted if trainee or SCREENS[self._wanted] else "table")

    def _rail_button(self, icon: str, text: str) -> QToolButton:
        button = QToolButton()
        button.setProperty("role", "rail")
        button.setText(text)
        button.setIcon(QIcon(theme.asset(f"icons/{icon}.svg")))
        button.setIconSize(QSize(24, 24))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setFixedWidth(_RAIL_WIDTH - 8)
        return button
