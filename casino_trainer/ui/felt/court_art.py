"""The jack, queen and king: a two-headed figure in a frame."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QTransform

from casino_trainer.core.cards import JACK, KING, QUEEN
from casino_trainer.ui.felt.brush import canvas, device_scale

_GOLD, _BLUE, _RED, _SKIN, _INK, _WHITE = "#e5b53c", "#27509e", "#c8242f", "#fbe3c6", "#22201e", "#fffdf6"
_WIDTH, _HALF = 52, 64  # of the frame, in which each half is drawn from its top left corner

type _Points = tuple[float, ...]


def draw_court(painter: QPainter, frame: QRectF, rank: int, red: bool) -> None:
    scale = device_scale(painter)
    width, height = round(frame.width() * scale), round(frame.height() / 2 * scale)
    half, corner = _half(rank, red, width, height), (frame.topLeft() * scale).toPoint()
    painter.save()
    painter.scale(1 / scale, 1 / scale)
    painter.drawPixmap(corner, half)
    painter.drawPixmap(corner.x(), corner.y() + height, half.transformed(QTransform().rotate(180)))
    painter.setPen(QPen(QColor(_INK), 1.2 * scale))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(corner.x(), corner.y(), width, 2 * height)
    painter.restore()


@lru_cache(maxsize=72)
def _half(rank: int, red: bool, width: int, height: int) -> QPixmap:
    """One head of the figure, so many pixels wide and high."""
    robe, trim = (_RED, _BLUE) if red else (_BLUE, _RED)
    with canvas(width, height, 1, "#fbf2d8") as (pixmap, painter):
        painter.scale(width / _WIDTH, height / _HALF)
        painter.setPen(
            QPen(QColor(_INK), 0.8, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
        )
        _robe(painter, robe, trim)
        {JACK: _jack, QUEEN: _queen, KING: _king}[rank](painter, robe, trim)
    return pixmap


def _robe(painter: QPainter, robe: str, trim: str) -> None:
    _shape(painter, robe, (0, 64), (0, 52), (4, 42, 17, 41), (35, 41), (48, 42, 52, 52), (52, 64))
    _shape(painter, trim, (17, 42), (35, 42), (32, 64), (20, 64))
    for near, far in ((17, 11), (35, 41)):
        inward = 3 if near < far else -3
        _shape(painter, _GOLD, (near, 41), (far, 42), (far - inward, 64), (near - inward, 64))
    for x, y in ((5.5, 54), (7, 60), (46.5, 54), (45, 60), (26, 55), (26, 61)):
        _shape(painter, _WHITE, (x, y - 2.6), (x + 2, y), (x, y + 2.6), (x - 2, y))


def _king(painter: QPainter, robe: str, trim: str) -> None:
    _shape(painter, "#d5dae0", (45, 44), (45, 10), (47, 5), (49, 10), (49, 44))
    _shape(painter, _GOLD, (42, 43), (51.5, 43), (51.5, 46), (42, 46))
    _shape(
        painter,
        "#d9d5cc",
        (15, 18),
        (9, 32, 11, 40),
        (17, 43, 20, 37),
        (32, 37),
        (35, 43, 41, 40),
        (43, 32, 37, 18),
    )
    _head(painter)
    _shape(painter, _WHITE, (17, 30), (17, 44, 26, 50), (35, 44, 35, 30), (33, 37, 26, 36.5), (19, 37, 17, 30))
    _shape(
        painter, "#d9d5cc", (26, 32), (21, 31.5, 19.5, 36), (24, 36, 26, 34), (28, 36, 32.5, 36), (31, 31.5, 26, 32)
    )
    _shape(painter, robe, (16, 15), (16, 4, 26, 5), (36, 4, 36, 15))
    _shape(painter, _GOLD, (15, 19), (11, 5), (20, 12), (26, 2.5), (32, 12), (41, 5), (37, 19))
    for x in (19.5, 26, 32.5):
        _dot(painter, trim, x, 16, 1.6)


def _queen(painter: QPainter, robe: str, trim: str) -> None:
    _shape(
        painter, "#b8692b", (17, 16), (9, 26, 11, 36), (7, 46, 17, 46), (35, 46), (45, 46, 41, 36), (43, 26, 35, 16)
    )
    _shape(painter, _SKIN, (23, 35), (22, 41), (18, 43), (26, 55, 34, 43), (30, 41), (29, 35))
    _head(painter)
    _shape(painter, "#b8692b", (16, 26), (16, 15, 26, 16), (36, 15, 36, 26), (29, 23, 26, 18.5), (23, 23, 16, 26))
    _shape(painter, _RED, (23.5, 34), (26, 32.6, 28.5, 34), (26, 36.6, 23.5, 34))
    _shape(
        painter,
        _GOLD,
        (17, 17),
        (14, 8),
        (20, 12),
        (21, 6),
        (24, 11),
        (26, 4),
        (28, 11),
        (31, 6),
        (32, 12),
        (38, 8),
        (35, 17),
    )
    for x, y in ((14, 7.5), (26, 4), (38, 7.5), (22, 43.5), (26, 45.5), (30, 43.5)):
        _dot(painter, _WHITE, x, y, 1.5)
    _dot(painter, trim, 26, 14, 1.6)
    _shape(painter, "#2c8a4a", (45.3, 48), (45.3, 32), (46.7, 32), (46.7, 48))
    for across, down in ((46, 26), (48.8, 29), (46, 32), (43.2, 29)):
        _dot(painter, robe, across, down, 2.3)
    _dot(painter, _GOLD, 46, 29, 1.7)


def _jack(painter: QPainter, robe: str, trim: str) -> None:
    _shape(painter, "#8a5a2b", (4.5, 47), (4.5, 16), (6.5, 16), (6.5, 47))
    _shape(painter, "#d5dae0", (5.5, 4), (11, 14, 5.5, 19), (0, 14, 5.5, 4))
    _shape(
        painter, _GOLD, (16, 18), (11, 28, 12, 36), (16, 40, 20, 35), (32, 35), (36, 40, 40, 36), (41, 28, 36, 18)
    )
    _shape(painter, _WHITE, (21, 36), (15, 43), (22, 47), (26, 43), (30, 47), (37, 43), (31, 36))
    _head(painter)
    _shape(painter, _SKIN, (23.5, 34), (26, 35.4, 28.5, 34), (26, 35.4, 23.5, 34))
    _shape(painter, _WHITE, (33, 13), (37, 1, 49, 4), (47, 13, 35, 16))
    _shape(painter, robe, (15, 18), (9, 9, 24, 7), (41, 6, 38, 18))
    _shape(painter, trim, (14.5, 16), (38, 16), (37, 20), (15.5, 20))
    _dot(painter, _GOLD, 34, 16, 2.2)


def _head(painter: QPainter) -> None:
    _shape(painter, _SKIN, (17, 18), (17, 29), (18, 38, 26, 39), (34, 38, 35, 29), (35, 18))
    for x in (22, 30):
        _dot(painter, _INK, x, 26, 0.8)
        painter.drawLine(QPointF(x - 2, 23.6), QPointF(x + 2, 23.6))
    painter.drawPolyline([QPointF(26, 26), QPointF(24.8, 30.5), QPointF(26.8, 30.8)])


def _shape(painter: QPainter, colour: str, start: _Points, *steps: _Points) -> None:
    """A closed outline. A step is a point to go straight to, or a point to bend towards and then one to reach."""
    path = QPainterPath(QPointF(start[0], start[1]))
    for step in steps:
        path.quadTo(step[0], step[1], step[-2], step[-1])
    path.closeSubpath()
    painter.setBrush(QColor(colour))
    painter.drawPath(path)


def _dot(painter: QPainter, colour: str, x: float, y: float, radius: float) -> None:
    painter.setBrush(QColor(colour))
    painter.drawEllipse(QPointF(x, y), radius, radius)
