"""Random use of the whole window: every screen, and changes of trainee in the middle of anything."""

from dataclasses import dataclass, field
from itertools import count

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QTabBar, QWidget

from casino_trainer.games import all_games, house_games
from casino_trainer.log import pins
from casino_trainer.ui.shell.access import PinDialog
from casino_trainer.ui.shell.window import DIGITS, SCREENS
from casino_trainer.ui.widgets.pickers import GamePicker
from tests.ui_dialogs import pause, settle
from tests.ui_kit import click, type_keys

PIN = "2468"
NAMES = ("Simulated Ann", "Simulated Bo")
KEYS = "\n\n\n\n\b\t\t\x1b 0123456789.TPEHFCS"


@dataclass
class Seen:
    screens: set = field(default_factory=set)
    tabs: set = field(default_factory=set)
    trainees: int = 0
    dialogs: int = 0


def tour(window, chance, visits, thorough=False):
    """Each visit opens a screen, or changes trainee, and then presses and clicks at random.

    A thorough one does so in a game chosen at random, and on each of the screen's tabs.
    """
    state, seen, due = window.state, Seen(), []
    if not pins.has_supervisor_pin(state.log):
        for name in NAMES:
            pins.set_trainee_pin(state.log, state.log.add_trainee(name).id, PIN)
        pins.set_supervisor_pin(state.log, PIN)
    timer = QTimer()
    timer.timeout.connect(lambda: QTimer.singleShot(0, lambda: _dismiss(seen)))
    timer.start(5)
    try:
        for _ in range(visits):
            due = due or chance.shuffled([*SCREENS, None, None])
            if (name := due.pop()) is None:
                _shortcut(window, 0)
                assert state.trainee is None and not any(SCREENS[screen] for screen in window.screens)
                continue
            _shortcut(window, DIGITS[name])
            if window.current is window.sign_in:
                _readmit(state.log, who := chance.choice(NAMES))
                state.class_news.emit()
                type_keys(window, f"{who}\n")
                assert state.who.name == who
                seen.trainees += 1
            assert window.current is window.screens[name]
            seen.screens.add(name)
            if thorough:
                _every_tab(window, chance, name, seen)
            _fiddle(window, chance)
    finally:
        window.open("table")  # which takes down whatever a locked screen was about to ask
        timer.stop()
    return seen


def _readmit(log, name):
    """A random click in the roster may have archived them, or taken their PIN away."""
    trainee = next(each for each in log.trainees(archived=True) if each.name == name)
    if trainee.archived:
        log.restore(trainee.id)
    if not trainee.has_pin:
        pins.set_trainee_pin(log, trainee.id, PIN)


def _shortcut(window, digit):
    for _ in range(1000):  # work in the background may open a dialog at any turn of the event loop
        window.activateWindow()
        pause()
        if _dismiss(Seen()):
            continue
        if window.isActiveWindow():
            break
        # With no screen, a closed drop-down can leave the window holding the focus, yet not active.
        other = QWidget()
        other.show()
        pause()
        other.close()
    QTest.keyClick(window.focusWidget() or window, str(digit), Qt.KeyboardModifier.ControlModifier)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _every_tab(window, chance, name, seen):
    def shown(kind):
        settle(window)
        return next((each for each in screen.findChildren(kind) if each.isVisible() and each.isEnabled()), None)

    screen = window.current
    if picker := shown(GamePicker):
        picker.select(chance.choice(house_games() if name == "play" or chance.below(3) else list(all_games())))
        picker.remember()
    for place in count():
        if window.current is not screen or not (tabs := shown(QTabBar)) or place >= tabs.count():
            return
        if tabs.isTabVisible(place):
            tabs.setCurrentIndex(place)
            seen.tabs.add((name, tabs.tabText(place).removesuffix(" ●")))
            settle(window)
            _fiddle(window, chance)


def _fiddle(window, chance):
    for step in range(chance.below(60)):
        if not step % 15:
            pause(15)
        if window.current is window.sign_in:  # typing here would add a trainee
            return
        if chance.one_in(4):
            screen = window.current
            point = QPointF(chance.below(screen.width()), chance.below(screen.height()))
            target = screen.childAt(point.toPoint()) or screen
            click(target, QPointF(target.mapFrom(screen, point.toPoint())))
        elif window.current.isAncestorOf(window.focusWidget()):
            type_keys(window, chance.choice(KEYS))


def _dismiss(seen):
    """Give the PIN, discard what is unsaved, and decline all else, so that no file is ever chosen."""
    if popup := QApplication.activePopupWidget():
        popup.close()
    elif isinstance(dialog := QApplication.activeModalWidget(), PinDialog):
        for entry in dialog.fields:
            entry.setText(PIN)
        dialog.go.click()
    elif dialog:
        seen.dialogs += 1
        buttons = dialog.buttons() if isinstance(dialog, QMessageBox) else []
        next((button.click for button in buttons if button.text() == "Discard"), dialog.reject)()
    return bool(popup or dialog)
