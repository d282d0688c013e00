"""A shared layout's printing, and what stands on it: the wheel and its ball, the marker, the puck and the dice."""

from functools import lru_cache
from math import cos, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QRadialGradient

from casino_trainer.engine.layout_views import LAYOUT_HEIGHT, LAYOUT_WIDTH, PrintedArea, Printing, Rect, Wheel
from casino_trainer.ui.felt import brush
from casino_trainer.ui.felt.brush import box, text
from casino_trainer.ui.felt.easel import PRINT, Easel
from casino_trainer.ui.felt.scene import Room
from casino_trainer.ui.widgets import theme

_PATCHES = {"red": "#c4202b", "black": "#15171b", "green": "#0a8a4a"}
_LETTERING = {"": PRINT, "red": "#ff9c94", "black": "#10231a", "green": "#ffffff"}
_PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}  # on a grid of three by three


def on_felt(room: Room, rect: Rect) -> QRectF:
    sheet = room.sheet
    across, down = sheet.width() / LAYOUT_WIDTH, sheet.height() / LAYOUT_HEIGHT
    return QRectF(
        sheet.left() + rect.x * across, sheet.top() + rect.y * down, rect.width * across, rect.height * down
    )


def squared(rect: QRectF) -> QRectF:
    side = min(rect.width(), rect.height())
    return QRectF(rect.center().x() - side / 2, rect.center().y() - side / 2, side, side)


def print_layout(painter: QPainter, room: Room, printing: Printing, title: str, legend: str) -> None:
    for area in printing.areas:
        _print_area(painter, on_felt(room, area.rect), area)
    if printing.wheel:
        rect = squared(on_felt(room, printing.wheel.rect))
        brush.place(painter, rect.topLeft(), _wheel(printing.wheel, rect.width(), brush.device_scale(painter)))
    corner = QRectF(34, room.rack.top() + 8, room.rack.left() - 48, 24)
    text(painter, corner, " ".join(title.upper()), 15, theme.tint(PRINT, 215), bold=True)
    brush.paragraph(painter, corner.adjusted(0, 24, 0, 34), legend, 11, PRINT, align=brush.CENTRE)


def draw_ball(easel: Easel, rect: QRectF, wheel: Wheel, pocket: str) -> None:
    """The ball in its pocket. The hub repeats the number, as a table's display does."""
    painter, radius = easel.painter, rect.width() / 2
    place, ink = next((place, ink) for place, (name, ink) in enumerate(wheel.pockets) if name == pocket)
    angle = radians(360 * place / len(wheel.pockets))
    painter.setPen(QPen(QColor("#30343a"), 0.8))
    painter.setBrush(QColor("#ffffff"))
    painter.drawEllipse(rect.center() + QPointF(sin(angle), -cos(angle)) * radius * 0.6, radius / 18, radius / 18)
    hub = QRectF(rect.center() - QPointF(radius, radius) * 0.36, rect.size() * 0.36)
    box(painter, hub, radius, _PATCHES[ink], "#f4e3a8", 2.5)
    text(painter, hub, pocket, round(radius * 0.38), "#ffffff", bold=True)


def draw_winning_box(easel: Easel, rect: QRectF) -> None:
    box(easel.painter, rect.adjusted(1, 1, -1, -1), 3, theme.tint("#ffffff", 28), "#ffffff", 3)


def draw_dolly(easel: Easel, rect: QRectF) -> None:
    """A glass pillar on a brass foot, seen from the side."""
    painter, unit = easel.painter, rect.width() / 12
    foot = QRectF(rect.left(), rect.bottom() - 6 * unit, rect.width(), 6 * unit)
    box(painter, foot, 6 * unit, "#e0b650", "#4a3510")
    box(painter, rect.adjusted(3 * unit, 2 * unit, -3 * unit, -3 * unit), unit, "#e3f4ff", "#33505e")
    box(painter, QRectF(rect.left() + 1.5 * unit, rect.top(), 9 * unit, 4 * unit), 4 * unit, "#e0b650", "#4a3510")


def draw_puck(easel: Easel, rect: QRectF, on: bool) -> None:
    face, ink = ("#fbf9f2", theme.INK) if on else ("#15171b", "#ffffff")
    box(easel.painter, rect.translated(0, 2.5), rect.width() / 2, "#15171b" if on else "#d9d6cc", "#000000")
    box(easel.painter, rect, rect.width() / 2, face, "#000000" if on else "#d9d6cc", 1.2)
    text(easel.painter, rect, "ON" if on else "OFF", round(rect.width() * 0.36), ink, bold=True)


def draw_dice(easel: Easel, rect: QRectF, dice: tuple[int, ...]) -> None:
    _dice(easel.painter, rect, dice, "#d81f30", "#ffffff", tumbled=True)


