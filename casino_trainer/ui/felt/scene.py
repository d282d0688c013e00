"""What the felt shows, and where each thing lies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from casino_trainer.core.chips import FULL_RACK, Rack
from casino_trainer.engine.views import Faces, SeatView, Spot, TableView
from casino_trainer.ui.felt.card_art import ASPECT

WIDTH, HEIGHT = 1200, 500  # the least room, in the felt's own units
CHIP_KEYS = dict(zip(FULL_RACK, "QASDFGHJKL", strict=True))
PLACARD_WIDTH = 218
_CLOSE_CARD, _CLOSE_SPOT, _GAP = 80, 80, 26


class Scene(NamedTuple):
    view: TableView
    seat: int | None = None  # marked, and shown close up
    bet: str = ""  # the marked spot of that seat, or pot
    rack: Rack = FULL_RACK
    rack_keys: bool = False  # whether chips can be taken now
    seat_keys: Mapping[int, str] = {}  # seats that can be chosen now
    chosen_seats: frozenset[int] = frozenset()
    raised: frozenset[int] = frozenset()  # close-up cards, by place in the hand
    card_notes: Sequence[str] = ()  # a word or key under each close-up card


class Row(NamedTuple):
    label: str
    cards: Faces
    rects: list[QRectF]
    close_up: bool = False


class Circle(NamedTuple):
    spot: Spot
    centre: QPointF
    width: float  # of all the room that it has

    @property
    def rect(self) -> QRectF:
        return QRectF(self.centre.x() - self.width / 2, self.centre.y() - self.width / 2, self.width, self.width)


class Place(NamedTuple):
    """One seat's part of the felt."""

    seat: SeatView
    rect: QRectF
    hand: Row
    aside: Row | None
    circles: list[Circle]
    status_level: float


@dataclass(frozen=True)
class Room:
    """The felt's size in its own units, and the places of its fixtures."""

    width: float
    height: float

    @property
    def rack(self) -> QRectF:
        return QRectF(self.width / 2 - 243, self.height - 76, 486, 72)

    @property
    def shuffler(self) -> QRectF:
        return QRectF(self.rack.right() + 16, self.height - 70, 84, 62)

    @property
    def tray(self) -> QRectF:
        return QRectF(self.rack.left() - 100, self.height - 70, 84, 62)

    @property
    def spare(self) -> float:
        """The height beyond the least."""
        return self.height - HEIGHT

    def chip(self, place: int) -> QRectF:
        return QRectF(self.rack.left() + 8 + 47 * place, self.rack.top(), 47, 72)

    def places(self, seats: Sequence[SeatView]) -> list[Place]:
        # With no bets to lay out, as at a pot's showdown, the hands take the room that empty seats leave.
        bare = not any(seat.spots or seat.aside for seat in seats)
        shares = [(0.55 if seat.button else 0.36) if bare and not seat.cards else 1 for seat in seats]
        pitch = min((self.width - 64) / max(sum(shares), 1), 290 if bare else 215)
        left, places = (self.width - pitch * sum(shares)) / 2, []
        for seat, share in zip(seats, shares, strict=True):
            places.append(self._place(seat, left + pitch * share / 2, pitch * share - 6, bare))
            left += pitch * share
        return places

    def middle(self, scene: Scene) -> tuple[list[Row], list[Circle]]:
        """The working area: the marked seat close up, beside the board, the dealer's hand and the pots."""
        view = scene.view
        seat = view.seats[scene.seat] if scene.seat is not None else SeatView("")
        hands = [(seat.name, seat.cards, True)] * bool(seat.cards) + [
            (zone.label, zone.cards, False) for zone in view.zones
        ]
        span = sum(_offsets(cards, own)[-1] + _CLOSE_CARD + _GAP for _, cards, own in hands) - _GAP
        room = self.width - 2 * (PLACARD_WIDTH + 42)
        spots, bets = list(view.pots), [spot for spot in seat.spots if spot.amount or spot.chips or spot.paid]
        # The bets come close up too, unless the cards would shrink for it.
        if not hands or (not spots and span + _GAP + len(seat.spots) * _CLOSE_SPOT < room * 1.2):
            spots += seat.spots if bets else ()
        widths = [_CLOSE_SPOT * (1 + max(0, len(spot.chips) - 1) // 20 * 0.7) for spot in spots]
        span += _GAP + sum(widths) if spots else 0
        scale = min(room / max(span, 1), 1.1 + self.spare / 500)
        left, level = (self.width - span * scale) / 2, 336 + self.spare * 0.6
        rows, circles, size = [], [], _CLOSE_CARD * scale
        for label, cards, own in hands:
            top = level - size * ASPECT / 2
            rects = [QRectF(left + offset * scale, top, size, size * ASPECT) for offset in _offsets(cards, own)]
            rows.append(Row(label, cards, rects[: len(cards)], own))
            left = rects[-1].right() + _GAP * scale
        for spot, width in zip(spots, widths, strict=True):
            centre = QPointF(left + width * scale / 2, level + 18 * scale)
            circles.append(Circle(spot, centre, _CLOSE_SPOT * scale))
            left += width * scale
        return rows, circles

    def _place(self, seat: SeatView, middle: float, width: float, bare: bool) -> Place:
        from_middle = min(1.15, abs(middle - self.width / 2) / (self.width / 2 - 127))
        top = 27 + (56 + self.spare * 0.3) * from_middle**2
        size = min(76, width / max(1 + 0.56 * (len(seat.cards) - 1), 2.6)) if bare else min(52, width / 3.4)
        hand = Row("", seat.cards, _fan(len(seat.cards), middle, top + 24, size, width - 10))
        foot = top + 24 + size * ASPECT
        if bare:
            status = foot + 14 if seat.cards else top + 36
            return Place(seat, QRectF(middle - width / 2, top, width, status + 14 - top), hand, None, [], status)
        level = foot + 36
        aside_width = width * 0.56 if seat.aside and seat.aside.cards else 0
        pitch = min(52, (width - aside_width) / max(len(seat.spots), 1))
        first = middle - aside_width / 2 - pitch * (len(seat.spots) - 1) / 2
        circles = [Circle(spot, QPointF(first + n * pitch, level), pitch) for n, spot in enumerate(seat.spots)]
        aside = None
        if seat.aside and aside_width:
            centre = middle + (width - aside_width) / 2 if seat.spots else middle
            aside = Row(
                seat.aside.label,
                seat.aside.cards,
                _fan(len(seat.aside.cards), centre, level - 26, 32, aside_width - 6),
            )
        rect = QRectF(middle - width / 2, top, width, level + 47 - top)
        return Place(seat, rect, hand, aside, circles, foot - 5 if seat.cards else top + 62)


def _fan(count: int, middle: float, top: float, size: float, room: float) -> list[QRectF]:
    pitch = min(size + 3, (room - size) / max(count - 1, 1))
    left = middle - (size + pitch * (count - 1)) / 2
    return [QRectF(left + place * pitch, top, size, size * ASPECT) for place in range(count)]


def _offsets(cards: Faces, spread: bool) -> list[float]:
    """Where each card of a close-up row starts. A card's back needs little room."""
    offsets = [0.0]
    for card in cards[:-1]:
        offsets.append(offsets[-1] + (_CLOSE_CARD + 4 if card or spread else _CLOSE_CARD * 0.45))
    return offsets
