"""A class list before it is imported: a person corrects the columns, and ticks the rows that are trainees."""

import html
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QDialog, QHeaderView, QTableView, QWidget

from casino_trainer.classroom.class_columns import EMPLOYEE_ID, FIRST, LAST, MIDDLE, NAME, SECOND_LAST
from casino_trainer.classroom.class_list import ClassList, Person
from casino_trainer.classroom.spreadsheet_rows import column_letter
from casino_trainer.core.errors import TrainerError
from casino_trainer.reports.cells import counted
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import button, column, combo, label, row, set_role
from casino_trainer.ui.widgets.grid import Index

_ROOT, _ROLE = QModelIndex(), Qt.ItemDataRole
_COLUMN_WIDTHS = {"Row": 76, "Name": 190, "Employee ID": 110, "In the file": 270, "Note": 100}
_CAPTIONS = {
    NAME: "Whole name",
    FIRST: "First name",
    MIDDLE: "Middle name",
    LAST: "Last name",
    SECOND_LAST: "Second surname",
    EMPLOYEE_ID: "Employee ID",
}
_RARE_FIELDS = (MIDDLE, SECOND_LAST)  # offered only for a list that seems to have them


class _TickedRows(QAbstractTableModel):
    changed = Signal()

    def __init__(self, parent: QWidget, listed: ClassList) -> None:
        super().__init__(parent)
        self.by_hand: dict[int, bool] = {}  # these outlast a change of columns
        self.show(listed)

    def show(self, listed: ClassList) -> None:
        self.beginResetModel()
        self.listed = listed
        self._check()
        self.endResetModel()
        self.changed.emit()

    def toggle(self, place: int) -> None:
        number = self.listed.rows[place].row.number
        self.by_hand[number] = number not in self.ticked
        self._check()
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))
        self.changed.emit()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.listed.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_COLUMN_WIDTHS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        shown = role == _ROLE.DisplayRole and orientation == Qt.Orientation.Horizontal
        return list(_COLUMN_WIDTHS)[section] if shown else None

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        each = self.listed.rows[index.row()]
        ticked, fault = each.row.number in self.ticked, self.faults.get(each.row.number)
        if role == _ROLE.CheckStateRole and index.column() == 0:
            return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
        if role == _ROLE.ForegroundRole and (fault or not ticked):
            return QColor(theme.WRONG if fault else theme.MUTED)
        if role not in (_ROLE.DisplayRole, _ROLE.ToolTipRole):
            return None
        left_out = f"Left out: {each.passed_over}" if each.passed_over else "Left out"
        note = f"✗ {_sentence(fault)}" if fault else "" if ticked else left_out
        person = each.person if ticked else ("", "")
        text = (f" {each.row.number}", *person, "  |  ".join(each.row.filled)[:300], note)[index.column()]
        return text if role == _ROLE.DisplayRole else text and f"<qt>{html.escape(text)}</qt>"

    def _check(self) -> None:
        guessed = self.listed.ticked
        self.ticked = {number for number in guessed | self.by_hand.keys() if self.by_hand.get(number, True)}
        self.faults = self.listed.faults(self.ticked)


class ImportPreview(QDialog):
    """Once accepted, `people` are those to import. It can be opened again as it was left, with `refused`."""

    def __init__(self, parent: QWidget, lists: Sequence[ClassList]) -> None:
        super().__init__(parent)
        self.people: list[Person] = []
        self.rows = _TickedRows(self, lists[0])
        self.sheets = combo("Sheet", ((each.guess.sheet.name, at) for at, each in enumerate(lists)))
        self.sheets.activated.connect(lambda at: self._show_sheet(lists[at]))
        self.columns: dict[str, QComboBox] = {}
        choices = row(spacing=10)
        for field, caption in _CAPTIONS.items():
            if field not in _RARE_FIELDS or any(field in each.guess.columns for each in lists):
                box = self.columns[field] = combo(f"{caption} column", ())
                box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
                box.activated.connect(partial(self._choose, field))
                choices.addLayout(column(label(caption, "muted"), box, spacing=3), 1)
        self.table = self._build_table()
        self.message, self.go = label(wrap=True), button("Import", self.accept, "primary")
        self.go.setDefault(True)
        heading = row((label(lists[0].path.name, "heading", wrap=True), 1), self.sheets)
        advice = label("Check the columns. Click a row, or press Space, to tick or untick it.", "muted", wrap=True)
        buttons = row((self.message, 1), button("Cancel", self.reject), self.go)
        self.setLayout(column(heading, advice, choices, (self.table, 1), buttons, spacing=10, margin=18))
        self.sheets.setVisible(len(lists) > 1)
        self.setWindowTitle("Import a class list")
        self.resize(960, min(540, parent.window().height()))
        self.rows.changed.connect(self._show_state)
        self._show_sheet(lists[0])
        (self.go if self.go.isEnabled() else self.table).setFocus()

    def refused(self, error: TrainerError) -> None:
        """Say why the log would not take these people."""
        self._say(f"✗ Nobody was imported. {error}", "wrong")

    def _build_table(self) -> QTableView:
        table = QTableView()
        table.setAccessibleName("The rows of the file")
        table.setModel(self.rows)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setTabKeyNavigation(False)
        table.setAlternatingRowColors(True)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.verticalHeader().hide()
        headings: QHeaderView = table.horizontalHeader()
        headings.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        headings.setHighlightSections(False)
        headings.setStretchLastSection(True)
        for at, width in enumerate(_COLUMN_WIDTHS.values()):
            table.setColumnWidth(at, width)
        table.clicked.connect(lambda index: self.rows.toggle(index.row()))
        space = QShortcut(QKeySequence(Qt.Key.Key_Space), table)
        space.setContext(Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(lambda: self.rows.toggle(max(0, table.currentIndex().row())))
        return table

    def _show_sheet(self, listed: ClassList) -> None:
        guess = listed.guess
        sample = guess.header or guess.sheet.rows[0]
        for box in self.columns.values():
            box.clear()
            box.addItems(
                ["None", *(f"{column_letter(at)}: {sample.cell(at)[:40]}" for at in range(guess.sheet.width))]
            )
        self.rows.by_hand.clear()
        self._show(listed)

    def _choose(self, field: str, place: int) -> None:
        self._show(self.rows.listed.with_column(field, place - 1 if place else None))

    def _show(self, listed: ClassList) -> None:
        for field, box in self.columns.items():
            box.setCurrentIndex(listed.guess.columns.get(field, [-1])[0] + 1)
        if listed.doubt and listed.guess.worth[0]:  # blank, so that choosing None is an answer too
            self.columns[EMPLOYEE_ID].setCurrentIndex(-1)
        self.rows.show(listed)

    def _show_state(self) -> None:
        rows, self.people = self.rows, []
        if rows.listed.doubt:
            self._say(f"✗ {_sentence(rows.listed.doubt)}", "wrong")
        elif rows.faults:
            number, fault = next(iter(rows.faults.items()))
            self._say(f"✗ Row {number}: {fault} Untick the row, or correct the columns or the file.", "wrong")
        elif not rows.ticked:
            self._say("Tick the rows to import.", "muted")
        else:
            try:
                self.people = rows.listed.people(rows.ticked)
                count = f"{counted(len(self.people), 'person', 'people')} to import."
                notes = rows.listed.notes or ["Anyone on the roster already is left as they are."]
                self._say(" ".join([count, *notes]), "muted")
            except TrainerError as error:
                self._say(f"✗ {error}", "wrong")
        self.go.setEnabled(bool(self.people))

    def _say(self, text: str, role: str) -> None:
        self.message.setText(text)
        set_role(self.message, role)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
