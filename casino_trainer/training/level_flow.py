"""Practice at a level: it shows the run that counts, each step of the slope as it is earned, and the pass."""

from collections.abc import Sequence
from typing import NamedTuple

from casino_trainer.training.display import ENTER, Display, Explanation, Measure, Offer, Recap, Remark
from casino_trainer.training.flow.question_flow import QuestionFlow, Stage
from casino_trainer.training.ladder import Level
from casino_trainer.training.level_course import LevelCourse
from casino_trainer.training.prompts import Answer
from casino_trainer.training.question import Attempt, InputMethod, Past, Question
from casino_trainer.training.sitting import Sitting
from casino_trainer.training.slope import TOP, slope
from casino_trainer.training.today.forecast import minutes_spent


class Stint(NamedTuple):
    """When practice ends by itself, which is always between exercises."""

    minutes: float | None = None
    answers: int | None = None  # in the level's skill, and on its topic if it has one
    topics: Sequence[str] = ()  # each dealt once, and nothing else


class LevelFlow(QuestionFlow):
    def __init__(self, sitting: Sitting, course: LevelCourse, stint: Stint | None = None) -> None:
        super().__init__(sitting, course.level.game)
        self.course, self._stint = course, stint or Stint()
        self._topics = list(self._stint.topics)
        self._step = course.step  # of the answer in hand
        self._attempts: list[Attempt] = []
        self._just_passed: Level | None = None
        self._stint_is_over = False
        sitting.change_course(self._deal)

    @property
    def completed(self) -> bool:
        """Whether it has done what it was started for."""
        return self._stint_is_over or bool(self.sitting.levels_passed)

    def save(self, question: Question, answer: Answer, method: InputMethod = "typed") -> Attempt | None:
        passed, self._step = len(self.sitting.levels_passed), self.course.step
        if attempt := super().save(question, answer, method):
            self._attempts.append(attempt)
        self._just_passed = next(iter(self.sitting.levels_passed[passed:]), None)
        return attempt

    def explains(self, attempt: Attempt) -> bool:
        return bool(self._just_passed) or super().explains(attempt)

    def verdict_keys(self, attempt: Attempt) -> Sequence[Offer]:
        if not self._just_passed:
            return super().verdict_keys(attempt)
        more = Offer("K", "Keep practising", self.advance, stretch=4)
        return [more, Offer(ENTER, "Finish", self.finish, tone="primary", stretch=4)]

    def remark_on(self, attempt: Attempt) -> Remark:
        if (step := self.course.step) != self._step:
            return Remark(f"✓ Earned: {step.brings if step else TOP}", "right")
        if attempt.question.eased and attempt.verdict.right:
            return Remark("✓ That was right", "right")
        return super().remark_on(attempt)

    def display(self) -> Display:
        display, level = super().display(), self._just_passed
        if not (level and self.stage is Stage.EXPLAINING and self._attempts[-1].verdict.right):
            return display
        advice = self.course.climb.standing().advice
        return display._replace(heading=Remark(level.passed_words, "right"), explanation=Explanation(advice, ""))

    def score(self) -> str:
        level, climb = self.course.level, self.course.climb
        if step := self.course.step:
            steps = slope(level.game, level.skill)
            return f"Warm-up {steps.index(step) + 1} of {len(steps)}: {step.brings}. Take your time"
        if not level.number or level.number in climb.ticks or not (run := climb.latest_run(level)).answers:
            return super().score()
        pace = f"   ·   {run.median_ms / 1000:.1f} s each" if level.pace_ms else ""
        return f"{run.right} of your last {run.answers} right{pace}   ·   Streak {self.sitting.tally.streak}"

    def recap(self) -> Recap:
        recap = super().recap()
        if self._attempts and all(attempt.question.eased for attempt in self._attempts):
            right, _, *others = recap.measures
            recap = recap._replace(measures=(right, Measure("Time", "Untimed", "while you warm up"), *others))
        return recap._replace(title="level passed") if self.sitting.levels_passed else recap

    def _deal(self, history: Sequence[Past]) -> Sequence[Question]:
        stint, level = self._stint, self.course.level
        asked = (attempt.question for attempt in self._attempts)
        answers = sum(each.skill == level.skill.skill and level.topic in (None, each.topic) for each in asked)
        minutes = minutes_spent((attempt.ms, attempt.verdict.right) for attempt in self._attempts)
        spent = (stint.answers and answers >= stint.answers) or (stint.minutes and minutes >= stint.minutes)
        self._stint_is_over = bool(spent or (stint.topics and not self._topics))
        if self._stint_is_over:
            return ()
        return self.course.pose(self._topics.pop()) if self._topics else self.course(history)
