"""Rules of thumb for the draw: quick, sensible for each goal, and with no analysis."""

from functools import lru_cache

from casino_trainer.core.cards import ACE, JACK, KING, TEN, Card, Cards
from casino_trainer.games.poker.ranking.high import Category
from casino_trainer.games.poker.ranking.systems import (
    ACE_TO_FIVE,
    BADUGI,
    DEUCE_TO_SEVEN,
    THREE_CARD,
    THREE_CARD_LOW,
    Ranking,
)
from casino_trainer.games.poker.ranking.three_card import ThreeCardCategory
from casino_trainer.games.pot.goals import Goal, Way

# The highest card worth standing pat on and worth drawing to: on the last draw, and on an earlier one.
_LOW_AIMS = {
    ACE_TO_FIVE: ((9, 8), (7, 7)),
    DEUCE_TO_SEVEN: ((TEN, 9), (8, 8)),
    THREE_CARD_LOW: ((7, 6), (5, 4)),
    BADUGI: ((KING, TEN), (JACK, 8)),
}
_OPEN_RUNS = [frozenset(range(low, low + 4)) for low in range(TEN, 1, -1)]


def discards(goal: Goal, hand: Cards, board: Cards, most: int, draws_left: int) -> Cards:
    way = aim(goal, hand, board)
    if way.ranking.low:
        return low_discards(way, hand, board, draws_left)[:most]
    return (_three_card_discards(hand) if way.ranking is THREE_CARD else _high_discards(way, hand, board))[:most]


def aim(goal: Goal, hand: Cards, board: Cards) -> Way:
    """The half that a hand should draw for."""
    high, low = goal.ways[0], goal.ways[-1]
    if high is low or not low.ranking.low:
        return high
    value = high.read(hand, board).value
    lows = len({card.rank for card in hand + board if card.rank <= 8 or card.rank == ACE})
    strong_pair = value.category == Category.PAIR and value.ranks[0] >= 9
    return high if value.category > Category.PAIR or lows < 3 + strong_pair else low


def low_rank(card: Card, ranking: Ranking) -> int:
    return 1 if card.rank == ACE and ranking is not DEUCE_TO_SEVEN else card.rank


@lru_cache(maxsize=64)  # a computer player asks when it bets, and again when it draws
def low_discards(way: Way, hand: Cards, board: Cards, draws_left: int) -> Cards:
    """The cards that do not help a low, the worst first."""
    ranking = way.ranking
    pat, keep = _LOW_AIMS[ranking][draws_left > 1]
    if way.qualifier:
        pat = min(pat, way.qualifier.least.ranks[0])
    value, playing, _ = way.read(hand, board)
    if ranking is BADUGI and (value.category or value.ranks[0] > pat):
        kept = [card for card in playing if low_rank(card, ranking) <= keep]
        return tuple(sorted([card for card in hand if card not in kept], key=lambda card: -low_rank(card, ranking)))
    if len(playing) == ranking.size and not value.category and value.ranks[0] <= pat:
        return tuple([card for card in hand if card not in playing])
    held = {low_rank(card, ranking) for card in board} if way.from_hole else set()
    thrown = []
    ordered = sorted(hand, key=lambda card: low_rank(card, ranking))
    for card in ordered:
        if (rank := low_rank(card, ranking)) > keep or rank in held:
            thrown.append(card)
        held.add(rank)
    # Five low cards that are still no good make a straight or a flush.
    return tuple(thrown[::-1] or ordered[-1:])


def four_card_draw(cards: Cards) -> Cards:
    """Four cards to a flush or to an open-ended straight, if there are such."""
    suits = [card.suit for card in cards]
    for suit in range(4):
        if suits.count(suit) + suits.count(4) == 4:
            return tuple([card for card in cards if card.suit in (suit, 4)])
    by_rank = {card.rank: card for card in cards}
    if len(by_rank) >= 4:
        for run in _OPEN_RUNS:
            if by_rank.keys() >= run:
                return tuple([by_rank[rank] for rank in run])
    return ()


def _high_discards(way: Way, hand: Cards, board: Cards) -> Cards:
    value, playing, _ = way.read(hand, board)
    pool = hand + board if way.from_hole else hand
    ranks = [card.rank or ACE for card in pool]
    kept = tuple([card for card in hand if ranks.count(card.rank or ACE) > 1])
    if value.category >= Category.STRAIGHT:
        kept = playing
    elif value.category <= Category.PAIR and not (kept and value.ranks[0] >= JACK):
        kept = four_card_draw(pool) or kept or tuple([card for card in hand if card.rank >= KING]) or (max(hand),)
    return tuple(sorted([card for card in hand if card.rank and card not in kept]))


def _three_card_discards(hand: Cards) -> Cards:
    value = THREE_CARD(hand)
    if value.category > ThreeCardCategory.PAIR:
        return ()
    if value.category:
        return tuple([card for card in hand if card.rank != value.ranks[0]])
    low, middle, high = sorted(hand)
    for first, second, odd in ((high, middle, low), (high, low, middle), (middle, low, high)):
        if first.suit == second.suit or first.rank - second.rank == 1:
            return (odd,)
    return low, middle
