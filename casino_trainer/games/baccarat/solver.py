"""Baccarat, exactly: every order of the first six cards of a fresh shoe."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, product

from casino_trainer.analyzer.payouts import Payouts
from casino_trainer.analyzer.solver import Analysis, BetAnalysis, Outcome
from casino_trainer.core.cards import DECK
from casino_trainer.core.progress import Progress
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable
from casino_trainer.games.baccarat.coup import (
    BANKER,
    BANKER_7,
    NO_PAIR,
    PAIR,
    CoupTotals,
    banker_draws,
    player_draws,
    points,
)

_VALUES = range(10)


class Solver:
    def __init__(self, game: HouseGame, table: PayTable) -> None:
        self._game, self._table, self._payouts = game, table, Payouts(game, table)

    def analyze(self, progress: Progress) -> Analysis:
        decks = int(self._table.rules["decks"])
        readings: Counter[tuple[tuple[str, str], ...]] = Counter()
        for totals, deals in count_coups(decks).items():
            readings[tuple(totals.facts().items())] += deals
        pairs = {PAIR: 4 * decks - 1, NO_PAIR: 48 * decks}  # second cards, after any first one
        return {
            bet: self._payouts.side_bet(bet, bet, pairs) if bet.endswith("_pair") else self._bet(bet, readings)
            for bet in (wager.name for wager in self._game.wagers_at(self._table))
        }

    def _bet(self, bet: str, readings: Counter[tuple[tuple[str, str], ...]]) -> BetAnalysis:
        deals: Counter[tuple[str, Fraction]] = Counter()
        for facts, count in readings.items():
            reading = dict(facts)
            net = self._payouts.net(((bet, 1),), reading)
            name = reading.get(bet) or reading["hand"]
            if bet in self._table.sections:  # a bet on one three-card total
                name = reading["three_cards"] if net > 0 else "anything_else"
            elif bet == BANKER and not net and reading["three_cards"] == BANKER_7:
                name = BANKER_7
            deals[name, net] += count
        outcomes = (Outcome(name, net, Fraction(count, deals.total())) for (name, net), count in deals.items())
        return BetAnalysis(tuple(sorted(outcomes, key=lambda outcome: -outcome.net)))


class _Openings:
    """The orders of four cards that give one pair of totals, and the cards that they take out of the shoe."""

    def __init__(self, shoe: Sequence[int]) -> None:
        self._shoe = shoe
        self._orders = 0
        self._taken = [0] * 10  # by value: summed over the orders, how many of the four have it
        self._both = [[0] * 10 for _ in _VALUES]  # the same for the product of two values' counts

    def add(self, values: Sequence[int], orders: int) -> None:
        for place, value in enumerate(values):
            orders *= self._shoe[value] - values[:place].count(value)
        self._orders += orders
        for value in values:
            self._taken[value] += orders
            for other in values:
                self._both[value][other] += orders

    def followed_by(self, fifth: int, sixth: int) -> int:
        """The sum, over the orders, of the fifth's cards left times the sixth's."""
        first, second = self._shoe[fifth], self._shoe[sixth] - (fifth == sixth)
        less = first * self._taken[sixth] + second * self._taken[fifth]
        return first * second * self._orders - less + self._both[fifth][sixth]


def count_coups(decks: int) -> Counter[CoupTotals]:
    """How many orders of six cards end in each way."""
    shoe = [decks * sum(points(card) == value for card in DECK) for value in _VALUES]
    openings: defaultdict[tuple[int, int], _Openings] = defaultdict(lambda: _Openings(shoe))
    for player, banker in product(combinations_with_replacement(_VALUES, 2), repeat=2):
        openings[sum(player) % 10, sum(banker) % 10].add(player + banker, len(set(player)) * len(set(banker)))
    coups: Counter[CoupTotals] = Counter()
    for (player_total, banker_total), opening in openings.items():
        for fifth, sixth in product(_VALUES, repeat=2):
            coups[_played_out(player_total, banker_total, fifth, sixth)] += opening.followed_by(fifth, sixth)
    return coups


def _played_out(player: int, banker: int, fifth: int, sixth: int) -> CoupTotals:
    third, following = (fifth, sixth) if player_draws(player, banker) else (None, fifth)
    draws = banker_draws(player, banker, third)
    return CoupTotals(
        (player + (third or 0)) % 10,
        (banker + following) % 10 if draws else banker,
        2 + (third is not None),
        2 + draws,
    )
