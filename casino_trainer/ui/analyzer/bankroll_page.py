"""What a bankroll may come to over many hands, how much a trip needs, and what an hour costs."""

from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox

from casino_trainer.analyzer.figures import percent
from casino_trainer.core.money import currency, dollars, signed_dollars
from casino_trainer.log.player_mistakes import past_decisions
from casino_trainer.reports.cells import counted
from casino_trainer.reports.charts import Band, ChartSeries, LineChart
from casino_trainer.training.play.past_decisions import ErrorRate, error_rate
from casino_trainer.ui.analyzer import work
from casino_trainer.ui.analyzer.analyzer_page import PAUSE_MS, AnalyzerPage, bet_choices, headline, refill, unit_of
from casino_trainer.ui.widgets.basics import Figure, column, combo, label, panel, row, scrolled
from casino_trainer.ui.widgets.chart_view import ChartView
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.progress_dialog import on_log

if TYPE_CHECKING:
    from casino_trainer.analyzer.bankroll import Outlook

_MOST_HANDS = 10_000  # the outlook's own limit, which cannot be imported without NumPy
_CAPTIONS = _BROKE, _AHEAD, _AVERAGE, _MIDDLE = (
    "Going broke",
    "Finishing ahead",
    "Average result",
    "Middle result",
)
_BRING, _HOURLY = "Bring for this trip", "Loss an hour"
_MOST_RISK, _MOST_PACE, _MOST_ERROR = 50, 1000, 1000
_SPREAD, _RUIN = "Your bankroll, by hands played", "The chance of being broke"


