"""A mock audition shows how far it has got, and nothing of how it is going."""

from casino_trainer.training.audition.programme import (
    MINUTES,
    ROUNDS,
    Programme,
    is_over,
    minutes_taken,
    rounds_among,
)
from casino_trainer.training.display import Remark
from casino_trainer.training.flow.flow import SAVED_ONLY
from casino_trainer.training.flow.question_flow import QuestionFlow
from casino_trainer.training.prompts import Answer
from casino_trainer.training.question import Attempt, InputMethod, Question
from casino_trainer.training.sitting import Sitting


class AuditionFlow(QuestionFlow):
    finish_label = "Stop"
    corrects = False

    def __init__(self, sitting: Sitting, programme: Programme) -> None:
        super().__init__(sitting, programme.game)
        self.attempts = programme.attempts
        sitting.change_course(programme)

    def save(self, question: Question, answer: Answer, method: InputMethod = "typed") -> Attempt | None:
        if attempt := super().save(question, answer, method):
            self.attempts.append(attempt)
        return attempt

    def explains(self, attempt: Attempt) -> bool:
        return False

    def remark_on(self, attempt: Attempt) -> Remark:
        return SAVED_ONLY

    def score(self) -> str:
        dealt, left = len(rounds_among(self.attempts)), MINUTES - minutes_taken(self.attempts)
        return f"{dealt} of {ROUNDS} rounds dealt   ·   about {max(1, round(left))} min left"

    def may_finish(self) -> bool:
        if is_over(self.attempts) or not self.attempts:
            return True
        self.pause()
        return self.presenter.confirm("Stop the mock audition?", "What you have shown so far is marked.", "Stop")