def _dice(painter: QPainter, rect: QRectF, dice: tuple[int, ...], body: str, pips: str, *, tumbled: bool) -> None:
    side = min(rect.height() * 0.84, rect.width() / len(dice) * 0.8)
    for place, face in enumerate(dice):
        painter.save()
        painter.translate(rect.center() + QPointF((place - (len(dice) - 1) / 2) * side * 1.22, 0))
        painter.rotate((face * 5 + place * 9) % 17 - 8 if tumbled else 0)
        box(painter, QRectF(-side / 2, -side / 2, side, side), side * 0.12, body, QColor(body).darker(190))
        painter.setBrush(QColor(pips))
        for row, column in (divmod(int(pip), 3) for pip in _PIPS[face]):
            painter.drawEllipse(QPointF(column - 1, row - 1) * side * 0.27, side * 0.095, side * 0.095)
        painter.restore()


def _print_area(painter: QPainter, rect: QRectF, area: PrintedArea) -> None:
    if area.shape != "words":
        painter.strokePath(_border(rect, area.corner), QPen(theme.tint("#f7f3e3", 225), 1.4))
    words, ink = rect.adjusted(3, 0, -3, -13 if area.note else 0), _LETTERING[area.ink]
    if area.shape == "oval":
        height = min(area.size * 1.55, rect.height() * 0.4)
        width = min(rect.width() - 12, height * 1.35)
        words, ink = (
            QRectF(rect.center().x() - width / 2, rect.center().y() - height * 0.93, width, height),
            "#ffffff",
        )
        painter.setPen(QPen(theme.tint("#f7f3e3", 150), 0.8))
        painter.setBrush(QColor(_PATCHES[area.ink]))
        painter.drawEllipse(words)
    elif area.shape == "diamond":
        x, y, inner, ink = rect.center().x(), rect.center().y(), rect.adjusted(8, 9, -8, -9), "#ffffff"
        corners = ((x, inner.top()), (inner.right(), y), (x, inner.bottom()), (inner.left(), y))
        painter.setPen(QPen(QColor("#f7f3e3"), 1))
        painter.setBrush(QColor(_PATCHES[area.ink]))
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    painter.setPen(Qt.PenStyle.NoPen)
    if area.dice:
        _dice(painter, words.adjusted(0, 2, 0, 0), area.dice, "#f3f1ea", "#15171b", tumbled=False)
    text(painter, words, area.label, area.size, theme.tint(ink, 110) if area.faint else ink, bold=not area.faint)
    text(painter, QRectF(rect.left() + 2, rect.bottom() - 15, rect.width() - 4, 14), area.note, 10, PRINT)


def _border(rect: QRectF, corner: float) -> QPainterPath:
    path = QPainterPath(rect.topLeft())
    path.lineTo(rect.right() - corner, rect.top())
    path.quadTo(rect.topRight(), QPointF(rect.right(), rect.top() + corner))
    path.lineTo(rect.bottomRight())
    path.lineTo(rect.bottomLeft())
    path.closeSubpath()
    return path


@lru_cache(maxsize=2)
def _wheel(wheel: Wheel, size: float, scale: float) -> QPixmap:
    with brush.canvas(size, size, scale) as (pixmap, painter):
        painter.translate(size / 2, size / 2)
        painter.scale(size / 200, size / 200)

        def disc(radius: float, inner: str, outer: str) -> None:
            shine = QRadialGradient(QPointF(-radius / 4, -radius / 4), radius * 1.3)
            shine.setColorAt(0, QColor(inner))
            shine.setColorAt(1, QColor(outer))
            painter.setBrush(shine)
            painter.drawEllipse(QPointF(), radius, radius)

        disc(99, "#9a5a26", "#3b1e0c")
        disc(91, "#e0b650", "#7d5d1c")
        step = 360 / len(wheel.pockets)
        for name, ink in wheel.pockets:
            for radius, darker in ((88, 100), (68, 135)):
                painter.setPen(QPen(QColor("#c9a24d"), 0.6))
                painter.setBrush(QColor(_PATCHES[ink]).darker(darker))
                bounds = QRectF(-radius, -radius, 2 * radius, 2 * radius)
                painter.drawPie(bounds, round((90 - step / 2) * 16), round(step * 16))
            text(painter, QRectF(-10, -86, 20, 14), name, 8, "#ffffff", bold=True)
            painter.rotate(step)
        disc(52, "#b9722f", "#4a2610")
        for _ in range(4):
            box(painter, QRectF(-2, -34, 4, 34), 2, "#e9cf86")
            painter.drawEllipse(QPointF(0, -34), 4.5, 4.5)
            painter.rotate(90)
        disc(11, "#fff3c4", "#a9802a")
    return pixmap
