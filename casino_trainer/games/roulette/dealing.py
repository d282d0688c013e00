"""The spin, and the dealer's work after it: mark, clear, pay the outside, pay the inside."""

from math import gcd

from casino_trainer.core.money import Cents
from casino_trainer.engine import acts
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.house_table import HouseTable
from casino_trainer.engine.house.phases import HousePhase
from casino_trainer.engine.house.procedure import settling_order
from casino_trainer.engine.wagers import Call
from casino_trainer.games.roulette.numbers import (
    INSIDE,
    OUTSIDE,
    OUTSIDE_LABELS,
    RIVALS,
    ZEROS,
    colour_of,
    inside_of,
    outside_winners,
    pockets,
)

SPIN, MARK, CLEAR, PAY_OUTSIDE, PAY_INSIDE, LIFT = TASKS = (
    acts.Task(
        "spin", "S", "Spin", "spin the ball", "wheel", "Look over the bets, then send the ball against the wheel."
    ),
    acts.Task("mark", "K", "Mark it", "mark the number", "", "No chip moves until the marker is on the winner."),
    acts.Task("sweep", "W", "Clear losers", "clear the losers", "", "Every losing chip goes before any is paid."),
    acts.Task(
        "outside", "O", "Pay outside", "turn to the outside bets", "", "They are paid first, from the far end."
    ),
    acts.Task("inside", "I", "Pay inside", "turn to the inside bets", "", "Each player gets one total, paid last."),
    acts.Task("lift", "U", "Lift marker", "lift the marker", "marker", "Lifting it opens the betting again."),
)
NEITHER = "neither"
_ASKED = {
    "colour": ("Colour", "RB"),
    "parity": ("Odd or even", "OE"),
    "half": ("Low or high", "LH"),
    "dozen": ("Dozen", "123"),
    "column": ("Column", "123"),
}


def outside_call(name: str) -> Call:
    (label, keys), options = _ASKED[name], (*RIVALS[name], NEITHER)
    labels = {**{bet: OUTSIDE_LABELS[bet] for bet in RIVALS[name]}, NEITHER: "None: a zero"}
    instruction = f"call the winner: {label.lower()}"
    return Call(name, label, options, "", instruction, labels, dict(zip(options, f"{keys}0", strict=True)))


def called(number: str) -> str:
    """`17, black, odd`."""
    if number in ZEROS:
        return "double zero" if number == "00" else "zero"
    return f"{number}, {colour_of(number)}, {outside_winners(number)['parity']}"


def where_it_lies(number: str) -> str:
    if number in ZEROS:
        return f"{number} is in no outside bet: it is not even, low, red or black."
    colour, parity, half, dozen, column = (OUTSIDE_LABELS[bet].lower() for bet in outside_winners(number).values())
    return f"{number} is {colour}, {parity} and {half}, in the {dozen} and the {column}."


def value_at(stakes: Json, seat: int) -> Cents:
    """What one of a seat's inside chips is worth."""
    stated = stakes["chips"][seat] if "chips" in stakes else 0
    return gcd(stated, *inside_of(stakes["bets"][seat]).values()) or 1_00


class SpinWheel(HousePhase):
    def play(self, table: HouseTable) -> None:
        wheel = pockets(int(table.rules.pays.rules["zeros"]))
        number = wheel[table.shuffler.throw(len(wheel)) - 1]
        table.acts.insert(0, acts.Chore(None, SPIN))  # betting is closed only as the ball slows
        table.acts += (
            acts.Spin(None, number, words=f"{called(number).capitalize()}."),
            acts.Mark(None, MARK, number),
        )
        for seat, own in enumerate(table.seats):
            table.seats[seat] = own._replace(facts={"number": number, "chip": str(value_at(table.stakes, seat))})
        if "chips" in table.stakes:
            table.sequel = {"chips_in_play": table.stakes["chips"]}


def routine(round_: HouseRound) -> list[acts.Act]:
    number, seats = round_.position(0).facts["number"], settling_order(round_)
    exact = [(seat, result) for seat in seats for result in round_.settlement(seat).results]
    staked, winners = {result.wager.name for _, result in exact}, outside_winners(number)
    work: list[acts.Act] = [
        acts.Announce(None, outside_call(name), winners.get(name, NEITHER), where_it_lies(number))
        for name, rivals in RIVALS.items()
        if not staked.isdisjoint(rivals)
    ]
    losers = tuple((seat, result.wager.name) for seat, result in exact if result.odds == -1)
    if losers:
        work.append(acts.Sweep(None, CLEAR, losers))
    left = [(seat, result.wager.name) for seat, result in exact if result.odds != -1]
    if outside := [acts.Settle(seat, (bet,)) for bet in OUTSIDE for seat in seats if (seat, bet) in left]:
        work += acts.Chore(None, PAY_OUTSIDE), *outside
    if inside := dict.fromkeys(seat for seat, bet in left if bet not in OUTSIDE):
        work += acts.Chore(None, PAY_INSIDE), *(acts.Settle(seat, (INSIDE,)) for seat in inside)
    return [*work, acts.Mark(None, LIFT, "")]
