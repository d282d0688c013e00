"""Setting homework, and seeing who has done it."""

from datetime import date, timedelta

from PySide6.QtWidgets import QWidget

from casino_trainer.classroom import homework
from casino_trainer.classroom.homework import Assignment
from casino_trainer.classroom.profile import house_profile
from casino_trainer.engine.paytable import title
from casino_trainer.games import all_games, find_game
from casino_trainer.log.dealer_figures import Scope
from casino_trainer.log.person_details import PersonDetails, person_details
from casino_trainer.log.store import Log, Trainee
from casino_trainer.reports.cells import Cell
from casino_trainer.training.ladder import drills, levels
from casino_trainer.training.lessons.syllabus import lessons_for
from casino_trainer.training.skills import SKILLS, table_skill
from casino_trainer.ui.records.records_page import Page, titled
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.supervisor.people_chooser import PeopleChooser
from casino_trainer.ui.widgets.basics import button, combo, confirm, row
from casino_trainer.ui.widgets.forms import DayEdit, FormDialog, form, number
from casino_trainer.ui.widgets.grid import Grid

type _Set = list[tuple[Assignment, dict[Trainee, int]]]

_LESSON = "lesson:"


class HomeworkForm(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        state: AppState,
        game: str = "",
        skill: str | None = None,
        trainee_id: str | None = None,
    ) -> None:
        self.made: Assignment | None = None
        self._log, self._profile = state.log, house_profile(state.log)
        games = sorted(all_games(), key=lambda each: each.id not in self._profile.games)
        self.game = combo("Game", ((each.name, each.id) for each in games), game or None)
        self.task, self.topic = combo("What", ()), combo("Hands or traps", ())
        self.hands = number(1, homework.MOST_HANDS, 30, " hands")
        self.due = DayEdit("Due", date.fromtimestamp(state.log.clock()) + timedelta(2))
        self.whom = PeopleChooser(state.log, [trainee_id] if trainee_id else None)
        fields = {"Game": self.game, "What": self.task, "Hands or traps": self.topic, "How many": self.hands}
        text = "It appears in each trainee's Today, on any PC."
        body = row((form(fields | {"Due": self.due}), 3), (self.whom, 2), spacing=18)
        super().__init__(parent, "Set homework", text, "Set the homework", self._set, body, width=820)
        self.game.currentIndexChanged.connect(lambda _: self._list_tasks(self.task.currentData()))
        self.task.currentIndexChanged.connect(self._list_topics)
        self._list_tasks(skill)

    def _list_tasks(self, wanted: str | None) -> None:
        game = find_game(self.game.currentData())
        self.task.clear()
        for skill in dict.fromkeys((table_skill(game), *(level.skill for level in levels(game)), *drills(game))):
            self.task.addItem(f"Drill: {skill.title}", skill.skill)
        for lesson in lessons_for(game, self._profile.rules(game)):
            self.task.addItem(f"Lesson: {lesson.title}", f"{_LESSON}{lesson.id}")
        self.task.setCurrentIndex(max(0, self.task.findData(wanted)))

    def _list_topics(self) -> None:
        skill = SKILLS.get(self.task.currentData())
        self.topic.clear()
        self.topic.addItem("Whatever each one needs", None)
        for topic in skill.topics(find_game(self.game.currentData())) if skill else ():
            self.topic.addItem(title(topic), topic)
        self.topic.setEnabled(self.topic.count() > 1)
        self.hands.setEnabled(skill is not None)

    def _set(self) -> None:
        task, terms = self.task.currentData(), (self._log, self.game.currentData(), self.due.day, self.whom.people)
        if task.startswith(_LESSON):
            self.made = homework.assign(*terms, lesson=task.removeprefix(_LESSON))
        else:
            self.made = homework.assign(
                *terms, skill=task, topic=self.topic.currentData(), hands=self.hands.value()
            )


class HomeworkPage(Page):
    live = True

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._set: dict[str, tuple[Assignment, dict[Trainee, int]]] = {}
        self._newest: str | None = None  # just set, and so the next to be shown
        none = "No homework is set. Set some for the class here, or for one person from a cell of the Skill map."
        self.grid = Grid("Homework", ("Homework", "Game", "Due", "Hands", "Finished"), left=3, empty=none)
        self.people = Grid("Who has done it", ("Trainee", "Status", "Done"), left=2, empty="Nobody to show yet.")
        self.set_button = button("Set homework…", self._ask, "primary")
        self.withdraw_button = button("Withdraw", self._withdraw)
        self.grid.selected.connect(self._show_people)
        left = titled("Homework", self.grid, self.withdraw_button, self.set_button)
        self.setLayout(
            row((left, 5), (titled("Who has done it", self.people, like=self.set_button), 3), spacing=12)
        )

    @staticmethod
    def read(log: Log, scope: Scope) -> _Set:
        where, details = scope.where, person_details(log)
        found = []
        for each in reversed(homework.assignments(log)):
            done = {
                person: hands
                for person, hands in homework.who_has_done(log, each).items()
                if where.trainee in (None, person.id)
                and where.intake in (None, details.get(person.id, PersonDetails()).intake)
            }
            if where.game in (None, each.game) and (done or not (where.trainee or where.intake)):
                found.append((each, done))
        return found

    def fill(self, found: _Set) -> None:
        self._set = {each.id: (each, done) for each, done in found}
        rows = []
        for each, done in found:
            finished = sum(hands >= each.hands for hands in done.values())
            everyone = bool(done) and finished == len(done)
            rows.append(
                (
                    each.title,
                    find_game(each.game).name,
                    Cell(f"{each.due:%a %d %b}", each.due.toordinal()),
                    Cell(str(each.hands) if each.skill else "", each.hands),
                    Cell(
                        f"{'✓ ' if everyone else ''}{finished} of {len(done)}", finished, "good" if everyone else ""
                    ),
                )
            )
        self.grid.show_rows(rows, list(self._set))
        if self._newest in self._set:
            self.grid.select(self._newest)
        elif self.grid.key is None and found:
            self.grid.select(found[0][0].id)
        self._newest = None

    def _show_people(self) -> None:
        chosen, today = self._set.get(self.grid.key), date.fromtimestamp(self.state.log.clock())
        self.withdraw_button.setEnabled(bool(chosen))
        rows = []
        if chosen:
            each, done = chosen
            for person, hands in sorted(done.items(), key=lambda item: item[1]):
                if hands >= each.hands:
                    status = Cell("✓ Done", 3, "good")
                elif each.due < today:
                    status = Cell("✗ Overdue", 0, "bad")
                else:
                    status = Cell("… Started", 2, "fair") if hands else Cell("Not started", 1, "muted")
                rows.append((person.name, status, Cell(f"{hands} of {each.hands}", hands)))
        self.people.show_rows(rows)

    def _ask(self) -> None:
        dialog = HomeworkForm(self, self.state, self.scope.where.game or "", None, self.scope.where.trainee)
        if dialog.exec() and dialog.made:
            self._newest = dialog.made.id
            self.changed.emit()

    def _withdraw(self) -> None:
        each = self._set[self.grid.key][0]
        if confirm(
            self, f"Withdraw “{each.title}”?", "It leaves everyone's Today. Their answers stay.", "Withdraw"
        ):
            homework.withdraw(self.state.log, each)
            self.changed.emit()
