"""After a mistake: the card's line and the reasons, on the bare cloth beside the player's seat."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from casino_trainer.training.display import Remark
from casino_trainer.ui.felt import brush
from casino_trainer.ui.felt.scene import HEIGHT, WIDTH, Room
from casino_trainer.ui.sitting.drawing import TOP_LEFT
from casino_trainer.ui.widgets import theme

_CLEAR_OF_THE_SEAT, _EDGE = 135, 14  # in the felt's units
_INKS = {"quiet": theme.MUTED, "current": theme.GOLD, "wrong": theme.WRONG}
_FLAGS = TOP_LEFT | Qt.TextFlag.TextWordWrap
_LARGEST, _SMALLEST = 15, 12


class LessonNote(QWidget):
    def __init__(self, felt: QWidget) -> None:
        super().__init__(felt)
        self._felt, self._size = felt, _LARGEST
        self.remarks: Sequence[Remark] = ()
        self.hide()

    def show_remarks(self, remarks: Sequence[Remark]) -> None:
        self.remarks = remarks
        self.setAccessibleName(" ".join(remark.text for remark in remarks))
        self.fit()
        self.setVisible(bool(remarks))
        self.update()

    def fit(self) -> None:
        """The largest type that keeps it above the cards."""
        width, height = self._felt.width(), self._felt.height()
        scale = max(min(width / WIDTH, height / HEIGHT), 0.1)
        left, edge = round(width / 2 + _CLEAR_OF_THE_SEAT * scale), round(_EDGE * scale)
        room = Room(width / scale, height / scale).printing * scale
        for self._size in range(theme.px(_LARGEST), theme.px(_SMALLEST) - 1, -1):
            places = self._places(width - left - edge)
            if (needed := round(places[-1].bottom() if places else 0) + self._size) <= room:
                break
        self.setGeometry(left, edge, width - left - edge, needed)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(brush.SMOOTH)
            brush.box(painter, QRectF(self.rect()).adjusted(1, 1, -1, -1), 10, theme.PANEL, theme.GOLD)
            for remark, rect in zip(self.remarks, self._places(self.width()), strict=True):
                painter.setFont(theme.font(self._size, remark.tone == "current"))
                painter.setPen(QColor(_INKS.get(remark.tone, theme.TEXT)))
                painter.drawText(rect, _FLAGS, remark.text)

    def _places(self, width: int) -> list[QRectF]:
        size, places = self._size, []
        area = QRectF(size, size * 0.8, width - 2 * size, 10_000)
        for remark in self.remarks:
            height = QFontMetricsF(theme.font(size, remark.tone == "current")).boundingRect(
                area, _FLAGS, remark.text
            )
            places.append(QRectF(area.left(), area.top(), area.width(), height.height()))
            area.setTop(places[-1].bottom() + size * (0.15 if remark.tone == "quiet" else 0.5))
        return places
