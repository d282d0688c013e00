"""A progressive's lit sign."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from casino_trainer.core.money import Cents, dollars
from casino_trainer.ui.felt.brush import LEFT, RIGHT, box, text
from casino_trainer.ui.felt.easel import Easel
from casino_trainer.ui.widgets import theme

_HEIGHT, _LIT = 27, "#ffb347"


def meter_rects(width: float, meters: tuple[Cents, ...]) -> list[QRectF]:
    """In the corners beyond the rail, where nothing covers them: the first on the left, any others on the right."""
    others = (QRectF(width - 6 - 172 * place, 2, 168, _HEIGHT) for place in range(len(meters) - 1, 0, -1))
    return [QRectF(6, 2, 200, _HEIGHT), *others][: len(meters)]


def meter_name(number: int) -> str:
    """As a pay table names it."""
    return f"Meter {number + 1}" if number else "Meter"


def draw_meter(easel: Easel, rect: QRectF, number: int, amount: Cents) -> None:
    painter, inside = easel.painter, rect.adjusted(9, 0, -9, 0)
    box(painter, rect.translated(1, 2), 7, QColor(0, 0, 0, 80))
    box(painter, rect, 7, "#0b0807", "#b8954a", 1.4)
    text(painter, inside, meter_name(number).upper(), 11, theme.GOLD, bold=True, align=LEFT)
    text(painter, inside, dollars(amount), 14 if number else 17, _LIT, bold=True, align=RIGHT)
