"""F1: the rules of the game in hand, its hand chart, the keys and a glossary."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QTabWidget, QWidget

from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.placard import placard
from casino_trainer.engine.shared_layout.layout_game import LayoutGame
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import AnyGame, house_game, rules_card_at
from casino_trainer.games.lesson_books import lesson_book
from casino_trainer.training.flow.question_flow import QuestionFlow
from casino_trainer.training.lessons.key_guide import key_guide
from casino_trainer.training.lessons.syllabus import glossary_for
from casino_trainer.ui.help.chart import HandChart
from casino_trainer.ui.help.printing import print_handout
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.sitting.runner import Runner
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import Item, button, column, label, panel, row, scrolled
from casino_trainer.ui.widgets.grid import Grid
from casino_trainer.ui.widgets.pickers import GamePicker


def open_help(screen: QWidget, state: AppState) -> HelpDialog:
    """For the game that a screen is dealing or has picked, or else the one last chosen."""
    runner, picker = _on_show(screen, Runner), _on_show(screen, GamePicker)
    flow = runner.flow if runner else None
    game = picker.game if picker else getattr(flow, "game", None) or state.chosen_game
    rules = picker.rules if picker else state.rules_for(game)
    note, keys_only = "", False
    if isinstance(flow, QuestionFlow):
        if flow.offered:
            game, rules = flow.offered[0].deal.game, flow.offered[0].deal.rules
        if keys_only := not flow.corrects:
            note = "During a test, only the keys are shown."
        elif flow.count_as_hinted() and flow.pauses_by_hand:
            note = "The answer in hand will count as hinted."
    if flow:
        flow.step_away(out_of_sight=False)
    dialog = HelpDialog(screen, game, rules, state.preferences.four_colour, note, keys_only=keys_only)
    dialog.open()
    return dialog


class HelpDialog(QDialog):
    def __init__(
        self, parent: QWidget, game: AnyGame, rules: Rules, four_colour: bool, note: str, *, keys_only: bool
    ) -> None:
        super().__init__(parent)
        self.tabs = QTabWidget()
        if not keys_only:
            self.tabs.addTab(_rules(game, rules), "Rules")
            if chart := lesson_book(game).chart:
                self.tabs.addTab(panel(column(HandChart(chart, four_colour), margin=8), ""), "Hands")
            if isinstance(game, LayoutGame):
                self.tabs.addTab(_crib(game, rules), "By heart")
        self.tabs.addTab(_keys(game), "Keys")
        close = button("Close  (Esc)", self.accept, "primary")
        close.setDefault(True)
        buttons: list[Item] = [close]
        if not keys_only:
            self.glossary = _Glossary(glossary_for(game, rules))
            self.tabs.addTab(self.glossary, "Glossary")
            buttons.insert(0, button("Print a handout", lambda: print_handout(parent, game, rules)))
        foot = row(label(note or "← and → change the page.", "muted"), None, *buttons)
        self.setLayout(column(label(game.name, "title"), (self.tabs, 1), foot, margin=16))
        self.setWindowTitle("Help")
        self.resize(QSize(theme.px(1000), theme.px(620)).boundedTo(parent.window().size()))
        self.tabs.tabBar().setFocus()
        self.finished.connect(self.deleteLater)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F1:
            self.accept()
        else:
            super().keyPressEvent(event)


class _Glossary(QWidget):
    def __init__(self, terms: list[Term]) -> None:
        super().__init__()
        self._terms, self.search, self._page = terms, QLineEdit(), scrolled(column())
        self.search.setPlaceholderText("Find a word")
        self.search.setAccessibleName("Find a word")
        self.search.textChanged.connect(self._list)
        self.setLayout(column(self.search, (self._page, 1), margin=8))
        self._list("")

    def _list(self, wanted: str) -> None:
        self.found = [
            term for term in self._terms if wanted.strip().casefold() in f"{term.word} {term.meaning}".casefold()
        ]
        rows = _rows((term.headword, term.meaning) for term in self.found)
        body = rows if self.found else label("No word matches. Try fewer letters.", "muted")
        self._page.setWidget(panel(column(body, None), ""))


def _rows(pairs: Iterable[tuple[str, str]]) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(theme.px(16))
    grid.setVerticalSpacing(theme.px(8))
    for place, (name, meaning) in enumerate(pairs):
        grid.addWidget(label(name, "strong"), place, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(label(meaning, wrap=len(meaning) > 14), place, 1)
    grid.setColumnStretch(1, 1)
    return grid


def _rules(game: AnyGame, rules: Rules) -> QWidget:
    paragraphs = [label(text, wrap=True) for text in rules_card_at(game, rules)]
    for paragraph in paragraphs:
        paragraph.setFont(theme.font(theme.px(16)))
    pays: list[Item] = []
    for section in (
        placard(house_game(game).wagers_at(rules.pays), rules, rules.pays.name) if rules.paytable else ()
    ):
        pays += [label(section.heading, "heading"), _rows(section.rows)]
    words = column(*paragraphs, None, spacing=16)
    page = scrolled(
        row((words, 2), *([(panel(column(*pays, None, margin=14)), 1)] if pays else []), spacing=24, margin=12)
    )
    page.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # so that the arrow keys scroll it
    return page


def _crib(game: LayoutGame, rules: Rules) -> QWidget:
    headings, *rows = game.crib(rules.pays)
    grid = Grid("Figures to know by heart", headings)
    grid.show_rows(rows)
    return panel(column(grid, margin=8), "")


def _keys(game: AnyGame) -> QWidget:
    groups = (
        panel(column(label(heading, "heading"), _rows(keys), None, spacing=14, margin=16))
        for heading, keys in key_guide(game).items()
    )
    note = label(
        "Every key is printed on its button, and each can be clicked. So can the cards, bets and chips.",
        "muted",
        wrap=True,
    )
    return scrolled(column(row(*((group, 1) for group in groups)), note, None, margin=12, spacing=14))


def _on_show[T: QWidget](screen: QWidget, kind: type[T]) -> T | None:
    found: Iterable[T] = screen.findChildren(kind)
    return next((each for each in found if each.isVisible()), None)
