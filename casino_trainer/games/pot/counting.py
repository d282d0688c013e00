"""Count the hands that a draw can finish with, exactly, without listing every draw.

Suits matter only to a flush. So draws are counted by their ranks as if none were suited, and then, suit by suit,
those that could make a flush are counted again and moved to the hand that they really make.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations, combinations_with_replacement, groupby
from math import comb

import numpy as np
from numpy.typing import NDArray

from casino_trainer.core.cards import ACE, DECK, JOKER, RANKS, Card, Cards, deck
from casino_trainer.games.poker.ranking.systems import BADUGI, Ranking, Value, with_board
from casino_trainer.games.pot.goals import Way

Ints = NDArray[np.signedinteger]

# By rank, with the joker at 0: no two hands of the same size, up to five cards, have the same sum.
_RANK_KEYS = np.array([400_000, 0, 0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415])
_SUIT_KEYS = np.array([1, 6, 36, 216])
_SUIT_BITS = 11
_CODE_KEYS = np.array([_RANK_KEYS[card.rank] << _SUIT_BITS for card in deck(1)], np.int32)
_CODE_KEYS[: len(DECK)] += np.tile(_SUIT_KEYS, len(RANKS))
_CHUNK = 1 << 15  # hands ranked at once, which then fit in the processor's cache
_WAYS_TO_PICK = np.array([[comb(held, taken) for taken in range(6)] for held in range(5)])


class HandOrder:
    """Every hand of one ranking, from the worst up. A hand is known by its rung."""

    effort = 1  # of ranking one hand

    def __init__(self, ranking: Ranking, jokers: int) -> None:
        self.size, self._jokers = ranking.size, jokers
        every = _multisets(self.size)[0]
        rows = every[_ways(self.size, _by_rank(deck(jokers))) > 0]
        hands = list(map(tuple, rows.tolist()))
        plain = [ranking.by_ranks(hand, False) for hand in hands]
        distinct = np.asarray((np.diff(rows) > 0).all(axis=1))
        suited = [ranking.by_ranks(hand, True) for hand, can in zip(hands, distinct, strict=True) if can]
        self._list({*plain, *suited})
        keys = _RANK_KEYS[rows].sum(axis=1)
        self._rungs = np.zeros((2, keys.max() + 1), np.int16)
        self._rungs[0, keys] = [self.rung[value] for value in plain]
        self._rungs[1, keys[distinct]] = [self.rung[value] for value in suited]
        self._offset = np.zeros(1 << _SUIT_BITS, np.int32)  # into the rungs, by the sum of suit keys
        self._offset[self.size * _SUIT_KEYS] = self._rungs.shape[1]

    def qualifying(self, way: Way) -> int:
        """The lowest rung that can win this way."""
        return bisect_left(self.values, way.qualifier.least) if way.qualifier else 0

    def best(self, way: Way, hole: int, ranks: Ints, suit_keys: Ints) -> Ints:
        """The rung of each row of cards: `hole` of a seat's own, then the board."""
        return self._best(way, hole, ((_RANK_KEYS[ranks] << _SUIT_BITS) + suit_keys).astype(np.int32))

    def best_of_codes(self, way: Way, hole: int, codes: Ints) -> Ints:
        """As `best`, for cards given by `Card.code`."""
        keys = _CODE_KEYS.take(codes)
        if self._jokers:  # a joker takes the suit of another card, which matters only if they all share it
            keys += (codes == JOKER.code) * _SUIT_KEYS[codes.min(axis=1, keepdims=True) % 4]
        return self._best(way, hole, keys)

    def _best(self, way: Way, hole: int, keys: Ints) -> Ints:
        picks = picks_of(way.from_hole, hole, keys.shape[1] - hole)
        found, step = np.empty(len(keys), np.int16), _CHUNK // picks.shape[1]
        for start in range(0, len(keys), step):
            cards = np.ascontiguousarray(keys[start : start + step].T)
            # One sum serves for both: the suit keys add up in its low bits.
            sums = reduce(np.add, (cards[pick] for pick in picks))
            places = self._offset.take(sums & (1 << _SUIT_BITS) - 1) + (sums >> _SUIT_BITS)
            found[start : start + step] = self._rungs.take(places).max(axis=0)
        return found

    def _list(self, values: Iterable[Value]) -> None:
        self.values = sorted(values)
        self.rung = {value: rung for rung, value in enumerate(self.values)}
        self.lines: dict[str, int] = {}  # each kind of hand, and the rung at which it begins
        for _, rungs in groupby(self.values, lambda value: (value.category, value.ranks[0])):
            first = next(rungs)
            self.lines.setdefault(first.line, self.rung[first])


