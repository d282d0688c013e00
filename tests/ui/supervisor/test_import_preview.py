import pytest
from openpyxl import Workbook
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from casino_trainer.classroom.class_columns import EMPLOYEE_ID, LAST
from casino_trainer.classroom.class_list import open_class_lists
from casino_trainer.ui.supervisor.import_preview import ImportPreview
from casino_trainer.ui.supervisor.roster_page import RosterPage
from tests.ui_dialogs import choose_file, click_cell, settle


@pytest.fixture
def preview(qtbot, tmp_path):
    qtbot.addWidget(parent := QWidget())

    def preview(content):
        path = tmp_path / "class"
        content.save(path) if isinstance(content, Workbook) else path.write_text(content)
        dialog = ImportPreview(parent, open_class_lists(path))
        dialog.show()
        qtbot.waitUntil(dialog.isActiveWindow)
        return dialog

    return preview


def choose(box, text):
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())


def test_a_person_says_which_column_is_which(preview):
    dialog = preview("Name,Clan,Kennung\nAnn,Lee,K1\nBo,Chan,K2\n")
    assert (dialog.go.isEnabled(), "'Kennung' may hold them" in dialog.message.text()) == (False, True)
    choose(dialog.columns[EMPLOYEE_ID], "None")
    assert dialog.people == [("Ann", ""), ("Bo", "")]
    choose(dialog.columns[EMPLOYEE_ID], "C: Kennung")
    choose(dialog.columns[LAST], "B: Clan")
    assert (dialog.go.isEnabled(), dialog.people) == (True, [("Ann Lee", "K1"), ("Bo Chan", "K2")])


def test_rows_are_ticked_and_unticked_by_mouse_or_keyboard(preview):
    dialog = preview("Name,ID\nAnn,7\nBo,7\nDOT DAY,\n")
    assert (dialog.go.isEnabled(), dialog.message.text()[:8]) == (False, "✗ Row 3:")
    click_cell(dialog.table, 2, 1)
    assert dialog.people == [("Ann", "7")]
    dialog.table.setFocus()
    QTest.keyClick(dialog.table, Qt.Key.Key_Down)
    QTest.keyClick(dialog.table, Qt.Key.Key_Space)
    assert dialog.people == [("Ann", "7"), ("DOT DAY", "")]
    choose(dialog.columns[EMPLOYEE_ID], "None")
    assert dialog.people == [("Ann", ""), ("DOT DAY", "")]


def test_another_sheet_is_chosen_in_the_preview(preview):
    book = Workbook()
    for title, name in (("Day", "Ann"), ("Night", "Bo")):
        sheet = book.create_sheet(title)
        sheet.append(["Name"])
        sheet.append([name])
    dialog = preview(book)
    assert dialog.people == [("Ann", "")]
    choose(dialog.sheets, "Night")
    assert dialog.people == [("Bo", "")]


def test_a_list_that_the_log_refuses_comes_back_to_be_corrected(window, state, tmp_path, monkeypatch):
    state.log.add_trainee("Ann Lee", "1")
    (path := tmp_path / "february.csv").write_text("ID,Name\n1,Cy Diaz\n2,Dee Fox\n")
    choose_file(monkeypatch, path)
    page = RosterPage(state)
    page.setParent(window)

    def correct(dialog):
        assert "Ann Lee" in dialog.message.text()
        assert "Cy Diaz" in dialog.message.text()
        choose(dialog.columns[EMPLOYEE_ID], "None")
        return True

    visits = [lambda dialog: True, correct]
    monkeypatch.setattr(ImportPreview, "exec", lambda dialog: visits.pop(0)(dialog))
    page.import_class()
    settle(window)
    assert [trainee[1:3] for trainee in state.log.trainees()] == [
        ("Ann Lee", "1"),
        ("Cy Diaz", ""),
        ("Dee Fox", ""),
    ]
