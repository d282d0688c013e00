"""A trainee's mock auditions, each of which opens its scorecard again."""

from datetime import datetime

from PySide6.QtWidgets import QDialog

from casino_trainer.log.auditions import auditions, auditions_elsewhere, marked
from casino_trainer.log.dealer_figures import Scope
from casino_trainer.log.store import Log
from casino_trainer.reports.cells import Cell
from casino_trainer.training.audition.scorecard import AreaMark, Scorecard
from casino_trainer.training.display import WrongAnswer
from casino_trainer.ui.drills.scorecard_page import ScorecardPage
from casino_trainer.ui.records.records_page import Page
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets.basics import button, column, tell
from casino_trainer.ui.widgets.grid import Grid

_LATEST = 30  # each is marked afresh from its rounds
type Results = list[tuple[Scorecard, list[WrongAnswer] | None]]  # None if it was dealt on another PC


class AuditionResults(Page):
    filtered = False

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._results: Results = []
        none = "No mock audition yet. One takes about 15 minutes, and starts from Today or Drills."
        self.grid = Grid("Mock auditions", left=3, empty=none, click_opens=True)
        self.grid.opened.connect(self._open)
        self.setLayout(column(self.grid))

    @staticmethod
    def read(log: Log, scope: Scope) -> Results:
        assert scope.where.trainee
        found: Results = [(card, None) for _, card in auditions_elsewhere(log, scope.where.trainee)]
        found += (marked(log, each) for each in auditions(log, scope.where.trainee)[:_LATEST])
        return sorted(found, key=lambda each: -each[0].at)

    def fill(self, found: Results) -> None:
        self._results = found
        areas = [mark.area for mark in found[0][0].marks] if found else []
        self.grid.show_rows([_row(card) for card, _ in found], headings=["When", "Game", "Result", *areas])

    def _open(self, place: int, _column: int) -> None:
        card, slips = self._results[place]
        if slips is None:
            tell(self, "It was dealt on another PC", f"{card.verdict} Its mistakes open on that PC.")
            return
        dialog = QDialog(self)
        close = button("Close", dialog.accept, "primary")
        self.scorecard = ScorecardPage(self.state, card, slips, close, own=self.own)
        dialog.setLayout(column(self.scorecard))
        dialog.setWindowTitle("Mock audition")
        dialog.resize(self.window().size() * 0.96)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


def _row(card: Scorecard) -> list[Cell | str]:
    when = Cell(f"{datetime.fromtimestamp(card.at):%d %b %Y, %H:%M}", card.at)
    return [when, card.game.name, card.outcome.capitalize(), *map(_cell, card.marks)]


def _cell(mark: AreaMark) -> Cell:
    if mark.met is None:
        return Cell(mark.note)
    return Cell(f"{'✓' if mark.met else '✗'} {mark.value}", tone="good" if mark.met else "bad", tip=mark.note)
