"""Craps's own drills: one for each family of bets, and one each for calls, units and pressing."""

from collections.abc import Mapping
from typing import Any, ClassVar

from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import payable
from casino_trainer.core.money import Cents, dollars
from casino_trainer.core.shortcuts import shortcut
from casino_trainer.engine.acts import Roll
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.likely_bets import likely_amount
from casino_trainer.engine.quiz import Ask, Problem, Quiz
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import TableView
from casino_trainer.engine.wagers import Call
from casino_trainer.games.craps import dealing, mistakes, payouts, pressing
from casino_trainer.games.craps.bets import COMBINATIONS, DiceResult, flat_of, is_off_and_on, label_of, number_of
from casino_trainer.games.craps.dealing import MOVE, OFF_AND_ON, OFF_AND_ON_RULE, called
from casino_trainer.games.craps.payouts import DOLLAR, fate_at, handed_over, winning_odds
from casino_trainer.games.craps.rules import GAME

_BOX = "4,5,6,8,9,10"
_BY_PAIR = {"4_or_10": "4,10", "5_or_9": "5,9", "6_or_8": "6,8"}


class _OnTheLayout(Quiz):
    """`detail`: the `dice`, the `point`, one player's `bets`, and the `bet` in question, which is the last."""

    patterns: ClassVar[Mapping[str, tuple[str, ...]]]  # by topic, written as the game's traps are

    def __init__(self) -> None:
        self.topics = tuple(self.patterns)

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        pattern = chance.choice(self.patterns[topic])
        dice, point, number = mistakes.throw_for(pattern, chance)
        bets = mistakes.bets_for(pattern, {}, likely_amount(rules.house, chance), point, number, rules, chance)
        return {"dice": dice, "point": point, "bets": bets, "bet": list(bets)[-1], "topic": topic}


def _throw(detail: Json) -> DiceResult:
    first, second = detail["dice"]
    return DiceResult.with_dice(first, second, detail["point"])


def _view(rules: Rules, detail: Json, says: str = "", *, rolled: bool = True) -> TableView:
    top = GAME.table_with({"bets": [detail["bets"]], "point": detail["point"]}, rules)
    view = top.do(*([Roll(None, tuple(detail["dice"]))] if rolled else [])).view()
    return view.with_seat(0, view.seats[0]._replace(says=says))


def _win(rules: Rules, detail: Json) -> Cents:
    bet = detail["bet"]
    won = handed_over(bet, detail["bets"][bet], winning_odds(bet, _throw(detail), rules.pays), rules.pays)
    return payable(won, rules.house.rack)


def _working(rules: Rules, detail: Json) -> str:
    bet = detail["bet"]
    return payouts.working_for(bet, detail["bets"][bet], _throw(detail), rules.pays)


def _slip(rules: Rules, detail: Json, given: Cents) -> tuple[str, str]:
    bet, working = detail["bet"], f"{_working(rules, detail)}."
    for kind, text, net in mistakes.slips(bet, detail["bets"][bet], _throw(detail), rules.pays):
        if net == given:
            return kind, f"{text} {working}"
    if given == _win(rules, detail) + detail["bets"][bet]:
        return "for_instead_of_to", f"The bet stays up, and is no part of the payout. {working}"
    return "arithmetic", f"Check the arithmetic: {working}"


class _PayOne(_OnTheLayout):
    pace_ms = 6_000

    def problem(self, rules: Rules, detail: Json) -> Problem:
        bet = detail["bet"]
        heading = f"{called(_throw(detail)).capitalize()}. Pay the {dollars(detail['bets'][bet])} {label_of(bet)}"
        ask = Ask(bet, "Pay", _win(rules, detail), "cents", pays=True)
        working = (_working(rules, detail), *self._key(rules, detail))
        return Problem(heading, _view(rules, detail), (ask,), working, detail["topic"], seat=0)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        return _slip(rules, detail, answer[detail["bet"]])

    def _key(self, rules: Rules, detail: Json) -> list[str]:
        """The key is what dealers call the shortcut for a bet."""
        bet = detail["bet"]
        key = shortcut(winning_odds(bet, _throw(detail), rules.pays), detail["bets"][bet])
        return [f"The key{', on the whole bet' if bet in COMBINATIONS else ''}, {key}"] if key else []


class RollCalls(_OnTheLayout):
    skill = "craps_rolls"
    title = "Call the roll"
    blurb = "Read the dice and the puck, and say what they do to the line."
    pace_ms = 3_000
    patterns: ClassVar = {
        "roll_on_the_come_out": (f"off 2,3,7,7,11,12,{_BOX} pass",),
        "roll_with_a_point": ("on 7 pass", f"hit {_BOX} pass", f"on 2,3,11,11,12,{_BOX} pass"),
    }

    def problem(self, rules: Rules, detail: Json) -> Problem:
        call = dealing.roll_called(_throw(detail))
        ask = Ask(call.call.name, call.call.label, call.value, call.call)
        return Problem("Call the roll", _view(rules, detail), (ask,), (call.why,), detail["topic"])

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        throw = _throw(detail)
        return "roll_miscalled", f"That is {called(throw)}. {dealing.roll_called(throw).why}"


