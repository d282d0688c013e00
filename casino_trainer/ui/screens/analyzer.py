"""The Analyzer: exact answers about any house game and pay table."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from casino_trainer.analyzer.solver import Analysis
from casino_trainer.paytable import PayTable
from casino_trainer.ui.analysis.bankroll import BankrollPage
from casino_trainer.ui.analysis.editor import EditorPage
from casino_trainer.ui.analysis.hand import HandPage
from casino_trainer.ui.analysis.returns import ReturnsPage
from casino_trainer.ui.analysis.strategy import StrategyPage
from casino_trainer.ui.desk import Desk
from casino_trainer.ui.pickers import GamePicker
from casino_trainer.ui.widgets import column, confirm, panel, row

_TITLES = ("Hand", "Returns", "Pay table", "Strategy card", "Bankroll")


class Screen(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.picker = GamePicker(desk, house_only=True)
        analyses: dict[PayTable, Analysis] = {}
        shared = desk, self.picker, analyses
        self.hand, self.returns, self.editor = HandPage(*shared), ReturnsPage(*shared), EditorPage(*shared)
        self.strategy, self.bankroll = StrategyPage(*shared), BankrollPage(*shared)
        self._pages = (self.hand, self.returns, self.editor, self.strategy, self.bankroll)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Analyzer pages")
        corner = row(self.picker)
        corner.setContentsMargins(0, 0, 12, 4)
        self.tabs.setCornerWidget(panel(corner, ""), Qt.Corner.TopRightCorner)
        for page, title in zip(self._pages, _TITLES, strict=True):
            self.tabs.setTabToolTip(self.tabs.addTab(page, title), "Ctrl+Tab goes to the next page")
        self.setLayout(column(8, self.tabs, spacing=0))
        self.setFocusProxy(self.tabs)
        self.editor.edited.connect(self._mark_unsaved)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.editor.unsaved:
            self._desk.go_to.emit("analyzer")
            self.tabs.setCurrentWidget(self.editor)
            names = ", ".join(self.editor.show_unsaved())
            if not confirm(
                self, "Close without saving?", f"Your changes to {names} would be lost.", "Discard them"
            ):
                event.ignore()
                return
            self.editor.discard()
        for page in self._pages:
            page.rest()

    def _mark_unsaved(self) -> None:
        place = self.tabs.indexOf(self.editor)
        self.tabs.setTabText(place, _TITLES[place] + " ●" * self.editor.unsaved)
