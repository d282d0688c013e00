"""Sensible Double Draw play that needs no analysis."""

from functools import cache
from itertools import combinations

from casino_trainer.core.cards import ACE, JOKER, Card, Cards
from casino_trainer.engine.wagers import Position
from casino_trainer.games.poker.hands import straights_open, suited
from casino_trainer.games.poker.ranking.high import Category, rank_high

# The rule of thumb's holds at each draw, the best first: the cards kept, whether they share a suit, how many
# straights are open to them, and the best hand that is broken up for them. A pair of aces ranks half a step up.
_NOTHING, _PAIR, _ACES, _FLUSH = Category.HIGH_CARD, Category.PAIR, Category.PAIR + 0.5, Category.FLUSH
_HOLDS = (
    (
        (4, True, 1, _FLUSH),
        (3, True, 3, _ACES),
        (4, False, 3, _ACES),
        (4, True, 0, _PAIR),
        (3, True, 2, _PAIR),
        (4, False, 2, _NOTHING),
        (3, True, 1, _NOTHING),
        (2, True, 4, _NOTHING),
        (3, True, 0, _NOTHING),
        (2, True, 2, _NOTHING),
        (4, False, 1, _NOTHING),
        (2, True, 1, _NOTHING),
    ),
    ((4, True, 1, _ACES), (4, True, 0, _ACES), (4, False, 2, _ACES), (4, False, 1, _NOTHING)),
)


def best_hold(position: Position, most_drawn: int) -> Cards:
    """The first draw that beats the hand as it is, else that hand's matched cards. Nothing, to fold."""
    hand, least = position.hand, 5 - most_drawn
    made = rank_high(hand).category
    ranks, dead = [card.rank or ACE for card in hand], [card.rank or ACE for card in position.discards]
    # Matched cards first, then jokers, aces, and the kickers whose ranks have not been thrown.
    worth = [(ranks.count(rank), rank == ACE, rank not in dead) for rank in ranks]
    cards = [card for *_, card in sorted(zip(worth, map(JOKER.__eq__, hand), hand, strict=True), reverse=True)]
    strength = _ACES if made is Category.PAIR and ranks.count(ACE) == 2 else made
    for size, one_suit, straights, breaks in _HOLDS[position.street]:
        for hold in combinations(cards, size) if strength <= breaks else ():
            naturals = tuple([card for card in hold if card.rank])
            if (not one_suit or suited(naturals)) and _straights(
                *sorted(rank for rank, _ in naturals)
            ) >= straights:
                return hold
    if made >= Category.STRAIGHT and made is not Category.FOUR_OF_A_KIND:
        return hand
    if matched := sum(copies > 1 for copies, *_ in worth):
        return tuple(cards[: max(least, matched, 2 + (ranks.count(ACE) == 1))])
    return tuple(cards[:2]) if least == 2 and ACE in ranks else ()


@cache
def _straights(*ranks: int) -> int:
    return straights_open(tuple(Card(rank, 0) for rank in ranks))
