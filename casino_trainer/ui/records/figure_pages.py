"""The tabs that serve one trainee and a whole class alike."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from casino_trainer.engine.paytable import title
from casino_trainer.log.dealer_figures import DealingFigures, Listing, Scope
from casino_trainer.log.exam_openings import held_sittings
from casino_trainer.log.queries import ExamAttempt, MistakeKind, Totals
from casino_trainer.log.store import Log
from casino_trainer.reports import summaries
from casino_trainer.reports.charts import LineChart
from casino_trainer.reports.summaries import FigureTable, Headline
from casino_trainer.training.drills.check_table import WITH_ERROR, WITHOUT_ERROR, CheckTable
from casino_trainer.ui.records.answers import Answers
from casino_trainer.ui.records.records_page import Offers, Page, Tiles, titled
from casino_trainer.ui.shell.app_state import AppState, PracticeWanted
from casino_trainer.ui.widgets.basics import column, label, row, tell
from casino_trainer.ui.widgets.chart_view import ChartView
from casino_trainer.ui.widgets.grid import Grid

NO_ANSWERS = "No answers here yet. Deal at the Table, or clear the filters."
Days = dict[date, Totals]
_MASTERIES: tuple[tuple[str, Literal["skill", "topic"], Callable[[str], str]], ...] = (
    ("Skill", "skill", summaries.skill_title),
    ("Hand", "topic", title),
)


class DayChart(ChartView):
    """A day on it opens that day's answers."""

    def __init__(self, page: Page, draw: Callable[[Days], LineChart], listing: Listing, **changes: str) -> None:
        super().__init__(draw({}), empty=NO_ANSWERS, opens=True)
        self._page, self._draw, self._listing, self._changes = page, draw, listing, changes
        self._days: list[date] = []
        self.opened.connect(self._open)

    def show_days(self, days: Days) -> None:
        self._days = list(days)
        self.show_chart(self._draw(days))

    def show_within(self, day: date, chart: LineChart) -> None:
        self._days = [day] * len(chart.xs)
        self.show_chart(chart)

    def _open(self, place: int) -> None:
        day, page = self._days[place], self._page
        scope = page.scope.narrowed(since=day, until=day, **self._changes)
        Answers(page, page.state, scope, f"{day:%A %d %B %Y}", self._listing)


class Trends(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.charts = (
            DayChart(self, summaries.accuracy_chart, "wrong"),
            DayChart(self, summaries.speed_chart, "ms"),
            DayChart(self, summaries.practice_chart, "all"),
            DayChart(self, summaries.money_chart, "overpaid"),
        )
        self.setLayout(column(row(*self.charts[:2], spacing=10), row(*self.charts[2:], spacing=10), spacing=10))

    @staticmethod
    def read(log: Log, scope: Scope) -> Days:
        return DealingFigures(log, scope).by_day()

    def fill(self, found: Days) -> None:
        for chart in self.charts:
            chart.show_days(found)


class Mastery(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.skills = Grid("Mastery by skill", empty=NO_ANSWERS, click_opens=True)
        self.hands = Grid("Mastery by hand", empty=NO_ANSWERS, click_opens=True)
        self.skills.opened.connect(partial(self._open, self.skills, "skill", summaries.skill_title))
        self.hands.opened.connect(partial(self._open, self.hands, "topic", title))
        grids = row((titled("By skill", self.skills), 1), (titled("By hand or trap", self.hands), 1), spacing=14)
        self.setLayout(column((grids, 1), label(f"Weakest first.    {summaries.MASTERY_KEY}", "muted")))

    @classmethod
    def read(cls, log: Log, scope: Scope) -> list[tuple[FigureTable, Offers]]:
        figures, found = DealingFigures(log, scope), []
        for heading, field, name in _MASTERIES:
            totals = figures.by(field)
            missed = figures.most_missed(field) if cls.own else {}
            offers = {key: PracticeWanted(*at) for key, at in missed.items() if summaries.is_weak(totals[key])}
            found.append((summaries.mastery_table(heading, totals, name), offers))
        return found

    def fill(self, found: list[tuple[FigureTable, Offers]]) -> None:
        for grid, (table, offers) in zip((self.skills, self.hands), found, strict=True):
            self.show_offering(grid, table, offers)

    def _open(self, grid: Grid, field: str, name: Callable[[str], str], key: str, place: int) -> None:
        listings: tuple[Listing, ...] = ("wrong", "wrong", "all", "ms")
        if place < len(listings):
            Answers(self, self.state, self.scope.narrowed(**{field: key}), name(key), listings[place])
        else:
            self.practise(grid, key)


class Mistakes(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        none = "No mistakes among these answers."
        self._kinds: Sequence[MistakeKind] = ()
        self.tiles = Tiles(_mispaid(Totals(), {}))
        self.chart = ChartView(empty=none, opens=True)
        self.kinds = Grid("Kinds of mistake", empty=none, click_opens=True)
        self.tiles.opened.connect(self._open_tile)
        self.chart.opened.connect(lambda place: self._open(self._kinds[place].kind, 0))
        self.kinds.opened.connect(self._open)
        self.setLayout(column(self.tiles, (row((self.chart, 1), (self.kinds, 1), spacing=10), 1), spacing=10))

    @classmethod
    def read(cls, log: Log, scope: Scope) -> tuple[list[Headline], list[MistakeKind], Offers]:
        figures = DealingFigures(log, scope)
        offers = (
            {kind: PracticeWanted(*at) for kind, at in figures.most_missed("mistakes").items()} if cls.own else {}
        )
        return _mispaid(figures.totals(), figures.by_skill_and_topic()), figures.mistakes(), offers

    def fill(self, found: tuple[list[Headline], list[MistakeKind], Offers]) -> None:
        headlines, self._kinds, offers = found
        self.tiles.show_headlines(headlines)
        self.chart.show_chart(summaries.mistake_chart(self._kinds))
        self.show_offering(self.kinds, summaries.mistake_table(self._kinds), offers)

    def _open(self, kind: str, place: int) -> None:
        listings: tuple[Listing, ...] = ("wrong", "wrong", "overpaid", "underpaid")
        if place < len(listings):
            Answers(self, self.state, self.scope.narrowed(mistake=kind), title(kind), listings[place])
        else:
            self.practise(self.kinds, kind)

    def _open_tile(self, place: int) -> None:
        checks = self.scope.narrowed(skill=CheckTable.skill)
        views: tuple[tuple[Scope, str, Listing], ...] = (
            (self.scope, "Overpaid", "overpaid"),
            (self.scope, "Underpaid", "underpaid"),
            (checks.narrowed(topic=WITH_ERROR), "Tables with an error to catch", "all"),
            (checks.narrowed(topic=WITHOUT_ERROR), "False alarms", "wrong"),
        )
        Answers(self, self.state, *views[place])


def _mispaid(totals: Totals, topics: dict[tuple[str, str], Totals]) -> list[Headline]:
    return [*summaries.headlines(totals)[3:], *summaries.catches(topics)]


def open_attempt(parent: QWidget, state: AppState, attempt: ExamAttempt, own: bool = False) -> None:
    if own and attempt.sitting_id in held_sittings(state.log):
        tell(parent, "Corrections are held", "They open here once your supervisor has closed the exam.")
        return
    scope = Scope().narrowed(trainee=attempt.trainee.id, sitting=attempt.sitting_id)
    Answers(parent, state, scope, f"{attempt.trainee.name}: {attempt.exam.name}, {attempt.status}", "all")
