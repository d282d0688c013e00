"""Paper on the felt: banknotes, which are play money of our own design, and a slip."""

from collections import Counter
from functools import lru_cache
from itertools import batched

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPen, QPixmap

from casino_trainer.core.money import Cents, currency, shows_currency
from casino_trainer.engine.views import Slip
from casino_trainer.ui.felt.brush import LEFT, RIGHT, box, canvas, device_scale, place, text
from casino_trainer.ui.felt.easel import Easel
from casino_trainer.ui.widgets import theme

PAPER_WIDTH = 340
_NOTE, _NOTE_PITCH, _ROW_PITCH = QRectF(0, 0, 140, 60), 47, 66
_NOTE_TINTS = {5_00: "#e3d9e6", 10_00: "#f0dcc0", 20_00: "#d3e6c8", 50_00: "#efd5d5", 100_00: "#cfe0ea"}
_NOTE_INK, _SLIP_INK, _PEN_INK = "#24452f", "#23252b", "#1c3f94"


def draw_cash(easel: Easel, rect: QRectF, notes: tuple[Cents, ...]) -> None:
    """Notes spread for the camera: by value, highest first, in fives, or fours of the fifties."""
    counts = sorted(Counter(notes).items(), reverse=True)
    rows = [
        row for note, count in counts for row in batched([note] * count, 4 if note == 50_00 else 5, strict=False)
    ]
    shrink = min(1, rect.height() / (len(rows) * _ROW_PITCH))
    top = rect.center().y() - len(rows) * _ROW_PITCH * shrink / 2
    for level, row in enumerate(rows):
        for number, note in enumerate(row):
            corner = QPointF(rect.left() + number * _NOTE_PITCH * shrink, top + level * _ROW_PITCH * shrink)
            place(easel.painter, corner, _note(note, device_scale(easel.painter) * shrink))


def draw_slip(easel: Easel, rect: QRectF, slip: Slip) -> None:
    place(
        easel.painter,
        rect.topLeft(),
        _slip(slip, rect.width() - 24, rect.height() - 4, device_scale(easel.painter)),
    )


@shows_currency
@lru_cache(maxsize=16)
def _note(value: Cents, scale: float) -> QPixmap:
    with canvas(_NOTE.width() + 3, _NOTE.height() + 3, scale) as (pixmap, painter):
        paper = _NOTE_TINTS.get(value, "#e4e6d5")
        box(painter, _NOTE.translated(2, 2.5), 2, QColor(0, 0, 0, 80))
        box(painter, _NOTE.adjusted(0.5, 0.5, 0, 0), 2, paper, "#5d6b5c")
        box(painter, _NOTE.adjusted(4, 4, -4, -4), 2, paper, _NOTE_INK, 1.2)
        painter.save()
        painter.translate(76, 30)
        painter.setPen(QPen(theme.tint(_NOTE_INK, 110), 0.5))
        painter.setBrush(QColor("transparent"))
        for _ in range(12):
            painter.drawEllipse(QPointF(), 22, 11)
            painter.rotate(15)
        painter.restore()
        text(painter, QRectF(60, 15, 32, 30), currency(), 17, _NOTE_INK, bold=True)
        text(painter, QRectF(6, 7, 40, 24), str(value // 100), 19, _NOTE_INK, bold=True)
        text(painter, QRectF(98, 33, 36, 20), str(value // 100), 15, _NOTE_INK, bold=True)
        text(painter, QRectF(6, 42, 41, 10), "PRACTICE", 7, _NOTE_INK)
    return pixmap


@lru_cache(maxsize=2)
def _slip(slip: Slip, width: float, height: float, scale: float) -> QPixmap:
    step = min(26, (height - 16) / (1.4 + len(slip.rows) + len(slip.signatures)))
    size = min(15, round(step * 0.68))
    with canvas(width + 4, height + 4, scale) as (pixmap, painter):
        sheet = QRectF(0, 0, width, step * (1.4 + len(slip.rows) + len(slip.signatures)) + 16)
        box(painter, sheet.translated(3, 4), 3, QColor(0, 0, 0, 90))
        box(painter, sheet, 3, "#fbf3cf")
        line = QRectF(14, 6, width - 28, step)
        text(painter, line, slip.heading.upper(), size + 1, _SLIP_INK, bold=True)
        painter.fillRect(QRectF(line.left(), line.bottom() + 2, line.width(), 1.6), QColor(_SLIP_INK))
        line.translate(0, step * 1.3)
        for number, (name, value) in enumerate((*slip.rows, *slip.signatures)):
            signed = number >= len(slip.rows)
            text(painter, line, name, size - signed, _SLIP_INK, align=LEFT)
            text(painter, line, value, size, _PEN_INK if signed else _SLIP_INK, bold=not signed, align=RIGHT)
            rule = QRectF(line.left(), line.bottom() - 1, line.width(), 0.8)
            rule.setLeft(line.center().x() if signed else line.left())
            painter.fillRect(rule, theme.tint(_SLIP_INK, 170 if signed else 45))
            line.translate(0, step)
    return pixmap