class _BadugiLadder(HandOrder):
    """Every suit matters here, so each card is a bit for its rank and a bit for its suit."""

    effort = 5

    def __init__(self, ranking: Ranking) -> None:
        self.size = ranking.size
        sets = [ranks for size in range(1, self.size + 1) for ranks in combinations(RANKS, size)]
        self._list(ranking.by_ranks(ranks, False) for ranks in sets)
        self._bits = np.array([1 << card.rank | 1 << ACE + 1 + card.suit for card in DECK], np.int32)
        self._rungs = np.zeros(1 << ACE + 1, np.int16)
        for ranks in sets:
            self._rungs[sum(1 << rank for rank in ranks)] = self.rung[ranking.by_ranks(ranks, False)]

    def best_of_codes(self, way: Way, hole: int, codes: Ints) -> Ints:
        sets = [np.zeros(len(codes), np.int32)]
        for card in self._bits.take(codes.T):
            sets += [held | card * (held & card == 0) for held in sets]
        return reduce(np.maximum, (self._rungs.take(held & len(self._rungs) - 1) for held in sets))


@cache
def ladder(ranking: Ranking, jokers: int) -> HandOrder:
    return _BadugiLadder(ranking) if ranking is BADUGI else HandOrder(ranking, jokers)


class Stub:
    """Unseen cards, any of which is as likely to come as another."""

    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self._draws: dict[tuple[int, int | None, bool], tuple[Ints, Ints]] = {}

    def finishes(self, ladder: HandOrder, way: Way, kept: Cards, board: Cards, drawn: int) -> Ints:
        """How many of the possible draws finish on each rung."""
        board = board if way.from_hole else ()
        hole = len(kept) + drawn
        if isinstance(ladder, _BadugiLadder):
            codes = np.array([card.code for card in kept + self.cards], np.int8)
            new = choices(len(self.cards), drawn) + len(kept)
            hands = codes[np.hstack([np.tile(np.arange(len(kept)), (len(new), 1)), new])]
            return np.bincount(ladder.best_of_codes(way, hole, hands), minlength=len(ladder.values))

        def tally(ranks: Ints, ways: Ints, suit: int | None, suited: int) -> Ints:
            cards = np.empty((len(ranks), hole + len(board)), np.int64)
            cards[:, :drawn], cards[:, drawn:] = ranks, [card.rank for card in kept + board]
            marks = [True] * suited + [False] * (drawn - suited) + [_fits(card, suit) for card in kept + board]
            suit_keys = np.array([marks]) * _SUIT_KEYS[suit or 0]
            return np.bincount(ladder.best(way, hole, cards, suit_keys), ways, len(ladder.values)).astype(np.int64)

        counts = tally(*self._of(drawn, None, False), None, 0)
        needs = [ladder.size - sum(_fits(card, suit) for card in kept + board) for suit in range(4)]
        for suit, suited, ranks, ways in self._flush_draws(needs, drawn):
            counts += tally(ranks, ways, suit, suited) - tally(ranks, ways, None, 0)
        return counts

    def boards(self, suits_held: Sequence[Ints], least_from_hole: int) -> tuple[Ints, Ints]:
        """One five-card board, as codes, for each group that hands cannot tell apart; and the size of each group.

        A hand, given as how many cards it has of each suit, plays at most two of its own cards.
        """
        held = np.minimum(np.max(suits_held, axis=0), 2)
        needs = [5 - count if count >= least_from_hole else 6 for count in held.tolist()]
        ranks, ways = self._of(5, None, False)
        keys = _RANK_KEYS[ranks].sum(axis=1)
        plain = np.zeros(keys.max() + 1, np.int64)
        plain[keys] = ways
        boards, sizes = [], []
        for suit, suited, flush_ranks, flush_ways in self._flush_draws(needs, 5):
            suits = [suit] * suited + [(suit + step) % 4 for step in range(1, 6 - suited)]
            boards.append((flush_ranks - 2) * 4 + suits)
            sizes.append(flush_ways)
            np.subtract.at(plain, _RANK_KEYS[flush_ranks].sum(axis=1), flush_ways)
        mixed = (ranks - 2) * 4 + [0, 1, 2, 3, 0]
        return np.vstack([*boards, mixed]).astype(np.int8), np.concatenate([*sizes, plain[keys]])

    def _flush_draws(self, needs: Sequence[int], drawn: int) -> Iterator[tuple[int, int, Ints, Ints]]:
        """The draws that bring as many cards of a suit as it needs."""
        for suit, need in enumerate(needs):
            for suited in range(max(need, 0), drawn + 1):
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


@lru_cache(maxsize=8)
def choices(among: int, size: int) -> Ints:
    """A row for each way to choose this many places."""
    rows = np.zeros((1, 0), np.int8)
    for _ in range(size):
        earlier, added = np.nonzero(rows.max(axis=1, initial=-1)[:, None] < np.arange(among))
        rows = np.column_stack([rows[earlier], added.astype(np.int8)])
    return rows


@cache
def picks_of(from_hole: tuple[int, ...], hole: int, board: int) -> Ints:
    """A column for each set of cards that may play, holding their places."""
    own, shared = range(hole), range(hole, hole + board)
    return np.array(list(with_board(own, shared, from_hole)) or [tuple(own)]).T
