"""Minutes of practice on each of the last seven days."""

from collections.abc import Mapping
from datetime import date

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from casino_trainer.training.today.plan import MINUTES
from casino_trainer.ui.felt import brush
from casino_trainer.ui.widgets import theme


class WeekChart(QWidget):
    """`needed` is the minutes a day that the audition takes, drawn as a line."""

    def __init__(self, week: Mapping[date, float], needed: int) -> None:
        super().__init__()
        self._week, self._needed = week, needed
        self.setMinimumHeight(theme.px(70))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName(", ".join(f"{day:%A} {spent:.0f} minutes" for day, spent in week.items()))

    def paintEvent(self, event: QPaintEvent) -> None:
        line, pitch = theme.px(17), self.width() / len(self._week)
        floor, most = self.height() - line, max(MINUTES, self._needed, *self._week.values())
        tall = (floor - line * (2 if self._needed else 1)) / most
        with QPainter(self) as painter:
            painter.setRenderHints(brush.SMOOTH)
            if not any(self._week.values()):
                words = "A little each day beats a long day now and then."
                brush.text(painter, QRectF(0, 0, self.width(), floor), words, theme.px(13), theme.MUTED)
            elif self._needed:
                painter.setPen(QPen(QColor(theme.LINE), 1.5, Qt.PenStyle.DashLine))
                level = floor - self._needed * tall
                painter.drawLine(QPointF(0, level), QPointF(self.width(), level))
                aim, over = f"Dashed line: the {self._needed} a day that you need", QRectF(0, 0, self.width(), line)
                brush.text(painter, over, aim, theme.px(12), theme.MUTED, align=brush.LEFT)
            for place, (day, spent) in enumerate(self._week.items()):
                left, height, is_today = place * pitch, max(2, spent * tall), day == max(self._week)
                colour = theme.LINE if not spent else theme.GOLD if is_today else theme.RIGHT
                brush.box(painter, QRectF(left + pitch * 0.22, floor - height, pitch * 0.56, height), 2, colour)
                name = "Today" if is_today else f"{day:%a}"
                brush.text(painter, QRectF(left, floor, pitch, line), name, theme.px(11), theme.MUTED)
                if spent:
                    above = QRectF(left, floor - height - line, pitch, line)
                    brush.text(painter, above, f"{max(1, round(spent))}", theme.px(12), theme.TEXT)
