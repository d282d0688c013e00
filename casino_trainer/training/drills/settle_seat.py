"""The dealer's table: collect each fold, then settle every seat in house order."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Self

from casino_trainer.core.money import PUSH, Cents, dollars
from casino_trainer.engine.game import Feature, replay, replay_stepwise
from casino_trainer.engine.house.adjustments import needs_floor
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.views import TableView, seat_name
from casino_trainer.engine.wagers import BetResult, Call, Placed, Settlement
from casino_trainer.games import AnyGame, house_game
from casino_trainer.training.drills.diagnosis import diagnose, working
from casino_trainer.training.drills.house_deals import deal_house, house_round
from casino_trainer.training.prompts import (
    FLOOR_KEY,
    Answer,
    Flag,
    Prompt,
    Ruling,
    call_prompt,
    ruling_for,
)
from casino_trainer.training.question import Frame, Mistake, Question, Request, Verdict

FLOOR = Flag("floor", "Call the floor", FLOOR_KEY)


class SettleSeat(Question):
    """`detail`: the `seat`, the seats already `settled`, and whether it is `guided`."""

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
    def pose(cls, request: Request) -> Sequence[Question]:
        deal, _ = deal_house(request, request.seats or request.chance.choice(request.game.seats))
        round_ = house_round(deal)
        folds = round_.folds if deal.rules.house.collect_at_fold else {}
        order = _showdown_order(round_)
        return [
            *(CollectFold(deal, {"seat": seat}) for seat in folds),
            *(
                cls(deal, {"seat": seat, "settled": order[:place], "guided": request.guided})
                for place, seat in enumerate(order)
            ),
        ]

    @property
    def seat(self) -> int:
        return int(self.detail["seat"])

    @property
    def heading(self) -> str:
        return f"Settle {seat_name(self.seat).lower()}"

    @property
    def topic(self) -> str:
        read = self.seat not in self._round.folds or any(result.wager.survives_fold for result in self._results)
        return self._round.game.topic(self._round.position(self.seat)) if read else "folded"

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        calls = map(call_prompt, self._calls)
        # Unguided, the bets come as they lie on the felt, which does not give away the house's order.
        as_laid = sorted(self._results, key=lambda result: self._round.game.wagers.index(result.wager))
        rulings = map(_ruling, self._results if self.guided else as_laid)
        return (*calls, *rulings, *([FLOOR] if self.deal.rules.house.floor_call else []))

    def view(self) -> TableView:
        view = _less_folds(self._round, self._round.view(), len(self._round.actions) + 1)
        for seat in self.detail["settled"]:
            spots = tuple(spot._replace(amount=0) for spot in view.seats[seat].spots)
            view = view.with_seat(
                seat, view.seats[seat].without_cards()._replace(spots=spots, status="Settled", out=True)
            )
        return view

    def key(self) -> Answer:
        return {
            **{call.name: self._settlement.reading[call.name] for call in self._calls},
            **({FLOOR.name: True} if self._needs_floor(self._settlement) else {}),
            **{result.wager.name: ruling_for(result.net, result.half) for result in self._results},
        }

    def grade(self, answer: Answer) -> Verdict:
        due = {result.wager.name: result.net for result in self._results}
        done = {result.wager.name: _ruling(result).net(answer.get(result.wager.name)) for result in self._results}
        mistakes, believed = self._diagnose(answer, {bet: net for bet, net in done.items() if bet in answer})
        missed = [r.wager for r in self._results if r.wager.name not in answer and (_ruling(r).stake or r.net)]
        missed_calls = [call for call in self._calls if call.name not in answer]
        if missed:
            mistakes.append(Mistake("bet_missed", f"You missed the {' and the '.join(w.called for w in missed)}."))
        if missed_calls:
            mistakes.append(Mistake("hand_not_called", "Call the hand before you touch a bet."))
        mistakes += self._procedure(answer, believed)
        wrong = {bet for bet in due if done[bet] != due[bet]} | {wager.name for wager in missed}
        wrong |= {call.name for call in self._calls if answer.get(call.name) != self._settlement.reading[call.name]}
        if bool(answer.get(FLOOR.name)) != self._needs_floor(self._settlement):
            wrong.add(FLOOR.name)
        call = (
            [self._round.game.describe(self._round.position(self.seat)).capitalize()]
            if self._calls or not self._round.game.calls
            else []
        )
        return Verdict(
            tuple(mistakes),
            frozenset(wrong),
            (*call, *map(working, self._results)),
            overpaid=sum(max(0, done[bet] - due[bet]) for bet in due),
            underpaid=sum(max(0, due[bet] - done[bet]) for bet in due),
        )

    def after(self, answered: Sequence[Question]) -> Self:
        settled = [question.seat for question in answered if question.skill == self.skill]
        return type(self)(self.deal, {**self.detail, "settled": settled})

    def lead_in(self, previous: Question | None) -> Iterator[Frame]:
        start = previous._moment + 1 if isinstance(previous, SettleSeat) else 0
        moments = enumerate(replay_stepwise(self.deal.game, self.deal.played, self.deal.rules))
        for moment, round_ in islice(moments, start, self._moment):
            yield Frame(_less_folds(self._round, round_.view(), moment), round_.story[-1])

    @property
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
        results = self._settlement.results
        if self.seat not in self._round.folds:
            return results
        if self.deal.rules.house.collect_at_fold:
            return tuple(result for result in results if result.wager.survives_fold)
        return tuple(result for result in results if result.wager.placed is not Placed.NEVER)

    @property
    def _calls(self) -> tuple[Call, ...]:
        round_ = self._round
        return () if self.seat in round_.folds else round_.game.calls_for(round_.position(self.seat))

    def _needs_floor(self, settlement: Settlement) -> bool:
        return needs_floor(settlement, self.deal.rules.house)

    def _diagnose(self, answer: Answer, nets: dict[str, Cents]) -> tuple[list[Mistake], Settlement]:
        calls = {call.name: answer[call.name] for call in self._calls if call.name in answer}
        position = self._round.position(self.seat)
        mistakes, believed = diagnose(self._round.game, position, self.deal.rules, calls, nets)
        return list(mistakes), believed

    def _procedure(self, answer: Answer, believed: Settlement) -> Iterator[Mistake]:
        house = self.deal.rules.house
        called, needed = bool(answer.get(FLOOR.name)), self._needs_floor(self._settlement)
        # A floor call that follows from a misreading is part of that one mistake.
        if called != needed and called != self._needs_floor(believed):
            wins, limit = dollars(self._settlement.winnings), dollars(house.floor_call or 0)
            if needed:
                yield Mistake("floor_not_called", f"This seat wins {wins}. Call the floor at {limit} or more.")
            else:
                yield Mistake("floor_not_needed", f"This seat wins {wins}, and the floor is for {limit} or more.")
        if self.guided:
            return
        faults = []
        first = next(seat for seat in _showdown_order(self._round) if seat not in self.detail["settled"])
        if first != self.seat:
            side = "right" if house.settle_from_right else "left"
            faults.append(f"Settle from your {side}: {seat_name(first).lower()} was next.")
        order = [result.wager.name for result in self._results]
        if [bet for bet in answer if bet in order] != [bet for bet in order if bet in answer]:
            faults.append(f"The house's order is {', '.join(r.wager.label for r in self._results)}.")
        if faults:
            yield Mistake("out_of_order", " ".join(faults))


class CollectFold(SettleSeat):
    """A skill of its own, so that these quick seats do not flatter the pace of the others."""

    skill = "collect_fold"
    title = "Collect a fold"
    pace_ms = 4_000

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
        view = _less_folds(self._round, then, self._moment)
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


def _showdown_order(round_: HouseRound) -> list[int]:
    """The seats that have a bet on the table at the showdown, in the order that they are settled."""
    house = round_.rules.house
    seats = [
        seat
        for seat in round_.seats
        if seat not in round_.folds
        or not house.collect_at_fold
        or any(round_.game.wager(bet).survives_fold for bet in round_.position(seat).bets)
    ]
    seats = [seat for seat in seats if round_.as_paid(seat).results]  # a roll may leave all of a seat's bets alone
    return seats[::-1] if house.settle_from_right else seats


def _less_folds(finished: HouseRound, view: TableView, moment: int) -> TableView:
    """The view without the lost bets of the seats that folded before this moment."""
    for seat, folded_at in finished.folds.items():
        shown = view.seats[seat]
        if not finished.rules.house.collect_at_fold:
            view = view.with_seat(seat, shown._replace(out=False))
        elif folded_at < moment:
            spots = (
                spot if finished.game.wager(spot.name).survives_fold else spot._replace(amount=0)
                for spot in shown.spots
            )
            view = view.with_seat(seat, shown._replace(spots=tuple(spots), cards=() if shown.out else shown.cards))
    return view
