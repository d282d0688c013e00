"""The card shuffler: a deck or a shoe, delivered in packets, with a discard tray. It throws the dice too."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypedDict

from casino_trainer.core.cards import Card, Cards, spell, without
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import TrainerError

Place = int | str  # a seat, or a place such as "board" or "dealer"


class CardOrder(TypedDict, total=False):
    """The ways to fix what a Shuffler deals."""

    stacked: Iterable[Card]
    reserved: Mapping[Place, Sequence[Card]]
    numbers: Iterable[int]


class Cut(NamedTuple):
    """Where a shoe's cut card lies."""

    behind: int  # cards
    more_rounds: int = 0  # dealt after the round in which it shows


class MisdealError(TrainerError):
    """The cards do not add up."""


class Shuffler:
    """A shuffled deck that knows where each of its cards is.

    `stacked` cards come out first, in order and across reshuffles, so `dealt` of one round replays it.
    `reserved` cards wait for one place, which lets a drill give a seat a rare hand in a legal round.
    """

    def __init__(
        self,
        deck: Cards,
        chance: Chance | None = None,
        *,
        stacked: Iterable[Card] = (),
        reserved: Mapping[Place, Sequence[Card]] | None = None,
        numbers: Iterable[int] = (),  # what the dice or the wheel are to give first
        cut: Cut | None = None,  # makes it a shoe, which lasts from round to round
    ) -> None:
        self._deck, self.size, self.cut = deck, len(deck), cut
        self._past_cut = 0  # rounds begun since the cut card showed
        self._chance = chance or Chance()
        self._stacked = deque(stacked)
        self._reserved = {place: deque(cards) for place, cards in reserved.items()} if reserved else {}
        self._stub = list(without(deck, chain(*self._reserved.values())) if reserved else deck)
        self._shuffled = False
        self._out: list[Card] = []
        self.tray: list[Card] = []
        self.dealt: list[Card] = []
        self._fixed = list(numbers)
        self.thrown: list[int] = []

    @property
    def remaining(self) -> int:
        return len(self._deck) - len(self._out) - len(self.tray)

    def for_next_round(self) -> Shuffler:
        """A fresh shuffle, unless this is a shoe with rounds left in it. Then the table's cards go to the tray."""
        following = Shuffler(self._deck, self._chance, cut=self.cut)
        if self.cut and (past := self._past_cut + (self.remaining < self.cut.behind)) <= self.cut.more_rounds:
            following._stub, following._shuffled, following._past_cut = self._stub[:], self._shuffled, past
            following.tray = self.tray + self._out
        return following

    def deliver(self, size: int, place: Place = "") -> Cards:
        """The next packet."""
        if size > len(self._stub) and size > self.remaining:
            raise MisdealError(f"{size} cards are wanted, and the stub has {self.remaining}.")
        if size and not (self._stacked or self._reserved):  # the usual case, in one cut
            stub = self._stub if self._shuffled else self._shuffle()
            packet = tuple(stub[: -size - 1 : -1])
            del stub[-size:]
        else:
            packet = tuple([self._next(place) for _ in range(size)])
        self._out += packet
        self.dealt += packet
        return packet

    def throw(self, sides: int) -> int:
        """A die's face or a wheel's pocket, from 1. `thrown` of one round replays it."""
        number = self._fixed.pop(0) if self._fixed else 1 + self._chance.below(sides)
        if not 1 <= number <= sides:
            raise MisdealError(f"{number} cannot come up where there are {sides} numbers.")
        self.thrown.append(number)
        return number

    def discard(self, cards: Iterable[Card]) -> None:
        thrown, out = tuple(cards), self._out[:]
        try:
            for card in thrown:
                out.remove(card)
        except ValueError:
            raise MisdealError(f"Not all of {spell(thrown)} are on the table.") from None
        self._out = out
        self.tray += thrown

    def reshuffle(self) -> None:
        """Shuffle the tray in with what is left of the stub."""
        self._stub += self.tray
        self.tray = []
        self._shuffled = False

    def count_down(self, on_table: Iterable[Card]) -> None:
        """Prove that the stub, the tray and the cards on the table are exactly the cards that it began with."""
        found = Counter([*self._stub, *self.tray, *on_table])
        for cards in self._reserved.values():
            found.update(cards)
        whole = Counter(self._deck)
        if found != whole:
            missing, extra = spell((whole - found).elements()), spell((found - whole).elements())
            raise MisdealError(f"The deck is wrong. Missing: {missing or 'none'}. Extra: {extra or 'none'}.")

    def _next(self, place: Place) -> Card:
        if self._stacked:
            card = self._stacked.popleft()
            try:
                self._stub.remove(card)
            except ValueError:
                raise MisdealError(f"The stacked {card} is not in the stub.") from None
            return card
        if waiting := self._reserved.get(place):
            return waiting.popleft()
        if not self._stub:
            # The last cards of the deck were held for a place that never asked for them.
            return next(cards for cards in self._reserved.values() if cards).pop()
        return (self._stub if self._shuffled else self._shuffle()).pop()

    def _shuffle(self) -> list[Card]:
        """This waits for the first free card, so that replaying a stored round costs no shuffle."""
        self._stub, self._shuffled = self._chance.shuffled(self._stub), True
        return self._stub
