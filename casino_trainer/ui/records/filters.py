"""Which answers the figures count."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

from PySide6.QtCore import QDate, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QDateEdit, QDialog, QWidget

from casino_trainer.core.progress import Progress
from casino_trainer.games import find_game
from casino_trainer.log.dealer_figures import Scope
from casino_trainer.log.filter_choices import LoggedTable, choices
from casino_trainer.log.person_details import intakes
from casino_trainer.log.queries import Filter
from casino_trainer.log.store import Log, Trainee
from casino_trainer.reports.namesakes import called
from casino_trainer.reports.summaries import MODES
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import button, column, combo, label, row
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.progress_dialog import on_log

_SPANS = (("All dates", 0), ("Today", 1), ("Last 7 days", 7), ("Last 30 days", 30), ("Choose dates…", -1))
_EVERYONE, _INTAKE = "everyone", "intake:"


class _Offered(NamedTuple):
    trainees: list[Trainee]
    games: list[str]
    paytables: list[LoggedTable]
    intakes: Sequence[str] = ()


class Filters(QWidget):
    """For one trainee, or with a choice of whom if `trainee_id` is None."""

    changed = Signal()

    def __init__(
        self, state: AppState, trainee_id: str | None, game: str | None = None, *, own: bool = False
    ) -> None:
        """A trainee's `own` record leaves out the exam answers whose corrections are held."""
        super().__init__()
        self._state, self._trainee_id, self._own = state, trainee_id, own
        self._days: tuple[date | None, date | None] = (None, None)
        self._offered, self._span = _Offered([], [], []), 0
        self.job: Job[_Offered] | None = None
        self.who, self.dates = combo("Whose answers", ()), combo("Dates", _SPANS)
        self.game, self.paytable = combo("Game", ()), combo("Pay table", ())
        modes = ((text, mode) for mode, text in MODES.items() if mode != "play" or trainee_id is None)
        self.mode = combo("Mode", (("All dealing", None), *modes))
        self.clear_button = button("Clear", self.clear)
        self.clear_button.setAccessibleName("Clear the filters")
        self._boxes = boxes = (self.who, self.dates, self.game, self.paytable, self.mode)
        for box in boxes:
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(7)
            box.view().setMinimumWidth(330 if box in (self.who, self.game, self.paytable) else 200)
            box.activated.connect(self._choose_dates if box is self.dates else self._chosen)
        self.setLayout(row(*((box, 20) for box in boxes), self.clear_button, None))
        self.who.setVisible(trainee_id is None)
        self._first_game = game  # it stays on offer, even if this trainee has never dealt it
        self._list(self._offered)
        self.game.setCurrentIndex(max(0, self.game.findData(game)))
        self.reload()

    @property
    def scope(self) -> Scope:
        who = self._trainee_id or self.who.currentData()
        game, paytable, mode = (box.currentData() for box in (self.game, self.paytable, self.mode))
        where = Filter(*self._days, game, paytable, mode, released=self._own)
        if who and who.startswith(_INTAKE):
            return Scope(where._replace(intake=who.removeprefix(_INTAKE)), archived=False)
        return Scope(where._replace(trainee=None if who == _EVERYONE else who), who is not None)

    @property
    def description(self) -> str:
        shown = self._boxes[1:] if self._trainee_id else self._boxes
        return " · ".join(box.currentText() for box in shown if box is not self.mode or box.currentIndex())

    def resizeEvent(self, event: QResizeEvent) -> None:
        for box in self._boxes:
            box.setMaximumWidth(theme.px(240))

    def reload(self) -> None:
        """Offer what the log holds now."""
        trainee_id = self._trainee_id

        def read(log: Log, _: Progress) -> _Offered:
            return _Offered(log.trainees(archived=True), *choices(log, trainee_id), intakes(log))

        if self.job:
            self.job.cancel()
        self.job = Job(self, on_log(self._state.log.path, read), self._list)

    def clear(self) -> None:
        self._days, self._span = (None, None), 0
        self.dates.setItemText(len(_SPANS) - 1, _SPANS[-1][0])
        for box in self._boxes:
            box.setCurrentIndex(0)
        self._chosen()

    def _chosen(self) -> None:
        self._list(self._offered)
        self.changed.emit()

    def _list(self, offered: _Offered) -> None:
        self._offered = offered
        people = [(called(each), each.id) for each in offered.trainees]
        archived = [("Archived people too", _EVERYONE)] * any(each.archived for each in offered.trainees)
        groups = [(f"Intake: {name}", f"{_INTAKE}{name}") for name in offered.intakes]
        _refill(self.who, [("The whole class", None), *groups, *archived, *people])
        games = dict.fromkeys(filter(None, (*offered.games, self._first_game)))
        _refill(self.game, [("All games", None), *((find_game(game).name, game) for game in games)])
        chosen = self.game.currentData()
        tables = (
            (name if chosen else f"{name} · {find_game(game).name}", key)
            for game, name, key in offered.paytables
            if chosen in (None, game)
        )
        _refill(self.paytable, [("All pay tables", None), *tables])
        self.clear_button.setEnabled(any(box.currentIndex() for box in self._boxes))

    def _choose_dates(self) -> None:
        days, today, text = self.dates.currentData(), date.fromtimestamp(self._state.log.clock()), _SPANS[-1][0]
        if days >= 0:
            self._days = (today - timedelta(days - 1), today) if days else (None, None)
        elif span := _ask_dates(self, self._days[0] or today - timedelta(30), self._days[1] or today):
            self._days, text = span, f"{span[0]:%d %b} – {span[1]:%d %b %Y}"
        else:
            self.dates.setCurrentIndex(self._span)
            return
        self._span = self.dates.currentIndex()
        self.dates.setItemText(len(_SPANS) - 1, text)
        self._chosen()


def _refill(box: QComboBox, entries: list[tuple[str, Any]]) -> None:
    if entries != [(box.itemText(at), box.itemData(at)) for at in range(box.count())]:
        current = box.currentData()
        box.clear()
        for text, value in entries:
            box.addItem(text, value)
        box.setCurrentIndex(max(0, box.findData(current)))


def _ask_dates(parent: QWidget, since: date, until: date) -> tuple[date, date] | None:
    dialog, fields = QDialog(parent), [QDateEdit(QDate(day.year, day.month, day.day)) for day in (since, until)]
    names = ("First day", "Last day")
    for field, name in zip(fields, names, strict=True):
        field.setCalendarPopup(True)
        field.setDisplayFormat("d MMM yyyy")
        field.setAccessibleName(name)
        field.setMinimumWidth(160)
    go = button("Show these dates", dialog.accept, "primary")
    go.setDefault(True)
    span = row(*(column(label(name, "muted"), field, spacing=4) for name, field in zip(names, fields, strict=True)))
    dialog.setLayout(column(span, row(None, button("Cancel", dialog.reject), go), spacing=16, margin=20))
    dialog.setWindowTitle("Choose dates")
    accepted = dialog.exec()
    first, last = sorted(date(day.year(), day.month(), day.day()) for day in (field.date() for field in fields))
    dialog.deleteLater()
    return (first, last) if accepted else None
