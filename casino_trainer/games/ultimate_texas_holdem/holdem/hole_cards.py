"""Everything that can follow each of the 169 starting hands.

A sum over a flop's turns and rivers is its sum as if no flush were possible, plus, for each suit, the difference
that flushes in that suit make. Each of those is taken over kinds of board, not over boards.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Flags, Floats, Ints
from casino_trainer.analyzer.threads import in_threads
from casino_trainer.core.cards import RANKS, Card, Cards
from casino_trainer.core.progress import Progress, stage
from casino_trainer.games.poker.solving.rank_sets import rank_sets
from casino_trainer.games.poker.solving.showdowns import by_result, no_loss, tally
from casino_trainer.games.ultimate_texas_holdem.holdem.boards import (
    CARD_TYPES,
    DEALER_HANDS,
    FIRST,
    HAND_KIND,
    MASK_SHIFT,
    TYPE_KEYS,
    BoardKinds,
    Rivers,
    board_kinds,
)
from casino_trainer.games.ultimate_texas_holdem.holdem.prices import Prices

# Pairs and unsuited hands have the higher rank first, and suited hands the lower.
STARTS: tuple[Cards, ...] = tuple((Card(a, 3), Card(b, 3 if a < b else 2)) for a in RANKS for b in RANKS)
DEALS: Ints = np.array([6 if a.rank == b.rank else 4 if a.suit == b.suit else 12 for a, b in STARTS])

_PLAIN = 4  # in place of a suit
_STEP = 1024


class LaterPlay(NamedTuple):
    """A way to play after checking before the flop."""

    bets_flop: Callable[[Cards, Ints], Flags]  # given the hand and the cards of each flop
    folds: Callable[[slice, Ints], Flags]  # given some boards and the strength of the hand on each


class RiverGains(NamedTuple):
    boards: slice
    suit: int  # as `Rivers.kinds_ahead` gives it
    strength: Ints  # [board] -> of the hand
    gain: Floats  # [board] -> of betting over folding


class BestPlays(NamedTuple):
    """Every decision after a first check, as bits packed along the last axis."""

    flop_bets: Ints  # [start, flop]; the flops are in the order of `combinations`
    river_folds: Ints  # [kind of hand, kind of board]

    def bets_flop(self, hand: Cards, flop: Cards) -> bool:
        start = start_number(hand)
        high, low = (card.suit for card in sorted(hand, reverse=True))
        # The suits are renamed so that the hand is its start.
        names = dict(zip(dict.fromkeys((high, low, *range(4))), (3, 2, 1, 0), strict=True))
        # Counting back from the last flop, each card passes over those that begin later.
        codes = sorted([Card(rank, names[suit]).code for rank, suit in flop], reverse=True)
        later = sum(comb(51 - code, size) for size, code in enumerate(codes, start=1))
        return _bit(self.flop_bets, start, comb(52, 3) - 1 - later)

    def folds_river(self, hand: Cards, board: Cards, rivers: Rivers) -> bool:
        (kind,), (suit,) = rivers.kinds_ahead(hand, board)
        return _bit(
            self.river_folds, HAND_KIND[CARD_TYPES[suit, hand[0].code], CARD_TYPES[suit, hand[1].code]], kind
        )


def _bit(packed: Ints, row: int, column: int) -> bool:
    return bool(packed.item(row, column >> 3) & 128 >> int(column & 7))


def start_number(hand: Cards) -> int:
    low, high = sorted(card.rank - 2 for card in hand)
    return low * 13 + high if hand[0].suit == hand[1].suit else high * 13 + low


class _Side(NamedTuple):
    """The plain kinds of board or the others, and the ten flops in each."""

    boards: slice
    flops: Ints  # by choice of three cards, and board
    members: Ints  # boards, sorted by flop
    starts: Ints  # where each flop's boards begin
    present: Ints  # which flops those are


class _View(NamedTuple):
    """One starting hand on every board of one side, as the suits that see it alike see it."""

    side: _Side
    suits: list[int]
    hand_kind: int
    ways: Ints  # of dealing each board beside the hand
    flop_ways: Ints
    strength: Ints
    rows: Ints  # of a tally: the line, and whether the hand is folded
    results: Ints
    gains: dict[Fraction, Ints]


class HoleCardTallies:
    def __init__(self, rivers: Rivers, prices: Prices) -> None:
        self._rivers, self._prices = rivers, prices
        self._kinds = board_kinds(3, 1)
        plain = len(rank_sets(5))
        self._plain, self._suited = self._side(slice(0, plain)), self._side(slice(plain, len(rivers.boards.keys)))
        self._flops = np.array(list(combinations(range(52), 3)))
        self._flop_bits = (1 << self._flops).sum(axis=1)
        keys = TYPE_KEYS[CARD_TYPES[:, self._flops]].sum(axis=2)
        # A flop with none of a suit falls on its plain kind, to which that suit's boards add nothing.
        self._flop_kinds = np.searchsorted(self._kinds.keys, keys)
        self._flop_bets = np.zeros((len(STARTS), len(self._flops)), np.bool_)
        self._river_folds = np.zeros((len(FIRST), len(rivers.boards.keys)), np.bool_)

    def tallies(self, progress: Progress, play: LaterPlay | None = None) -> Ints:
        """By starting hand: all its deals, then those on which the flop is bet, under `play` or best play.

        Each is two tallies: of the rivers that would be bet after two checks, and of those that would be folded.
        """
        boards = np.arange(len(self._rivers.table))
        fills = [partial(self._rivers.fill, boards[first : first + _STEP]) for first in boards[::_STEP]]
        in_threads(fills, stage(progress, 0, 0.4))
        return np.array(in_threads([partial(self._follow, hand, play) for hand in STARTS], stage(progress, 0.4, 1)))

    def plays_made(self) -> BestPlays:
        """By the last call of `tallies`."""
        return BestPlays(np.packbits(self._flop_bets, axis=1), np.packbits(self._river_folds, axis=1))

    def gains_by_betting(self, hand: Cards) -> tuple[Ints, Floats, list[RiverGains]]:
        """Every flop beside the hand; what betting gains on each, in an arbitrary unit; and the same for rivers."""
        views, possible = self._views(hand, None), self._possible_flops(hand)
        prices, totals = self._flop_gains(views)
        rivers = []
        for view in views:
            lines = self._rivers.ranking.line_of.take(view.strength)
            gain = self._prices.river_gain(lines, view.results) * (view.ways > 0)
            rivers.append(RiverGains(view.side.boards, view.suits[0], view.strength, gain.astype(np.float64)))
        return self._flops[possible], (np.array(prices, np.float64) @ totals)[possible], rivers

    def _views(self, hand: Cards, play: LaterPlay | None) -> list[_View]:
        """The plain view comes first."""
        alike = defaultdict(list)
        for suit in range(4):
            low, high = sorted(int(CARD_TYPES[suit, card.code]) for card in hand)
            alike[low, high].append(suit)
        plain = self._view(self._plain, (hand[0].rank - 2, hand[1].rank - 2), [_PLAIN], play)
        return [plain, *(self._view(self._suited, types, suits, play) for types, suits in alike.items())]

    def _possible_flops(self, hand: Cards) -> Flags:
        return np.asarray(self._flop_bits & sum(1 << card.code for card in hand) == 0)

    def _follow(self, hand: Cards, play: LaterPlay | None) -> Ints:
        plain, *_ = views = self._views(hand, play)
        bets = play.bets_flop(hand, self._flops) if play else no_loss(*self._flop_gains(views))
        self._flop_bets[start_number(hand)] = bets = bets & self._possible_flops(hand)
        size = 2 * len(self._prices.lines)
        for view in views:
            self._river_folds[view.hand_kind, view.side.boards] = view.rows >= size // 2

        same_ranks = self._rivers.boards.plain[self._suited.boards]
        tallies = []
        for weights in (
            [10 * len(view.suits) * view.ways for view in views],
            [self._share(view, bets) for view in views],
        ):
            weights[0] = weights[0] - np.bincount(same_ranks, sum(weights[1:]), len(plain.ways)).astype(np.int64)
            tallies.append(sum(tally(v.rows, v.results, size, w) for v, w in zip(views, weights, strict=True)))
        return np.array(tallies).reshape(2, 2, size // 2, -1)

    def _view(self, side: _Side, types: tuple[int, int], suits: list[int], play: LaterPlay | None) -> _View:
        rivers, whole = self._rivers, (4, 0) if side is self._plain else (3, 1)
        ways = _beside(rivers.boards, side.boards, types, whole)
        # Read as one wide number, a board's four are fetched together.
        cells = rivers.table.view(np.int64)[side.boards, HAND_KIND[types], 0] * (ways > 0)
        strength, lower, at_most, short = cells.view(np.int16).reshape(-1, 4).T.copy()
        lines, results = rivers.ranking.line_of.take(strength), by_result(lower, at_most, short, DEALER_HANDS)
        if play:
            folds, gains = play.folds(side.boards, strength), {}
        else:
            folds = self._prices.folds(lines, results)
            gains = self._prices.flop_gains(lines, results, folds)
        rows = (lines + len(self._prices.lines) * folds).astype(np.intp)
        flop_ways = np.maximum(_beside(self._kinds, slice(None), types, whole), 1)
        return _View(side, suits, int(HAND_KIND[types]), ways, flop_ways, strength, rows, results, gains)

    def _flop_gains(self, views: Sequence[_View]) -> tuple[list[Fraction], Ints]:
        """Prices, and [price, flop] -> how many of each betting gains over checking."""
        plain = views[0]
        prices = list({price for view in views for price in view.gains})
        totals = np.zeros((len(prices), len(self._flops)), np.int64)
        for total, price in zip(totals, prices, strict=True):
            for view in views:
                side, gain = view.side, view.gains.get(price, 0)
                if view is not plain and price in plain.gains:
                    gain = gain - plain.gains[price][self._rivers.boards.plain[side.boards]]
                by_kind = np.zeros(len(self._kinds.keys), np.int64)
                by_kind[side.present] = np.add.reduceat((gain * view.ways).take(side.members), side.starts)
                total += (by_kind // view.flop_ways).take(self._flop_kinds[view.suits]).sum(axis=0)
        return prices, totals

    def _share(self, view: _View, flops: Flags) -> Ints:
        """How many times each kind of board is dealt after one of these flops."""
        chosen = np.bincount(self._flop_kinds[view.suits][:, flops].ravel(), minlength=len(view.flop_ways))
        # The product is a count of under a million, so rounding it is exact.
        times: Ints = np.rint((chosen / view.flop_ways).take(view.side.flops).sum(axis=0) * view.ways).astype(
            np.int64
        )
        return times

    def _side(self, boards: slice) -> _Side:
        left = self._rivers.boards.left[boards]
        whole = np.repeat((3, 1) if self._rivers.boards.keys[boards.start] >> MASK_SHIFT else (4, 0), 13)
        cards = np.repeat(np.tile(TYPE_KEYS, len(left)), (whole - left).ravel()).reshape(-1, 5)
        flops = np.searchsorted(self._kinds.keys, cards.T[list(combinations(range(5), 3)), :].sum(axis=1))
        order = np.argsort(flops.ravel().astype(np.int16), kind="stable")
        present, starts = np.unique(flops.ravel()[order], return_index=True)
        return _Side(boards, flops, order % len(left), starts, present)


def _beside(kinds: BoardKinds, which: slice, types: tuple[int, int], whole: tuple[int, int]) -> Ints:
    """The ways to deal each layout without two cards. `whole` counts a low and a high type in a full deck."""
    first, second = types
    same = int(first == second)
    left = kinds.left[which, first].astype(np.int64) * (kinds.left[which, second] - same)
    return np.asarray(kinds.ways[which] * left // (whole[first // 13] * (whole[second // 13] - same)))
