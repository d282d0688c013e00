"""One trainee's record, as they see it and as their supervisor does."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget

from casino_trainer.log.class_role import class_role
from casino_trainer.log.dealer_figures import DealingFigures, Listing, Scope
from casino_trainer.log.queries import AnswerLine, Glance, Totals
from casino_trainer.log.store import Log, Trainee
from casino_trainer.reports import first_day, summaries
from casino_trainer.reports.summaries import FigureTable, Headline
from casino_trainer.training.ladder import Standing
from casino_trainer.ui.records.answers import HEADLINE_LISTINGS, AnswerGrid, Answers
from casino_trainer.ui.records.audition_results import AuditionResults
from casino_trainer.ui.records.exporting import ExportButton
from casino_trainer.ui.records.figure_pages import NO_ANSWERS, DayChart, Days, Mastery, Mistakes, open_attempt
from casino_trainer.ui.records.filters import Filters
from casino_trainer.ui.records.records_page import Page, Pages, Tiles, show_table, titled
from casino_trainer.ui.shell.app_state import AppState, PracticeWanted
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import button, column, label, panel, row, scrolled, set_role
from casino_trainer.ui.widgets.grid import Grid
from casino_trainer.ui.widgets.progress_dialog import meter

_RECENT = 50


class _Lately(NamedTuple):
    totals: Totals
    days: Days
    mistakes: list[AnswerLine]
    of_the_only_day: list[AnswerLine]

    @classmethod
    def read(cls, figures: DealingFigures) -> _Lately:
        days = figures.by_day()
        lines = figures.listed("all", 0, first_day.MOST_ANSWERS).lines if len(days) == 1 else []
        return cls(figures.totals(), days, figures.listed("wrong", 0, _RECENT).lines, lines)


class Overview(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.level, self.advice, self.status = (
            label("", "heading", wrap=True),
            label(wrap=True),
            label("", "strong"),
        )
        self.bar = meter("Progress up the ladder", 100)
        self.bar.setFixedWidth(170)
        words = column(self.level, self.advice, spacing=3)
        ladder = panel(row((words, 1), column(None, self.status, self.bar, None, spacing=6), spacing=20, margin=12))
        self.tiles = Tiles(summaries.headlines(Totals()))
        self.tiles.opened.connect(self._open)
        self.charts = (
            DayChart(self, summaries.accuracy_chart, "wrong"),
            DayChart(self, summaries.speed_chart, "ms"),
        )
        self.recent = AnswerGrid(state, "Recent mistakes", "No mistakes among these answers.")
        self.recent.setMinimumHeight(125)
        self.recent.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        recent = titled("Recent mistakes", self.recent, label("Open one to see it on the table", "muted"))
        body = column(ladder, self.tiles, (row(*self.charts, spacing=10), 1), (recent, 1), spacing=10)
        self.setLayout(column(scrolled(body)))

    @staticmethod
    def read(log: Log, scope: Scope) -> tuple[Glance, _Lately]:
        figures = DealingFigures(log, scope)
        (glance,) = figures.at_a_glance()
        return glance, _Lately.read(figures)

    def fill(self, found: tuple[Glance, _Lately]) -> None:
        glance, lately = found
        place, status = glance.standing, summaries.status(glance.standing)
        self.level.setText(summaries.level(place))
        self.advice.setText(f"Next: {place.advice}")
        self.status.setText(status.text)
        set_role(self.status, {"good": "right", "bad": "wrong"}.get(status.tone, "strong"))
        self.bar.setValue(round(100 * (place.passed + place.progress) / (len(place.levels) + 1)))
        self.tiles.show_headlines(summaries.headlines(lately.totals))
        for chart in self.charts:
            chart.show_days(lately.days)
        for chart, within in zip(
            self.charts, first_day.charts_within_a_day(lately.of_the_only_day) or (), strict=False
        ):
            chart.show_within(next(iter(lately.days)), within)
        self.recent.show_lines(lately.mistakes, self.scope)

    def _open(self, place: int) -> None:
        Answers(self, self.state, self.scope, "Answers", HEADLINE_LISTINGS[place])


class Readiness(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._standings: dict[str, Standing] = {}
        self.games = Grid("Readiness by game", left=2, empty=NO_ANSWERS, click_opens=self.own)
        self.advice = label(wrap=True)
        self.games.selected.connect(self._advise)
        self.games.opened.connect(self._open)
        meaning = (
            "Ready: every level passed, every pay line, trap and procedure call lately right, and a table at pace."
        )
        self.setLayout(column((self.games, 1), self.advice, label(meaning, "muted", wrap=True)))

    @staticmethod
    def read(log: Log, scope: Scope) -> dict[str, Standing]:
        (glance,) = DealingFigures(log, scope).at_a_glance()
        return glance.games

    def fill(self, found: dict[str, Standing]) -> None:
        self._standings = found
        offers = {
            game: PracticeWanted(game) for game, place in found.items() if self.own and place.status != "ready"
        }
        self.show_offering(self.games, summaries.game_table(found.values()), offers)
        self.games.select(next(iter(found), None))

    def _advise(self) -> None:
        place = self._standings.get(self.games.key)
        self.advice.setText(f"Next in {place.game.name}: {place.advice}" if place else "")

    def _open(self, game: str, place: int) -> None:
        if place == self.games.model().columnCount() - 1:
            self.practise(self.games, game)


class ExamResults(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        none = "No exam has been started. One that a supervisor has opened is on Today and in Drills."
        self.attempts = Grid("Exam attempts", left=3, empty=none, click_opens=True)
        self.attempts.opened.connect(
            lambda attempt, _: open_attempt(self, state, attempt, self.scope.where.released)
        )
        self.setLayout(column(self.attempts))

    @staticmethod
    def read(log: Log, scope: Scope) -> FigureTable:
        return summaries.exam_table(DealingFigures(log, scope).exam_attempts()).without("Trainee")

    def fill(self, found: FigureTable) -> None:
        show_table(self.attempts, found)


class StrategyRecord(Page):
    """A player's decisions, which never count towards dealing."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.tiles = Tiles([*summaries.strategy(Totals()), summaries.fair_deals({})])
        self.tiles.opened.connect(self._open)
        self.charts = (
            DayChart(self, lambda days: summaries.accuracy_chart(days, "Best play, by day"), "wrong", mode="play"),
            DayChart(self, summaries.cost_chart, "cost_millicents", mode="play"),
        )
        for chart in self.charts:
            chart.empty = "No decisions yet. Play some hands on the Play screen."
        self.recent = AnswerGrid(state, "Recent misplays", "No misplays. Decisions never count towards dealing.")
        self.recent.setMinimumHeight(110)
        self.recent.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        body = (self.tiles, (row(*self.charts, spacing=10), 1), (titled("Recent misplays", self.recent), 1))
        self.setLayout(column(scrolled(column(*body, spacing=10))))

    @staticmethod
    def read(log: Log, scope: Scope) -> tuple[_Lately, Headline]:
        figures = DealingFigures(log, scope.narrowed(mode="play"))
        return _Lately.read(figures), summaries.fair_deals(figures.by("topic"))

    def fill(self, found: tuple[_Lately, Headline]) -> None:
        lately, fair = found
        self.tiles.show_headlines([*summaries.strategy(lately.totals), fair])
        for chart in self.charts:
            chart.show_days(lately.days)
        self.recent.show_lines(lately.mistakes, self.scope.narrowed(mode="play"))

    def _open(self, place: int) -> None:
        listing: Listing = "cost_millicents" if place else "wrong"
        Answers(self, self.state, self.scope.narrowed(mode="play"), "Decisions", listing)


