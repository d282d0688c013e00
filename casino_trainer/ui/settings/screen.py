"""Settings: how the window looks for this computer, and the house's procedure for this log."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QLineEdit, QWidget

from casino_trainer.core.chips import COLOUR_SETS, FULL_RACK
from casino_trainer.core.errors import InputError, TrainerError
from casino_trainer.core.files import data_folder
from casino_trainer.core.money import CURRENCIES, Cents, dollars, parse_dollars
from casino_trainer.engine.table_rules import COMMISSION_ROUNDINGS, COVERED, RULINGS, SIX_TO_FIVE, House
from casino_trainer.ui.shell.access import supervisor_allowed
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import (
    button,
    column,
    combo,
    label,
    panel,
    row,
    save_or_discard,
    scrolled,
    set_role,
)

_PREFERENCES = {
    "four_colour": ("Four-colour deck", "Green clubs and blue diamonds, so that a flush stands out."),
    "animations": ("Animations", "Cards slide from the shuffler. They never count as answer time."),
    "show_amounts": ("Show each bet's amount", "Turn this off to read bets from their chips, as at a real table."),
}
_AMOUNTS = {
    "table_minimum": "Minimum bet",
    "table_maximum": "Maximum bet",
    "maximum_payout": "Maximum payout to a seat",
    "floor_call": "Call the floor at",
    "tax_form_from": "Tax form from, at 300 to 1",
}
_OPTIONAL = ("maximum_payout", "floor_call", "tax_form_from")
_COLUMNS = 3
_RATES = {0: "Never", 1: "Every round", **{rounds: f"One round in {rounds}" for rounds in (2, 3, 5, 10, 20, 50)}}


def _colours_in_words(name: str) -> str:
    colours = COLOUR_SETS[name]
    return f"{colours[1_00].capitalize()} ones, {colours[5_000_00]} five thousands"


# Each setting's caption, and the words for its values.
_CHOICES: dict[str, tuple[str, Mapping[Any, str]]] = {
    "tax_form_year": ("Year of that tax limit", {year: str(year) for year in range(2000, 2101)}),
    "maximum_covers": ("The maximum payout covers", COVERED),
    "currency": ("Currency sign", {sign: sign for sign in CURRENCIES}),
    "settle_from_right": ("Settle seats", {True: "From the dealer's right", False: "From the dealer's left"}),
    "bonuses_first": ("Within a seat", {True: "Bonuses, then last bet back", False: "Last bet back, then bonuses"}),
    "collect_at_fold": ("A folded seat's bets", {True: "Collected at the fold", False: "Collected at the end"}),
    "losers_first": ("Losing bets", {True: "All taken before any is paid", False: "Taken in their turn"}),
    "six_to_five": ("Blackjack at 6 to 5", SIX_TO_FIVE),
    "commission_rounding": ("Commission rounds", {way: words for way, (words, _) in COMMISSION_ROUNDINGS.items()}),
    "marks_commission": ("Baccarat's commission", {False: "Taken at once", True: "Marked, and collected later"}),
    "rulings": ("Rulings follow", RULINGS),
    "irregular_one_in": ("Irregularities in Deal", _RATES),
    "chip_colours": ("Chip colours", {name: _colours_in_words(name) for name in COLOUR_SETS}),
}
_ABOUT = (
    "Casino Trainer teaches reading hands and working out payouts. It does not teach handling real cards and "
    "chips, certifies nobody, and involves no real money. Game names are their owners' trademarks; this project "
    "is not affiliated with them."
)


class Screen(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.preferences = {name: QCheckBox(text) for name, (text, _) in _PREFERENCES.items()}
        self.amounts = {name: QLineEdit() for name in _AMOUNTS}
        self.choices = {
            name: combo(caption, [(words, value) for value, words in values.items()])
            for name, (caption, values) in _CHOICES.items()
        }
        self.chips = {chip: QCheckBox() for chip in FULL_RACK}
        self.choices["chip_colours"].currentIndexChanged.connect(self._name_chips)
        self.message = label(wrap=True)
        self.save = button("Save house settings", self._save, "primary")
        left = column((self._preferences_panel(), 1), (self._about_panel(), 1), spacing=14)
        body = row((left, 1), (self._house_panel(), 2), spacing=14)
        self.setLayout(column(scrolled(column(label("Settings", "title"), (body, 1), spacing=12, margin=20))))
        self.setFocusProxy(self.preferences["four_colour"])
        self._saved = self._entries()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():  # restoring a minimised window keeps what was typed
            self._show_saved()
            self.message.clear()

    def may_leave(self) -> bool:
        if not self._unsaved():
            return True
        save = save_or_discard(self, "Save the house settings?", "You have changed them, and they are not saved.")
        if save:
            self._save()
        elif save is not None:
            self._show_saved()
        return not self._unsaved()

    def may_close(self) -> bool:
        return self.may_leave()

    def _unsaved(self) -> bool:
        return self._entries() != self._saved

    def _entries(self) -> list[object]:
        return [
            *(field.text() for field in self.amounts.values()),
            *(choice.currentData() for choice in self.choices.values()),
            *(box.isChecked() for box in self.chips.values()),
        ]

    def _show_saved(self) -> None:
        self._show_house(self._state.log.house())
        self._saved = self._entries()

    def _preferences_panel(self) -> QWidget:
        layout = column(label("This computer", "heading"), margin=16)
        for name, box in self.preferences.items():
            box.setChecked(getattr(self._state.preferences, name))
            box.toggled.connect(partial(self._prefer, name))
            layout.addLayout(column(box, row(26, label(_PREFERENCES[name][1], "muted", wrap=True)), spacing=2))
            layout.addStretch()
        return panel(layout)

    def _about_panel(self) -> QWidget:
        places = QFormLayout()
        for name, path in (("Log", self._state.log.path), ("Pay tables", data_folder() / "paytables")):
            field = QLineEdit(str(path))
            field.setReadOnly(True)
            field.setAccessibleName(name)
            places.addRow(label(name, "muted"), field)
        return panel(column(label("About", "heading"), label(_ABOUT, "muted", wrap=True), None, places, margin=16))

    def _house_panel(self) -> QWidget:
        form = QGridLayout()
        form.setHorizontalSpacing(theme.px(16))
        form.setVerticalSpacing(theme.px(6))
        fields: dict[str, QWidget] = {}
        for name, field in self.amounts.items():
            field.setAccessibleName(_AMOUNTS[name])
            field.setPlaceholderText("None" if name in _OPTIONAL else "")
            field.setMaxLength(20)
            field.returnPressed.connect(self._save)
            fields[_AMOUNTS[name]] = field
        fields |= {_CHOICES[name][0]: choice for name, choice in self.choices.items()}
        for place, (caption, entry) in enumerate(fields.items()):
            form.addLayout(column(label(caption, "muted"), entry, spacing=2), *divmod(place, _COLUMNS))
            form.setColumnStretch(place % _COLUMNS, 1)
        rack = QGridLayout()
        for place, box in enumerate(self.chips.values()):
            rack.addWidget(box, place // 5, place % 5)
        note = label(
            "Houses differ, so none of this is official. Each answer keeps the settings of its day.", "muted"
        )
        note.setWordWrap(True)
        rounding = label("Chips in the rack. A payout that they cannot make is rounded down.", "muted", wrap=True)
        buttons = row(button("Show the defaults", lambda: self._show_house(House())), None, self.save)
        body = (None, form, None, rounding, rack, None, self.message, buttons)
        return panel(column(label("The house", "heading"), note, *body, margin=16))

    def _prefer(self, name: str, on: bool) -> None:
        self._state.prefer(**{name: on})

    def _show_house(self, house: House) -> None:
        for name, field in self.amounts.items():
            amount = getattr(house, name)
            field.setText(dollars(amount) if amount else "")
        rates, rate = self.choices["irregular_one_in"], house.irregular_one_in
        if rates.findData(rate) < 0:  # a house profile may give any rate
            rates.addItem(f"One round in {rate}", rate)
        for name, choice in self.choices.items():
            choice.setCurrentIndex(choice.findData(getattr(house, name)))
        self._name_chips()
        for chip, box in self.chips.items():
            box.setChecked(chip in house.rack)

    def _name_chips(self) -> None:
        colours = COLOUR_SETS[self.choices["chip_colours"].currentData()]
        for chip, box in self.chips.items():
            box.setText(f"{dollars(chip)} {colours[chip]}")

    def _amount(self, name: str) -> Cents | None:
        sign = self.choices["currency"].currentData()  # which may not have been saved yet
        text = self.amounts[name].text().strip().removeprefix(sign).removesuffix(sign)
        try:
            return None if name in _OPTIONAL and text.lower() in ("", "none") else parse_dollars(text)
        except InputError as error:
            self.amounts[name].setFocus()
            raise InputError(f"{_AMOUNTS[name]}: {error}") from error

    def _save(self) -> None:
        try:
            house = House.from_data(
                {name: self._amount(name) for name in _AMOUNTS}
                | {name: choice.currentData() for name, choice in self.choices.items()}
                | {"rack": [chip for chip, box in self.chips.items() if box.isChecked()]}
            )
            if not supervisor_allowed(self, self._state):
                raise InputError("Not saved: the house settings need the supervisor's PIN.")
            self._state.log.set_house(house)
        except TrainerError as error:
            self._tell(f"✗ {error}", "wrong")
        else:
            self._state.house_changed.emit()
            self._show_saved()
            self._tell("✓ Saved. The table deals afresh under these settings.", "right")

    def _tell(self, text: str, role: str) -> None:
        self.message.setText(text)
        set_role(self.message, role)
