"""Chips on a shared layout. Each stack says whose it is and what it holds, so none is known by colour alone."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from casino_trainer.ui.felt import brush
from casino_trainer.ui.felt.brush import box, text, width_of
from casino_trainer.ui.felt.chip_art import PAINT
from casino_trainer.ui.felt.easel import Easel
from casino_trainer.ui.widgets import theme

CHIP_HEIGHT, NARROW, WIDE = 19, 27, 36  # in the felt's units
_MARGIN, _EDGE = 9, 3.6
# Players' own colours, paler than the rack's and with no edge spots: the clay, and the lettering.
_WHEEL_CHIPS = {
    "blue": ("#5db2ff", "#06121f"),
    "yellow": ("#ffe24a", "#1f1a02"),
    "orange": ("#ff9a3c", "#1f0f02"),
    "violet": ("#7a3fd0", "#ffffff"),
    "tan": ("#e6d3b0", "#1f170a"),
    "pink": ("#ff8fc6", "#22040f"),
}


class Token(NamedTuple):
    """How one player's chips in one place look."""

    colour: str
    words: str  # a colour's initial and a count, or an amount
    own_colour: bool = False
    seat: str = ""  # the number on a stack of the rack's chips
    width: float = NARROW
    button: str = ""
    heeled: bool = False
    ring: str = ""  # the colour with which it is marked
    faded: bool = False
    sign: str = ""  # what has been done with it: "+" or "×"


def draw_token(easel: Easel, rect: QRectF, token: Token) -> None:
    zoom = rect.height() / CHIP_HEIGHT
    pixmap = _token(token, round(zoom * brush.device_scale(easel.painter), 2))
    brush.place(easel.painter, rect.topLeft() - QPointF(_MARGIN, _MARGIN) * zoom, pixmap)


def reach(rect: QRectF) -> QRectF:
    """All that a token in this place may paint."""
    margin = _MARGIN * rect.height() / CHIP_HEIGHT + 1
    return rect.adjusted(-margin, -margin, margin, margin)


@lru_cache(maxsize=1024)
def _token(token: Token, scale: float) -> QPixmap:
    with brush.canvas(token.width + 2 * _MARGIN, CHIP_HEIGHT + 2 * _MARGIN, scale) as (pixmap, painter):
        painter.translate(_MARGIN, _MARGIN)
        rect = QRectF(0, 0, token.width, CHIP_HEIGHT)
        if token.ring:
            box(painter, rect.adjusted(-1.6, -1.6, 1.6, 1.6), 10, token.ring, "#000000", 0.8)
        painter.setOpacity(0.4 if token.faded else 1)
        _stack(painter, rect, token)
        if token.button:
            button = QRectF(rect.center().x() - 11, -7.5, 25, 9.5)
            box(painter, button, 4, "#ffffff", "#000000", 0.6)
            text(painter, button, token.button.upper(), 8, theme.INK, bold=True)
        painter.setOpacity(1)
        if token.sign:
            badge = QRectF(rect.right() - 7, -5, 11, 11)
            box(painter, badge, 6, theme.RIGHT if token.sign == "+" else theme.WRONG, "#000000", 0.6)
            text(painter, badge, token.sign, 10, theme.INK, bold=True)
    return pixmap


def _stack(painter: QPainter, rect: QRectF, token: Token) -> None:
    clay, spots = (_WHEEL_CHIPS if token.own_colour else PAINT)[token.colour]
    top = rect.adjusted(0, 0, 0, -_EDGE)
    painter.save()
    if token.heeled:
        painter.translate(rect.center())
        painter.rotate(-12)
        painter.translate(-rect.center())
    for level in (_EDGE, _EDGE / 2, 0):
        painter.setPen(QPen(QColor("#8b8e96" if token.colour == "black" else "#101010"), 0.7))
        painter.setBrush(QColor(clay).darker(125 if level else 100))
        painter.drawEllipse(top.translated(0, level))
        if level and not token.own_colour:
            painter.setPen(QPen(QColor(spots), 1.6, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap))
            for angle in (218, 262, 306):
                painter.drawArc(top.translated(0, level - 0.9), angle * 16, 16 * 16)
    painter.restore()
    if token.own_colour:
        text(painter, top.adjusted(1, 0, -1, 0), token.words, 12, spots, bold=True)
        return
    room = top.adjusted(10 if token.seat else 0, 2, 0, -2)
    spare = max(0, room.width() - width_of(token.words, 11, True) - 4) / 2
    box(painter, room.adjusted(spare, 0, -spare, 0), 4, "#ffe9a0" if token.heeled else "#fbf9f2")
    text(painter, room, token.words, 11, theme.INK, bold=True)
    if token.seat:
        badge = QRectF(0, top.center().y() - 6, 9.5, 12)
        box(painter, badge, 3, "#0b1412")
        text(painter, badge, token.seat, 10, "#7fe3ff", bold=True)
