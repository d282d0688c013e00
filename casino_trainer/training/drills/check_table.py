"""Check another dealer's settled table, which is sometimes right."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import payable
from casino_trainer.core.money import Cents, dollars, payout
from casino_trainer.core.wording import sentence
from casino_trainer.engine import paytable
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import HALVED, TAKEN, SeatView, Spot, TablePart, TableView, seat_name
from casino_trainer.engine.wagers import Placed
from casino_trainer.games import AnyGame, house_game
from casino_trainer.training.drills.diagnosis import diagnose, misread_settlements, nets_of, working
from casino_trainer.training.drills.drill import HouseDrill, mispaid
from casino_trainer.training.drills.house_deals import deal_house, house_round
from casino_trainer.training.prompts import Answer, Choice, Option, Prompt
from casino_trainer.training.question import Mistake, Past, Question, Request, Verdict

WITH_ERROR, WITHOUT_ERROR = "table_with_an_error", "table_with_no_error"
_ALL_RIGHT = "none"

Nets = dict[str, Cents]


class Catches(NamedTuple):
    caught: int
    missed: int  # an error passed, or blamed on the wrong seat
    false_alarms: int
    passed: int  # a right table passed


def count_catches(answers: Iterable[Past]) -> Catches:
    seen = Counter((past.topic, bool(past.right)) for past in answers if past.skill == CheckTable.skill)
    return Catches(*(seen[topic, right] for topic, right in _OUTCOMES))


_OUTCOMES = ((WITH_ERROR, True), (WITH_ERROR, False), (WITHOUT_ERROR, False), (WITHOUT_ERROR, True))


class CheckTable(HouseDrill):
    """`detail`: `work`, what the other dealer gave each bet of each seat. At most one seat is wrong."""

    skill = "check_table"
    title = "Check a table"
    blurb = "Another dealer has settled the table. Find the wrong seat, if there is one."
    pace_ms = 15_000

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return (WITH_ERROR, WITHOUT_ERROR)

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        chance = request.chance
        topic = request.topic or (WITHOUT_ERROR if chance.one_in(3) else WITH_ERROR)
        while True:
            # Right tables hold a trap as often as wrong ones, and the error is not always at the trap.
            trap = chance.choice(list(house_game(request.game).traps))
            deal, trapped = deal_house(request._replace(topic=trap), request.seats or 3)
            round_ = house_round(deal)
            if live := [seat for seat in round_.seats if not _cleared(round_, seat)]:
                break
        work = [nets_of(round_.as_paid(seat)) for seat in round_.seats]
        if topic == WITH_ERROR:
            seat = trapped if trapped in live and not chance.one_in(3) else chance.choice(live)
            work[seat] = _misplayed(round_, seat, chance)
        return [cls(deal, {"work": work})]

    @property
    def heading(self) -> str:
        return "Another dealer settled this table. Is any seat wrong?"

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        seats = (Option(str(seat), seat_name(seat), str(seat + 1), seat) for seat in self._live)
        return (Choice("wrong_seat", "Wrong seat", (*seats, Option(_ALL_RIGHT, "All are right", "A"))),)

    @property
    def topic(self) -> str:
        return WITHOUT_ERROR if self._wrong_seat is None else WITH_ERROR

    def view(self) -> TableView:
        view = self._round.view()
        for seat, shown in enumerate(view.seats):
            if seat in self._live:
                view = view.with_seat(seat, as_settled(self._round, shown, self.detail["work"][seat]))
            else:
                view = view.with_seat(seat, shown._replace(spots=tuple(s._replace(amount=0) for s in shown.spots)))
        return view

    def explained(self, view: TableView) -> TableView:
        if (number := self._wrong_seat) is None:
            return view
        seat, due = view.seats[number], nets_of(self._round.as_paid(number))
        owed = {bet: max(net, 0) for bet, net in due.items() if net != self.detail["work"][number][bet]}
        spots = tuple(spot._replace(due=owed.get(spot.name)) for spot in seat.spots)
        view = view.with_seat(number, seat._replace(spots=spots))._replace(highlights=(TablePart("seat", number),))
        return self.game.explain_cards(view, number, self._round.position(number), self.deal.rules.pays)

    def key(self) -> Answer:
        return {"wrong_seat": _ALL_RIGHT if self._wrong_seat is None else str(self._wrong_seat)}

    def working(self) -> Iterable[str]:
        if (seat := self._wrong_seat) is None:
            return map(self._call, self._live)
        work = self.detail["work"][seat]
        wrong = (result for result in self._round.as_paid(seat).results if result.net != work[result.wager.name])
        return (self._call(seat), *(f"{working(r)}; it was {_done(work[r.wager.name])}" for r in wrong))

    def faults(self, answer: Answer) -> Verdict:
        blamed = next((seat for seat in self._live if str(seat) == answer["wrong_seat"]), None)
        innocent = "" if blamed is None else f"{seat_name(blamed)} is right. "
        if (seat := self._wrong_seat) is None:
            lines = () if blamed is None else map(working, self._round.as_paid(blamed).results)
            return Verdict((Mistake("false_alarm", f"{innocent}{'; '.join(lines)}."),))
        work = self.detail["work"][seat]
        found = diagnose(self.game, self._round.position(seat), self.deal.rules, {}, work).mistakes
        why = " ".join(mistake.text for mistake in found).replace("You ", "The other dealer ")
        mistake = Mistake(
            "wrong_seat_blamed" if innocent else "error_missed", f"{innocent}{seat_name(seat)} is wrong. {why}"
        )
        due = nets_of(self._round.as_paid(seat))
        return mispaid([mistake], due.values(), map(work.__getitem__, due))

    def _call(self, seat: int) -> str:
        return sentence(f"{seat_name(seat)}: {self.game.describe(self._round.position(seat))}")

    @property
    def _round(self) -> HouseRound:
        return house_round(self.deal)

    @cached_property
    def _live(self) -> list[int]:
        return [seat for seat in self._round.seats if not _cleared(self._round, seat)]

    @cached_property
    def _wrong_seat(self) -> int | None:
        return next((s for s in self._live if nets_of(self._round.as_paid(s)) != self.detail["work"][s]), None)


def as_settled(round_: HouseRound, seat: SeatView, nets: Nets) -> SeatView:
    """A seat with a dealer's work beside each bet. An award that has no circle of its own is given one."""
    awards = (w for w in round_.game.wagers if w.placed is Placed.NEVER and (not w.on or nets.get(w.name)))
    spots = []
    for spot in (*seat.spots, *(Spot(wager.name, wager.label, bonus=True) for wager in awards)):
        net = nets.get(spot.name, 0)
        note = "Paid" if net > 0 else TAKEN if net < 0 else "Push" if spot.amount and spot.name in nets else ""
        note = HALVED if -spot.amount < net < 0 else note
        spots.append(spot._replace(paid=max(net, 0), note=note))
    return seat._replace(spots=tuple(spots))


