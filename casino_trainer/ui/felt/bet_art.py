"""Betting spots and the chips on them: small at a seat, and close up with the payout cut down."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QPen, QPixmap, QPolygonF

from casino_trainer.core.chips import STACK_HEIGHT, Rack, Stack, piles
from casino_trainer.core.money import dollars
from casino_trainer.engine.views import TAKEN, Spot, SpotShape
from casino_trainer.ui.felt import brush
from casino_trainer.ui.felt.brush import box, pill, text, width_of
from casino_trainer.ui.felt.chip_art import THICKNESS, TILT, chips_for, draw_stack
from casino_trainer.ui.felt.easel import DARK, PRINT, Easel
from casino_trainer.ui.felt.laid_out import LaidBet, in_use, paid, staked
from casino_trainer.ui.widgets import theme

CLOSE_SPOT, CLOSE_HEIGHT = 74, 150  # a bet close up, at scale 1
_LONE_CHIP, _CHIP, _PILE_PITCH, _ROW_RISE, _APART = 50, 38, 41, 47, 7
_TALLEST, _BASE = 82, 54  # a stack's height at most, and its level above the foot of the bet
_MARGIN = 3


class _Heap(NamedTuple):
    """The bet, the payout or what was due: piles, each with its column and its row back from the front."""

    role: str
    piles: tuple[tuple[Stack, float, int], ...]
    width: float


def close_width(spot: Spot, rack: Rack) -> float:
    return sum(heap.width for heap in _heaps(spot, rack)) + 6


def stake_middle(bet: LaidBet, rack: Rack) -> QPointF:
    """The middle of the printed spot under a bet that is shown close up."""
    across = 3 + _heaps(bet.spot, rack)[0].width / 2
    return bet.rect.bottomLeft() + QPointF(across, -_BASE - 1) * bet.scale


def close_extent(bet: LaidBet, rack: Rack) -> QRectF:
    """A bet that is shown close up, from the figure over its tallest pile to the one under its name."""
    heaps, size = _heaps(bet.spot, rack), _text_size(bet.scale)
    chip, base = _chip_size(heaps) * bet.scale, bet.rect.bottom() - _BASE * bet.scale
    rise = max([24 * bet.scale, *(_rise(pile, row, chip, bet.scale) for h in heaps for pile, _, row in h.piles)])
    top = min(bet.rect.top() + 30 * bet.scale, base - rise - (size * 2.2 if paid(bet.spot, rack) else 0))
    foot = max(bet.rect.bottom(), base + 23 * bet.scale + size * 2.6)
    return QRectF(bet.rect.left(), top, bet.rect.width(), foot - top)


def draw_close_bet(easel: Easel, bet: LaidBet, marked: bool) -> None:
    painter, spot, scale = easel.painter, bet.spot, bet.scale
    heaps, size = _heaps(spot, easel.rack), _text_size(scale)
    base, left = bet.rect.bottom() - _BASE * scale, bet.rect.left() + 3 * scale
    chip = _chip_size(heaps) * scale
    for heap in heaps:
        under = QRectF(left, base - 24 * scale, heap.width * scale, 46 * scale)
        left = under.right()
        if heap.role == "bet":
            shape = "band" if heap.width > CLOSE_SPOT * 1.3 or bet.shape == "arc" else bet.shape
            _print_spot(easel, under.adjusted(1, 0, -1, 0), shape, marked)
        elif heap.role == "due":
            behind = max((row for *_, row in heap.piles), default=0) * _ROW_RISE * scale  # the box holds every row
            box(painter, under.adjusted(2, -behind, -1, 0), 8, theme.tint("#000000", 70), theme.GOLD, 1.2)
        top = _draw_heap(easel, heap, under, chip, scale, faded=heap.role == "bet" and spot.note == TAKEN)
        over = QPointF(under.center().x(), top - size)
        if heap.role == "bet":
            name, figure, ink = spot.label, _figure(easel, spot), theme.GOLD if marked else PRINT
            if spot.note and not _paid_figure(spot):
                pill(painter, over, spot.note, size, _note_colour(spot), DARK, under.width() + 6)
        elif heap.role == "paid":
            name, figure, ink = "Paid", "", PRINT
            if total := _paid_figure(spot):
                pill(painter, over, total, size, _note_colour(spot), DARK, under.width() + 22 * scale)
        else:
            name, figure, ink = "Due", dollars(spot.due) if spot.due else "Nothing", theme.GOLD
        line = QRectF(under.left() - 2, base + 23 * scale, under.width() + 4, size * 1.25)
        text(painter, line, name, size, ink, bold=ink == theme.GOLD)
        text(painter, line.translated(0, size * 1.2), figure, size + 1, theme.TEXT, bold=True)


def draw_inset(easel: Easel, bet: LaidBet) -> None:
    """A seat's bet, broken down on a patch of its own, as there is no room to read it where it lies."""
    box(easel.painter, bet.rect.adjusted(-4, 3, 10, 7), 12, QColor(0, 0, 0, 110))
    box(easel.painter, bet.rect.adjusted(-7, 0, 7, 3), 12, "#0d5537", PRINT, 1.5)
    draw_close_bet(easel, bet, False)


