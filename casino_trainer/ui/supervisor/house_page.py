"""The house profile: the casino's name, its games and their pay tables, and the sign-off's checklist."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QPlainTextEdit

from casino_trainer.classroom.profile import MAX_NAME_LENGTH, HouseProfile, house_profile, set_house_profile
from casino_trainer.core.errors import TrainerError
from casino_trainer.core.money import dollars
from casino_trainer.engine import paytable
from casino_trainer.engine.paytable import PayTable
from casino_trainer.games import DEFAULT_GAME, all_games, find_game
from casino_trainer.log.dealer_figures import Scope
from casino_trainer.log.sign_offs import checklist, set_checklist
from casino_trainer.log.store import Log
from casino_trainer.ui.records.records_page import Page
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets.basics import (
    button,
    column,
    combo,
    label,
    literal,
    panel,
    row,
    save_or_discard,
    scrolled,
    set_role,
)
from casino_trainer.ui.widgets.forms import entry

type _Tables = dict[str, list[PayTable]]


class HousePage(Page):
    filtered = False

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._offered: _Tables = {}
        self._saved: object = None
        self._last_ticked = ""
        self.name = entry("The casino's name", hint="It is printed on sign-offs")
        self.name.setMaxLength(MAX_NAME_LENGTH)
        self.games: dict[str, QCheckBox] = {}
        self.tables: dict[str, QComboBox] = {}
        floor = QGridLayout()
        floor.setColumnStretch(1, 1)
        for place, game in enumerate(all_games()):
            floor.addWidget(self.games.setdefault(game.id, QCheckBox(literal(game.name))), place, 0)
            if game.pay_form:
                floor.addWidget(
                    box := self.tables.setdefault(game.id, combo(f"{game.name}: pay table", ())), place, 1
                )
                box.setEnabled(False)
                self.games[game.id].toggled.connect(box.setEnabled)
                self.games[game.id].clicked.connect(partial(self._ticked, game.id))
                box.activated.connect(self._mark_unsaved)
            self.games[game.id].clicked.connect(self._mark_unsaved)
        self.checklist = QPlainTextEdit()
        self.checklist.setAccessibleName("The practical checklist")
        self.checklist.setTabChangesFocus(True)
        self._limits, self.message = label("", "muted", wrap=True), label("", "muted", wrap=True)
        self.save_button = button("Save the house profile", self._save, "primary")
        settings = button("Open Settings", lambda: state.go_to.emit("settings"))
        self.enter_button = button("Enter a pay table…", self._enter_table)
        for each in (settings, self.enter_button):  # they lead to screens that a sample does not have
            each.setEnabled(not state.log.is_sample)
        self.name.textEdited.connect(self._mark_unsaved)
        self.checklist.textChanged.connect(self._mark_unsaved)
        note = label("Tick your games, and choose each one's table.", "muted", wrap=True)
        top = row((column(label("Games and pay tables", "heading"), note, spacing=3), 1), self.enter_button)
        left = panel(column(top, (scrolled(column(floor, None)), 1), margin=14))
        right = column(
            panel(column(label("The casino's name", "heading"), self.name, margin=14)),
            panel(
                row(
                    (column(label("Limits, rack and procedure", "heading"), self._limits, spacing=3), 1),
                    settings,
                    margin=14,
                )
            ),
            (
                panel(
                    column(label("The sign-off's checklist, one item a line", "heading"), self.checklist, margin=14)
                ),
                1,
            ),
            spacing=10,
        )
        self.setLayout(
            column(
                (row((left, 1), (right, 1), spacing=10), 1), row((self.message, 1), self.save_button), spacing=10
            )
        )

    @staticmethod
    def read(log: Log, scope: Scope) -> tuple[HouseProfile, _Tables, list[str]]:
        profile, offered = house_profile(log), {}
        for game in all_games():
            if game.pay_form:
                tables, own = paytable.available(game.pay_form)[0], profile.paytables.get(game.id)
                offered[game.id] = [own, *tables] if own and own not in tables else tables
        return profile, offered, checklist(log)

    def fill(self, found: tuple[HouseProfile, _Tables, list[str]]) -> None:
        if self._unsaved:  # what has been typed stays
            return
        self._saved = None
        profile, self._offered, items = found
        house = profile.house
        self.name.setText(profile.name)
        self._limits.setText(
            f"Bets of {dollars(house.table_minimum)} to {dollars(house.table_maximum)}, with"
            f" {len(house.rack)} chips in the rack."
        )
        self.checklist.setPlainText("\n".join(items))
        for game, box in self.games.items():
            box.setChecked(game in profile.games)
        for game, tables in self._offered.items():
            own, choice = profile.paytables.get(game), self.tables[game]
            choice.clear()
            edited = [table.name for table in tables[1:]].count(tables[0].name)
            choice.addItems([f"{t.name} (as last saved here)" if edited and t is own else t.name for t in tables])
            choice.setCurrentIndex(tables.index(own) if own else 0)
        self._saved = self._entries()

    def may_leave(self) -> bool:
        if not self._unsaved:
            return True
        save = save_or_discard(self, "Save the house profile?", "You have changed it, and it is not saved.")
        if save:
            self._save()
        return save is False or not self._unsaved

    @property
    def _unsaved(self) -> bool:
        return self._saved not in (None, self._entries())

    def _mark_unsaved(self) -> None:
        if self._saved is not None:  # or it is being filled
            self.message.setText("△ Not saved yet." if self._unsaved else "")
            set_role(self.message, "changed")

    def _ticked(self, game: str, _checked: bool = False) -> None:
        self._last_ticked = game

    def _enter_table(self) -> None:
        """For the game that was last ticked, or else the house's first."""
        ticked = (game for game in (self._last_ticked, *self.tables) if game and self.games[game].isChecked())
        self.state.enter_paytable.emit(find_game(next(ticked, DEFAULT_GAME)))

    def _entries(self) -> object:
        ticks = [box.isChecked() for box in self.games.values()]
        return (
            self.name.text(),
            ticks,
            [box.currentIndex() for box in self.tables.values()],
            self.checklist.toPlainText(),
        )

    def _save(self) -> None:
        log, games = self.state.log, tuple(game for game, box in self.games.items() if box.isChecked())
        tables = {
            game: self._offered[game][self.tables[game].currentIndex()] for game in games if game in self.tables
        }
        try:
            with log.writing():
                set_house_profile(log, HouseProfile(self.name.text(), games, tables, log.house()))
                set_checklist(log, self.checklist.toPlainText().splitlines())
        except TrainerError as error:
            self.message.setText(f"✗ {error}")
            set_role(self.message, "wrong")
            return
        self.message.setText("✓ Saved. It is now the default here, and on each of a class's PCs.")
        set_role(self.message, "right")
        self._saved = None
        self.state.follow_house()
        self.changed.emit()
