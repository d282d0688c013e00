"""Every hand that has not bust, as a row that counts its aces, twos and so on to tens.

Rows are in order of size. One more row, NOWHERE, stands for any hand that is not in the table.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from casino_trainer.analyzer.arrays import Flags, Floats, Ints
from casino_trainer.core.cards import Card
from casino_trainer.games.blackjack.totals import BEST_TOTAL, points

VALUES = np.arange(1, 11)
ONE_CARD = np.eye(10, dtype=np.int64)  # [value - 1] -> that card as counts
PLACE_VALUES = 64 ** np.arange(10)  # counts times these make one number


def _every_hand() -> Ints:
    hands = np.zeros((1, 10), np.int64)
    for card in ONE_CARD[::-1]:
        grown = (hands + np.arange(BEST_TOTAL // (card @ VALUES) + 1)[:, None, None] * card).reshape(-1, 10)
        hands = grown[grown @ VALUES <= BEST_TOTAL]
    return hands[np.argsort(hands.sum(1), kind="stable")]


COUNTS = _every_hand()
NOWHERE = len(COUNTS)
SIZE = COUNTS.sum(1)
SOFT = (COUNTS[:, 0] > 0) & (COUNTS @ VALUES <= 11)
TOTAL = COUNTS @ VALUES + 10 * SOFT
TWO_CARD_21 = (SIZE == 2) & (TOTAL == BEST_TOTAL)
_KEYS = COUNTS @ PLACE_VALUES
_BY_KEY = np.argsort(_KEYS)


def _rows_of(keys: Ints) -> Ints:
    rows = _BY_KEY[np.searchsorted(_KEYS[_BY_KEY], keys) % NOWHERE]
    found: Ints = np.where(_KEYS[rows] == keys, rows, NOWHERE)
    return found


AFTER = _rows_of(_KEYS[:, None] + PLACE_VALUES)  # [row, value - 1] -> the row with that card added
_BEFORE = np.full((NOWHERE + 1, 10), NOWHERE)
_BEFORE[AFTER, np.arange(10)] = np.arange(NOWHERE)[:, None]
SINGLE = AFTER[0]  # the rows of one card
PAIR = AFTER[SINGLE, np.arange(10)]
TWO_CARDS = np.flatnonzero(SIZE == 2)
_FIRST_OF_SIZE = np.searchsorted(SIZE, np.arange(SIZE[-1] + 2)).tolist()


def counts_of(cards: Iterable[Card]) -> Ints:
    return np.bincount([points(card) - 1 for card in cards], minlength=10)


def row_of(cards: Iterable[Card]) -> int:
    row = 0
    for card in cards:
        row = AFTER[row, points(card) - 1]
    return row


def grown_from(row: int) -> Ints:
    """The hand and every hand that it can draw to."""
    return np.flatnonzero((COUNTS[row] <= COUNTS).all(1))


def drawn_out(begun: Floats, hits: Flags) -> Floats:
    """[row, column] -> the orders of cards that lead there, from `begun` and drawing wherever `hits` says."""
    reached, moving = begun.copy(), np.zeros((NOWHERE + 1, begun.shape[1]))
    found = np.zeros(NOWHERE + 1, np.bool_)
    found[np.flatnonzero(begun) // begun.shape[1]] = True
    for first, end in pairwise(_FIRST_OF_SIZE[1:]):
        if len(rows := first + np.flatnonzero(found[first:end])):
            reached[rows] += moving.take(_BEFORE[rows].T, axis=0).sum(0)
            moving[rows] = drawing = reached[rows] * hits[rows]
            found[AFTER[rows[drawing.any(1)]]] = True
    return reached
