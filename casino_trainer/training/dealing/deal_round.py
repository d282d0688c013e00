"""The whole job as one question: deal a round from the first bet checked to the last card cleared."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from casino_trainer.engine.game import Feature
from casino_trainer.engine.house.staging import Staged, irregularities_in, stage
from casino_trainer.engine.views import TableView
from casino_trainer.games import AnyGame, house_game
from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.dealing.dealer_moves import DealerMove, instruction, move_for
from casino_trainer.training.dealing.faults import AREAS, Area, area_of
from casino_trainer.training.dealing.referee import Referee
from casino_trainer.training.dealing.round_sheet import MOVES, RoundSheet
from casino_trainer.training.drills.house_deals import deal_house, house_round, table_size
from casino_trainer.training.prompts import Answer, Prompt
from casino_trainer.training.question import Frame, Mistake, Question, Request, Verdict

CLEAN = "clean_round"
FEWEST_SEATS = 3  # of a table that is evidence of dealing
_TRIES = 30


class DealRound(Question):
    """`detail`: `guided`; the `trap` seat, if a hand was dealt on purpose; and any `irregularity`."""

    skill = "deal_round"
    title = "Deal a round"
    whole_round = True
    pace_ms = 90_000  # forty rounds an hour

    @classmethod
    def suits(cls, game: AnyGame) -> bool:
        return Feature.WAGERS in game.offers

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return (*house_game(game).traps, *irregularities_in(house_game(game)))

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        game, chance, one_in = house_game(request.game), request.chance, request.rules.house.irregular_one_in
        irregular = request.topic if request.topic in irregularities_in(game) else None
        trap = None if irregular else request.topic
        if not (request.topic or request.routine) and one_in and chance.one_in(one_in):
            irregular = chance.choice(list(irregularities_in(game)))
        for _ in range(_TRIES):
            deal, seat = deal_house(request._replace(topic=trap), table_size(request))
            staged = stage(game, house_round(deal), irregular, chance) if irregular else None
            if staged or irregular != request.topic or not irregular:
                break
        detail = {"guided": request.guided, **request.conditions, **({"trap": seat} if trap else {})}
        if len(house_round(deal).seats) < min(FEWEST_SEATS, game.seats[-1]):
            detail["eased"] = True
        return [
            cls(deal, detail | {"irregularity": {"topic": irregular, **staged.to_data()}} if staged else detail)
        ]

    @property
    def heading(self) -> str:
        return "Deal the round"

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return (Prompt(MOVES, "The round"),)

    @property
    def topic(self) -> str:
        if irregularity := self.detail.get("irregularity"):
            return str(irregularity["topic"])
        if "trap" in self.detail:
            return house_game(self.deal.game).topic(house_round(self.deal).position(self.detail["trap"]))
        return CLEAN

    def referee(self) -> Referee:
        return self._unstarted.afresh()

    def refereed(self, answer: Answer) -> Referee:
        referee = self.referee()
        for move in answer.get(MOVES, ()):
            referee.make(DealerMove.from_data(move))
        return referee

    def view(self) -> TableView:
        return self.referee().view()

    def key(self) -> Answer:
        return self._key

    def grade(self, answer: Answer) -> Verdict:
        referee = self.refereed(answer)
        mistakes = [Mistake(fault.kind, fault.with_seat) for fault in referee.faults]
        if not referee.finished:
            left = instruction(referee.due.act, referee.round.game)
            mistakes.append(Mistake("round_unfinished", f"You left the round when you were to {left}."))
        wrong: set[str] = {fault.area for fault in referee.faults} | (set() if referee.finished else {"omissions"})
        return Verdict(
            tuple(mistakes),
            frozenset(wrong),
            tuple(f"{AREAS[area]}: {right} of {asked}" for area, (right, asked) in marks(referee).items() if asked),
            overpaid=sum(fault.error for fault in referee.faults if fault.error > 0),
            underpaid=-sum(fault.error for fault in referee.faults if fault.error < 0),
        )

    def own_sheet(self) -> Sheet:
        return RoundSheet(self, self.refereed)

    def lead_in(self, previous: Question | None) -> Iterator[Frame]:
        return iter(())

    @cached_property
    def _unstarted(self) -> Referee:
        staged = Staged.from_data(self.detail["irregularity"]) if "irregularity" in self.detail else None
        game, round_ = house_game(self.deal.game), house_round(self.deal)
        return Referee(game, round_, staged, amounts_hidden=self.amounts_hidden)

    @cached_property
    def _key(self) -> Answer:
        duties = (step for step in self.referee().steps if step.duty and not step.optional)
        return {MOVES: [move_for(step.act).to_data() for step in duties]}


def marks(referee: Referee) -> dict[Area, tuple[int, int]]:
    """For each part of the job, the acts that were right and the acts that there were.

    Every act can be left out or done out of turn. A false alarm is one more floor call, and a wrong one.
    """
    duties = [step for step in referee.steps if step.duty and (not step.optional or step in referee.done)]
    asked = Counter[Area](area_of(step.act) for step in duties)
    asked["order"] = asked["omissions"] = len(duties)
    faulted = {(fault.area, fault.step): fault for fault in referee.faults}.values()
    asked["floor"] += sum(fault.area == "floor" and area_of(fault.step.act) != "floor" for fault in faulted)
    wrong = Counter[Area](fault.area for fault in faulted)
    for step in (step for step in duties if step not in referee.done):
        wrong.update({"order", "omissions", area_of(step.act)})
    return {area: (max(0, asked[area] - wrong[area]), asked[area]) for area in AREAS}
