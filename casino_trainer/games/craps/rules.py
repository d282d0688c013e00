"""Craps, at one end of the table. A round is one roll, and leaves its point and standing bets to the next."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError, check_keys, quoted
from casino_trainer.core.money import LOSE, PUSH, Cents, dollars, spell_odds
from casino_trainer.engine.acts import Act
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.house_json import given_bets, table_in
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.layout_views import Marker, Printing, SharedLayout
from casino_trainer.engine.paytable import PayForm, PayRule, PayTable
from casino_trainer.engine.series import STANDING
from casino_trainer.engine.shared_layout.layout_game import LayoutGame
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.wagers import BetResult, Due, Placed, Position, Reading, Settlement, Wager
from casino_trainer.games.craps import dealing, mistakes, payouts, players
from casino_trainer.games.craps.bets import (
    BETS,
    BOX_NUMBERS,
    FIELD_SIDE,
    FLAT_OF,
    DiceResult,
    flat_of,
    impossible,
    label_of,
    parts_of,
)
from casino_trainer.games.craps.mishaps import MISHAPS

_COME_OUT_ONE_IN = 3  # of all rolls, nearly
_COMMISSION_DUE = (  # for each of ON_A_WIN
    "Commission is paid first",
    "Commission is paid first, but on a win for a buy of 4 or 10",
    "Commission is paid on a win",
)
_CRIBBED = {
    "Odds taken": "pass_odds",
    "Odds laid": "dont_pass_odds",
    "Place": "place_{}",
    "Buy": "buy_{}",
    "Lay": "lay_{}",
}
_NO_MONEY = {
    "off": "off on the come-out, so leave it",
    "barred": "the 12 is barred, so leave it",
    "waits": "it has a number now, and no money moves",
    "wins": "it stays up, and no money moves",
}


class Craps(LayoutGame):
    id = "craps"
    name = "Craps"
    legend = "Look at the puck first: place bets, buys and Come odds are off on the come-out"
    phases = (dealing.RollDice(),)
    tasks, throw_word, main_bet = dealing.TASKS, "Roll", "pass"
    pay_form = PayForm(
        id,
        "standard",
        payouts.SECTIONS,
        unranked=frozenset(payouts.SECTIONS),
        rules={
            "odds_limit": PayRule("3-4-5x", tuple(payouts.ODDS_LIMITS), "Most odds, in flat bets"),
            "commission_on_a_win": PayRule(payouts.ON_A_WIN[1], payouts.ON_A_WIN, "Commission only on a win"),
            "hardways_work_on_the_come_out": PayRule(False, label="Hardways work on the come-out"),
        },
    )
    traps, topic, misreadings = mistakes.TRAPS, mistakes.topic, mistakes.misreadings
    mishaps = MISHAPS

    @cached_property
    def wagers(self) -> tuple[Wager, ...]:  # type: ignore[override]
        return tuple(map(_wager, BETS))

    def rules_card(self) -> Sequence[str]:
        return (
            "On the come-out roll the Pass line wins on 7 or 11, and loses on 2, 3 or 12. Any other total is the "
            "point, which must come again before a 7. Don't pass is the reverse, but a come-out 12 pushes.",
            "Come and Don't come are the same bets, made while a point is on. The next roll is their own come-out.",
            "Odds behind those bets pay the true odds: 2 to 1 on the 4 and 10, 3 to 2 on the 5 and 9, and 6 to 5 "
            "on the 6 and 8. The Don'ts lay the same odds the other way round.",
            "A place bet pays less than true odds. A buy or a lay pays true odds for 5% commission, on the buy or "
            "on the lay's win, rounded down to a dollar. Every payout is rounded down to a whole dollar.",
            "Place bets, buys and Come odds are off on the come-out. A hardway loses to a 7 or to its number "
            "rolled the easy way. The Field and the other propositions last one roll.",
            "Take the losers. Pay the line, the Field, the come bets, the place bets and the propositions, in that "
            "order. Then move the puck.",
        )

    def legend_at(self, table: PayTable) -> str:
        commission = _COMMISSION_DUE[payouts.ON_A_WIN.index(str(table.rules["commission_on_a_win"]))]
        return f"{table.rules['odds_limit']} odds · No minimum in the centre · {commission}"

    def read(self, position: Position) -> Reading:
        return position.facts

    def describe(self, position: Position) -> str:
        return dealing.called(DiceResult.of(position.facts))

    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        return payouts.exact_due(bet, DiceResult.of(reading), table)

    def as_handled(self, position: Position, exact: Settlement, table: PayTable) -> Settlement:
        """In whole dollars, without the bets that the roll leaves alone or any commission that was paid first."""
        throw = DiceResult.of(position.facts)
        fates = [(result, payouts.fate_at(result.wager.name, throw, table)) for result in exact.results]
        results = (_in_dollars(result, throw, table) for result, fate in fates if fate != "stays")
        fees = sum(
            self.fee(each.wager.name, each.stake, table) for each, fate in fates if fate in ("wins", "loses")
        )
        return Settlement(exact.reading, tuple(sorted(results, key=lambda result: result.net > 0)), fees)

    def fee(self, bet: str, amount: Cents, table: PayTable) -> Cents:
        return payouts.commission_on(bet, amount) if amount and payouts.pays_first(bet, table) else 0

    def refusal(self, bet: str, amount: Cents, bets: Mapping[str, Cents], carried: Json, rules: Rules) -> str:
        point, (family, number) = carried.get("point", 0), parts_of(bet)
        name, up = label_of(bet), carried.get(STANDING, [{}])[0].get(bet, 0)
        if number if family in ("come", "dont_come") else point and family in ("pass", "dont_pass"):
            if not up:
                return f"A bet gets to the {number} only from its box." if number else "Wait for the come-out."
            if family in ("pass", "come") and amount < up:
                return f"The {name} has its point, and cannot come down."
            if amount > (up if family in ("pass", "come") else bets.get(bet, 0)):
                return f"The {name} has its point, and cannot go up. Back it with odds instead."
        if any(flat_of(other) == bet for other in bets) and amount < bets[bet]:
            return "Take its odds down first."
        if amount and (flat := flat_of(bet)) in bets:
            most = payouts.most_odds(bet, bets[flat], number or point, rules.pays) if number or point else amount
            if amount > most:
                return f"The most odds on that {label_of(flat)} are {dollars(most)}."
        return impossible(bet, bets, point) if amount else ""

    def has_own_limit(self, bet: str) -> bool:
        return bool(flat_of(bet))

    def usual_bets(self, amount: Cents) -> dict[str, Cents]:
        return {self.main_bet: amount}

    def stakes(self, seats: int, rules: Rules, chance: Chance) -> Json:
        """A table in the middle of a shooter's turn."""
        regulars = players.newcomers(seats, rules, chance)
        point = 0 if chance.one_in(_COME_OUT_ONE_IN) else chance.weighted(BOX_NUMBERS, (3, 4, 5, 5, 4, 3))
        return {"bets": players.table_at(point, regulars, rules, chance), "point": point, "players": regulars}

    def following(self, stakes: Json, rules: Rules) -> Json:
        """Players who were at the last roll bet on from there. Players come and go only while the puck is off."""
        if STANDING not in stakes:
            return stakes
        point, standing = stakes["point"], stakes[STANDING]
        if "regulars" not in stakes:
            return {"bets": standing if any(standing) else stakes["bets"], "point": point}
        seats = len(standing) if point else len(stakes["players"])
        regulars = [*stakes["regulars"], *stakes["players"][len(standing) :]][:seats]
        chance = Chance(str(stakes))  # the fresh stakes among these are random
        standing = [*standing[:seats], *[{}] * (seats - len(standing))]
        bets = players.next_bets(standing, point, regulars, rules, chance)
        return {"bets": bets, "point": point, "players": regulars}

    def trap(self, pattern: str, stakes: Json, seat: int, rules: Rules, chance: Chance) -> tuple[Json, list[int]]:
        dice, point, number = mistakes.throw_for(pattern, chance)
        regulars = stakes["players"]
        every = players.table_at(point, regulars, rules, chance)
        own = every[seat] if len(every) > 1 else {}
        every[seat] = mistakes.bets_for(pattern, own, regulars[seat][1], point, number, rules, chance)
        return {"bets": players.without_crowding(every, seat), "point": point, "players": regulars}, dice

    def routine(self, round_: HouseRound) -> list[Act]:
        return dealing.routine(round_)

    def crib(self, table: PayTable) -> Sequence[Sequence[str]]:
        rows, numbers = [["Number", "4, 10", "5, 9", "6, 8"]], BOX_NUMBERS[:3]
        for name, pattern in _CRIBBED.items():
            bets = [(pattern.format(number), number) for number in numbers]
            odds = (payouts.winning_odds(bet, DiceResult(number, True, number), table) for bet, number in bets)
            rows.append([name, *map(spell_odds, odds)])
            rows.append(["Its unit", *(dollars(payouts.proper_unit(*each, table)) for each in bets)])
        limits = payouts.ODDS_LIMITS[str(table.rules["odds_limit"])]
        return [*rows, ["Most odds", *(f"{times}x" for times in limits)]]

    def printing(self, table: PayTable) -> Printing:
        from casino_trainer.games.craps.printing import layout  # not needed until the table is shown

        return layout(table)

    def marker_at(self, table: PayTable, number: str) -> Marker:
        from casino_trainer.games.craps.printing import puck_on

        return puck_on(int(number or 0))

    def layout_for(self, stakes: Json, table: PayTable) -> SharedLayout:
        return SharedLayout(self.printing(table), self.marker_at(table, str(stakes.get("point", 0))))

    def settle_line(self, line: Json) -> dict[str, Any]:
        check_keys(line, ("game", "paytable", "point", "dice", "bets"))
        table, point, dice = table_in(self, line), line.get("point"), line.get("dice")
        if point is not None and (type(point) is not int or point not in BOX_NUMBERS):
            raise InputError(f"point must be 4, 5, 6, 8, 9 or 10, or null on the come-out, not {quoted(point)}.")
        if not isinstance(dice, list | tuple) or [type(die) is int and 1 <= die <= 6 for die in dice] != [True] * 2:
            raise InputError("dice must be two numbers from 1 to 6, like [4, 2].")
        if not (bets := given_bets(self, line.get("bets"), table)):
            raise InputError('bets must give at least one bet in cents, like {"pass": 1500}.')
        for bet in bets:
            if rule := impossible(bet, bets, point or 0):
                raise InputError(rule)
        names = {bet: bet for bet in line["bets"]}
        return self.answer_line({"bets": [bets], "point": point or 0}, dice, table, names)


def _wager(bet: str) -> Wager:
    """A come bet on its number is no bet that a player can make: it has to get there."""
    family, number = parts_of(bet)
    flat = family in FLAT_OF.values()
    placed = Placed.LATER if flat and number else Placed.SIDE
    return Wager(bet, label_of(bet), placed, section=payouts.section_of(bet), limited=flat or bet in FIELD_SIDE)


def _in_dollars(result: BetResult, throw: DiceResult, table: PayTable) -> BetResult:
    bet, stake = result.wager.name, result.stake
    fate, reason = payouts.fate_at(bet, throw, table), payouts.reason_for(bet, throw, table)
    if fate == "loses":
        return result._replace(odds=LOSE, net=-stake, reason=reason)
    if fate != "wins" or (odds := payouts.winning_odds(bet, throw, table)) <= 0:
        return result._replace(
            odds=PUSH,
            net=0,
            reason=reason,
            working="off on the come-out, so give them back" if flat_of(bet) else _NO_MONEY[fate],
        )
    net, working = payouts.handed_over(bet, stake, odds, table), payouts.working_for(bet, stake, throw, table)
    return result._replace(odds=odds, net=net, reason=reason, working=working)


GAME = Craps()
