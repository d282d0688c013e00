"""A pay table's lines as fields, a panel for each bet and one for its rules."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLabel, QLineEdit, QSizePolicy, QWidget

from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import OPTIONAL_LINES, PayForm, PayRule, PayStyle, spell_rule, title
from casino_trainer.ui.analyzer.columns import Columns
from casino_trainer.ui.analyzer.draft import Draft, Line, stepped
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import column, combo, label, panel, row, set_role

_PANEL_WIDTH, _FIELD_WIDTH, _SHARE_WIDTH = 400, 165, 200  # the last holds "100% of meter 2"


class OddsField(QLineEdit):
    """Odds, typed or stepped with the arrows."""

    def __init__(self, name: str, style: PayStyle) -> None:
        super().__init__()
        self._style = style
        self.setAccessibleName(name)
        self.setMaxLength(40)
        self.setMinimumWidth(_SHARE_WIDTH if style is PayStyle.METER else _FIELD_WIDTH)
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
        self.setText(stepped(self.text(), step, self._style))
        self.textEdited.emit(self.text())


class Lines(Columns):
    typed = Signal(object, str)  # a line, and its text
    offered = Signal(str, bool)  # a side bet, and whether the table has it
    ruled = Signal(str, object)  # a rule, and its value

    def __init__(self) -> None:
        super().__init__(_PANEL_WIDTH)
        self.game: HouseGame | None = None
        self.fields: dict[Line, OddsField] = {}
        self.notes: dict[Line, QLabel] = {}
        self.faults: dict[Line, QLabel] = {}
        self.offers: dict[str, QCheckBox] = {}
        self.rules: dict[str, QComboBox] = {}
        self._rule_notes: dict[str, QLabel] = {}
        self._bodies: dict[str, QWidget] = {}
        self._tab_order: list[QWidget] = []

    def set_game(self, game: HouseGame, after: QWidget) -> None:
        """`after` comes before the first field in the order of the Tab key."""
        self.game, self.fields, self.notes, self.faults = game, {}, {}, {}
        self.offers, self.rules, self._rule_notes, self._tab_order = {}, {}, {}, [after]
        form = game.pay_form
        panels = [self._rules_panel(rules)] if (rules := _rules_of(form, "")) else []
        self.show_panels(panels + [self._panel(game.section_title(bet), bet, form) for bet in form.sections])
        for before, widget in pairwise(self._tab_order):
            self.setTabOrder(before, widget)

    def fill(self, draft: Draft) -> None:
        for line, field in self.fields.items():
            field.setText("" if line[0] in draft.left_out else draft.typed[line])
            field.setEnabled(line[0] not in draft.left_out)
        for bet, box in self.offers.items():
            box.setChecked(bet not in draft.left_out)
            self._bodies[bet].setVisible(bet not in draft.left_out or bet in draft.origin.sections)
        for name, choice in self.rules.items():
            choice.setCurrentIndex(draft.form.rules[name].allowed.index(draft.rules[name]))

    def annotate(self, draft: Draft, faults: Mapping[Line, str]) -> None:
        cautions = draft.cautions()
        for line, note in self.notes.items():
            was = draft.was(line)
            note.setText("" if was is None else f"● Was {was or 'left off'}")
            remark = faults.get(line) or cautions.get(line, "")
            self.faults[line].setText(remark and f"{'✗' if line in faults else '⚠'} {remark}")
            self.faults[line].setVisible(bool(remark))
            set_role(self.faults[line], "wrong" if line in faults else "changed")
            self.fields[line].setAccessibleDescription(remark or note.text())
        for name, note in self._rule_notes.items():
            before = draft.rules_of(draft.origin)[name]
            note.setText("" if draft.rules[name] == before else f"● Was {spell_rule(before)}")

    def _panel(self, heading: str, bet: str, form: PayForm) -> QWidget:
        top, grid = row(label(heading, "heading"), None), _grid()
        if bet in form.optional:
            box = self.offers[bet] = QCheckBox("Offered")
            box.setAccessibleName(f"{heading} is offered at this table")
            box.clicked.connect(lambda: self.offered.emit(bet, box.isChecked()))
            top.addWidget(box)
            self._tab_order.append(box)
        settings = self._rules_grid(_rules_of(form, bet))
        for place, hand in enumerate(form.sections[bet]):
            field = self.fields[bet, hand] = OddsField(f"{heading}: {title(hand)}", form.style(bet))
            if bet not in form.unranked:
                field.setPlaceholderText("as next line" if hand in OPTIONAL_LINES else "left off")
            field.textEdited.connect(partial(self._edited, (bet, hand)))
            self._tab_order.append(field)
            note = self.notes[bet, hand] = label("", "changed", wrap=True)
            for at, widget in enumerate((label(title(hand)), field, note)):
                grid.addWidget(widget, 2 * place, at)
            fault = self.faults[bet, hand] = label("", "wrong", wrap=True)
            fault.hide()
            grid.addWidget(fault, 2 * place + 1, 0, 1, 3)
        self._bodies[bet] = QWidget()
        self._bodies[bet].setLayout(column(settings, grid))
        return panel(column(top, self._bodies[bet], None, margin=14))

    def _rules_panel(self, rules: Mapping[str, PayRule]) -> QWidget:
        return panel(column(label("Rules", "heading"), self._rules_grid(rules), None, margin=14))

    def _rules_grid(self, rules: Mapping[str, PayRule]) -> QGridLayout:
        grid = _grid()
        for place, (name, rule) in enumerate(rules.items()):
            called = rule.label or title(name)
            choice = self.rules[name] = combo(called, ((spell_rule(each), each) for each in rule.allowed))
            choice.activated.connect(partial(self._chosen, name, rule))
            self._tab_order.append(choice)
            note = self._rule_notes[name] = label("", "changed", wrap=True)
            for at, widget in enumerate((label(called), choice, note)):
                grid.addWidget(widget, place, at)
        return grid

    def _edited(self, line: Line, text: str) -> None:
        self.typed.emit(line, text)

    def _chosen(self, name: str, rule: PayRule, place: int) -> None:
        self.ruled.emit(name, rule.allowed[place])


def _rules_of(form: PayForm, section: str) -> dict[str, PayRule]:
    return {name: rule for name, rule in form.rules.items() if rule.section == section}


def _grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(10)
    grid.setVerticalSpacing(6)
    for at in (1, 2):
        grid.setColumnStretch(at, 1)
    return grid
