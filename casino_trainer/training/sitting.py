"""One sitting, with no Qt: the clock, the next question, the grade and the record."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from statistics import median
from typing import TYPE_CHECKING, NamedTuple, Protocol

from casino_trainer.core.errors import TrainerError
from casino_trainer.core.money import Cents
from casino_trainer.games import AnyGame
from casino_trainer.training.course import Course
from casino_trainer.training.display import WrongAnswer
from casino_trainer.training.prompts import Answer
from casino_trainer.training.question import HISTORY, Attempt, InputMethod, Mode, Past, Question

if TYPE_CHECKING:
    from casino_trainer.training.exams import Exam
    from casino_trainer.training.ladder import Climb, Level

_PACE_ANSWERS = 200


class Recorder(Protocol):
    """What a sitting needs of the log. A write that fails raises a TrainerError, and changes nothing."""

    def history(self, trainee_id: str, limit: int, /) -> list[Past]: ...
    def start_sitting(self, trainee_id: str, mode: Mode, at: float, exam: Exam | None, /) -> str: ...
    def record(self, sitting_id: str, attempt: Attempt, /) -> str: ...
    def end_sitting(self, sitting_id: str, at: float, /) -> None: ...


class NotSavedError(TrainerError):
    """The log refused. Nothing has changed, so the same can be tried again."""


class Clock(NamedTuple):
    monotonic: Callable[[], float] = time.monotonic  # for answer times, which a reset clock must not bend
    wall: Callable[[], float] = time.time


class Stopwatch:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._banked = 0.0
        self._since: float | None = None

    @property
    def ms(self) -> int:
        running = 0.0 if self._since is None else self._now() - self._since
        return round((self._banked + running) * 1000)

    def start(self) -> None:
        if self._since is None:
            self._since = self._now()

    def stop(self) -> None:
        self._banked, self._since = self.ms / 1000, None

    def add(self, ms: int) -> None:
        self._banked += ms / 1000

    def reset(self) -> None:
        self._banked, self._since = 0.0, None


@dataclass
class Tally:
    """How a sitting is going. An answer counts as right only if all of it is."""

    answers: int = 0
    right: int = 0
    hinted: int = 0  # a dealer's answers that are in none of the other figures
    streak: int = 0
    best_streak: int = 0
    overpaid: Cents = 0
    underpaid: Cents = 0
    cost: Fraction = Fraction()  # of a player's decisions against best play, in cents
    slips: list[WrongAnswer] = field(default_factory=list)
    times: dict[InputMethod, deque[int]] = field(default_factory=dict)
    _round_times: list[int] = field(default_factory=list)
    _hands: set[str] = field(default_factory=set)
    _hinted_hands: set[str] = field(default_factory=set)
    _costly_hands: set[str] = field(default_factory=set)

    @property
    def hands(self) -> int:
        """Those in which a player has made a decision."""
        return len(self._hands)

    @property
    def cost_a_hand(self) -> Fraction | None:
        """A hand with a hint counts only if it cost something, so hints neither thin out mistakes nor erase one."""
        counted = self.hands - len(self._hinted_hands - self._costly_hands)
        return self.cost / counted if counted else None

    @property
    def accuracy(self) -> float:
        return self.right / self.answers if self.answers else 0.0

    @property
    def only_rounds(self) -> bool:
        return len(self._round_times) == self.answers

    @property
    def rounds_an_hour(self) -> float | None:
        """From the median time of whole rounds. The players here take no time, so a real table is slower."""
        return 3_600_000 / max(1, median(self._round_times)) if self._round_times else None

    @property
    def pace(self) -> dict[InputMethod, float]:
        """The median milliseconds of the latest answers, typed and chip-built apart."""
        return {method: median(times) for method, times in self.times.items()}

    def add(self, answer_id: str, attempt: Attempt) -> None:
        verdict = attempt.verdict
        if attempt.question.hinted and not attempt.question.hand_id:  # a player's hints are weighed below
            self.hinted += 1
            return
        self.answers += 1
        self.right += verdict.right
        self.streak = self.streak + 1 if verdict.right else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.overpaid += verdict.overpaid
        self.underpaid += verdict.underpaid
        self.cost += verdict.cost
        if attempt.question.whole_round:
            self._round_times.append(attempt.ms)
        if hand := attempt.question.hand_id:
            self._hands.add(hand)
            if attempt.question.hinted:
                self._hinted_hands.add(hand)
            if verdict.cost:
                self._costly_hands.add(hand)
        if not verdict.right:
            number = self.hands if hand else self.answers
            self.slips.append(WrongAnswer(answer_id, number, f"{verdict.mistakes[0].text} {verdict.money}".strip()))
        if attempt.question.topic != "folded":  # over in a moment, a fold would flatter the pace
            self.times.setdefault(attempt.method, deque(maxlen=_PACE_ANSWERS)).append(attempt.ms)


class Sitting:
    """A dealer's questions come from the `course`. A player's arise in play, and are only submitted."""

    def __init__(
        self,
        log: Recorder,
        trainee_id: str,
        mode: Mode,
        course: Course = lambda history: (),
        *,
        exam: Exam | None = None,
        clock: Clock | None = None,
        deals_ahead: bool = False,
    ) -> None:
        """`deals_ahead` suits a course that keeps no place, so that a round dealt and never asked does no harm."""
        self._deals_ahead = deals_ahead
        self._log, self._trainee_id, self._course, self._clock = log, trainee_id, course, clock or Clock()
        self.mode, self.exam = mode, exam
        self._history: list[Past] | None = None
        self._every_answer: list[Past] | None = None
        self._climbs: dict[str, Climb] = {}
        self.levels_passed: list[Level] = []  # in this sitting
        self.stopwatch = Stopwatch(self._clock.monotonic)
        self.tally = Tally()
        self._pending: list[Question] = []
        self._prepared: list[Question] = []  # the next exercise, if it was dealt ahead
        self._answered: list[Question] = []
        self.hinted: set[Question] = set()  # those that are to be stored as hinted
        self._ended = False
        # An exam is on the record from its start; practice, from its first answer.
        self._id = self._open() if exam else None

    @property
    def history(self) -> list[Past]:
        """The trainee's latest answers, oldest first. It is read from the log only when first wanted."""
        if self._history is None:
            self._history = self._log.history(self._trainee_id, HISTORY)
        return self._history

    def climb(self, game: AnyGame) -> Climb:
        """The trainee's way up a game's ladder, from all of their answers, and kept up to date."""
        from casino_trainer.training.ladder import Climb  # not needed before the first hand

        if self._every_answer is None:
            self._every_answer = self._log.history(self._trainee_id, sys.maxsize)
        if game.id not in self._climbs:
            self._climbs[game.id] = Climb(game, self._every_answer)
        return self._climbs[game.id]

    @property
    def previous(self) -> Question | None:
        """The last question answered in this exercise."""
        return self._answered[-1] if self._answered else None

    @property
    def exercise_over(self) -> bool:
        return not self._pending

    def change_course(self, course: Course) -> None:
        """Drop the exercise in hand. What has been answered stands."""
        self._course, self._pending, self._prepared = course, [], []

    def ask_next(self, questions: Sequence[Question]) -> None:
        """Put these before whatever else is to come."""
        self._pending[:0] = questions

    def prepare(self) -> None:
        """Deal the next round while the last is on show, so that the key which starts it need not wait."""
        if self._deals_ahead and not (self._pending or self._prepared):
            self._prepared = list(self._course(self.history))
            for question in self._prepared[:1]:
                question.view()

    def ask(self) -> list[Question]:
        """The next question; all of its sweep if the trainee must choose the seat; none once the course has ended.

        The caller starts the stopwatch when the question can be seen.
        """
        if not self._pending:
            self._pending = self._prepared or list(self._course(self.history))
            self._prepared, self._answered = [], []
        self.stopwatch.reset()
        together = sum(question.sweep == self._pending[0].sweep for question in self._pending)
        count = 1 if self._pending and self._pending[0].guided else together
        self._pending[:count] = [question.after(self._answered) for question in self._pending[:count]]
        return self._pending[:count]

    def submit(self, question: Question, answer: Answer, method: InputMethod) -> Attempt:
        """Grade an answer and commit it. After a NotSavedError it can be tried again."""
        self.stopwatch.stop()
        asked = question
        if asked in self.hinted:
            question = replace(asked, detail={**asked.detail, "hinted": True})
        attempt = Attempt(question, answer, question.grade(answer), self.stopwatch.ms, method, self._clock.wall())
        with _saving():
            climb = None if self.mode == "play" else self.climb(question.deal.game)
            self._id = self._id or self._open()
            answer_id = self._log.record(self._id, attempt)
        self.tally.add(answer_id, attempt)
        self.hinted.discard(asked)
        if asked in self._pending:
            self._pending.remove(asked)
            self._answered.append(question)
        right, game = attempt.verdict.right, question.deal.game.id
        facts = game, question.skill, question.topic, self.mode, right, attempt.ms, method, attempt.at
        past = Past(*facts, question.guided, question.eased, question.hinted)
        if climb and (level := climb.add(past)):
            self.levels_passed.append(level)
        if self._history is not None:
            self._history.append(past)
            del self._history[:-HISTORY]
        return attempt

    def end(self) -> None:
        """After a NotSavedError it can be tried again."""
        if self._id and not self._ended:
            with _saving():
                self._log.end_sitting(self._id, self._clock.wall())
            self._ended = True

    def _open(self) -> str:
        return self._log.start_sitting(self._trainee_id, self.mode, self._clock.wall(), self.exam)


@contextmanager
def _saving() -> Iterator[None]:
    try:
        yield
    except TrainerError as error:
        raise NotSavedError(str(error)) from error
