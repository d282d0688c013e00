"""A table's return for each bet, alone or beside another table's."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from casino_trainer.analyzer.combinations import TIES_NOTE, combinations, depends_on_ties
from casino_trainer.analyzer.figures import estimate_note, net_units, one_in, outcome_label, percent
from casino_trainer.analyzer.side_returns import Conditions, PrizeReturn, prize_returns
from casino_trainer.analyzer.solver import BetAnalysis, Outcome
from casino_trainer.core.money import dollars
from casino_trainer.engine import paytable
from casino_trainer.engine.paytable import PayTable
from casino_trainer.ui.analyzer.analyzer_page import (
    AnalyzerPage,
    advantage,
    bet_choices,
    change,
    exact,
    headline,
    headline_percent,
    refill,
    unit_of,
)
from casino_trainer.ui.analyzer.prize_fields import PrizeFields
from casino_trainer.ui.widgets.basics import Figure, column, combo, label, row
from casino_trainer.ui.widgets.grid import Cell, Grid

_FOLDED, _WITH_ENVY, _BREAK_EVEN = "Hands folded", "Edge with Envy", "Break-even meter"
# Each headline figure: its attribute, how it is spelt, and what it measures.
_FIGURES: Mapping[str, tuple[str, Callable[[Fraction], str], str]] = {
    "House edge": ("house_edge", headline_percent, "of the {unit}"),
    "Average wager": ("average_wager", headline, "× the {unit}"),
    "Element of risk": ("element_of_risk", headline_percent, "of all that is bet"),
    "Standard deviation": ("standard_deviation", headline, "a round"),
    _FOLDED: ("fold_rate", headline_percent, "{folds}"),
}
_ALONE = ("Outcome", "Net", "Probability", "Frequency", "Return")
_BESIDE = ("Outcome", "A net", "A probability", "A return", "B net", "B probability", "B return", "B − A")
Keyed = dict[tuple[str, int], Outcome]


class ReturnsPage(AnalyzerPage):
    def build(self) -> None:
        self._tables: dict[str, PayTable] = {}
        self.bet, self.other = combo("Bet", ()), combo("Compare with", ())
        self.other.setMaximumWidth(260)
        self.figures = {caption: Figure(caption) for caption in (*_FIGURES, _WITH_ENVY, _BREAK_EVEN)}
        self.prizes = PrizeFields()
        self.prizes.changed.connect(self._show)
        self.warning, self.footnote = label("", "wrong", wrap=True), label("", "muted", wrap=True)
        self.grid = Grid("Return table", _ALONE, empty="The return table appears once it is worked out.")
        controls = row(label("Bet", "muted"), self.bet, 10, label("Compare with", "muted"), self.other, None)
        figures = row(*((figure, 1) for figure in self.figures.values()))
        body = (figures, self.task, self.warning, (self.grid, 1), self.footnote)
        self.setLayout(column(controls, self.prizes, *body, margin=12))
        self.bet.activated.connect(lambda _: self._show())
        self.other.activated.connect(lambda _: self.refresh())

    def refresh(self) -> None:
        tables = paytable.available(self.game.pay_form)[0]
        self._tables = {f"{table.game}/{table.key}": table for table in tables if table.key != self.table.key}
        refill(self.bet, bet_choices(self.game, self.table))
        nothing = "No other table" if self._tables else "None yet: save one in Pay table"
        refill(self.other, [(nothing, ""), *((table.name, key) for key, table in self._tables.items())])
        self.other.setEnabled(bool(self._tables))
        self.analyze(self._compared(), self._show)
        self._show()

    def _compared(self) -> list[PayTable]:
        return [self.table, *([self._tables[key]] if (key := self.other.currentData()) else [])]

    def _show(self) -> None:
        tables, name = self._compared(), self.bet.currentData()
        ready = all(table in self.analyses for table in tables)
        usual = self._priced(tables[0], Conditions()) if ready else None
        conditions = self.prizes.conditions(usual) if usual else Conditions()
        self.prizes.setVisible(bool(usual))
        priced = [self._priced(table, conditions) for table in tables] if ready and conditions else []
        self._show_prizes([each for each in priced if each])
        if not priced:
            for figure in self.figures.values():
                figure.show_value("–")
            self.grid.show_rows((), headings=_BESIDE if len(tables) > 1 else _ALONE)
            self.warning.hide()
            self.footnote.clear()
            return
        analyses = [
            {**self.analyses[table], **({name: prize.own_hand} if prize else {})}
            for table, prize in zip(tables, priced, strict=True)
        ]
        bets = [analysis[name] for analysis in analyses if name in analysis]
        unit = unit_of(self.game, name)
        self._show_figures(bets, unit)
        warnings = [advantage(self.game, each, table.name) for each, table in zip(analyses, tables, strict=True)]
        self.warning.setText("\n".join(filter(None, warnings)))
        self.warning.setVisible(any(warnings))
        ties = f" {TIES_NOTE}" if depends_on_ties(self.game, name) else ""
        if len(bets) == 1:
            counts = combinations(self.game, tables[0], name, bets[0])
            headings = (*_ALONE[:2], "Combinations", *_ALONE[2:]) if counts else _ALONE
            self.grid.show_rows(_as_sampled(_alone(bets[0], counts), bets), headings=headings)
            lacking = f"{tables[1].name} does not offer this bet. " if len(tables) > 1 else ""
            result = f"Exact return: {bets[0].expected}" if bets[0].exact else _estimated(bets)
            basis = f"With {self.game.analyzed_with}, in units of the {unit}."
            self.footnote.setText(f"{lacking}{basis}{ties} {result}")
        else:
            self.grid.show_rows(_as_sampled(_beside(*bets), bets), headings=_BESIDE)
            ours, theirs = (self.analyses[table] for table in tables)
            differing = ", ".join(
                self.game.section_title(bet) for bet in {**ours, **theirs} if ours.get(bet) != theirs.get(bet)
            )
            self.footnote.setText(
                f"A is {tables[0].name} and B is {tables[1].name}, with {self.game.analyzed_with}, in units of "
                f"the {unit}.{ties} ▲ and ▼ mark where B is higher or lower. "
                f"They differ on: {differing or 'no bet'}. "
                f"{_estimated(bets)}".rstrip()
            )

    def _priced(self, table: PayTable, conditions: Conditions) -> PrizeReturn | None:
        return prize_returns(self.game, table, self.analyses[table], conditions).get(self.bet.currentData())

    def _show_prizes(self, priced: Sequence[PrizeReturn]) -> None:
        """These take the tiles of the two figures that say nothing of a bet with no decisions."""
        envy = [headline_percent(-each.expected) for each in priced] if priced and priced[0].envy_each else []
        meters = [dollars(round(each.break_even)) for each in priced if each.break_even is not None]
        for caption, values, note in (
            (_WITH_ENVY, envy, f"{percent(priced[0].envy_each)} a player" if envy else ""),
            (_BREAK_EVEN, meters, "the bet is fair from here"),
        ):
            self.figures[caption].setVisible(bool(values))
            if values:
                self.figures[caption].show_value(values[0], f"B: {values[1]}" if values[1:] else note)
        for caption in ("Average wager", "Element of risk"):
            self.figures[caption].setVisible(not priced)

    def _show_figures(self, bets: Sequence[BetAnalysis], unit: str) -> None:
        folds = [percent(chance, 2) for name, _, chance in bets[0].outcomes[::-1] if name.startswith("fold")]
        for caption, (attribute, spell, meaning) in _FIGURES.items():
            first, *other = (getattr(bet, attribute) for bet in bets)
            note = meaning.format(unit=unit, folds=" + ".join(folds) if 1 < len(folds) < 3 else "of all hands")
            if not bets[0].exact:
                note = f"estimate, {note}"
            if other:
                note = f"B: {spell(other[0])} {change(first, other[0]) or '='}"
            self.figures[caption].show_value(spell(first), note)
        self.figures[_FOLDED].setVisible(any(bet.fold_rate for bet in bets))


def _estimated(bets: Sequence[BetAnalysis]) -> str:
    return next((f"The house edge is {estimate_note(bet)}." for bet in bets if not bet.exact), "")


def _as_sampled(rows: list[Sequence[Cell | str]], bets: Sequence[BetAnalysis]) -> list[Sequence[Cell | str]]:
    """A cell's tip gives its exact value, which an estimate does not have."""
    if all(bet.exact for bet in bets):
        return rows
    return [
        [cell._replace(tip="An estimate") if isinstance(cell, Cell) and cell.tip else cell for cell in cells]
        for cells in rows
    ]


