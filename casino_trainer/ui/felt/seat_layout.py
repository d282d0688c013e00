"""Where each seat lies, and its hands and spots within it."""

from collections.abc import Sequence
from itertools import compress
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF

from casino_trainer.engine.views import ArcColour, SeatView, Spot, SpotPlace, TablePart, TableView, Zone
from casino_trainer.ui.felt.card_art import ASPECT, INDEX
from casino_trainer.ui.felt.laid_out import (
    LaidBet,
    LaidCards,
    card_rect,
    centred,
    hands_of,
    in_use,
    marks_of,
    usual_shape,
)
from casino_trainer.ui.felt.scene import Room

PLATE = 24  # the height that a seat's name takes
_LEAST_CARD, _HAND_GAP, _CAPTION = 33, 7, 15
_UNDER_NAME, _BARE_GAP = 2, 7  # what is clear under a seat's name, and what a seat with no bets adds
_ARC_DROOP = 30  # less than other tables', as the spots at each end of an arc lie lower still


class Arc(NamedTuple):
    """A band printed across the table."""

    top: int  # at the table's middle
    height: int
    colour: ArcColour
    lines: tuple[int, ...]  # between the seats


class LaidSeat(NamedTuple):
    seat: SeatView
    rect: QRectF
    rows: list[LaidCards]
    bets: list[LaidBet]
    status_level: float


def lay_seats(room: Room, view: TableView) -> list[LaidSeat]:
    # With no bets to lay out, as at a pot's showdown, the hands take the room that empty seats leave.
    bare = not any(seat.spots or seat.aside or seat.hands for seat in view.seats)
    shares = [_share(seat, bare) for seat in view.seats]
    pitch = min((room.width - 72) / max(sum(shares), 1), 290 if bare else 215)
    grids = [grid_for(_own_spots(seat), view.layout) for seat in view.seats]
    deep = any(_depth(grid) > 1 for grid in grids) or any(seat.hands or _riding(seat) for seat in view.seats)
    droop, body = (44, 178 + room.spare * 0.5) if deep else (58, 156 + room.spare * 0.25)
    if arcs := _has_arcs(view):
        droop, body = _ARC_DROOP, body + 4
    left, laid = (room.width - pitch * sum(shares)) / 2, []
    for number, (seat, share, grid) in enumerate(zip(view.seats, shares, grids, strict=True)):
        top = 27 + min(sag(room, left + pitch * share / 2, droop), droop + room.spare * 0.2)
        rect = QRectF(left + 3, top, pitch * share - 6, PLATE + body)
        laid.append(
            _bare_seat(number, seat, rect) if bare else _seat(number, seat, rect, grid, view.cards_at_seats)
        )
        if arcs:
            laid[-1] = _along_the_arc(room, laid[-1])
        left += pitch * share
    return laid


def sag(room: Room, across: float, droop: float = _ARC_DROOP) -> float:
    """How far the table's curve has come down at this place from its middle."""
    return (droop + room.spare * 0.2) * ((across - room.width / 2) / (room.width / 2 - 127)) ** 2


def lay_arcs(room: Room, view: TableView, seats: Sequence[LaidSeat]) -> tuple[Arc, ...]:
    """Where no cards mark the seats off, lines across the arcs do."""
    edges = [*(seat.rect.left() - 3 for seat in seats), *(seat.rect.right() + 3 for seat in seats[-1:])]
    lines, arcs = () if view.cards_at_seats else tuple(map(round, edges[1:-1] if len(seats) > 5 else edges)), []
    for place in view.layout:
        cells = (bet.rect for seat in seats for bet in seat.bets if bet.spot.name == place.name)
        if place.shape == "arc" and (cell := min(cells, key=QRectF.height, default=None)):
            top = cell.top() - sag(room, cell.center().x())
            arcs.append(Arc(round(top), round(cell.height()), place.colour, lines))
    return tuple(arcs)


def _has_arcs(view: TableView) -> bool:
    return any(place.shape == "arc" for place in view.layout)


def _along_the_arc(room: Room, seat: LaidSeat) -> LaidSeat:
    level = sag(room, seat.rect.center().x())
    bets = [
        bet._replace(rect=bet.rect.translated(0, sag(room, bet.rect.center().x()) - level)) for bet in seat.bets
    ]
    return seat._replace(bets=bets)


