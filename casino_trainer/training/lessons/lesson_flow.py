"""A lesson as it is played: untimed, with the keys of the drills, and with no answer kept."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count

from casino_trainer.core.errors import TrainerError
from casino_trainer.engine.lesson import Try
from casino_trainer.engine.views import TablePart, TableView
from casino_trainer.training.display import (
    BACKSPACE,
    ENTER,
    SPACE,
    Display,
    Explanation,
    MarkedTable,
    Offer,
    Recap,
    Remark,
)
from casino_trainer.training.flow.prompt_sheet import PromptSheet
from casino_trainer.training.flow.question_flow import QuestionFlow, Stage
from casino_trainer.training.hints import HINT_KEY, Hint, hint_for
from casino_trainer.training.lessons.examples import example_questions
from casino_trainer.training.lessons.slides import Slide, slides_for
from casino_trainer.training.lessons.syllabus import LessonPlan
from casino_trainer.training.prompts import Answer
from casino_trainer.training.question import Attempt, Frame, InputMethod, Past, Question
from casino_trainer.training.sitting import Sitting

BACK, ONWARD = "←", "→"
_ALIASES = {SPACE: ENTER, ONWARD: ENTER, BACKSPACE: BACK}  # while something is being shown
_ASTRAY = Hint("", "That was not the answer.", "Press Backspace to take it back, and try again.", BACKSPACE)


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
        """`record` is given the lesson's ID once every step has been seen, and half its questions got right."""
        super().__init__(Sitting(_Unrecorded(), "", "drill"), lesson.game)
        self.lesson, self.place, self.completed = lesson, start, False
        self._record, self._start = record, start
        self._slides: Sequence[Slide] = ()
        self._slide = 0
        self._seen: set[int] = set()
        self._solved: set[int] = set()
        self._closing = False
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
        if self._closing and self.completed:
            self.finish()
        elif self._closing:
            self._go_to(self._unsolved[0])
        elif self.slide and self._slide + 1 < len(self._slides):
            self._show(self._slide + 1)
        elif self.slide or self.sitting.exercise_over:
            self._go_to(self.place + 1)
        else:
            super().advance()

    def back(self) -> None:
        if self._closing:
            self._go_to(self.place, way=-1)
        elif self.slide and self._slide:
            self._show(self._slide - 1)
        else:
            self._go_to(self.place - 1, way=-1)

    def lead_in(self, question: Question) -> Iterator[Frame]:
        return iter(())

    def save(self, question: Question, answer: Answer, method: InputMethod = "typed") -> Attempt | None:
        attempt = super().save(question, answer, method)
        if attempt and attempt.verdict.right:
            self._solved.add(self.place)
        return attempt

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
            onward = "Next" if not self._closing else "Finish" if self.completed else "Try them again"
            keys = [
                Offer(BACK, "Back", self.back if self.place or self._slide else None),
                Offer(ENTER, onward, self.advance, tone="primary", stretch=4),
            ]
            return Display(slide.tabletop, Remark(slide.headline), (), keys, slide.text, slide.notes)
        display = super().display()
        told, question = display.explanation, self.question
        if told and told.working and question and told.why in (question.heading, told.working):
            display = display._replace(explanation=Explanation(told.working, ""))  # nothing is said twice
        if self.stage is Stage.EXPLAINING and display.heading.tone == "right":
            return display._replace(heading=Remark("✓ Right.", "right"))  # with no time, since none is kept
        if self.helped and self.question and self.sheet and (hint := hint_for(self.question, self.sheet)):
            if self._has_strayed(self.question):
                hint = _ASTRAY
            elif self.question.heading.endswith("?") and not self.sheet.answer:
                hint = hint.asking(self.question.heading)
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

    @property
    def _questions(self) -> list[int]:
        return [place for place, step in enumerate(self.lesson.steps) if isinstance(step, Try)]

    @property
    def _unsolved(self) -> list[int]:
        return [place for place in self._questions if place not in self._solved]

    def _has_strayed(self, question: Question) -> bool:
        """Whether something that is down is wrong. A whole round stops at its own faults."""
        sheet = self.sheet
        if self.stage is not Stage.ANSWERING or not isinstance(sheet, PromptSheet):
            return False
        wrong = question.grade({**question.key(), **sheet.answer}).wrong
        return any(name in wrong for name in sheet.answer)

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
        self._closing = False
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
        """Someone who came in for one step goes straight back. The rest are told how the lesson stands."""
        lesson, asked = self.lesson, len(self._questions)
        if len(self._seen) < len(lesson.steps):
            self.finish()
            return
        right = asked - len(self._unsolved)
        if 2 * right >= asked:
            try:
                self._record(self.lesson.id)
            except TrainerError as error:
                self.report_trouble(f"NOT SAVED. {error} Press Enter to try again.")
                return
            self.completed = True
        headline = (
            f"✓ You have finished “{lesson.title}”." if self.completed else "This lesson is not finished yet."
        )
        text = f"You got {right} of its {asked} questions right in the end. "
        text += (
            "The drills will make it stick." if self.completed else "It takes half, with as many tries as you like."
        )
        view = TableView(lesson.title, notice="Lesson finished" if self.completed else "Not finished yet")
        view = view._replace(chip_colours=lesson.rules.house.chip_colours)
        self._closing, self._slides = (
            True,
            (Slide(headline, text, MarkedTable(view, rack=lesson.rules.house.rack)),),
        )
        self._show(0)
