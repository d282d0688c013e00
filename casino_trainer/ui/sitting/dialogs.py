"""What opens over a player's table: the rules or the hand's history, the house options, and draw advice."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from casino_trainer.analyzer.figures import one_in, percent
from casino_trainer.core.cards import Cards, show
from casino_trainer.games.pot.options import HouseOption, Setting
from casino_trainer.ui.widgets.basics import Item, button, column, combo, label, literal, row, scrolled

if TYPE_CHECKING:
    from casino_trainer.games.pot.advice import Advice, LineChance


class _Overlay(QDialog):
    def lay_out(self, title: str, body: Sequence[Item], onward: str, *, cancel: bool = True) -> None:
        self.onward = button(f"{onward}  (Enter)", self.accept, "primary")
        self.onward.setDefault(True)
        buttons = row(None, *([button("Cancel  (Esc)", self.reject)] if cancel else []), self.onward)
        self.setLayout(column(label(title, "title", wrap=True), *body, buttons, spacing=12, margin=18))
        self.setWindowTitle(title)
        self.finished.connect(self.deleteLater)


class TextOverlay(_Overlay):
    def __init__(self, parent: QWidget, title: str, paragraphs: Iterable[str]) -> None:
        super().__init__(parent)
        self.text = label("\n\n".join(filter(None, paragraphs)), wrap=True)
        page = scrolled(column(self.text, None))
        page.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # so that the arrow keys scroll it
        self.lay_out(title, [(page, 1)], "Close", cancel=False)
        self.resize(680, min(560, parent.window().height() - 30))
        page.setFocus()


class OptionsDialog(_Overlay):
    def __init__(
        self,
        parent: QWidget,
        options: Sequence[HouseOption],
        settings: Mapping[str, Setting],
        chosen: Callable[[dict[str, Setting]], object],
    ) -> None:
        super().__init__(parent)
        self.fields: dict[str, QComboBox | QCheckBox] = {}
        form = QFormLayout()
        form.setSpacing(10)
        for option in options:
            value = settings.get(option.name, option.default)
            if option.choices:
                self.fields[option.name] = combo(option.label, (choice[::-1] for choice in option.choices), value)
                form.addRow(label(option.label), self.fields[option.name])
            else:
                self.fields[option.name] = box = QCheckBox(literal(option.label))
                box.setChecked(bool(value))
                form.addRow(box)
        note = label("A change starts a new game, with fresh stacks.", "muted")
        self.lay_out("House options", [form, note], "Play")
        self.accepted.connect(lambda: chosen(self._settings()))

    def _settings(self) -> dict[str, Setting]:
        return {
            name: field.currentData() if isinstance(field, QComboBox) else field.isChecked()
            for name, field in self.fields.items()
        }


class AdviceDialog(_Overlay):
    """Every draw ranked, and how the selected one may finish. It opens at the player's own choice, if any."""

    def __init__(self, parent: QWidget, advice: Advice, own: Cards, take: Callable[[Cards], object]) -> None:
        super().__init__(parent)
        self._options = options = advice.options
        self.draws = _table("Draws, the best first", "Keep", "Throw", advice.measure)
        self.finishes = _table("Finished hands", "Finishes as", "Chance", "Odds")
        self.finishes.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        for option in options:
            cells = (show(option.keep) or "Nothing", show(option.discard) or "Stand pat")
            QTreeWidgetItem(self.draws, [*cells, _chance(option.score, option.error)])
        self.accuracy = label(advice.accuracy, "strong", wrap=True)
        tables = row((self.draws, 1), (self.finishes, 1), spacing=12)
        body: list[Item] = [(tables, 1), self.accuracy, label(advice.basis, "muted", wrap=True)]
        self.lay_out("Draw advice" if advice.exact else "Draw advice, estimated", body, "Choose these cards")
        self.draws.currentItemChanged.connect(self._show_finishes)
        self.draws.itemDoubleClicked.connect(self.accept)
        first = next((n for n, option in enumerate(options) if own and set(option.discard) == set(own)), 0)
        self.draws.setCurrentIndex(self.draws.model().index(first, 0))
        self.accepted.connect(lambda: take(options[self.draws.currentIndex().row()].discard))
        self.resize(900, min(560, parent.window().height() - 30))

    def _show_finishes(self, item: QTreeWidgetItem) -> None:
        self.finishes.clear()
        ways = self._options[self.draws.indexOfTopLevelItem(item)].finishes
        for way, outcomes, qualifies in ways:
            name = f"{way[0].upper()}{way[1:]}: " if len(ways) > 1 else ""
            for outcome in (*filter(None, [qualifies]), *outcomes):
                cells = [name + outcome.label, _chance(outcome.chance, outcome.error), _odds(outcome)]
                QTreeWidgetItem(self.finishes, cells)


def _table(name: str, *headings: str) -> QTreeWidget:
    table = QTreeWidget()
    table.setAccessibleName(name)
    table.setHeaderLabels(headings)
    table.setRootIsDecorated(False)
    table.setAlternatingRowColors(True)
    table.setStyleSheet("QTreeView::item { padding: 4px 7px; }")
    table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    return table


def _chance(share: Fraction | float, error: float) -> str:
    return f"{percent(share, 1)} ± {percent(max(error, 0.001), 1)}" if error else percent(share, 2)


def _odds(outcome: LineChance) -> str:
    return "estimate" if outcome.error else "certain" if outcome.chance == 1 else one_in(outcome.chance)
