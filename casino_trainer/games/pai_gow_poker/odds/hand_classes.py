"""Seven-card hands in classes, so that a rule written for cards is asked once for all the hands of a class.

Suits matter only where a flush can be made. So a class is a multiset of ranks, and for such a hand the ranks in
the flush's suit too. Its key is the multiset's (see `rank_sets`), shifted up, with that suit's mask below it.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Ints
from casino_trainer.core.cards import DECK, JOKER, Cards
from casino_trainer.games.pai_gow_poker.hands import BACK_SIZE, FRONT_SIZE, HAND_SIZE
from casino_trainer.games.poker.solving.rank_sets import BITS, KEYS, MASKS, bits_in, choose, counts_in, rank_sets

JOKER_KEY = 5**13
_SHIFT = 13
_RANK_KEYS = np.append(np.repeat(KEYS, 4), JOKER_KEY)  # by a card's code
_SUIT_BITS = np.append(BITS[:, None] << _SHIFT * np.arange(4), 0)


class FlushClasses(NamedTuple):
    """The classes with one length of flush: each mask with each multiset of the cards in other suits."""

    joker: bool
    masks: Ints
    others: Ints

    @property
    def ranks(self) -> Ints:
        keys: Ints = (bits_in(self.masks) @ KEYS)[:, None] + self.others + self.joker * JOKER_KEY
        return keys.ravel()


class Classes(NamedTuple):
    plain: Ints  # every multiset of seven ranks, in order. Their classes come first
    plain_counts: Ints  # [multiset, rank]
    flushes: tuple[FlushClasses, ...]
    plain_of: Ints  # for each class with a flush, the place of its multiset

    @property
    def keys(self) -> Ints:
        masks = (np.repeat(each.masks, len(each.others)) for each in self.flushes)
        suited = self.plain[self.plain_of] << _SHIFT | np.concatenate(list(masks))
        return np.concatenate([self.plain << _SHIFT, suited])

    def hands_without(self, gone: Cards) -> Ints:
        """How many hands of each class the deck holds once these cards are out of it."""
        left = np.array([card not in gone for card in DECK], np.int64).reshape(13, 4)
        by_rank, joker_left = left.sum(1), JOKER not in gone
        plain = choose(by_rank, self.plain_counts) * ((self.plain < JOKER_KEY) | joker_left)
        blocks = []
        for joker, masks, others in self.flushes:
            whole = (masks[:, None] & ~(BITS @ left)) == 0  # [mask, suit]
            ways = choose((by_rank[:, None] - left).T[:, None], counts_in(others))
            blocks.append((whole @ ways).ravel() * (joker_left or not joker))
        suited = np.concatenate(blocks)
        return np.concatenate([plain - np.bincount(self.plain_of, suited, len(plain)).astype(np.int64), suited])


@cache
def all_classes() -> Classes:
    plain = np.concatenate([rank_sets(HAND_SIZE), rank_sets(HAND_SIZE - 1) + JOKER_KEY])
    flushes = tuple(
        FlushClasses(joker, MASKS[np.bitwise_count(MASKS) == HAND_SIZE - joker - others], rank_sets(others))
        for joker in (False, True)
        for others in range(FRONT_SIZE + 1)
    )
    places = np.searchsorted(plain, np.concatenate([each.ranks for each in flushes]))
    return Classes(plain, counts_in(plain), flushes, places)


def keys_of(hands: Ints) -> Ints:
    """Each hand's class, from its cards' codes along the last axis."""
    ranks, suits = _RANK_KEYS[hands].sum(-1), _SUIT_BITS[hands].sum(-1)
    keys: Ints = ranks << _SHIFT
    for suit in range(4):
        mask = suits >> _SHIFT * suit & MASKS[-1]
        keys |= mask * (np.bitwise_count(mask) + (ranks >= JOKER_KEY) >= BACK_SIZE)
    return keys


def examples(keys: Ints) -> Iterator[Cards]:
    """A hand of each class. A flush is in clubs, and the other cards take the suits in turn."""
    suited = bits_in(keys & MASKS[-1])
    joker = (keys >> _SHIFT >= JOKER_KEY)[:, None]
    counts = np.hstack([suited, counts_in(keys >> _SHIFT) - suited, joker])
    columns = np.repeat(np.tile(np.arange(27, dtype=np.int8), len(keys)), counts.ravel()).reshape(-1, HAND_SIZE)
    turn = np.arange(HAND_SIZE)
    suits = np.where(suited.any(1)[:, None], 1 + turn % 3, turn % 4)
    codes = np.where(columns < 13, columns * 4, np.minimum((columns - 13) * 4 + suits, JOKER.code))
    cards = (*DECK, JOKER)
    return (tuple([cards[code] for code in hand]) for hand in codes.tolist())