def draw_seat_bet(easel: Easel, bet: LaidBet, marked: bool, out: bool) -> None:
    painter, spot, cell = easel.painter, bet.spot, bet.rect
    painter.setOpacity(0.4 if out else 1)
    figure, ink = _figure(easel, spot), QColor(theme.GOLD) if marked else theme.tint(PRINT, 235)
    middle = cell.center().x()
    wide = bet.shape in ("band", "arc")
    note = f"Due {dollars(spot.due)}" if spot.due else _paid_figure(spot) or spot.note
    if bet.shape == "band" or (wide and cell.width() > 112):
        height = min(cell.height() - 4, 44)
        printed = QRectF(cell.left() + 1, cell.center().y() - height / 2, cell.width() - 2, height)
    else:
        words = 27 if cell.height() >= 70 else 11
        width = min(cell.width() - 3, 54, (cell.height() - words) * 1.55)
        height = min(width * 0.78, cell.height() - words - 1)
        printed = QRectF(middle - width / 2, cell.bottom() - words - height, width, height)
    if bet.shape != "arc" or marked:
        _print_spot(easel, printed, bet.shape, marked)
    level = printed.bottom() - 5  # of the note
    chip = min(printed.width() * 0.76, printed.height() * 1.08, 38)
    if bet.shape == "arc" and printed.width() > 110:
        chip, printed = min(chip, 30), printed.translated(0, 6)  # clear of the words under the bet in front
    if wide and not in_use(spot):
        words_in = cell if bet.shape == "arc" else printed.adjusted(4, 0, -4, 0)
        text(painter, words_in, spot.label.upper(), 13 if bet.shape == "arc" else 12, ink, bold=True)
    elif wide and printed.width() > 110:
        side = QRectF(printed.left() + 5, printed.top(), printed.width() / 2 - chip * 0.8 - 5, printed.height())
        text(painter, side, spot.label, 10, ink, bold=True)
        text(painter, side.translated(printed.width() - side.width() - 10, 0), figure, 11, theme.TEXT, bold=True)
    elif cell.height() >= 70:
        line = QRectF(cell.left(), printed.bottom() + 1, cell.width(), 13)
        text(painter, line, spot.label, 10, ink, bold=marked)
        text(painter, line.translated(0, 12.5), figure, 10, theme.TEXT, bold=True)
    elif note:
        level = cell.bottom() - 7  # in place of the name, which it would half cover
    else:
        _one_line(easel, QRectF(cell.left(), cell.bottom() - 11, cell.width(), 11), spot.label, figure, ink)
    _draw_seat_chips(easel, spot, printed, chip, cell)
    if note:
        colour = theme.GOLD if spot.due else _note_colour(spot)
        pill(painter, QPointF(middle, level), note, 10, colour, DARK, cell.width() + 2)
    painter.setOpacity(1)


