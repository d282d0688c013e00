from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QWidget

from casino_trainer.log import pins
from casino_trainer.log.store import Log
from casino_trainer.ui.sitting.review import Review
from casino_trainer.ui.supervisor import console as console_module
from tests.class_kit import NOON, practise, short_exam, sit
from tests.ui_dialogs import answering, choose_file, click_cell, press, settle
from tests.ui_kit import click, type_keys


@pytest.fixture
def console(window, state):
    """Ann and Bo have practised, and Bo walked out of an exam."""
    log = state.log
    ann, bo = log.add_trainee("Ann", "007"), log.add_trainee("<b>Bo</b>", "008")
    practise(log, ann, [0, 500, 0, -1000])
    practise(log, bo, [0, 0], at=NOON + 86_400)
    log.add_exam(exam := short_exam())
    sit(log, bo, exam, 1)
    pins.set_supervisor_pin(log, "1234")
    with answering(window, "1234\n"):
        window.open("supervisor")
    return window.current.content.own


def turn(console, tab):
    page = console.pages.open(tab)
    settle(console.window())
    return page


def choose(box, text):
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())
    settle(box.window())


def on_top(window):
    settle(window)
    return QApplication.activeModalWidget()


def saying(text):
    def step(box):
        assert text in box.text()
        box.accept()

    return step


def test_the_class_at_a_glance_sorts_and_filters(console):
    grid = console.pages.page.grid
    bo, ann = grid.texts()
    assert (bo[0], bo[4], *ann[6:8], *ann[-2:]) == ("<b>Bo</b>", "△ Abandoned", "50.0%", "4", "$5", "$10")
    grid.setCurrentIndex(grid.model().index(0, 6))
    QTest.keyClick(grid, Qt.Key.Key_Up, Qt.KeyboardModifier.ControlModifier)
    assert [row[6] for row in grid.texts()] == ["50.0%", "100.0%"]
    choose(console.filters.mode, "Exams")
    assert [row[6:8] for row in grid.texts()] == [["100.0%", "1"], ["–", "0"]]
    choose(console.filters.dates, "Today")
    assert [row[7] for row in grid.texts()] == ["0", "0"]
    click(console.filters.clear_button)
    choose(console.filters.who, "Ann (007)")
    assert [row[7] for row in grid.texts()] == ["4"]


def test_from_the_map_down_to_the_hand(window, console):
    grid = turn(console, "Skill map").grid
    assert grid.texts()[1] == ["Ann (007)", "(50%)", "–"]
    click_cell(grid, 1, 1)
    answers = on_top(window)
    assert len(answers.grid.texts()) == 2
    click_cell(answers.grid, 0, 0)
    assert isinstance(on_top(window), Review)


def test_every_control_on_every_tab_has_a_name(console):
    for tab in console_module.PAGES:
        turn(console, tab)
    for widget in console.findChildren(QWidget):
        if (
            widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            and not widget.isWindow()
            and widget.window() is console.window()
        ):
            inner = isinstance(widget, QAbstractButton) and (widget.text() or not widget.isVisible())
            assert widget.accessibleName() or inner or widget.focusProxy(), widget


def test_importing_a_class_sets_the_pin(window, state, tmp_path, monkeypatch):
    choose_file(monkeypatch, path := tmp_path / "class.csv")
    window.open("supervisor")
    settle(window)
    console = window.current.content.own
    path.write_text("")
    with answering(window, saying("empty")):
        click(console.pages.page.import_button)
    assert state.log.trainees() == []
    path.write_text("Name,ID\nAnn,1\nBo,2\n")
    with answering(window, press("Import"), "1234\n1234\n", press("I have kept it")):
        click(console.pages.page.import_button)
    assert [row[:2] for row in console.pages.page.grid.texts()] == [["Ann", "1"], ["Bo", "2"]]
    assert pins.has_supervisor_pin(state.log)


def test_the_roster(window, state, console):
    page, log = turn(console, "Roster"), state.log
    with answering(window, "Cy\t009\n"):
        click(page.add_button)
    click_cell(page.grid, 2, 0)
    with answering(window, "Cyd\n", "1111\n1111\n"):
        click(page.edit_button)
        settle(window)
        click(page.pin_button)
    assert page.grid.texts()[2][:6] == ["Cyd", "009", "", "", "Training", "Set"]
    for button in (page.forget_button, page.archive_button):
        click(button)
        settle(window)
    assert page.grid.texts()[2][:6] == ["Cyd", "009", "", "", "Archived", "None"]
    assert len(turn(console, "Class").grid.texts()) == 2
    click_cell(turn(console, "Roster").grid, 1, 0)
    with answering(window, "\n"):
        click(page.erase_button)
    assert len(log.trainees()) == 2
    with answering(window, press("Erase for good")):
        click(page.erase_button)
    assert [each.name for each in log.trainees(archived=True)] == ["<b>Bo</b>", "Cyd"]


def test_two_records_are_joined_only_when_confirmed(window, state, console):
    page = turn(console, "Roster")
    click_cell(page.grid, 1, 0)
    with answering(window, "\t008\n", press("Join the records")):
        click(page.edit_button)
    assert [row[6] for row in page.grid.texts()] == ["7"]


