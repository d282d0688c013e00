"""Reading seven cards by suit: the best flush, and the longest straight flush."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from casino_trainer.core.cards import ACE, SUIT_NAMES, Card, Cards
from casino_trainer.core.wording import listed

HAND_SIZE, SHORTEST_RUN = 7, 3
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven")
NO_RUN = "fewer_than_three_in_a_row"


class FlushLength(IntEnum):
    """Seven cards always have two of one suit. A hand that is misread may seem to have one."""

    ONE_CARD_FLUSH = 1
    TWO_CARD_FLUSH = 2
    THREE_CARD_FLUSH = 3
    FOUR_CARD_FLUSH = 4
    FIVE_CARD_FLUSH = 5
    SIX_CARD_FLUSH = 6
    SEVEN_CARD_FLUSH = 7


class Flush(NamedTuple):
    """The longer is higher, and then the one with the higher card, from the top."""

    category: FlushLength
    ranks: tuple[int, ...]

    @classmethod
    def of(cls, *ranks: int) -> Flush:
        return cls(FlushLength(len(ranks)), tuple(sorted(ranks, reverse=True)))

    @property
    def line(self) -> str:
        return self.category.name.lower()

    def __str__(self) -> str:
        return f"a {NUMBERS[self.category]}-card flush, {pips(self.ranks)}"


class Run(NamedTuple):
    """Cards of one suit whose ranks are in a row, from the top."""

    cards: Cards

    @property
    def pays(self) -> bool:
        return len(self.cards) >= SHORTEST_RUN

    @property
    def line(self) -> str:
        return run_line(len(self.cards))

    def __str__(self) -> str:
        if not self.pays:
            return "no straight flush"
        ranks = pips(card.rank for card in self.cards)
        return f"a {NUMBERS[len(self.cards)]}-card straight flush, {ranks} of {SUIT_NAMES[self.cards[0].suit]}"


def run_line(length: int) -> str:
    return f"{NUMBERS[length]}_in_a_row" if length >= SHORTEST_RUN else NO_RUN


FLUSH_LINES = tuple(FlushLength(length).name.lower() for length in range(HAND_SIZE, 1, -1))
RUN_LINES = tuple(map(run_line, range(HAND_SIZE, 1, -1)))


def pips(ranks: Iterable[int]) -> str:
    return "-".join(Card(rank, 0).pip for rank in ranks)


@lru_cache(maxsize=256)
def by_suit(cards: Cards) -> tuple[Cards, ...]:
    """Each suit that is held, from its top card down. The best flush is first."""
    suits: list[Cards] = [()] * 4
    for card in sorted(cards, reverse=True):
        suits[card.suit] += (card,)
    return tuple(sorted(filter(None, suits), key=flush_of, reverse=True))


def suit_by_suit(cards: Cards) -> Cards:
    return tuple(card for suit in by_suit(cards) for card in suit)


@lru_cache(maxsize=1 << 14)
def flush_of(suited: Cards) -> Flush:
    return Flush.of(*(card.rank for card in suited))


@lru_cache(maxsize=256)
def best_flush(cards: Cards) -> Flush:
    return flush_of(by_suit(cards)[0])


def suits_in_words(cards: Cards) -> str:
    """`four hearts, two clubs and one spade`."""
    names = ((len(suit), SUIT_NAMES[suit[0].suit]) for suit in by_suit(cards))
    return listed(f"{NUMBERS[count]} {name if count > 1 else name[:-1]}" for count, name in names)


@lru_cache(maxsize=256)
def longest_run(cards: Cards, order: tuple[int, ...] = (*range(ACE, 1, -1), ACE)) -> Run:
    """In any suit. `order` is the ranks that count as in a row: the ace is high or low, and never both."""
    best = Cards()
    for suit in by_suit(cards):
        held, run = {card.rank: card for card in suit}, Cards()
        for rank in order if len(suit) > len(best) else ():
            run = (*run, held[rank]) if rank in held else ()
            best = max(best, run, key=len)
    return Run(best)
