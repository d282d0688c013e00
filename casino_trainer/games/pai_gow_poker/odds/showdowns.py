"""Hands against the dealer's house way: exactly for one hand as it is set, and by a sample for the whole game."""

from functools import cache
from itertools import permutations

import numpy as np

from casino_trainer.analyzer.arrays import Ints
from casino_trainer.core.cards import Cards, deck
from casino_trainer.core.progress import Progress
from casino_trainer.games.pai_gow_poker.hands import HAND_SIZE, SetHand
from casino_trainer.games.pai_gow_poker.house_way import HouseWay, by_house_way
from casino_trainer.games.pai_gow_poker.odds.hand_classes import all_classes, examples, keys_of
from casino_trainer.games.poker.ranking.high import HighHand

_PLACES = 7  # hands from one deck
_REPORT_EVERY = 4096  # classes


@cache
def strength(hand: HighHand) -> int:
    """A number that sorts as the hand does: a hexadecimal digit for its category, then one for each rank."""
    return sum(digit << 4 * (5 - place) for place, digit in enumerate((hand.category, *hand.ranks)))


def set_strengths(keys: Ints, way: HouseWay, progress: Progress) -> Ints:
    """[class] -> the strength of its front and of its back, by the house way."""
    found: list[int] = []
    for done, cards in enumerate(examples(keys)):
        if not done % _REPORT_EVERY:
            progress(done / len(keys))
        found += map(strength, way.ranked(by_house_way(cards, way)[0]))
    return np.array(found, np.int32).reshape(-1, 2)


class DealerSettings:
    """Every hand that the dealer can hold. `strengths` are those of `all_classes`."""

    def __init__(self, way: HouseWay, strengths: Ints) -> None:
        self._way = way
        (self._fronts, front), (self._backs, back) = (np.unique(each, return_inverse=True) for each in strengths.T)
        self._cells = front * len(self._backs) + back

    def against(self, cards: Cards, hands: list[SetHand]) -> list[tuple[int, int, int]]:
        """For each setting of these cards, against how many of the dealer's it wins neither hand, one, and both."""
        shape = len(self._fronts), len(self._backs)
        held = np.bincount(self._cells, all_classes().hands_without(cards), shape[0] * shape[1]).reshape(shape)
        counts, total = [], int(held.sum())
        for hand in hands:
            front, back = map(strength, self._way.ranked(hand))
            low_front, low_back = self._fronts.searchsorted(front), self._backs.searchsorted(back)
            both, neither = int(held[:low_front, :low_back].sum()), int(held[low_front:, low_back:].sum())
            counts.append((neither, total - neither - both, both))
        return counts


def sample_showdowns(way: HouseWay, decks: int, seed: int, progress: Progress) -> Ints:
    """[deck, how many of the two hands the player wins] -> showdowns.

    Each deck deals seven hands, and each of those plays every other, once as the player and once as the dealer.
    That leaves little chance in the house edge, which comes only from the copies and the commission.
    """
    shuffled = np.random.default_rng(seed).permuted(
        np.tile(np.arange(len(deck(1)), dtype=np.int8), (decks, 1)), axis=1
    )
    hands = shuffled[:, : _PLACES * HAND_SIZE].reshape(decks, _PLACES, HAND_SIZE)
    keys, places = np.unique(keys_of(hands), return_inverse=True)
    strengths = set_strengths(keys, way, progress)[places.reshape(decks, _PLACES)]
    by_deck = np.zeros((decks, 3), np.int64)
    for player, dealer in permutations(range(_PLACES), 2):
        by_deck[np.arange(decks), (strengths[:, player] > strengths[:, dealer]).sum(1)] += 1
    return by_deck
