"""A progressive's lit sign."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from casino_trainer.core.money import Cents, dollars
from casino_trainer.ui.felt.brush import LEFT, RIGHT, box, text
from casino_trainer.ui.felt.easel import Easel
from casino_trainer.ui.widgets import theme

_WIDTH, _ROW, _LIT = 250, 24, "#ffb347"


def meter_rect(centre: float, foot: float, meters: tuple[Cents, ...]) -> QRectF:
    """Several meters stand side by side."""
    width = _WIDTH if len(meters) == 1 else 190 * len(meters)
    return QRectF(centre - width / 2, foot - _ROW - 4, width, _ROW + 4)


def meter_name(number: int) -> str:
    """As a pay table names it."""
    return f"Meter {number + 1}" if number else "Meter"


def draw_meters(easel: Easel, rect: QRectF, meters: tuple[Cents, ...]) -> None:
    painter, width = easel.painter, rect.width() / len(meters)
    box(painter, rect.translated(1, 2), 7, QColor(0, 0, 0, 80))
    box(painter, rect, 7, "#0b0807", "#b8954a", 1.4)
    for number, amount in enumerate(meters):
        cell = QRectF(rect.left() + number * width + 10, rect.top(), width - 20, rect.height())
        text(painter, cell, meter_name(number).upper(), 11, theme.GOLD, bold=True, align=LEFT)
        text(painter, cell, dollars(amount), 19 if len(meters) == 1 else 16, _LIT, bold=True, align=RIGHT)
