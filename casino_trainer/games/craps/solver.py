"""Craps, exactly: each bet is followed through every roll until it is decided."""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations_with_replacement

from casino_trainer.analyzer.solver import Analysis, BetAnalysis, Outcome
from casino_trainer.core.progress import Progress
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.craps.bets import BETS, BOX_NUMBERS, LINE, DiceResult, number_of, true_odds
from casino_trainer.games.craps.payouts import commission_share, fate_at, pays_first

type Endings = defaultdict[tuple[str, Fraction], Fraction]

_ROLLS = [(dice, len(set(dice))) for dice in combinations_with_replacement(range(1, 7), 2)]  # each, and its ways
_ANY_POINT = 4  # a bet that is off is only put off, so what becomes of it is as with a point on


class Solver:
    def __init__(self, game: HouseGame, table: PayTable) -> None:
        self._game, self._table = game, table

    def analyze(self, progress: Progress) -> Analysis:
        return {bet: self._bet(bet) for bet in BETS}

    def _bet(self, bet: str) -> BetAnalysis:
        """A commission that is paid first counts as part of the stake."""
        endings: Endings = defaultdict(Fraction)
        if bet in ("pass_odds", "dont_pass_odds"):
            for point in BOX_NUMBERS:  # 24 rolls set a point
                self._follow(bet, point, 6 / true_odds(point) / 24, endings)
        else:
            self._follow(bet, 0 if bet in LINE else _ANY_POINT, Fraction(1), endings)
        stake = 1 + commission_share(bet) if pays_first(bet, self._table) else 1
        outcomes = (Outcome(name, net / stake, chance) for (name, net), chance in endings.items())
        return BetAnalysis(tuple(sorted(outcomes, key=lambda outcome: -outcome.net)))

    def _follow(self, bet: str, point: int, chance: Fraction, endings: Endings) -> None:
        throws = [(DiceResult.with_dice(*dice, point), ways) for dice, ways in _ROLLS]
        throws = [(throw, ways) for throw, ways in throws if fate_at(bet, throw, self._table) != "stays"]
        deciding = sum(ways for _, ways in throws)
        for throw, ways in throws:
            share, fate = chance * ways / deciding, fate_at(bet, throw, self._table)
            if fate == "waits":
                onward = (bet, throw.total) if bet in LINE else (f"{bet}_{throw.total}", point)
                self._follow(*onward, share, endings)
            else:
                net = self._game.settle(Position((), {bet: 1}), self._table, throw.facts()).exact
                endings[_ending(bet, throw, fate), net] += share


def _ending(bet: str, throw: DiceResult, fate: str) -> str:
    if fate == "barred":
        return "twelve_is_barred"
    if not (number := number_of(bet, throw)):
        return f"wins_on_{throw.total}" if fate == "wins" else "loses_at_once"
    if bet.startswith("hard") and throw.total == number:
        return "the_hard_way" if throw.hard else "the_easy_way"
    return f"7_before_{number}" if throw.total == 7 else f"{number}_before_7"
