"""Procedure calls: a moment at the table at which something may be wrong."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import count, takewhile

from casino_trainer.core.chips import payable
from casino_trainer.core.errors import IllegalActionError
from casino_trainer.core.money import Cents
from casino_trainer.engine import acts
from casino_trainer.engine.game import Feature, Json
from casino_trainer.engine.house import irregularities as kinds
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.irregularities import NOTHING_WRONG, RULING_CALL, Finding, Sighting, as_seen, judge
from casino_trainer.engine.house.likely_bets import likely_amount
from casino_trainer.engine.house.procedure import procedure
from casino_trainer.engine.house.staging import draw_topic, irregularities_in, stage
from casino_trainer.engine.views import TableView, seat_name
from casino_trainer.games import AnyGame, house_game
from casino_trainer.training.drills.check_table import as_settled
from casino_trainer.training.drills.diagnosis import nets_of
from casino_trainer.training.drills.drill import HouseDrill
from casino_trainer.training.drills.house_deals import deal_house, house_round
from casino_trainer.training.prompts import FLOOR_KEY, Answer, Choice, Option, Prompt, call_prompt, options
from casino_trainer.training.question import Deal, Mistake, Question, Request, Verdict

_CARRY_ON, _STOP = "carry_on", "call_the_floor"
_FIRST_STEP = Choice(
    "step", "First step", (Option(_CARRY_ON, "Carry on", "N"), Option(_STOP, "Call the floor", FLOOR_KEY))
)
_MOMENTS = {
    "bets": "You are about to close the betting",
    "cards": "The cards are dealt",
    "move": "A player has just acted",
    "opened": "The hands are open, and you are about to pay",
    "mishap": "The round is under way",
    "paid": "You have paid the table",
}
_WITHOUT_CARDS = {"cards": "Betting is closed", "opened": "The result is known, and you are about to pay"}
_SEATS, _TRIES = 4, 40
_BIG_HANDS = 7  # a game lists its traps from the best hand down


class ProcedureCall(HouseDrill):
    """`detail`: a `Sighting`. With `name_it`, the one question is which irregularity it is."""

    skill = "procedure_call"
    title = "Procedure calls"
    blurb = "Watch the whole table. Carry on, or call the floor and know its ruling."
    pace_ms = 7_000

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return (*irregularities_in(house_game(game)), acts.BIG_PAYOUT, NOTHING_WRONG)

    @classmethod
    def migrate(cls, detail: Json, version: int) -> Json:
        return {**detail, "name_it": True} if version < 2 else detail

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        game, chance = house_game(request.game), request.chance
        topics = [*irregularities_in(game), *([acts.BIG_PAYOUT] if request.rules.house.floor_call else [])]
        faulty = request.topic != NOTHING_WRONG if request.topic else not chance.one_in(3)
        for attempt in count():
            # A scene with nothing wrong is any of the others, staged within the rules.
            topic = request.topic if request.topic in topics and attempt < _TRIES else chance.choice(topics)
            if topic == acts.BIG_PAYOUT:
                return [cls(_payout(request, faulty), Sighting(0, "payout").to_data())]
            deal, _ = deal_house(request._replace(topic=None, series=None), request.seats or _SEATS)
            if staged := stage(game, house_round(deal), topic, chance, faulty=faulty):
                break
        assert staged
        return [cls(Deal(game, request.rules, deal.played.up_to(staged.actions)), staged.sighting.to_data())]

    @property
    def seat(self) -> int | None:
        """Only a payout says whose it is. Anything else has to be found."""
        return self._seen.seat if self._seen.scene == "payout" else None

    @property
    def heading(self) -> str:
        moments = _MOMENTS | _WITHOUT_CARDS if Feature.SHARED_LAYOUT in self.game.offers else _MOMENTS
        moment = moments.get(self._seen.scene, f"You are about to pay {seat_name(self._seen.seat).lower()}")
        return f"{moment}. What do you do?"

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        if "name_it" in self.detail:
            named = (NOTHING_WRONG, kinds.UNEQUAL, kinds.SHORT, kinds.TOO_MANY, kinds.COUNT, acts.BIG_PAYOUT)
            return (Choice("call", "Your call", options(named)),)
        return _FIRST_STEP, replace(call_prompt(RULING_CALL), unless=(_FIRST_STEP.name, _CARRY_ON))

    @property
    def topic(self) -> str:
        kind = self._finding.kind
        return draw_topic(self._round.position(self._seen.seat).street) if kind == kinds.TOO_MANY else kind

    def view(self) -> TableView:
        round_, seen = self._round, self._seen
        view = round_.view()
        if seen.scene in ("payout", "paid"):
            for seat in round_.seats:
                view = view.with_seat(seat, as_settled(round_, view.seats[seat], nets_of(round_.as_paid(seat))))
        elif seen.scene == "bets":
            view = round_.before_the_deal().view()
        elif seen.scene == "cards":
            view = round_.before_the_deal().do(*_the_deal(round_.acts)).view()
        elif seen.scene == "mishap":
            done = takewhile(lambda act: act is not round_.acts[seen.after], (s.act for s in procedure(round_)))
            view = round_.before_the_deal().do(*done, round_.acts[seen.after]).view()
        elif seen.scene == "move":
            view = view.with_seat(seen.seat, view.seats[seen.seat]._replace(status="Bets"))
        return as_seen(view, seen, round_)

    def key(self) -> Answer:
        kind = self._finding.kind
        if "name_it" in self.detail:
            return {"call": kind}
        if kind == NOTHING_WRONG:
            return {_FIRST_STEP.name: _CARRY_ON}
        return {
            _FIRST_STEP.name: _STOP,
            RULING_CALL.name: kinds.ruling_on(kind, self.deal.rules.house, self.game.mishaps).name,
        }

    def working(self) -> Iterable[str]:
        kind, rule = self._finding
        return (
            [rule]
            if kind == NOTHING_WRONG
            else [rule, f"The floor: {kinds.ruling_on(kind, self.deal.rules.house, self.game.mishaps).words}"]
        )

    def faults(self, answer: Answer) -> Verdict:
        kind, rule = self._finding
        if kind == NOTHING_WRONG:
            return Verdict((Mistake("needless_stop", f"Nothing is wrong here. {rule}"),))
        if {_CARRY_ON, NOTHING_WRONG} & set(answer.values()):
            return Verdict((Mistake(f"{kind}_missed", f"{rule} Stop, and call the floor."),))
        return Verdict((Mistake("wrong_call", " ".join(self.working())),))

    @cached_property
    def _finding(self) -> Finding:
        return judge(self._round, self._seen, limits="name_it" not in self.detail)

    @property
    def _seen(self) -> Sighting:
        return Sighting.from_data(self.detail)

    @property
    def _round(self) -> HouseRound:
        return house_round(self.deal)


def _the_deal(done: Sequence[acts.Act]) -> Iterable[acts.Act]:
    """With whatever leads up to the first card, such as a call on the dice."""
    first = next((place for place, act in enumerate(done) if isinstance(act, acts.DealCards)), 0)
    dealing = acts.CloseBetting | acts.Burn | acts.DealCards | acts.Chore
    return *done[:first], *takewhile(lambda act: isinstance(act, dealing), done[first:])


def _payout(request: Request, over: bool) -> Deal:
    """A big hand, with bets that bring its winnings close to the floor's limit, on the side asked for."""
    game, chance, house = house_game(request.game), request.chance, request.rules.house
    limit = house.floor_call or 0
    amounts = sorted({house.table_minimum, house.table_maximum, *(likely_amount(house, chance) for _ in range(8))})
    amounts = [amount for amount in amounts if payable(amount, house.rack) == amount] or [house.rack[0]]
    nearest: tuple[bool, Cents, Deal] | None = None
    for trap in chance.shuffled(list(game.traps)[:_BIG_HANDS]):
        played = deal_house(request._replace(topic=trap), 1)[0].played
        deal = Deal(game, request.rules, played)
        for amount in amounts if over else amounts[::-1]:
            stakes = {**played.stakes, "bets": [dict.fromkeys(played.stakes["bets"][0], amount)]}
            resized = Deal(game, request.rules, replace(played, stakes=stakes))
            # The size of a bet can decide what is offered: the smallest chip cannot be insured for half.
            with suppress(IllegalActionError):
                needs_floor, deal = house_round(resized).needs_floor(0), resized
                if needs_floor == over:
                    break
        fits = house_round(deal).needs_floor(0) == over
        gap = abs(house_round(deal).as_paid(0).winnings - limit)
        if nearest is None or (not fits, gap) < nearest[:2]:
            nearest = (not fits, gap, deal)
        if fits and gap < limit // 2:
            break
    assert nearest
    return nearest[2]
