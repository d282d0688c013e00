"""Drills, the ladder and exams."""

from casino_trainer.classroom.open_exams import OpenExam
from casino_trainer.classroom.profile import house_profile
from casino_trainer.training.course import Course, mixed_pit_course
from casino_trainer.training.display import seconds
from casino_trainer.training.drills.pot.recorded_hands import showdown_questions
from casino_trainer.training.flow.question_flow import QuestionFlow
from casino_trainer.training.ladder import Level
from casino_trainer.training.question import Mode, Question, Request
from casino_trainer.training.sitting import Sitting
from casino_trainer.ui.drills.menu import DrillMenu
from casino_trainer.ui.drills.practice_host import PracticeHost
from casino_trainer.ui.records.exam_files import import_exam
from casino_trainer.ui.shell.access import supervisor_allowed
from casino_trainer.ui.shell.app_state import AppState, PracticeWanted
from casino_trainer.ui.widgets.basics import label
from casino_trainer.ui.widgets.file_dialogs import file_to_open

_BACK = "Back to the drills"


class Screen(PracticeHost):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._tab = 0
        self.begin()

    def begin(self) -> None:
        self.menu = menu = DrillMenu(self.state, self._tab)
        menu.tabs.currentChanged.connect(self._keep_tab)
        menu.audition_chosen.connect(self._start_audition)
        menu.level_chosen.connect(self._start_level)
        menu.drill_chosen.connect(self._start_drill)
        menu.exam_chosen.connect(self._start_exam)
        menu.exam_file_wanted.connect(self._open_exam)
        menu.history_file_wanted.connect(self._open_history)
        self.show_page(menu)

    def take_up(self, wanted: PracticeWanted) -> None:
        self.menu.practise(wanted)

    @property
    def _request(self) -> Request:
        return self.request(self.menu.picker.game, self.menu.picker.rules)

    def _keep_tab(self, tab: int) -> None:
        self._tab = tab

    def _start_level(self, level: Level) -> None:
        self.start_level(level, self.menu.picker.rules, _BACK)

    def _start_audition(self) -> None:
        self.start_audition(self.menu.picker.game, self.menu.picker.rules, _BACK)

    def _start_drill(self, skill: type[Question] | None) -> None:
        """In the mixed pit, which is the house's own games if it has named any."""
        course = mixed_pit_course(skill, self._request, house_profile(self.state.log).pit())
        if skill is None:
            self._start("The whole pit", "Read the felt: the game changes", "table", course)
        else:
            self._start(skill.title, f"Aim at {seconds(skill.pace_ms)} an answer", "drill", course)

    def _start_exam(self, offer: OpenExam) -> None:
        self.start_exam(offer, _BACK)

    def _open_exam(self) -> None:
        if supervisor_allowed(self, self.state):
            import_exam(self, self.state, self.begin)

    def _open_history(self) -> None:
        if path := file_to_open(self, "Open a hand history", "Hand histories (*.phh)"):
            exercises = iter([showdown_questions(path, self.state.log.house())])
            self._start("A real hand", path.name, "drill", lambda history: next(exercises, ()))

    def _start(self, name: str, note: str, mode: Mode, course: Course) -> None:
        flow = QuestionFlow(Sitting(self.state.log, self.state.who.id, mode, course), self.menu.picker.game)
        heading = label(name, "heading")
        heading.setMaximumWidth(420)
        self.run(flow, _BACK, 6, heading, 8, label(note[:60], "muted"))
