"""Choosing a game and one of its pay tables."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from casino_trainer.classroom.profile import house_profile
from casino_trainer.core.errors import InputError
from casino_trainer.engine import paytable
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import DEFAULT_GAME, AnyGame, all_games, find_game
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import button, column, label, literal, panel, row, scrolled, tell
from casino_trainer.ui.widgets.table_list import TableList

_VALUE = Qt.ItemDataRole.UserRole


class SearchBox(QLineEdit):
    """A field that filters a list, and passes it the arrow keys."""

    def __init__(self, hint: str, results: QListWidget) -> None:
        super().__init__()
        self._results = results
        self.setPlaceholderText(hint)
        self.setAccessibleName(hint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            QApplication.sendEvent(self._results, event)
        else:
            super().keyPressEvent(event)


class GameDialog(QDialog):
    """The games by family, with a search, and the rules card of the one selected.

    `leading` gives the IDs of games to list first, under headings of their own.
    """

    def __init__(
        self,
        parent: QWidget,
        current: AnyGame,
        house_only: bool,
        leading: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        super().__init__(parent)
        self.game = current
        games = [game for game in all_games() if game.pay_form or not house_only]
        groups = [(heading, game) for heading, ids in (leading or {}).items() for game in ids]
        groups += [(game.family, game.id) for game in games]
        headings = list(dict.fromkeys(heading for heading, _ in groups))
        self._headings = {game: heading for heading, game in reversed(groups)}  # the first that has it
        self._games = sorted(games, key=lambda game: headings.index(self._headings[game.id]))
        self.list = QListWidget()
        self.list.setAccessibleName("Games")
        self.search = SearchBox("Search by name, family or rule", self.list)
        self._name, self._rules = label("", "title", wrap=True), label(wrap=True)
        self._choose = button("Choose this game", self.accept, "primary")
        self._choose.setDefault(True)
        card = panel(column(self._name, (scrolled(column(self._rules, None)), 1), margin=18))
        buttons = row(None, button("Cancel", self.reject), self._choose)
        self.setLayout(column(row((column(self.search, self.list), 2), (card, 3), spacing=14), buttons, margin=16))
        self.setWindowTitle("Choose a game")
        self.resize(QSize(theme.px(880), theme.px(540)).boundedTo(parent.window().size()))
        self.search.textChanged.connect(self._filter)
        self.list.currentItemChanged.connect(self._show_rules)
        self.list.itemDoubleClicked.connect(self.accept)
        self._filter("")

    def _filter(self, wanted: str) -> None:
        words = wanted.casefold().split()
        by_name = [g for g in self._games if all(w in f"{g.name} {g.id} {g.family}".casefold() for w in words)]
        found = by_name or [g for g in self._games if all(w in " ".join(g.rules_card()).casefold() for w in words)]
        current = self.game if self.game in found or not found else found[0]
        self.list.clear()
        for family, games in groupby(found, lambda game: self._headings[game.id]):
            heading = QListWidgetItem(family.upper(), self.list)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(theme.font(theme.px(11), True))
            heading.setForeground(QColor(theme.GOLD))
            for game in games:
                item = QListWidgetItem(game.name, self.list)
                item.setData(_VALUE, game.id)
                if game is current:
                    self.list.setCurrentItem(item)
        self._choose.setEnabled(bool(found))
        if not found:
            self._name.setText("No game matches")
            self._rules.setText("Try fewer words.")

    def _show_rules(self, item: QListWidgetItem | None) -> None:
        if item:
            self.game = find_game(item.data(_VALUE))
            self._name.setText(self.game.name)
            self._rules.setText("\n\n".join(self.game.rules_card()))


class GamePicker(QWidget):
    """A game and its pay table. It starts from the user's last choice, or from the game `start_with`."""

    changed = Signal()

    def __init__(self, state: AppState, *, house_only: bool = False, start_with: str = "") -> None:
        super().__init__()
        self._state, self._house_only = state, house_only
        self._tables: list[PayTable] = []
        self._problems: list[InputError] = []
        self._default = 0  # the place of the house's table
        self.game_button = button("", self._ask)
        self.game_button.setAccessibleName("Game")
        self.game_button.setToolTip("Choose a game, or read its rules")
        self.tables = TableList()
        self.warning = button("⚠", self._explain, "danger")
        self.warning.setAccessibleName("Pay tables that cannot be read")
        self.warning.setToolTip("One of your pay tables cannot be read")
        self.setLayout(row(self.game_button, self.tables, self.warning, spacing=6))
        game = find_game(DEFAULT_GAME)
        with suppress(InputError):
            game = find_game(start_with or state.preferences.game)
        self.game = find_game(DEFAULT_GAME) if house_only and not game.pay_form else game
        self._list_tables(state.preferences.paytable if self.game.id == state.preferences.game else "")
        self.tables.activated.connect(lambda _: self.changed.emit())
        state.paytables_changed.connect(self._refresh)

    @property
    def table(self) -> PayTable | None:
        return self._tables[self.tables.currentIndex()] if self._tables else None

    @property
    def rules(self) -> Rules:
        return Rules(self.table, self._state.log.house())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tables.setMaximumWidth(theme.px(170))

    def select(self, game: AnyGame, table_key: str = "") -> None:
        self.game = game
        self._list_tables(table_key)
        self.changed.emit()

    def return_to(self, game_id: str, table_key: str) -> None:
        """An earlier choice. A game that is gone changes nothing, and a table that is gone is the default."""
        with suppress(InputError):
            self.select(find_game(game_id), table_key)

    def select_table(self, game: AnyGame, table: PayTable) -> None:
        """By its contents, as the log knows it."""
        self.game = game
        self._list_tables("")
        self.select(game, next((each.key for each in self._tables if each.digest == table.digest), ""))

    def remember(self) -> None:
        """Make this choice the one that pickers start from."""
        # The default is not kept by name, so that a table which the house sets later takes its place.
        chosen = self.table if self.tables.currentIndex() != self._default else None
        self._state.prefer(game=self.game.id, paytable=chosen.key if chosen else "")

    def leading_games(self) -> dict[str, Sequence[str]]:
        from casino_trainer.log import standings  # it loads every drill

        state, profile = self._state, house_profile(self._state.log)
        own = [*standings.by_game(state.log, state.who.id), state.goal.game] if state.trainee else []
        return {f"At {profile.name}" if profile.name else "The house's games": profile.games, "Your games": own}

    def _ask(self) -> None:
        dialog = GameDialog(self, self.game, self._house_only, self.leading_games())
        if dialog.exec() and dialog.game is not self.game:
            self.select(dialog.game)
        dialog.deleteLater()

    def _refresh(self) -> None:
        before = self.table
        self._list_tables(before.key if before and self.tables.currentIndex() != self._default else "")
        if self.table != before:
            self.changed.emit()

    def _list_tables(self, key: str) -> None:
        self._tables, self._problems = paytable.available(self.game.pay_form) if self.game.pay_form else ([], [])
        own = house_profile(self._state.log).paytables.get(self.game.id)
        if own and own not in self._tables:
            self._tables.insert(0, own)
        self._default = self._tables.index(own) if own else 0
        self.game_button.setText(f"{literal(self.game.name)}  ▾")
        self.tables.list_tables(self._tables, self._default)
        place = self.tables.findData(key)
        self.tables.setCurrentIndex(place if place >= 0 else self._default)
        self.tables.setVisible(bool(self._tables))
        self.warning.setVisible(bool(self._problems))

    def _explain(self) -> None:
        tell(self, "These pay tables cannot be read", "\n\n".join(map(str, self._problems[:8])))
        self._refresh()
