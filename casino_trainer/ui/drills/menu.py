"""The Drills screen's menu: the ladder of the chosen game, its other drills, and the tests."""

from functools import partial
from itertools import chain, repeat

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QProgressBar, QTabBar, QWidget

from casino_trainer.classroom.open_exams import open_exams_for
from casino_trainer.games import find_game
from casino_trainer.log import standings
from casino_trainer.log.class_role import class_role
from casino_trainer.training.audition import programme
from casino_trainer.training.display import seconds
from casino_trainer.training.ladder import Level, Standing, drills, level_for, levels
from casino_trainer.training.skills import SKILLS
from casino_trainer.ui.drills.tiles import Tile, ladder_heading, tile_grid
from casino_trainer.ui.shell.app_state import AppState, PracticeWanted
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import button, column, label, panel, row, scrolled
from casino_trainer.ui.widgets.keys import key_name
from casino_trainer.ui.widgets.pickers import GamePicker

_TABS = ("The ladder", "More drills, mock audition and exams")
_NARROWEST_TILE = 262
_KEYS = "1234567890ABCDEFGIJKLNOQRS"  # H, M and P have their own tiles
_TABLE_BLURBS = {  # by whether it is a whole round, and whether it is timed
    (False, False): "Settle every seat of a finished round, with no hurry.",
    (False, True): "Settle every seat in the house's order, against the clock.",
    (True, False): "From the first bet to the last payout, told what comes next.",
    (True, True): "A whole round with nobody to prompt you. Things can go wrong.",
}


