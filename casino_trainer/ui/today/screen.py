"""Today: one button that starts the best next ten minutes. A new name is first offered two doors."""

from PySide6.QtGui import QShowEvent

from casino_trainer.classroom.open_exams import OpenExam
from casino_trainer.classroom.profile import house_profile
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import AnyGame
from casino_trainer.training.ladder import Level
from casino_trainer.training.today.plan import TodayItem
from casino_trainer.ui.drills.practice_host import PracticeHost
from casino_trainer.ui.shell.app_state import AppState, LessonWanted
from casino_trainer.ui.sitting.summary import Summary
from casino_trainer.ui.today.doors import Doors
from casino_trainer.ui.today.home import Home

_BACK = "Back to Today"


class Screen(PracticeHost):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._waiting: list[TodayItem] = []
        self._chosen: dict[str, Rules] = {}  # by game: what the picker showed, which outlives its page
        self.begin()

    def begin(self) -> None:
        """The next of the tasks in hand, unless the one before was left early."""
        if self._waiting and self.ran_its_course:
            self._start(self._waiting)
        elif self.state.is_newcomer:
            self.doors = Doors(self.state)
            self.doors.chosen.connect(self._enter)
            self.show_page(self.doors)
        else:
            self._go_home()

    def showEvent(self, event: QShowEvent) -> None:
        """Someone who comes back from another screen wants the day, and not a summary that they have read."""
        if not event.spontaneous() and isinstance(self.currentWidget(), Summary) and not self.onward_words():
            self._go_home()

    def onward_words(self) -> str | None:
        return f"Next: {self._waiting[0].title}" if self._waiting and self.ran_its_course else None

    def _go_home(self) -> None:
        self._waiting, self.home = [], Home(self.state)
        self.home.tasks_chosen.connect(self._start_tasks)
        self.home.level_chosen.connect(self._start_level)
        self.home.audition_chosen.connect(self._start_audition)
        self.home.exam_chosen.connect(self._start_exam)
        self.show_page(self.home)

    def _enter(self, door: str) -> None:
        self.doors.picker.remember()
        self.state.aim(door=door, game=self.doors.picker.game.id)
        self._go_home()
        if door == "experienced" and not self.state.has_set_work:
            self.state.go_to.emit("table")

    def _start_tasks(self, tasks: list[TodayItem]) -> None:
        self._chosen = {self.home.picker.game.id: self.home.picker.rules}
        self._start(tasks)

    def _start(self, tasks: list[TodayItem]) -> None:
        task, *self._waiting = tasks
        rules = self._rules(task.game)
        if task.level:
            self.start_level(task.level, rules, _BACK, task.stint)
        elif task.lesson:
            self._go_home()  # which is read afresh when the lesson comes back to it
            self.state.learn.emit(LessonWanted(task.game.id, task.lesson, rules=rules))
        else:
            self.start_audition(task.game, rules, _BACK)

    def _start_level(self, level: Level) -> None:
        self.start_level(level, self.home.picker.rules, _BACK)

    def _start_audition(self) -> None:
        self.start_audition(self.home.picker.game, self.home.picker.rules, _BACK)

    def _start_exam(self, offer: OpenExam) -> None:
        self.start_exam(offer, _BACK)

    def _rules(self, game: AnyGame) -> Rules:
        return self._chosen.get(game.id) or house_profile(self.state.log).rules(game)
