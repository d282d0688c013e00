import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from casino_trainer.log import pins
from casino_trainer.ui.shell.access import change_supervisor_pin, supervisor_allowed, trainee_allowed
from tests.class_kit import practise
from tests.ui_dialogs import answering, click_cell, pause, press, settle
from tests.ui_kit import click, type_keys

ESCAPE = "\x1b"


@pytest.fixture
def pair(seated, state):
    """Ana is seated in a class of two, whose supervisor's PIN is 1234."""
    state.log.add_trainee("Bo")
    practise(state.log, state.who, [500])
    pins.set_supervisor_pin(state.log, "1234")
    return seated


def refused(keys, problem):
    def step(dialog):
        type_keys(dialog, keys)
        assert problem in dialog.problem.text()
        dialog.reject()

    return step


def test_one_person_alone_never_meets_a_pin(seated, state):
    with answering(seated):
        assert supervisor_allowed(seated, state) and trainee_allowed(seated, state)


def test_a_class_is_not_shown_until_the_pin_is_set(seated, state):
    state.log.add_trainee("Bo")
    with answering(seated, refused("1234\n1243\n", "do not match")):
        seated.open("supervisor")
    assert seated.current.content is None and not pins.has_supervisor_pin(state.log)
    with answering(seated, "1234\n1234\n", press("I have kept it")):
        click(seated.current.unlock_button)
    assert len(seated.current.content.own.pages.page.grid.texts()) == 2


def test_the_supervisors_pin_is_checked_and_changed(pair, state):
    with answering(pair, refused("4321\n", "wrong"), "1234\n", "5678\n5678\n", press("I have kept it"), "5678\n"):
        assert not change_supervisor_pin(pair, state)
        assert change_supervisor_pin(pair, state)
        assert supervisor_allowed(pair, state)


def test_only_the_supervisor_vouches_for_a_first_or_forgotten_pin(pair, state):
    with answering(pair, ESCAPE):
        assert not trainee_allowed(pair, state)
    with answering(pair, "1234\n", "1111\n1111\n", "1111\n", refused("2222\n", "wrong")):
        assert [trainee_allowed(pair, state) for _ in range(3)] == [True, True, False]
    with answering(pair, press("I forgot it"), refused("1111\n", "wrong")):
        assert not trainee_allowed(pair, state)
    with answering(pair, press("I forgot it"), "1234\n", "2222\n2222\n", "2222\n"):
        assert trainee_allowed(pair, state) and trainee_allowed(pair, state)


@pytest.mark.parametrize(("name", "pin"), [("supervisor", "1234\n"), ("progress", "1111\n")])
def test_leaving_a_screen_locks_it(pair, state, name, pin):
    pins.set_trainee_pin(state.log, state.who.id, "1111")
    with answering(pair, pin):
        pair.open(name)
    assert pair.current.content
    pair.open("settings")
    with answering(pair, ESCAPE):
        pair.open(name)
    assert pair.current.content is None


def test_a_change_of_trainee_locks_the_supervisor_out(pair, state):
    with answering(pair, "1234\n"):
        pair.open("supervisor")
    state.seat(state.log.trainees()[1])
    assert pair.screens["supervisor"].content is None


def test_idleness_locks_the_screen_and_closes_what_was_open(pair):
    with answering(pair, "1234\n"):
        pair.open("supervisor")
    screen = pair.current
    click_cell(screen.content.own.pages.page.grid, 0, 0)
    settle(pair)
    assert QApplication.activeModalWidget()
    screen.idle.setTimerType(Qt.TimerType.PreciseTimer)  # a coarse one counts whole seconds
    screen.idle.start()
    pause(300)
    before = screen.idle.remainingTime()
    QTest.mouseMove(QApplication.focusWindow(), QPoint(30, 30))
    assert screen.idle.remainingTime() > before
    screen.idle.setInterval(1)
    pause(30)
    assert screen.content is None and QApplication.activeModalWidget() is None
