"""Fields, and the dialogs that ask for a few of them or show a code."""

from collections.abc import Callable, Mapping
from datetime import date

from PySide6.QtCore import QDate, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDateEdit, QDialog, QFormLayout, QLineEdit, QSpinBox, QWidget

from casino_trainer.core.errors import TrainerError
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import Item, button, column, label, panel, row


class FormDialog(QDialog):
    """Stays open until `keep` has run without an error, which it shows."""

    def __init__(
        self,
        parent: QWidget,
        heading: str,
        text: str,
        action: str,
        keep: Callable[[], object],
        *body: Item,
        width: int = 560,
    ) -> None:
        super().__init__(parent)
        self._keep = keep
        self.problem, self.go = label("", "wrong", wrap=True), button(action, self._try, "primary")
        self.go.setDefault(True)
        words = (label(heading, "title", wrap=True), label(text, "muted", wrap=True))
        buttons = row((self.problem, 1), button("Cancel", self.reject), self.go)
        self.setLayout(column(*words, 2, *body, 2, buttons, spacing=10, margin=20))
        self.setWindowTitle(heading)
        self.setFixedWidth(theme.px(width))
        self.finished.connect(self.deleteLater)

    def refuse(self, error: TrainerError) -> None:
        self.problem.setText(f"✗ {error}")
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _try(self) -> None:
        """If `keep` gives False, it has started work that will accept or refuse."""
        try:
            done = self._keep()
        except TrainerError as error:
            self.refuse(error)
        else:
            if done is not False:
                self.accept()


class CodeDialog(QDialog):
    def __init__(self, parent: QWidget, heading: str, text: str, code: str, done: str = "Close") -> None:
        super().__init__(parent)
        self.code = label(code, "figure")
        self.code.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.code.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._copy, go = button("Copy", self._to_clipboard), button(done, self.accept, "primary")
        go.setDefault(True)
        words = (label(heading, "title"), label(text, "muted", wrap=True))
        self.setLayout(
            column(*words, panel(column(self.code, margin=18)), row(self._copy, None, go), spacing=12, margin=22)
        )
        self.setWindowTitle(heading)
        self.setMinimumWidth(theme.px(520))
        go.setFocus()
        self.finished.connect(self.deleteLater)

    def _to_clipboard(self) -> None:
        QGuiApplication.clipboard().setText(self.code.text())
        self._copy.setText("✓ Copied")


class DayEdit(QDateEdit):
    def __init__(self, name: str, day: date) -> None:
        super().__init__(QDate(day.year, day.month, day.day))
        self.setCalendarPopup(True)
        self.setDisplayFormat("d MMM yyyy")
        self.setAccessibleName(name)

    @property
    def day(self) -> date:
        return date(self.date().year(), self.date().month(), self.date().day())


def entry(name: str, text: str = "", hint: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.setAccessibleName(name)
    field.setPlaceholderText(hint or name)
    return field


def number(least: int, most: int, value: int, unit: str, at_least: str = "") -> QSpinBox:
    box = QSpinBox()
    box.setRange(least, most)
    box.setValue(value)
    box.setSuffix(unit)
    box.setSpecialValueText(at_least)
    return box


def form(fields: Mapping[str, QWidget]) -> QFormLayout:
    made = QFormLayout()
    made.setSpacing(7)
    for name, field in fields.items():
        field.setAccessibleName(name)
        made.addRow(label(name), field)
    return made
