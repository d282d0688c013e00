"""The gentle slope: the easier steps by which a beginner comes to a skill's real questions.

An answer given on a step is marked `eased`. It earns the next step, and is no evidence for a level.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from casino_trainer.engine.game import Feature
from casino_trainer.games import AnyGame, house_game
from casino_trainer.training.question import BetSizes, Past, Question, Request
from casino_trainer.training.skills import table_skill

TOP = "the clock, and every answer counts"
_POINTS_A_STEP = 6  # a right answer is one, and a quick one two
_LATELY, _SHARE = 8, 0.75  # a step also takes this share right of so many answers, which guessing seldom gives
_TRIES = 5
_SIMPLEST_FIRST = ("read_stack", "build_payout")  # their topics are listed so


class SlopeStep(NamedTuple):
    brings: str  # what is new, in words
    seats: int | None = None
    bet_sizes: BetSizes = "small"
    traps: bool = False

    def pose(self, skill: type[Question], request: Request) -> Sequence[Question]:
        """Without traps the deal is a fair one, which brings the common hands."""
        game, topic = request.game, request.topic
        if not self.traps:
            topic = request.chance.choice(skill.topics(game)[:2]) if skill.skill in _SIMPLEST_FIRST else None
        seats = self.seats and min(max(self.seats, game.seats[0]), game.seats[-1])
        request = request._replace(
            topic=topic, seats=seats, bet_sizes=self.bet_sizes, amounts_hidden=False, routine=not self.traps
        )
        for _ in range(_TRIES):
            questions = skill.pose(request)
            if self.traps or not {question.topic for question in questions} & _traps(game):
                break
        return [as_eased(question) for question in questions]


def as_eased(question: Question) -> Question:
    return replace(question, detail={**question.detail, "eased": True})


def _traps(game: AnyGame) -> frozenset[str]:
    """The hands of a house game that are more than their call says, such as a pair with a joker."""
    if Feature.WAGERS not in game.offers:
        return frozenset()
    house = house_game(game)
    return frozenset(house.traps) - {option for call in house.calls for option in call.options}


def slope(game: AnyGame, skill: type[Question]) -> tuple[SlopeStep, ...]:
    """The steps below the real thing, the easiest first."""
    traps = SlopeStep("rare hands and traps", None, "usual", traps=True)
    if Feature.WAGERS in game.offers and skill.whole_round:
        return SlopeStep("one seat and small bets", 1), SlopeStep("a second seat, and larger bets", 2, "round")
    if Feature.WAGERS in game.offers and skill is table_skill(game):
        return (
            SlopeStep("one seat, small bets and common hands", 1),
            SlopeStep("more seats, and larger bets", 3, "round"),
            SlopeStep("odd amounts", 3, "usual"),
            traps._replace(seats=4),
        )
    if skill.skill == "bonus_amount":
        first = SlopeStep("small bets and common hands")
        return first, SlopeStep("larger bets", None, "round"), SlopeStep("odd amounts", None, "usual"), traps
    if skill.skill in ("name_hand", "take_push_pay"):
        return SlopeStep("small bets and common hands"), traps._replace(bet_sizes="small")
    if skill.skill in _SIMPLEST_FIRST:
        return SlopeStep("one or two colours"), traps._replace(brings="mixed stacks and odd amounts")
    return (traps._replace(brings="no clock"),)


def steps_earned(skill: type[Question], answers: Iterable[Past]) -> int:
    """A mistake costs a point, but never a step that has been earned. One right round earns a step."""
    if skill.whole_round:
        return sum(past.right for past in answers)
    steps, points, lately = 0, 0, deque[bool](maxlen=_LATELY)
    for past in answers:
        lately.append(past.right)
        points = points + (2 if past.ms <= skill.pace_ms else 1) if past.right else max(0, points - 1)
        if points >= _POINTS_A_STEP and sum(lately) >= _SHARE * len(lately):
            steps, points = steps + 1, min(points - _POINTS_A_STEP, 1)
    return steps
