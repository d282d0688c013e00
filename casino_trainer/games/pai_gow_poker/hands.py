"""A front of two cards and a back of five: how each ranks, and when the two are a foul."""

from functools import cache
from typing import NamedTuple

from casino_trainer.core.cards import ACE, JOKER, KING, Card, Cards, deck, without
from casino_trainer.games.poker.hands import FIVE_CARD_LINES
from casino_trainer.games.poker.ranking.high import STRAIGHTS, Category, HighHand, rank_high

FRONT_SIZE, BACK_SIZE = 2, 5
HAND_SIZE = FRONT_SIZE + BACK_SIZE
BACK_LINES = ("five_aces", *FIVE_CARD_LINES)
RUNS = (Category.STRAIGHT, Category.STRAIGHT_FLUSH)
_CODES = {card: card.code for card in deck(1)}
_WHEEL_RANKS = frozenset({JOKER.rank, ACE, 2, 3, 4, 5})


class WheelStraight(HighHand):
    """A-2-3-4-5 where it is second best. Its ranks sort above a king-high run, and below an ace-high one."""

    def __str__(self) -> str:
        return f"a {self.line.replace('_', ' ')}, A-2-3-4-5"


class SetHand(NamedTuple):
    """Seven cards as they are set."""

    front: Cards
    back: Cards

    @classmethod
    def of(cls, cards: Cards, front: Cards) -> SetHand:
        return cls(front, without(cards, front))

    @property
    def wrongly_split(self) -> bool:
        return len(self.front) != FRONT_SIZE

    @property
    def is_foul(self) -> bool:
        """A back whose best two cards only equal the front is still higher, since it has more cards."""
        return self.wrongly_split or rank_high(self.front) > rank_high(self.back)


def rank_hand(cards: Cards, wheel_second: bool) -> HighHand:
    """A front or a back. The joker makes 2-3-4-5 into whichever straight is the better at this table."""
    hand = rank_high(cards)
    if wheel_second and hand.category in RUNS and all(card.rank in _WHEEL_RANKS for card in cards):
        return WheelStraight(hand.category, (KING, ACE))
    return hand


def ranks_in(cards: Cards) -> tuple[int, ...]:
    """From the highest down, with the joker as an ace."""
    return tuple(sorted([card[0] or ACE for card in cards], reverse=True))


def front_in_words(hand: HighHand) -> str:
    """`a pair of nines`, or `K-9`."""
    return str(hand) if hand.category is Category.PAIR else "-".join(Card(rank, 0).pip for rank in hand.ranks)


def arranged(cards: Cards) -> Cards:
    """From the highest down, with the joker first."""
    return tuple(sorted(cards, key=_CODES.__getitem__, reverse=True))


@cache
def holds_a_straight(ranks: frozenset[int]) -> bool:
    return any(len(run - ranks) <= (JOKER.rank in ranks) for run in STRAIGHTS.values())
