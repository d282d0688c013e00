"""A lesson as it is played: untimed, with the keys of the drills, and with no answer kept."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count

from casino_trainer.core.errors import TrainerError
from casino_trainer.engine.lesson import Try
from casino_trainer.engine.views import TablePart
from casino_trainer.training.display import BACKSPACE, ENTER, SPACE, Display, Offer, Recap, Remark
from casino_trainer.training.flow.question_flow import QuestionFlow, Stage
from casino_trainer.training.hints import HINT_KEY, hint_for
from casino_trainer.training.lessons.examples import example_questions
from casino_trainer.training.lessons.slides import Slide, slides_for
from casino_trainer.training.lessons.syllabus import LessonPlan
from casino_trainer.training.question import Attempt, Frame, Past, Question
from casino_trainer.training.sitting import Sitting

BACK, ONWARD = "←", "→"
_ALIASES = {SPACE: ENTER, ONWARD: ENTER, BACKSPACE: BACK}  # while something is being shown


class _Unrecorded:
    """A lesson's answers are no evidence of skill, so they never reach the log."""

    def history(self, *_: object) -> list[Past]:
        return []

    def start_sitting(self, *_: object) -> str:
        return "lesson"

    def record(self, *_: object) -> str:
        return ""

    def end_sitting(self, *_: object) -> None:
        pass


class LessonFlow(QuestionFlow):
    pauses_by_hand = False
    finish_label = "Leave"
    repeating_keys = ()

    def __init__(
        self, lesson: LessonPlan, record: Callable[[str], object] = lambda lesson_id: None, start: int = 0
    ) -> None:
        """`record` is given the lesson's ID once every step has been gone through."""
        super().__init__(Sitting(_Unrecorded(), "", "drill"), lesson.game)
        self.lesson, self.place, self.completed = lesson, start, False
        self._record, self._start = record, start
        self._slides: Sequence[Slide] = ()
        self._slide = 0
        self._seen: set[int] = set()
        self._tries = count()

    @property
    def slide(self) -> Slide | None:
        """What is being shown, unless a question is being asked."""
        return self._slides[self._slide] if self._slides else None

    @property
    def on_the_clock(self) -> bool:
        return False

    @property
    def helped(self) -> bool:
        step = self.lesson.steps[self.place]
        return isinstance(step, Try) and step.helped

    def begin(self) -> None:
        self._go_to(self._start)

    def advance(self) -> None:
        if self.slide and self._slide + 1 < len(self._slides):
            self._show(self._slide + 1)
        elif self.slide or self.sitting.exercise_over:
            self._go_to(self.place + 1)
        else:
            super().advance()

    def back(self) -> None:
        if self.slide and self._slide:
            self._show(self._slide - 1)
        else:
            self._go_to(self.place - 1, way=-1)

    def lead_in(self, question: Question) -> Iterator[Frame]:
        return iter(())

    def explains(self, attempt: Attempt) -> bool:
        return True

    def remark_on(self, attempt: Attempt) -> Remark:
        return Remark()

    def verdict_keys(self, attempt: Attempt) -> Sequence[Offer]:
        if attempt.verdict.right:
            return [Offer(ENTER, "Next", self.advance, tone="primary", stretch=4)]
        again = Offer(ENTER, "Try another", partial(self._go_to, self.place), tone="primary", stretch=4)
        return [Offer(ONWARD, "Move on", partial(self._go_to, self.place + 1), stretch=3), again]

    def lesson_keys(self, kind: str, question: Question) -> Sequence[Offer]:
        return ()

    def help_keys(self) -> Sequence[Offer]:
        return [offer for offer in super().help_keys() if not (self.helped and offer.key == HINT_KEY)]

    def score(self) -> str:
        if self.stage is not Stage.ANSWERING:
            return ""
        if self.helped and self.question:
            return f"Together: {self.question.heading}"
        return f"Your turn. Press {HINT_KEY} for a hint"

    def recap(self) -> Recap:
        return Recap(self.lesson.title, "", (), (), "", "")

    def display(self) -> Display:
        if slide := self.slide:
            last = self.place + 1 == len(self.lesson.steps) and self._slide + 1 == len(self._slides)
            keys = [
                Offer(BACK, "Back", self.back if self.place or self._slide else None),
                Offer(ENTER, "Finish" if last else "Next", self.advance, tone="primary", stretch=4),
            ]
            return Display(slide.tabletop, Remark(slide.headline), (), keys, slide.text, slide.notes)
        display = super().display()
        if self.stage is Stage.EXPLAINING and display.heading.tone == "right":
            return display._replace(heading=Remark("✓ Right.", "right"))  # with no time, since none is kept
        if self.helped and self.question and self.sheet and (hint := hint_for(self.question, self.sheet)):
            return display if display.explanation else hint.shown_on(display, whole=True)
        return display

    def pressed(self, name: str) -> bool:
        if self.slide:
            return super().pressed(_ALIASES.get(name, name))
        if name == BACK and self.place:
            self.back()
            return True
        return super().pressed(name)

    def clicked(self, part: TablePart | None) -> None:
        if not self.slide:
            super().clicked(part)

    def _go_to(self, place: int, way: int = 1) -> None:
        """A step whose example this pay table cannot give is passed over."""
        lesson = self.lesson
        self.cancel_timer()
        if place >= len(lesson.steps):
            self._complete()
            return
        if place < 0:
            return
        step = lesson.steps[place]
        self._seen.add(place)
        if isinstance(step, Try):
            seed = f"{lesson.id} {place} {next(self._tries)}"
            questions = example_questions(lesson.game, lesson.rules, step, seed)
            self.place, self._slides = place, ()
            self.sitting.change_course(lambda history: questions)
            super().advance()
        elif slides := slides_for(step, lesson.game, lesson.rules):
            self.place, self._slides = place, slides
            self._show(0)
        else:
            self._go_to(place + way, way)

    def _show(self, slide: int) -> None:
        self._slide, self.stage, self.question, self.sheet = slide, Stage.EXPLAINING, None, None
        shown, self.motion = self._slides[slide], "draw"
        self.say(f"{shown.headline} {shown.text} {shown.notes}", with_table=True)

    def _complete(self) -> None:
        if len(self._seen) == len(self.lesson.steps):
            try:
                self._record(self.lesson.id)
            except TrainerError as error:
                self.report_trouble(f"NOT SAVED. {error} Press Enter to try again.")
                return
            self.completed = True
        self.finish()
