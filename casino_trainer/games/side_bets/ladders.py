"""The ladders of hands on which side bets are paid, and the cards that a bet looks at."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import combinations
from typing import NamedTuple, Protocol

from casino_trainer.core.cards import ACE, Cards, parse_cards
from casino_trainer.engine.wagers import EXTRA, Position
from casino_trainer.games.poker.hands import (
    FIVE_CARD_LINES,
    PATTERNS,
    THREE_CARD_LINES,
    mistaken_hands,
    mistaken_threes,
    suited,
)
from casino_trainer.games.poker.ranking.high import best_high
from casino_trainer.games.poker.ranking.three_card import rank_three

_SPADES, _DIAMONDS = (card.suit for card in parse_cards("As Ad"))


class RankedHand(Protocol):
    """As a string, it is the dealer's call."""

    @property
    def line(self) -> str: ...


class PayLadder(NamedTuple):
    lines: tuple[str, ...]  # every line that a hand can fall on, the best first
    rank: Callable[[Cards], RankedHand]
    hands_by_line: Callable[[int], Mapping[str, int]]  # given the number of cards
    patterns: Mapping[str, tuple[str, ...]]  # by line, cards to deal on purpose
    # What cards get taken for: the kind of mistake, its correction and the wrong hand.
    mistaken: Callable[[Cards], Iterable[tuple[str, str, RankedHand]]] = lambda _: ()


class CardsUsed(NamedTuple):
    """How many cards a bet takes from each place, counting from the first dealt there."""

    hand: int = 0
    board: int = 0
    dealer: int = 0
    extra: int = 0  # dealt for this bet alone
    words: str = "the player's cards"

    @property
    def size(self) -> int:
        return sum(self[:4])

    def of(self, position: Position) -> Cards:
        places = position.hand, position.board, position.dealer, position.shared.get(EXTRA, ())
        return tuple(card for cards, count in zip(places, self[:4], strict=True) for card in cards[:count])

    def spread(self, patterns: Iterable[str]) -> tuple[str, ...]:
        """Each pattern as a trap, with its cards falling in every way between the hand and the other places."""
        return tuple(dict.fromkeys(trap for pattern in patterns for trap in self._spread(pattern.split())))

    def _spread(self, cards: list[str]) -> Iterator[str]:
        for held in combinations(range(len(cards)), min(self.hand, len(cards))):
            places = [[cards[i] for i in held]]
            rest = [card for i, card in enumerate(cards) if i not in held]
            for count in self[1:4]:
                places.append(rest[:count])
                rest = rest[count:]
            yield " | ".join(map(" ".join, places)).rstrip("| ")


class _Named(NamedTuple):
    """A hand with a line of its own on some tables."""

    line: str
    words: str

    def __str__(self) -> str:
        return self.words


def _by_suit(cards: Cards) -> RankedHand:
    hand = rank_three(cards)
    top = hand.line == "mini_royal" and cards[0].suit == _SPADES
    return _Named("spade_mini_royal", "a mini royal in spades") if top else hand


def _of_six(cards: Cards) -> RankedHand:
    if len(cards) < 6 or not suited(cards) or {card.rank for card in cards} != set(range(9, ACE + 1)):
        return best_high(cards)
    if cards[0].suit == _DIAMONDS:
        return _Named("diamond_super_royal", "nine to ace in diamonds")
    return _Named("super_royal", "nine to ace in one suit")


@cache
def _counted(size: int) -> Mapping[str, int]:
    from casino_trainer.games.poker.solving.rank_sets import hands_by_line  # NumPy is slow to load

    return hands_by_line(size, THREE_CARD_LINES if size == 3 else FIVE_CARD_LINES)


def _set_apart(counts: Mapping[str, int], line: str, **parts: int) -> dict[str, int]:
    """The counts, with some of the top line's hands on lines of their own."""
    return {**parts, **counts, line: counts[line] - sum(parts.values())}


_THREE_CARD_PATTERNS = {
    "mini_royal": ("As Ks Qs",),
    "straight_flush": ("ms ns os", "As 2s 3s"),
    "three_of_a_kind": ("x? x? x?",),
    "straight": ("m? n? o?", "A? 2? 3?"),
    "flush": ("?s ?s ?s",),
    "pair": ("x? x?",),
}
THREE_CARDS = PayLadder(THREE_CARD_LINES, rank_three, _counted, _THREE_CARD_PATTERNS, mistaken_threes)
THREE_CARDS_BY_SUIT = THREE_CARDS._replace(
    lines=("spade_mini_royal", *THREE_CARD_LINES),
    rank=_by_suit,
    hands_by_line=lambda size: _set_apart(_counted(size), "mini_royal", spade_mini_royal=1),
    patterns={"spade_mini_royal": ("As Ks Qs",), **_THREE_CARD_PATTERNS},
)
BEST_FIVE = PayLadder(FIVE_CARD_LINES, best_high, _counted, PATTERNS, mistaken_hands)
BEST_FIVE_OF_SIX = BEST_FIVE._replace(
    lines=("diamond_super_royal", "super_royal", *FIVE_CARD_LINES),
    rank=_of_six,
    hands_by_line=lambda size: _set_apart(_counted(size), "royal_flush", diamond_super_royal=1, super_royal=3),
)
