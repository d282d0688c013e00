"""The Analyzer: exact answers about any house game and pay table."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from casino_trainer.analyzer.solver import Analysis
from casino_trainer.engine.game import Feature
from casino_trainer.engine.paytable import PayTable
from casino_trainer.ui.analyzer.analyzer_page import Page
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets.basics import column, panel, row
from casino_trainer.ui.widgets.pickers import GamePicker

# Each page's module and title. A page is made when it is first wanted, so that the screen opens at once.
PAGES = {
    "hand": "Hand",
    "returns": "Returns",
    "editor": "Pay table",
    "strategy": "Strategy card",
    "bankroll": "Bankroll",
}
_NAMES = tuple(PAGES)
_ABOUT_DECISIONS = ("hand", "strategy")


class Screen(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._analyses: dict[PayTable, Analysis] = {}
        self._pages: dict[str, Page] = {}
        self._holders = {name: column() for name in PAGES}
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Analyzer pages")
        self.picker = GamePicker(state, house_only=True)
        corner = row(self.picker)
        corner.setContentsMargins(0, 0, 12, 4)
        self.tabs.setCornerWidget(panel(corner, ""), Qt.Corner.TopRightCorner)
        for name, title in PAGES.items():
            place = self.tabs.addTab(panel(self._holders[name], ""), title)
            self.tabs.setTabToolTip(place, "Ctrl+Tab goes to the next page")
        self.setLayout(column(8, self.tabs, spacing=0))
        self.setFocusProxy(self.tabs)
        self.tabs.currentChanged.connect(lambda place: self.open(_NAMES[place]))
        self.picker.changed.connect(self._offer_pages)  # before any page hears of the change
        self._offer_pages()
        self.open(_NAMES[self.tabs.currentIndex()])

    @property
    def page(self) -> Page:
        return self._pages[_NAMES[self.tabs.currentIndex()]]

    def open(self, name: str) -> Page:
        if name not in self._pages:
            kind = getattr(import_module(f"casino_trainer.ui.analyzer.{name}_page"), f"{name.capitalize()}Page")
            page = self._pages[name] = kind(self._state, self.picker, self._analyses)
            page.wanted.connect(partial(self._bring_up, name))
            page.unsaved_changed.connect(partial(self._mark, name))
            self._holders[name].addWidget(page)
            page.show()
        self.tabs.setCurrentIndex(_NAMES.index(name))
        return self._pages[name]

    def may_close(self) -> bool:
        return all(page.may_close() for page in list(self._pages.values()))

    def _offer_pages(self) -> None:
        decides = Feature.DECISIONS in self.picker.game.offers
        if not decides and _NAMES[self.tabs.currentIndex()] in _ABOUT_DECISIONS:
            self.open("returns")
        for name in _ABOUT_DECISIONS:
            self.tabs.setTabVisible(_NAMES.index(name), decides)

    def _bring_up(self, name: str) -> None:
        self._state.go_to.emit("analyzer")
        self.open(name)

    def _mark(self, name: str, unsaved: bool) -> None:
        self.tabs.setTabText(_NAMES.index(name), f"{PAGES[name]} ●" if unsaved else PAGES[name])
