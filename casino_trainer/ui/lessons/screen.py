"""Lessons: the list, a lesson on the felt, and the step that a mistake leads to."""

from functools import partial

from casino_trainer.games import find_game
from casino_trainer.log.finished_lessons import finish_lesson
from casino_trainer.training.lessons.lesson_flow import LessonFlow
from casino_trainer.training.lessons.syllabus import LessonPlan, find_lesson, step_to_review
from casino_trainer.ui.lessons.lesson_runner import LessonRunner
from casino_trainer.ui.lessons.menu import LessonMenu
from casino_trainer.ui.shell.app_state import AppState, LessonWanted
from casino_trainer.ui.sitting.host import SittingHost
from casino_trainer.ui.widgets.basics import label


class Screen(SittingHost):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.begin()

    def begin(self, just_finished: str = "") -> None:
        self.runner = None
        self.menu = LessonMenu(self.state, just_finished)
        self.menu.chosen.connect(self._start)
        self.show_page(self.menu)

    def teach(self, wanted: LessonWanted, came_from: str) -> None:
        """Another screen has asked for this, and is gone back to afterwards."""
        game = find_game(wanted.game)
        rules = wanted.rules or self.state.rules_for(game)
        if wanted.lesson:
            self._start(find_lesson(game, wanted.lesson, rules), came_from=came_from)
        else:
            self._start(*step_to_review(game, wanted.mistake, wanted.topic, rules), came_from=came_from)

    def _start(self, lesson: LessonPlan, place: int = 0, *, came_from: str = "lessons") -> None:
        self.leave_sitting()
        flow = LessonFlow(lesson, partial(finish_lesson, self.state.log, self.state.who.id), place)
        self.runner = runner = LessonRunner(self.state, flow, 6, label(lesson.title, "heading"))
        runner.finished.connect(lambda _: self._end(flow, came_from))
        flow.attach(runner)
        self.show_page(runner)
        flow.start()

    def _end(self, flow: LessonFlow, came_from: str) -> None:
        self.begin(flow.lesson.title if flow.completed else "")
        self.state.go_to.emit(came_from)
