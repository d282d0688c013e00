"""Draws a sitting's flow, and forwards keys, clicks and the passing of time to it. It decides nothing."""

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from casino_trainer.core.cards import Cards
from casino_trainer.core.errors import TrainerError
from casino_trainer.core.progress import Progress
from casino_trainer.engine.views import TablePart
from casino_trainer.training.display import ESCAPE, SPACE, Display, Offer, Recap
from casino_trainer.training.flow.flow import Flow, Likes, Motion
from casino_trainer.training.question import Question
from casino_trainer.training.sitting import Sitting
from casino_trainer.ui.felt.scene import CHIP_KEYS
from casino_trainer.ui.felt.widget import Felt
from casino_trainer.ui.shell.app_state import AppState, LessonWanted
from casino_trainer.ui.sitting.bar import AnswerBar
from casino_trainer.ui.sitting.drawing import announce
from casino_trainer.ui.widgets.basics import Item, button, column, confirm, panel, row
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.keys import key_name

if TYPE_CHECKING:
    from casino_trainer.games.pot.advice import Advice

BREAK_DOWN, TURN_PLACARD = "↓", "→"  # no letter is free in every question
_CHIPS_BY_KEY = {key: chip for chip, key in CHIP_KEYS.items()}


class Runner(QWidget):
    """The window's `Presenter`."""

    finished = Signal(object)  # with a Recap

    def __init__(self, state: AppState, flow: Flow, *controls: Item) -> None:
        super().__init__()
        self._state, self.flow = state, flow
        self.screen_keys: Collection[str] = ()  # left to the screen that holds this
        self.felt, self.bar = Felt(state), AnswerBar()
        self._cover = ("", "")
        self._hit: TablePart | None = None
        self.pause_button = button("", self._toggle_pause)
        self.pause_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.finish_button = button("", flow.finish)
        top = panel(row(*controls, None, self.pause_button, self.finish_button, spacing=6, margin=6), "bar")
        top.setMinimumWidth(600)  # or the longest game's name would hold the window wide
        self.pause_button.setVisible(flow.pauses_by_hand)
        self.finish_button.setVisible(bool(flow.finish_label))
        self.beside_felt = row((self.felt, 1), spacing=0)
        self.setLayout(column(top, (self.beside_felt, 500), (self.bar, 174), spacing=0))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(flow.time_up)
        self.felt.came_to_rest.connect(flow.refresh)
        # Every click ends in one of the felt's narrower signals, after naming its part if it hit one.
        felt = self.felt
        felt.part_clicked.connect(self._hit_part)
        for signal in (felt.clicked, felt.seat_clicked, felt.spot_clicked, felt.card_clicked, felt.chip_clicked):
            signal.connect(lambda *_: self._click(self._hit))
        felt.chip_dropped.connect(lambda chip, spot: self._click(spot._replace(chip=chip)))

    @property
    def sitting(self) -> Sitting:
        return self.flow.sitting

    @property
    def likes(self) -> Likes:
        return self._state.preferences

    @property
    def cards_moving(self) -> bool:
        return self.felt.moving

    def draw(self, display: Display, motion: Motion | None) -> None:
        scene = display.tabletop
        if motion or scene != self.felt.scene:
            self.felt.show_scene(scene, slide=motion in ("draw", "deal"), fresh=motion == "deal")
        if display.cover != self._cover:
            self._cover = display.cover
            self.felt.cover(*display.cover)
            self._name_buttons()
        self.bar.draw(display, self._take)
        self.bar.felt_keys.show_text("   ".join(f"{key} {words}" for key, (words, _) in self._felt_keys.items()))

    def announce(self, text: str, with_table: bool) -> None:
        announce(self, f"{text} {self.felt.accessibleDescription()}" if with_table else text)

    def set_timer(self, ms: int | None) -> None:
        if ms is None:
            self._timer.stop()
        else:
            self._timer.start(ms)

    def in_background[T](
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        *,
        failed: Callable[[TrainerError], object] | None = None,
        progress: Callable[[float], object] | None = None,
        in_process: bool = False,
    ) -> Job[T]:
        return Job(self, work, done, failed=failed, progress=progress, in_process=in_process)

    def confirm(self, heading: str, text: str, action: str) -> bool:
        return confirm(self, heading, text, action)

    def show_reading(self, title: str, paragraphs: Sequence[str]) -> None:
        from casino_trainer.ui.sitting.dialogs import TextOverlay  # not needed before the first hand

        TextOverlay(self, title, paragraphs).open()

    def show_advice(self, advice: Advice, own: Cards, take: Callable[[Cards], object]) -> None:
        from casino_trainer.ui.sitting.dialogs import AdviceDialog

        AdviceDialog(self, advice, own, take).open()

    def show_lesson(self, question: Question, kind: str) -> None:
        self._state.learn.emit(LessonWanted(question.deal.game.id, "", kind, question.topic, question.deal.rules))

    def show_analysis(self, decision: Question) -> None:
        self._state.analyze.emit(decision)

    def show_recap(self, recap: Recap) -> None:
        self.finished.emit(recap)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name, held = key_name(event), event.isAutoRepeat()
        if not name or name in self.screen_keys:
            event.ignore()
            return
        self.setFocus()  # first, because the key may bring up another page
        if self.flow.press(name, held=held):
            return
        if name in _CHIPS_BY_KEY and self.felt.scene.rack_keys and not held:
            self._click(TablePart("chip", chip=_CHIPS_BY_KEY[name]))  # the felt prints these keys on the rack
        elif name in self._felt_keys and not held:
            self._felt_keys[name][1]()
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        match event.type():
            case QEvent.Type.WindowDeactivate | QEvent.Type.Hide:
                self.flow.step_away(out_of_sight=event.type() == QEvent.Type.Hide)
            case QEvent.Type.WindowActivate | QEvent.Type.Show if self.isVisible():
                self.flow.come_back()
            case QEvent.Type.Resize:
                self._name_buttons()
        return super().event(event)

    @property
    def _felt_keys(self) -> dict[str, tuple[str, Callable[[], None]]]:
        """They change only how the table is shown, as a click on a stack or on the placard does."""
        keys: dict[str, tuple[str, Callable[[], None]]] = {}
        if self.felt.has_stacks:
            keys[BREAK_DOWN] = "Break down", self.felt.break_down
        if self.felt.placard_pages > 1:
            keys[TURN_PLACARD] = "Turn the placard", self.felt.turn_placard
        taken = {*self.screen_keys, *(offer.key for row in self.bar.rows for offer in row.keys)}
        return {key: use for key, use in keys.items() if key not in taken}

    def _take(self, offer: Offer) -> None:
        self.setFocus()
        self.flow.take(offer)

    def _hit_part(self, part: TablePart) -> None:
        self._hit = part

    def _click(self, part: TablePart | None) -> None:
        self._hit = None
        self.setFocus()
        self.flow.click(part)

    def _toggle_pause(self) -> None:
        self.setFocus()
        self.flow.pause(not self.flow.paused)

    def _name_buttons(self) -> None:
        """A narrow window has no room for their keys, which are then in their tips."""
        for widget, name, key in (
            (self.pause_button, "Go on" if self.flow.paused else "Pause", SPACE),
            (self.finish_button, self.flow.finish_label, ESCAPE),
        ):
            widget.setText(f"{name} · {key}" if self.width() > 1100 else name)
            widget.setToolTip(f"{name} ({key})")
