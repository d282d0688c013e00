"""An exam shows how far it has got, and nothing of how it is going."""

from casino_trainer.core.wording import share_right
from casino_trainer.training.display import Recap, Remark, seconds
from casino_trainer.training.exams import ExamResult
from casino_trainer.training.exams.exam_sitting import ExamSitting
from casino_trainer.training.flow.flow import SAVED_ONLY
from casino_trainer.training.flow.question_flow import QuestionFlow
from casino_trainer.training.question import Attempt


class ExamFlow(QuestionFlow):
    finish_label = "Abandon"
    corrects = False

    def __init__(self, sitting: ExamSitting, *, holds_corrections: bool = False) -> None:
        assert sitting.exam
        self.exam, self._exam_sitting, self._holds_corrections = sitting.exam, sitting, holds_corrections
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
            rounds = f", and whole rounds in {exam.round_pace_ms // 1000} s" if exam.round_pace_ms else ""
            detail = (
                f"It asks for {exam.pass_mark}% right, in a median of {seconds(exam.pace_ms)} or less{rounds}. "
                f"You had {share_right(result.accuracy, 1)}, in {seconds(result.median_ms)}."
            )
        else:
            outcome = "abandoned"
            detail = f"{self.sitting.tally.answers} of {exam.length} were answered. It is on the record."
        recap = super().recap()._replace(title=f"{exam.name} {outcome}", detail=detail)
        if self._holds_corrections and recap.slips:
            when = "Others may still be sitting this exam. Once it is closed, your mistakes open from Progress."
            return recap._replace(
                measures=recap.measures[:2], slips=(), without_slips=when, no_slips_heading="Corrections come later"
            )
        return recap

    @property
    def _result(self) -> ExamResult:
        return self._exam_sitting.exam_result


class UnpausedExamFlow(ExamFlow):
    """Its clock does not stop. Going to another window is recorded as an interruption."""

    pauses_by_hand = False

    def __init__(self, sitting: ExamSitting, *, holds_corrections: bool = False) -> None:
        super().__init__(sitting, holds_corrections=holds_corrections)
        self._interrupted, self._away = sitting.interrupted, False

    def pause(self, paused: bool = True) -> None:
        pass

    def step_away(self, out_of_sight: bool) -> None:
        if not (self._away or self.over):
            self._away = True
            self._interrupted()

    def come_back(self) -> None:
        self._away = False

    def may_finish(self) -> bool:
        self._away = True  # the question is a window of its own, and no interruption
        try:
            return super().may_finish()
        finally:
            self._away = False
