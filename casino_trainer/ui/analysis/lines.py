"""A pay table's lines as fields, a panel for each bet."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QWidget

from casino_trainer.house.game import HouseGame
from casino_trainer.paytable import OPTIONAL_LINES, title
from casino_trainer.ui import theme
from casino_trainer.ui.analysis.columns import Columns
from casino_trainer.ui.analysis.draft import Draft, Line, stepped
from casino_trainer.ui.analysis.page import bet_title
from casino_trainer.ui.widgets import column, label, panel, set_role

_PANEL_WIDTH, _FIELD_WIDTH = 400, 165


class OddsField(QLineEdit):
    """Odds, typed or stepped with the arrows."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMaxLength(40)
        self.setFixedWidth(_FIELD_WIDTH)
        for icon, text, step in (("up", "Pay more", 1), ("down", "Pay less", -1)):
            action = self.addAction(QIcon(theme.asset(f"icons/{icon}.svg")), self.ActionPosition.TrailingPosition)
            action.setText(text)
            action.triggered.connect(partial(self._step, step))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._step(1 if event.key() == Qt.Key.Key_Up else -1)
        else:
            super().keyPressEvent(event)

    def _step(self, step: int, _checked: bool = False) -> None:
        self.setText(stepped(self.text(), step))
        self.textEdited.emit(self.text())


class Lines(Columns):
    typed = Signal(object, str)  # a line, and its text

    def __init__(self) -> None:
        super().__init__(_PANEL_WIDTH)
        self.game: HouseGame | None = None
        self.fields: dict[Line, OddsField] = {}
        self.notes: dict[Line, QLabel] = {}

    def set_game(self, game: HouseGame, after: QWidget) -> None:
        """`after` comes before the first field in the order of the Tab key."""
        self.game, self.fields, self.notes = game, {}, {}
        sections = game.pay_form.sections
        self.show_panels([self._panel(bet_title(game, bet), bet, hands) for bet, hands in sections.items()])
        for field in self.fields.values():
            self.setTabOrder(after, field)
            after = field

    def fill(self, draft: Draft) -> None:
        for line, field in self.fields.items():
            field.setText(draft.typed[line])

    def annotate(self, draft: Draft, faults: Mapping[Line, str]) -> None:
        for line, note in self.notes.items():
            was = draft.was(line)
            changed = "" if was is None else f"● Was {was or 'left off'}"
            note.setText(f"✗ {faults[line]}" if line in faults else changed)
            set_role(note, "wrong" if line in faults else "changed")
            self.fields[line].setAccessibleDescription(note.text())

    def _panel(self, heading: str, bet: str, hands: tuple[str, ...]) -> QWidget:
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(2, 1)
        for place, hand in enumerate(hands):
            field = self.fields[bet, hand] = OddsField(f"{heading}: {title(hand)}")
            field.setPlaceholderText("as next line" if hand in OPTIONAL_LINES else "left off")
            field.textEdited.connect(partial(self._edited, (bet, hand)))
            note = self.notes[bet, hand] = label(wrap=True)
            for at, widget in enumerate((label(title(hand)), field, note)):
                grid.addWidget(widget, place, at)
        return panel(column(label(heading, "heading"), grid, None, margin=14))

    def _edited(self, line: Line, text: str) -> None:
        self.typed.emit(line, text)
