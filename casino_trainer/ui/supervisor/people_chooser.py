"""Choosing whom something is for: everyone, an intake, or people by name."""

from collections.abc import Collection

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from casino_trainer.log.person_details import intakes, person_details
from casino_trainer.log.store import Log, Trainee
from casino_trainer.reports.namesakes import called
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import column, combo

_EVERYONE, _TICKED = 0, 1


class PeopleChooser(QWidget):
    def __init__(self, log: Log, chosen: Collection[str] | None = None) -> None:
        """`chosen` are row IDs. None is everyone."""
        super().__init__()
        self._people, self._details = log.trainees(), person_details(log)
        groups = [(f"Intake: {name}", name) for name in intakes(log)]
        self.group = combo("For whom", [("The whole class", None), ("Those ticked below", None), *groups])
        self.list = QListWidget()
        self.list.setAccessibleName("People")
        self.list.setFixedHeight(theme.px(170))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setStyleSheet("QListWidget::item { padding: 3px 6px; }")
        for person in self._people:
            QListWidgetItem(called(person), self.list)
        known = log.people()
        self._tick(self._people if chosen is None else {known[key] for key in chosen if key in known})
        self.group.setCurrentIndex(_EVERYONE if chosen is None else _TICKED)
        self.group.currentIndexChanged.connect(self._choose_group)
        self.list.itemChanged.connect(self._ticked_by_hand)
        self.setLayout(column(self.group, self.list, spacing=6))

    @property
    def ticked(self) -> list[Trainee]:
        states = (self.list.item(place).checkState() for place in range(self.list.count()))
        return [each for each, state in zip(self._people, states, strict=True) if state == Qt.CheckState.Checked]

    @property
    def people(self) -> list[str] | None:
        """None is everyone, and so also whoever joins the class later."""
        return None if self.group.currentIndex() == _EVERYONE else [person.id for person in self.ticked]

    def _tick(self, people: Collection[Trainee]) -> None:
        self.list.blockSignals(True)
        for place, person in enumerate(self._people):
            self.list.item(place).setCheckState(
                Qt.CheckState.Checked if person in people else Qt.CheckState.Unchecked
            )
        self.list.blockSignals(False)

    def _choose_group(self, place: int) -> None:
        intake = self.group.currentData()
        within = {key for key, details in self._details.items() if details.intake == intake}
        self._tick(self._people if place == _EVERYONE else [each for each in self._people if each.id in within])

    def _ticked_by_hand(self) -> None:
        self.group.blockSignals(True)
        self.group.setCurrentIndex(_TICKED)
        self.group.blockSignals(False)
