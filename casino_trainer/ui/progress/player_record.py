"""Someone's own record as a player: their leaks, their sittings and their trend."""

from datetime import datetime

from PySide6.QtWidgets import QWidget

from casino_trainer.core.money import dollars
from casino_trainer.core.wording import share_right
from casino_trainer.games import find_game
from casino_trainer.log.dealer_figures import Scope
from casino_trainer.log.player_mistakes import PastSitting, past_sittings
from casino_trainer.log.store import Log
from casino_trainer.reports.cells import Cell
from casino_trainer.training.drills.decision import cost_in_words
from casino_trainer.training.play.practice import DEALS
from casino_trainer.ui.progress.leaks_page import DRILL, Leaks
from casino_trainer.ui.records.answers import Answers
from casino_trainer.ui.records.records_page import Page, Pages
from casino_trainer.ui.records.trainee_record import StrategyRecord
from casino_trainer.ui.shell.app_state import AppState, PlayWanted
from casino_trainer.ui.shell.player_place import PlayerPlace
from casino_trainer.ui.widgets.basics import button, column, label, panel, row
from casino_trainer.ui.widgets.grid import Grid
from casino_trainer.ui.widgets.pickers import GamePicker

_HEADINGS = ("When", "Game", "Deal", "Hands", "Decisions", "Best play", "Given up")


class Sittings(Page):
    filtered = False

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        none = "No sittings yet. One is kept as soon as you make a decision on the Play screen."
        self.grid = Grid("Past sittings", _HEADINGS, left=3, empty=none, click_opens=True)
        self.grid.opened.connect(self._open)
        self.setLayout(
            column((self.grid, 1), label("Open one to see its decisions, the costliest first.", "muted"))
        )

    @staticmethod
    def read(log: Log, scope: Scope) -> list[PastSitting]:
        return past_sittings(log, scope.where.trainee or "")

    def fill(self, found: list[PastSitting]) -> None:
        rows = [
            (
                Cell(_when(each), each.started_at),
                find_game(each.game).name,
                DEALS.get(each.dealt, ""),
                Cell(f"{each.hands:,}", each.hands),
                Cell(f"{each.decisions:,}", each.decisions),
                Cell(share_right(each.right / each.decisions), each.right / each.decisions),
                Cell(cost_in_words(each.cost), float(each.cost)),
            )
            for each in found
        ]
        self.grid.show_rows(rows, found)

    def _open(self, sitting: PastSitting) -> None:
        scope = self.scope.narrowed(game=None, paytable=None, mode="play", sitting=sitting.id)
        heading = f"{find_game(sitting.game).name}, {_when(sitting)}"
        Answers(self, self.state, scope, heading, "cost_millicents" if sitting.cost else "all")


class PlayerRecord(QWidget):
    def __init__(self, state: AppState, *buttons: QWidget) -> None:
        super().__init__()
        self._state, place = state, PlayerPlace.load(state.who.id)
        self.picker = GamePicker(state)
        self.picker.return_to(place.game, place.paytable)
        kinds = {"Leaks": Leaks, "Strategy": StrategyRecord, "Sittings": Sittings}
        self.pages = Pages(state, kinds, panel(row(self.picker, None), ""), self._scope())
        if not self.picker.table:  # only a house game has a card
            self.pages.open("Strategy")
        self.picker.changed.connect(lambda: self.pages.refresh(self._scope()))
        self.pages.asked_for.connect(self._play)
        money = label(f"Bankroll {dollars(place.bankroll)}" if place.bankroll >= 0 else "", "muted")
        play = button("Go to Play", lambda: state.go_to.emit("play"), "primary")
        top = row((label(f"{state.who.name}: your play", "title", wrap=True), 1), money, 8, *buttons, play)
        self.setLayout(column(top, (self.pages, 1), spacing=2, margin=14))
        self.setFocusProxy(self.pages)

    def _scope(self) -> Scope:
        table = self.picker.table
        return Scope().narrowed(
            trainee=self._state.who.id, game=self.picker.game.id, paytable=table and table.digest
        )

    def _play(self, wanted: str) -> None:
        page, table = self.pages.page, self.picker.table
        assert table and isinstance(page, Leaks)
        self._state.play.emit(PlayWanted(table.game, table.key, page.drill if wanted == DRILL else None))


def _when(sitting: PastSitting) -> str:
    return f"{datetime.fromtimestamp(sitting.started_at):%d %b %Y, %H:%M}"
