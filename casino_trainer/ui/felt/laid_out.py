"""Cards and bets with their places on the felt, ready to be drawn."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from PySide6.QtCore import QRectF

from casino_trainer.core.chips import Rack, Stack
from casino_trainer.engine.views import CardMark, SeatView, Spot, SpotShape, TablePart, Zone
from casino_trainer.ui.felt.card_art import ASPECT
from casino_trainer.ui.felt.chip_art import chips_for


class PaintedPart(NamedTuple):
    area: QRectF  # all that it may paint
    draw: Callable[..., None]  # takes an Easel, and then these:
    of: tuple[object, ...]


class Target(NamedTuple):
    part: TablePart
    rect: QRectF
    close_up: bool = False


class LaidCards(NamedTuple):
    part: TablePart
    zone: Zone
    rects: list[QRectF]  # one for each card; a row with no cards has one, for its printed outline
    close_up: bool = False
    room: float = 0  # the width that its caption may take
    headroom: float = 11  # how far a card may be lifted

    @property
    def rect(self) -> QRectF:
        return reduce(QRectF.united, self.rects)


class LaidBet(NamedTuple):
    part: TablePart
    spot: Spot
    rect: QRectF
    shape: SpotShape
    scale: float = 0  # of a bet that is shown close up


def marks_of(zone: Zone) -> list[CardMark]:
    """One mark for each card."""
    return [*zone.marks, *[CardMark()] * len(zone.cards)][: len(zone.cards)]


def hands_of(seat: SeatView) -> tuple[Zone, ...]:
    return seat.hands or ((Zone("", seat.cards, marks=seat.marks),) if seat.cards else ())


def usual_shape(spot: Spot) -> SpotShape:
    return "box" if spot.bonus else "circle"


def staked(spot: Spot, rack: Rack) -> Stack:
    return spot.chips or chips_for(spot.amount, rack)


def paid(spot: Spot, rack: Rack) -> Stack:
    return spot.paid_chips or chips_for(spot.paid, rack)


def in_use(spot: Spot) -> bool:
    return bool(spot.amount or spot.chips or spot.paid or spot.paid_chips or spot.due)


def card_rect(left: float, top: float, size: float, sideways: bool = False) -> QRectF:
    """A sideways card lies along the foot of the place where it would stand."""
    if sideways:
        return QRectF(left, top + size * (ASPECT - 1), size * ASPECT, size)
    return QRectF(left, top, size, size * ASPECT)


def centred(rects: Sequence[QRectF], middle: float) -> list[QRectF]:
    shift = middle - reduce(QRectF.united, rects).center().x()
    return [rect.translated(shift, 0) for rect in rects]
