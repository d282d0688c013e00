"""A tab of records, which reads the log in the background, and the pieces that tabs are made of."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from casino_trainer.log.dealer_figures import Scope
from casino_trainer.log.store import Log
from casino_trainer.reports.cells import Cell
from casino_trainer.reports.summaries import FigureTable, Headline
from casino_trainer.ui.shell.app_state import AppState, PracticeWanted
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import Figure, Item, column, label, row
from casino_trainer.ui.widgets.grid import Grid
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.progress_dialog import meter, on_log

_FIGURE, _NOTE = 24, 13  # pixels
Offers = dict[str, PracticeWanted]  # by the key of a weak row


class Page(QWidget):
    filtered = True  # whether the filters bear on it
    own = False  # whether the trainee at the desk is reading their own record, and so can practise from it
    live = False  # whether it follows a class's results as they arrive
    changed = Signal()  # it has changed the log
    asked_for = Signal(str)  # something that the screen must do, such as "import"

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state, self.scope = state, Scope()  # the scope is that of the figures on show
        self._offers: dict[Grid, Offers] = {}

    @staticmethod
    def read(log: Log, scope: Scope) -> Any:
        """Runs on another thread."""

    def fill(self, found: Any) -> None:
        """Show what `read` gave."""

    def show_offering(self, grid: Grid, table: FigureTable, offers: Offers) -> None:
        """Show a table, with a last column for the rows that can be practised."""
        self._offers[grid] = offers
        if offers:
            cells = (Cell("Practise this ›" if key in offers else "", tone="fair") for key in table.keys)
            rows = [[*row, cell] for row, cell in zip(table.rows, cells, strict=True)]
            table = table._replace(headings=[*table.headings, ""], rows=rows)
        show_table(grid, table)

    def practise(self, grid: Grid, key: str) -> None:
        if practice := self._offers[grid].get(key):
            self.state.practise.emit(practice)


class Pages(QWidget):
    """Tabs, each made and read when it is first wanted."""

    changed = Signal()
    asked_for = Signal(str)

    def __init__(self, state: AppState, kinds: Mapping[str, type[Page]], filters: QWidget, scope: Scope) -> None:
        super().__init__()
        self._state, self._kinds, self._filters, self._scope = state, kinds, filters, scope
        self._made: dict[str, Page] = {}
        self._fresh: set[str] = set()
        self._job: Job[Any] | None = None
        self.tabs, self._stack, self._busy = QTabBar(), QStackedWidget(), meter("Reading the log")
        self.tabs.setExpanding(False)
        self.tabs.setAccessibleName("Views")
        for name in kinds:
            self.tabs.addTab(name)
        self._stack.addWidget(QWidget())
        self._busy.setFixedWidth(70)
        self.setLayout(column(row(self.tabs, None, self._busy), filters, (self._stack, 1), spacing=10))
        self.setFocusProxy(self.tabs)
        self.tabs.currentChanged.connect(self._turn)
        self._turn()

    @property
    def loading(self) -> bool:
        return bool(self._job and self._job.running)

    @property
    def page(self) -> Page:
        name = self.tabs.tabText(self.tabs.currentIndex())
        if name not in self._made:
            self._made[name] = page = self._kinds[name](self._state)
            page.changed.connect(self.changed)
            page.asked_for.connect(self.asked_for)
            self._stack.addWidget(page)
        return self._made[name]

    def open(self, name: str) -> Page:
        self.tabs.setCurrentIndex(list(self._kinds).index(name))
        return self.page

    def refresh(self, scope: Scope) -> None:
        self._scope = scope
        self._fresh.clear()
        self._turn()

    def catch_up(self) -> None:
        """Results have arrived. A live page is read again unseen, and the others when they are next turned to."""
        self._fresh.clear()
        if self.page.live and not self.loading:
            self._turn()
            self._busy.hide()

    def _turn(self) -> None:
        name, page, scope = self.tabs.tabText(self.tabs.currentIndex()), self.page, self._scope
        if self._job:
            self._job.cancel()
        self._filters.setVisible(page.filtered)
        self._busy.setVisible(name not in self._fresh)
        if name in self._fresh:
            self._stack.setCurrentWidget(page)
            return
        if self._stack.currentWidget() is not page:
            self._stack.setCurrentIndex(0)  # never figures from another filter, or an empty state that is untrue

        def show(found: Any) -> None:
            self._fresh.add(name)
            self._busy.hide()
            page.scope = scope
            page.fill(found)
            self._stack.setCurrentWidget(page)

        read = page.read
        self._job = Job(self, on_log(self._state.log.path, lambda log, _: read(log, scope)), show)


class FigureTile(Figure):
    """A headline figure that opens the answers behind it."""

    def __init__(self, caption: str, opened: Callable[[], object]) -> None:
        super().__init__(caption)
        self._opened = opened
        self.setObjectName("tile")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_value(self, value: str, note: str = "") -> None:
        super().show_value(value, note)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """A long figure is set smaller, and never cut short."""
        for text, most, bold in ((self.value, theme.px(_FIGURE), True), (self.note, theme.px(_NOTE), False)):
            text.setFixedHeight(most + 5)
            width = QFontMetrics(theme.font(most, bold)).horizontalAdvance(text.text())
            style = f"font-size: {max(8, min(most, most * (self.width() - theme.px(30)) // max(width, 1)))}px"
            if style != text.styleSheet():
                text.setStyleSheet(style)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self._opened()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._opened()
        else:
            super().keyPressEvent(event)


class Tiles(QWidget):
    """A row of headline figures. `blank` gives their captions."""

    opened = Signal(int)

    def __init__(self, blank: Sequence[Headline]) -> None:
        super().__init__()
        self.tiles = [
            FigureTile(each.caption, partial(self.opened.emit, place)) for place, each in enumerate(blank)
        ]
        self.setLayout(row(*((tile, 1) for tile in self.tiles), spacing=10))

    def show_headlines(self, headlines: Sequence[Headline]) -> None:
        for tile, (_, value, note) in zip(self.tiles, headlines, strict=True):
            tile.show_value(value, note)


def show_table(grid: Grid, table: FigureTable) -> None:
    grid.show_rows(table.rows, table.keys, headings=table.headings)


def titled(heading: str, body: QWidget, *beside: Item, like: QWidget | None = None) -> QVBoxLayout:
    """The heading is as tall as `like`, so that it lines up with one that has that beside it."""
    name = label(heading, "heading")
    name.setMinimumHeight(like.sizeHint().height() if like else 0)
    return column(row(name, None, *beside), (body, 1), spacing=6)
