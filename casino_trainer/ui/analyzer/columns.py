"""Panels side by side, in two columns if there is room."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import column, row, scrolled

_GAP, _MOST = 12, 2


class Columns(QWidget):
    """They are read down each column. They share its height, and scroll when the window is too low."""

    def __init__(self, narrowest: int) -> None:
        super().__init__()
        self._narrowest, self._count = narrowest, 0
        self._panels: Sequence[QWidget] = ()
        self._columns = [column(spacing=_GAP) for _ in range(_MOST)]
        self._row = row(*self._columns, spacing=_GAP)
        self.area = scrolled(self._row)
        self.setLayout(column(self.area))

    def show_panels(self, panels: Sequence[QWidget]) -> None:
        for old in self._panels:
            old.hide()
            old.deleteLater()
        self._panels, self._count = panels, 0
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        count = max(1, min(len(self._panels), _MOST, self.width() // theme.px(self._narrowest)))
        if count == self._count:
            return
        self._count = count
        for at, layout in enumerate(self._columns):
            while layout.count():
                layout.takeAt(0)
            self._row.setStretch(at, int(at < count))
        heights = [each.sizeHint().height() for each in self._panels]
        at, above = -1, 0
        for place, (each, height) in enumerate(zip(self._panels, heights, strict=True)):
            # A panel goes where its middle falls, but no column is left empty.
            by_height = (2 * above + height) * count // (2 * sum(heights))
            at = min(at + 1, max(by_height, count - len(heights) + place))
            self._columns[at].addWidget(each, height)
            above += height