def grid_for(spots: Sequence[Spot], layout: Sequence[SpotPlace]) -> list[SpotPlace]:
    """A place for each spot: the layout's, or else in centred rows beyond those."""
    names = {spot.name for spot in spots}
    placed = {place.name: place for place in layout if place.name in names}
    others = [spot for spot in spots if spot.name not in placed]
    across, first_row = len(others) if len(others) <= 5 else 3, _depth(list(placed.values()))
    middle = sum(_extent(list(placed.values()))) / 2
    for number, spot in enumerate(others):
        row, column = divmod(number, across)
        in_row = min(across, len(others) - row * across)
        placed[spot.name] = SpotPlace(spot.name, middle + column - in_row / 2, first_row + row, usual_shape(spot))
    return [placed[spot.name] for spot in spots]


def _share(seat: SeatView, bare: bool) -> float:
    if bare and not seat.cards:
        return 0.55 if seat.button else 0.36
    return max(1, len(seat.hands) * 0.58) if _riding(seat) else 1


def _riding(seat: SeatView) -> list[Spot]:
    """The bets that lie in front of one hand."""
    return [spot for spot in seat.spots if spot.hand is not None]


def _lies_at(spot: Spot, seat: SeatView) -> int:
    active = next((place for place, hand in enumerate(seat.hands) if hand.active), 0)
    return spot.hand if spot.hand is not None and spot.hand < len(seat.hands) else active


def _own_spots(seat: SeatView) -> list[Spot]:
    return [spot for spot in seat.spots if spot.hand is None]


def _depth(grid: Sequence[SpotPlace]) -> float:
    return max((place.row + 1 for place in grid), default=0)


def _extent(grid: Sequence[SpotPlace]) -> tuple[float, float]:
    return min((p.column for p in grid), default=0), max((p.column + p.width for p in grid), default=0)


def _bare_seat(number: int, seat: SeatView, rect: QRectF) -> LaidSeat:
    size = min(76, rect.width() / max(1 + 0.56 * (len(seat.cards) - 1), 2.6))
    area = QRectF(rect.left() + 5, rect.top() + PLATE + _BARE_GAP, rect.width() - 10, size * ASPECT)
    rows = _cards(number, seat, area, _UNDER_NAME + _BARE_GAP)
    status = area.bottom() + 14 if rows else rect.top() + 36
    return LaidSeat(seat, QRectF(rect.left(), rect.top(), rect.width(), status + 14 - rect.top()), rows, [], status)


def _seat(number: int, seat: SeatView, rect: QRectF, grid: list[SpotPlace], holds_cards: bool) -> LaidSeat:
    body = rect.adjusted(0, PLATE, 0, -2)
    own_bets = bool(_riding(seat))
    depth = _depth(grid) + own_bets
    size = min(body.height() * (0.335 if depth <= 1 else 0.26 if depth <= 2 else 0.225), rect.width() / 3.3)
    height = size * ASPECT if holds_cards or seat.cards or seat.hands else 0
    rows = _cards(number, seat, QRectF(body.left() + 5, body.top(), body.width() - 10, height))
    foot = max([body.top() + height, *(row.rect.bottom() for row in rows)])
    floor = body.adjusted(2, foot - body.top() + (_CAPTION if seat.hands or own_bets else 3), -2, 0)
    bets, own = [], _own_spots(seat)
    if own_bets:
        pitch = floor.height() / depth
        flanking = {spot: place for spot, place in zip(own, grid, strict=True) if place.beside_hand}
        if flanking:
            pitch += 6
        # Once the hands are split, they need all the room, and only a spot that has chips on it is kept.
        roomy = len(_riding(seat)) < 3 and len(seat.hands) < 2
        kept = [spot not in flanking or (in_use(spot) and not roomy) for spot in own]
        own, grid = list(compress(own, kept)), list(compress(grid, kept))
        for hand in range(len(seat.hands) or 1):
            # The bet for a split goes down before the cards are parted, beside the hand that is being played.
            spots = [spot for spot in _riding(seat) if _lies_at(spot, seat) == hand]
            middle, room = (rows[hand].rect.center().x(), rows[hand].room) if rows else (floor.center().x(), 110)
            if flanking and roomy:
                left = [spot for spot in flanking if flanking[spot].column < 1]
                spots, room = [*left, *spots, *(spot for spot in flanking if spot not in left)], floor.width()
            width = min(room / max(len(spots), 1), 110)
            for place, spot in enumerate(spots):
                cell = QRectF(middle + (place - len(spots) / 2) * width, floor.top(), width, min(pitch, 56))
                shape = flanking[spot].shape if spot in flanking else usual_shape(spot)
                bets.append(LaidBet(TablePart("spot", number, spot.name), spot, cell, shape))
        floor.setTop(floor.top() + pitch)
    if seat.aside and seat.aside.cards:
        beside = floor.adjusted(floor.width() * 0.44 if seat.spots else 0, 6, 0, 0)
        rects = _fan(seat.aside, beside.center().x(), beside.top(), 32, beside.width() - 6)
        part = TablePart("discards", number, seat.aside.label)
        rows.append(LaidCards(part, seat.aside, rects, room=beside.width()))
        floor.setRight(beside.left())
    bets += _spots(number, own, grid, floor)
    return LaidSeat(seat, rect, rows, bets, foot - 5 if rows else rect.top() + (62 if height else -6))


