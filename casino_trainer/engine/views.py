"""A table described as data, so that one renderer draws every game.

The table is seen from the dealer's side: the seats lie along the top, and left and right are the dealer's.
"""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from casino_trainer.core.cards import Card
from casino_trainer.core.chips import STANDARD_COLOURS, Stack
from casino_trainer.core.money import Cents
from casino_trainer.engine.layout_views import SharedLayout

Faces = tuple[Card | None, ...]  # None is a card that lies face down
TAKEN = "Take"  # the note on a bet that the dealer has collected
HALVED = "Half"  # the same, where the player keeps half

type SpotShape = Literal["circle", "box", "diamond", "band", "arc"]
type ArcColour = Literal["plain", "yellow", "red"]
type Gesture = Literal["tap", "wave", "one_finger", "two_fingers", "draw_line"]
type PartKind = Literal[
    "seat",
    "hand",
    "discards",
    "spot",
    "zone",
    "placard",
    "rack",
    "chip",
    "shuffler",
    "tray",
    "floor",
    "cash",
    "slip",
    "meter",
    "place",
    "marker",
    "wheel",
    "dice",
    "commission",
]


class TablePart(NamedTuple):
    """Something on the table, to highlight or as it was clicked.

    A "seat", "hand" or "discards" has a `seat`; one of several hands has its label as `name`.
    A "spot" has a `name`, and a `seat` unless it is a pot. A "zone" has its label as `name`.
    The "placard" may have a section's heading as `name`, and a `row`.
    A "place" is where the bet of that `name` goes on a shared layout, whether or not chips lie there.
    A "commission" box has a `seat`.
    A "chip" is a column of the rack. The "shuffler" is the shoe, where there is one.

    A highlight covers all that fits what it gives: `TablePart("spot", name="ante")` is every seat's Ante.
    """

    kind: PartKind
    seat: int | None = None
    name: str = ""
    row: str = ""  # the name of a placard's row: "Flush"
    card: int | None = None  # one card of a hand or a zone, by its place
    chip: Cents | None = None

    def covers(self, other: TablePart) -> bool:
        return all(mine in (None, "", theirs) for mine, theirs in zip(self, other, strict=True))


class CardMark(NamedTuple):
    """How one card lies, and what is said of it."""

    lifted: bool = False  # it plays
    dimmed: bool = False  # it does not
    becomes: str = ""  # what a joker stands for: "A", "9♠"
    label: str = ""  # "9 beats 8"
    sideways: bool = False  # a double's card, or baccarat's third


class Spot(NamedTuple):
    """A printed betting spot, or a pot. Chips that are not given are cut from the rack to make their amount."""

    name: str
    label: str
    amount: Cents = 0
    bonus: bool = False
    paid: Cents = 0  # winnings set beside the bet
    note: str = ""  # one short word over the spot, such as "Push"
    chips: Stack = ()  # exactly what was bet, from the bottom up
    show_amount: bool | None = None  # None shows it unless `chips` are given
    paid_chips: Stack = ()  # exactly what was paid
    show_paid: bool = True  # off, nothing adds up the chips that were paid
    due: Cents | None = None  # what should have been paid, shown beside what was
    broken_down: bool = False  # cut into piles by colour, to be read
    hand: int | None = None  # of a seat's `hands`, the one in front of which it lies


class Zone(NamedTuple):
    """A labelled row of cards: the dealer's hand, the board, or one of a seat's several hands."""

    label: str
    cards: Faces
    caption: str = ""  # a total or a call: "7", "Natural 9", "Pair of nines"
    marks: tuple[CardMark, ...] = ()  # in step with the cards; it may stop short
    active: bool = False  # the hand that is being played


class SpotPlace(NamedTuple):
    """Where a spot is printed at every seat, on a grid of up to three rows. Halves set it between others."""

    name: str
    column: float  # of its left edge, from the dealer's left
    row: float = 0  # 0 is nearest the player
    shape: SpotShape = "circle"  # an arc is printed right across the table, along its whole row
    width: float = 1  # in columns
    colour: ArcColour = "plain"
    beside_hand: bool = False  # it lies next to the bet on a seat's hand, until splits need the room


class SeatView(NamedTuple):
    name: str
    cards: Faces = ()  # at most seven
    spots: tuple[Spot, ...] = ()  # at most nine
    status: str = ""  # "Draws 2", "All in"
    out: bool = False  # folded, settled or empty: drawn dimmed
    stack: Cents | None = None
    button: bool = False
    aside: Zone | None = None  # cards set apart from the hand, such as open discards
    marks: tuple[CardMark, ...] = ()  # in step with the cards
    hands: tuple[Zone, ...] = ()  # up to four, in place of `cards`: split hands, or a front and a back
    discards: int = 0  # cards thrown face down, and not yet collected
    says: str = ""  # a few words
    gesture: Gesture | None = None  # a hand signal

    def without_cards(self) -> SeatView:
        return self._replace(cards=(), hands=())


class Panel(NamedTuple):
    """One section of the placard."""

    heading: str
    rows: tuple[tuple[str, str], ...]


class Slip(NamedTuple):
    """A paper form lying on the felt."""

    heading: str
    rows: tuple[tuple[str, str], ...]
    signatures: tuple[tuple[str, str], ...] = ()  # who must sign, and the name written there, if any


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
    layout: tuple[SpotPlace, ...] = ()  # spots that it leaves out are set in rows
    shoe: bool = False  # in place of the shuffler
    chip_colours: str = STANDARD_COLOURS  # one of `chips.COLOUR_SETS`
    floor_says: str = ""  # the floor person, at the table's edge
    highlights: tuple[TablePart, ...] = ()
    cash: tuple[Cents, ...] = ()  # banknotes spread on the felt
    slip: Slip | None = None
    cards_at_seats: bool = True  # if not, as in baccarat, the spots take the room
    shared_layout: SharedLayout | None = None  # the seats' spots lie on it, and not at the seats
    meters: tuple[Cents, ...] = ()  # on a progressive's sign, the largest first
    cut_card: bool = False  # it has come out of the shoe
    commission_boxes: tuple[Cents, ...] = ()  # what each seat owes, at a table where it is marked

    def with_seat(self, number: int, seat: SeatView) -> TableView:
        return self._replace(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_spot(self, number: int, spot: Spot) -> TableView:
        """In place of that seat's spot of the same name, or else after its others."""
        seat = self.seats[number]
        spots = {each.name: each for each in seat.spots} | {spot.name: spot}
        return self.with_seat(number, seat._replace(spots=tuple(spots.values())))


def face_down(cards: Iterable[Card | None]) -> Faces:
    return tuple(None for _ in cards)


def lift(cards: Faces, playing: Collection[int]) -> tuple[CardMark, ...]:
    """Marks that lift the cards in these places, and dim the rest."""
    return tuple(CardMark(place in playing, place not in playing) for place in range(len(cards)))


def seat_name(seat: int) -> str:
    """Seats count from 0 in code and from 1 on the felt."""
    return f"Seat {seat + 1}"
