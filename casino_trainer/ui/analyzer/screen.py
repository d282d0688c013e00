"""The Analyzer: exact answers about any house game and pay table, and each hand's chances in a pot game."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QTabWidget, QWidget

from casino_trainer.analyzer.solver import Analysis
from casino_trainer.engine.game import Feature
from casino_trainer.engine.paytable import PayTable
from casino_trainer.games import DEFAULT_GAME, AnyGame, find_game
from casino_trainer.ui.analyzer.analyzer_page import AnalyzerPage
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.shell.player_place import PlayerPlace
from casino_trainer.ui.widgets.basics import button, column, panel, row
from casino_trainer.ui.widgets.pickers import GamePicker

if TYPE_CHECKING:
    from casino_trainer.training.drills.decision import Decision

# Each page's module and title. A page is made when it is first wanted, so that the screen opens at once.
PAGES = {
    "hand": "Hand",
    "returns": "Returns",
    "editor": "Pay table",
    "strategy": "Strategy card",
    "bankroll": "Bankroll",
    "equity": "Equity",
}
_NAMES = tuple(PAGES)
# What a game must offer for a page to be shown. The rest need its pay table.
_NEEDS = {"hand": Feature.DECISIONS, "strategy": Feature.DECISIONS, "equity": Feature.POTS}


class Screen(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._analyses: dict[PayTable, Analysis] = {}
        self._pages: dict[str, AnalyzerPage] = {}
        self._unsaved = False
        self._holders = {name: column() for name in PAGES}
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Analyzer pages")
        self.picker = GamePicker(state)
        self.back = button("‹ Back to Play · Esc", lambda: state.go_to.emit("play"))
        self.back.hide()
        corner = row(self.back, self.picker)
        corner.setContentsMargins(0, 0, 12, 4)
        self.tabs.setCornerWidget(panel(corner, ""), Qt.Corner.TopRightCorner)
        next_page = QKeySequence(QKeySequence.StandardKey.NextChild).toString(
            QKeySequence.SequenceFormat.NativeText
        )
        for name, title in PAGES.items():
            place = self.tabs.addTab(panel(self._holders[name], ""), title)
            self.tabs.setTabToolTip(place, f"{next_page} goes to the next page")
        self.setLayout(column(8, self.tabs, spacing=0))
        self.setFocusProxy(self.tabs)
        self.tabs.currentChanged.connect(lambda place: self.open(_NAMES[place]))
        self.picker.changed.connect(self._offer_pages)  # before any page hears of the change
        self._offer_pages()

    @property
    def page(self) -> AnalyzerPage:
        return self._pages[_NAMES[self.tabs.currentIndex()]]

    def open(self, name: str) -> AnalyzerPage:
        if name not in self._pages:
            kind = getattr(import_module(f"casino_trainer.ui.analyzer.{name}_page"), f"{name.capitalize()}Page")
            page = self._pages[name] = kind(self._state, self.picker, self._analyses)
            page.wanted.connect(partial(self._bring_up, name))
            page.unsaved_changed.connect(partial(self._mark, name))
            self._holders[name].addWidget(page)
            page.show()
        self.tabs.setCurrentIndex(_NAMES.index(name))
        return self._pages[name]

    def take_up(self, decision: Decision) -> None:
        """A player's hand, under the pay table at which it was played."""
        self.picker.select_table(decision.game, decision.deal.rules.pays)
        page = self.open("hand")
        assert hasattr(page, "show_position")
        page.show_position(decision.prompt.position)
        self.back.setVisible(PlayerPlace.load(self._state.who.id).playing)

    def edit_table(self, game: AnyGame) -> None:
        self.picker.select(game)
        self.open("editor")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.back.isVisible():
            self.back.click()
        else:
            event.ignore()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.back.hide()

    def may_close(self) -> bool:
        if self._unsaved and not self.picker.table:  # the editor asks about a draft with a pay table on show
            self.picker.select(find_game(DEFAULT_GAME))
        return all(page.may_close() for page in list(self._pages.values()))

    def _offer_pages(self) -> None:
        offered = [name for name in PAGES if _NEEDS.get(name, Feature.WAGERS) in self.picker.game.offers]
        current = _NAMES[self.tabs.currentIndex()]
        opening = current if current in offered else offered[0]
        # It is opened first, since hiding the current tab would show a neighbour that the game may lack.
        self.tabs.setTabVisible(_NAMES.index(opening), True)
        self.open(opening)
        for place, name in enumerate(_NAMES):
            self.tabs.setTabVisible(place, name in offered)

    def _bring_up(self, name: str) -> None:
        self._state.go_to.emit("analyzer")
        self.open(name)

    def _mark(self, name: str, unsaved: bool) -> None:
        self._unsaved = unsaved
        self.tabs.setTabText(_NAMES.index(name), f"{PAGES[name]} ●" if unsaved else PAGES[name])
