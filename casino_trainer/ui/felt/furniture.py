"""The parts of the table that stay put: rail, felt, printing, placards, rack, shuffler or shoe, and tray."""

from functools import lru_cache
from hashlib import shake_128
from math import degrees
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

from casino_trainer.core.chips import COLOUR_SETS, FULL_RACK, Rack
from casino_trainer.core.money import Cents, dollars, shows_currency
from casino_trainer.engine.layout_views import Printing
from casino_trainer.engine.views import Panel
from casino_trainer.ui.felt.brush import box, canvas, keycap, pill, place, text, width_of
from casino_trainer.ui.felt.chip_art import draw_chip, draw_tube
from casino_trainer.ui.felt.easel import PRINT, Easel
from casino_trainer.ui.felt.placard import draw_board, pages
from casino_trainer.ui.felt.scene import CHIP_KEYS, Room
from casino_trainer.ui.felt.seat_layout import Arc, sag
from casino_trainer.ui.widgets import theme

_ARC, _NAP = 2400, 128  # the radius of the printing; the side of a tile of the cloth's grain

_ARC_INKS = {
    "plain": ("#000000", 34, PRINT),
    "yellow": ("#c9a400", 62, "#f2d230"),
    "red": ("#8c1420", 150, "#f0868c"),
}


class Fixtures(NamedTuple):
    """All that the backdrop depends on, but for its size."""

    title: str
    legend: str
    placard: tuple[Panel, ...]
    page: int
    rack: Rack
    chip_colours: str
    shoe: bool
    level: float  # of the title
    printing: Printing | None = None
    arcs: tuple[Arc, ...] = ()


@shows_currency
@lru_cache(maxsize=2)
def backdrop(room: Room, scale: float, fixtures: Fixtures) -> QPixmap:
    with canvas(room.width, room.height, scale, theme.ROOM) as (pixmap, painter):
        place(painter, QPointF(), _table_top(room, scale, fixtures.rack, fixtures.chip_colours, fixtures.shoe))
        if fixtures.printing:
            from casino_trainer.ui.felt.printing_art import print_layout  # most sittings never need it

            print_layout(painter, room, fixtures.printing, fixtures.title, fixtures.legend)
        else:
            for arc in fixtures.arcs:
                _print_arc(painter, room, arc)
            _print_name(painter, room, fixtures)
        for board in pages(room, fixtures.placard)[fixtures.page]:
            draw_board(painter, board)
    return pixmap


def draw_rack_keys(easel: Easel, room: Room) -> None:
    for chip in easel.rack:
        slot = room.chip(chip)
        key = QRectF(slot.center().x() - 9, slot.bottom() - 21, 18, 18)
        box(easel.painter, key, 4, theme.INK)
        keycap(easel.painter, key, CHIP_KEYS[chip])


def draw_cut_card(easel: Easel, shoe: QRectF) -> None:
    """It lies across the shoe, so that the dealer cannot forget to shuffle."""
    card = QRectF(shoe.center().x() - 29, shoe.top() + 8, 58, 24)
    box(easel.painter, card, 4, "#f2d230", "#6b5a10")
    text(easel.painter, card, "Cut card", 11, theme.INK, bold=True)


def draw_commission_box(easel: Easel, rect: QRectF, seat: int, owed: Cents) -> None:
    """The seat's number, and a marker for what it owes."""
    box(easel.painter, rect, 3, theme.tint("#000000", 40), theme.tint(PRINT, 200), 1.2)
    text(easel.painter, QRectF(rect.left(), rect.top(), 18, rect.height()), str(seat + 1), 12, PRINT, bold=True)
    if owed:
        middle = rect.center() + QPointF(7, 0)
        pill(easel.painter, middle, dollars(owed), 11, theme.INK, "#f4efe2", rect.width() - 18)


