"""A progressive's own drills: paying "for 1" or from the meter, and knowing when a win needs a tax form."""

from collections.abc import Mapping
from typing import Any

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import dollars, payout
from casino_trainer.core.wording import sentence
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.approvals import FORM, NO_FORM, TAX_CALL, TAXED_FROM_ODDS, tax_test, tax_threshold
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.table_rules import House, Rules
from casino_trainer.engine.views import Panel, Spot, TableView
from casino_trainer.engine.wagers import BetResult
from casino_trainer.games.side_bets.collected import PROGRESSIVE
from casino_trainer.games.side_bets.quiz_rounds import dealt_for, round_in

FOR_ONE, METER_SHARE = "pays_for_one", "share_of_the_meter"
TAXED, SMALL_WIN, SHORT_ODDS = "win_with_a_tax_form", "win_under_the_tax_threshold", "win_under_300_times_the_bet"
_LONG_ODDS = (50, 100, 200, 250, 300, 400, 500, 1000)


def _win(round_: HouseRound) -> BetResult | None:
    wins = (result for result in round_.as_paid(0).results if result.wager.includes_stake and result.net)
    return next((result for result in wins if result.wager.on == PROGRESSIVE), None)


def _topic(win: BetResult | None) -> str:
    return METER_SHARE if win and win.prize and win.prize.share else FOR_ONE


class PayProgressive(Quiz):
    skill = "pay_progressive"
    title = "Pay the progressive"
    blurb = "Pay a line “for 1” or a share of the meter, and say what the player has really won."
    pace_ms = 10_000
    topics = (FOR_ONE, METER_SHARE)

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        return dealt_for(rules, chance, PROGRESSIVE, [1], lambda at: bool(_win(at)) and _topic(_win(at)) == topic)

    def problem(self, rules: Rules, detail: Json) -> Problem:
        round_ = round_in(detail, rules)
        win = _win(round_)
        assert win
        asks = (
            Ask("paid", "Hand over", win.net, "cents", pays=True),
            Ask("won", "The player is up", win.net - win.stake, "cents"),
        )
        working = (
            sentence(round_.game.describe(round_.position(0))),
            f"Hand over: {win.working}",
            f"Less the {dollars(win.stake)} bet, which was collected: {dollars(win.net - win.stake)}",
        )
        view = round_.view()
        posted = tuple(panel for panel in view.placard if panel.heading == round_.game.wager(PROGRESSIVE).called)
        heading = f"A {dollars(win.stake)} Progressive wins. What do you hand over, and how much is the player up?"
        return Problem(heading, view._replace(placard=posted), asks, working, _topic(win), 0)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        round_ = round_in(detail, rules)
        win, position, table = _win(round_), round_.position(0), round_.rules.pays
        assert win
        if answer["paid"] == win.net:
            text = (
                f"The {dollars(win.stake)} bet was collected, so the player is up {dollars(win.net - win.stake)}."
            )
            return "to_instead_of_for", f"{text} “For” includes the stake, and “to” does not."
        for slip in round_.game.misreadings(position, table):
            supposed = round_.game.settle(position, table, slip.reading).results
            odds = slip.odds.get(win.wager.name, next(each.odds for each in supposed if each.wager == win.wager))
            if payout(win.stake, odds) == answer["paid"]:
                return slip.kind, slip.text
        return "meter_share_wrong" if _topic(win) == METER_SHARE else "arithmetic", win.reason


class TaxForm(Quiz):
    """`detail`: the `stake`, and the `odds` to one at which it wins."""

    skill = "tax_form"
    title = "Tax form or not"
    blurb = "Say whether a big win needs a tax form: it must be both large, and long odds."
    pace_ms = 5_000
    topics = (TAXED, SMALL_WIN, SHORT_ODDS)

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        least = _least(rules.house)
        stakes = [size * 1_00 for size in (1, 2, 3, 4, 5, 10, 15, 25, 50, 100, 200)]
        stakes += [max(1, least // 1_000_00) * 1_00, -(-least // 100_00) * 1_00]  # near any threshold
        wins = [{"stake": stake, "odds": odds} for stake in stakes for odds in _LONG_ODDS]
        near = [win for win in wins if least // 4 <= win["stake"] * win["odds"] <= 12 * least]
        return chance.choice([win for win in near if self._topic(win, rules.house) == topic] or near or wins)

    def problem(self, rules: Rules, detail: Json) -> Problem:
        stake, won, house = detail["stake"], detail["stake"] * detail["odds"], rules.house
        needed, why = tax_test(stake, won, house)
        least = tax_threshold(house)
        posted = Panel("Tax form", ((f"Threshold, {house.tax_form_year}", dollars(least) if least else "none"),))
        notice = f"A {dollars(stake)} bet wins {dollars(won)}"
        view = TableView("Tax form", pots=(Spot("bet", "Bet", stake),), placard=(posted,), notice=notice)
        ask = Ask(TAX_CALL.name, TAX_CALL.label, FORM if needed else NO_FORM, TAX_CALL)
        return Problem(
            "The floor asks whether this win needs a tax form", view, (ask,), (why,), self._topic(detail, house)
        )

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        return "tax_form_miscalled", self.problem(rules, detail).working[0]

    def _topic(self, win: Json, house: House) -> str:
        if win["stake"] * win["odds"] < _least(house):
            return SMALL_WIN
        return TAXED if win["odds"] >= TAXED_FROM_ODDS else SHORT_ODDS


def _least(house: House) -> int:
    """A house with no threshold is still asked about wins of the usual size."""
    return house.tax_form_from or House.tax_form_from or 0


QUIZZES = (PayProgressive(), TaxForm())
