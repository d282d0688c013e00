"""The 152,646 starting hands that differ by more than the names of their suits."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import product

import numpy as np

from casino_trainer.core.cards import Cards
from casino_trainer.engine.game import Action
from casino_trainer.games.double_draw.draws.deck_views import JOKER_TYPE, deck_views, plain_type
from casino_trainer.games.double_draw.draws.holds import action_of, arranged
from casino_trainer.games.double_draw.draws.multisets import Array


class StartingHands:
    """Each is arranged as `holds.arranged` would."""

    def __init__(self) -> None:
        cards = deck_views().plain.sets.cards[5]
        repeats, jokers = cards[:, 1:] == cards[:, :-1], cards == JOKER_TYPE
        shapes = repeats @ (1 << np.arange(4)) * 3 + jokers.sum(1)
        all_suits = np.array(list(product(range(4), repeat=5)), np.int8)
        hands, suits, deals = [], [], []
        for shape in sorted(set(shapes.tolist())):
            alike = np.flatnonzero(shapes == shape)
            patterns, ways = _suit_patterns(all_suits, repeats[alike[0]], jokers[alike[0]])
            hands.append(np.repeat(alike, len(patterns)))
            suits.append(np.tile(patterns, (len(alike), 1)))
            deals.append(np.tile(ways, len(alike)))
        self.hands = np.concatenate(hands)  # [start] -> its plain hand
        self.plain = cards.astype(np.int8)[self.hands]  # [start, place] -> plain type
        self.suits = np.concatenate(suits)  # [start, place] -> suit
        self.deals = np.concatenate(deals)  # [start] -> how many of the 3,162,510 deals it stands for

    def playing(self, choices: Iterable[int]) -> Callable[[Cards], Action]:
        """The first draw of any real hand, given each start's choice."""
        keys = (self.plain * 4 + self.suits).astype(np.int8).view("V5").ravel().tolist()
        by_key = dict(zip(keys, choices, strict=True))

        def play(hand: Cards) -> Action:
            cards, suits = arranged(hand)
            key = bytes([plain_type(card) * 4 + suit for card, suit in zip(cards, suits, strict=True)])
            return action_of(by_key[key], cards)

        return play


@cache
def starting_hands() -> StartingHands:
    return StartingHands()


def _suit_patterns(suits: Array, repeats: Array, jokers: Array) -> tuple[Array, Array]:
    """The different ways to give suits to ranks that repeat like this, and how many deals each stands for."""
    in_order = (np.diff(suits)[:, repeats & ~jokers[1:]] > 0).all(1)
    suits = suits[in_order & (suits[:, jokers] == 0).all(1)]
    bits = (16 >> np.cumsum([False, *~repeats])) * ~jokers
    held = (suits[:, None, :] == np.arange(4)[:, None]) @ bits
    first = (np.diff(held) <= 0).all(1)
    held = held[first]
    interchangeable = np.tril(held[:, :, None] == held[:, None, :]).sum(2).prod(1)
    return suits[first], 24 // interchangeable * (2 if jokers.sum() == 1 else 1)
