"""The two late decisions, made exactly on arrays of counts."""

from fractions import Fraction

import numpy as np

from casino_trainer.analyzer.arrays import Flags, Ints
from casino_trainer.engine.paytable import PayTable
from casino_trainer.games.poker.solving.showdowns import WINS, Endings, Showdowns
from casino_trainer.games.ultimate_texas_holdem.holdem.boards import DEALER_HANDS
from casino_trainer.games.ultimate_texas_holdem.rules import UltimateTexasHoldem

_BEYOND_DOUBT = 10 * DEALER_HANDS


class Prices(Showdowns):
    """The game's nets, split into whole numbers and what the table adds to a win on each line."""

    def __init__(self, game: UltimateTexasHoldem, table: PayTable) -> None:
        super().__init__(game, table)
        self.flop_bet, self.river_bet = (
            self.moves(self.opening, street)[kind] for street, kind in ((1, "bet_2x"), (2, "bet_1x"))
        )
        on_flop, on_river = self.nets(self.flop_bet), self.nets(self.river_bet)
        self.extras: list[Fraction] = [nets[WINS[0]] - on_river[-1][WINS[0]] for nets in on_river]
        self._over_folding = np.array([int(net - self.fold) for net in on_river[-1]], np.int16)[:, None]
        self._sooner = np.array([int(a - b) for a, b in zip(on_flop[-1], on_river[-1], strict=True)], np.int16)[
            :, None
        ]
        # A whole number plus x is negative just when that number plus the floor of x is.
        wins = np.arange(DEALER_HANDS + 1, dtype=object)
        floors = [wins * extra.numerator // extra.denominator for extra in self.extras]
        self._extra_won = np.minimum(np.array(floors), _BEYOND_DOUBT).astype(np.int16)

    def folds(self, lines: Ints, results: Ints) -> Flags:
        """Where folding at the river is better than betting."""
        return np.asarray(self.river_gain(lines, results) < 0)

    def river_gain(self, lines: Ints, results: Ints) -> Ints:
        """What betting gains over folding, summed over the dealer's hands. It is rounded down, and capped."""
        wins = results[WINS[0]] + results[WINS[1]]
        gain: Ints = _priced(self._over_folding, results) + self._extra_won[lines, wins]
        return gain

    def flop_gains(self, lines: Ints, results: Ints, folds: Flags) -> dict[Fraction, Ints]:
        """What having bet the flop gains over having checked it, on each river, as counts by their price."""
        gains: dict[Fraction, Ints] = {
            Fraction(1): _priced(self._sooner, results) + _priced(self._over_folding, results) * folds
        }
        wins = (results[WINS[0]] + results[WINS[1]]) * folds
        for line in np.flatnonzero(np.bincount(lines, wins)):
            if extra := self.extras[line]:
                gains[extra] = gains.get(extra, 0) + wins * (lines == line)
        return gains

    def after_check(self, tallies: Ints) -> Endings:
        """From the tallies of the rivers that are bet and of those that are folded."""
        return {self.river_bet: tallies[0], None: tallies[1]}


def _priced(prices: Ints, results: Ints) -> Ints:
    total: Ints = (prices * results).sum(axis=0, dtype=np.int16)
    return total