def _one_line(easel: Easel, line: QRectF, label: str, figure: str, ink: QColor) -> None:
    """The amount beside the name where both fit, and else in its place."""
    name, amount = width_of(f"{label} ", 9), width_of(figure, 10, True)
    if not figure:
        text(easel.painter, line, label, 9, ink)
    elif name + amount > line.width():
        text(easel.painter, line, figure, 10, theme.TEXT, bold=True)
    else:
        line = line.adjusted((line.width() - name - amount) / 2, 0, 1, 0)
        text(easel.painter, line, label, 9, ink, align=brush.LEFT)
        text(easel.painter, line.adjusted(name, 0, 0, 0), figure, 10, theme.TEXT, bold=True, align=brush.LEFT)


def _draw_seat_chips(easel: Easel, spot: Spot, printed: QRectF, chip: float, cell: QRectF) -> None:
    """A payout stands beside its bet, never on it, so that the two can be compared."""
    bet = _columns(staked(spot, easel.rack))[:3]
    columns = bet + _columns(tuple(sorted(paid(spot, easel.rack), reverse=True)))[:3]
    if len(columns) > 1:
        chip = min(chip * 0.8, (cell.width() - 3) / len(columns))
    base = printed.center().y() + printed.height() * (-0.06 if _paid_figure(spot) else 0.2)
    tallest = max(base - cell.top() - chip * TILT / 2 - 1, 4)  # clear of the name of the spot behind
    opacity = easel.painter.opacity()
    for number, column in enumerate(columns):
        easel.painter.setOpacity(opacity * (0.25 if spot.note == TAKEN and number < len(bet) else 1))
        across = printed.center().x() + (number - (len(columns) - 1) / 2) * chip * 1.02
        thickness = min(THICKNESS, tallest / chip / max(map(len, columns)))
        draw_stack(easel.painter, QPointF(across, base), column, chip, thickness, easel.colours)
    easel.painter.setOpacity(opacity)


def _draw_heap(easel: Easel, heap: _Heap, under: QRectF, chip: float, scale: float, faded: bool) -> float:
    """Gives the level of its top."""
    easel.painter.setOpacity(0.25 if faded else 1)
    top = under.top()
    for pile, column, row in heap.piles:
        base = under.center() + QPointF(column * _PILE_PITCH, 4 - row * _ROW_RISE) * scale
        draw_stack(easel.painter, base, pile, chip, _thickness(pile, chip, scale), easel.colours)
        top = min(top, under.center().y() - _rise(pile, row, chip, scale))
    easel.painter.setOpacity(1)
    return top


def _text_size(scale: float) -> int:
    return max(10, min(15, round(12 * scale)))


def _chip_size(heaps: tuple[_Heap, ...]) -> int:
    return _LONE_CHIP if len(heaps) == len(heaps[0].piles) == 1 else _CHIP


def _thickness(pile: Stack, chip: float, scale: float) -> float:
    """Piles are all of one thickness, so that a short stack is seen to be short."""
    return min(THICKNESS, _TALLEST * scale / chip / (STACK_HEIGHT if len(pile) > 12 else 12))


def _rise(pile: Stack, row: int, chip: float, scale: float) -> float:
    """How far a pile's top is above the middle of its spot."""
    return (row * _ROW_RISE - 4) * scale + chip * (_thickness(pile, chip, scale) * len(pile) + TILT / 2)


@lru_cache(maxsize=256)
def _heaps(spot: Spot, rack: Rack) -> tuple[_Heap, ...]:
    bet = piles(staked(spot, rack)) if spot.broken_down else _columns(staked(spot, rack))
    beside = [_heap("paid", piles(chips))] if (chips := paid(spot, rack)) else []
    if spot.due is not None:
        beside.append(_heap("due", piles(chips_for(spot.due, rack)), least=58))
    return _heap("bet", bet, least=min(width_of(spot.label, 12), CLOSE_SPOT) if beside else CLOSE_SPOT - 6), *beside


