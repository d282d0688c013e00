"""What a bankroll may come to over many hands."""

from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSpinBox

from casino_trainer.analyzer.figures import percent
from casino_trainer.core.money import currency, dollars, signed_dollars
from casino_trainer.reports.charts import Band, LineChart, Series
from casino_trainer.ui.analyzer import work
from casino_trainer.ui.analyzer.analyzer_page import PAUSE_MS, Page, bet_choices, headline, refill, unit_of
from casino_trainer.ui.widgets.basics import Figure, column, combo, label, row
from casino_trainer.ui.widgets.chart_view import ChartView

if TYPE_CHECKING:
    from casino_trainer.analyzer.bankroll import Outlook

_MOST_HANDS = 10_000  # the outlook's own limit, which cannot be imported without NumPy
_CAPTIONS = _BROKE, _AHEAD, _AVERAGE, _MIDDLE = (
    "Going broke",
    "Finishing ahead",
    "Average result",
    "Middle result",
)
_SPREAD, _RUIN = "Your bankroll, by hands played", "The chance of being broke"


class BankrollPage(Page):
    def build(self) -> None:
        self.bet = combo("Bet", ())
        self.bankroll = self._number("Bankroll", 500, 10_000_000, 100)
        self.stake = self._number("Size of the bet", 10, 100_000, 5)
        self.hands = self._number("Hands", 200, _MOST_HANDS, 50)
        self._unit, self.footnote = label("", "muted"), label("", "muted", wrap=True)
        self.figures = {caption: Figure(caption) for caption in _CAPTIONS}
        self.spread, self.ruin = (ChartView(empty="Not worked out yet.") for _ in range(2))
        named = (label("Bankroll", "muted"), self.bankroll, 8, self._unit, self.stake, 8, label("Hands", "muted"))
        controls = row(self.bet, 8, *named, self.hands, None)
        figures = row(*((figure, 1) for figure in self.figures.values()))
        charts = row((self.spread, 3), (self.ruin, 2))
        self.setLayout(column(controls, figures, (charts, 1), self.task, self.footnote, margin=12))
        self.bet.activated.connect(lambda _: self._work_out())

    def refresh(self) -> None:
        refill(self.bet, bet_choices(self.game, self.table))
        self._work_out()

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
                [Series("Middle", median)],
                bands,
                spell_y=lambda amount: dollars(round(amount * 100)),
                include=(0,),
                goal=("Start", start),
            )
        )
        broke = [Series("Broke", outlook.broke, "bad")]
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


def _amount(won: float) -> str:
    if abs(won) < 1_000_000:
        return signed_dollars(round(won * 100))
    return f"{'+' if won > 0 else '-'}{currency()}{headline(abs(won))}"


def _chance(share: float) -> str:
    """Never rounded to a certainty."""
    return "under 0.1%" if 0 < share < 0.001 else "over 99.9%" if 0.999 < share < 1 else percent(share, 1)
