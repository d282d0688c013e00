"""The values in which house games state their rules."""

from collections.abc import Mapping
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from casino_trainer.core.cards import Cards
from casino_trainer.core.money import Cents, Odds
from casino_trainer.engine.paytable import Prize
from casino_trainer.engine.table_rules import Rules

# The facts that decide a seat's bets, such as {"hand": "two_pair"}. A misreading is one with a fact changed.
Reading = Mapping[str, str]

BOARD, DEALER = "board", "dealer"  # the shared hands of the poker games
EXTRA = "extra"  # the place of cards that are dealt for a side bet alone
ENVY = "envy"  # an award, its section of a pay table, and the fact that decides it
METERS = "meters"  # in a round's stakes, the cents on each of a progressive's meters
NO_COMMISSION = Fraction()


class Placed(Enum):
    OPENING = auto()  # before the deal, equal to the game's base bet
    LATER = auto()  # by a move
    SIDE = auto()  # before the deal, optional and of any size. A game with no base bet has only these
    NEVER = auto()  # an award on another bet, with no stake of its own


class Wager(NamedTuple):
    name: str
    label: str
    placed: Placed
    bonus: bool = False  # settled after the main bets
    survives_fold: bool = False
    long_label: str = ""  # where the felt has room only for a short one
    alone: bool = False  # a side bet that may be played without the main game
    section: str = ""  # of the pay table, where that is not the bet's own name
    on: str = ""  # the bet on which an award is made, where that is not the base bet
    collected: bool = False  # before the deal, so that any win is an award on it
    uncapped: bool = False  # paid to the cent, outside the house's maximum payout
    price: Cents = 0  # the one size at which a table takes it, if it has one
    hand: int | None = None  # of a seat's several hands, the one that it rides on
    printed: bool = True  # if not, it has a spot only once it is made
    surrenders: bool = False  # it can lose by half
    short_pays: bool = False  # at 6 to 5, the house's policy for odd amounts applies
    summed: bool = False  # several bets that are paid as one total, so that its odds mean nothing
    markable: bool = False  # its commission may be marked in a box, to be collected later
    limited: bool = True  # whether the table's minimum and maximum apply to it
    ranged: bool = False  # it may be any amount from the least of its moves to the most, not only theirs

    @property
    def includes_stake(self) -> bool:
        """Whether it is the win of a collected bet, and so pays "for 1"."""
        return bool(self.on) and self.section == self.on

    @property
    def called(self) -> str:
        """The bet's name in a sentence, after "the"."""
        return self.long_label or self.label


class Call(NamedTuple):
    """A fact of the reading that the dealer says aloud before touching a bet."""

    name: str
    label: str
    options: tuple[str, ...]  # the best for the player first
    place: str = ""  # the shared hand that it is about, if it is made once for the whole table
    instruction: str = ""  # what the dealer is asked to do, where "call the hand" will not do
    labels: Mapping[str, str] = {}  # by option, where its name will not do
    keys: Mapping[str, str] = {}  # by option. Without them, hands get their usual keys and the rest an initial
    hand: int | None = None  # of a seat's several hands, the one that it is about
    unless: tuple[str, str] | None = None  # an earlier call, and the answer to it that makes this one needless
    picks: int = 0  # where the options are a shared hand's cards: how many are picked. Spaces part them in a value


class Position(NamedTuple):
    """One seat's cards and bets. Before the showdown, it holds only the cards that the seat can see."""

    hand: Cards
    bets: Mapping[str, Cents]
    folded: bool = False
    board: Cards = ()
    dealer: Cards = ()
    discards: Cards = ()
    street: int = 0  # how many rounds of decisions are past
    shared: Mapping[str, Cards] = {}  # every hand that belongs to no seat, the board and the dealer's among them
    other_hands: tuple[Cards, ...] = ()  # at this seat, after a split
    others: tuple[Cards, ...] = ()  # the other players' hands at the showdown, where they may earn this seat Envy
    meters: tuple[Cents, ...] = ()  # a progressive's, as they stand at this seat's turn to be paid
    active: int = 0  # which of `hands` is being played
    played: tuple[str, ...] = ()  # the kinds of the seat's moves, where its bets do not tell them
    rules: Rules | None = None  # where the table decides which moves there are

    @property
    def hands(self) -> tuple[Cards, ...]:
        return self.hand, *self.other_hands

    facts: Mapping[str, str] = {}  # with no cards: what the dice or the wheel gave, and the point


class Due(NamedTuple):
    odds: Odds
    reason: str


class BetResult(NamedTuple):
    wager: Wager
    stake: Cents
    odds: Odds  # after any commission
    net: Cents
    reason: str
    commission: Fraction = NO_COMMISSION  # the share of the win that the house has kept
    prize: Prize | None = None  # a win that is not at odds to one

    @property
    def half(self) -> bool:
        """Whether the bet loses, and the player keeps half."""
        return -self.odds.denominator < self.odds.numerator < 0  # comparing fractions is slow

    working: str = ""  # how the net is reached, where it is not just the stake at its odds
    marked: Cents = 0  # commission that is not taken out of the net, and so is still owed


class Settlement(NamedTuple):
    reading: Reading
    results: tuple[BetResult, ...]  # from the last bet placed back to the first, then the bonuses
    collected: Cents = 0  # stakes that were taken before the deal, where `results` leaves them out

    @property
    def net(self) -> Cents:
        return sum(result.net for result in self.results) - self.collected - self.marked

    @property
    def marked(self) -> Cents:
        return sum(result.marked for result in self.results)

    @property
    def exact(self) -> Fraction:
        """The net before any rounding to the cent."""
        return sum((result.stake * result.odds for result in self.results), Fraction())

    @property
    def winnings(self) -> Cents:
        return sum(result.net for result in self.results if result.net > 0)


class Misreading(NamedTuple):
    """A way in which dealers get this position wrong, and what they would pay if they did."""

    kind: str  # as the log files it, such as "joker_fully_wild"
    text: str  # the correction, in a dealer's words
    reading: Reading
    odds: Mapping[str, Odds] = {}  # bets settled wrongly even for that reading
    nets: Mapping[str, Cents] = {}  # the same, where the slip is in the amount as it is paid
