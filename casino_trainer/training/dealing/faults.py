"""What a trainee did wrong in a round, named, and filed under the part of the job that it belongs to."""

from typing import Literal, NamedTuple

from casino_trainer.core.cards import cards_in_words
from casino_trainer.core.money import Cents
from casino_trainer.engine import acts
from casino_trainer.engine.house.approvals import TAX_CALL
from casino_trainer.engine.house.commission import COLLECT_COMMISSION, Commission
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.procedure import Step
from casino_trainer.engine.paytable import title
from casino_trainer.engine.views import seat_name
from casino_trainer.engine.wagers import ENVY, Placed
from casino_trainer.training.dealing.dealer_moves import DealerMove, instruction, move_for
from casino_trainer.training.drills.diagnosis import diagnose
from casino_trainer.training.prompts import Ruling

type Area = Literal["reading", "money", "order", "omissions", "floor"]

AREAS: dict[Area, str] = {
    "order": "Order",
    "omissions": "Omissions",
    "reading": "Reading",
    "money": "Money",
    "floor": "The floor",
}


class Fault(NamedTuple):
    area: Area
    kind: str  # as the log files it
    text: str
    step: Step  # what was due
    error: Cents = 0  # given to the player beyond what was due

    @property
    def with_seat(self) -> str:
        """For reading after the round, when the table no longer shows where it was."""
        seat = self.step.act.seat
        return (
            f"{seat_name(seat)}: {self.text}"
            if seat is not None and self.area in ("reading", "money")
            else self.text
        )


def area_of(act: acts.Act) -> Area:
    """The part of the job that doing this act rightly shows."""
    match act:
        case acts.CallFloor() | acts.Announce("floor"):
            return "floor"
        case acts.Announce() if act.call is TAX_CALL:
            return "floor"
        case acts.Announce() | acts.ServeDraw():
            return "reading"
        case acts.SettleBet() | acts.ReturnBet() | Commission():
            return "money"
    return "order"


def done_wrongly(round_: HouseRound, step: Step, move: DealerMove, *, amounts_hidden: bool) -> Fault | None:
    """The right act at the right time, which may have the wrong count, call or amount."""
    act, game, rules = step.act, round_.game, round_.rules
    if move.value == move_for(act).value:
        return None
    position = round_.position(act.seat or 0)
    match act:
        case acts.ServeDraw():
            text = (
                f"Count the discards before you replace them: this player threw {cards_in_words(len(act.thrown))}."
            )
            return Fault("reading", "discards_miscounted", text if act.thrown else "This player stands pat.", step)
        case acts.Announce() if move.value in act.also_right:
            return None
        case acts.Announce() if act.call.picks:
            cards = " ".join(act.call.labels[card] for card in act.value.split())
            text = f"The {act.call.label.lower()} is {cards}. {act.why}"
            return Fault("reading", f"{act.call.name}_miscalled", text, step)
        case acts.Announce() if act.why:
            text = f"{act.why} The call is “{act.call.labels.get(act.value) or title(act.value)}”."
            return Fault(area_of(act), f"{act.call.name}_miscalled", text, step)
        case acts.Announce():
            kind, text = diagnose(game, position, rules, {act.call.name: str(move.value)}, {}).mistakes[0]
            return Fault("reading", kind, text, step)
        case acts.ReturnBet():
            given = Ruling(act.bet, "", act.amount).net(move.value)
            return Fault("money", "bet_not_returned", "That bet goes back to the player as it is.", step, given)
        case Commission():
            short = act.amount - (move.value if isinstance(move.value, int) else 0)
            kind = "commission_miscollected" if act.collects else "commission_mismarked"
            return Fault("money", kind, act.why, step, short)
    assert isinstance(act, acts.SettleBet)
    if act.bet == ENVY and game.wager(ENVY).on not in position.bets:
        given, bet = Ruling(act.bet, "", 0).net(move.value), game.wager(game.wager(ENVY).on).called
        return Fault("money", "envy_without_bet", f"Envy is only for a player who made the {bet}.", step, given)
    result = next(result for result in round_.as_paid(act.seat or 0).results if result.wager.name == act.bet)
    stake = 0 if result.wager.placed is Placed.NEVER else result.stake
    if (given := Ruling(act.bet, "", stake).net(move.value)) == act.net:
        return None
    if position.folded and not game.wager(act.bet).survives_fold:
        kind, text = "fold_mishandled", f"A fold loses the {game.wager(act.bet).called}."
    else:
        kind, text = diagnose(game, position, rules, {}, {act.bet: given}, amounts_hidden=amounts_hidden).mistakes[
            0
        ]
    return Fault("money", kind, text, step, given - act.net)


def out_of_turn(round_: HouseRound, due: Step, move: DealerMove) -> Fault:
    """A move that procedure does not allow now. Going on to other work leaves out what was due."""
    words, wanted = instruction(due.act, round_.game), move_for(due.act)
    if move.verb == wanted.verb == "open":
        side = "right" if round_.rules.house.settle_from_right else "left"
        return Fault("order", "out_of_order", f"Work from your {side}, a seat at a time: {words} next.", due)
    if move.verb == wanted.verb:
        return Fault("order", "out_of_order", f"The house's order is to {words} next.", due)
    kind = _TASKS_LEFT_OUT.get(wanted.name) if wanted.verb == "task" else None
    return Fault("omissions", kind or _LEFT_OUT[wanted.verb], f"You left something out: first {words}.", due)


_TASKS_LEFT_OUT = {
    acts.LOCK.name: "sensors_not_locked",
    acts.COLLECT.name: "sensors_not_collected",
    acts.PAY_ENVY.name: "envy_missed",
    COLLECT_COMMISSION.name: "commission_not_collected",
}
_LEFT_OUT = {
    "close": "betting_not_closed",
    "deal": "cards_not_dealt",
    "draw": "draw_not_served",
    "turn": "cards_not_turned",
    "open": "hand_not_opened",
    "call": "hand_not_called",
    "settle": "bet_missed",
    "clear": "cards_not_cleared",
    "task": "step_missed",
    "commission": "commission_left_out",
}
