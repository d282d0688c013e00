"""A read-only table of plain text that sorts by any column, with its figures set to the right."""

import html
import math
from collections.abc import Sequence
from heapq import nlargest
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QTableView

from casino_trainer.reports.cells import Cell, as_cell
from casino_trainer.ui.widgets import theme

__all__ = ["Cell", "Grid"]

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_TONES = {"good": theme.RIGHT, "fair": theme.GOLD, "bad": theme.WRONG, "muted": theme.MUTED}
_ROLE = Qt.ItemDataRole
_DISPLAY, _ALIGNMENT, _INK, _FILL, _TIP = map(
    int, (_ROLE.DisplayRole, _ROLE.TextAlignmentRole, _ROLE.ForegroundRole, _ROLE.BackgroundRole, _ROLE.ToolTipRole)
)
_LEFT, _RIGHT = (
    int(side | Qt.AlignmentFlag.AlignVCenter) for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)
_ROW_HEIGHT, _WIDEST, _NARROWEST_TEXT = 30, 380, 135
_SETTINGS = ((13, 18), (11, 10))  # the size of the type, and the padding of a cell
_MEASURED = 32  # texts of a column: the widest is not always the one with most letters


class _Model(QAbstractTableModel):
    def __init__(self, left: int) -> None:
        super().__init__()
        self.left = left
        self.headings: Sequence[str] = ()
        self.rows: list[tuple[Any, list[Cell]]] = []
        self.sorted_by: tuple[int, bool] | None = None  # the column, and whether it falls

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headings)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _ALIGNMENT:
            return _LEFT if index.column() < self.left else _RIGHT
        if role not in (_DISPLAY, _INK, _FILL, _TIP):
            return None
        cell = self.rows[index.row()][1][index.column()]
        if role == _DISPLAY:
            return cell.text
        if role == _TIP:  # a tip is read as HTML whenever it looks like it
            tip = cell.tip or (cell.text if index.column() < self.left and len(cell.text) > 12 else "")
            return f"<qt>{html.escape(tip)}</qt>" if tip else None
        if not cell.tone or cell.filled != (role == _FILL):
            return None
        return theme.tint(_TONES[cell.tone], 64 if cell.filled else 255)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role == _ALIGNMENT:
            return _LEFT if section < self.left else _RIGHT
        if role != _DISPLAY or orientation != Qt.Orientation.Horizontal or section >= len(self.headings):
            return None
        column, falling = self.sorted_by or (-1, False)
        return (
            f"{self.headings[section]} {'▾' if falling else '▴'}" if column == section else self.headings[section]
        )

    def arrange(self) -> None:
        if self.sorted_by and self.sorted_by[0] < len(self.headings):
            column, falling = self.sorted_by
            blank = -math.inf if falling else math.inf  # cells with no figure go last either way

            def order(row: tuple[Any, list[Cell]]) -> tuple[float, str]:
                cell = row[1][column]
                return (blank, cell.text.casefold()) if cell.value is None else (cell.value, "")

            self.rows.sort(key=order, reverse=falling)


