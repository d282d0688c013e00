"""The acts of which every round is made: the players' and the dealer's.

The felt can show any of them (`house.table_top`), and a trainee can be asked to make the dealer's.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from casino_trainer.core.cards import Cards
from casino_trainer.core.money import Cents
from casino_trainer.engine.views import Gesture, PartKind
from casino_trainer.engine.wagers import Call
from casino_trainer.shuffler import Place

FLOOR = "floor"  # the place of what the floor person says
BIG_PAYOUT = "floor_call"  # the one reason to call the floor that is no irregularity


@dataclass(slots=True)
class Act:
    place: Place | None  # a seat, a shared hand such as "board", or None for the whole table
    words: str = field(default="", kw_only=True)  # the round's story; empty where it goes without saying

    @property
    def seat(self) -> int | None:
        return self.place if isinstance(self.place, int) else None


@dataclass(slots=True)
class Decide(Act):
    """A player's choice."""

    status: str  # shown at the seat, such as "Draws 2"
    folds: bool = False
    gesture: Gesture | None = None  # a hand signal, shown until the next player acts
    hand: int = 0  # which of a seat's hands
    lasts: bool = False  # the status stays, because the settlement turns on it


@dataclass(slots=True)
class PlaceBet(Act):
    """A player sets a bet to this amount. Zero takes it back."""

    bet: str
    amount: Cents


@dataclass(slots=True)
class Throw(Act):
    """A player lays discards in front of the hand."""

    cards: Cards


@dataclass(slots=True)
class Say(Act):
    """The dealer, or the floor, tells the table something that moves no card or chip."""


@dataclass(slots=True)
class CloseBetting(Act):
    pass


@dataclass(slots=True)
class Shuffle(Act):
    pass


@dataclass(slots=True)
class CutCard(Act):
    """The cut card comes out of the shoe, and is laid beside it."""


@dataclass(slots=True)
class Burn(Act):
    cards: Cards


@dataclass(slots=True)
class DealCards(Act):
    cards: Cards
    up: int = 0  # how many of them, from the first, are face up
    hand: int = 0  # which of a seat's hands
    sideways: bool = False  # the last of them, as on a double


@dataclass(slots=True)
class MoveCards(Act):
    """Cards go from one of a seat's hands to another, as in a split."""

    cards: Cards
    source: int
    hand: int


@dataclass(slots=True)
class ServeDraw(Act):
    """The dealer counts a seat's discards into the tray, and replaces them. None for a player who stands pat."""

    thrown: Cards
    cards: Cards


@dataclass(slots=True)
class TurnUp(Act):
    cards: Cards


@dataclass(slots=True)
class Announce(Act):
    """The dealer calls one fact of a hand, such as its rank."""

    call: Call
    value: str
    why: str = ""
    also_right: tuple[str, ...] = ()  # other values that come to the same thing


@dataclass(slots=True)
class CallFloor(Act):
    reason: str


@dataclass(slots=True)
class Settle(Act):
    """These bets of a seat are decided now. The house's procedure says how each is taken, pushed or paid."""

    bets: tuple[str, ...]


@dataclass(slots=True)
class SettleTable(Act):
    """Every bet that is left is decided now."""


@dataclass(slots=True)
class SettleBet(Act):
    """The dealer takes a bet, pushes it or pays it, as its net is below zero, zero or above."""

    bet: str
    net: Cents
    half: bool = False  # a loss that leaves the player half the bet


@dataclass(slots=True)
class ReturnBet(Act):
    """The dealer gives back chips that are not in play: an uncalled bet, or one in a void round."""

    bet: str
    amount: Cents


@dataclass(slots=True)
class AwardPot(Act):
    """The dealer pushes a pot, or a share of one."""

    shares: dict[int, Cents]


class Task(NamedTuple):
    """A part of one game's routine that takes one key, and no count or call."""

    name: str
    key: str
    label: str
    instruction: str  # "mark the number"
    part: PartKind | Literal[""] = ""  # the part of the table that does it when clicked
    why: str = ""


@dataclass(slots=True)
class Chore(Act):
    """The dealer does a task, or turns to one."""

    task: Task


@dataclass(slots=True)
class Mark(Chore):
    """The dealer sets the marker or the puck on a number. With none, it is lifted or turned off."""

    number: str


@dataclass(slots=True)
class Sweep(Chore):
    """The dealer clears these losing bets together. Each is a seat and a name."""

    bets: tuple[tuple[int, str], ...]


LOCK = Task(
    "lock",
    "K",
    "Lock sensors",
    "lock the sensors",
    part="meter",
    why="Once they are locked, the lamps record who has bet, and no bet can be added.",
)
COLLECT = Task(
    "collect",
    "R",
    "Rack their bets",
    "collect the bets on the sensors, and rack them",
    part="rack",
    why="These bets are taken before the deal, and never go back. That is why they pay “for 1”.",
)
PAY_ENVY = Task(
    "envy",
    "V",
    "Pay Envy",
    "pay Envy, going round every seat",
    why="A player has an Envy hand, so every other player who made the bet is owed a flat sum.",
)


@dataclass(slots=True)
class SetMeters(Act):
    """A progressive's sign changes."""

    meters: tuple[Cents, ...]


@dataclass(slots=True)
class Spin(Act):
    """The ball comes to rest."""

    pocket: str


@dataclass(slots=True)
class Roll(Act):
    dice: tuple[int, ...]


@dataclass(slots=True)
class MoveBet(Act):
    """A bet goes to another place, as a Come bet goes to its number."""

    bet: str
    to: str


@dataclass(slots=True)
class Muck(Act):
    """The dealer clears a hand into the tray."""

    hand: int | None = None  # one of a seat's several; None for all its cards
