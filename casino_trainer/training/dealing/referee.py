"""Follows a trainee through a round: what lies on the table, what may be done next, and each fault.

An act done wrongly is put right and the round goes on. One out of turn changes nothing.
"""

from collections.abc import Iterator
from copy import copy

from casino_trainer.core.money import dollars
from casino_trainer.engine import acts
from casino_trainer.engine.game import replay
from casino_trainer.engine.house.approvals import TAX_CALL, approval_reason
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.irregularities import as_seen, judge, ruling_on
from casino_trainer.engine.house.procedure import Step, procedure
from casino_trainer.engine.house.staging import Staged, interrupted
from casino_trainer.engine.views import TableView
from casino_trainer.training.dealing.dealer_moves import DealerMove, move_for
from casino_trainer.training.dealing.faults import Fault, done_wrongly, out_of_turn


class Referee:
    def __init__(
        self, game: HouseGame, round_: HouseRound, staged: Staged | None = None, *, amounts_hidden: bool = False
    ) -> None:
        self.round, self.staged, self.amounts_hidden = round_, staged, amounts_hidden
        self.steps = self._undisturbed = procedure(round_)
        self.finding = None
        if staged:
            self._then = replay(game, round_.transcript().up_to(staged.actions), round_.rules)
            self.finding = judge(self._then, staged.sighting)
            self.steps = interrupted(round_, self.steps, staged, self.finding)
        self._start()

    def afresh(self) -> Referee:
        """Another for the same round, from its start. Working out the steps again would cost a frame."""
        other = copy(self)
        other._start()
        return other

    def _start(self) -> None:
        self.waiting = list(self.steps)
        self.top = self.round.before_the_deal()
        self._view: TableView | None = None
        self.faults: list[Fault] = []
        self.done: list[Step] = []
        self.floor_says = ""
        self._play_on()

    @property
    def finished(self) -> bool:
        return not self._required

    @property
    def due(self) -> Step:
        """What the house would have done next."""
        return self._required[0]

    def allowed(self) -> list[Step]:
        """Every duty that may be done now."""
        first = min((step.rank for step in self._required), default=float("inf"))
        return [step for step in self.waiting if step.duty and step.opens_at <= first]

    def routine(self) -> Iterator[Step]:
        """The duties to come as they look to a dealer who has noticed nothing that needs the floor."""
        steps = self.waiting
        if any(isinstance(step.act, acts.CallFloor) and self._is_irregular(step) for step in steps):
            # What a void will cancel is still to come, or its absence would give the irregularity away.
            steps = [step for step in self._undisturbed if step in self.waiting or step not in self.steps]
        return (step for step in steps if step.duty and not _is_for_the_floor(step))

    def make(self, move: DealerMove) -> Fault | None:
        if self.finished:
            return None
        self.floor_says, self._view = "", None
        if step := next((step for step in self.allowed() if move_for(step.act).aim == move.aim), None):
            fault = done_wrongly(self.round, step, move, amounts_hidden=self.amounts_hidden)
            self._do(step)
        else:
            fault = self._not_now(move)
        if fault:
            self.faults.append(fault)
        return fault

    def view(self) -> TableView:
        if self._view is None:
            self._view = self.top.view()._replace(floor_says=self.floor_says)
            if self.staged and not self.finished and (self._is_irregular(self.due) or self._lies_unseen()):
                self._view = as_seen(self._view, self.staged.sighting, self._then)
        return self._view

    @property
    def _required(self) -> list[Step]:
        return [step for step in self.waiting if step.duty and not step.optional]

    def _is_irregular(self, step: Step) -> bool:
        routine = isinstance(step.act, acts.CallFloor) and step.act.reason == acts.BIG_PAYOUT
        return _is_for_the_floor(step) and not (routine or _is_tax_call(step))

    def _lies_unseen(self) -> bool:
        """Whether a bet that is too large for its hand is down, and the floor is yet to rule on it."""
        assert self.staged
        seen = self.staged.sighting
        down = seen.over_hands_limit and all(map(self.top.bets[seen.seat].get, seen.bets))
        return down and any(map(self._is_irregular, self.waiting))

    def _not_now(self, move: DealerMove) -> Fault:
        due, house = self.due, self.round.rules.house
        if move.verb == "floor":
            self.floor_says = "Nothing here needs me. Carry on."
            limit = f", and no seat is about to be paid {dollars(house.floor_call)}" if house.floor_call else ""
            return Fault("floor", "false_alarm", f"Nothing is irregular{limit}, so the floor is not needed.", due)
        if self.finding and self._is_irregular(due):
            text = f"{self.finding.rule} Stop, leave everything in place, and call the floor."
            return Fault("floor", f"{self.finding.kind}_missed", text, due)
        if isinstance(due.act, acts.CallFloor):
            why = approval_reason(self.round.as_paid(due.act.seat or 0).results, house)
            text = f"{why} So call the floor, and wait for approval before you pay."
            return Fault("floor", "floor_not_called", text, due)
        if move.verb == "clear" and self._envy_hand_is_in_play():
            text = "Another player is owed Envy on that hand. Leave it face up until Envy has been paid."
            return Fault("order", "envy_hand_cleared", text, due)
        return out_of_turn(self.round, due, move)

    def _envy_hand_is_in_play(self) -> bool:
        """Whether the seat that has just been settled holds one."""
        last = self.done[-1].act if self.done else None
        settled = isinstance(last, acts.SettleBet) and last.seat != self.due.act.seat
        return bool(last and settled and last.seat in self.round.envied_seats())

    def _do(self, step: Step) -> None:
        act = step.act
        if isinstance(act, acts.CallFloor):
            approves = act.reason == acts.BIG_PAYOUT
            self.floor_says = (
                ruling_on(act.reason, self.round.rules.house).words if approves else "What do we have?"
            )
        elif self.finding and self._is_irregular(step):
            self.floor_says = ruling_on(self.finding.kind, self.round.rules.house, self.round.game.mishaps).words
        # An optional step that has been passed cannot be gone back to.
        self.waiting = [
            other
            for other in self.waiting
            if other is not step and not (other.optional and other.rank < step.opens_at)
        ]
        self.done.append(step)
        self.top.do(act)
        self._play_on()
        if not self.finished and _is_tax_call(self.due):
            self.floor_says = "Before you pay: does this need a tax form?"

    def _play_on(self) -> None:
        """The players act, and so does the dealer where nothing could go wrong, up to the next duty."""
        while self.waiting and not self.waiting[0].duty:
            self.top.do(self.waiting.pop(0).act)


def _is_for_the_floor(step: Step) -> bool:
    return isinstance(step.act, acts.CallFloor) or step.act.place == acts.FLOOR or _is_tax_call(step)


def _is_tax_call(step: Step) -> bool:
    return isinstance(step.act, acts.Announce) and step.act.call is TAX_CALL
