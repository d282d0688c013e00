"""The roll, and the dealer's work after it, in the order of taking and paying."""

from collections.abc import Container

from casino_trainer.engine import acts
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.house_table import HouseTable
from casino_trainer.engine.house.phases import HousePhase
from casino_trainer.engine.house.procedure import settling_order
from casino_trainer.engine.series import STANDING
from casino_trainer.engine.wagers import Call
from casino_trainer.games.craps.bets import (
    BOX_NUMBERS,
    CENTRE,
    COME,
    FIELD_SIDE,
    LINE,
    NATURALS,
    NUMBERS,
    DiceResult,
    is_off_and_on,
    left_up,
    parts_of,
)
from casino_trainer.games.craps.mishaps import line_odds
from casino_trainer.games.craps.payouts import fate_at
from casino_trainer.games.craps.pressing import presses

TAKE, PAY_LINE, PAY_FIELD, WORK_COME, PAY_NUMBERS, CLEAR, PAY_CENTRE, PUCK = TASKS = (
    acts.Task("take", "T", "Losers", "turn to the losing bets", why="Losers go before any bet is paid."),
    acts.Task("line", "L", "Line", "turn to the line", why="Pay it from your end towards the centre."),
    acts.Task("field", "F", "Field", "turn to the Field", why="The Field is paid after the line."),
    acts.Task("come", "K", "Come", "turn to the come bets", why="Pay those that win, and move the new ones."),
    acts.Task("numbers", "B", "Numbers", "turn to the place, buy and lay bets", why="They follow come bets."),
    acts.Task("sweep", "W", "Sweep", "clear the numbers", why="The Don'ts are paid, so sweep the rest."),
    acts.Task("centre", "R", "Centre", "turn to the propositions", why="The centre is paid last."),
    acts.Task("puck", "U", "Puck", "move the puck", "marker", "It moves only when every bet is settled."),
)
_CALLS = {
    "natural": ("Come-out winner", "W", "A 7 or 11 on the come-out wins the Pass line."),
    "craps": ("Craps", "R", "A 2, 3 or 12 on the come-out loses the Pass line."),
    "point_set": ("A new point", "M", "On the come-out, a 4, 5, 6, 8, 9 or 10 becomes the point."),
    "point_made": ("Point made", "P", "The point has come before a 7, so the Pass line wins."),
    "seven_out": ("Seven out", "S", "A 7 has come before the point, so the Pass line loses."),
    "no_decision": ("Line unchanged", "X", "With a point on, only that number or a 7 decides the line."),
}
ROLL_CALL = Call(
    "roll",
    "The roll",
    tuple(_CALLS),
    instruction="call the roll",
    labels={name: label for name, (label, _, _) in _CALLS.items()},
    keys={name: key for name, (_, key, _) in _CALLS.items()},
)
OFF_AND_ON, MOVE = "off_and_on", "move"
COME_CALL = Call(
    "come_bet",
    "The new Come bet",
    (OFF_AND_ON, MOVE),
    instruction="say what happens to the new Come bet",
    labels={OFF_AND_ON: "Off and on", MOVE: "Move it up"},
    keys={OFF_AND_ON: "O", MOVE: "M"},
)
OFF_AND_ON_RULE = (
    "When a Come bet wins, an equal one waits and the point is still on, both stay put: off and on. "
    "Otherwise the winner comes down, and the new bet moves up."
)


def line_call(throw: DiceResult) -> str:
    if throw.point:
        return "point_made" if throw.total == throw.point else "seven_out" if throw.total == 7 else "no_decision"
    return "point_set" if throw.total in BOX_NUMBERS else "natural" if throw.total in NATURALS else "craps"


def called(throw: DiceResult) -> str:
    """`hard 8, point made`."""
    way = ("hard " if throw.hard else "easy ") if throw.total in (4, 6, 8, 10) else ""
    call = line_call(throw)
    return (
        f"{way}{throw.total}, {f'the point is {throw.point}' if call == 'no_decision' else _CALLS[call][0].lower()}"
    )


