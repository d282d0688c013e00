"""The ways in which unknown cards may fall, as arrays with a row for each deal: all of them, or a seeded sample.

A card is its `Card.code`, and BLANK is one still to come.
"""

import hashlib
from collections.abc import Iterable, Sequence
from math import comb

import numpy as np

from casino_trainer.core.cards import Card
from casino_trainer.games.pot.counting import Ints, choices

BLANK = -1
_RETRIES = 12  # at a hand that shares no card with those before it


def codes_of(cards: Iterable[Card], size: int = 0) -> Ints:
    """These cards, with blanks to make up the size."""
    codes = [card.code for card in cards]
    return np.array(codes + [BLANK] * (size - len(codes)), np.int64)


def bits_of(codes: Ints) -> Ints:
    """Each card as one bit of a mask. A blank has none."""
    return np.where(codes == BLANK, 0, 1 << np.maximum(codes, 0))


def count_deals(stub: int, hands: Iterable[Ints]) -> int:
    deals = 1
    for hand in hands:
        blanks = int((hand == BLANK).sum())
        deals, stub = deals * comb(max(stub, 0), blanks), stub - blanks
    return deals


def every_deal(stub: Ints, hands: Sequence[Ints]) -> list[Ints]:
    """Each hand with its blanks filled, in every way that they can be."""
    used, picks, options = np.zeros(1, np.int64), list[Ints](), []
    for hand in hands:
        drawn = stub[choices(len(stub), int((hand == BLANK).sum()))]
        options.append(np.hstack([np.tile(hand[hand != BLANK], (len(drawn), 1)), drawn]).astype(np.int8))
        masks = bits_of(drawn).sum(axis=1)
        earlier, own = np.nonzero(used[:, None] & masks == 0)
        used, picks = used[earlier] | masks[own], [*(pick[earlier] for pick in picks), own]
    return [rows.take(pick, axis=0) for rows, pick in zip(options, picks, strict=True)]


class Sampler:
    """Random deals. NumPy's generators may change between versions; a seed here deals the same forever."""

    def __init__(self, seed: str) -> None:
        self._seed, self._calls = seed, 0

    def below(self, bound: int, count: int) -> Ints:
        self._calls += 1
        words = np.frombuffer(hashlib.shake_256(f"{self._seed} {self._calls}".encode()).digest(4 * count), "<u4")
        return words.astype(np.int64) * bound >> 32

    def deals(self, stub: Ints, ranges: Sequence[Ints], count: int) -> list[Ints]:
        """For each range of hands, one of its rows in each deal, with the blanks filled from the stub."""
        used, hands = np.zeros(count, np.int64), []
        for rows in ranges:
            hands.append(self._one_of(rows, used))
            used |= bits_of(hands[-1]).sum(axis=1)
        for hand in hands:
            for column in hand.T:
                waiting = np.flatnonzero(column == BLANK)
                while len(waiting):
                    cards = stub[self.below(len(stub), len(waiting))]
                    free = used[waiting] >> cards & 1 == 0
                    column[waiting[free]] = cards[free]
                    used[waiting[free]] |= 1 << cards[free]
                    waiting = waiting[~free]
        return hands

    def _one_of(self, rows: Ints, used: Ints) -> Ints:
        if len(rows) == 1 and not (used & bits_of(rows).sum()).any():
            return np.tile(rows, (len(used), 1))
        masks, picks = bits_of(rows).sum(axis=1), self.below(len(rows), len(used))
        for _ in range(_RETRIES):
            clashing = np.flatnonzero(masks[picks] & used)
            picks[clashing] = self.below(len(rows), len(clashing))
        # Where many players want the same few cards, a card that is taken becomes an unknown one.
        return np.where(bits_of(rows)[picks] & used[:, None], BLANK, rows[picks])
