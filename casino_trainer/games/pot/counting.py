"""Count the hands that a draw can finish with, exactly, without listing every draw.

Suits matter only to a flush. So draws are counted by their ranks as if none were suited, and then, suit by suit,
those that could make a flush are counted again and moved to the hand that they really make.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import combinations_with_replacement, groupby
from math import comb

import numpy as np
from numpy.typing import NDArray

from casino_trainer.core.cards import RANKS, Card, Cards, deck
from casino_trainer.games.poker.ranking.systems import Ranking, Value, with_board
from casino_trainer.games.pot.goals import Way

Ints = NDArray[np.int64]

# By rank, with the joker at 0: no two hands of the same size, up to five cards, have the same sum.
_RANK_KEYS = np.array([400_000, 0, 0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415])
_SUIT_KEYS = np.array([1, 6, 36, 216])
_SUIT_BITS = 11
_WAYS_TO_PICK = np.array([[comb(held, taken) for taken in range(6)] for held in range(5)])


class Ladder:
    """Every hand of one ranking, from the worst up. A hand is known by its rung."""

    def __init__(self, ranking: Ranking, jokers: int) -> None:
        self.size = ranking.size
        every = _multisets(self.size)[0]
        rows = every[_ways(self.size, _by_rank(deck(jokers))) > 0]
        hands = list(map(tuple, rows.tolist()))
        plain = [ranking.by_ranks(hand, False) for hand in hands]
        distinct = np.asarray((np.diff(rows) > 0).all(axis=1))
        suited = [ranking.by_ranks(hand, True) for hand, can in zip(hands, distinct, strict=True) if can]
        self.values: list[Value] = sorted({*plain, *suited})
        self.rung = {value: rung for rung, value in enumerate(self.values)}
        self.lines: dict[str, int] = {}  # each kind of hand, and the rung at which it begins
        for _, rungs in groupby(self.values, lambda value: (value.category, value.ranks[0])):
            first = next(rungs)
            self.lines.setdefault(first.line, self.rung[first])
        keys = _RANK_KEYS[rows].sum(axis=1)
        self._rungs = np.zeros((2, keys.max() + 1), np.int16)
        self._rungs[0, keys] = [self.rung[value] for value in plain]
        self._rungs[1, keys[distinct]] = [self.rung[value] for value in suited]
        self._offset = np.zeros(1 << _SUIT_BITS, np.int32)  # into the rungs, by the sum of suit keys
        self._offset[self.size * _SUIT_KEYS] = self._rungs.shape[1]
        self.dealt = Stub(deck(jokers)).finishes(self, Way("", ranking), (), (), self.size)  # hands on each rung

    def best(self, way: Way, hole: int, ranks: Ints, suit_keys: Ints) -> Ints:
        """The rung of each row of cards: `hole` of a seat's own, then the board."""
        picks = _picks(way.from_hole, hole, ranks.shape[1] - hole)
        # One sum serves for both: the suit keys add up in its low bits.
        cards = np.ascontiguousarray(((_RANK_KEYS[ranks] << _SUIT_BITS) + suit_keys).T, np.int32)
        sums = reduce(np.add, (cards[pick] for pick in picks))
        places = self._offset.take(sums & (1 << _SUIT_BITS) - 1) + (sums >> _SUIT_BITS)
        return np.asarray(self._rungs.take(places).max(axis=0), np.int64)

    def best_of_codes(self, way: Way, hole: int, codes: Ints) -> Ints:
        """As `best`, for natural cards given by `Card.code`."""
        return self.best(way, hole, codes // 4 + 2, _SUIT_KEYS[codes % 4])


@cache
def ladder(ranking: Ranking, jokers: int) -> Ladder:
    return Ladder(ranking, jokers)


class Stub:
    """Unseen cards, any of which is as likely to come as another."""

    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self._draws: dict[tuple[int, int | None, bool], tuple[Ints, Ints]] = {}

    def finishes(self, ladder: Ladder, way: Way, kept: Cards, board: Cards, drawn: int) -> Ints:
        """How many of the possible draws finish on each rung."""
        board = board if way.from_hole else ()
        hole = len(kept) + drawn

        def tally(ranks: Ints, ways: Ints, suit: int | None, suited: int) -> Ints:
            cards = np.empty((len(ranks), hole + len(board)), np.int64)
            cards[:, :drawn], cards[:, drawn:] = ranks, [card.rank for card in kept + board]
            marks = [True] * suited + [False] * (drawn - suited) + [_fits(card, suit) for card in kept + board]
            suit_keys = np.array([marks]) * _SUIT_KEYS[suit or 0]
            return np.bincount(ladder.best(way, hole, cards, suit_keys), ways, len(ladder.values)).astype(np.int64)

        counts = tally(*self._of(drawn, None, False), None, 0)
        for suit, suited, ranks, ways in self._flush_draws(kept + board, drawn, ladder.size):
            counts += tally(ranks, ways, suit, suited) - tally(ranks, ways, None, 0)
        return counts

    def _flush_draws(self, held: Cards, drawn: int, size: int) -> Iterator[tuple[int, int, Ints, Ints]]:
        for suit in range(4):
            for suited in range(max(size - sum(_fits(card, suit) for card in held), 0), drawn + 1):
                (ours, our_ways), (rest, rest_ways) = (
                    self._of(suited, suit, True),
                    self._of(drawn - suited, suit, False),
                )
                ranks = np.hstack([ours.repeat(len(rest), axis=0), np.tile(rest, (len(ours), 1))])
                yield suit, suited, ranks, np.outer(our_ways, rest_ways).ravel()

    def _of(self, size: int, suit: int | None, inside: bool) -> tuple[Ints, Ints]:
        """The ranks that can be drawn from inside or outside a suit, and in how many ways each."""
        if (size, suit, inside) not in self._draws:
            ways = _ways(size, _by_rank([card for card in self.cards if _fits(card, suit) == inside]))
            self._draws[size, suit, inside] = _multisets(size)[0][ways > 0], ways[ways > 0]
        return self._draws[size, suit, inside]


def _fits(card: Card, suit: int | None) -> bool:
    return suit is not None and (card.suit == suit or not card.rank)


def _by_rank(cards: Sequence[Card]) -> Ints:
    return np.bincount(np.array([card.rank for card in cards], np.int64), minlength=len(_RANK_KEYS))


def _ways(size: int, by_rank: Ints) -> Ints:
    return np.asarray(_WAYS_TO_PICK[by_rank, _multisets(size)[1]].prod(axis=1))


@cache
def _multisets(size: int) -> tuple[Ints, Ints]:
    """Each sorted choice of ranks, and how many of each rank it takes."""
    ranks = np.array(list(combinations_with_replacement((0, *RANKS), size)), np.int64)
    return ranks, (ranks[:, :, None] == np.arange(len(_RANK_KEYS))).sum(axis=1)


@cache
def _picks(from_hole: tuple[int, ...], hole: int, board: int) -> Ints:
    """A column for each set of cards that may play, holding their places."""
    own, shared = range(hole), range(hole, hole + board)
    return np.array(list(with_board(own, shared, from_hole)) or [tuple(own)]).T
