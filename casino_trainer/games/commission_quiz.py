"""The drill on a win that is paid less a commission, for any game that has one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import Cents, dollars, payout
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.adjustments import adjusted
from casino_trainer.engine.house.commission import rounded_each_way
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.house.likely_bets import likely_amount
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.table_rules import COMMISSION_ROUNDINGS, Rules
from casino_trainer.engine.views import Spot, TableView
from casino_trainer.engine.wagers import BetResult, Position, Reading


class CommissionQuiz(Quiz):
    """`win` is a reading on which the bet wins, and `notice` says the same in words."""

    title = "The commission"
    pace_ms = 5_000
    topics = ("commission_in_dollars", "commission_in_quarters", "commission_rounded_up")

    def __init__(
        self, skill: str, game: GameRules, bet: str, win: Reading, notice: str, *, shoe: bool = False
    ) -> None:
        self.skill, self._game, self._wager, self._win = skill, game, game.wager(bet), win
        self.blurb = f"Pay a winning {self._wager.called}, less the commission."
        self._view = TableView(game.name, notice=notice, shoe=shoe)

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        bets = [likely_amount(rules.house, chance) for _ in range(60)]
        return {"bet": next((bet for bet in bets if self._topic(bet) == topic), bets[0])}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        bet, paid = detail["bet"], self.paid(rules, detail["bet"]).net
        legend = self._game.legend_at(self.asked_under(rules).pays)
        view = self._view._replace(legend=legend, pots=(Spot(self._wager.name, self._wager.label, bet),))
        heading = f"Pay the {dollars(bet)} {self._wager.called}, less a commission that rounds {_way(rules)}"
        asks = (Ask("pay", "Pay", paid, "cents", pays=True),)
        working = (*self.worked_out(rules, bet), f"Pay {dollars(paid)}")
        return Problem(heading, view, asks, working, self._topic(bet))

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        (won, _, owed), given = self._sums(rules, detail["bet"]), answer["pay"]
        if given == won:
            return "commission_missed", f"A winning {self._wager.called} is paid less the commission."
        if given == owed:
            return "commission_paid_out", "That is the commission. The player gets the win less that."
        slip = self.rounding_slip(rules, detail["bet"], won - given)
        return slip or ("arithmetic", f"Check the arithmetic: {dollars(won - owed)} is due, not {dollars(given)}.")

    def asked_under(self, rules: Rules, *, marked: bool = False) -> Rules:
        """The commission is taken at once whatever the house does, because an audition may be in another."""
        return replace(rules, house=replace(rules.house, marks_commission=marked))

    def paid(self, rules: Rules, bet: Cents, *, marked: bool = False) -> BetResult:
        rules, position = self.asked_under(rules, marked=marked), Position((), {self._wager.name: bet})
        return adjusted(self._game.settle(position, rules.pays, self._win), rules.house).results[0]

    def worked_out(self, rules: Rules, bet: Cents) -> list[str]:
        won, exact, owed = self._sums(rules, bet)
        rounded = [f"That goes {'up' if owed > exact else 'down'} to {dollars(owed)} here"] if owed != exact else []
        return [f"The bet wins {dollars(won)}, and the commission is {dollars(exact)}", *rounded]

    def rounding_slip(self, rules: Rules, bet: Cents, said: Cents) -> tuple[str, str] | None:
        """If what was said is the commission, rounded in another way."""
        if self._sums(rules, bet)[0] - said not in rounded_each_way(self.paid(rules, bet)):
            return None
        return "rounding", f"This house rounds the commission {_way(rules)}, and pays only what the rack can make."

    def _topic(self, bet: Cents) -> str:
        return self.topics[bool(bet % 20_00) + bool(bet % 5_00)]

    def _sums(self, rules: Rules, bet: Cents) -> tuple[Cents, Cents, Cents]:
        """The win, its exact commission, and the commission that the house takes."""
        result = self.paid(rules, bet)
        won = payout(bet, result.odds / (1 - result.commission))
        return won, won - payout(bet, result.odds), won - result.net


def _way(rules: Rules) -> str:
    return COMMISSION_ROUNDINGS[rules.house.commission_rounding][0].lower()
