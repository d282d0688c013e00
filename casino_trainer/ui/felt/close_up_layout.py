"""The working area: the marked seat close up, beside the board, the dealer's hand and the pots."""

from collections.abc import Sequence
from math import ceil, log

from PySide6.QtCore import QRectF

from casino_trainer.core.money import dollars
from casino_trainer.engine.views import SeatView, Spot, TablePart, Zone
from casino_trainer.training.display import MarkedTable
from casino_trainer.ui.felt.bet_art import CLOSE_HEIGHT, CLOSE_SPOT, close_width
from casino_trainer.ui.felt.card_art import ASPECT, INDEX
from casino_trainer.ui.felt.laid_out import (
    LaidBet,
    LaidCards,
    card_rect,
    hands_of,
    in_use,
    marks_of,
    usual_shape,
)
from casino_trainer.ui.felt.scene import Room

_CARD, _GAP = 80, 20
_TIGHT, _LOOSE = INDEX + 0.04, 1.05  # from one card to the next, in cards
_LEAST_CARDS, _LEAST_BETS = 0.56, 0.66  # scales: in a crowd, the cards give way before the chips go below theirs
_STEP = 0.93
_PAID_SPOT = 96  # the room kept for each bet, so that the cards keep their size while it is paid


def lay_close_up(room: Room, scene: MarkedTable, area: QRectF) -> tuple[list[LaidCards], list[LaidBet]]:
    """As payouts grow, the cards slide together to make way. Only then are the chips drawn smaller."""
    rows, spots = _rows(scene), _spots(scene)
    gaps = _GAP * (len(rows) + bool(spots) - 1)
    tight, loose = (sum(_span(zone, pitch) for _, zone in rows) + gaps for pitch in (_TIGHT, _LOOSE))
    largest = 1 + room.spare / 450 if rows or scene.view.seats else 1.75
    if scene.view.commission_boxes:
        largest -= 0.16  # they take the foot of the area
    scale = min(largest, area.width() / max(tight + len(spots) * _PAID_SPOT, 1))
    apart = area.width() / max(loose + len(spots) * CLOSE_SPOT, 1)
    if scale > apart > scale * 0.8:
        scale = apart  # slightly smaller cards that lie clear are easier to read than larger ones that overlap
    widths = [close_width(spot, scene.rack) for _, spot in spots]
    scale = min(scale, max(_LEAST_CARDS, (area.width() - sum(widths) * _LEAST_BETS) / max(tight, 1)))
    scale = _stepped(scale, largest)
    bet_scale = min(max(scale, min(largest, 0.9)), (area.width() - tight * scale) / max(sum(widths), 1))
    bet_scale = _stepped(bet_scale, largest)
    span = min(loose, (area.width() - sum(widths) * bet_scale) / scale)
    pitch = _TIGHT + (_LOOSE - _TIGHT) * ((span - tight) / (loose - tight) if loose > tight else 1)
    left, size = area.center().x() - (span * scale + sum(widths) * bet_scale) / 2, _CARD * scale
    top = area.bottom() - 26 - (size + _CARD * largest) / 2 * ASPECT
    laid_rows, laid_bets = [], []
    for part, zone in rows:
        sideways = [mark.sideways for mark in marks_of(zone)] or [False]
        offsets = _offsets(zone, pitch)
        rects = [
            card_rect(left + x * scale, top, size, turned) for x, turned in zip(offsets, sideways, strict=True)
        ]
        width = _span(zone, pitch) * scale
        laid_rows.append(LaidCards(part, zone, rects, close_up=True, room=width + _GAP * scale))
        left += width + _GAP * scale
    shapes = {place.name: place.shape for place in scene.view.layout}
    for (part, spot), width in zip(spots, widths, strict=True):
        height = CLOSE_HEIGHT * bet_scale
        rect = QRectF(left, area.bottom() - height - (largest - bet_scale) * 24, width * bet_scale, height)
        laid_bets.append(LaidBet(part, spot, rect, shapes.get(spot.name, usual_shape(spot)), bet_scale))
        left = rect.right()
    return laid_rows, laid_bets


def _stepped(scale: float, largest: float) -> float:
    """The next size down, of a few. Cards and chips are kept as pictures, which each new size must draw again."""
    return largest * _STEP ** ceil(round(log(scale / largest, _STEP), 6)) if scale > 0 else scale


def _marked(scene: MarkedTable) -> SeatView:
    return SeatView("") if scene.seat is None else scene.view.seats[scene.seat]


def _rows(scene: MarkedTable) -> list[tuple[TablePart, Zone]]:
    seat = _marked(scene)
    rows = [
        (TablePart("hand", scene.seat, hand.label), hand._replace(label=_called(seat, hand, number)))
        for number, hand in enumerate(hands_of(seat))
    ]
    if seat.discards:
        rows.append((TablePart("discards", scene.seat), Zone("Discards", (None,) * seat.discards)))
    return rows + [(TablePart("zone", name=zone.label), zone) for zone in scene.view.zones]


def _called(seat: SeatView, hand: Zone, number: int) -> str:
    """The first hand carries the seat's name, to tell its hands from the dealer's."""
    return hand.label if number else " · ".join(filter(None, (seat.name, hand.label)))


def _spots(scene: MarkedTable) -> list[tuple[TablePart, Spot]]:
    view, seat = scene.view, _marked(scene)
    pots = [(TablePart("spot", name=pot.name), pot) for pot in view.pots]
    bets: Sequence[Spot] = seat.spots
    if not any(map(in_use, bets)) or (pots and seat.cards and not any(spot.due for spot in bets)):
        return pots
    cards = sum(len(zone.cards) for _, zone in _rows(scene))
    if any(spot.due is not None for spot in bets):
        bets = [spot for spot in bets if in_use(spot)]
        if sum(close_width(spot, scene.rack) for spot in bets) + cards * _CARD * _TIGHT > 640:
            bets = [spot if spot.due is not None else _payout_in_figures(spot) for spot in bets]
    if len(bets) * CLOSE_SPOT + cards * _CARD * 0.7 > 640:
        bets = [spot for spot in bets if in_use(spot) or spot.name == scene.bet]
    return pots + [(TablePart("spot", scene.seat, spot.name), spot) for spot in bets]


def _payout_in_figures(spot: Spot) -> Spot:
    """A right payout gives up its chips, so that a wrong one can be read beside what was due."""
    amount = spot.paid or sum(spot.paid_chips)
    return spot._replace(paid=0, paid_chips=(), note=f"+{dollars(amount)}") if amount else spot


def _offsets(zone: Zone, pitch: float) -> list[float]:
    """Where each card of a row starts. Backs need little room, unless they are among faces."""
    step = _CARD * (pitch if any(zone.cards) else _TIGHT)
    return [place * step for place in range(max(len(zone.cards), 1))]


def _span(zone: Zone, pitch: float) -> float:
    turned = any(mark.sideways for mark in marks_of(zone)[-1:])
    return _offsets(zone, pitch)[-1] + _CARD * (ASPECT if turned else 1)
