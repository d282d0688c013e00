"""A table described as data, so that one renderer draws every game."""

from collections.abc import Iterable
from typing import NamedTuple

from casino_trainer.core.cards import Card
from casino_trainer.core.chips import Stack
from casino_trainer.core.money import Cents

Faces = tuple[Card | None, ...]  # None is a card that lies face down
TAKEN = "Take"  # the note on a bet that the dealer has collected


class Zone(NamedTuple):
    """A labelled row of cards: the dealer's hand, the board, a seat's discards."""

    label: str
    cards: Faces


class Spot(NamedTuple):
    """A printed betting circle, or a pot."""

    name: str
    label: str
    amount: Cents = 0
    bonus: bool = False
    paid: Cents = 0  # winnings set beside the bet
    note: str = ""  # one short word over the spot, such as "Push"
    chips: Stack = ()  # given only to hide the amount, when the chips themselves are to be read


class SeatView(NamedTuple):
    name: str
    cards: Faces = ()  # at most seven
    spots: tuple[Spot, ...] = ()  # at most five
    status: str = ""  # "Draws 2", "All in"
    out: bool = False  # folded, settled or empty: drawn dimmed
    stack: Cents | None = None
    button: bool = False
    aside: Zone | None = None  # cards set apart from the hand, such as open discards


class Panel(NamedTuple):
    """One section of the placard."""

    heading: str
    rows: tuple[tuple[str, str], ...]


class TableView(NamedTuple):
    title: str
    legend: str = ""  # the rule printed on the felt
    seats: tuple[SeatView, ...] = ()  # from the dealer's left; at most eight
    zones: tuple[Zone, ...] = ()
    pots: tuple[Spot, ...] = ()
    placard: tuple[Panel, ...] = ()
    stub: int = 0
    tray: int = 0
    notice: str = ""  # set large where the seats would be, when a question has no players

    def with_seat(self, number: int, seat: SeatView) -> TableView:
        return self._replace(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


def face_down(cards: Iterable[Card | None]) -> Faces:
    return tuple(None for _ in cards)


def seat_name(seat: int) -> str:
    """Seats count from 0 in code and from 1 on the felt."""
    return f"Seat {seat + 1}"
