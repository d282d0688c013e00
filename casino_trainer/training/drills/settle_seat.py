"""The dealer's table: collect each fold, then settle every seat in house order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, takewhile
from typing import Self

from casino_trainer.core.money import PUSH, Cents, dollars
from casino_trainer.core.wording import sentence
from casino_trainer.engine.game import Feature, Json, replay, replay_stepwise
from casino_trainer.engine.house.adjustments import needs_floor
from casino_trainer.engine.house.approvals import approval_reason
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.views import TableView, seat_name
from casino_trainer.engine.wagers import BetResult, Placed, Settlement
from casino_trainer.games import AnyGame, house_game
from casino_trainer.training.drills.calls import calls_to_make
from casino_trainer.training.drills.diagnosis import diagnose, nets_of, shortcuts, working
from casino_trainer.training.drills.house_deals import deal_house, house_round, table_size
from casino_trainer.training.drills.showdown_order import (
    PAYING,
    TAKING,
    less_folds,
    less_losers,
    showdown_order,
    unsettled,
)
from casino_trainer.training.prompts import (
    FLOOR_KEY,
    TAKE,
    TAKE_HALF,
    Answer,
    Choice,
    Flag,
    Prompt,
    Ruling,
    call_prompt,
    ruling_for,
)
from casino_trainer.training.question import Frame, Mistake, Question, Request, Verdict
from casino_trainer.training.versions import FIRST_VERSION

FLOOR = Flag("floor", "Call the floor", FLOOR_KEY, "I’m watching. Go ahead.")


class SettleSeat(Question):
    """`detail`: the `seat`, the seats already `settled`, and whether it is `guided` and has `amounts_hidden`.

    With a `sweep`, it is half of a seat: the calls and the losing bets, or else the bets that were left.

    The first version had `every_call` made at every seat, and took the call to the floor `at_any_time`.
    """

    skill = "settle_seat"
    title = "Settle a seat"
    pace_ms = 10_000

    @classmethod
    def suits(cls, game: AnyGame) -> bool:
        return Feature.WAGERS in game.offers

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return tuple(house_game(game).traps)

    @classmethod
    def migrate(cls, detail: Json, version: int) -> Json:
        return {**detail, "every_call": True, "at_any_time": True} if version == FIRST_VERSION else detail

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        deal, _ = deal_house(request, table_size(request))
        round_ = house_round(deal)
        folds = round_.folds if deal.rules.house.collect_at_fold else {}
        order = showdown_order(round_)
        return [
            *(CollectFold(deal, {"seat": seat}) for seat in folds),
            *(
                cls(deal, {"seat": seat, "settled": order[:place], "guided": request.guided, **request.conditions})
                for place, seat in enumerate(order)
            ),
        ]

    @classmethod
    def in_sweeps(cls, posed: Sequence[Question]) -> Sequence[Question]:
        """A table's seats, each in two halves if the house takes every loser before it pays anyone.

        Every seat is in the first sweep, so that none is seen to have won. Half a seat is no evidence for a level.
        """
        seats = [question for question in posed if type(question) is cls]
        if len(seats) < 2 or not seats[0].deal.rules.house.losers_first:
            return posed
        halves = (
            cls(seat.deal, {**seat.detail, "sweep": sweep, "eased": True})
            for sweep in (TAKING, PAYING)
            for seat in seats
            if seat.seat in showdown_order(house_round(seat.deal), sweep)
        )
        return [*(question for question in posed if question not in seats), *halves]

    @property
    def seat(self) -> int:
        return int(self.detail["seat"])

    @property
    def heading(self) -> str:
        if self.sweep == TAKING:
            return f"{seat_name(self.seat)}: take what loses, and leave the rest until every loser is taken"
        return f"Settle {seat_name(self.seat).lower()}"

    @property
    def topic(self) -> str:
        read = not self._folded or any(result.wager.survives_fold for result in self._results)
        return self._round.game.topic(self._round.position(self.seat)) if read else "folded"

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        # Unguided, the bets come as they lie on the felt, which does not give away the house's order.
        as_laid = sorted(self._results, key=lambda result: self._round.game.wagers.index(result.wager))
        # Guided, the house's losers would show by coming first. A game that always takes them first teaches that.
        in_turn = sorted(self._results, key=lambda result: list(nets_of(self._settlement)).index(result.wager.name))
        listed = as_laid if not self.guided else self._results if self._round.game.losers_first else in_turn
        if self.sweep == TAKING:
            return (*self._calls, *(replace(_ruling(result), waits=True) for result in as_laid))
        return (*self._calls, *([FLOOR] if self.deal.rules.house.floor_call else []), *map(_ruling, listed))

    def view(self) -> TableView:
        view = less_folds(self._round, self._round.view(), len(self._round.actions) + 1)
        view = view._replace(meters=self._round.position(self.seat).meters or view.meters)
        settled = set(self.detail["settled"])
        if self.sweep:
            swept = settled if self.sweep == TAKING else set(showdown_order(self._round))
            view = less_losers(self._round, view, swept)
            cleaned_out = swept.difference(showdown_order(self._round, PAYING))
            settled = cleaned_out | settled if self.sweep == PAYING else cleaned_out
        for seat in settled.difference(self._round.envied_seats()):
            spots = tuple(spot._replace(amount=0) for spot in view.seats[seat].spots)
            view = view.with_seat(
                seat, view.seats[seat].without_cards()._replace(spots=spots, status="Settled", out=True)
            )
        return view

    def key(self) -> Answer:
        return {
            **self._right_calls,
            **({FLOOR.name: True} if self._floor_is_due else {}),
            **{result.wager.name: ruling_for(result.net, result.half) for result in self._results},
        }

    def grade(self, answer: Answer) -> Verdict:
        due = {result.wager.name: result.net for result in self._results}
        done = {result.wager.name: _ruling(result).net(answer.get(result.wager.name)) for result in self._results}
        nets = {bet: net for bet, net in done.items() if bet in answer}
        early = [bet for bet in nets if self.sweep == TAKING and nets[bet] > 0 <= due[bet]]
        if self.sweep == TAKING:  # what a bet that does not lose is owed is the next sweep's question
            nets = {bet: net for bet, net in nets.items() if net < 0 or due[bet] < 0}
        mistakes, believed = self._diagnose(answer, nets)
        if early:
            mistakes.append(Mistake("out_of_order", "Take every loser at the table before you pay anyone."))
        missed = [r.wager for r in self._results if r.wager.name not in answer and (_ruling(r).stake or r.net)]
        if self.sweep == TAKING:
            missed = [wager for wager in missed if due[wager.name]]  # to pass a bet by is to leave it
        missed_calls = [call for call in self._calls if call.name not in answer and not call.is_skipped(answer)]
        if missed:
            mistakes.append(Mistake("bet_missed", f"You missed the {' and the '.join(w.called for w in missed)}."))
        if missed_calls:
            mistakes.append(Mistake("hand_not_called", "Call the hand before you touch a bet."))
        mistakes += self._procedure(answer, believed)
        wrong = {bet for bet in due if done[bet] != due[bet]} | {wager.name for wager in missed}
        wrong |= {name for name, call in self._right_calls.items() if answer.get(name) != call}
        if bool(answer.get(FLOOR.name)) != self._floor_is_due or self._paid_unapproved(answer):
            wrong.add(FLOOR.name)
        call = [] if self._folded else [sentence(self._round.game.describe(self._round.position(self.seat)))]
        methods = shortcuts(result for result in self._results if result.wager.name in wrong)
        return Verdict(
            tuple(mistakes),
            frozenset(wrong),
            (*call, *(working(result) for result in self._results if self.sweep != TAKING or result.net)),
            overpaid=sum(max(0, done[bet] - due[bet]) for bet in due if bet not in early),
            underpaid=sum(max(0, due[bet] - done[bet]) for bet in due),
            tips=tuple(methods),
        )

    def after(self, answered: Sequence[Question]) -> Self:
        settled = [
            question.seat
            for question in answered
            if (question.skill, question.sweep) == (self.skill, self.sweep) and question.deal is self.deal
        ]
        return type(self)(self.deal, {**self.detail, "settled": settled})

    def explained(self, view: TableView) -> TableView:
        if not self._floor_is_due:
            view = view._replace(floor_says="")
        return self._round.game.explain_cards(
            view, self.seat, self._round.position(self.seat), self.deal.rules.pays
        )

    def lead_in(self, previous: Question | None) -> Iterator[Frame]:
        if previous and previous.deal is not self.deal:  # a like hand, or the round that it cut into
            return
        start = previous._moment + 1 if isinstance(previous, SettleSeat) else 0
        moments = enumerate(replay_stepwise(self.deal.game, self.deal.played, self.deal.rules))
        for moment, round_ in islice(moments, start, self._moment):
            yield Frame(less_folds(self._round, round_.view(), moment), round_.story[-1])

    @cached_property
    def _round(self) -> HouseRound:
        return house_round(self.deal)

    @property
    def _moment(self) -> int:
        """How many actions have been played when this is asked."""
        return len(self._round.actions)

    @cached_property
    def _settlement(self) -> Settlement:
        return self._round.as_paid(self.seat)

    @cached_property
    def _results(self) -> tuple[BetResult, ...]:
        """The bets that are still to be settled, in house order."""
        results = unsettled(self._round, self.seat)
        if self._losers_first:
            results = tuple(sorted(results, key=lambda result: result.net >= 0))
        if self.sweep == TAKING:
            staked = (result for result in results if result.wager.placed is not Placed.NEVER)
            return tuple(result._replace(net=min(result.net, 0)) for result in staked)
        return tuple(result for result in results if self.sweep != PAYING or result.net >= 0)

    @property
    def _folded(self) -> bool:
        return self.seat in self._round.folds

    @property
    def _losers_first(self) -> bool:
        return self._round.game.losers_first or self.deal.rules.house.losers_first

    @cached_property
    def _calls(self) -> tuple[Choice, ...]:
        """The dealer's hand is called at the first seat that plays against it, before that seat's own."""
        game, position = self._round.game, self._round.position(self.seat)
        if self.sweep == PAYING:
            return ()
        if self.detail.get("every_call"):
            return () if self._folded else tuple(map(call_prompt, game.calls))
        first = all(seat in self._round.folds for seat in self.detail.get("settled", ()))
        shared = {call.name for call in game.calls if call.place}
        calls = calls_to_make(game, position, self.deal.rules.pays, for_table=first)
        return tuple(sorted(calls, key=lambda call: call.name not in shared))

    @cached_property
    def _right_calls(self) -> dict[str, str]:
        reading = self._settlement.reading
        return {call.name: reading[call.name] for call in self._calls if not call.is_skipped(reading)}

    @cached_property
    def _floor_is_due(self) -> bool:
        return self._needs_floor(self._settlement)

    def _paid_unapproved(self, answer: Answer) -> bool:
        """Whether chips went out before a call to the floor that was needed."""
        if self.detail.get("at_any_time") or not (answer.get(FLOOR.name) and self._floor_is_due):
            return False
        return any(isinstance(answer[name], int) for name in takewhile(FLOOR.name.__ne__, answer))

    def _needs_floor(self, settlement: Settlement) -> bool:
        house = self.deal.rules.house
        if self.sweep == TAKING:
            return False
        if self.detail.get("at_any_time"):  # the first version knew nothing of tax forms
            return needs_floor(settlement, house)
        return bool(approval_reason(settlement.results, house))

    def _diagnose(self, answer: Answer, nets: dict[str, Cents]) -> tuple[list[Mistake], Settlement]:
        calls = {c.name: answer[c.name] for c in self._calls if c.name in answer and not c.is_skipped(answer)}
        seat = self._round.game, self._round.position(self.seat), self.deal.rules
        mistakes, believed = diagnose(*seat, calls, nets, amounts_hidden=self.amounts_hidden, due=self._settlement)
        return list(mistakes), believed

    def _procedure(self, answer: Answer, believed: Settlement) -> Iterator[Mistake]:
        house = self.deal.rules.house
        called, needed = bool(answer.get(FLOOR.name)), self._floor_is_due
        # A floor call that follows from a misreading is part of that one mistake.
        if called != needed and called != self._needs_floor(believed):
            wins, limit = dollars(self._settlement.winnings), dollars(house.floor_call or 0)
            if needed:
                yield Mistake(
                    "floor_not_called", f"{approval_reason(self._settlement.results, house)} Call before you pay."
                )
            else:
                yield Mistake("floor_not_needed", f"This seat wins {wins}, and the floor is for {limit} or more.")
        elif self._paid_unapproved(answer):
            wins = dollars(self._settlement.winnings)
            text = f"Approval comes before the payout. This seat wins {wins}: call the floor, and only then pay."
            yield Mistake("paid_before_approval", text)
        if self.guided:
            return
        faults = []
        first = next(seat for seat in showdown_order(self._round, self.sweep) if seat not in self.detail["settled"])
        if first != self.seat:
            side = "right" if house.settle_from_right else "left"
            faults.append(f"Settle from your {side}: {seat_name(first).lower()} was next.")
        order = [bet for bet in nets_of(self._settlement) if any(r.wager.name == bet for r in self._results)]
        if self._losers_first:  # by what was taken, so that a misread bet is not also out of order
            order.sort(key=lambda bet: answer.get(bet) not in (TAKE, TAKE_HALF))
        if self.sweep != TAKING and [bet for bet in answer if bet in order] != [
            bet for bet in order if bet in answer
        ]:
            rule = "Take every loser before you pay. " if self._losers_first else ""
            faults.append(f"{rule}The house's order is {', '.join(r.wager.label for r in self._results)}.")
        if faults:
            yield Mistake("out_of_order", " ".join(faults))


class CollectFold(SettleSeat):
    """A skill of its own, so that these quick seats do not flatter the pace of the others."""

    skill = "collect_fold"
    title = "Collect a fold"
    pace_ms = 4_000

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        """The folds of a full table, which may be none."""
        return [question for question in SettleSeat.pose(request._replace(seats=None)) if type(question) is cls]

    @property
    def heading(self) -> str:
        return f"{seat_name(self.seat)} folds. Take what loses, and push what stays in play"

    @property
    def topic(self) -> str:
        return "folded"

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        return tuple(map(_ruling, self._results))

    def view(self) -> TableView:
        then = replay(self.deal.game, self.deal.played.up_to(self._moment), self.deal.rules).view()
        view = less_folds(self._round, then, self._moment)
        return view.with_seat(self.seat, view.seats[self.seat]._replace(out=False))

    def after(self, answered: Sequence[Question]) -> Self:
        return self

    @property
    def _moment(self) -> int:
        return self._round.folds[self.seat]

    @cached_property
    def _results(self) -> tuple[BetResult, ...]:
        return tuple(
            result._replace(odds=PUSH, net=0, reason=f"The {result.wager.called} stays in play after a fold.")
            if result.wager.survives_fold
            else result
            for result in self._settlement.results
            if result.wager.placed is not Placed.NEVER
        )

    def _needs_floor(self, settlement: Settlement) -> bool:
        return False

    def _diagnose(self, answer: Answer, nets: dict[str, Cents]) -> tuple[list[Mistake], Settlement]:
        reasons = [r.reason for r in self._results if nets.get(r.wager.name, r.net) != r.net]
        return [Mistake("fold_mishandled", " ".join(reasons))] if reasons else [], self._settlement


def _ruling(result: BetResult) -> Ruling:
    wager = result.wager
    return Ruling(wager.name, wager.label, 0 if wager.placed is Placed.NEVER else result.stake, wager.surrenders)
