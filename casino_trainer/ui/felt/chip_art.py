"""Chips: from above in the rack, and in stacks that can be counted by eye."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, islice, repeat

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPixmap

from casino_trainer.core.chips import STACK_HEIGHT, Rack, Stack, cut, proof_size
from casino_trainer.core.money import Cents, currency, shows_currency
from casino_trainer.ui.felt.brush import canvas, device_scale, place, text
from casino_trainer.ui.widgets import theme

# The clay, and its edge spots.
PAINT = {
    "yellow": ("#ecd04a", "#7b4a2a"),
    "silver": ("#9aa3ab", "#5d666e"),
    "white": ("#f3f1ea", "#2f5fb3"),
    "blue": ("#2a6fd6", "#ffffff"),
    "grey": ("#73777d", "#ffd45e"),
    "pink": ("#f08bb4", "#ffffff"),
    "red": ("#d02630", "#ffffff"),
    "green": ("#1fa04d", "#ffffff"),
    "black": ("#23252b", "#ffffff"),
    "purple": ("#7d3fc0", "#ffe28a"),
    "orange": ("#f28a1d", "#23252b"),
    "brown": ("#7b4a2a", "#ffe9c4"),
}
TILT = 0.56  # a chip's depth on screen, over its width
THICKNESS = 0.125
_MOST_DRAWN = 3 * STACK_HEIGHT


def chip_label(chip: Cents) -> str:
    if chip % 100:
        return f"{chip}¢" if chip < 100 and currency() == "$" else f"{chip // 100 or ''}.{chip % 100}"
    return f"{chip // 100_000}K" if chip >= 100_000 else str(chip // 100)


@lru_cache(maxsize=1024)
def chips_for(amount: Cents, rack: Rack) -> Stack:
    """The chips to draw for an amount. More than three stacks are cut short, and the figure is printed."""
    chips = chain.from_iterable(repeat(chip, count) for chip, count in cut(amount, rack))
    return tuple(islice(chips, _MOST_DRAWN))


def draw_chip(painter: QPainter, rect: QRectF, chip: Cents, colour: str) -> None:
    """A chip's face, filling `rect`."""
    clay, spots = PAINT[colour]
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


def draw_tube(painter: QPainter, rect: QRectF, colour: str) -> None:
    """Chips on edge, as they lie in the rack."""
    clay, spots = PAINT[colour]
    for level in range(int(rect.height() / 4.4) + 1):
        edge = QRectF(rect.left(), rect.top() + level * 4.4, rect.width(), 3.7)
        painter.fillRect(edge, QColor(clay))
        for across in (0.08, 0.42, 0.76) if level % 2 else (0.25, 0.6):
            painter.fillRect(QRectF(edge.left() + edge.width() * across, edge.top(), 5, 3.7), QColor(spots))
    roundness = QLinearGradient(rect.topLeft(), rect.topRight())
    for stop, alpha in ((0, 170), (0.3, 20), (0.6, 30), (1, 190)):
        roundness.setColorAt(stop, QColor(0, 0, 0, alpha))
    painter.fillRect(rect, roundness)


def draw_stack(
    painter: QPainter, base: QPointF, chips: Stack, width: float, thickness: float, colours: Mapping[Cents, str]
) -> None:
    """One column standing on `base`, the first chip at the bottom. `thickness` is a chip's, over its width."""
    scale = device_scale(painter)
    pixmap = _column(chips, tuple(colours[chip] for chip in chips), round(width * scale), round(thickness, 3))
    place(painter, base + QPointF(-width * 0.55, width * (TILT / 2 + 0.06) - pixmap.height() / scale), pixmap)


@shows_currency
@lru_cache(maxsize=400)
def _column(chips: Stack, colours: tuple[str, ...], pixels: int, thickness: float) -> QPixmap:
    depth, step = 100 * TILT, 100 * thickness
    height = depth + step * len(chips) + 6
    with canvas(110, height, pixels / 100) as (pixmap, painter):
        painter.setBrush(QColor(0, 0, 0, 80))
        painter.drawEllipse(QRectF(4, height - depth - 2, 104, depth + 2))
        for level, chip in enumerate(chips):
            # Each proof pile is set off a little, as a dealer does, so that a tall stack can be counted.
            nudge = 4 if (level - chips.index(chip)) // proof_size(chip) % 2 else 0
            corner = QPointF(3 + nudge, height - 7 - depth - step * (level + 1))
            place(painter, corner, _side(colours[level], level % 2, pixels, thickness))
        place(painter, corner, _top(chips[-1], colours[-1], pixels))
    return pixmap


@shows_currency
@lru_cache(maxsize=200)
def _top(chip: Cents, colour: str, pixels: int) -> QPixmap:
    with canvas(102, 100 * TILT + 2, pixels / 100) as (pixmap, painter):
        draw_chip(painter, QRectF(1, 1, 100, 100 * TILT), chip, colour)
    return pixmap


@lru_cache(maxsize=400)
def _side(colour: str, level: int, pixels: int, thickness: float) -> QPixmap:
    with canvas(102, 100 * (TILT + thickness) + 2, pixels / 100) as (pixmap, painter):
        _edge(painter, QRectF(1, 1, 100, 100 * TILT), 100 * thickness, colour, level)
    return pixmap


def _edge(painter: QPainter, top: QRectF, step: float, colour: str, level: int) -> None:
    clay, spots = PAINT[colour]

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
    painter.strokePath(band(180, 180), QPen(QColor("#8b8e96" if colour == "black" else "#1a1a1a"), 1.7))
