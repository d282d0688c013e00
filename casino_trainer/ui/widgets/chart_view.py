"""A chart on the screen. The pointer or the arrow keys read a value off it, and a click or Enter opens it."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from casino_trainer.reports.charts import Chart, Dot, Fill, HoverArea, Picture, Shape, Stroke, lay_out
from casino_trainer.ui.widgets import theme

_INKS = {
    "text": theme.TEXT,
    "muted": theme.MUTED,
    "grid": theme.LINE,
    "main": theme.GOLD,
    "second": "#7cc4f0",
    "good": theme.RIGHT,
    "bad": theme.WRONG,
}
_SIZE, _MARGIN, _TOP = 12, 14, 40
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class ChartView(QWidget):
    """A panel with the chart's title. `empty` is what it says when the chart has no values."""

    opened = Signal(int)  # the place of an x or a bar

    def __init__(self, chart: Chart | None = None, *, empty: str = "Nothing to show yet.", opens: bool = False):
        super().__init__()
        self.chart: Chart | None = None
        self.empty, self._opens = empty, opens
        self._laid: tuple[tuple[int, int], Picture] | None = None
        self._place: int | None = None
        self.setMinimumSize(240, 150)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        if chart:
            self.show_chart(chart)

    def show_chart(self, chart: Chart) -> None:
        self.chart, self._laid, self._place = chart, None, None
        self.setAccessibleName(f"Chart: {chart.title}")
        self.update()

    @property
    def picture(self) -> Picture:
        size = (self.width() - 2 * _MARGIN, self.height() - theme.px(_TOP) - _MARGIN)
        if self.chart and (not self._laid or self._laid[0] != size):
            measure = QFontMetricsF(theme.font(theme.px(_SIZE))).horizontalAdvance
            self._laid = size, lay_out(self.chart, *size, theme.px(_SIZE), measure)
        return self._laid[1] if self._laid else Picture([], [])

    def area_of(self, spot: HoverArea) -> QRectF:
        return QRectF(spot.left + _MARGIN, spot.top + theme.px(_TOP), spot.width, spot.height)

    def paintEvent(self, event: QPaintEvent) -> None:
        shapes, spots = self.picture
        spot = next((each for each in spots if each.place == self._place), None)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.MUTED if self.hasFocus() else theme.RAISED))
            painter.setBrush(QColor(theme.PANEL))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
            heading = spot.text if spot else self.chart.title if self.chart else ""
            painter.setFont(theme.font(theme.px(13), bold=not spot))
            painter.setPen(QColor(theme.TEXT))
            room = self.width() - 2 * _MARGIN
            painter.drawText(
                _MARGIN, theme.px(26), painter.fontMetrics().elidedText(heading, Qt.TextElideMode.ElideRight, room)
            )
            painter.setFont(theme.font(theme.px(_SIZE)))
            if self.chart and not shapes:
                painter.setPen(QColor(theme.MUTED))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(_MARGIN, _TOP, -_MARGIN, -_MARGIN), flags, self.empty)
            if spot:
                painter.fillRect(self.area_of(spot), theme.tint(theme.TEXT, 24))
            painter.translate(_MARGIN, theme.px(_TOP))
            for shape in shapes:
                _draw(painter, shape)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        under = (spot for spot in self.picture.spots if self.area_of(spot).contains(event.position()))
        self._point_at(next(under, None))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and self._place is not None:
            self.opened.emit(self._place)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusOutEvent(self, event: QEvent) -> None:
        self._point_at(None)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        spots = self.picture.spots
        if spots and event.key() in _STEPS:
            step = _STEPS[event.key()]
            self._point_at(spots[(min(step, 0) if self._place is None else self._place + step) % len(spots)])
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._place is not None:
            self.opened.emit(self._place)
        else:
            super().keyPressEvent(event)

    def _point_at(self, spot: HoverArea | None) -> None:
        if (place := spot.place if spot else None) != self._place:
            self._place = place
            self.setAccessibleDescription(spot.text if spot else "")
            self.setCursor(
                Qt.CursorShape.PointingHandCursor if spot and self._opens else Qt.CursorShape.ArrowCursor
            )
            self.update()


def _draw(painter: QPainter, shape: Shape) -> None:
    colour = QColor(_INKS[shape.ink])
    if isinstance(shape, Stroke):
        style = Qt.PenStyle.DashLine if shape.dashed else Qt.PenStyle.SolidLine
        painter.setPen(QPen(colour, shape.width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(QPolygonF([QPointF(*point) for point in shape.points]))
    elif isinstance(shape, Fill | Dot):
        colour.setAlphaF(shape.opacity if isinstance(shape, Fill) else 1)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        if isinstance(shape, Fill):
            painter.drawPolygon(QPolygonF([QPointF(*point) for point in shape.points]))
        else:
            painter.drawEllipse(QPointF(shape.x, shape.y), shape.radius, shape.radius)
    else:
        painter.setPen(colour)
        painter.drawText(QPointF(shape.x, shape.y), shape.text)
