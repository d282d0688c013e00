"""A sitting of an exam, which can be taken up again after a crash."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.training.exams.exam_terms import Exam, ExamResult
from casino_trainer.training.prompts import Answer
from casino_trainer.training.question import Attempt, InputMethod, Question
from casino_trainer.training.sitting import Clock, Recorder, Sitting


class Begun(NamedTuple):
    """An attempt that is on the record already."""

    sitting_id: str
    given: Sequence[tuple[str, Attempt]] = ()  # its answers so far, with their IDs
    away_ms: int = 0  # since the last of them; this is added to the next answer's time


class ExamSitting(Sitting):
    def __init__(
        self,
        log: Recorder,
        trainee_id: str,
        exam: Exam,
        chance: Chance,
        players: Players,
        begun: Begun | None = None,
        *,
        interrupted: Callable[[], object] = lambda: None,
        clock: Clock | None = None,
    ) -> None:
        """To resume, give a `chance` with the first one's seed, so that a crash is no way to change the cards."""
        self._begun, self.interrupted = begun, interrupted
        super().__init__(log, trainee_id, "exam", exam.course(chance, players), exam=exam, clock=clock)
        self._given = [attempt for _, attempt in begun.given] if begun else []
        self._away_ms = begun.away_ms if begun else 0
        for answer_id, attempt in begun.given if begun else ():
            self.tally.add(answer_id, attempt)
        self._pass_over([attempt.question for attempt in self._given])

    @property
    def exam_result(self) -> ExamResult:
        assert self.exam
        marks = [(attempt.verdict.right, attempt.ms) for attempt in self._given]
        return self.exam.result(marks, [attempt.question.skill for attempt in self._given])

    def submit(self, question: Question, answer: Answer, method: InputMethod) -> Attempt:
        self.stopwatch.add(self._away_ms)
        self._away_ms = 0
        self._given.append(attempt := super().submit(question, answer, method))
        return attempt

    def _open(self) -> str:
        return self._begun.sitting_id if self._begun else super()._open()

    def _pass_over(self, answered: list[Question]) -> None:
        """Deal again as far as the exam had got. Seats may have been settled in any order."""
        while answered and (questions := list(self._course(()))):
            done, answered = answered[: len(questions)], answered[len(questions) :]
            seats = [question.seat for question in done]
            questions.sort(key=lambda question: question.seat not in seats)
            self._answered, self._pending = questions[: len(done)], questions[len(done) :]
