"""The strategy card, on the screen and as a page to print."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from casino_trainer.analyzer.figures import EXCEPTIONS_HEADING, card_cost, card_exceptions, card_title
from casino_trainer.analyzer.solver import Rule, StrategyCard
from casino_trainer.core.cards import parse_cards
from casino_trainer.core.money import spell_odds
from casino_trainer.engine.paytable import PayTable, title
from casino_trainer.ui.analyzer import work
from casino_trainer.ui.analyzer.analyzer_page import AnalyzerPage
from casino_trainer.ui.analyzer.card_pickers import CardRow
from casino_trainer.ui.analyzer.columns import Columns
from casino_trainer.ui.widgets.basics import button, column, combo, label, panel, row, set_role
from casino_trainer.ui.widgets.file_dialogs import file_to_save
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.strategy_chart import EDITIONS, chart_grid

_PANEL_WIDTH, _CARD_WIDTH = 420, 28


class StrategyPage(AnalyzerPage):
    def build(self) -> None:
        self._cards: dict[tuple[PayTable, bool], StrategyCard | None] = {}
        self._with_two_cards: set[str] = set()  # games
        self.edition = combo("Which card", EDITIONS)
        self.edition.currentIndexChanged.connect(lambda: self.refresh())
        self.heading, self.cost = label("", "title"), label("", "muted", wrap=True)
        self.saved = label(wrap=True)
        self.save = button("Save as PDF…", self._save, "primary")
        self.sections = Columns(_PANEL_WIDTH)
        self.sections.area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.sections.area.setAccessibleName("Strategy card")
        top = row((column(self.heading, self.cost, spacing=2), 1), self.edition, self.save)
        self.setLayout(column(top, self.saved, self.task, (self.sections, 1), margin=12))

    def refresh(self) -> None:
        game, table = self.game, self.table
        card = self._cards.get(self._wanted)
        self.task.clear()
        self.heading.setText(card_title(game, card) if card else f"{game.name} strategy")
        self.edition.setVisible(game.id in self._with_two_cards)
        self.save.setEnabled(bool(card))
        self.saved.hide()
        self.sections.show_panels(self._panels(card) if card else ())
        if card:
            self.cost.setText(f"{table.name} pay table. {card_cost(game, card)}")
            self.cost.setToolTip("" if card.standard_error else f"Exactly {card.cost}")
        elif self._wanted in self._cards:
            self.cost.setText("One page cannot hold this game's strategy. The Hand tab ranks any hand's plays.")
        else:
            self.cost.setText(f"{table.name} pay table.")
            self.task.run(
                "Making the card…", partial(work.strategy_card, *self._wanted), self._made, in_process=True
            )

    @property
    def _wanted(self) -> tuple[PayTable, bool]:
        """The table, and whether the card is for a beginner."""
        return self.table, self.game.id in self._with_two_cards and self.edition.currentData() == "beginner"

    def _made(self, card: StrategyCard | None) -> None:
        self._cards[self._wanted] = card
        if card and card.edition:
            self._with_two_cards.add(self.game.id)
        self.refresh()

    def _panels(self, card: StrategyCard) -> list[QWidget]:
        section = partial(_chart, card.columns) if card.columns else self._section
        panels = [section(heading, rules) for heading, rules in card.sections.items()]
        if card.notes:
            notes = (label(note, "muted", wrap=True) for note in card.notes)
            panels.append(panel(column(label("How to read the card", "heading"), *notes, None, margin=14)))
        if card.exceptions:
            exceptions = (label(sentence, wrap=True) for sentence in card_exceptions(self.game, card))
            panels.append(panel(column(label(EXCEPTIONS_HEADING, "heading"), *exceptions, None, margin=14)))
        for bet, lines in self.table.sections.items():
            pays = (row(label(title(line)), None, label(spell_odds(odds))) for line, odds in lines.items())
            panels.append(
                panel(column(label(f"{self.game.section_title(bet)} pays", "heading"), *pays, None, margin=14))
            )
        return panels

    def _section(self, heading: str, rules: Sequence[Rule]) -> QWidget:
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        for place, rule in enumerate(rules):
            grid.addWidget(label(str(place + 1), "changed"), place, 0, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(label(rule.text, wrap=True), place, 1)
            grid.addWidget(CardRow(self.state, parse_cards(rule.example), _CARD_WIDTH), place, 2)
        return panel(column(label(heading, "heading", wrap=True), grid, None, margin=14))

    def _save(self) -> None:
        table, beginner = self._wanted
        name = f"{table.game}-{table.key}-{'beginner' if beginner else 'strategy'}.pdf"
        path = file_to_save(self, "Save the strategy card", name)
        if not path or not (card := self._cards[table, beginner]):
            return
        self._say("Writing the page…", "muted")
        Job(
            self,
            partial(work.write_card, path, table, card),
            lambda _: self._say(f"✓ Saved {path}. It prints on one page.", "right"),
            failed=lambda error: self._say(f"✗ {error}", "wrong"),
            in_process=True,
        )

    def _say(self, text: str, role: str) -> None:
        self.saved.setText(text)
        set_role(self.saved, role)
        self.saved.show()


def _chart(columns: Sequence[str], heading: str, rules: Sequence[Rule]) -> QWidget:
    return panel(column(label(heading, "heading"), chart_grid(columns, rules), None, margin=14))
