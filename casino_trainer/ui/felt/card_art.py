"""Playing cards, drawn as vectors and kept as pixmaps."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QTransform

from casino_trainer.core.cards import JACK, JOKER, KING, QUEEN, Card
from casino_trainer.ui.felt.brush import canvas, device_scale, place, text
from casino_trainer.ui.widgets import theme

ASPECT = 1.4
_FACE = QRectF(0, 0, 100, 100 * ASPECT)
_SHADOW = 5
_TWO_COLOURS = ("#15181c", "#cc1f2d", "#cc1f2d", "#15181c")
_FOUR_COLOURS = ("#0c7d38", "#1459c7", "#cc1f2d", "#15181c")
_CROWNS = {
    JACK: ((0, 20), (0, 9), (20, 2), (40, 9), (40, 20)),
    QUEEN: ((4, 20), (0, 5), (9, 12), (11, 2), (16, 11), (20, 0), (24, 11), (29, 2), (31, 12), (40, 5), (36, 20)),
    KING: ((2, 20), (0, 2), (11, 11), (20, 0), (29, 11), (40, 2), (38, 20)),
}


def draw_card(
    painter: QPainter, rect: QRectF, card: Card | None, four_colour: bool = False, fanned: bool = False
) -> None:
    """A card, or its back, filling `rect`, which has a card's ASPECT. A `fanned` one shows only its index."""
    pixels = round(rect.width() * device_scale(painter))
    place(painter, rect.topLeft(), _card(card, pixels, four_colour, fanned))


@cache
def suit_path(suit: int) -> QPainterPath:
    """A suit's outline within the unit square."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    if suit == 0:
        for centre in ((0.5, 0.235), (0.235, 0.58), (0.765, 0.58)):
            path.addEllipse(QPointF(*centre), 0.235, 0.235)
        path.addEllipse(QPointF(0.5, 0.5), 0.14, 0.14)
    elif suit == 1:
        path.moveTo(0.5, 0)
        for bend, corner in (((0.68, 0.28), (0.92, 0.5)), ((0.68, 0.72), (0.5, 1)), ((0.32, 0.72), (0.08, 0.5))):
            path.quadTo(*bend, *corner)
        path.quadTo(0.32, 0.28, 0.5, 0)
    else:
        path.moveTo(0.5, 0.98)
        path.cubicTo(0.34, 0.74, 0.01, 0.56, 0.01, 0.29)
        path.cubicTo(0.01, -0.02, 0.42, -0.06, 0.5, 0.25)
        path.cubicTo(0.58, -0.06, 0.99, -0.02, 0.99, 0.29)
        path.cubicTo(0.99, 0.56, 0.66, 0.74, 0.5, 0.98)
        if suit == 3:
            path = QTransform(0.96, 0, 0, -0.86, 0.02, 0.845).map(path)
    if suit in (0, 3):
        stem = QPainterPath(QPointF(0.47, 0.55))
        stem.quadTo(0.47, 0.88, 0.32, 1)
        stem.lineTo(0.68, 1)
        stem.quadTo(0.53, 0.88, 0.53, 0.55)
        large = QTransform.fromScale(1000, 1000)  # uniting flattens curves, coarsely at unit size
        path = large.inverted()[0].map(large.map(path).united(large.map(stem)))
    return path


@lru_cache(maxsize=240)
def _card(card: Card | None, pixels: int, four_colour: bool, fanned: bool) -> QPixmap:
    with canvas(_FACE.width() + _SHADOW, _FACE.height() + _SHADOW, pixels / 100) as (pixmap, painter):
        painter.setBrush(QColor(0, 0, 0, 70))
        painter.drawRoundedRect(_FACE.translated(2.5, 3.5), 10, 10)
        paper = QLinearGradient(0, 0, 60, 140)
        paper.setColorAt(0, QColor("#ffffff"))
        paper.setColorAt(1, QColor("#efebe0"))
        painter.setBrush(paper)
        painter.setPen(QPen(QColor("#77756e"), 1.5))
        painter.drawRoundedRect(_FACE.adjusted(0.75, 0.75, -0.75, -0.75), 9, 9)
        painter.setPen(Qt.PenStyle.NoPen)
        if card is None:
            _back(painter)
        elif card == JOKER:
            _joker(painter)
        else:
            _face(painter, card, (_FOUR_COLOURS if four_colour else _TWO_COLOURS)[card.suit], fanned)
    return pixmap


def _face(painter: QPainter, card: Card, colour: str, fanned: bool) -> None:
    painter.save()
    painter.translate(29, 0)
    painter.scale(0.72 if card.pip == "10" else 1, 1)
    text(painter, QRectF(-50, 2, 100, 56), card.pip, 50, colour, bold=True)
    painter.restore()
    for x, y, size in [(10, 60, 38)] if fanned else [(13, 58, 32), (43, 82, 50)]:
        painter.fillPath(QTransform(size, 0, 0, size, x, y).map(suit_path(card.suit)), QColor(colour))
    if card.rank in _CROWNS and not fanned:
        painter.setBrush(QColor("#d3a53a"))
        painter.drawPolygon(QPolygonF([QPointF(55 + x * 0.8, 60 + y * 0.8) for x, y in _CROWNS[card.rank]]))


def _joker(painter: QPainter) -> None:
    painter.setBrush(QColor("#5b2a9c"))
    painter.drawRoundedRect(_FACE.adjusted(4, 4, -4, -4), 6, 6)
    for place_, letter in enumerate("JOKER"):
        text(painter, QRectF(6, (8 + place_ * 25 if place_ else 4), 30, 26), letter, 26, "#ffe28a", bold=True)
    cap = QPainterPath(QPointF(48, 92))
    cap.quadTo(50, 68, 41, 62)
    cap.quadTo(55, 58, 60, 74)
    cap.quadTo(60, 52, 66, 42)
    cap.quadTo(72, 52, 72, 74)
    cap.quadTo(77, 58, 90, 62)
    cap.quadTo(82, 68, 84, 92)
    painter.fillPath(cap, QColor("#ffd45e"))
    painter.setBrush(QColor("#ffffff"))
    painter.drawRoundedRect(QRectF(45, 91, 42, 9), 3, 3)
    for bell in ((42, 63), (66, 41), (89, 63)):
        painter.drawEllipse(QPointF(*bell), 4.5, 4.5)


def _back(painter: QPainter) -> None:
    inner = QPainterPath()
    inner.addRoundedRect(_FACE.adjusted(7, 7, -7, -7), 5, 5)
    painter.fillPath(inner, QColor("#8c1c2b"))
    painter.setClipPath(inner)
    painter.setPen(QPen(theme.tint("#ffffff", 60), 1.6))
    for offset in range(-140, 110, 15):
        painter.drawLine(offset, 0, offset + 140, 140)
        painter.drawLine(offset + 140, 0, offset, 140)
    painter.setPen(QPen(QColor(theme.GOLD), 2.5))
    painter.setBrush(QColor("#6d1320"))
    painter.drawEllipse(_FACE.center(), 21, 21)
    painter.fillPath(QTransform(24, 0, 0, 24, 38, 58).map(suit_path(1)), QColor(theme.GOLD))