class DrillMenu(QWidget):
    level_chosen = Signal(object)
    drill_chosen = Signal(object)  # for the mixed pit: a skill, or None for full tables
    audition_chosen = Signal()
    exam_chosen = Signal(object)
    exam_file_wanted = Signal()
    history_file_wanted = Signal()

    def __init__(self, state: AppState, tab: int = 0) -> None:
        super().__init__()
        self._state, self._filled_for = state, (0, 0)
        self.picker = GamePicker(state)
        self.mixed = QCheckBox("Mixed pit")
        self.mixed.setToolTip("Change the house game and the pay table from round to round")
        self.tiles: list[Tile] = []  # of every tab, since a key works from any
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Kinds of practice")
        self.tabs.setExpanding(False)
        for name in _TABS:
            self.tabs.addTab(name)
        self.tabs.setCurrentIndex(tab)
        self._body = scrolled(column())
        name = self.fontMetrics().elidedText(state.who.name, Qt.TextElideMode.ElideRight, 150)
        who = button(f"Not {name}?", lambda: state.seat(None))
        top = panel(row(self.picker, 6, self.mixed, None, who, margin=6), "bar")
        self._next = column()
        self.setLayout(column(top, column(self._next, self.tabs, (self._body, 1), spacing=6, margin=14), spacing=0))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.picker.changed.connect(self.picker.remember)
        self.picker.changed.connect(self._fill)
        self.tabs.currentChanged.connect(self._show_tab)
        self._pages: list[QWidget] = []
        state.class_news.connect(self._follow_exams)

    def practise(self, wanted: PracticeWanted) -> None:
        if (game := find_game(wanted.game)) is not self.picker.game:
            self.picker.select(game)
        if wanted.level:
            self.level_chosen.emit(levels(game)[wanted.level - 1])
        else:
            asked = wanted.skill and level_for(game, SKILLS.get(wanted.skill), wanted.topic)
            self.level_chosen.emit(asked or self._standing().level)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.tiles and self._filled_for != self._shape:
            self._fill()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if tile := next((tile for tile in self.tiles if name and tile.key == name), None):
            tile.click()
        else:
            event.ignore()

    @property
    def _shape(self) -> tuple[int, int]:
        """The columns that there is room for, and the scale."""
        return max(2, self.width() // theme.px(_NARROWEST_TILE + 8)), theme.px(100)

    def _follow_exams(self) -> None:
        if self.isVisible() and self._state.trainee:
            now = open_exams_for(self._state.log, self._state.who.id)
            if [each[1:] for each in now] != [each[1:] for each in self._exams]:
                self._fill()

    def _standing(self) -> Standing:
        return standings.in_game(standings.by_game(self._state.log, self._state.who.id), self.picker.game.id)

    def _start(self, level: Level) -> None:
        if self.mixed.isChecked() and level.mode == "drill":
            self.drill_chosen.emit(level.skill)
        else:
            self.level_chosen.emit(level)

    def _fill(self) -> None:
        game, place, self._filled_for = self.picker.game, self._standing(), self._shape
        in_the_pit = game.pay_form is not None
        self.mixed.setVisible(in_the_pit)
        self.mixed.setChecked(self.mixed.isChecked() and in_the_pit)
        # A level's key is its number, and past the tenth a letter.
        keys = chain(_KEYS, repeat(""))
        ladder = [self._level_tile(next(keys), level, place) for level in place.levels]
        others = [level_for(game, skill, None) for skill in drills(game)]
        more = [self._level_tile(next(keys), level, place) for level in others if not level.number]
        if in_the_pit:
            blurb = "Full tables, with the game and the pay table changing every round."
            more.append(
                Tile("P", "Deal the whole pit", blurb, "House games", partial(self.drill_chosen.emit, None))
            )
        else:
            blurb = "Open a 2-7 hand history in the PHH format, and push its pot."
            more.append(Tile("H", "A real hand", blurb, "From a file", self.history_file_wanted.emit))
        self._exams = open_exams_for(self._state.log, self._state.who.id)
        tests = self._tests()
        self.tiles = [*ladder, *more, *tests]
        exams = sum(not tile.key for tile in tests)
        self.tabs.setTabText(1, f"{_TABS[1]} ({exams} set)" if exams else _TABS[1])
        self._lay_out(place, ladder, more, tests)

    def _lay_out(self, place: Standing, ladder: list[Tile], more: list[Tile], tests: list[Tile]) -> None:
        if (old := self._next.takeAt(0)) and (widget := old.widget()):
            widget.deleteLater()
            widget.hide()
        self._next.addWidget(self._next_up(place))
        columns, fewer = self._filled_for[0], min(3, self._filled_for[0])
        note = label("No hints, and results only at the end. A supervisor sets exams.", "muted")
        from_file = (
            [] if class_role(self._state.log) else [button("Open an exam file…", self.exam_file_wanted.emit)]
        )
        heading = row(label("Tests", "heading"), 6, note, None, *from_file)
        second = column((tile_grid(more, fewer), 200), heading, (tile_grid(tests, fewer), 100), None)
        self._pages = [panel(column((tile_grid(ladder, columns), 100), None), ""), panel(second, "")]
        self._body.setWidget(panel(column(*self._pages), ""))
        self._show_tab()
        self.setFocusProxy(self.next_level)
        self.next_level.setFocus()

    def _show_tab(self) -> None:
        for place, page in enumerate(self._pages):
            page.setVisible(place == self.tabs.currentIndex())

    def _level_tile(self, key: str, level: Level, place: Standing) -> Tile:
        blurb = (
            level.skill.blurb if level.mode == "drill" else _TABLE_BLURBS[level.skill.whole_round, level.can_lapse]
        )
        start, next_up = partial(self._start, level), level.number == place.level.number
        progress = None
        if level.number:
            progress = (
                1.0 if level.number in place.ticks else min(0.95, place.runs[level.number - 1].right / level.needed)
            )
        return Tile(key, level.title, blurb, _form(place, level), start, next_up=next_up, progress=progress)

    def _tests(self) -> list[Tile]:
        tiles = []
        if programme.has_audition(self.picker.game):
            blurb = (
                "Whole rounds with no help: rare hands, awkward bets, and things that go wrong. Then a scorecard."
            )
            tiles.append(
                Tile("M", "Mock audition", blurb, f"About {programme.MINUTES} min", self.audition_chosen.emit)
            )
        for offer in self._exams:
            games = ", ".join(dict.fromkeys(table.game.name for table in offer.exam.tables))
            note = "Cut short: resume it" if offer.resumes else offer.terms
            tiles.append(Tile("", offer.exam.name, games, note, partial(self.exam_chosen.emit, offer)))
        return tiles

    def _next_up(self, place: Standing) -> QWidget:
        self.next_level = button(
            "Practise this level  (Enter)", partial(self.level_chosen.emit, place.level), "primary"
        )
        progress = QProgressBar()
        progress.setAccessibleName("Progress in this level")
        progress.setValue(round(100 * place.progress))
        words = column(label(ladder_heading(place), "title"), label(place.advice, wrap=True), spacing=3)
        return panel(column(row((words, 1), self.next_level), progress, margin=14))


def _form(place: Standing, level: Level) -> str:
    """How the latest answers at a level went, against its goal."""
    if not level.number:
        return f"Aim: {level.skill.pace_ms / 1000:g} s each"
    right, answers, median_ms, eased = place.runs[level.number - 1]
    pace = f" in {seconds(median_ms)}" if level.pace_ms else ""
    if level.number in place.ticks:
        return f"✓ Passed · {right} of your last {answers}{pace}"
    aim = f"{level.needed} of {level.answers}" + (f" in {level.pace_ms / 1000:g} s" if level.pace_ms else "")
    if answers:
        return f"{right} of {answers}{pace} · aim: {aim}"
    return f"{'Warming up' if eased else 'Not tried'} · aim: {aim}{' each' if level.pace_ms else ''}"
