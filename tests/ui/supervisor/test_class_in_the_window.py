from datetime import date, timedelta

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from casino_trainer.classroom import homework
from casino_trainer.classroom.profile import HouseProfile, house_profile, set_house_profile
from casino_trainer.core.errors import InputError
from casino_trainer.games import rules_for
from casino_trainer.log.class_role import class_role
from casino_trainer.log.exam_openings import open_exam
from casino_trainer.log.guests import is_guest
from casino_trainer.log.one_time_codes import issue_slips
from casino_trainer.log.queries import Figures
from casino_trainer.log.sign_offs import sign_offs
from casino_trainer.ui.shell.class_link import ClassLink
from tests.class_kit import GAME, short_exam
from tests.classroom_kit import School
from tests.ui_dialogs import answering, choose_file, click_cell, press, settle
from tests.ui_kit import answer_rightly, click, keys_for, type_keys, wait_for_question


@pytest.fixture
def school(tmp_path):
    school = School(tmp_path / "school")
    yield school
    school.close()


def test_a_trainees_pc_from_joining_to_an_exam(window, state, school):
    def exchange():
        school.sync(boss)
        for _ in range(2):  # one may be under way already
            link.exchange()
            settle(window)
        school.sync(boss)

    boss, ann, link, uk = school.boss, school.people[0], ClassLink(window), rules_for(GAME, "uk").paytable
    (slip,) = issue_slips(boss, [ann])
    set_house_profile(boss, HouseProfile("Lakeside", (GAME.id,), {GAME.id: uk}))
    homework.assign(boss, GAME.id, date.today() + timedelta(2), skill="name_hand")
    state.prefer(paytable=rules_for(GAME).paytable.key)
    with answering(window, f"{school.folder}\t\t{school.codes.join_code}\tDesk 1\n", "\n"):
        click(window.sign_in.join_button)
    exchange()
    window.activateWindow()
    type_keys(window, "Invented\n")
    assert is_guest(state.log, state.who.id)
    state.seat(None)
    with answering(window, f"{slip.code}\n1111\n1111\n"):
        type_keys(window, "Ann\n")
    today = window.current
    click(today.doors.experienced)
    assert window.current is today and today.home.agenda.tasks[0].kind == "Assigned"
    assert today.home.picker.table == state.rules_for(GAME).paytable == uk
    open_exam(boss, short_exam())
    exchange()
    with answering(window, press("Start the exam"), "1111\n"):
        click(today.home.exam_buttons[0])
    window.activateWindow()
    type_keys(window, " ")
    QApplication.sendEvent(today.runner, QEvent(QEvent.Type.WindowDeactivate))
    assert not today.runner.flow.paused
    set_house_profile(boss, HouseProfile("Lakeside", (GAME.id,)))
    exchange()
    assert not window.rail["analyzer"].isEnabled()
    question = wait_for_question(window, today.runner)
    type_keys(window, keys_for(question, {name: right + 100 for name, right in question.key().items()}))
    for _ in range(2):
        answer_rightly(window, today.runner)
    type_keys(window, "\n" if today.runner else "")
    assert today.currentWidget().mistakes.count() == 0
    exchange()
    (attempt,) = Figures(boss).exam_attempts()
    assert (attempt.status, attempt.oversight.pc, attempt.oversight.interruptions) == ("failed", "Desk 1", 1)
    with answering(window):  # no PIN is asked for at a trainee's desk
        window.open("supervisor")
    link.finish()


def test_a_supervisor_creates_a_class_and_signs_someone_off(window, state, tmp_path, monkeypatch):
    def fill_in(form):
        click(next(iter(form.checks.values())))
        form.signer.setText("M. Rivera")
        click(form.go)

    def holds(box):
        assert "This record holds" in box.text()
        box.accept()

    state.log.add_trainee("Ann", "007")
    window.open("supervisor")
    settle(window)
    pages = window.current.content.own.pages
    board = pages.open("PCs")
    settle(window)
    with answering(
        window, "2468\n2468\n", f"Spring\t{tmp_path / 'share'}\n", press("I have kept it"), press("Close")
    ):
        click(board.create_button)
    assert class_role(state.log) == "supervisor"
    page = pages.open("Sign-off")
    settle(window)
    choose_file(monkeypatch, tmp_path / "record.pdf")
    with answering(window, fill_in):
        click_cell(page.grid, 0, 1)
    assert page.grid.texts() == [["Ann (007)", "✓ Signed off: no. 1"]] and len(sign_offs(state.log)) == 1
    with answering(window, holds):
        click(page.check_button)


def open_tab(window, name):
    window.open("supervisor")
    settle(window)
    page = window.current.content.own.pages.open(name)
    settle(window)
    return page


def test_an_unsaved_house_profile_is_not_lost_on_the_way_to_its_pay_table(window, state):
    house = open_tab(window, "House")
    house.games["blackjack"].click()
    assert "Not saved" in house.message.text()
    open_tab(window, "Roster")
    with answering(window, press("Keep editing")):
        window.open("settings")
    assert house.isVisible() and not house_profile(state.log).games
    with answering(window, press("Save")):
        click(house.enter_button)
    assert house_profile(state.log).games == ("blackjack",)
    assert window.current.picker.game.id == "blackjack" and window.current.page is window.current.open("editor")


def test_homework_that_was_just_set_is_the_one_on_show(window, state):
    state.log.add_trainee("Ann")
    older = homework.assign(state.log, GAME.id, date.today() + timedelta(2), skill="name_hand")
    page = open_tab(window, "Homework")
    assert page.grid.key == older.id
    with answering(window, press("Set the homework")):
        click(page.set_button)
    assert page.grid.key not in (None, older.id)


def test_homework_in_a_mistyped_year_is_refused(state):
    with pytest.raises(InputError, match="within 365 days"):
        homework.assign(state.log, GAME.id, date.today() + timedelta(368), skill="name_hand")
