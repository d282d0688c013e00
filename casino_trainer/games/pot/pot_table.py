"""The state of one deal, and the dealer's own acts on it: giving cards, taking them in, sweeping bets."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from casino_trainer.core.cards import Card, Cards, cards_in_words
from casino_trainer.core.money import Cents, dollars, shows_currency
from casino_trainer.engine.acts import AwardPot, DealCards, Decide, Muck, PlaceBet, ReturnBet, Say, Shuffle, TurnUp
from casino_trainer.engine.phase import Table
from casino_trainer.engine.views import Zone
from casino_trainer.games.pot.goals import Goal, Openers
from casino_trainer.games.pot.showdown import Contender, Contest, Showdown
from casino_trainer.games.pot.stakes import Stakes
from casino_trainer.shuffler import Place, Shuffler


@dataclass(slots=True, eq=False)
class Seat:
    number: int
    name: str
    stack: Cents
    folded: bool  # or never dealt in
    hand: Cards = ()
    stacked: Cards = ()  # those of the hand whose order is fixed
    front: Cents = 0  # bet in this betting round
    paid: Cents = 0  # swept into the pot
    side: Cents = 0  # swept into Outhouse's two-card pot
    banked: Cents = 0  # won while all in, and out of play until the deal ends
    declared: str = ""
    mucked: int = 0  # see Contender
    drawn: tuple[int, ...] = ()  # how many cards on each draw
    pushes: int = 0  # bets and raises since the latest draw, flop, turn or river
    status: str = ""
    aside: Zone | None = None  # face up, for all to see

    @property
    def draws(self) -> int:
        return len(self.drawn)

    def choosable(self, kind: str, up: set[Card]) -> Cards:
        """The cards that this kind of action may name: a card is rolled or stacked only once."""
        used = up if kind == "roll" else self.stacked
        return tuple([card for card in self.hand if card not in used]) if used else self.hand


class Thrown(NamedTuple):
    """Cards in the discard tray."""

    seat: int | None
    what: str  # "discards", "folded hand", "burn card", "spare pile" or "two-card hand"
    cards: Cards
    seen: Cards  # those of them that were face up
    draw: int  # how many draws had begun

    def seen_by(self, seat: int) -> Cards:
        return self.cards if seat == self.seat else self.seen


class Reshuffle(NamedTuple):
    actions: int  # how many had been applied, counting the one that led to it
    seat: int | None  # who was waiting for cards; None for the board, or when the game's rule calls for it
    wanted: int  # 0 when the game's rule calls for it
    stub: int  # cards that were left, and are shuffled in too
    included: tuple[Thrown, ...]
    held: tuple[Thrown, ...]  # kept out: discards whose owners have not yet had their new cards


# The same few acts make up most of every deal, and none is changed once made.
_bet = lru_cache(maxsize=1024)(PlaceBet)


@lru_cache(maxsize=4096)
def _decision(seat: int, name: str, status: str, detail: str, folds: bool) -> Decide:
    return Decide(seat, status, folds, words=f"{name} {status[0].lower()}{status[1:]}{detail}.")


@shows_currency
@lru_cache(maxsize=1024)
def with_amount(verb: str, amount: Cents) -> str:
    return f"{verb} {dollars(amount)}"


class PotTable(Table):
    def __init__(self, goal: Goal, stakes: Stakes, shuffler: Shuffler) -> None:
        super().__init__(shuffler)
        self.goal, self.stakes, self.limits = goal, stakes, stakes.limits
        self.seats = [
            Seat(number, stakes.names[number], stack, number not in stakes.dealt_in)
            for number, stack in enumerate(stakes.stacks)
        ]
        self.first = (stakes.button + 1) % len(self.seats)
        self.live = [seat for seat in self.seats[self.first :] + self.seats[: self.first] if not seat.folded]

        self.dead = stakes.carry
        self.level: Cents = 0  # the bet to match
        self.cost = 1  # chips spent for each chip bet: 2 while a two-card pot is open
        self.blinds: list[Seat] = []  # who posted live money, in order
        self.lead: Seat | None = None  # the opener, or the winner of a two-card pot
        self.openers: Openers | None = None
        self.passed = False
        self.sides: list[Showdown] = []

        self.up: set[Card] = set()
        self.board: Cards = ()
        self.ghost: Cards = ()
        self.burn: Cards = ()
        self.piles: dict[int, Cards] = {}
        self.draws = 0
        self.tray: list[Thrown] = []
        self.held: list[Thrown] = []
        self.reshuffles: list[Reshuffle] = []

    @property
    def pot(self) -> Cents:
        """All the money in play, bets in front included."""
        return self.dead + sum([seat.paid + seat.side + seat.front * self.cost for seat in self.seats])

    @property
    def decided(self) -> bool:
        return self.passed or len(self.live) < (1 if self.goal.ghost else 2)

    def contest(self) -> Contest:
        seats = [Contender(s.name, s.hand, s.paid, s.folded, s.declared, s.mucked) for s in self.seats]
        cap = self.stakes.options.get("cap", 0)
        ghost = self.ghost if len(self.live) == 1 else ()
        name = "main pot" if self.cost > 1 else "pot"
        return Contest(
            self.goal, tuple(seats), self.limits.chip, self.board, self.dead, self.first, ghost, cap, name
        )

    def starting_at(self, number: int) -> list[Seat]:
        """The live seats clockwise, from this one or the next after it."""
        return [seat for seat in self.seats[number:] + self.seats[:number] if seat in self.live]

    def say(self, text: str) -> None:
        self.acts.append(Say(None, words=text))

    def turn_up(self, place: Place, cards: Cards, words: str = "") -> None:
        self.up.update(cards)
        self.acts.append(TurnUp(place, cards, words=words))

    def award(self, result: Showdown) -> None:
        self.acts += [Say(None, words=reason) for reason in result.reasons]
        self.acts.append(AwardPot(None, {seat: won for seat, won in enumerate(result.won) if won}))

    def tell(self, seat: Seat, status: str, detail: str = "") -> None:
        """Record what a seat did, which is its status until it acts again."""
        seat.status = status
        self.acts.append(_decision(seat.number, seat.name, status, detail, seat.folded))

    def spendable(self, seat: Seat) -> Cents:
        """The most that a seat can add to its bet."""
        return seat.stack if self.cost == 1 else seat.stack // (self.cost * self.limits.chip) * self.limits.chip

    def put(self, seat: Seat, amount: Cents) -> Cents:
        """Add to a seat's bet, or put it all in for less."""
        if amount * self.cost > seat.stack:
            amount = self.spendable(seat)
        seat.stack -= amount * self.cost
        seat.front += amount
        self.acts.append(_bet(seat.number, "bet", seat.front))
        return amount

    def sweep(self) -> None:
        """Give back an uncalled bet, and gather the rest."""
        self.level = 0
        called = most = 0
        for seat in self.seats:
            if seat.front > called:
                called, most = (most, seat.front) if seat.front > most else (seat.front, most)
        if most > called:
            seat = next(seat for seat in self.seats if seat.front == most)
            back = (most - called) * self.cost
            seat.front, seat.stack = called, seat.stack + back
            words = f"{seat.name} takes back {dollars(back)} that nobody called."
            self.acts.append(ReturnBet(seat.number, "bet", back, words=words))
        if called:
            for seat in self.seats:
                seat.paid += seat.front
                seat.side += seat.front * (self.cost - 1)
                seat.front = 0

    def take(self, count: int, place: Place, up: bool = False) -> Cards:
        """Cards from the shuffler, after a reshuffle if the stub is short."""
        if count > self.shuffler.remaining:
            self.reshuffle(place if isinstance(place, int) else None, count)
        cards = self.shuffler.deliver(count, place)
        self.acts.append(DealCards(place, cards, count if up else 0))
        if up:
            self.up.update(cards)
        return cards

    def thrown(self, seat: Seat | None, what: str, cards: Cards) -> Thrown:
        seen = tuple([card for card in cards if card in self.up]) if self.up else ()
        return Thrown(seat.number if seat else None, what, cards, seen, self.draws)

    def muck(self, thrown: Thrown) -> None:
        self.shuffler.discard(thrown.cards)
        if thrown.seen:
            self.up.difference_update(thrown.seen)
        self.tray.append(thrown)

    def retire(self, seat: Seat, status: str) -> None:
        """Take a seat out of the deal, and its cards in."""
        self.live.remove(seat)
        self.muck(self.thrown(seat, "folded hand", seat.hand))
        seat.hand, seat.folded = (), not seat.mucked
        self.tell(seat, status)
        self.acts.append(Muck(seat.number))

    def give_up(self, seat: Seat, status: str) -> None:
        """Retire a seat that has matched every bet. The last to leave a side pot keeps it."""
        seat.mucked = 1 + max(other.mucked for other in self.seats)
        self.retire(seat, status)

    def reshuffle(self, seat: int | None = None, wanted: int = 0) -> None:
        if not self.tray:
            return
        stub, count = self.shuffler.remaining, len(self.shuffler.tray)
        self.reshuffles.append(Reshuffle(len(self.actions), seat, wanted, stub, tuple(self.tray), tuple(self.held)))
        self.shuffler.reshuffle()
        self.tray, self.burn = [], ()
        for each in self.seats:
            each.aside = None
        words = f"{'The stub is short. ' if wanted else ''}The tray, {cards_in_words(count)}, is shuffled back in."
        self.acts.append(Shuffle(None, words=words))