def test_erasing_the_seated_trainee_signs_them_out(window, state):
    state.seat(state.log.add_trainee("Ana"))
    window.open("supervisor")
    settle(window)
    page = turn(window.current.content.own, "Roster")
    click_cell(page.grid, 0, 0)
    with answering(window, press("Erase for good")):
        click(page.erase_button)
    assert state.trainee is None and window.current is window.sign_in


def test_an_exam_is_set_carried_and_retired(window, state, console, tmp_path, monkeypatch):
    def fill_in(form):
        click(form.go)
        settle(window)
        assert "needs a name" in form.problem.text()
        form.activateWindow()  # a window manager would, once the message has gone
        assert QTest.qWaitForWindowActive(form)
        form.name.setFocus()
        type_keys(form, "Final\t6\t80\t\t\t\t")
        assert form.focusWidget() is form.pickers[0].game_button
        click(form.add_button)
        form.pickers[1].tables.setCurrentIndex(1)
        form.mix["name_hand"].setValue(2)
        click(form.go)

    page = turn(console, "Exams")
    assert page.attempts.texts()[0][3:5] == ["△ Abandoned", "1 of 3"]
    with answering(window, fill_in, press("Open the exam")):
        click(page.set_button)
    exam = state.log.exams()[0]
    assert (exam.name, exam.length, exam.pass_mark, len(exam.tables), len(exam.parts)) == ("Final", 6, 80, 2, 4)
    click_cell(page.exams, 0, 0)
    choose_file(monkeypatch, tmp_path / "final.exam")
    with answering(window, saying("final.exam")):
        click(page.export_button)
        click(page.retire_button)
    assert [each.name for each in state.log.exams()] == ["Sign-off"]
    click(page.import_button)
    settle(window)
    assert state.log.exams()[0].digest == exam.digest


def test_merge_back_up_and_export(window, console, tmp_path, monkeypatch):
    with Log.open(tmp_path / "other.db") as other:
        practise(other, other.add_trainee("Ann", "007"), [0, 0, 0])
    page = turn(console, "Log")
    for task, name, result in ((page.merging, "other.db", "3 answers"), (page.backing_up, "copy.db", "copy.db")):
        choose_file(monkeypatch, tmp_path / name)
        task.button.click()
        settle(window)
        assert result in task.result.text()
    with answering(window, saying("overwrites nothing")):
        page.backing_up.button.click()
    assert turn(console, "Class").grid.texts()[1][7] == "7"
    choose(console.filters.who, "Ann (007)")
    choose_file(monkeypatch, tmp_path / "record")
    with answering(window, saying("record.pdf")):
        console.export.menu().actions()[0].trigger()
    (text,) = (each.extract_text() for each in PdfReader(tmp_path / "record.pdf").pages)
    assert "of 7 answers" in text


def test_each_pc_offers_its_own_name_for_a_backup_of_the_size_shown(window, console, tmp_path, monkeypatch):
    def accept(parent, heading, offered, *_, **__):
        return str(tmp_path / Path(offered).name), ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", accept)
    page = turn(console, "Log")
    for pc in ("pit-1", "pit-2"):
        monkeypatch.setattr("platform.node", lambda pc=pc: pc)
        page.backing_up.button.click()
        settle(window)
        (copy,) = tmp_path.glob(f"*{pc}.db")
        assert f"{copy.stat().st_size / 1e6:.1f} MB" in page.place.text()


def test_a_log_with_a_pin_of_its_own_is_merged_only_with_it(window, state, console, tmp_path, monkeypatch):
    with Log.open(tmp_path / "other.db") as other:
        practise(other, other.add_trainee("Cy", "9"), [0, 0])
        pins.set_supervisor_pin(other, "8642")
    choose_file(monkeypatch, tmp_path / "other.db")
    merging = turn(console, "Log").merging
    with answering(window, "1111\n", saying("PIN")):
        merging.button.click()
    assert "Cy" not in [each.name for each in state.log.trainees()]
    with answering(window, "8642\n"):
        merging.button.click()
    assert "1 trainee and 2 answers" in merging.result.text()


def test_verify_lists_an_edited_row(window, state, console):
    state.log.db.execute("UPDATE answers SET ms = 1 WHERE position = 4")
    page = turn(console, "Log")
    page.verifying.button.click()
    assert on_top(window).windowTitle() == "The log does not verify"
    assert page.verifying.result.text().startswith("✗ Checked 7 answers")


def test_the_sample_class_never_touches_the_log(window, state, monkeypatch):
    monkeypatch.setattr(console_module, "SAMPLE_SIZE", (3, 30))
    window.open("supervisor")
    settle(window)
    consoles = window.current.content
    with answering(window):
        click(consoles.own.pages.page.sample_button)
    path = consoles.sample.state.log.path
    assert consoles.sample.state.log.is_sample and len(consoles.sample.pages.page.grid.texts()) == 3
    click(consoles.back_button)
    assert not path.exists() and not state.log.is_sample and state.log.trainees() == []
