"""Runs a sitting: watch, choose a seat, answer, read the verdict, and on to the next."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from casino_trainer.core.money import Cents
from casino_trainer.engine.views import TableView, seat_name
from casino_trainer.log.store import LogError
from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.prompts import Choice, Pick, Ruling
from casino_trainer.training.question import Frame, Question
from casino_trainer.training.sitting import Sitting
from casino_trainer.ui.felt.scene import CHIP_KEYS, Scene
from casino_trainer.ui.felt.widget import Felt
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.sitting import sheet_keys
from casino_trainer.ui.sitting.bar import AnswerBar
from casino_trainer.ui.sitting.scenes import answered_scene, working_scene
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import Item, button, column, confirm, panel, row
from casino_trainer.ui.widgets.keys import BACKSPACE, ENTER, ESCAPE, SPACE, Key, key_name

FRAME_MS = 600
BEAT_MS = 350  # a finished round stays long enough for its payouts to be seen


class Stage(Enum):
    WATCHING = auto()
    DEALING = auto()
    CHOOSING = auto()
    ANSWERING = auto()
    EXPLAINING = auto()
    BETWEEN = auto()
    OVER = auto()


class Runner(QWidget):
    finished = Signal()

    def __init__(self, state: AppState, sitting: Sitting, *controls: Item) -> None:
        super().__init__()
        self._state, self.sitting = state, sitting
        self.stage, self.paused = Stage.BETWEEN, False
        self.sheet: Sheet | None = None
        self.offered: list[Question] = []
        self._view = TableView("")
        self._frames: Iterator[Frame] = iter(())
        self._unsaved = ""
        self.felt, self.bar = Felt(state), AnswerBar()
        self.pause_button = button("", lambda: self.pause(not self.paused))
        self.pause_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.finish_button = button("", self.finish)
        top = panel(row(*controls, None, self.pause_button, self.finish_button, spacing=6, margin=6), "bar")
        top.setMinimumWidth(600)  # or the longest game's name would hold the window wide
        self.setLayout(column(top, (self.felt, 500), (self.bar, 174), spacing=0))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._time_up)
        self.felt.came_to_rest.connect(self._cards_landed)
        self.felt.clicked.connect(self._hurry)
        self.felt.card_clicked.connect(lambda _: self._hurry())
        self.felt.seat_clicked.connect(lambda seat: self._on_felt(partial(self._seat_clicked, seat)))
        self.felt.spot_clicked.connect(lambda name: self._on_felt(partial(self._spot_clicked, name)))
        self.felt.chip_clicked.connect(lambda chip: self._on_felt(partial(self._add_chip, chip)))
        for keys in (self.bar.steps, self.bar.entry):
            keys.pressed.connect(self._changed)
        self.bar.report(sitting)

    def advance(self) -> None:
        """Go on to the next question."""
        self.stage, self.sheet, self._unsaved = Stage.BETWEEN, None, ""
        self.pause(False)
        self._timer.stop()
        self.offered = self.sitting.ask()
        if not self.offered:
            self._end()
            return
        previous = self.sitting.previous
        watching = self._state.preferences.watch and self.sitting.mode == "table"
        self._frames = self.offered[0].lead_in(previous) if watching else iter(())
        self._next_frame(fresh=previous is None)

    def pause(self, paused: bool = True) -> None:
        if self.stage is Stage.OVER:
            return
        if not paused:
            self.setFocus()
        if paused == self.paused:
            return
        self.paused = paused
        self._name_buttons()
        self.felt.cover("Paused" * paused, "The clock is stopped. Press Space, or click the table, to go on.")
        self.bar.conceal(paused)
        if paused:
            self.sitting.stopwatch.stop()
        elif self.stage in (Stage.CHOOSING, Stage.ANSWERING):
            self.sitting.stopwatch.start()
        else:
            self._timer.start(0)

    def finish(self) -> bool:
        """End the sitting, unless the trainee thinks better of abandoning an exam."""
        result = self.sitting.exam_result
        if result and not result.complete and self.stage is not Stage.OVER:
            self.pause()
            if not confirm(self, "Abandon the exam?", "It stays on your record as abandoned.", "Abandon"):
                return False
        self._end()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        name = sheet_keys.NUMBER_PAD.get(name, name)
        if not name or self.stage is Stage.OVER or (event.isAutoRepeat() and name != BACKSPACE):
            event.ignore()
        elif name == ESCAPE:
            self.finish()
        elif name == SPACE or (self.paused and name == ENTER):
            self.pause(not self.paused)
        elif self.paused:
            return
        elif self.stage in (Stage.WATCHING, Stage.DEALING, Stage.BETWEEN):
            self._hurry()
        elif not self.bar.press(name) and self.stage is Stage.ANSWERING:
            self._enter_money(name)
            self._changed()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.WindowDeactivate, QEvent.Type.Hide):
            self.pause()
        elif event.type() == QEvent.Type.Resize:
            self._name_buttons()
        return super().event(event)

    def _name_buttons(self) -> None:
        """A narrow window has no room for their keys, which are then in their tips."""
        for widget, name, key in (
            (self.pause_button, "Go on" if self.paused else "Pause", SPACE),
            (self.finish_button, "Abandon" if self.sitting.exam else "Finish", ESCAPE),
        ):
            widget.setText(f"{name} · {key}" if self.width() > 1100 else name)
            widget.setToolTip(f"{name} ({key})")

    def _next_frame(self, fresh: bool = False) -> None:
        self.stage = Stage.WATCHING
        if frame := next(self._frames, None):
            self.felt.show_scene(
                Scene(frame.view, rack=self.offered[0].deal.rules.house.rack), slide=True, fresh=fresh
            )
            self.bar.offer(frame.caption, [], [Key(ENTER, "Skip to the settlement", self._hurry)])
            self._timer.start(FRAME_MS)
        else:
            self._present(fresh)

    @property
    def _chooses_seat(self) -> bool:
        """Even the last one left: its number, pressed from habit, would otherwise call a hand."""
        return not self.offered[0].guided

    def _present(self, fresh: bool = False) -> None:
        self._view = self.offered[0].view()
        self.sheet = None if self._chooses_seat else Sheet(self.offered[0])
        self.stage = Stage.DEALING
        self._show(slide=fresh)
        if self.felt.moving:
            self.bar.freeze()
            return
        self.stage = Stage.ANSWERING if self.sheet else Stage.CHOOSING
        if not self.paused:
            self.sitting.stopwatch.start()

    def _cards_landed(self) -> None:
        if self.stage is Stage.DEALING:
            self._present()

    def _time_up(self) -> None:
        if self.paused:
            return
        if self.stage is Stage.WATCHING:
            self._next_frame()
        elif self.stage is Stage.BETWEEN:
            self.advance()

    def _hurry(self) -> None:
        """A key or click cuts an animation short. It is not taken as an answer to cards that were not on show."""
        self.setFocus()
        if self.paused:
            self.pause(False)
        elif self.stage is Stage.BETWEEN:
            self.advance()
        elif self.stage in (Stage.WATCHING, Stage.DEALING):
            self._timer.stop()
            self._present()

    def _show(self, slide: bool = False) -> None:
        if sheet := self.sheet:
            scene = working_scene(sheet, self._view)
            undo = sheet.undo if sheet.can_undo else partial(self._choose, None) if self._chooses_seat else None
            steps = [*sheet_keys.step_keys(sheet, self._state.preferences.show_amounts), sheet_keys.undo_key(undo)]
            heading, colour = (
                (self._unsaved, theme.WRONG) if self._unsaved else (sheet.question.heading, theme.TEXT)
            )
            self.bar.offer(heading, steps, sheet_keys.entry_keys(sheet, self._commit), colour)
        else:
            seats = sorted(question.seat for question in self.offered if question.seat is not None)
            rack = self.offered[0].deal.rules.house.rack
            scene = Scene(self._view, rack=rack, seat_keys={seat: str(seat + 1) for seat in seats})
            keys = [Key(str(seat + 1), seat_name(seat), partial(self._choose, seat)) for seat in seats]
            self.bar.offer("Which seat do you settle next?", [], keys)
        self.felt.show_scene(scene, slide=slide, fresh=slide)

    def _changed(self) -> None:
        """After anything that may have altered the sheet."""
        self.setFocus()
        if self.stage is Stage.ANSWERING and self.sheet and self.sheet.commits_itself and not self._unsaved:
            self._commit()
        if self.stage in (Stage.CHOOSING, Stage.ANSWERING):
            self._show()

    def _choose(self, seat: int | None) -> None:
        chosen = [question for question in self.offered if question.seat == seat]
        self.sheet = Sheet(chosen[0]) if chosen else None
        self.stage = Stage.ANSWERING if chosen else Stage.CHOOSING

    def _on_felt(self, act: Callable[[], None]) -> None:
        if self.stage in (Stage.CHOOSING, Stage.ANSWERING):
            act()
            self._changed()
        else:
            self._hurry()

    def _seat_clicked(self, seat: int) -> None:
        sheet = self.sheet
        if self._chooses_seat and not (sheet and sheet.can_undo):
            self._choose(seat)
        elif sheet and isinstance(step := sheet.current, Choice | Pick):
            for option in (option for option in step.options if option.seat == seat):
                (sheet.put if isinstance(step, Choice) else sheet.toggle)(option.value)

    def _spot_clicked(self, name: str) -> None:
        if sheet := self.sheet:
            for step in sheet.steps:
                if step.name == name and isinstance(step, Ruling):
                    sheet.choose(step)

    def _add_chip(self, chip: Cents) -> None:
        if self.sheet and chip in self.felt.scene.rack:
            self.sheet.add_chip(chip)

    def _enter_money(self, name: str) -> None:
        if self.sheet and name in "0123456789.":
            self.sheet.type(name)
        for chip, key in CHIP_KEYS.items():
            if key == name:
                self._add_chip(chip)

    def _commit(self) -> None:
        assert self.sheet
        question = self.sheet.question
        try:
            attempt = self.sitting.submit(question, dict(self.sheet.answer), self.sheet.method)
        except LogError as error:
            self._unsaved = f"NOT SAVED. {error} Commit again to retry."
            self.sitting.stopwatch.start()
            return
        self.bar.report(self.sitting, attempt)
        if not attempt.verdict.right and not self.sitting.exam:
            self.stage = Stage.EXPLAINING
            self.felt.show_scene(answered_scene(question, self._view, question.key()))
            self.bar.explain(attempt, self.advance)
        elif self.sitting.exercise_over:
            # The verdict is painted first: dealing the next round must not hold it up.
            self.stage = Stage.BETWEEN
            self.felt.show_scene(answered_scene(question, self._view, attempt.answer))
            self.bar.freeze()
            self._timer.start(BEAT_MS if self._state.preferences.animations else 20)
        else:
            self.advance()

    def _end(self) -> None:
        if self.stage is not Stage.OVER:
            self.stage = Stage.OVER
            self._timer.stop()
            self.finished.emit()
            self.sitting.end()