def _spots(number: int, spots: Sequence[Spot], grid: list[SpotPlace], floor: QRectF) -> list[LaidBet]:
    if not spots:
        return []
    first, last = _extent(grid)
    across = min(floor.width() / (last - first), 60 if _depth(grid) == 1 and floor.height() > 64 else 110)
    down, left = min(floor.height() / _depth(grid), 96), floor.center().x() - across * (first + last) / 2
    return [
        LaidBet(
            TablePart("spot", number, spot.name),
            spot,
            QRectF(left + place.column * across, floor.top() + place.row * down, place.width * across, down),
            place.shape,
        )
        for spot, place in zip(spots, grid, strict=True)
    ]


def _cards(number: int, seat: SeatView, area: QRectF, headroom: float = _UNDER_NAME) -> list[LaidCards]:
    """The seat's hands side by side, and then its discards."""
    rows, hands, size = [], hands_of(seat), area.height() / ASPECT
    if seat.discards:
        small = max(size * 0.62, 24)
        width = small * (1 + 0.36 * (min(seat.discards, 5) - 1))
        thrown = Zone("", (None,) * seat.discards)
        middle = area.right() - width / 2 if hands else area.center().x()
        rects = _fan(thrown, middle, area.bottom() - small * ASPECT, small, width)
        rows.append(LaidCards(TablePart("discards", number), thrown, rects))
        area = area.adjusted(0, 0, -width - _HAND_GAP, 0)
    spans = [1 + INDEX * max(len(hand.cards) - 1, 1) for hand in hands]
    unit = (area.width() - _HAND_GAP * (len(hands) - 1)) / max(sum(spans), 1)
    size, left, laid = min(size, max(unit, _LEAST_CARD)), area.left(), []
    for hand, span in zip(hands, spans, strict=True):
        rects = _fan(hand, left + span * unit / 2, area.top(), size, span * unit, wraps=bool(seat.hands))
        part = TablePart("hand", number, hand.label)
        laid.append(LaidCards(part, hand, rects, room=span * unit + _HAND_GAP, headroom=headroom))
        left += span * unit + _HAND_GAP
    return laid + rows


def _fan(zone: Zone, middle: float, top: float, size: float, room: float, wraps: bool = False) -> list[QRectF]:
    """Cards overlapping as far as they must. With `wraps`, a second row keeps their indices in sight."""
    marks = marks_of(zone)
    if not marks:
        return [card_rect(middle - size / 2, top, size)]
    across = len(marks)
    if wraps and 1 + INDEX * 0.85 * (across - 1) > room / size:
        across = ceil(across / 2)
    last = size * ASPECT if marks[-1].sideways else size
    pitch = min(size + 3, (room - last) / max(across - 1, 1))
    if marks[-1].sideways:
        pitch = max(pitch, size * INDEX * 0.85)
    rects = [
        card_rect(place % across * pitch, top + place // across * size * 0.56, size, mark.sideways)
        for place, mark in enumerate(marks)
    ]
    return centred(rects, middle)
