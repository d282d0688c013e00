"""Pick cards, and see every way to play them ranked."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit

from casino_trainer.analyzer.figures import decimal, net_units, one_in, outcome_label, percent
from casino_trainer.analyzer.solver import Outcome, Solver, ValuedAction, prepared
from casino_trainer.core.cards import Card, show, spell, without
from casino_trainer.core.errors import InputError
from casino_trainer.core.money import currency
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.reports.cells import counted
from casino_trainer.reports.charts import Bar, BarChart
from casino_trainer.ui.analyzer import work
from casino_trainer.ui.analyzer.analyzer_page import WORKING, AnalyzerPage, exact, refill, unit_of
from casino_trainer.ui.analyzer.card_pickers import Deck, HandStrip
from casino_trainer.ui.analyzer.decisions import HAND, ZONES, DecisionForm, Laid, decisions, play_words, set_up
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import button, column, combo, label, row, set_role
from casino_trainer.ui.widgets.chart_view import ChartView
from casino_trainer.ui.widgets.grid import Cell, Grid

_FIRST_PAINT_MS = 60  # loading NumPy meanwhile would slow it
_FEW_PLAYS, _CHART_HEIGHT = 4, 150
_CHART_FROM = {True: 600, False: 800}  # the page's height, with a few plays or with many


class HandPage(AnalyzerPage):
    def build(self) -> None:
        self._decisions: list[DecisionForm] = []
        self._laid: Laid = {}
        self._zone = HAND  # where the next card goes
        self._solver: tuple[PayTable, Solver] | None = None
        self._position: Position | None = None
        self._played: tuple[PayTable, int, Laid, int, Position] | None = None
        self._options: Sequence[ValuedAction] = ()
        self.street, self.bets = combo("Decision", ()), combo("Bets so far", ())
        self.deal, self.clear = button("Deal a hand", self._deal, "primary"), button("Clear", lambda: self._lay({}))
        self.felt, self.deck = HandStrip(self.state), Deck(self.state)
        self.fields = {zone: self._field(zone) for zone in ZONES}
        self.headline, self.detail = label("", "title", wrap=True), label("", "muted", wrap=True)
        self.options = Grid("Plays, the best first", ("Play", "Value", "Gives up"), empty="Every play, ranked.")
        self.outcomes = Grid(
            "Outcomes of the chosen play",
            ("Outcome", "Net", "Chance"),
            empty="Choose a play to see how it can end.",
        )
        self.chart = ChartView(empty="")
        self.chosen = label("", "heading", wrap=True)
        controls = row(self.street, None, self.clear, self.deal)
        left = column(
            controls, (self.felt, 4), row(*((f, 1) for f in self.fields.values()), self.bets), (self.deck, 5)
        )
        words = column(self.headline, self.detail, spacing=2)
        right = column(words, self.task, (self.options, 1), self.chosen, (self.outcomes, 1), self.chart)
        self.setLayout(row((left, 11), (right, 9), spacing=16, margin=12))
        self.street.activated.connect(self._street_chosen)
        self.bets.activated.connect(lambda _: self._rank())
        self.felt.clicked.connect(self._place_clicked)
        self.deck.clicked.connect(self._card_clicked)
        self.options.selected.connect(self._show_chosen)

    @property
    def decision(self) -> DecisionForm:
        return self._decisions[self.street.currentIndex()]

    def refresh(self) -> None:
        if not self._decisions or self.decision.game is not self.game:
            self._decisions, self._laid = decisions(self.game), {}
            refill(self.street, [(decision.title, decision.title) for decision in self._decisions])
            self.street.setCurrentIndex(0)
            self.street.setVisible(len(self._decisions) > 1)
            self._street_chosen()
        if not self._solver or self._solver[0] != self.table:
            self._solver = None
            job = partial(work.prepared_if_quick, self.game, self.table)
            self.task.run("Getting ready…", job, self._prepared, pause=_FIRST_PAINT_MS)
        self._read()

    def show_position(self, position: Position) -> None:
        """Until its cards are changed, it is ranked as it stands, with whatever the felt has no place for."""
        self.refresh()
        place, laid, bets = set_up(self._decisions, position)
        self.street.setCurrentIndex(place)
        self._street_chosen()
        self.bets.setCurrentIndex(bets)
        self._played = self.table, place, laid, bets, position
        self._lay(laid)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_height()

    def _share_height(self) -> None:
        """A short list of plays leaves room for a chart."""
        few = 0 < len(self._options) <= _FEW_PLAYS
        grid = self.options
        needed = (
            grid.horizontalHeader().sizeHint().height() + grid.verticalHeader().length() + 2 * grid.frameWidth()
        )
        grid.setMaximumHeight(needed if few else self.maximumHeight())
        self.chart.setFixedHeight(theme.px(_CHART_HEIGHT))
        self.chart.setVisible(bool(self._options) and self.height() >= theme.px(_CHART_FROM[few]))

    def _prepared(self, solver: Solver | None) -> None:
        if solver:
            self._solver = self.table, solver
            self._read()
        else:
            self.task.run(WORKING, partial(prepared, self.game, self.table), self._prepared, in_process=True)

    def _field(self, zone: str) -> QLineEdit:
        field = QLineEdit()
        field.setAccessibleName(zone)
        field.setPlaceholderText(zone)
        field.setToolTip(f"{zone}: type cards like As 10d 2c, and a joker as Jo")
        field.setMaxLength(80)
        field.textEdited.connect(lambda _: self._read())
        field.editingFinished.connect(lambda: self._read(finished=True))
        return field

    def _street_chosen(self, _index: int = 0) -> None:
        decision = self.decision
        refill(self.bets, [(decision.spell_bets(bets), place) for place, bets in enumerate(decision.bets)])
        self.bets.setVisible(len(decision.bets) > 1)
        for zone, field in self.fields.items():
            field.setVisible(zone in decision.room)
        self._zone = HAND
        self._lay({zone: self._laid.get(zone, ())[:room] for zone, room in decision.room.items()})

    def _deal(self) -> None:
        self._lay(self.decision.dealt(self.state.chance, self.table))

    def _card_clicked(self, card: Card, taken: bool) -> None:
        if taken:
            self._put_back(next(zone for zone, cards in self._laid.items() if card in cards), card)
        elif zone := self.decision.next_zone(self._laid, self._zone):
            self._lay({**self._laid, zone: (*self._laid[zone], card)})
        else:
            self._say(self.headline.text(), "Every place is taken. Click a card on the felt to put it back.")

    def _place_clicked(self, zone: str, place: int) -> None:
        if place < len(self._laid[zone]):
            self._put_back(zone, self._laid[zone][place])
        else:
            self._zone = zone
            self._lay(self._laid)

    def _put_back(self, zone: str, card: Card) -> None:
        self._zone = zone
        self._lay({**self._laid, zone: without(self._laid[zone], (card,))})

    def _lay(self, laid: Laid) -> None:
        for zone, field in self.fields.items():
            field.setText(spell(laid.get(zone, ())))
        self._read()

    def _read(self, finished: bool = False) -> None:
        """The fields are the one record of the cards."""
        decision = self.decision
        try:
            self._laid = decision.read({zone: field.text() for zone, field in self.fields.items()}, finished)
        except InputError as error:
            self._refuse(error)
        else:
            self.felt.lay(decision.room, self._laid, decision.next_zone(self._laid, self._zone))
            self.deck.lay(decision.game.jokers, self._laid)
            self._rank()

    def _rank(self) -> None:
        decision = self.decision
        if lacking := decision.lacking(self._laid):
            self._show(None, ())
            self._say(
                f"Pick {counted(lacking, 'card')}", "Click them in the deck, type them like As 10d, or deal a hand."
            )
        elif not self._solver:
            self._show(None, ())
            self._say("Not ranked yet", "The plays appear once this pay table is worked out.")
        else:
            try:
                position = self._position_laid()
            except InputError as error:
                self._refuse(error)
                return
            same = position == self._position
            self._show(position, self._options if same else self._solver[1].advise(position, outcomes=True))
            ties = sum(option.value == self._options[0].value for option in self._options[1:])
            tied = f"{ties} other play{' ties' if ties == 1 else 's tie'} with it. " * bool(ties)
            unit = f"Values are the whole round's net for each {currency()}1 of the {unit_of(decision.game)}."
            self._say(self._words(self._options[0]), tied + unit)

    def _position_laid(self) -> Position:
        bets = self.bets.currentIndex()
        if self._played and self._played[:-1] == (self.table, self.street.currentIndex(), self._laid, bets):
            return self._played[-1]
        return self.decision.position(self._laid, self.decision.bets[bets], self.table)

    def _refuse(self, error: InputError) -> None:
        self._show(None, ())
        self._say("Check the cards", f"✗ {error}", "wrong")

    def _show(self, position: Position | None, options: Sequence[ValuedAction]) -> None:
        if options is not self._options:
            self._position, self._options = position, options
            self.options.show_rows([self._row(option) for option in options])
            self.options.select(0)
        self._share_height()
        self._show_chosen()

    def _row(self, option: ValuedAction) -> list[Cell]:
        cost = self._options[0].value - option.value
        gives_up = Cell(decimal(cost), float(cost)) if cost else Cell("✓ Best", 0, "good")
        return [Cell(self._words(option)), exact(option.value), gives_up]

    def _show_chosen(self) -> None:
        option = None if self.options.key is None else self._options[self.options.key]
        piles = self.game.moves(self._position)[0].piles if option and self._position else None
        self.felt.mark_thrown(option.action.cards if option else (), piles[0] if piles else "Throw")
        self.chosen.setVisible(bool(option))
        if option:
            thrown = f", throw {show(option.action.cards)}" if option.action.cards and not piles else ""
            self.chosen.setText(self._words(option) + thrown)
        outcomes = [outcome for outcome in (option.outcomes if option else ()) if outcome.probability]
        self.chart.show_chart(BarChart("How the round ends", _endings(outcomes)))
        self.outcomes.show_rows(
            [
                (
                    outcome_label(name),
                    Cell(net_units(net), float(net)),
                    Cell(percent(chance), float(chance), tip=f"{one_in(chance)}; exactly {chance}"),
                )
                for name, net, chance in outcomes
            ]
        )

    def _words(self, option: ValuedAction) -> str:
        assert self._position
        return play_words(self.decision.game, self._position, option.action)

    def _say(self, headline: str, detail: str, role: str = "muted") -> None:
        self.headline.setText(headline)
        self.detail.setText(detail)
        set_role(self.detail, role)


def _endings(outcomes: Sequence[Outcome]) -> list[Bar]:
    ahead = sum(chance for _, net, chance in outcomes if net > 0)
    behind = sum(chance for _, net, chance in outcomes if net < 0)
    level = 1 - ahead - behind
    return [
        Bar("Ahead", float(ahead), percent(ahead, 2), "good"),
        Bar("Level", float(level), percent(level, 2), "muted"),
        Bar("Behind", float(behind), percent(behind, 2), "bad"),
    ]
