"""Setting an exam."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import TrainerError
from casino_trainer.core.progress import Progress
from casino_trainer.games import all_games
from casino_trainer.log.exam_openings import hold_exam
from casino_trainer.log.store import Log
from casino_trainer.training import exams
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets.basics import button, column, combo, label, panel, row, scrolled
from casino_trainer.ui.widgets.forms import form, number
from casino_trainer.ui.widgets.pickers import GamePicker
from casino_trainer.ui.widgets.progress_dialog import ProgressDialog, on_log


class ExamForm(QDialog):
    def __init__(self, parent: QWidget, state: AppState) -> None:
        super().__init__(parent)
        self._state = state
        self.exam: exams.Exam | None = None
        self.pickers: list[GamePicker] = []
        self.name = QLineEdit()
        self.name.setMaxLength(exams.MAX_NAME_LENGTH)
        self.name.setPlaceholderText("Such as “Double Draw sign-off”")
        self.length = number(1, exams.MAX_LENGTH, 40, " answers")
        self.pass_mark = number(1, 100, 95, "% wholly right")
        self.pace = number(0, exams.MAX_PACE_MS // 1000, 0, " s or less, as a median", "The usual for this mix")
        self.traps = number(0, 100, 50, "% of deals")
        self.deals = combo(
            "Deals",
            (("Fresh cards for each sitting", False), ("The same cards for everyone, retakes too", True)),
            False,
        )
        terms = form(
            {
                "Name": self.name,
                "Length": self.length,
                "Pass mark": self.pass_mark,
                "Pace": self.pace,
                "Rare hands and traps": self.traps,
                "Deals": self.deals,
            }
        )
        self._games, self.add_button = column(spacing=6), button("Add another game or table", self.add_game)
        titles = exams.mix_choices(list(all_games()))
        self.mix = {key: number(0, 100, int(key == exams.FULL_TABLE), "", "None") for key in titles}
        self._mix_form = form({})
        for key, box in self.mix.items():  # drills of different games may share a title
            box.setAccessibleName(titles[key])
            self._mix_form.addRow(label(titles[key]), box)
        self.problem, self.go = label("", "wrong", wrap=True), button("Set the exam", self._set, "primary")
        self.go.setDefault(True)
        games = (label("Games and pay tables", "heading"), self._games, row(self.add_button, None))
        left = panel(column(label("Terms", "heading"), terms, 6, *games, None, margin=14))
        note = label(
            "Each one's share of the answers. A whole round is one answer of about 90 s, and among"
            " shorter ones it is timed apart.",
            "muted",
            wrap=True,
        )
        right = panel(column(label("The mix", "heading"), note, self._mix_form, None, margin=14))
        buttons = row((self.problem, 1), button("Cancel", self.reject), self.go)
        self.setLayout(
            column((scrolled(row((left, 3), (right, 2), spacing=12)), 1), buttons, spacing=12, margin=16)
        )
        self.setWindowTitle("Set an exam")
        self.resize(900, min(560, parent.window().height()))
        self.finished.connect(self.deleteLater)
        self.add_game()
        self.name.setFocus()

    def add_game(self) -> None:
        picker, remove = GamePicker(self._state), button("Remove", lambda: self._remove(picker, line))
        line = panel(row(picker, None, remove), "")
        self._games.addWidget(line)
        remove.setVisible(bool(self.pickers))
        chain = (self.add_button, picker.game_button, picker.tables, remove, self.add_button)
        for before, after in pairwise(chain):  # in after the button, which then moves behind them
            QWidget.setTabOrder(before, after)
        self.pickers.append(picker)
        picker.changed.connect(self._offer_mix)
        picker.game_button.setFocus(Qt.FocusReason.TabFocusReason)
        self._offer_mix()

    def _remove(self, picker: GamePicker, line: QWidget) -> None:
        self.pickers.remove(picker)
        line.deleteLater()
        self._offer_mix()

    def _offer_mix(self) -> None:
        self._offered = exams.mix_choices([picker.game for picker in self.pickers])
        for key, box in self.mix.items():
            self._mix_form.setRowVisible(box, key in self._offered)

    def _set(self) -> None:
        make = partial(
            exams.set_exam,
            self.name.text(),
            [(picker.game, picker.table) for picker in self.pickers],
            length=self.length.value(),
            pass_mark=self.pass_mark.value(),
            pace_ms=self.pace.value() * 1000 or None,
            mix={key: self.mix[key].value() for key in self._offered},
            traps=self.traps.value(),
            same_deals=self.deals.currentData(),
        )

        def deal(log: Log, progress: Progress) -> exams.Exam:
            exam = make(log.house(), Chance(), Players())
            progress(1.0)  # the last moment to stop
            log.add_exam(exam)
            if log.is_supervised:  # it waits to be opened
                hold_exam(log, exam)
            return exam

        work = on_log(self._state.log.path, deal)
        ProgressDialog(self, "Dealing the exam", work, self._made, failed=self._refused)

    def _made(self, exam: exams.Exam) -> None:
        self.exam = exam
        self.accept()

    def _refused(self, error: TrainerError) -> None:
        self.problem.setText(f"✗ {error}")