def _alone(bet: BetAnalysis, counts: Sequence[int] | None) -> list[Sequence[Cell | str]]:
    rows: list[Sequence[Cell | str]] = []
    for outcome in bet.outcomes:
        net, chance, worth = _cells(outcome)
        frequency = Cell(one_in(outcome.probability), chance.value, "muted")
        rows.append((outcome_label(outcome.name), net, chance, frequency, worth))
    rows.append((Cell("Total", tone="fair"), "", _total(Fraction(1), 8), "", _total(bet.expected)))
    if not counts:
        return rows
    cells = (*(Cell(f"{count:,}", count) for count in counts), Cell(f"{sum(counts):,}", tone="fair"))
    return [(*row[:2], cell, *row[2:]) for row, cell in zip(rows, cells, strict=True)]


def _beside(first: BetAnalysis, second: BetAnalysis) -> list[Sequence[Cell | str]]:
    ours, theirs = _keyed(first), _keyed(second)
    order, place = list(ours), 0
    for key in theirs:  # an outcome that only B has goes after the one that it follows there
        if key not in ours:
            order.insert(place, key)
        place = order.index(key) + 1
    rows: list[Sequence[Cell | str]] = []
    for key in order:
        a, b = ours.get(key), theirs.get(key)
        cells = _cells(b)
        if a and b:
            cells = [_marked(*each) for each in zip(cells, _values(a), _values(b), strict=True)]
            if a.net != b.net:  # the cause, of which the other differences are effects
                cells[0] = cells[0]._replace(tone="fair", filled=True)
        difference = _values(b)[-1] - _values(a)[-1]
        rows.append((outcome_label(key[0]), *_cells(a), *cells, exact(difference) if difference else "="))
    totals = (_total(value) for value in (first.expected, second.expected, second.expected - first.expected))
    return [*rows, (Cell("Total", tone="fair"), "", "", next(totals), "", "", *totals)]


def _keyed(bet: BetAnalysis) -> Keyed:
    """Two outcomes may share a name and differ in their net."""
    seen: Counter[str] = Counter()
    keyed = {}
    for outcome in bet.outcomes:
        keyed[outcome.name, seen[outcome.name]] = outcome
        seen[outcome.name] += 1
    return keyed


def _values(outcome: Outcome | None) -> tuple[Fraction, ...]:
    return (outcome.net, outcome.probability, outcome.net * outcome.probability) if outcome else (Fraction(),)


def _cells(outcome: Outcome | None) -> list[Cell]:
    if not outcome:
        return [Cell("–", tone="muted")] * 3
    net, chance, worth = _values(outcome)
    return [Cell(net_units(net), float(net)), exact(chance, 8, signed=False), exact(worth)]


def _marked(cell: Cell, before: Fraction, after: Fraction) -> Cell:
    return cell._replace(text=f"{change(before, after)} {cell.text}".strip())


def _total(value: Fraction, places: int = 6) -> Cell:
    """With no value to sort by, it stays at the foot."""
    return exact(value, places, signed=places == 6)._replace(value=None, tone="fair")