class BankrollPage(AnalyzerPage):
    def build(self) -> None:
        self.bet = combo("Bet", ())
        self.bankroll = self._number("Bankroll", 500, 10_000_000, 100)
        self.stake = self._number("Size of the bet", 10, 100_000, 5)
        self.hands = self._number("Hands", 200, _MOST_HANDS, 50)
        self.risk = self._number("Risk of going broke", 5, _MOST_RISK, 1)
        self.risk.setSuffix("%")
        self.pace = self._number("Hands an hour", 40, _MOST_PACE, 5)
        self.errors, self.errors_note = QDoubleSpinBox(), label("", "muted", wrap=True)
        self.errors.setAccessibleName("What mistakes cost a hand, as a share of the bet")
        self.errors.setRange(0, _MOST_ERROR)
        self.errors.setSuffix("%")
        self.errors.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.errors.valueChanged.connect(lambda _: self._show_trip())
        self._rate_of: object = None  # the person and the table
        self._needed: int | None = None  # base bets
        self._reading: Job[ErrorRate | None] | None = None
        self._unit, self.footnote = label("", "muted"), label("", "muted", wrap=True)
        self.figures = {caption: Figure(caption) for caption in (_BRING, _HOURLY, *_CAPTIONS)}
        self.spread, self.ruin = (ChartView(empty="Not worked out yet.") for _ in range(2))
        named = (label("Bankroll", "muted"), self.bankroll, 8, self._unit, self.stake, 8, label("Hands", "muted"))
        trip = (label("Hands an hour", "muted"), self.pace, 8, label("Risk", "muted"), self.risk)
        controls = row(self.bet, 8, *named, self.hands, 8, *trip, None)
        own = column(row(label("Mistakes cost", "muted"), self.errors, None), self.errors_note, None, margin=12)
        self._mistakes = panel(own)
        answers = row((self.figures[_BRING], 1), (self.figures[_HOURLY], 1), (self._mistakes, 1))
        figures = row(*((self.figures[caption], 1) for caption in _CAPTIONS))
        charts = row((self.spread, 3), (self.ruin, 2))
        self.setLayout(
            column(scrolled(column(controls, answers, figures, (charts, 1))), self.task, self.footnote, margin=12)
        )
        self.bet.activated.connect(lambda _: self._work_out())

    def refresh(self) -> None:
        refill(self.bet, bet_choices(self.game, self.table))
        self._work_out()
        self._read_error_rate()

    def showEvent(self, event: QShowEvent) -> None:
        """More hands may have been played since, or by somebody else."""
        if not event.spontaneous():
            self.outdate()

    def _read_error_rate(self) -> None:
        """In a class, a person's record is behind their PIN, so there it is left to be typed."""
        log, who, table = self.state.log, self.state.trainee, self.table
        if self._reading:
            self._reading.cancel()
        if self._rate_of != (who, table):
            self._rate_of = who, table
            self.errors.setValue(0)
            self.errors_note.setText("of the bet, each hand. Type a figure, or play some hands to measure yours.")
        if log.is_supervised:
            self.errors_note.setText("of the bet, each hand. Type a figure: Progress gives your cost a hand.")
        elif who and self.game.streets:
            read = on_log(log.path, lambda log, _: error_rate(past_decisions(log, who.id, table.digest)))
            self._reading = Job(self, read, self._show_error_rate)

    def _show_error_rate(self, rate: ErrorRate | None) -> None:
        if rate:
            self.errors.setValue(float(rate.cost * 100))
            self.errors_note.setText(f"of the bet, each hand: your own rate over {counted(rate.hands, 'hand')}.")

    def _show_trip(self) -> None:
        name, stake, hands, pace = self.bet.currentData(), self.stake.value(), self.hands.value(), self.pace.value()
        if not (bet := self.analyses.get(self.table, {}).get(name)):
            return
        slips = self.errors.value() / 100 * stake if self._decided else 0
        edge, mistakes = float(bet.house_edge) * stake * pace, slips * pace
        parts = f"{_sum(edge)} to the house edge, {_sum(mistakes)} to mistakes" if slips else f"at {pace:,} hands"
        self.figures[_HOURLY].show_value(_sum(edge + mistakes), parts)
        if self._needed is not None:
            trip = f"{hands / pace:,.1f} hours at a {self.risk.value()}% risk"
            more = f"; add {_sum(round(slips * hands))} for mistakes" if slips else ""
            self.figures[_BRING].show_value(dollars(100 * self._needed * stake), trip + more)

    @property
    def _decided(self) -> bool:
        return bool(self.game.streets) and self.bet.currentData() == self.game.main_bet

    def _found_needed(self, needed: int) -> None:
        self._needed = needed
        self._show_trip()

    def _number(self, name: str, value: int, most: int, step: int) -> QSpinBox:
        box = QSpinBox()
        box.setAccessibleName(name)
        box.setRange(1, most)
        box.setValue(value)
        box.setSingleStep(step)
        box.setGroupSeparatorShown(True)
        box.valueChanged.connect(lambda _: self._work_out(PAUSE_MS))
        return box

    def _work_out(self, pause: int = 0) -> None:
        for box in (self.bankroll, self.stake):
            box.setPrefix(currency())
        name = self.bet.currentData()
        unit = unit_of(self.game, name)
        self._unit.setText(unit[0].upper() + unit[1:])
        for figure in self.figures.values():
            figure.show_value("–")
        for view, title in ((self.spread, _SPREAD), (self.ruin, _RUIN)):
            view.show_chart(LineChart(title, (), ()))
        self.footnote.hide()
        self._mistakes.setVisible(self._decided)
        self._needed = None
        if self.analyze([self.table], self._work_out, pause):
            bankroll = Fraction(self.bankroll.value(), self.stake.value())
            job = partial(work.outlook, self.analyses[self.table][name], bankroll, self.hands.value())
            self.task.run("Adding up the hands…", job, lambda found: self._show(*found), pause=pause)

    def _show(self, outlook: Outlook, cover: int) -> None:
        stake, start = self.stake.value(), self.bankroll.value()

        def won(net: float) -> str:
            return signed_dollars(100 * round(net * stake)) + "+" * (net >= outlook.ceiling)

        nets = [outlook.percentiles[share] for share in sorted(outlook.percentiles)]
        low, _, middle, _, high = (each[-1] for each in nets)
        self.figures[_BROKE].show_value(_chance(outlook.risk_of_ruin), f"within {outlook.hands[-1]:,} hands")
        self.figures[_AHEAD].show_value(_chance(outlook.chance_ahead), f"with more than {dollars(100 * start)}")
        self.figures[_AVERAGE].show_value(_amount(outlook.mean * stake), "jackpots included")
        self.figures[_MIDDLE].show_value(won(middle), f"90%: {won(low)} to {won(high)}")
        lowest, lower, median, higher, highest = ([start + net * stake for net in each] for each in nets)
        bands = (Band("9 players in 10", lowest, highest), Band("Half of players", lower, higher))
        self.spread.show_chart(
            LineChart(
                _SPREAD,
                outlook.hands,
                [ChartSeries("Middle", median)],
                bands,
                spell_y=lambda amount: dollars(round(amount * 100)),
                include=(0,),
                goal=("Start", start),
            )
        )
        broke = [ChartSeries("Broke", outlook.broke, "bad")]
        spell = partial(percent, places=1)
        self.ruin.show_chart(LineChart(_RUIN, outlook.hands, broke, spell_y=spell, include=(0, 0.01)))
        known = "exact" if self.analyses[self.table][self.bet.currentData()].exact else "estimated"
        self.footnote.setText(
            f"With {self.game.analyzed_with}, from each outcome's {known} chance. Broke means less than "
            f"{dollars(100 * cover * stake)}, the most that one round can lose; the player then stops."
            + f" Winnings are drawn only up to {won(outlook.ceiling)[1:-1]}."
            * (high >= outlook.ceiling)
        )
        self.footnote.show()
        self._show_trip()
        bet = self.analyses[self.table][self.bet.currentData()]
        job = partial(work.bankroll_for, bet, self.hands.value(), self.risk.value() / 100)
        self.task.run("Finding the bankroll for this trip…", job, self._found_needed)


def _sum(amount: float) -> str:
    return _amount(amount).removeprefix("+")


def _amount(won: float) -> str:
    if abs(won) < 1_000_000:
        return signed_dollars(round(won * 100))
    return f"{'+' if won > 0 else '-'}{currency()}{headline(abs(won))}"


def _chance(share: float) -> str:
    """Never rounded to a certainty."""
    return "under 0.1%" if 0 < share < 0.001 else "over 99.9%" if 0.999 < share < 1 else percent(share, 1)
