"""What the return of a progressive or a flat prize depends on: the meter, the other players and the stake."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from casino_trainer.analyzer.side_returns import Conditions, PrizeReturn
from casino_trainer.core.errors import InputError
from casino_trainer.core.money import Cents, check_cents, dollars, parse_dollars
from casino_trainer.engine.paytable.prizes import MOST_METERS
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import combo, label, row

_MOST_OTHERS = 5


class PrizeFields(QWidget):
    """A field that is left blank takes the usual amount, which it shows in grey."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.meters = [self._field(f"Meter {n + 1}" if n else "Meter") for n in range(MOST_METERS)]
        self.stake = self._field("Size of bet")
        self.others = combo("Other players", [(str(count), count) for count in range(_MOST_OTHERS + 1)])
        self.others.activated.connect(lambda _: self.changed.emit())
        self.fault = label("", "wrong", wrap=True)
        fields = (*self.meters, self.stake, self.others)
        self._captions = {field: label(field.accessibleName(), "muted") for field in fields}
        self.setLayout(row(*(each for field in fields for each in (self._captions[field], field)), (self.fault, 1)))

    def conditions(self, usual: PrizeReturn) -> Conditions | None:
        """Shows the fields that this bet needs, and reads them. None, with the reason, if one cannot be read."""
        amounts = dict(zip(self.meters, usual.conditions.meters, strict=False))
        if not usual.one_size:
            amounts[self.stake] = usual.conditions.stake
        for field, caption in self._captions.items():
            for widget in (field, caption):
                widget.setVisible(field in amounts or (field is self.others and bool(usual.envy_each)))
        self.fault.clear()
        for field, amount in amounts.items():
            field.setPlaceholderText(dollars(amount))
            try:
                amounts[field] = _amount_in(field) or amount
            except InputError as error:
                self.fault.setText(f"✗ {error}")
                return None
        stake = amounts.pop(self.stake, 0)
        return Conditions(stake, tuple(amounts.values()), self.others.currentData())

    def _field(self, name: str) -> QLineEdit:
        field = QLineEdit()
        field.setAccessibleName(name)
        field.setMaxLength(20)
        field.setMaximumWidth(theme.px(140))
        field.textEdited.connect(lambda _: self.changed.emit())
        return field


def _amount_in(field: QLineEdit) -> Cents:
    return check_cents(field.accessibleName(), parse_dollars(field.text())) if field.text().strip() else 0
