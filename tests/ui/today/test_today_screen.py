from datetime import date, timedelta

import pytest
from PySide6.QtCore import QDate, Qt
from PySide6.QtTest import QTest

from casino_trainer.classroom.homework import assign
from casino_trainer.classroom.profile import HouseProfile, set_house_profile
from casino_trainer.games import rules_for
from casino_trainer.log.finished_lessons import finish_lesson
from casino_trainer.ui.drills import practice_host
from casino_trainer.ui.drills.scorecard_page import ScorecardPage
from casino_trainer.ui.shell.window import Window
from casino_trainer.ui.sitting import runner as runner_module
from casino_trainer.ui.widgets.pickers import GameDialog, GamePicker
from tests.practice_kit import GAME
from tests.ui_dialogs import pause, settle
from tests.ui_kit import answer_rightly, click, type_keys


@pytest.fixture
def launched(qtbot, state):
    """As at first launch, with a name typed."""
    window = Window(state)
    with qtbot.waitActive(window):
        window.show()
    type_keys(window, "Ana\n")
    yield window
    window.hide()
    window.deleteLater()
    qtbot.wait(1)


def screen_name(window):
    return next(name for name, screen in window.screens.items() if screen is window.current)


def test_the_first_door_leads_to_the_first_lesson_and_back_to_the_next(launched, state):
    type_keys(launched, "\n\n")
    lesson = launched.current.runner.flow.lesson
    assert (screen_name(launched), lesson.id) == ("lessons", "foundations/cards")
    finish_lesson(state.log, state.who.id, lesson.id)
    type_keys(launched, "\x1b")
    assert screen_name(launched) == "today"
    assert launched.current.home.agenda.tasks[0].lesson == "foundations/hands"


def test_the_second_door_leads_to_the_table_now_and_at_the_next_launch(launched, state, qtbot):
    type_keys(launched, "J")
    assert screen_name(launched) == "table" and len(launched.current.runner.flow.offered[0].deal.round.seats) > 1
    state.seat(None)
    qtbot.addWidget(again := Window(state))
    state.seat(state.log.trainees()[0])
    assert screen_name(again) == "table"


def test_the_next_newcomer_is_offered_the_doors_too(launched, state):
    type_keys(launched, "J")
    state.seat(None)
    type_keys(launched, "Bo\n")
    assert screen_name(launched) == "today" and launched.current.doors.isVisible()


def test_someone_new_meets_one_seat_at_the_table_until_they_ask_for_more(launched):
    type_keys(launched, "N")
    launched.open("table")
    table = launched.current
    assert len(table.runner.flow.offered[0].deal.round.seats) == 1
    click(next(each for each in table.findChildren(type(table.runner.pause_button)) if "full table" in each.text()))
    assert len(table.runner.flow.offered[0].deal.round.seats) == GAME.seats[-1]


def test_one_button_goes_through_the_homework_and_on_to_the_level(launched, state):
    assign(state.log, GAME.id, date.today() + timedelta(2), skill="read_stack", hands=2)
    type_keys(launched, "J")
    launched.open("today")
    today = launched.current
    type_keys(launched, "\n")
    assert [answer_rightly(launched, today.runner).skill for _ in range(2)] == ["read_stack"] * 2
    while today.runner:
        pause(10)
    type_keys(launched, "\n")
    assert answer_rightly(launched, today.runner).skill == "name_hand"
    type_keys(launched, "\x1b\n")
    assert [task.kind for task in today.home.agenda.tasks] == ["Level"]


def test_the_audition_s_date_is_kept_for_its_trainee_alone(launched, state):
    type_keys(launched, "N")
    home = launched.current.home
    click(home.date_button)
    assert home.agenda.outlook.days_left == 21
    home.date.setDate(QDate.currentDate().addDays(1))
    assert (state.goal.audition, home.agenda.outlook.outlook) == (date.today() + timedelta(1), "behind")
    state.seat(state.log.add_trainee("Bo"))
    assert state.goal.audition is None


def test_a_scorecard_is_found_again_in_progress_and_leads_to_practice(launched, monkeypatch):
    for module in (practice_host, runner_module):
        monkeypatch.setattr(module, "confirm", lambda *_, **__: True)
    type_keys(launched, "NM")
    today = launched.current
    answer_rightly(launched, today.runner)
    while not (today.runner.flow.question and today.runner.flow.question.whole_round):
        pause(10)
    type_keys(launched, "D\x1b")
    card = today.findChild(ScorecardPage).card
    assert [thing.mistake for thing in card.to_work_on] == ["betting_not_closed"]
    launched.open("progress")
    settle(launched)
    page = launched.current.content.pages.open("Mock auditions")
    settle(launched)
    assert page.grid.texts()[0][1:5] == [GAME.name, "Unfinished", "Not shown", "Not shown"]
    page.grid.opened.emit(0, 0)
    assert page.scorecard.card == card
    page.scorecard.practise[0].click()
    pause(20)
    assert launched.current.runner.flow.offered[0].skill == "deal_round"


@pytest.mark.parametrize(("digit", "name"), [("1", "table"), ("2", "drills"), ("7", "settings"), ("9", "lessons")])
def test_control_and_a_digit_opens_its_screen(launched, digit, name):
    QTest.keyClick(launched.focusWidget(), digit, Qt.KeyboardModifier.ControlModifier)
    assert screen_name(launched) == name


@pytest.mark.parametrize("size", [(940, 460), (1280, 640), (1280, 720)])
def test_the_whole_rail_fits(launched, size):
    launched.resize(*size)
    pause(20)
    for button in (*launched.rail.values(), launched.trainee_button):
        assert button.height() >= button.sizeHint().height() and button.geometry().bottom() < size[1]


def test_the_picker_leads_with_the_house_s_games_and_table_and_then_the_trainee_s(launched, state, qtbot):
    table = rules_for(GAME, "uk").paytable
    set_house_profile(state.log, HouseProfile("The Lido", ("baccarat", GAME.id), {GAME.id: table}))
    state.aim(game="archie")
    qtbot.addWidget(picker := GamePicker(state))
    listed = GameDialog(picker, GAME, False, picker.leading_games()).list
    assert [listed.item(row).text() for row in range(5)] == [
        "AT THE LIDO",
        GAME.name,
        "Baccarat",
        "YOUR GAMES",
        "Archie",
    ]
    assert picker.table == table


def test_today_comes_back_to_the_day_and_not_to_an_old_summary(launched):
    type_keys(launched, "N")
    today = launched.current
    today.home.level_chosen.emit(today.home.agenda.place.level)
    type_keys(launched, "\x1b")
    launched.open("lessons")
    launched.open("today")
    assert today.currentWidget() is today.home
