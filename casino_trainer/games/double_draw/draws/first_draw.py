"""Every hold of one starting hand."""

from collections.abc import Sequence

import numpy as np

from casino_trainer.core.cards import Cards
from casino_trainer.engine.game import Action
from casino_trainer.games.double_draw.draws.deck_views import (
    PLAIN_TYPES,
    DeckView,
    deck_views,
    plain_type,
    suited_types,
)
from casino_trainer.games.double_draw.draws.holds import KEEPS, THROWS, action_of, arranged
from casino_trainer.games.double_draw.draws.multisets import Array
from casino_trainer.games.double_draw.draws.second_draw_order import SecondDrawOrder


def first_draws(hand: Cards, second: Sequence[SecondDrawOrder]) -> list[tuple[Action, list[int]]]:
    """Each hold with its ways to each ending, in the order of THROWS."""
    cards, suits = arranged(hand)
    plain = np.array([plain_type(card) for card in cards])
    suited = suited_types(plain, np.array(suits))
    ways = [row for drawn, order in enumerate(second) for row in _ways(plain, suited, drawn, order)]
    return [(action_of(choice, cards), row) for choice, row in enumerate(ways)]


def _ways(plain: Array, suited: Array, drawn: int, order: SecondDrawOrder) -> list[list[int]]:
    decks, size = deck_views(), len(order.ways)
    holds = sum(len(thrown) == drawn for thrown in THROWS)

    def tally(deck: DeckView, hold: Array, hands: Array, dead: Array, weights: Array) -> Array:
        return np.bincount(hold * size + deck.best(hands, dead, order.priority), weights, holds * size)

    reached = tally(decks.plain, *_draws(decks.plain, plain[None], drawn))
    hold, hands, dead, weights = _draws(decks.suited, suited, drawn)
    reached = reached + tally(decks.suited, hold, hands, dead, weights)
    reached -= tally(decks.plain, hold, decks.plain_hand[hands], dead % PLAIN_TYPES, weights)
    used = np.flatnonzero(reached.reshape(holds, size).any(0))
    ways: list[list[int]] = (reached.reshape(holds, size)[:, used].astype(np.int64) @ order.ways[used]).tolist()
    return ways


def _draws(deck: DeckView, views: Array, drawn: int) -> tuple[Array, Array, Array, Array]:
    """For each draw that ends in one of the deck's hands: the hold, the hand, the dead cards and the ways."""
    sets, held = deck.sets, 5 - drawn
    keeps = [kept for kept in KEEPS if len(kept) == held]
    throws = np.array([thrown for thrown in THROWS if len(thrown) == drawn], np.intp)
    kept = sets.find(views[:, keeps])
    view, hold = np.nonzero(kept < sets.size(held))
    left = sets.copies - (views[:, :, None] == np.arange(len(sets.copies))).sum(1)
    ways = sets.ways(drawn, left)[view]
    hands = sets.find(sets.cards[drawn], kept[view, hold, None], held)
    row, draw = np.nonzero((hands < sets.size(5)) & (ways > 0))
    return hold[row], hands[row, draw], views[view[:, None], throws[hold]][row], ways[row, draw]