class OddsBets(_PayOne):
    skill = "craps_odds"
    title = "Odds, taken and laid"
    blurb = "Pay the odds behind a line or come bet, on every point."
    patterns: ClassVar = {
        **{
            f"odds_on_{name}": (f"hit {rolls} pass pass_odds", f"on {rolls} come_N come_odds_N")
            for name, rolls in _BY_PAIR.items()
        },
        "odds_laid_against": ("on 7 dont_pass dont_pass_odds", "on 7 dont_come_N dont_come_odds_N"),
    }


class PlaceBets(_PayOne):
    skill = "craps_place"
    title = "Place bets"
    blurb = "Pay a place bet by its key, in proper units or not."
    patterns: ClassVar = {
        **{f"place_{name}": (f"on {rolls} place_N",) for name, rolls in _BY_PAIR.items()},
        "place_in_odd_units": (f"on {_BOX} place_N!",),
    }


class BuysAndLays(_PayOne):
    skill = "craps_buy_and_lay"
    title = "Buy and lay"
    blurb = "Work out the commission, and what is handed over."
    pace_ms = 9_000
    patterns: ClassVar = {
        "buy_4_or_10": ("on 4,10 buy_N", "on 4,10 buy_N!"),
        "buy_an_inside_number": ("on 5,6,8,9 buy_N",),
        "lay_a_number": ("on 7 lay_N",),
    }

    def problem(self, rules: Rules, detail: Json) -> Problem:
        problem, bet = super().problem(rules, detail), detail["bet"]
        fee = payouts.commission_on(bet, detail["bets"][bet])
        of = "the buy" if bet.startswith("buy") else "what the lay wins"
        rule = f"Commission is 5% of {of}, down to a whole dollar and at least one: {dollars(fee)}"
        asks = (Ask("commission", "Commission", fee, "cents"), *problem.asks)
        heading = f"{problem.heading}: first give its commission"
        return problem._replace(heading=heading, asks=asks, working=(rule, *problem.working))

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        problem = self.problem(rules, detail)
        if answer["commission"] != problem.asks[0].right:
            return "commission_wrong", f"{problem.working[0]}."
        return super().diagnose(rules, detail, answer)


class Propositions(_PayOne):
    skill = "craps_propositions"
    title = "Field and propositions"
    blurb = "Pay the Field, the hardways, and every one-roll bet."
    pace_ms = 7_000
    patterns: ClassVar = {
        "field_2_or_12": ("on 2,12 field",),
        "hardway_payout": mistakes.TRAPS["hardway"],
        "one_roll_payout": mistakes.TRAPS["one_roll_bet"],
        "horn_payout": ("on 2,3,11,12 horn", "off 2,3,11,12 horn"),
        "horn_in_odd_units": ("on 2,3,11,12 horn!",),
        "horn_high_payout": tuple(f"on {high},2,3,11,12 horn_high_{high}" for high in (2, 3, 11, 12)),
        "world_payout": ("off 2,3,11,12 world",),
        "c_and_e_payout": ("off 2,3,11,11,12 c_and_e",),
        "split_craps_payout": ("on 2,12 hi_lo", "off 2,3,12 three_way_craps"),
    }


