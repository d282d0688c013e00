"""The audit trail: every void, erasure, reset and change of rules."""

from casino_trainer.log.audit_trail import Event, events
from casino_trainer.log.dealer_figures import Scope
from casino_trainer.log.store import Log
from casino_trainer.reports.cells import Cell, moment
from casino_trainer.reports.namesakes import called
from casino_trainer.ui.records.records_page import Page, titled
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets.basics import column, combo, label
from casino_trainer.ui.widgets.grid import Grid

_HINT = "Nothing is taken off this list, even by a restore. Choose a row to read all of it."


class AuditPage(Page):
    filtered = False
    live = True

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._events: list[tuple[Event, str]] = []
        none = "Nothing yet. Voids, erasures, resets, sign-offs and changes of rules are listed here."
        self.grid = Grid("The audit trail", ("When", "What", "Trainee", "Details"), left=4, empty=none)
        self.subject = combo("Which events", [("Everything", None)])
        self.detail = label(_HINT, "muted", wrap=True)
        self.subject.activated.connect(self._list)
        self.grid.selected.connect(lambda: self.detail.setText(self.grid.key.text if self.grid.key else _HINT))
        self.setLayout(column((titled("The audit trail", self.grid, self.subject), 1), self.detail))

    @staticmethod
    def read(log: Log, scope: Scope) -> list[tuple[Event, str]]:
        people = log.people()
        return [
            (each, called(people[each.trainee_id]) if each.trainee_id in people else "") for each in events(log)
        ]

    def fill(self, found: list[tuple[Event, str]]) -> None:
        self._events = found
        for subject in sorted({event.subject for event, _ in found}):
            if self.subject.findData(subject) < 0:
                self.subject.addItem(subject, subject)
        self._list()

    def _list(self) -> None:
        shown = [(event, who) for event, who in self._events if self.subject.currentData() in (None, event.subject)]
        rows = [(Cell(moment(event.at), event.at), event.subject, who, event.text) for event, who in shown]
        self.grid.show_rows(rows, [event for event, _ in shown])
