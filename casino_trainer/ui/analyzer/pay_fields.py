"""A pay table's lines as fields, a panel for each bet."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QSizePolicy, QWidget

from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import OPTIONAL_LINES, title
from casino_trainer.ui.analyzer.analyzer_page import bet_title
from casino_trainer.ui.analyzer.columns import Columns
from casino_trainer.ui.analyzer.draft import Draft, Line, stepped
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import column, label, panel

_PANEL_WIDTH, _FIELD_WIDTH = 400, 165


class OddsField(QLineEdit):
    """Odds, typed or stepped with the arrows."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMaxLength(40)
        self.setMinimumWidth(_FIELD_WIDTH)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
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
        self.faults: dict[Line, QLabel] = {}

    def set_game(self, game: HouseGame, after: QWidget) -> None:
        """`after` comes before the first field in the order of the Tab key."""
        self.game, self.fields, self.notes, self.faults = game, {}, {}, {}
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
            note.setText("" if was is None else f"● Was {was or 'left off'}")
            self.faults[line].setText(f"✗ {faults[line]}" if line in faults else "")
            self.faults[line].setVisible(line in faults)
            self.fields[line].setAccessibleDescription(faults.get(line, note.text()))

    def _panel(self, heading: str, bet: str, hands: tuple[str, ...]) -> QWidget:
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(6)
        for at in (1, 2):
            grid.setColumnStretch(at, 1)
        for place, hand in enumerate(hands):
            field = self.fields[bet, hand] = OddsField(f"{heading}: {title(hand)}")
            field.setPlaceholderText("as next line" if hand in OPTIONAL_LINES else "left off")
            field.textEdited.connect(partial(self._edited, (bet, hand)))
            note = self.notes[bet, hand] = label("", "changed", wrap=True)
            for at, widget in enumerate((label(title(hand)), field, note)):
                grid.addWidget(widget, 2 * place, at)
            fault = self.faults[bet, hand] = label("", "wrong", wrap=True)
            fault.hide()
            grid.addWidget(fault, 2 * place + 1, 0, 1, 3)
        return panel(column(label(heading, "heading"), grid, None, margin=14))

    def _edited(self, line: Line, text: str) -> None:
        self.typed.emit(line, text)
