"""The 26 holds of the first draw, in the order that breaks ties."""

from itertools import combinations

from casino_trainer.core.cards import Cards
from casino_trainer.engine.game import Action
from casino_trainer.games.double_draw.rules import MOST_DRAWN

# The places thrown from an arranged hand: the fewest cards first, and then those that keep the highest cards.
THROWS = tuple(
    thrown
    for drawn in range(MOST_DRAWN[0] + 1)
    for thrown in sorted(combinations(range(5), drawn), key=lambda places: places[::-1])
)
KEEPS = tuple(tuple(place for place in range(5) if place not in thrown) for thrown in THROWS)
FOLDING = len(THROWS)  # the choice after the last hold
DRAWN_BY = (*map(len, THROWS), -1)  # each choice
KEPT_THEN_THROWN = tuple(map(tuple.__add__, KEEPS, THROWS, strict=True))
FOLD = Action("fold")


def action_of(choice: int, cards: Cards) -> Action:
    """A choice, as the play of an arranged hand."""
    return FOLD if choice == FOLDING else Action("draw", tuple([cards[place] for place in THROWS[choice]]))


def arranged(hand: Cards) -> tuple[Cards, list[int]]:
    """The hand from its lowest card up, jokers last, and each card's suit renumbered.

    Hands that differ only in the names of their suits get the same numbers: those of `StartingHands`.
    """
    held = [0] * 5
    for rank, suit in hand:
        held[suit] -= 1 << 15 - rank
    order = [*sorted(range(4), key=held.__getitem__), 4]
    cards = tuple(sorted(hand, key=lambda card: (card.rank or 15, order.index(card.suit))))
    return cards, [order.index(card.suit) % 4 for card in cards]
