"""The drill on a win that is paid less a commission, for any game that has one."""

from collections.abc import Mapping
from typing import Any

from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import payable
from casino_trainer.core.money import Cents, dollars, payout
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.adjustments import adjusted
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.house.likely_bets import likely_amount
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import Spot, TableView
from casino_trainer.engine.wagers import Position, Reading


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
        self._view = TableView(game.name, game.legend, notice=notice, shoe=shoe)

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        bets = [likely_amount(rules.house, chance) for _ in range(60)]
        return {"bet": next((bet for bet in bets if self._topic(bet) == topic), bets[0])}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        bet, (won, exact, paid) = detail["bet"], self._amounts(rules, detail["bet"])
        working = [f"The bet wins {dollars(won)}, and the commission is {dollars(won - exact)}"]
        if paid != exact:
            working.append(f"That goes up to {dollars(won - paid)}, which the rack can make")
        view = self._view._replace(pots=(Spot(self._wager.name, self._wager.label, bet),))
        heading, asks = (
            f"Pay the {dollars(bet)} {self._wager.called}",
            (Ask("pay", "Pay", paid, "cents", pays=True),),
        )
        return Problem(heading, view, asks, (*working, f"Pay {dollars(paid)}"), self._topic(bet))

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        won, exact, paid = self._amounts(rules, detail["bet"])
        if answer["pay"] == won:
            text = f"A winning {self._wager.called} is paid less the commission: a tenth of the win, halved."
            return "commission_missed", text
        if answer["pay"] == won - paid:
            return "commission_paid_out", "That is the commission. The player gets the win less that."
        if answer["pay"] in (exact, payable(exact + rules.house.rack[0], rules.house.rack)):
            return "rounding", "The commission rounds up, so the payout rounds down to what the rack can make."
        return "arithmetic", f"Check the arithmetic: {dollars(paid)} is due, not {dollars(answer['pay'])}."

    def _topic(self, bet: Cents) -> str:
        return self.topics[bool(bet % 20_00) + bool(bet % 5_00)]

    def _amounts(self, rules: Rules, bet: Cents) -> tuple[Cents, Cents, Cents]:
        """The win, the win less the exact commission, and what is paid."""
        settlement = self._game.settle(Position((), {self._wager.name: bet}), rules.pays, self._win)
        (result,) = settlement.results
        return payout(bet, result.odds / (1 - result.commission)), result.net, adjusted(settlement, rules.house).net
