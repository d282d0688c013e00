"""The grid of trainees against games, from which people are signed off and records are checked."""

from collections import Counter
from datetime import date
from textwrap import fill
from typing import NamedTuple

from casino_trainer.classroom.profile import house_profile
from casino_trainer.core.files import read_bytes
from casino_trainer.games import DEFAULT_GAME, find_game
from casino_trainer.log import sign_offs
from casino_trainer.log.dealer_figures import DealingFigures, Scope
from casino_trainer.log.sign_offs import SignOff
from casino_trainer.log.store import Log, Trainee
from casino_trainer.reports.cells import NOTHING, Cell
from casino_trainer.reports.namesakes import called
from casino_trainer.reports.summaries import FigureTable
from casino_trainer.training.ladder import Standing
from casino_trainer.ui.records.records_page import Page, show_table
from casino_trainer.ui.records.trainee_record import TraineeDialog
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.supervisor.sign_off_dialogs import RecordDialog, begin_sign_off, check_record
from casino_trainer.ui.widgets.basics import button, column, label, row
from casino_trainer.ui.widgets.file_dialogs import file_to_open
from casino_trainer.ui.widgets.grid import Grid

_MAX_PDF_BYTES = 4 << 20


class _Signed(NamedTuple):
    table: FigureTable
    games: list[str]
    records: dict[tuple[str, str], list[SignOff]]  # by person and game, the oldest first


class SignOffPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._found = _Signed(FigureTable((), (), ()), [], {})
        self.grid = Grid("Trainees against games", left=99, empty="Nobody is on the roster yet.", click_opens=True)
        self.grid.setShowGrid(True)
        self.grid.setAlternatingRowColors(False)
        self.grid.opened.connect(self._open)
        self.check_button = button("Check a record's PDF…", self._check_file)
        hint = label(
            "Open a cell to sign that person off in that game, or to see and check their record.",
            "muted",
            wrap=True,
        )
        self.setLayout(column((self.grid, 1), row((hint, 1), self.check_button), spacing=10))

    @staticmethod
    def read(log: Log, scope: Scope) -> _Signed:
        whole = scope.narrowed(since=None, until=None, paytable=None, mode=None)
        figures, people, today = DealingFigures(log, whole), log.people(), date.fromtimestamp(log.clock())
        glances, records = figures.at_a_glance(), dict[tuple[str, str], list[SignOff]]()
        for record in sign_offs.sign_offs(log):
            if person := people.get(record.trainee_id):
                records.setdefault((person.id, record.game), []).append(record)
        passed = {(a.trainee.id, game.id) for a in figures.exam_attempts() if a.passed for game, _ in a.exam.tables}
        dealt_by = Counter(game for each in glances for game in each.games)
        known = (
            *(house_profile(log).games or (game for game, _ in dealt_by.most_common())),
            *(game for _, game in records),
        )
        games = [scope.where.game] if scope.where.game else list(dict.fromkeys(known)) or [DEFAULT_GAME]
        rows = [
            [
                Cell(called(trainee)),
                *(
                    _cell(records.get((trainee.id, game)), (trainee.id, game) in passed, dealt.get(game), today)
                    for game in games
                ),
            ]
            for trainee, *_, dealt in glances
        ]
        width = 12 if len(games) > 5 else 40  # letters: many games fit only under headings of two lines
        headings = ["Trainee", *(fill(find_game(game).name, width) for game in games)]
        return _Signed(FigureTable(headings, rows, [each.trainee for each in glances]), games, records)

    def fill(self, found: _Signed) -> None:
        self._found = found
        show_table(self.grid, found.table)

    def _open(self, trainee: Trainee, place: int) -> None:
        if not place:
            TraineeDialog(self, self.state, trainee, self.scope.where.game)
            return
        game = self._found.games[place - 1]
        records = self._found.records.get((trainee.id, game))
        if not records or RecordDialog(self, self.state, records).exec():
            begin_sign_off(self, self.state, trainee, game, self.changed.emit)

    def _check_file(self) -> None:
        if path := file_to_open(self, "Check a record", "Sign-offs (*.pdf)"):
            check_record(self, self.state, lambda log: sign_offs.record_in(log, read_bytes(path, _MAX_PDF_BYTES)))


def _cell(records: list[SignOff] | None, passed: bool, standing: Standing | None, today: date) -> Cell:
    if records:
        record = records[-1]
        if record.has_expired(today):
            return Cell(f"✗ Expired: no. {record.number}", 3, "bad", filled=True)
        return Cell(f"✓ Signed off: no. {record.number}", 4, "good", filled=True, tip=f"By {record.signer}")
    ready = bool(standing and standing.status == "ready")
    if passed or ready:
        return Cell(
            "◆ Ready, exam passed" if passed and ready else "◆ Exam passed" if passed else "◆ Ready",
            2,
            "fair",
            True,
        )
    if standing:
        return Cell(f"{standing.passed} of {len(standing.levels)} levels", standing.passed / len(standing.levels))
    return Cell(NOTHING, -1, "muted")