class _OwnReadiness(Readiness):
    own = True


class _OwnMastery(Mastery):
    own = True


class _OwnMistakes(Mistakes):
    own = True


class _OwnAuditionResults(AuditionResults):
    own = True


_PAGES = {
    "Overview": Overview,
    "Readiness": Readiness,
    "Mastery": Mastery,
    "Mistakes": Mistakes,
    "Mock auditions": AuditionResults,
    "Exams": ExamResults,
    "Strategy": StrategyRecord,
}
_OWN_PAGES = _PAGES | {
    "Readiness": _OwnReadiness,
    "Mastery": _OwnMastery,
    "Mistakes": _OwnMistakes,
    "Mock auditions": _OwnAuditionResults,
}


class TraineeRecord(QWidget):
    def __init__(
        self, state: AppState, trainee: Trainee, *buttons: QWidget, game: str | None = None, own: bool = False
    ) -> None:
        super().__init__()
        self.filters = filters = Filters(state, trainee.id, game, own=own)
        self.pages = Pages(state, _OWN_PAGES if own else _PAGES, filters, filters.scope)
        self.export = ExportButton(state, filters)
        filters.changed.connect(lambda: self.pages.refresh(filters.scope))
        name = label(
            self.fontMetrics().elidedText(trainee.name, Qt.TextElideMode.ElideRight, theme.px(250)), "title"
        )
        elsewhere = "Your level is from every PC, and these figures from this one."
        note = label(elsewhere if class_role(state.log) == "member" else "", "muted", wrap=True)
        top = row(name, label(trainee.employee_id, "muted"), 8, (note, 1), self.export, *buttons)
        layout = column(top, (self.pages, 1), spacing=2)
        layout.setContentsMargins(16, 12, 16, 12)
        self.setLayout(layout)
        self.setFocusProxy(self.pages)


class TraineeDialog(QDialog):
    def __init__(self, parent: QWidget, state: AppState, trainee: Trainee, game: str | None = None) -> None:
        super().__init__(parent)
        self.record = TraineeRecord(state, trainee, button("Close", self.accept), game=game)
        self.setLayout(column(self.record))
        self.setWindowTitle(trainee.name)
        self.resize(parent.window().size() * 0.98)
        self.finished.connect(self.deleteLater)
        self.record.setFocus()
        self.open()