def _heap(role: str, stacks: list[Stack], least: float = 0) -> _Heap:
    """Tall stacks stand in one row, since they would hide a second. Piles stand in two rows, the back one first."""
    deep = 2 if len(stacks) > 2 else 1
    columns: list[list[Stack]] = []
    for stack in stacks:
        short = len(stack) <= 5
        if short and columns and len(columns[-1]) < deep and len(columns[-1][0]) <= 5:
            columns[-1].append(stack)
        else:
            columns.append([stack])
    placed = tuple(
        (stack, number - (len(columns) - 1) / 2, len(column) - 1 - row)
        for number, column in enumerate(columns)
        for row, stack in enumerate(column)
    )
    return _Heap(role, placed, max(least, max(len(columns), 1) * _PILE_PITCH + _APART))


def _columns(chips: Stack) -> list[Stack]:
    return [chips[n * STACK_HEIGHT : (n + 1) * STACK_HEIGHT] for n in range(ceil(len(chips) / STACK_HEIGHT))]


def _figure(easel: Easel, spot: Spot) -> str:
    """The amount, unless it is to be read from the chips. One that they fall short of is always given."""
    chips = staked(spot, easel.rack)
    amount = spot.amount or sum(chips)
    shown = not spot.chips if spot.show_amount is None else spot.show_amount
    wanted = (shown and easel.preferences.show_amounts) or (not spot.chips and sum(chips) != amount)
    return dollars(amount) if amount and wanted else ""


def _paid_figure(spot: Spot) -> str:
    amount = spot.paid or sum(spot.paid_chips)
    return f"+{dollars(amount)}" if amount and spot.show_paid else ""


def _note_colour(spot: Spot) -> str:
    if amount := spot.paid or sum(spot.paid_chips):
        return theme.RIGHT if spot.due in (None, amount) else theme.WRONG
    return theme.WRONG if spot.note == TAKEN else theme.RIGHT if spot.note.startswith("+") else theme.TEXT


def _print_spot(easel: Easel, rect: QRectF, shape: SpotShape, marked: bool) -> None:
    printed = _printed(
        round(rect.width(), 1), round(rect.height(), 1), shape, marked, brush.device_scale(easel.painter)
    )
    brush.place(easel.painter, rect.topLeft() - QPointF(_MARGIN, _MARGIN), printed)


@lru_cache(maxsize=96)
def _printed(width: float, height: float, shape: SpotShape, marked: bool, scale: float) -> QPixmap:
    with brush.canvas(width + 2 * _MARGIN, height + 2 * _MARGIN, scale) as (pixmap, painter):
        rect = QRectF(_MARGIN, _MARGIN, width, height)
        painter.fillPath(
            _outline(rect, shape), theme.tint(theme.GOLD, 110) if marked else theme.tint("#000000", 28)
        )
        edge = QPen(QColor(theme.GOLD), 3) if marked else QPen(theme.tint(PRINT, 200), 1.3)
        painter.strokePath(_outline(rect, shape), edge)
        painter.strokePath(_outline(rect.adjusted(3, 3, -3, -3), shape), QPen(theme.tint(PRINT, 70), 0.7))
    return pixmap


def _outline(rect: QRectF, shape: SpotShape) -> QPainterPath:
    path = QPainterPath()
    if shape == "circle":
        path.addEllipse(rect)
    elif shape == "diamond":
        x, y = rect.center().x(), rect.center().y()
        corners = ((x, rect.top() - 1), (rect.right() + 1, y), (x, rect.bottom() + 1), (rect.left() - 1, y))
        path.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
        path.closeSubpath()
    else:
        radius = rect.height() * (0.16 if shape == "box" else 0.36)
        path.addRoundedRect(rect, radius, radius)
    return path
