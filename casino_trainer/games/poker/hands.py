"""What the games without jokers say about hands: pay lines, draws, and the ways in which a hand is misread."""

from collections.abc import Iterator
from itertools import combinations

from casino_trainer.core.cards import ACE, KING, Cards
from casino_trainer.games.poker.ranking.high import STRAIGHTS, Category, HighHand, best_high, by_sets, rank_high
from casino_trainer.games.poker.ranking.three_card import ThreeCardCategory, ThreeCardHand, rank_three

MADE = ("royal_flush", "straight_flush", "four_of_a_kind", "full_house", "flush", "straight")
TRIPS_OR_BETTER = (*MADE, "three_of_a_kind")
TWO_PAIR_OR_BETTER = (*TRIPS_OR_BETTER, "two_pair")
FIVE_CARD_LINES = (*TWO_PAIR_OR_BETTER, "pair", "high_card")
THREE_CARD_LINES = ("mini_royal", "straight_flush", "three_of_a_kind", "straight", "flush", "pair", "high_card")

# Five cards on each line, as `rigging` reads them.
PATTERNS = {
    "royal_flush": ("As Ks Qs Js Ts",),
    "straight_flush": ("ms ns os ps qs", "As 2s 3s 4s 5s"),
    "four_of_a_kind": ("x? x? x? x? y?",),
    "full_house": ("x? x? x? y? y?",),
    "flush": ("?s ?s ?s ?s ?s", "As Ks Qs Js 9s", "Qs Ks As 2s 3s"),
    "straight": ("m? n? o? p? q?", "A? 2? 3? 4? 5?", "ms ns os ps qh"),
    "three_of_a_kind": ("x? x? x? y? z?",),
    "two_pair": ("x? x? y? y? z?",),
}

_WRAPPED = ({12, 13, ACE, 2, 3}, {11, 12, 13, ACE, 2}, {13, ACE, 2, 3, 4})


def spread(patterns: tuple[str, ...], hand_size: int) -> tuple[str, ...]:
    """Each pattern cut in every way into a hand of this size and the rest."""
    return tuple(
        f"{' '.join(cards[i] for i in held)} | {' '.join(card for i, card in enumerate(cards) if i not in held)}"
        for cards in map(str.split, patterns)
        for held in combinations(range(len(cards)), hand_size)
    )


def suited(cards: Cards) -> bool:
    return len({card.suit for card in cards}) == 1


def straights_open(cards: Cards) -> int:
    """How many different straights could use all of these cards."""
    ranks = {card.rank for card in cards}
    return sum(ranks <= run for run in STRAIGHTS.values()) if len(ranks) == len(cards) else 0


def mistaken_hands(cards: Cards) -> Iterator[tuple[str, str, HighHand]]:
    """What five to seven cards get taken for: the kind of mistake, its correction and the wrong hand."""
    hand, ranks = best_high(cards), [card.rank for card in cards]
    if hand.category in (Category.STRAIGHT, Category.FLUSH):
        seen = max(map(by_sets, combinations(ranks, 5)))
        if hand == (Category.STRAIGHT, (5,)):
            yield "low_straight_missed", "The ace also plays low: A-2-3-4-5 is a straight, five high.", seen
        else:
            yield f"{hand.line}_missed", f"This is {hand}, not just {seen}.", seen
    if hand.category is Category.STRAIGHT_FLUSH:
        text = f"The five cards are both in a row and of one suit, so this is {hand}."
        for category in (Category.FLUSH, Category.STRAIGHT):
            yield "straight_flush_missed", text, hand._replace(category=category)
    if hand.category is Category.FLUSH and (tops := [top for top, run in STRAIGHTS.items() if run <= set(ranks)]):
        text = f"A straight flush needs the same five cards in a row and of one suit. This is {hand}."
        yield "straight_flush_imagined", text, HighHand(Category.STRAIGHT_FLUSH, (tops[0],))
    if hand.category < Category.STRAIGHT and any(run <= set(ranks) for run in _WRAPPED):
        text = f"Straights do not wrap round the ace, so this is {hand}."
        yield "straight_wrapped", text, HighHand(Category.STRAIGHT, (ACE,))
    if hand.category < Category.FLUSH and (four := next(filter(suited, combinations(cards, 4)), None)):
        text = f"Only four cards share a suit, so this is {hand}."
        yield "flush_imagined", text, HighHand(Category.FLUSH, rank_high(four).ranks)


def mistaken_threes(cards: Cards) -> Iterator[tuple[str, str, ThreeCardHand]]:
    """What three cards get taken for: the kind of mistake, its correction and the wrong hand."""
    hand, ranks = rank_three(cards), tuple(sorted((card.rank for card in cards), reverse=True))
    if hand.category is ThreeCardCategory.STRAIGHT:
        kind = "low_straight_missed" if hand.ranks == (3,) else "straight_missed"
        yield kind, f"Three cards in a row make {hand}.", ThreeCardHand(ThreeCardCategory.HIGH_CARD, ranks)
    if hand.category is ThreeCardCategory.STRAIGHT_FLUSH:
        text = f"The three cards are both in a row and of one suit, so this is {hand}."
        for category in (ThreeCardCategory.FLUSH, ThreeCardCategory.STRAIGHT):
            yield "straight_flush_missed", text, hand._replace(category=category)
    if ranks == (ACE, KING, 2):
        text = f"Straights do not wrap round the ace, so K-A-2 is {hand}."
        yield "straight_wrapped", text, ThreeCardHand(ThreeCardCategory.STRAIGHT, (ACE,))
