"""Counts of showdowns against a dealer, and what they are worth.

A tally has a row for each line that the player can hold, and a column for each of RESULTS.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import lcm
from operator import mul
from typing import Any

import numpy as np

from casino_trainer.analyzer.arrays import Flags, Ints
from casino_trainer.analyzer.payouts import Bets, Payouts, main_bet
from casino_trainer.analyzer.solver import BetAnalysis, ValuedAction
from casino_trainer.engine.game import Action
from casino_trainer.engine.paytable import PayTable
from casino_trainer.games.poker.dealer_hand import HIGHER, LOWER, QUALIFIES, SHORT, TIE, ShowdownGame
from casino_trainer.games.poker.pit_rules import PLAYER_WINS_TIES

RESULTS = tuple(product((SHORT, QUALIFIES), (HIGHER, TIE, LOWER)))
WINS = (0, 3)
_NAMES = ("dealer_short_win", "tie", "dealer_short_lose", "win", "tie", "lose")

# The tally of the deals that end with each set of main bets. Under None are the deals that are folded.
Endings = dict[Bets | None, Ints]


def by_result(lower: Ints, at_most: Ints, short: Ints, total: int) -> Ints:
    """A count for each of RESULTS along a new first axis.

    It takes how many of the dealer's hands are lower than the player's, are no higher, and do not qualify.
    """
    short_lower, short_at_most = np.minimum(lower, short), np.minimum(at_most, short)
    beaten, not_beating = lower - short_lower, at_most - short_at_most
    return np.array(
        [
            *(short_lower, short_at_most - short_lower, short - short_at_most),
            *(beaten, not_beating - beaten, total - short - not_beating),
        ]
    )


def tally(rows: Ints, results: Ints, size: int, weights: Ints | int = 1) -> Ints:
    """Add up counts by result into `size` rows. Every sum here is far below 2**53, so floats are exact."""
    weight = np.asarray(weights, np.float64)
    return np.array([np.bincount(rows, counts * weight, size) for counts in results]).T.astype(np.int64)


def no_loss(prices: Sequence[Fraction], counts: Sequence[Ints] | Ints) -> Flags:
    """Where the sum of each price times its counts is zero or more, exactly."""
    scale = lcm(*(price.denominator for price in prices))
    terms = [(int(price * scale), count) for price, count in zip(prices, counts, strict=True)]
    bound = sum(abs(price) * (int(np.abs(count).max()) + 1) for price, count in terms)
    kind = np.int64 if bound < 2**63 else object
    return np.asarray(sum(price * count.astype(kind) for price, count in terms) >= 0)


class Showdowns(Payouts):
    def __init__(self, game: ShowdownGame[Any], table: PayTable) -> None:
        super().__init__(game, table)
        self.lines, self._ties_win = game.lines, game.on_a_tie == PLAYER_WINS_TIES
        self.fold = self.net(self.opening, {}, folded=True)
        self._nets: dict[Bets | None, list[list[Fraction]]] = {}
        self._scaled: dict[Bets | None, tuple[list[int], int]] = {}

    def nets(self, bets: Bets | None) -> list[list[Fraction]]:
        """The net of each cell of a tally."""
        if bets not in self._nets:
            readings = [{"dealer": dealer, "showdown": showdown} for dealer, showdown in RESULTS]
            self._nets[bets] = [
                [self.net(bets, {"hand": line, **reading}) if bets else self.fold for reading in readings]
                for line in self.lines
            ]
        return self._nets[bets]

    def worth_staying(self, bets: Bets, lines: Ints, results: Ints) -> Flags:
        """Which hands, each with its line and its counts by result, do as well with these bets as by folding."""
        stays = np.zeros(len(lines), np.bool_)
        for line, nets in enumerate(self.nets(bets)):
            rows = np.flatnonzero(lines == line)
            stays[rows] = no_loss([net - self.fold for net in nets], results[:, rows])
        return stays

    def stayed_or_folded(
        self, bets: Bets, lines: Ints, results: Ints, stays: Flags, ways: Ints | int = 1
    ) -> Endings:
        size = len(self.lines)
        folded, stayed = tally(lines + size * stays, results, 2 * size, ways).reshape(2, size, -1)
        return {bets: stayed, None: folded}

    def value(self, endings: Endings) -> Fraction:
        net, deals = Fraction(), 0
        for bets, counts in endings.items():
            if bets not in self._scaled:
                nets = [net for row in self.nets(bets) for net in row]
                scale = lcm(*(net.denominator for net in nets))
                self._scaled[bets] = [int(net * scale) for net in nets], scale
            (prices, scale), cells = self._scaled[bets], counts.ravel().tolist()
            net += Fraction(sum(map(mul, prices, cells, strict=True)), scale)
            deals += sum(cells)
        return net / deals

    def option(self, kind: str, endings: Endings, *, outcomes: bool) -> ValuedAction:
        return ValuedAction(Action(kind), self.value(endings), self.analysis(endings).outcomes if outcomes else ())

    def analysis(self, endings: Endings) -> BetAnalysis:
        return main_bet(ending for bets, counts in endings.items() for ending in self._named(bets, counts))

    def _named(self, bets: Bets | None, counts: Ints) -> Iterator[tuple[str, Fraction, Bets, int]]:
        if bets is None:
            yield "fold", self.fold, self.opening, int(counts.sum())
            return
        nets = self.nets(bets)
        # A name tells outcomes apart only by what changes the money.
        size = f"bet_{bets[-1][1]}x_" if len(self.moves(self.opening, 0)) > 2 else ""
        for line, row, cells in zip(self.lines, nets, counts.tolist(), strict=True):
            for result, (net, count) in enumerate(zip(row, cells, strict=True)):
                name = SHORT if RESULTS[result][0] == SHORT and len(set(row[:3])) == 1 else _NAMES[result]
                name = "win_or_tie" if name in ("win", "tie") and self._ties_win else name
                yield size + name + (f"_with_{line}" if net != nets[-1][result] else ""), net, bets, count