def roll_called(throw: DiceResult) -> acts.Announce:
    call = line_call(throw)
    return acts.Announce(None, ROLL_CALL, call, _CALLS[call][2])


class RollDice(HousePhase):
    def play(self, table: HouseTable) -> None:
        dice = table.shuffler.throw(6), table.shuffler.throw(6)
        throw = DiceResult.with_dice(*dice, table.stakes.get("point", 0))
        table.acts[:0] = line_odds(table.stakes["bets"], throw.point, table.rules.pays)
        table.acts.append(acts.Roll(None, dice, words=f"{called(throw).capitalize()}."))
        table.seats[:] = [own._replace(facts=throw.facts()) for own in table.seats]
        always = bool(table.rules.pays.rules["hardways_work_on_the_come_out"])
        standing = [left_up(own.bets, throw, always) for own in table.seats]
        for seat, press in presses(table.stakes, throw, table.rules).items():
            standing[seat][press.bet] += press.added
        table.sequel = {"point": throw.next_point, STANDING: standing}
        if "players" in table.stakes:
            table.sequel["regulars"] = table.stakes["players"]


def routine(round_: HouseRound) -> list[acts.Act]:
    throw, seats = DiceResult.of(round_.position(0).facts), settling_order(round_)
    call = line_call(throw)
    fates = {
        (seat, result.wager.name): fate_at(result.wager.name, throw, round_.rules.pays)
        for seat in seats
        for result in round_.as_paid(seat).results
    }
    lost = [place for place, fate in fates.items() if fate in ("loses", "off", "barred")]
    swept = [(seat, bet) for seat, bet in lost if call == "seven_out" and parts_of(bet)[1]]
    pressed = {
        (seat, press.bet): press.acts(seat)
        for seat, press in presses(round_.table.stakes, throw, round_.rules).items()
    }

    def settles(places: list[tuple[int, str]]) -> list[acts.Act]:
        return [act for seat, bet in places for act in (acts.Settle(seat, (bet,)), *pressed.get((seat, bet), ()))]

    def paying(bets: Container[str]) -> list[acts.Act]:
        return settles([place for place, fate in fates.items() if fate == "wins" and place[1] in bets])

    def stage(task: acts.Task, work: list[acts.Act]) -> list[acts.Act]:
        return [acts.Chore(None, task), *work] if work else []

    moves = {bet: [seat for seat in seats if fates.get((seat, bet)) == "waits"] for bet in ("dont_come", "come")}
    behind = [acts.MoveBet(seat, "dont_come", f"dont_come_{throw.total}") for seat in moves["dont_come"]]
    up = [act for seat in moves["come"] for act in _moving_up(round_, seat, throw)]
    return [
        roll_called(throw),
        *stage(TAKE, settles([place for place in lost if place not in swept])),
        *stage(PAY_LINE, paying(LINE)),
        *stage(PAY_FIELD, paying(FIELD_SIDE)),
        *stage(WORK_COME, [*behind, *paying(COME), *up]),
        *stage(PAY_NUMBERS, paying(NUMBERS)),
        *([acts.Sweep(None, CLEAR, tuple(swept))] if swept else []),
        *stage(PAY_CENTRE, paying(CENTRE)),
        *([acts.Mark(None, PUCK, str(throw.next_point or ""))] if throw.next_point != throw.point else []),
    ]


def _moving_up(round_: HouseRound, seat: int, throw: DiceResult) -> list[acts.Act]:
    bets, number = round_.position(seat).bets, f"come_{throw.total}"
    move = acts.MoveBet(seat, "come", number)
    if number not in bets:
        return [move]
    if is_off_and_on(bets, throw):
        return [acts.Announce(seat, COME_CALL, OFF_AND_ON, OFF_AND_ON_RULE)]
    odds = f"come_odds_{throw.total}"
    handed_back = [acts.MoveBet(seat, odds, "")] if odds in bets else []
    return [acts.Announce(seat, COME_CALL, MOVE, OFF_AND_ON_RULE), *handed_back, move]
