"""Playing cards, drawn as vectors and kept as pixmaps."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPixmap, QTransform

from casino_trainer.core.cards import JACK, JOKER, KING, QUEEN, Card
from casino_trainer.ui.felt.brush import canvas, device_scale, place, text
from casino_trainer.ui.felt.court_art import draw_court
from casino_trainer.ui.widgets import theme

ASPECT = 1.4
INDEX = 0.44  # the share of a card's width that must show for it to be read
_FACE = QRectF(0, 0, 100, 100 * ASPECT)
_SHADOW = 5
_TWO_COLOURS = ("#15181c", "#cc1f2d", "#cc1f2d", "#15181c")
_FOUR_COLOURS = ("#0c7d38", "#1459c7", "#cc1f2d", "#15181c")
_PICTURE = QRectF(44, 7, 50, 126)  # beside the index
_PAIRS = {
    4: (0, 1),
    5: (0, 1),
    6: (0, 0.5, 1),
    7: (0, 0.5, 1),
    8: (0, 0.5, 1),
    9: (0, 0.33, 0.67, 1),
    10: (0, 0.33, 0.67, 1),
}
_SINGLES = {2: (0, 1), 3: (0, 0.5, 1), 5: (0.5,), 7: (0.25,), 8: (0.25, 0.75), 9: (0.5,), 10: (0.165, 0.835)}


def draw_card(
    painter: QPainter, rect: QRectF, card: Card | None, four_colour: bool = False, fanned: bool = False
) -> None:
    """A card, or its back, filling `rect`, upright or sideways. A `fanned` one shows only its index."""
    pixels = round(min(rect.width(), rect.height()) * device_scale(painter))
    pixmap = _card(card, pixels, four_colour, fanned)
    if rect.width() > rect.height():
        pixmap = pixmap.transformed(QTransform().rotate(90))
        rect = rect.translated(-rect.height() * _SHADOW / 100, 0)
    place(painter, rect.topLeft(), pixmap)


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


@lru_cache(maxsize=360)
def _card(card: Card | None, pixels: int, four_colour: bool, fanned: bool) -> QPixmap:
    with canvas(_FACE.width() + _SHADOW, _FACE.height() + _SHADOW, pixels / 100) as (pixmap, painter):
        place(painter, QPointF(), _blank(pixels))
        if card is None:
            _back(painter)
        elif card == JOKER:
            _joker(painter)
        else:
            _face(painter, card, (_FOUR_COLOURS if four_colour else _TWO_COLOURS)[card.suit], fanned)
    return pixmap


@lru_cache(maxsize=24)
def _blank(pixels: int) -> QPixmap:
    with canvas(_FACE.width() + _SHADOW, _FACE.height() + _SHADOW, pixels / 100) as (pixmap, painter):
        painter.setBrush(QColor(0, 0, 0, 70))
        painter.drawRoundedRect(_FACE.translated(2.5, 3.5), 10, 10)
        paper = QLinearGradient(0, 0, 60, 140)
        paper.setColorAt(0, QColor("#ffffff"))
        paper.setColorAt(1, QColor("#efebe0"))
        painter.setBrush(paper)
        painter.setPen(QPen(QColor("#77756e"), 1.5))
        painter.drawRoundedRect(_FACE.adjusted(0.75, 0.75, -0.75, -0.75), 9, 9)
    return pixmap


def _face(painter: QPainter, card: Card, colour: str, fanned: bool) -> None:
    painter.save()
    painter.translate(23, 0)
    painter.scale(0.56 if card.pip == "10" else 0.88, 1)
    text(painter, QRectF(-50, 1, 100, 56), card.pip, 50, colour, bold=True)
    painter.restore()
    _pip(painter, card.suit, colour, QPointF(23, 77), 35)
    if fanned:
        return
    if card.rank in (JACK, QUEEN, KING):
        draw_court(painter, _PICTURE, card.rank, red=card.suit in (1, 2))
    elif card.pip == "A":
        _pip(painter, card.suit, colour, QPointF(68, 106), 50)
    else:
        pairs, singles = _PAIRS.get(int(card.pip), ()), _SINGLES.get(int(card.pip), ())
        for across, down in [(x, y) for x in (-14, 14) for y in pairs] + [(0, y) for y in singles]:
            centre = QPointF(_PICTURE.center().x() + across, 21 + down * 98)
            _pip(painter, card.suit, colour, centre, -19 if down > 0.5 else 19)


def _pip(painter: QPainter, suit: int, colour: str, centre: QPointF, size: float) -> None:
    """A negative size stands it on its head."""
    placed = QTransform(size, 0, 0, size, centre.x() - size / 2, centre.y() - size / 2)
    painter.fillPath(placed.map(suit_path(suit)), QColor(colour))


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
