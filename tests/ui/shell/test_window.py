import sys

import pytest
from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from casino_trainer.core.chance import Chance
from casino_trainer.log.verify import verify
from casino_trainer.ui.shell.window import SCREENS, Window
from tests.ui_dialogs import pause
from tests.ui_tour import tour

CONTROL = Qt.KeyboardModifier.ControlModifier


def tip_of(button):
    point = button.rect().topLeft() + QPoint(2, 2)
    QApplication.sendEvent(button, QHelpEvent(QEvent.Type.ToolTip, point, button.mapToGlobal(point)))
    pause()
    return next(top for top in QApplication.topLevelWidgets() if top.inherits("QTipLabel") and top.isVisible())


def test_the_trainee_changes_while_a_tooltip_shows(seated, state):
    tip_of(seated.trainee_button)
    QTest.keyClick(seated.focusWidget(), Qt.Key.Key_0, CONTROL)
    assert state.trainee is None and seated.current is seated.sign_in


def test_a_tooltip_never_covers_the_rail_and_takes_its_click(seated):
    button = seated.trainee_button
    assert not tip_of(button).geometry().intersects(QRect(button.mapToGlobal(QPoint()), button.size()))
    QToolTip.hideText()


def test_an_error_in_closing_one_screen_leaves_none_of_the_last_trainee_s_on_show(seated, state, qtbot):
    seated.open("drills")
    seated.screens["table"].close = lambda: 1 / 0
    with qtbot.captureExceptions() as errors:
        state.seat(None)
    assert len(errors) == 1 and not seated.screens and seated.current is seated.sign_in


@pytest.mark.parametrize("screen", ["table", "drills", "play", "settings"])
def test_control_and_a_digit_s_key_works_on_a_french_keyboard(seated, state, monkeypatch, screen):
    monkeypatch.setattr(sys, "platform", "linux")
    seated.open(screen)
    event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Agrave, CONTROL, 19, 0, 0, "à")
    QApplication.sendEvent(seated.focusWidget(), event)
    assert state.trainee is None


@pytest.mark.parametrize(("room", "fills"), [((1280, 680), True), ((960, 500), True), ((1920, 1040), False)])
def test_the_window_leaves_room_for_its_frame(state, qtbot, monkeypatch, room, fills):
    qtbot.addWidget(window := Window(state))
    monkeypatch.setattr(window.screen(), "availableSize", lambda: QSize(*room))
    window.show()
    assert window.isMaximized() == fills and window.minimumHeight() <= room[1] - 32


def test_type_and_spacing_grow_with_the_window(seated):
    seated.open("settings")
    sizes = []
    for size in ((1280, 720), (1920, 1080), (1280, 720)):
        seated.resize(*size)
        pause()
        save = seated.current.save
        sizes.append(
            (save.font().pixelSize(), save.parentWidget().layout().spacing(), seated.rail["table"].width())
        )
    assert sizes == [(13, 8, 72), (20, 12, 108), (13, 8, 72)]


def test_random_use_of_every_screen_by_two_trainees_raises_nothing(window, state):
    seen = tour(window, Chance("tour"), 24)
    assert seen.screens == set(SCREENS) and seen.trainees >= 3
    assert not verify(state.log).mismatches