class Grid(QTableView):
    """The first `left` columns are text. A heading's click, or Ctrl+Up or Down, sorts by a column.

    Enter or a double click opens a cell; with `click_opens`, a single click does.
    """

    opened = Signal(object, int)  # the row's key, and the column
    selected = Signal()

    def __init__(
        self, name: str, headings: Sequence[str] = (), *, left: int = 1, empty: str = "", click_opens: bool = False
    ) -> None:
        super().__init__()
        self.empty = empty
        self._model, self._widths = _Model(left), dict[int, list[int]]()
        self._model.setParent(self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setStyleSheet("QTableView { padding: 2px 7px; } QHeaderView::section { padding: 6px 1px; }")
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().sectionClicked.connect(self._heading_clicked)
        self.selectionModel().selectionChanged.connect(self.selected)
        (self.clicked if click_opens else self.doubleClicked).connect(self._open)
        if click_opens:
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.show_rows((), headings=headings)

    def show_rows(
        self,
        rows: Sequence[Sequence[Cell | str]],
        keys: Sequence[Any] | None = None,
        *,
        headings: Sequence[str] = (),
    ) -> None:
        """`keys` stand for the rows, whatever their order; by default they are the rows' places."""
        model, before = self._model, self.key
        model.beginResetModel()
        model.headings = headings or model.headings
        cells = (list(map(as_cell, row)) for row in rows)
        model.rows = list(zip(range(len(rows)) if keys is None else keys, cells, strict=True))
        model.arrange()
        model.endResetModel()
        self._measure()
        self.select(before)

    def set_left(self, left: int) -> None:
        self._model.left = left

    @property
    def key(self) -> Any:
        """The selected row's key, or None."""
        chosen = self.selectionModel().selectedIndexes()
        return self._model.rows[chosen[0].row()][0] if chosen else None

    def select(self, key: object, column: int = 0) -> None:
        for place, (each, _) in enumerate(self._model.rows):
            if each == key:
                self.setCurrentIndex(self._model.index(place, column))
                return
        self.selected.emit()

    def texts(self) -> list[list[str]]:
        """The rows as they are shown."""
        return [[cell.text for cell in cells] for _, cells in self._model.rows]

    def sort_by(self, column: int, falling: bool = False) -> None:
        model, before = self._model, self.key
        model.beginResetModel()
        model.sorted_by = column, falling
        model.arrange()
        model.endResetModel()
        self._measure()
        self.select(before, column)
        self.verticalScrollBar().setValue(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, index = event.key(), self.currentIndex()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and index.isValid():
            self._open(index)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.sort_by(max(0, index.column()), key == Qt.Key.Key_Down)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason and self._model.rows and self.key is None:
            self.select(self._model.rows[0][0])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.verticalHeader().defaultSectionSize() == theme.px(_ROW_HEIGHT):
            self._fit()
        else:
            self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setPen(QColor(theme.MUTED))
            if not self._model.rows:
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(24, 0, -24, 0), flags, self.empty)
            elif self.hasFocus() and self.key is not None:
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))

    def _open(self, index: Index) -> None:
        self.opened.emit(self._model.rows[index.row()][0], index.column())

    def _heading_clicked(self, column: int) -> None:
        self.sort_by(column, self._model.sorted_by == (column, False))

    def _measure(self) -> None:
        """Qt would ask the model for every cell; the longest texts are enough."""
        model, self._widths = self._model, {}
        self.verticalHeader().setDefaultSectionSize(theme.px(_ROW_HEIGHT))
        texts = [
            (
                *nlargest(_MEASURED, {cells[column].text for _, cells in model.rows}, key=len),
                *model.headerData(column, Qt.Orientation.Horizontal).split("\n"),
            )
            for column in range(len(model.headings))
        ]
        for size, padding in (map(theme.px, setting) for setting in _SETTINGS):
            width = QFontMetrics(theme.font(size)).horizontalAdvance
            self._widths[size] = [min(theme.px(_WIDEST), max(map(width, each)) + padding) for each in texts]
        self._fit()

    def _fit(self) -> None:
        """Spare room is shared out. When it is short, the type shrinks and long texts give way."""
        room, left = self.viewport().width(), self._model.left
        for size in self._widths:
            widths = self._widths[size]
            slack = [max(0, width - theme.px(_NARROWEST_TEXT)) * (at < left) for at, width in enumerate(widths)]
            if sum(widths) - sum(slack) // 3 <= room:
                break
        if self.font().pixelSize() != size:
            self.setFont(theme.font(size))
            self.horizontalHeader().setStyleSheet(f"font-size: {size}px")  # a styled heading ignores setFont
        spare = room - sum(widths)
        if spare < -sum(slack):  # it scrolls in any case, so names stay whole
            spare = 0
        shares = widths if spare > 0 else slack
        for column, (width, share) in enumerate(zip(widths, shares, strict=True)):
            self.setColumnWidth(column, width + spare * share // (sum(shares) or 1))
