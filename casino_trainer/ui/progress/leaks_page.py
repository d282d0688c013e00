"""The leak report: what each line of the card costs this player, the hands behind it, and a drill."""

import time
from fractions import Fraction
from functools import partial
from textwrap import shorten

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from casino_trainer.core.cards import show
from casino_trainer.core.errors import TrainerError
from casino_trainer.log.dealer_figures import Scope
from casino_trainer.log.player_mistakes import past_decisions, past_mistakes
from casino_trainer.log.store import Log
from casino_trainer.reports.cells import Cell, counted
from casino_trainer.training.drills.decision import cost_in_words
from casino_trainer.training.play.leaks import DRILL_HANDS, Leak, LeakDrill, LeakReport, leak_report
from casino_trainer.training.play.mistake_schedule import Scheduled, due, schedule
from casino_trainer.training.play.past_decisions import PastDecision
from casino_trainer.ui.analyzer.card_pickers import CardRow
from casino_trainer.ui.records.records_page import Page, titled
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.shell.player_place import PlayerPlace
from casino_trainer.ui.widgets.basics import Figure, button, column, combo, label, panel, row, scrolled
from casino_trainer.ui.widgets.grid import Grid
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.strategy_chart import EDITIONS

DRILL, REVIEW = "drill", "review"  # what it asks for
_HEADINGS = ("Line", "The card says", "Missed", "In 100 hands")
_NO_BREAK = "\N{NO-BREAK SPACE}"
_FIGURES_FROM = 600
_HANDS_SHOWN, _CARD_WIDTH, _FEW_HANDS = 12, 36, 100
_NO_DECISIONS = "No decisions under this pay table yet. Play some hands to see what each line costs you."

type _Found = tuple[list[PastDecision], list[Scheduled]]


