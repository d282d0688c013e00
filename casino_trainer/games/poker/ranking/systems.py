"""Every way of ranking a hand in the pot games, behind one interface."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any, Protocol

from casino_trainer.core.cards import Card, Cards
from casino_trainer.games.poker.ranking.badugi import BadugiHand, badugi_cards, rank_badugi
from casino_trainer.games.poker.ranking.high import Category, HighHand, by_sets, rank_ranks
from casino_trainer.games.poker.ranking.low import ace_to_five, deuce_to_seven
from casino_trainer.games.poker.ranking.three_card import ThreeCardHand, rank_three


class Value(Protocol):
    """A ranked hand. The greater is the better, and `str` calls it as a dealer does."""

    @property
    def category(self) -> int: ...
    @property
    def ranks(self) -> tuple[int, ...]: ...
    @property
    def line(self) -> str: ...
    def __hash__(self) -> int: ...
    def __lt__(self, other: Any, /) -> bool: ...
    def __gt__(self, other: Any, /) -> bool: ...
    def __ge__(self, other: Any, /) -> bool: ...


@dataclass(frozen=True, eq=False)
class Ranking:
    brief: str
    size: int
    by_ranks: Callable[[tuple[int, ...], bool], Value]  # from sorted ranks, and whether the cards share a suit
    rule: str
    low: bool = False
    ace_low: bool = False

    def __call__(self, cards: Sequence[Card]) -> Value:
        suited = len({suit for rank, suit in cards if rank}) == 1
        return self.by_ranks(tuple(sorted([card[0] for card in cards])), suited)

    def playing(self, cards: Cards) -> Cards:
        """Those of a hand's cards that count."""
        return cards


class _Badugi(Ranking):
    """Here each card's suit matters, so `by_ranks` ranks only the cards that play."""

    def __call__(self, cards: Sequence[Card]) -> Value:
        return rank_badugi(cards)

    def playing(self, cards: Cards) -> Cards:
        return badugi_cards(cards)


def with_board[T](hole: Sequence[T], board: Sequence[T], from_hole: Sequence[int]) -> Iterator[tuple[T, ...]]:
    """Each five-card hand that takes one of these numbers of cards from the hole. Omaha takes exactly two."""
    for count in from_hole:
        for own in combinations(hole, count):
            for shared in combinations(board, 5 - count):
                yield own + shared


def _no_flush(ranks: tuple[int, ...], suited: bool) -> HighHand:
    hand = rank_ranks(ranks, suited)
    return by_sets(ranks) if hand.category is Category.FLUSH else hand


@cache
def _three_card(ranks: tuple[int, ...], suited: bool) -> ThreeCardHand:
    return rank_three([Card(rank, 0 if suited else suit) for suit, rank in enumerate(ranks)])


HIGH = Ranking("Poker hands", 5, rank_ranks, "Hands rank as in ordinary poker.")
NO_FLUSH = Ranking(
    "No flushes", 5, _no_flush, "A plain flush is only its high cards; a straight flush still counts."
)
TWO_CARD = Ranking("A pair is best", 2, rank_ranks, "Of two cards, a pair beats high cards; nothing else counts.")
THREE_CARD = Ranking(
    "Straight beats flush",
    3,
    _three_card,
    "From the top: straight flush, three of a kind, straight, flush, pair, high card. "
    "A-2-3 is the lowest straight.",
)
ACE_TO_FIVE = Ranking(
    "Ace to five",
    5,
    ace_to_five,
    "For low the ace is the lowest card and straights and flushes are ignored, so 5-4-3-2-A is best.",
    low=True,
    ace_low=True,
)
THREE_CARD_LOW = Ranking(
    "3-2-A is best",
    3,
    ace_to_five,
    "The ace is the lowest card and straights and flushes are ignored, so 3-2-A is best.",
    low=True,
    ace_low=True,
)
BADUGI = _Badugi(
    "4-3-2-A, four suits",
    4,
    BadugiHand.of,
    "Only cards of different ranks and different suits play. More cards beat fewer, and then the lowest hand "
    "wins, read from the top. The ace is low, so 4-3-2-A in four suits is best.",
    low=True,
    ace_low=True,
)
DEUCE_TO_SEVEN = Ranking(
    "Deuce to seven",
    5,
    deuce_to_seven,
    "The ace is always high, and straights and flushes count against a hand, so 7-5-4-3-2 of mixed suits is best. "
    "A-5-4-3-2 is ace high, not a straight.",
    low=True,
)
