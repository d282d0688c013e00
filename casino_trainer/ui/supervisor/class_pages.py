"""The class at a glance, and the map of trainees against skills."""

from PySide6.QtWidgets import QStackedLayout, QWidget

from casino_trainer.log.dealer_figures import DealingFigures, Listing, Scope
from casino_trainer.log.queries import Glance, Totals
from casino_trainer.log.store import Log, Trainee
from casino_trainer.reports import summaries
from casino_trainer.reports.summaries import FigureTable, Headline
from casino_trainer.ui.records.answers import HEADLINE_LISTINGS, Answers
from casino_trainer.ui.records.figure_pages import open_attempt
from casino_trainer.ui.records.records_page import Page, Tiles, show_table
from casino_trainer.ui.records.trainee_record import TraineeDialog
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.supervisor.homework_page import HomeworkForm
from casino_trainer.ui.widgets.basics import button, column, empty_state, label, panel, row
from casino_trainer.ui.widgets.grid import Grid

_BEHIND: dict[str, Listing] = {
    "Right": "wrong",
    "Answers": "all",
    "Median": "ms",
    "Slow end": "ms",
    "Hours": "all",
    "Overpaid": "overpaid",
    "Underpaid": "underpaid",
}


class ClassPage(Page):
    live = True

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._glances: dict[Trainee, Glance] = {}
        self._headings: list[str] = []
        self.tiles = Tiles([summaries.readiness(()), *summaries.headlines(Totals())])
        self.grid = Grid("The class", left=5, click_opens=True)
        self.tiles.opened.connect(self._open_tile)
        self.grid.opened.connect(self._open)
        self.import_button = button("Import a class list", lambda: self.asked_for.emit("import"), "primary")
        self.sample_button = button("Show me a sample class", lambda: self.asked_for.emit("sample"))
        advice = "Import a CSV or XLSX file of names and employee IDs, or see first how a simulated class looks."
        hint = "Open a name for that trainee's record, or a figure for the hands behind it. A heading sorts."
        self._states = QStackedLayout(self)
        self._states.addWidget(panel(column(self.tiles, (self.grid, 1), label(hint, "muted"), spacing=10), ""))
        self._states.addWidget(
            empty_state("Nobody is on the roster yet", advice, self.import_button, self.sample_button)
        )

    @staticmethod
    def read(log: Log, scope: Scope) -> tuple[list[Glance], list[Headline], FigureTable]:
        figures = DealingFigures(log, scope)
        glances = figures.at_a_glance()
        headlines = [summaries.readiness(glances), *summaries.headlines(figures.totals())]
        return glances, headlines, summaries.class_table(glances)

    def fill(self, found: tuple[list[Glance], list[Headline], FigureTable]) -> None:
        glances, headlines, table = found
        self._glances, self._headings = {glance.trainee: glance for glance in glances}, list(table.headings)
        self._states.setCurrentIndex(0 if glances else 1)
        self.tiles.show_headlines(headlines)
        show_table(self.grid, table)

    def _open_tile(self, place: int) -> None:
        if place:
            Answers(self, self.state, self.scope, "The class's answers", HEADLINE_LISTINGS[place - 1])
        else:
            self.grid.sort_by(self._headings.index("Status"))

    def _open(self, trainee: Trainee, place: int) -> None:
        heading = self._headings[place]
        if heading in _BEHIND:
            Answers(self, self.state, self.scope.narrowed(trainee=trainee.id), trainee.name, _BEHIND[heading])
        elif heading == "Last exam" and (attempt := self._glances[trainee].exam):
            open_attempt(self, self.state, attempt)
        else:
            TraineeDialog(self, self.state, trainee, self.scope.where.game)


class SkillMap(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._skills: list[str] = []
        empty = "The map fills in as trainees practise. If they have, clear the filters."
        self.grid = Grid("Trainees against skills", empty=empty, click_opens=True)
        self.grid.setShowGrid(True)
        self.grid.setAlternatingRowColors(False)
        self.grid.opened.connect(self._open)
        key = label(f"Wholly right:    {summaries.MASTERY_KEY}", "muted")
        hint = label("Open a cell for its answers, or to set homework", "muted")
        self.setLayout(column((self.grid, 1), row(key, None, hint), spacing=10))

    @staticmethod
    def read(log: Log, scope: Scope) -> tuple[FigureTable, list[str]]:
        return summaries.skill_map(DealingFigures(log, scope))

    def fill(self, found: tuple[FigureTable, list[str]]) -> None:
        table, self._skills = found
        show_table(self.grid, table if self._skills else table._replace(rows=(), keys=()))

    def _open(self, trainee: Trainee, place: int) -> None:
        if not place:
            TraineeDialog(self, self.state, trainee, self.scope.where.game)
            return
        skill = self._skills[place - 1]
        heading = f"{trainee.name}: {summaries.skill_title(skill)}"
        scope = self.scope.narrowed(trainee=trainee.id, skill=skill)
        homework = button("Set homework on this…", lambda: self._set_homework(answers, scope), "primary")
        answers = Answers(self, self.state, scope, heading, beside=homework)

    def _set_homework(self, parent: QWidget, scope: Scope) -> None:
        """In the game where it went wrong most, or else where it was practised most."""
        by_game = DealingFigures(self.state.log, scope).by("game")
        weakest = max(
            by_game, key=lambda g: (by_game[g].answers - by_game[g].right, by_game[g].answers), default=""
        )
        if HomeworkForm(parent, self.state, weakest, scope.where.skill, scope.where.trainee).exec():
            self.changed.emit()