class Leaks(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._past: list[PastDecision] = []
        self.report: LeakReport | None = None
        self._job: Job[LeakReport] | None = None
        self.total, self.worst, self.replays = map(Figure, ("Mistakes cost", "Your worst leak", "Mistakes due"))
        self.edition = combo("Whose lines", EDITIONS, "beginner" if PlayerPlace.load(state.who.id).beginner else "")
        self.grid = Grid("Leaks, the worst first", _HEADINGS, left=2)
        self.line, self.note = label("", "heading", wrap=True), label("", "muted", wrap=True)
        self.hands = scrolled(column())
        self.drill_button = button(
            f"Drill this: {DRILL_HANDS} hands", partial(self.asked_for.emit, DRILL), "primary"
        )
        self.review_button = button("Replay the mistakes due", partial(self.asked_for.emit, REVIEW))
        self._detail = panel(
            column(self.line, (self.hands, 1), row(self.review_button, None, self.drill_button), margin=12)
        )
        self._figures = figures = panel(row((self.total, 1), (self.worst, 1), (self.replays, 1), spacing=10), "")
        body = row((titled("Leaks, the worst first", self.grid, self.edition), 6), (self._detail, 5), spacing=12)
        self.setLayout(column(figures, (body, 1), self.note, spacing=10))
        self.edition.hide()
        self.edition.activated.connect(lambda _: self._work_out())
        self.grid.selected.connect(self._show_leak)
        self.grid.opened.connect(lambda *_: self.asked_for.emit(DRILL))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A low window keeps its room for the hands."""
        self._figures.setVisible(self.window().height() >= _FIGURES_FROM)

    @staticmethod
    def read(log: Log, scope: Scope) -> _Found:
        who, table = scope.where.trainee or "", scope.where.paytable or ""
        return past_decisions(log, who, table), schedule(past_mistakes(log, who, table))

    def fill(self, found: _Found) -> None:
        self._past, scheduled = found
        now, learnt = len(due(scheduled, time.time())), sum(each.learnt for each in scheduled)
        self.replays.show_value(f"{now:,}", f"{len(scheduled) - now - learnt:,} to come back, {learnt:,} learnt")
        self.review_button.setEnabled(bool(now))
        self._work_out()

    @property
    def leak(self) -> Leak | None:
        return self.report.leaks[self.grid.key] if self.report and self.grid.key is not None else None

    @property
    def drill(self) -> LeakDrill:
        assert self.leak
        return LeakDrill(self.edition.currentData(), self.leak.kind, [each.decision for each in self.leak.mistakes])

    def _work_out(self) -> None:
        if self._job:
            self._job.cancel()
        self._show(None, "Matching your hands to the strategy card…" if self._past else _NO_DECISIONS)
        if self._past:
            work = partial(leak_report, self._past, self.edition.currentData())
            self._job = Job(self, work, self._show, failed=self._failed, in_process=True)

    def _failed(self, error: TrainerError) -> None:
        self._show(None, f"✗ {error}")

    def _show(self, report: LeakReport | None, empty: str = "No leaks: every decision was the best play.") -> None:
        self.report, self.grid.empty = None, empty
        self.grid.show_rows([_row(leak) for leak in report.leaks] if report else ())
        self.report = report
        self.grid.select(0)
        self._show_leak()
        self.total.show_value("–")
        self.worst.show_value("–")
        self.note.clear()
        if not report:
            return
        self.edition.setVisible(bool(report.edition))
        if report.hands:
            self.total.show_value(
                cost_in_words(report.in_a_hundred), "in a hundred hands, at the bets that you made"
            )
        if report.in_a_hundred:
            worst = report.leaks[0]
            self.worst.show_value(
                f"{float(worst.in_a_hundred / report.in_a_hundred):.0%} of that", worst.kind.place
            )
        rough = " With so few, the order is rough." if 0 < report.hands < _FEW_HANDS else ""
        self.note.setText(
            f"Costs are against best play, over {counted(report.hands, 'fairly dealt hand')}.{rough} "
            "Close calls, replays and drills count only under Missed."
        )

    def _show_leak(self) -> None:
        leak = self.leak
        self._detail.setVisible(bool(leak))
        if leak:
            self.line.setText(f"{leak.kind.place}: {leak.kind.text}")
            more = len(leak.mistakes) - _HANDS_SHOWN
            rest = label(f"and {more:,} that cost less" if more > 0 else "", "muted")
            self.hands.setWidget(
                shown := panel(column(*map(self._hand, leak.mistakes[:_HANDS_SHOWN]), rest, None), "")
            )
            shown.setAutoFillBackground(False)

    def _hand(self, mistake: PastDecision) -> QWidget:
        decision = mistake.decision
        position, words = decision.prompt.position, decision.prompt.words
        seen = (("board", position.board), ("against", position.dealer), ("after throwing", position.discards))
        beside = (f"{name} {show(cards).replace(' ', _NO_BREAK)}" for name, cards in seen if cards)
        lines = (
            label(f"✗ {words(mistake.given)}", "wrong", wrap=True),
            label(f"✓ {words(mistake.best)}", "right", wrap=True),
            label(" · ".join([f"Cost {cost_in_words(mistake.cost)}", *beside]), "muted", wrap=True),
        )
        cards = CardRow(self.state, decision.game.in_order(position.hands[position.active]), _CARD_WIDTH)
        analyze = button("Analyze", partial(self.state.analyze.emit, decision))
        return panel(row(cards, (column(None, *lines, None, spacing=1), 1), analyze), "")


def _row(leak: Leak) -> list[Cell | str]:
    missed, cost = len(leak.mistakes), leak.in_a_hundred
    return [
        Cell(shorten(leak.kind.place.replace(", line", ""), 20, placeholder="…"), tip=leak.kind.place),
        Cell(shorten(leak.kind.text, 38, placeholder="…"), tip=leak.kind.text),
        Cell(f"{missed:,} of {leak.met:,}", float(Fraction(missed, leak.met))),
        Cell(cost_in_words(cost), float(cost), "bad") if cost else Cell("–", 0, "muted"),
    ]
