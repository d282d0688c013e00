"""The answers behind a figure, each of which opens on the table."""

from PySide6.QtWidgets import QDialog, QWidget

from casino_trainer.log.dealer_figures import DealingFigures, Listing, Scope
from casino_trainer.log.queries import AnswerLine, AnswerPage
from casino_trainer.reports import summaries
from casino_trainer.ui.records.records_page import show_table
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.sitting.review import reopen
from casino_trainer.ui.widgets.basics import button, column, combo, label, row
from casino_trainer.ui.widgets.grid import Grid
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.progress_dialog import on_log

PAGE = 200
HEADLINE_LISTINGS: tuple[Listing, ...] = ("wrong", "ms", "all", "overpaid", "underpaid")
_LISTINGS: dict[Listing, str] = {
    "wrong": "Mistakes, newest first",
    "all": "All answers, newest first",
    "ms": "Slowest first",
    "overpaid": "Overpaid, largest first",
    "underpaid": "Underpaid, largest first",
    "cost_millicents": "Costliest decisions first",
}


class AnswerGrid(Grid):
    def __init__(self, state: AppState, name: str, empty: str) -> None:
        super().__init__(name, empty=empty, click_opens=True)
        self.opened.connect(lambda line: reopen(self, state, line.id, line.trainee.name))

    def show_lines(self, lines: list[AnswerLine], scope: Scope) -> None:
        table = summaries.answer_table(lines).without(
            *(("Trainee",) if scope.where.trainee else ()),
            *(("Skill", "Overpaid", "Underpaid") if scope.where.mode == "play" else ("Cost",)),
        )
        self.set_left(table.left)
        show_table(self, table)


class Answers(QDialog):
    def __init__(
        self,
        parent: QWidget,
        state: AppState,
        scope: Scope,
        heading: str,
        listing: Listing = "wrong",
        beside: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self._state, self._scope, self._start = state, scope, 0
        self.job: Job[AnswerPage] | None = None
        unsuited = ("overpaid", "underpaid") if scope.where.mode == "play" else ("cost_millicents",)
        offered = ((text, key) for key, text in _LISTINGS.items() if key not in unsuited)
        self.listing = combo("Which answers", offered, listing)
        self.grid = AnswerGrid(state, "Answers", "Reading the log…")
        self.count = label("", "muted")
        self.earlier = button("‹ Previous", lambda: self._read(self._start - PAGE))
        self.later = button("Next ›", lambda: self._read(self._start + PAGE))
        top = row((label(heading, "title", wrap=True), 1), self.listing, beside or 0)
        bottom = row(self.count, None, self.earlier, self.later, 12, button("Close", self.accept))
        self.setLayout(column(top, (self.grid, 1), bottom, spacing=10, margin=16))
        self.setWindowTitle(heading)
        self.resize(parent.window().size() * 0.97)
        self.listing.currentIndexChanged.connect(lambda _: self._read(0))
        self.finished.connect(self.deleteLater)
        self.grid.setFocus()
        self._read(0)
        self.open()

    def _read(self, start: int) -> None:
        scope, listing = self._scope, self.listing.currentData()
        if self.job:
            self.job.cancel()
        work = on_log(self._state.log.path, lambda log, _: DealingFigures(log, scope).listed(listing, start, PAGE))
        self.job = Job(self, work, lambda page: self._show(page, start))

    def _show(self, page: AnswerPage, start: int) -> None:
        self._start = start
        self.grid.empty = "There are none of these. Choose “All answers” above to see the rest."
        self.grid.show_lines(page.lines, self._scope)
        self.grid.scrollToTop()
        if page.lines:
            self.grid.selectRow(0)
        shown = f"{start + 1:,} to {start + len(page.lines):,} of {page.total:,}"
        self.count.setText(f"{shown}. Click one, or press Enter, to see it on the table." if page.lines else "")
        for pager, useful in ((self.earlier, start > 0), (self.later, start + PAGE < page.total)):
            pager.setVisible(page.total > PAGE)
            pager.setEnabled(useful)