def draw_card_count(easel: Easel, rect: QRectF, name: str, count: int, in_shoe: bool) -> None:
    """The edges of the cards in the shuffler, the shoe or the tray, and how many there are."""
    for level in range(min((count + 17) // 18, 24) if in_shoe else min((count + 5) // 6, 10)):
        edge = (
            QRectF(rect.left() + 32 + level * 2, rect.top() + 11, 1.3, 23)
            if in_shoe
            else QRectF(rect.left() + 15, rect.top() + 33 - level * 2.7, rect.width() - 30, 1.8)
        )
        easel.painter.fillRect(edge, QColor("#e9e4d6" if level % 3 < 2 else "#b8505b"))
    caption = QRectF(rect.left() + 3, rect.bottom() - 22, rect.width() - 6, 18)
    text(easel.painter, caption, f"{name} {count}" if count else name, 11, "#dfe6e4")


@lru_cache(maxsize=1)
def _cloth(room: Room, scale: float) -> QPixmap:
    with canvas(room.width, room.height, scale, theme.ROOM) as (pixmap, painter):
        # Leather with a highlight along it, then a wooden race, then a brass bead.
        for inset, colour in ((3, "#1c120e"), (6, "#33211a"), (9, "#463026"), (12, "#2a1a14"), (16, "#7a4a22")):
            painter.fillPath(_outline(room, inset), QColor(colour))
        painter.fillPath(_outline(room, 20), QColor("#c9a24d"))
        light = QRadialGradient(QPointF(room.width / 2, room.height * 0.6), room.width * 0.56)
        for stop, colour in ((0, "#14774d"), (0.55, "#0d603d"), (1, "#043a25")):
            light.setColorAt(stop, QColor(colour))
        painter.fillPath(_outline(room, 21.5), QBrush(light))
        grain = shake_128(b"felt").digest(_NAP * _NAP)
        nap = QBrush(QPixmap.fromImage(QImage(grain, _NAP, _NAP, QImage.Format.Format_Grayscale8)))
        nap.setTransform(QTransform.fromScale(1 / scale, 1 / scale))
        painter.setOpacity(0.035)
        painter.fillPath(_outline(room, 21.5), nap)
        painter.setOpacity(1)
        painter.strokePath(_outline(room, 24), QPen(QColor(0, 0, 0, 45), 5))
    return pixmap


@shows_currency
@lru_cache(maxsize=2)
def _table_top(room: Room, scale: float, rack: Rack, chip_colours: str, shoe: bool) -> QPixmap:
    with canvas(room.width, room.height, scale, theme.ROOM) as (pixmap, painter):
        place(painter, QPointF(), _cloth(room, scale))
        _rack(painter, room, rack, chip_colours)
        if room.shared:
            return pixmap
        if shoe:
            _shoe(painter, room.shuffler)
        else:
            _machine(painter, room.shuffler, "#30353b")
        _machine(painter, room.tray, "#2c4a45")
    return pixmap


def _outline(room: Room, inset: float) -> QPainterPath:
    left, right, shoulder, middle = inset, room.width - inset, 128 + room.spare * 0.2, room.width / 2
    if room.shared:
        path = QPainterPath()
        path.addRoundedRect(QRectF(left, inset - 2, right - left, room.height + 60), 44 - inset, 44 - inset)
        return path
    path = QPainterPath(QPointF(left, room.height + 2))
    path.lineTo(left, shoulder)
    path.cubicTo(left, inset * 0.9 + 2, middle * 0.16, inset - 2, middle, inset - 2)
    path.cubicTo(room.width - middle * 0.16, inset - 2, right, inset * 0.9 + 2, right, shoulder)
    path.lineTo(right, room.height + 2)
    return path


def _print_arc(painter: QPainter, room: Room, arc: Arc) -> None:
    left, right = 34, room.width - 34
    top, bottom, drop = arc.top + 3, arc.top + arc.height + 2, sag(room, left)
    band = QPainterPath(QPointF(left, top + drop))
    band.quadTo(room.width / 2, top - drop, right, top + drop)
    band.lineTo(right, bottom + drop)
    band.quadTo(room.width / 2, bottom - drop, left, bottom + drop)
    band.closeSubpath()
    fill, strength, edge = _ARC_INKS[arc.colour]
    painter.fillPath(band, theme.tint(fill, strength))
    for across in arc.lines:
        band.moveTo(across, top + sag(room, across))
        band.lineTo(across, bottom + sag(room, across))
    painter.strokePath(band, QPen(theme.tint(edge, 210), 1.4))


def _print_name(painter: QPainter, room: Room, fixtures: Fixtures) -> None:
    title = " ".join(fixtures.title.upper())
    _on_arc(painter, room, fixtures.level, title, 15, 215)
    _on_arc(painter, room, fixtures.level + 17, fixtures.legend, 11, 190)
    # A rule runs out along the arc from each end of the name.
    radius = _ARC + 5
    circle = QRectF(room.width / 2 - radius, fixtures.level - 5, radius * 2, radius * 2)
    start, end = (degrees(along / radius) for along in (width_of(title, 15, True) / 2 + 14, 215))
    for side in (-1, 1) if title and start < end else ():
        rule = QPainterPath()
        rule.arcMoveTo(circle, 90 + side * start)
        rule.arcTo(circle, 90 + side * start, side * (end - start))
        painter.strokePath(rule, QPen(theme.tint(PRINT, 150), 1.2))


def _on_arc(painter: QPainter, room: Room, level: float, words: str, size: int, alpha: int) -> None:
    bold = size > 12
    while size > 8 and width_of(words, size, bold) > 560:
        size -= 1
    along = -width_of(words, size, bold) / 2
    painter.save()
    painter.setFont(theme.font(size, bold))
    painter.setPen(theme.tint(PRINT, alpha))
    for letter in words:
        painter.save()
        painter.translate(room.width / 2, level + _ARC)
        painter.rotate(degrees(along / _ARC) or 0.001)  # unturned, a letter would snap to whole pixels
        painter.drawText(QPointF(0, -_ARC), letter)
        painter.restore()
        along += width_of(letter, size, bold)
    painter.restore()


def _rack(painter: QPainter, room: Room, rack: Rack, chip_colours: str) -> None:
    steel = QLinearGradient(room.rack.topLeft(), room.rack.bottomLeft())
    steel.setColorAt(0, QColor("#6a7078"))
    steel.setColorAt(1, QColor("#24272b"))
    painter.setBrush(steel)
    painter.setPen(QPen(QColor("#0b0d0e"), 1.5))
    painter.drawRoundedRect(room.rack.adjusted(0, 0, 0, 20), 9, 9)
    for chip in FULL_RACK:
        slot, colour = room.chip(chip), COLOUR_SETS[chip_colours][chip]
        box(painter, slot.adjusted(1.5, 4, -1.5, 30), 21, "#0c0e10")
        if chip in rack:
            draw_tube(painter, slot.adjusted(3.5, 26, -3.5, 0), colour)
            draw_chip(painter, QRectF(slot.left() + 3, slot.top() + 5, 41, 41), chip, colour)


def _machine(painter: QPainter, rect: QRectF, colour: str) -> None:
    box(painter, rect.translated(2, 3), 8, QColor(0, 0, 0, 80))
    box(painter, rect, 8, colour, "#0b0d0e", 1.5)
    box(painter, QRectF(rect.left() + 10, rect.top() + 7, rect.width() - 20, 30), 4, "#090b0c")


def _shoe(painter: QPainter, rect: QRectF) -> None:
    """From the side: a wedge, with the next card lying on its ramp."""

    def polygon(colour: str | QColor, *corners: tuple[float, float]) -> None:
        painter.setBrush(QColor(colour))
        painter.drawPolygon(QPolygonF([rect.topLeft() + QPointF(*corner) for corner in corners]))

    polygon(QColor(0, 0, 0, 80), (26, 7), (90, 7), (90, 65), (2, 65), (2, 43))
    painter.setPen(QPen(QColor("#0b0d0e"), 1.5))
    polygon("#5a1820", (24, 4), (88, 4), (88, 62), (0, 62), (0, 40))
    polygon("#090b0c", (30, 9), (83, 9), (83, 36), (30, 36))
    painter.setPen(QPen(QColor("#f4efe2"), 1.5))
    polygon("#a82435", (19, 8), (28, 12), (11, 40), (-2, 37))
    painter.setPen(QColor("transparent"))
