"""An exam shows how far it has got, and nothing of how it is going."""

from casino_trainer.training.display import Recap, Remark, seconds
from casino_trainer.training.exams import ExamResult
from casino_trainer.training.flow.flow import SAVED_ONLY
from casino_trainer.training.flow.question_flow import QuestionFlow
from casino_trainer.training.question import Attempt
from casino_trainer.training.sitting import Sitting


class ExamFlow(QuestionFlow):
    finish_label = "Abandon"
    corrects = False

    def __init__(self, sitting: Sitting) -> None:
        assert sitting.exam
        self.exam = sitting.exam
        super().__init__(sitting, self.exam.tables[0].game)

    def explains(self, attempt: Attempt) -> bool:
        return False

    def remark_on(self, attempt: Attempt) -> Remark:
        return SAVED_ONLY

    def score(self) -> str:
        return f"{self.sitting.tally.answers} of {self.exam.length} answered"

    def may_finish(self) -> bool:
        if self._result.complete or not self.offered:
            return True
        self.pause()
        return self.presenter.confirm("Abandon the exam?", "It stays on your record as abandoned.", "Abandon")

    def recap(self) -> Recap:
        exam, result = self.exam, self._result
        if result.complete:
            outcome = "passed" if result.passed else "not passed"
            detail = (
                f"It asks for {exam.pass_mark}% right, in a median of {seconds(exam.pace_ms)} or less. "
                f"You had {result.accuracy:.1%}, in {seconds(result.median_ms)}."
            )
        else:
            outcome = "abandoned"
            detail = f"{self.sitting.tally.answers} of {exam.length} were answered. It is on the record."
        return super().recap()._replace(title=f"{exam.name} {outcome}", detail=detail)

    @property
    def _result(self) -> ExamResult:
        result = self.sitting.exam_result
        assert result
        return result