class Units(_OnTheLayout):
    skill = "craps_units"
    title = "Proper units and full odds"
    blurb = "Say what makes a bet proper, or the most odds allowed."
    pace_ms = 6_000
    patterns: ClassVar = {
        "proper_unit": (f"on {_BOX} place_N", "hit 5,6,8,9 pass pass_odds", "on 7 dont_pass dont_pass_odds"),
        "full_odds": (f"hit {_BOX} pass pass_odds", "on 7 dont_pass dont_pass_odds"),
    }

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        detail = super().pose(rules, chance, topic)
        bets, bet = dict(detail["bets"]), detail["bet"]
        if topic == "full_odds":
            del bets[bet]
        elif (unit := self._unit(rules, detail)) > DOLLAR:
            bets[bet] = max(bets[bet] // unit, 2) * unit - DOLLAR * (1 + chance.below(unit // DOLLAR - 1))
        return {**detail, "bets": bets}

    def problem(self, rules: Rules, detail: Json) -> Problem:
        bet, bets, number = detail["bet"], detail["bets"], number_of(detail["bet"], _throw(detail))
        if detail["topic"] == "full_odds":
            flat = bets[flat_of(bet)]
            most, taken = (payouts.most_odds(each, flat, number, rules.pays) for each in (bet, "pass_odds"))
            heading = (
                f"The point is {number}. What are the most odds on a {dollars(flat)} {label_of(flat_of(bet))}?"
            )
            working = f"With {rules.pays.rules['odds_limit']} odds, {dollars(taken)} may be taken on the {number}"
            working += f", and {dollars(most)} laid to win that" if bet != "pass_odds" else ""
            ask, says = Ask("amount", "Full odds", most, "cents"), "Full odds, please"
        else:
            unit = self._unit(rules, detail)
            short = -bets[bet] % unit
            heading = f"What must be added to make the {dollars(bets[bet])} {label_of(bet)} a proper bet?"
            working = f"On the {number} its unit is {dollars(unit)}, so it takes {dollars(bets[bet] + short)}"
            ask, says = Ask("amount", "Add", short, "cents"), "Is that right?"
        return Problem(heading, _view(rules, detail, says, rolled=False), (ask,), (working,), detail["topic"])

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        kind = "odds_limit_wrong" if detail["topic"] == "full_odds" else "unit_wrong"
        return kind, f"{self.problem(rules, detail).working[0]}."

    def _unit(self, rules: Rules, detail: Json) -> Cents:
        return payouts.proper_unit(detail["bet"], number_of(detail["bet"], _throw(detail)), rules.pays)


_FATES = {"wins": ("Pay it", "E"), "loses": ("Take it", "T"), "barred": ("Leave it", "P")}
_FATES |= {MOVE: ("Move it to the number", "M"), OFF_AND_ON: ("Off and on", "O")}
_NEW_BET = Call(
    "new_bet",
    "The bet in the box",
    tuple(_FATES),
    labels={name: label for name, (label, _) in _FATES.items()},
    keys={name: key for name, (_, key) in _FATES.items()},
)


class ComeBets(_OnTheLayout):
    skill = "craps_come"
    title = "Work the come bets"
    blurb = "Take, pay or move a new Come or Don't come bet."
    pace_ms = 4_000
    patterns: ClassVar = {
        "new_come_bet": (f"on 2,3,7,7,11,12,{_BOX} come",),
        "new_dont_come_bet": (f"on 2,3,7,11,12,12,{_BOX} dont_come",),
        "come_bet_behind_a_winner": (f"on {_BOX} come_N come_odds_N come", f"on {_BOX} come_N come"),
    }

    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        detail = super().pose(rules, chance, topic)
        unequal = len(detail["bets"]) > 1 and chance.one_in(2)
        return {**detail, "bets": {**detail["bets"], "come": 2 * detail["bets"]["come"]}} if unequal else detail

    def problem(self, rules: Rules, detail: Json) -> Problem:
        bet, throw = detail["bet"], _throw(detail)
        right: str = fate_at(bet, throw, rules.pays)
        if right == "waits":
            right = OFF_AND_ON if is_off_and_on(detail["bets"], throw) else MOVE
        working = OFF_AND_ON_RULE if len(detail["bets"]) > 1 else payouts.reason_for(bet, throw, rules.pays)
        heading = f"{called(throw).capitalize()}. What happens to the new {label_of(bet)} bet?"
        ask = Ask(bet, _NEW_BET.label, right, _NEW_BET)
        return Problem(heading, _view(rules, detail), (ask,), (working,), detail["topic"], seat=0)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        kind = "come_bet_miscalled" if len(detail["bets"]) > 1 else "come_box_misread"
        return kind, self.problem(rules, detail).working[0]


class Pressing(_OnTheLayout):
    skill = "craps_pressing"
    title = "Press a bet"
    blurb = "Raise a winning place bet out of its payout, and hand over the change."
    pace_ms = 9_000
    patterns: ClassVar = dict.fromkeys(("full_press", "press_one_unit"), (f"on {_BOX} place_N",))

    def problem(self, rules: Rules, detail: Json) -> Problem:
        press = self._press(rules, detail)
        asks = (
            Ask(press.bet, "The bet is now", press.stake + press.added, "cents"),
            Ask("change", "Hand over", press.won - press.added, "cents", True),
        )
        heading = f"The {dollars(press.stake)} {label_of(press.bet)} wins, and the player says “{press.says}”"
        working = (_working(rules, detail), press.working)
        return Problem(heading, _view(rules, detail, press.says), asks, working, detail["topic"], 0)

    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        press = self._press(rules, detail)
        if answer[press.bet] != press.stake + press.added:
            return "press_wrong", f"{pressing.RULE} {press.working}."
        if answer["change"] == press.won:
            return "press_wrong", f"The press comes out of the payout. {press.working}."
        return _slip(rules, detail, answer["change"] + press.added)

    def _press(self, rules: Rules, detail: Json) -> pressing.Press:
        says = pressing.FULL if detail["topic"] == "full_press" else pressing.ONE_UNIT
        return pressing.Press.of(detail["bets"][detail["bet"]], _throw(detail), says, rules)


QUIZZES = (RollCalls(), OddsBets(), ComeBets(), PlaceBets(), Units(), Pressing(), BuysAndLays(), Propositions())
