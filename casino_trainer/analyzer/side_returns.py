"""The exact return of a side bet, at any size of bet, meter and number of players."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from casino_trainer.analyzer.solver import BetAnalysis, Outcome
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.house.side_bet import SideBet
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import ENVY, Position, Reading

USUAL_STAKE: Cents = 5_00  # it matters only to a flat prize


class Conditions(NamedTuple):
    """What a side bet's return may depend on, besides its pay table."""

    stake: Cents = 0  # 0 for the usual one
    meters: tuple[Cents, ...] = ()  # any that are left out show their usual amounts
    others: int = 0  # players, each of whom may earn this one Envy


class PrizeReturn(NamedTuple):
    """A bet that pays flat prizes, Envy or a meter. Every return is for each unit staked."""

    conditions: Conditions  # with nothing left out
    own_hand: BetAnalysis
    envy_each: Fraction  # what each other player adds
    per_cent: tuple[Fraction, ...]  # what each cent on each meter adds
    one_size: bool  # whether the table takes the bet at just one size

    @property
    def conditions_in_words(self) -> str:
        meters = " and ".join(map(dollars, self.conditions.meters))
        return f"with {meters} on the meter" if meters else f"on a {dollars(self.conditions.stake)} bet"

    @property
    def expected(self) -> Fraction:
        return self.own_hand.expected + self.conditions.others * self.envy_each

    @property
    def break_even(self) -> Fraction | None:
        """The first meter's cents at which the bet is fair, with the rest as they are."""
        if not self.per_cent or not self.per_cent[0]:
            return None
        return max(Fraction(), self.conditions.meters[0] - self.expected / self.per_cent[0])


def side_analyses(game: GameRules, table: PayTable) -> dict[str, BetAnalysis]:
    """Each side bet that the table offers, in the usual conditions."""
    return {bet.name: _priced(game, table, bet, _chances(bet, table), Conditions()) for bet in game.offered(table)}


def prize_returns(
    game: GameRules, table: PayTable, analysis: Mapping[str, BetAnalysis], given: Conditions
) -> dict[str, PrizeReturn]:
    """Each bet whose return depends on the conditions. The chances come from `analysis`, so this is instant."""
    return {
        bet.name: _prize_return(game, table, bet, analysis[bet.name], _in_full(bet, table, given))
        for bet in bets_with_prizes(game, table)
    }


def bets_with_prizes(game: GameRules, table: PayTable) -> list[SideBet]:
    return [
        bet
        for bet in game.offered(table)
        if any(
            prize.flat or prize.share
            for wager in bet.wagers
            for prize in table.prizes.get(wager.section or wager.name, {}).values()
        )
    ]


def _prize_return(
    game: GameRules, table: PayTable, bet: SideBet, usual: BetAnalysis, conditions: Conditions
) -> PrizeReturn:
    chances = {outcome.name: outcome.probability for outcome in usual.outcomes}
    own = _priced(game, table, bet, chances, conditions)
    meters = conditions.meters
    raised = (tuple(cents + (each == which) for each, cents in enumerate(meters)) for which in range(len(meters)))
    per_cent = (_priced(game, table, bet, chances, conditions._replace(meters=up)).expected for up in raised)
    alone = bet.reading_of(list(chances)[-1])
    without = _net(game, table, bet, alone, conditions)
    envy = (
        chance * (_net(game, table, bet, {**alone, ENVY: line}, conditions) - without)
        for line, chance in chances.items()
    )
    gains = tuple(each - own.expected for each in per_cent)
    return PrizeReturn(conditions, own, sum(envy, Fraction()), gains, bool(bet.price(table)))


def _in_full(bet: SideBet, table: PayTable, given: Conditions) -> Conditions:
    usual = bet.usual_meters(table)
    meters = (*given.meters, *usual[len(given.meters) :])[: len(usual)]
    return Conditions(bet.price(table) or given.stake or USUAL_STAKE, meters, given.others)


def _chances(bet: SideBet, table: PayTable) -> dict[str, Fraction]:
    """A line that none of the bet's sections lists is counted with the line on which it is paid."""
    sections = [wager.section or wager.name for wager in bet.wagers]
    hands = Counter[str]()
    for line, count in bet.hands_by_line(table).items():
        listed = any(line in table.pays(section) for section in sections)
        hands[line if listed else table.line_paid(bet.name, line)] += count
    return {line: Fraction(count, hands.total()) for line, count in hands.items()}


def _priced(
    game: GameRules, table: PayTable, bet: SideBet, chances: Mapping[str, Fraction], given: Conditions
) -> BetAnalysis:
    conditions = _in_full(bet, table, given)
    return BetAnalysis(
        tuple(
            Outcome(line, _net(game, table, bet, bet.reading_of(line), conditions), chance)
            for line, chance in chances.items()
        )
    )


def _net(game: GameRules, table: PayTable, bet: SideBet, reading: Reading, conditions: Conditions) -> Fraction:
    position = Position((), {bet.name: conditions.stake}, meters=conditions.meters)
    return game.settle(position, table, reading).exact / conditions.stake
