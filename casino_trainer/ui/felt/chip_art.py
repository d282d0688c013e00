"""Chips: from above in the rack, and in stacks that can be counted by eye."""

from functools import lru_cache
from itertools import chain, islice, repeat

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap

from casino_trainer.core.chips import COLOURS, STACK_HEIGHT, Rack, Stack, cut, proof_size
from casino_trainer.core.money import Cents
from casino_trainer.ui.felt.brush import canvas, device_scale, place, text
from casino_trainer.ui.widgets import theme

# The clay, and its edge spots.
_PAINT = {
    "yellow": ("#ecd04a", "#7b4a2a"),
    "silver": ("#9aa3ab", "#5d666e"),
    "white": ("#f3f1ea", "#2f5fb3"),
    "pink": ("#f08bb4", "#ffffff"),
    "red": ("#d02630", "#ffffff"),
    "green": ("#1fa04d", "#ffffff"),
    "black": ("#23252b", "#ffffff"),
    "purple": ("#7d3fc0", "#ffe28a"),
    "orange": ("#f28a1d", "#23252b"),
    "brown": ("#7b4a2a", "#ffe9c4"),
}
_TILT = 0.56  # a chip's depth on screen, over its width
_THICKNESS = 0.125


def chip_label(chip: Cents) -> str:
    return {25: "25¢", 50: "50¢", 2_50: "2.50"}.get(chip) or (
        f"{chip // 100_000}K" if chip >= 100_000 else str(chip // 100)
    )


@lru_cache(maxsize=1024)
def chips_for(amount: Cents, rack: Rack) -> Stack:
    """The chips to draw for an amount. More than one stack is cut short, and its figure is printed."""
    chips = chain.from_iterable(repeat(chip, count) for chip, count in cut(amount, rack))
    return tuple(islice(chips, STACK_HEIGHT))


def draw_chip(painter: QPainter, rect: QRectF, chip: Cents) -> None:
    """A chip's face, filling `rect`."""
    clay, spots = _PAINT[COLOURS[chip]]
    painter.save()
    painter.translate(rect.center())
    painter.scale(rect.width() / 100, rect.height() / 100)
    painter.setPen(QPen(QColor(clay).darker(170), 2))
    painter.setBrush(QColor(clay))
    painter.drawEllipse(QPointF(), 49, 49)
    painter.setPen(QPen(QColor(spots), 11, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap))
    for angle in range(-11, 349, 60):
        painter.drawArc(QRectF(-42.5, -42.5, 85, 85), angle * 16, 22 * 16)
    painter.setPen(QPen(QColor(clay).darker(140), 1.5))
    painter.setBrush(QColor("#fbf9f2"))
    painter.drawEllipse(QPointF(), 32, 32)
    # The value is squashed less than the chip, or a tilted one could not be read.
    painter.scale(1, min(1.35, rect.width() / rect.height()))
    text(
        painter,
        QRectF(-29, -30, 58, 60),
        chip_label(chip),
        34 if len(chip_label(chip)) < 4 else 24,
        theme.INK,
        bold=True,
    )
    painter.restore()


def draw_stack(painter: QPainter, base: QPointF, chips: Stack, width: float, tallest: float) -> None:
    """Chips standing on `base`, the first at the bottom, in columns of twenty."""
    scale = device_scale(painter)
    columns = [chips[start : start + STACK_HEIGHT] for start in range(0, len(chips), STACK_HEIGHT)]
    for number, column in enumerate(columns):
        thickness = min(_THICKNESS, tallest / width / len(columns[0]))
        pixmap = _column(column, round(width * scale), round(thickness, 3))
        across = (number - (len(columns) - 1) / 2) * width * 1.04
        corner = QPointF(across - width * 0.55, width * (_TILT / 2 + 0.06) - pixmap.height() / scale)
        place(painter, base + corner, pixmap)


@lru_cache(maxsize=200)
def _column(chips: Stack, pixels: int, thickness: float) -> QPixmap:
    depth, step = 100 * _TILT, 100 * thickness
    height = depth + step * len(chips) + 6
    with canvas(110, height, pixels / 100) as (pixmap, painter):
        painter.setBrush(QColor(0, 0, 0, 80))
        painter.drawEllipse(QRectF(4, height - depth - 2, 104, depth + 2))
        for level, chip in enumerate(chips):
            # Each proof pile is set off a little, as a dealer does, so that a tall stack can be counted.
            nudge = 4 if (level - chips.index(chip)) // proof_size(chip) % 2 else 0
            top = QRectF(4 + nudge, height - 6 - depth - step * (level + 1), 100, depth)
            _edge(painter, top, step, chip, level)
        draw_chip(painter, top, chips[-1])
    return pixmap


def _edge(painter: QPainter, top: QRectF, step: float, chip: Cents, level: int) -> None:
    clay, spots = _PAINT[COLOURS[chip]]

    def band(start: float, sweep: float) -> QPainterPath:
        path = QPainterPath()
        path.arcMoveTo(top, start)
        path.arcTo(top, start, sweep)
        path.arcTo(top.translated(0, step), start + sweep, -sweep)
        path.closeSubpath()
        return path

    painter.setBrush(QColor(clay))
    painter.drawEllipse(top)
    painter.fillPath(band(180, 180), QColor(clay).darker(112))
    for start in range(195 + level % 2 * 26, 345, 54):
        painter.fillPath(band(start, 15), QColor(spots).darker(106))
    painter.strokePath(band(180, 180), QPen(QColor("#8b8e96" if COLOURS[chip] == "black" else "#1a1a1a"), 1.7))
