"""Drills on blackjack's sums: 3 to 2 and 6 to 5 on awkward stacks, insurance, and surrender."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from casino_trainer.core import chips
from casino_trainer.core.cards import ACE, parse_cards, spell
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import Cents, dollars, payout, spell_odds
from casino_trainer.core.shortcuts import shortcut
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.likely_bets import likely_amount
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.table_rules import SIX_TO_FIVE, Rules
from casino_trainer.engine.wagers import DEALER, BetResult, Position
from casino_trainer.games.blackjack import calls
from casino_trainer.games.blackjack.box_bets import INSURANCE, MAIN
from casino_trainer.games.blackjack.posted_rules import INSURANCE_PAYS
from casino_trainer.games.blackjack.quiz_table import box_with, cards_where, spot_for, table_with
from casino_trainer.games.blackjack.rules import GAME
from casino_trainer.games.blackjack.totals import is_two_card_21, points, total_of

_ODDS = {"three_to_two": Fraction(3, 2), "six_to_five": Fraction(6, 5)}
_TRIES = 200  # a house's limits and rack may allow no bet of the kind that is wanted


def _paid(rules: Rules, bet: str, stake: Cents, hand: str, dealer: str) -> BetResult:
    position = Position((), {bet: stake})
    return GAME.as_paid(position, rules, GAME.settle(position, rules.pays, {"hand": hand, DEALER: dealer})).results[
        0
    ]


def _at_odds(rules: Rules, odds: Fraction) -> Rules:
    sections = {**rules.pays.sections, MAIN: {calls.BLACKJACK: odds}}
    return replace(rules, paytable=replace(rules.pays, sections=sections))


class PayBlackjack(Quiz):
    """Both odds are asked at any table, because an audition may be on either."""

    skill = "pay_blackjack"
    title = "Pay a blackjack"
    blurb = "Read the stack and the felt, and pay 3 to 2 or 6 to 5."
    pace_ms = 6_000
    topics = (
        "three_to_two_on_tens",
        "three_to_two_on_fives",
        "three_to_two_on_odd_dollars",
        "six_to_five_on_fives",
        "six_to_five_on_odd_dollars",
    )

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        odds, bets = topic.partition("_on_")[0], [likely_amount(rules.house, chance) for _ in range(_TRIES)]
        cards = cards_where(chance, (3,), lambda cards: is_two_card_21(cards[:2]) and 1 < points(cards[2]) < 10)
        bet = next((bet for bet in bets if self._topic(odds, bet) == topic), bets[0])
        return {"odds": odds, "bet": bet, "cards": spell(cards)}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        bet, odds, cards = detail["bet"], _ODDS[detail["odds"]], parse_cards(detail["cards"])
        rules, stack = _at_odds(rules, odds), chips.stack_of(bet, rules.house.rack)
        result = _paid(rules, MAIN, bet, calls.BLACKJACK, calls.NO_DRAW)
        seat = box_with([cards[:2]], spot_for(MAIN, bet)._replace(chips=stack))
        colours = chips.COLOUR_SETS[rules.house.chip_colours]
        by_colour = (
            f"{dollars(chip * count)} in {colours[chip]} wins {dollars(payout(chip * count, odds))}"
            for chip, count in chips.cut(bet, rules.house.rack)
        )
        working = (
            shortcut(odds, bet),
            f"By colour: {', '.join(by_colour)}",
            result.reason,
            f"Pay {dollars(result.net)}",
        )
        asks, view = (
            (Ask("pay", "Pay", result.net, "cents", pays=True),),
            table_with(rules, (cards[2], None), [seat]),
        )
        heading = f"Pay the blackjack at {spell_odds(odds)}"
        if odds == _ODDS["six_to_five"] and bet % 5_00:
            heading += f". House policy: {SIX_TO_FIVE[rules.house.six_to_five].lower()}"
        return Problem(heading, view, asks, working, self._topic(detail["odds"], bet), 0)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        bet, odds, given, house = detail["bet"], _ODDS[detail["odds"]], answer["pay"], rules.house

        def due(stake: Cents, odds: Fraction = odds, policy: str = house.six_to_five) -> Cents:
            table = replace(_at_odds(rules, odds), house=replace(house, six_to_five=policy))
            return _paid(table, MAIN, stake, calls.BLACKJACK, calls.NO_DRAW).net if stake > 0 else 0

        if given in (bet, *(due(bet, other) for other in _ODDS.values())):
            return "blackjack_at_wrong_odds", f"Read the felt: blackjack pays {spell_odds(odds)} here."
        if given in (payout(bet, odds), *(due(bet, odds, policy) for policy in SIX_TO_FIVE)):
            return "rounding", _paid(_at_odds(rules, odds), MAIN, bet, calls.BLACKJACK, calls.NO_DRAW).reason
        if given == due(bet) + bet:
            return "for_instead_of_to", "The bet stays where it is, and is no part of the payout."
        colours = chips.COLOUR_SETS[house.chip_colours]
        if slip := chips.misreading(chips.stack_of(bet, house.rack), given, house.rack, due, colours):
            return slip.kind, f"You read the {dollars(bet)} bet as {dollars(slip.amount)}. {slip.text}"
        return "arithmetic", f"Check the arithmetic: {dollars(due(bet))} is due, not {dollars(given)}."

    def _topic(self, odds: str, bet: Cents) -> str:
        tens = odds == "three_to_two" and not bet % 10_00
        return f"{odds}_on_{'tens' if tens else 'odd_dollars' if bet % 5_00 else 'fives'}"


class Halves(Quiz):
    skill = "insurance_and_surrender"
    title = "Insurance and surrender"
    blurb = "Size an insurance bet, pay one, and take half on a surrender."
    pace_ms = 5_000
    topics = ("most_insurance", "paying_insurance", "half_on_a_surrender")

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        house = rules.house
        bets = [likely_amount(house, chance) for _ in range(_TRIES)]
        bet = next((bet for bet in bets if 2 * chips.payable(bet // 2, house.rack) == bet), max(bets))
        most = chips.payable(bet // 2, house.rack) or bet // 2
        less = chips.payable(likely_amount(house, chance) % most, house.rack) if chance.one_in(2) else 0
        totals = (15, 16) if topic == self.topics[2] else range(12, 21)
        hand = cards_where(chance, (2,), lambda c: total_of(c).best in totals and all(x.rank != ACE for x in c))
        dealer = cards_where(chance, (2,), lambda c: is_two_card_21(c) and c[0].rank == ACE and c[1] not in hand)
        return {"topic": topic, "bet": bet, INSURANCE: less or most, "hand": spell(hand), DEALER: spell(dealer)}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        topic, bet, (up, hole) = detail["topic"], detail["bet"], parse_cards(detail[DEALER])
        seat, half = box_with([parse_cards(detail["hand"])], spot_for(MAIN, bet)), f"Half of {dollars(bet)}"
        if topic == "paying_insurance":
            stake = detail[INSURANCE]
            result = _paid(rules, INSURANCE, stake, calls.UNDER_17, calls.BLACKJACK)
            heading, ask = (
                "You have blackjack. Pay the insurance",
                Ask("amount", "Pay", result.net, "cents", pays=True),
            )
            working = (result.reason, shortcut(INSURANCE_PAYS, stake))
            seat = seat._replace(spots=(spot_for(MAIN, bet), spot_for(INSURANCE, stake)))
            return Problem(heading, table_with(rules, (up, hole), [seat]), (ask,), working, topic, 0)
        if topic == "most_insurance":
            heading, ask = (
                "What is the most that this player may insure for?",
                Ask("amount", "At most", bet // 2, "cents"),
            )
        else:
            taken = -_paid(rules, MAIN, bet, calls.SURRENDERED, calls.NO_DRAW).net
            heading, ask = "This player surrenders. How much do you take?", Ask("amount", "Take", taken, "cents")
            seat, up = seat._replace(gesture="draw_line"), hole
        working = (f"{half} is {dollars(bet // 2)}", "Halve each colour, and add the halves up")
        return Problem(heading, table_with(rules, (up, None), [seat]), (ask,), working, topic, 0)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        given, topic, stake = answer["amount"], detail["topic"], detail[INSURANCE]
        if topic == "paying_insurance" and given in (
            stake,
            payout(stake, Fraction(3, 2)),
            3 * stake,
            detail["bet"],
        ):
            return (
                "insurance_mispaid",
                "Insurance pays 2 to 1 on the insurance bet itself, whatever the main bet is.",
            )
        if topic == "most_insurance" and given == detail["bet"]:
            return "insurance_mispaid", "Insurance is for half the bet at most."
        if topic == "half_on_a_surrender" and given in (0, detail["bet"]):
            return "surrender_mishandled", "A surrender loses half the bet. The other half goes back to the player."
        right = self.problem(rules, detail).asks[0].right
        return "arithmetic", f"Check the arithmetic: it is {dollars(int(str(right)))}, not {dollars(given)}."
