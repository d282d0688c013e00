"""Four-card hands: their pay lines, cards to deal each on purpose, and the ways in which one is misread."""

from collections.abc import Iterator
from itertools import combinations

from casino_trainer.core.cards import ACE, KING, QUEEN, Card, Cards
from casino_trainer.games.poker.hands import suited
from casino_trainer.games.poker.ranking.four_card import FourCardCategory, FourCardHand, best_four, by_four_sets

CALLED = tuple(category.name.lower() for category in reversed(FourCardCategory))
FOUR_CARD_LINES = ("four_aces", *CALLED)
STRAIGHT_OR_BETTER = FOUR_CARD_LINES[: FOUR_CARD_LINES.index("straight") + 1]
KING_HIGH = FourCardHand(FourCardCategory.HIGH_CARD, (KING,))
PAIR_OF_ACES = FourCardHand(FourCardCategory.PAIR, (ACE,))

PATTERNS = {
    "four_aces": ("A? A? A? A?",),
    "four_of_a_kind": ("x? x? x? x?",),
    "straight_flush": ("ms ns os ps", "As 2s 3s 4s", "Js Qs Ks As"),
    "three_of_a_kind": ("x? x? x?", "x? x? x? y? y?"),
    "flush": ("?s ?s ?s ?s", "Ks As 2s 3s", "ms ns os qs ph", "xs ys zs vs xh"),
    "straight": ("m? n? o? p?", "A? 2? 3? 4?", "ms ns os ph", "m? n? o? p? n?"),
    "two_pair": ("x? x? y? y?",),
}

_WRAPPED = ({QUEEN, KING, ACE, 2}, {KING, ACE, 2, 3})


def mistaken_fours(cards: Cards) -> Iterator[tuple[str, str, FourCardHand]]:
    """What five or six cards get taken for: the kind of mistake, its correction and the wrong hand."""
    hand, ranks = best_four(cards), [card.rank for card in cards]
    unsuited = best_four([Card(rank, place % 4) for place, rank in enumerate(ranks)])
    if hand.category is FourCardCategory.STRAIGHT:
        if hand.ranks == (4,):
            yield "low_straight_missed", "The ace also plays low: A-2-3-4 is a straight.", by_four_sets(ranks)
        else:
            yield "straight_missed", f"Four cards in a row are enough, so this is {hand}.", by_four_sets(ranks)
    if hand.category is FourCardCategory.FLUSH:
        yield "flush_missed", f"Four cards of one suit are enough, so this is {hand}.", unsuited
        if unsuited.category is FourCardCategory.STRAIGHT:
            text = f"A straight flush needs the same four cards in a row and of one suit. This is {hand}."
            yield "straight_flush_imagined", text, unsuited._replace(category=FourCardCategory.STRAIGHT_FLUSH)
    if hand.category is FourCardCategory.STRAIGHT_FLUSH:
        text = f"Four cards are both in a row and of one suit, so this is {hand}."
        for category in (FourCardCategory.FLUSH, FourCardCategory.STRAIGHT):
            yield "straight_flush_missed", text, hand._replace(category=category)
    if hand.category < FourCardCategory.STRAIGHT and any(run <= set(ranks) for run in _WRAPPED):
        text = f"Straights do not wrap round the ace, so this is {hand}."
        yield "straight_wrapped", text, FourCardHand(FourCardCategory.STRAIGHT, (ACE,))
    if hand.category < FourCardCategory.FLUSH and (three := next(filter(suited, combinations(cards, 3)), None)):
        text = f"Only three cards share a suit, so this is {hand}."
        seen = sorted((card.rank for card in three), reverse=True)
        yield "flush_imagined", text, FourCardHand(FourCardCategory.FLUSH, (*seen, 2))


def best_spare(cards: Cards) -> int:
    """The highest rank that can be left out of the best four."""
    hand = best_four(cards)
    fours = (four for four in combinations(cards, 4) if best_four(four) == hand)
    return max(card.rank for four in fours for card in cards if card not in four)
