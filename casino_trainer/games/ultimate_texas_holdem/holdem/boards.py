"""Every kind of board, and how each two-card hand fares on it against the dealer's 990.

At most one suit has three cards on a board, and no other suit can matter. So a card is one of 26 types: its rank,
plus 13 if it is in that suit. That leaves 42,783 kinds of board and 351 kinds of hand. On a plain board, which has
no such suit, all four cards of a rank are of the lower type.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Ints
from casino_trainer.core.cards import DECK, Card, Cards
from casino_trainer.games.poker.ranking.high import HighHand
from casino_trainer.games.poker.solving.rank_sets import (
    BITS,
    KEYS,
    bits_in,
    choose,
    counts_in,
    in_one_suit,
    line_numbers,
    rank_sets,
    strengths,
)

DEALER_HANDS = 990
# A board's key is the sum of its cards' keys: the ranks below this bit, and the suit's mask above it.
MASK_SHIFT = 32
TYPE_KEYS: Ints = np.concatenate([KEYS, KEYS + (BITS << MASK_SHIFT)])
FIRST, SECOND = np.triu_indices(26)  # the types of each kind of hand
HAND_KIND = np.zeros((26, 26), np.intp)
HAND_KIND[FIRST, SECOND] = HAND_KIND[SECOND, FIRST] = np.arange(len(FIRST))
# Each card's type when each suit is the one, and last on a plain board.
CARD_TYPES = np.array([[card.rank - 2 + 13 * (card.suit == suit) for card in DECK] for suit in range(5)])

_CARD_KEYS = TYPE_KEYS[CARD_TYPES]
_TWO_CARDS = np.array(np.triu_indices(len(DECK), 1))
_TWO_CARD_KEYS, _TWO_CARD_BITS = _CARD_KEYS[:, _TWO_CARDS].sum(axis=1), (1 << _TWO_CARDS).sum(axis=0)
_LEAST_IN_SUIT = np.array([[3], [3], [3], [3], [0]])
_TYPE_BITS = (TYPE_KEYS >> MASK_SHIFT).astype(np.int16)
_RANK_PAIR = np.searchsorted(rank_sets(2), KEYS[FIRST % 13] + KEYS[SECOND % 13])
_CHUNK = 128


class BoardKinds(NamedTuple):
    """The kinds of flop or of board: the plain ones, then those with cards in the suit."""

    keys: Ints  # in order
    plain: Ints  # the plain kind with the same ranks
    left: Ints  # how many cards of each type are not in it
    ways: Ints  # of dealing it from a whole deck


def board_kinds(size: int, least_in_suit: int) -> BoardKinds:
    ranks = rank_sets(size)
    plain, masks = in_one_suit(ranks, range(least_in_suit, size + 1))
    plain, masks = np.concatenate([np.arange(len(ranks)), plain]), np.concatenate([np.zeros_like(ranks), masks])
    order = np.lexsort((plain, masks))
    plain, masks = plain[order], masks[order]
    held = np.hstack([counts_in(ranks)[plain] - bits_in(masks), bits_in(masks)])
    deck = np.where(masks[:, None] > 0, np.repeat([3, 1], 13), np.repeat([4, 0], 13)).astype(np.int8)
    return BoardKinds(ranks[plain] + (masks << MASK_SHIFT), plain, deck - held, choose(deck, held))


class Rankings(NamedTuple):
    plain: Ints  # the strength with no flush, by the board's ranks and the hand's
    suited: Ints  # by the mask of the suit
    line_of: Ints
    qualifier: Ints


def rankings(lines: Sequence[str], qualifier: HighHand) -> Rankings:
    hands, plain, suited = strengths(7)
    places = np.searchsorted(rank_sets(7), rank_sets(5)[:, None] + rank_sets(2))
    least = np.array(bisect_left(hands, qualifier))
    return Rankings(plain.take(places, mode="clip"), suited, line_numbers(5, lines), least)


class Rivers:
    """Four numbers for each board and hand, worked out when a board is first asked for.

    They are the hand's strength, and how many dealer's hands are lower, are no higher, and do not qualify.
    """

    def __init__(self, boards: BoardKinds, ranking: Rankings) -> None:
        self.boards, self.ranking = boards, ranking
        self.table = np.zeros((len(boards.keys), len(FIRST), 4), np.int16)
        self._known = np.zeros(len(boards.keys), np.bool_)

    def ahead(self, hand: Cards, board: Cards) -> Ints:
        """The four numbers, along the first axis, for each way to finish a flop, or for a whole board."""
        boards, suits = self.kinds_ahead(hand, board)
        self.fill(boards)
        kinds = HAND_KIND[CARD_TYPES[:, hand[0].code], CARD_TYPES[:, hand[1].code]]
        cells: Ints = self.table.reshape(-1, 4).take(boards * len(FIRST) + kinds[suits], axis=0)
        return cells.T.copy()

    def kinds_ahead(self, hand: Cards, board: Cards) -> tuple[Ints, Ints]:
        """For each way to finish the board: its kind, and the suit that matters on it, or 4 if none does."""
        # Each board is looked at as if each suit in turn were the one, and last as if none were.
        keys = _CARD_KEYS[:, [card.code for card in board]].sum(axis=1, keepdims=True)
        if len(board) < 5:
            seen = sum(1 << card.code for card in hand + board)
            keys = keys + _TWO_CARD_KEYS.compress(_TWO_CARD_BITS & seen == 0, axis=1)
        suits = (np.bitwise_count(keys >> MASK_SHIFT) >= _LEAST_IN_SUIT).argmax(axis=0)
        return np.searchsorted(self.boards.keys, keys[suits, np.arange(len(suits))]), suits

    def example(self, kind: int, suit: int, hand: Cards) -> Cards:
        """A board of this kind beside the hand. `suit` is as `kinds_ahead` gives it."""
        held = np.bincount(CARD_TYPES[suit], minlength=26) - self.boards.left[kind]
        board: list[Card] = []
        for wanted in np.repeat(np.arange(26), held):
            free = [card for card in DECK if CARD_TYPES[suit, card.code] == wanted and card not in (*hand, *board)]
            board.append(min(free, key=lambda card: sum(other.suit == card.suit for other in board)))
        return tuple(sorted(board, reverse=True))

    def fill(self, boards: Ints) -> None:
        if self._known[boards].all():
            return
        wanted = np.unique(boards[~self._known[boards]])
        for start in range(0, len(wanted), _CHUNK):
            chunk = wanted[start : start + _CHUNK]
            self.table[chunk] = self._sweep(chunk)
            self._known[chunk] = True

    def _sweep(self, boards: Ints) -> Ints:
        """Count the hands below each level of strength, in all and holding any one card of each type.

        Taking away those that hold either of the player's cards leaves the dealer's hands.
        """
        left, each = self.boards.left[boards].astype(np.int16), np.arange(len(boards))[:, None]
        partners = left[:, None, :] - np.eye(26, dtype=np.int16)
        ways = left[:, FIRST] * partners[:, FIRST, SECOND] >> (FIRST == SECOND)
        masks = (self.boards.keys[boards, None] >> MASK_SHIFT).astype(np.int16)
        flush = self.ranking.suited.take(masks | _TYPE_BITS[FIRST] | _TYPE_BITS[SECOND])
        strength = np.maximum(self.ranking.plain[self.boards.plain[boards]][:, _RANK_PAIR], flush)
        strength = np.where(ways > 0, strength, strength.max(axis=1, keepdims=True))

        order = np.argsort(strength, axis=1, kind="stable") + each * len(FIRST)
        steps = np.diff(strength.take(order), axis=1, prepend=np.int16(-1)) > 0
        level = np.empty(strength.shape, np.intp)
        level.ravel()[order] = steps.cumsum(axis=1) - 1
        fails = strength < self.ranking.qualifier
        first_qualifying = ((level + 1) * fails).max(axis=1, keepdims=True)

        below = np.zeros((level.max() + 2, len(boards), 27), np.int16)
        flat, stride = below.ravel(), below[0].size
        cell = level * stride + each * 27
        np.add.at(flat[stride:], (cell + 26).ravel(), ways.ravel())
        np.add.at(flat[stride:], (cell[:, HAND_KIND] + np.arange(26)[:, None]).ravel(), partners.ravel())
        for above in range(1, len(below)):
            below[above] += below[above - 1]

        places = [cell + 26, cell + FIRST, cell + SECOND]
        lower, at_most = (
            counts.take(places[0]) - counts.take(places[1]) - counts.take(places[2])
            for counts in (flat, flat[stride:])
        )
        failing = below[first_qualifying[:, 0], each[:, 0]]
        short = failing[:, 26:] - failing[:, FIRST] - failing[:, SECOND]
        # The player's own hand holds both cards, so wherever it was counted it was taken away twice.
        return np.stack([strength, lower, at_most + 1, short + fails], axis=-1)
