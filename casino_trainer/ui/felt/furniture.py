"""The parts of the table that stay put: rail, felt, printing, placards, rack, shuffler and tray."""

from collections.abc import Sequence
from functools import lru_cache
from math import degrees

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPixmap, QRadialGradient

from casino_trainer.core.chips import FULL_RACK, Rack
from casino_trainer.engine.views import Panel
from casino_trainer.ui.felt.brush import LEFT, RIGHT, box, canvas, paragraph, place, text, width_of
from casino_trainer.ui.felt.chip_art import draw_chip
from casino_trainer.ui.felt.scene import PLACARD_WIDTH, Room
from casino_trainer.ui.widgets import theme

PRINT = "#f0dc9e"


@lru_cache(maxsize=1)
def _table_top(room: Room, scale: float) -> QPixmap:
    with canvas(room.width, room.height, scale, theme.ROOM) as (pixmap, painter):
        # Leather with a highlight along it, then a wooden race, then a brass bead.
        for inset, colour in ((3, "#1c120e"), (6, "#33211a"), (9, "#463026"), (12, "#2a1a14"), (16, "#7a4a22")):
            painter.fillPath(_outline(room, inset), QColor(colour))
        painter.fillPath(_outline(room, 20), QColor("#c9a24d"))
        light = QRadialGradient(QPointF(room.width / 2, room.height * 0.6), room.width * 0.56)
        for stop, colour in ((0, "#17784f"), (0.55, "#106240"), (1, "#083d29")):
            light.setColorAt(stop, QColor(colour))
        painter.fillPath(_outline(room, 21.5), QBrush(light))
        painter.strokePath(_outline(room, 24), QPen(QColor(0, 0, 0, 45), 5))
    return pixmap


@lru_cache(maxsize=2)
def backdrop(room: Room, scale: float, title: str, legend: str, placard: tuple[Panel, ...], rack: Rack) -> QPixmap:
    with canvas(room.width, room.height, scale, theme.ROOM) as (pixmap, painter):
        place(painter, QPointF(), _table_top(room, scale))
        level = 232 + room.spare * 0.4
        _on_arc(painter, room, level, " ".join(title.upper()), 15, 200)
        _on_arc(painter, room, level + 18, legend, 11, 170)
        for left, panels in zip((30, room.width - 30 - PLACARD_WIDTH), _share(placard), strict=True):
            if panels:
                _placard(painter, room, left, panels)
        _rack(painter, room, rack)
        _machine(painter, room.shuffler, "#30353b")
        _machine(painter, room.tray, "#2c4a45")
    return pixmap


def _outline(room: Room, inset: float) -> QPainterPath:
    left, right, shoulder, middle = inset, room.width - inset, 150 + room.spare * 0.3, room.width / 2
    path = QPainterPath(QPointF(left, room.height + 2))
    path.lineTo(left, shoulder)
    path.cubicTo(left, inset * 0.9 + 8, middle * 0.22, inset - 2, middle, inset - 2)
    path.cubicTo(room.width - middle * 0.22, inset - 2, right, inset * 0.9 + 8, right, shoulder)
    path.lineTo(right, room.height + 2)
    return path


def _on_arc(painter: QPainter, room: Room, level: float, words: str, size: int, alpha: int) -> None:
    bold = size > 12
    while size > 8 and width_of(words, size, bold) > 560:
        size -= 1
    radius, along = 2400, -width_of(words, size, bold) / 2
    painter.setFont(theme.font(size, bold))
    painter.setPen(theme.tint(PRINT, alpha))
    for letter in words:
        painter.save()
        painter.translate(room.width / 2, level + radius)
        painter.rotate(degrees(along / radius) or 0.001)  # unturned, a letter would snap to whole pixels
        painter.drawText(QPointF(0, -radius), letter)
        painter.restore()
        along += width_of(letter, size, bold)


def _share(panels: Sequence[Panel]) -> tuple[Sequence[Panel], Sequence[Panel]]:
    """The panels of the left placard and of the right one, as even as they can be."""
    ways = ((panels[:cut], panels[cut:]) for cut in range(len(panels), -1, -1))
    return min(ways, key=lambda way: max(map(_rows, way)))


def _rows(panels: Sequence[Panel]) -> float:
    return sum(1.25 + sum(_lines(*row) for row in panel.rows) for panel in panels)


def _lines(name: str, value: str) -> int:
    """A row too long for one line has its value wrapped beneath its name."""
    needed = width_of(name, 11) + width_of(value, 11, True) + 8
    return 1 if needed <= PLACARD_WIDTH - 20 else 2 + (width_of(value, 11) > PLACARD_WIDTH - 20)


def _placard(painter: QPainter, room: Room, left: float, panels: Sequence[Panel]) -> None:
    step = min(19, (208 + room.spare * 0.6) / _rows(panels))
    size = min(12, round(step * 0.76))
    height = step * _rows(panels) + 10
    rect = QRectF(left, room.height - 8 - height, PLACARD_WIDTH, height)
    box(painter, rect.translated(2, 3), 8, QColor(0, 0, 0, 80))
    box(painter, rect, 8, "#111a19", "#b8954a", 1.4)
    line = QRectF(left + 10, rect.top() + 5, PLACARD_WIDTH - 20, step)
    for panel in panels:
        text(painter, line.translated(0, step * 0.1), panel.heading.upper(), size, theme.GOLD, bold=True)
        line.translate(0, step * 1.25)
        for number, (name, value) in enumerate(panel.rows):
            more = _lines(name, value) - 1
            if number % 2 == 0:
                box(painter, line.adjusted(-4, 0, 4, step * more), 3, theme.tint("#ffffff", 13))
            if more:
                text(painter, line, name, size, theme.TEXT, align=LEFT)
                paragraph(painter, line.adjusted(0, step, 0, step * more), value, size, PRINT)
            else:
                taken = width_of(value, size, True)
                text(painter, line.adjusted(0, 0, -taken - 4, 0), name, size, theme.TEXT, align=LEFT)
                text(painter, line, value, size, PRINT, bold=True, align=RIGHT)
            line.translate(0, step * (1 + more))


def _rack(painter: QPainter, room: Room, rack: Rack) -> None:
    steel = QLinearGradient(room.rack.topLeft(), room.rack.bottomLeft())
    steel.setColorAt(0, QColor("#4a4f55"))
    steel.setColorAt(1, QColor("#1d2023"))
    painter.setBrush(steel)
    painter.setPen(QPen(QColor("#0b0d0e"), 1.5))
    painter.drawRoundedRect(room.rack.adjusted(0, 0, 0, 20), 9, 9)
    for number, chip in enumerate(FULL_RACK):
        slot = room.chip(number)
        box(painter, slot.adjusted(2, 4, -2, 30), 23, "#0c0e10")
        if chip in rack:
            for below in (27, 22.5, 18, 13.5, 9, 4.5, 0):
                draw_chip(painter, QRectF(slot.left() + 4, slot.top() + 6 + below, 39, 39), chip)


def _machine(painter: QPainter, rect: QRectF, colour: str) -> None:
    box(painter, rect.translated(2, 3), 8, QColor(0, 0, 0, 80))
    box(painter, rect, 8, colour, "#0b0d0e", 1.5)
    box(painter, QRectF(rect.left() + 10, rect.top() + 7, rect.width() - 20, 30), 4, "#090b0c")