def _cleared(round_: HouseRound, seat: int) -> bool:
    position = round_.position(seat)
    if not round_.as_paid(seat).results:
        return True
    return position.folded and not any(result.wager.survives_fold for result in round_.as_paid(seat).results)


def _done(net: Cents) -> str:
    return f"paid {dollars(net)}" if net > 0 else "taken" if net else "left"


def _misplayed(round_: HouseRound, seat: int, chance: Chance) -> Nets:
    """The seat as a real misreading settles it, or as one of the slips that any game invites."""
    due = nets_of(round_.as_paid(seat))
    settlements = misread_settlements(round_.game, round_.position(seat), round_.rules)
    misread = [nets for nets in map(nets_of, settlements) if nets != due]
    if misread and not chance.one_in(4):
        return chance.choice(misread)
    return chance.choice([nets for nets in _slips(round_, seat) if nets != due])


def _slips(round_: HouseRound, seat: int) -> Iterator[Nets]:
    game, house, settlement = round_.game, round_.rules.house, round_.as_paid(seat)
    due = nets_of(settlement)
    for other in paytable.built_in(game.pay_form):
        yield nets_of(game.as_paid(round_.position(seat), Rules(round_.rules.pays.remembered_as(other), house)))
    for wager, stake, odds, net, *_ in settlement.results:
        if net or wager.placed is not Placed.NEVER:
            yield {**due, wager.name: 0 if net else stake}  # a bet missed, or a push paid
        if odds > 1:
            ladder = sorted({odds, *game.lines_for(wager, round_.rules.pays).values()})
            place = ladder.index(odds)
            for wrong in (*ladder[max(0, place - 1) : place + 2], odds - 1):  # the next line, or "for"
                if wrong != odds:
                    yield {**due, wager.name: payable(payout(stake, wrong), house.rack)}
