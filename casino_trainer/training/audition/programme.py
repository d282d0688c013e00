"""What a mock audition deals: about fifteen minutes of unguided rounds, with chip work between them."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

from casino_trainer.engine.house.staging import irregularities_in
from casino_trainer.games import AnyGame, house_game
from casino_trainer.training.dealing.deal_round import FEWEST_SEATS, DealRound
from casino_trainer.training.drills.chip_work import BuildPayout, ReadStack
from casino_trainer.training.drills.exchanges import BuyIn, ColourUp
from casino_trainer.training.question import Attempt, Past, Question, Request

AUDITION = "audition"  # in each question's detail, by which the log finds it again
ROUNDS = 10
MINUTES = 15
# By the number of rounds that come before each. They are early, so that a slow dealer meets them all.
_CHIP_WORK: dict[int, type[Question]] = {0: BuyIn, 1: ReadStack, 2: BuildPayout, 3: ColourUp, 4: BuildPayout}
# One round of each stretch is irregular, so that a slow dealer meets one too, and nobody can count on which.
_STRETCHES = (range(1, 3), range(3, 7), range(7, ROUNDS))
_FEWEST_ROUNDS = 3


def has_audition(game: AnyGame) -> bool:
    return DealRound.suits(game)


def rounds_among(attempts: Sequence[Attempt]) -> list[Attempt]:
    return [attempt for attempt in attempts if attempt.question.whole_round]


def is_over(attempts: Sequence[Attempt]) -> bool:
    """Ten rounds, or as many as were begun in the time."""
    rounds = len(rounds_among(attempts))
    return rounds >= ROUNDS or (rounds >= _FEWEST_ROUNDS and minutes_taken(attempts) >= MINUTES)


def minutes_taken(attempts: Sequence[Attempt]) -> float:
    return sum(attempt.ms for attempt in attempts) / 60_000


class Programme:
    """A `Course`. Its flow adds each answer to `attempts`."""

    def __init__(self, request: Request) -> None:
        self.game, chance = house_game(request.game), request.chance
        self.attempts: list[Attempt] = []
        self._id = uuid4().hex
        self._request = request._replace(guided=False, amounts_hidden=True, bet_sizes="awkward", routine=True)
        self._chip_work = dict(_CHIP_WORK)
        traps, irregularities = chance.shuffled(list(self.game.traps)), list(irregularities_in(self.game))
        self._topics = [traps[number % len(traps)] for number in range(ROUNDS)]
        for stretch, irregularity in zip(_STRETCHES, chance.shuffled(irregularities), strict=False):
            self._topics[chance.choice(stretch)] = irregularity

    def __call__(self, history: Sequence[Past]) -> Sequence[Question]:
        if is_over(self.attempts):
            return ()
        dealt, request = len(rounds_among(self.attempts)), self._request
        if skill := self._chip_work.pop(dealt, None):
            questions = skill.pose(request)
        else:
            sizes = [size for size in self.game.seats if size >= FEWEST_SEATS] or [self.game.seats[-1]]
            seats = request.chance.choice(sizes)
            questions = DealRound.pose(request._replace(topic=self._topics[dealt], seats=seats))
        return [replace(question, detail={**question.detail, AUDITION: self._id}) for question in questions]
