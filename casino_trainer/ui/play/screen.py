"""Sit down as a player: a house game with every decision graded, or a pot game against the computer."""

import time
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from casino_trainer.analyzer.solver import Edition
from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.games import rules_card_at
from casino_trainer.games.pot.options import Setting
from casino_trainer.log.player_mistakes import past_mistakes
from casino_trainer.reports.cells import counted
from casino_trainer.training.flow.flow import Flow
from casino_trainer.training.play.habits import Habits
from casino_trainer.training.play.house_flow import HouseFlow
from casino_trainer.training.play.mistake_schedule import due, schedule
from casino_trainer.training.play.past_decisions import PastDecision
from casino_trainer.training.play.player_money import Bankroll
from casino_trainer.training.play.practice import DEALS
from casino_trainer.training.play.seating import Player, SeatingChoices, seating_for
from casino_trainer.training.sitting import Sitting
from casino_trainer.ui.play.runner import PlayRunner
from casino_trainer.ui.shell.app_state import AppState, PlayWanted
from casino_trainer.ui.shell.player_place import PlayerPlace
from casino_trainer.ui.sitting.dialogs import OptionsDialog, TextOverlay
from casino_trainer.ui.sitting.host import SittingHost
from casino_trainer.ui.widgets.basics import Item, button, column, combo, panel, row
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.keys import key_name
from casino_trainer.ui.widgets.pickers import GamePicker
from casino_trainer.ui.widgets.progress_dialog import on_log

_HELP = (("Hints", "hint"), ("Warn me", "warn"), ("Test", "test"))
_ROOM_FOR_REPLAYS = 1100  # pixels; in less, the button is only on the results
_DRILL, _REPLAYS = "leak_drill", "replayed_mistake"


class Screen(SittingHost):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._who = state.who.id  # the screen is closed after the next person has sat down
        place = PlayerPlace.load(self._who)
        edition: Edition = "beginner" if place.beginner else "full"
        habits = Habits(place.sort_hand, place.mark_holds, place.card_open, edition, place.by_card)
        self.player = Player(state.who.name, Bankroll(place.bankroll), self._mistakes, state.chance, habits=habits)
        self._choices, self._kept, self._bet = SeatingChoices(), dict[str, object](), place.bet
        self._counting: Job[int] | None = None
        if place.bankroll < 0:
            self.player.bankroll.refill(state.log.house())
        self.picker = GamePicker(state)
        if place.playing:
            self.picker.return_to(place.game, place.paytable)
        about = "Help: hints when you ask, a warning before a mistake, or a test with neither"
        self.help = combo(about, _HELP, place.help)
        deals = ((text, name) for name, text in DEALS.items() if name != _DRILL)
        self.dealt = combo("What to deal: fairly, close decisions, or your mistakes", deals, place.dealt)
        self.line_up = combo("Who plays", ())
        self.options_button = button("House options · O", self._ask_options)
        self.card_button = button("Card · K", self._toggle_card)
        self.card_button.setCheckable(True)
        self.card_button.setChecked(habits.card_open)
        self.card_button.setToolTip("Keep the strategy card open (K)")
        self.rules_button = button("Rules · ?", self._show_rules)
        self.replay_button = button("", self._replay)
        buttons = (self.options_button, self.card_button, self.rules_button, self.replay_button)
        self._controls = panel(row(self.picker, self.help, self.dealt, self.line_up, *buttons, spacing=6), "")
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        QShortcut(QKeySequence("F1"), self).activated.connect(self._show_rules)
        self.picker.changed.connect(self._drop_drill)
        for signal in (self.picker.changed, self.help.activated, self.dealt.activated):
            signal.connect(lambda *_: self.begin())
        self.line_up.textActivated.connect(self._line_up_chosen)
        self.picker.changed.connect(self.picker.remember)
        state.house_changed.connect(self._house_changed)
        self.begin()

    def begin(self) -> None:
        """Start afresh with what the controls show. The bankroll comes along, less a hand that is left."""
        self.leave_sitting()
        player, seating = self.player, seating_for(self.picker.game)
        player.help, player.dealt = self.help.currentData(), self.dealt.currentData()
        if player.dealt != _DRILL:
            self._drop_drill()
        self._choices = choices = seating.choices(player)
        for control in (self.help, self.dealt, self.card_button):
            control.setVisible(choices.coached)
        self.options_button.setVisible(bool(choices.options))
        self.line_up.setVisible(bool(choices.line_ups))
        self.line_up.clear()
        self.line_up.addItems(choices.line_ups)
        self.line_up.setCurrentText(choices.line_up)
        flow = seating.sit(player, Sitting(self.state.log, self._who, "play"), self.picker.rules)
        if isinstance(flow, HouseFlow) and self._bet:
            flow.practice.bets.put(self._bet)
        keys = {"?": True, "O": choices.options, "K": choices.coached}
        self.run(flow, "Play again", self._controls).screen_keys = [key for key, there in keys.items() if there]
        self._count_due()

    def take_up(self, wanted: PlayWanted) -> None:
        self.leave_sitting()
        self.picker.return_to(wanted.game, wanted.paytable)
        if wanted.drill:
            self.player.drill, self.player.habits.edition = wanted.drill, wanted.drill.edition
            self.dealt.addItem(DEALS[_DRILL], _DRILL)
        self._deal(_DRILL if wanted.drill else _REPLAYS)

    def runner_for(self, flow: Flow, *controls: Item) -> PlayRunner:
        runner = PlayRunner(self.state, flow, self.player.habits, *controls)
        runner.drawn.connect(self._keep_place)
        runner.card.changed.connect(self._card_changed)
        return runner

    def leave_sitting(self) -> None:
        super().leave_sitting()
        self._keep_place()

    def framed(self, summary: QWidget) -> QWidget:
        """Another game can be chosen straight from the results."""
        self._keep_place()
        self.card_button.hide()
        self._count_due()
        page = panel(column(panel(row(self._controls, None, margin=6), "bar"), (summary, 1), spacing=0), "")
        page.setFocusProxy(summary)
        return page

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pressed = {"?": self.rules_button, "O": self.options_button, "K": self.card_button}.get(key_name(event))
        if pressed and pressed.isVisible() and not event.isAutoRepeat():
            pressed.click()
        else:
            event.ignore()

    def _keep_place(self) -> None:
        """After every change, so that a crash loses no more than the hand in play."""
        flow, habits, table = self.runner and self.runner.flow, self.player.habits, self.picker.table
        if isinstance(flow, HouseFlow):
            self._bet = flow.practice.bets.main
        place = {
            "game": self.picker.game.id,
            "paytable": table.key if table else "",
            "help": self.player.help,
            "dealt": self.player.dealt,
            "bankroll": self.player.bankroll.cash,
            "bet": self._bet,
            "beginner": habits.edition == "beginner",
            **{name: value for name, value in vars(habits).items() if name != "edition"},
        }
        if place != self._kept:
            self._kept = place
            PlayerPlace.change(self._who, **place)

    def _mistakes(self, table_digest: str, progress: Progress = unwatched) -> list[PastDecision]:
        """For another thread."""
        return on_log(self.state.log.path, lambda log, _: past_mistakes(log, self._who, table_digest))(progress)

    def _count_due(self) -> None:
        def show(count: int) -> None:
            self.replay_button.setText(f"Replay {counted(count, 'mistake')}")
            self.replay_button.setVisible(bool(count) and (not self.runner or self.width() >= _ROOM_FOR_REPLAYS))

        show(0)
        if self._counting:
            self._counting.cancel()
        replaying = self.runner and self.player.dealt == _REPLAYS
        # Graded by the card, some of them are no mistakes, and only the sitting can tell which.
        if (table := self.picker.table) and self._choices.coached and not (replaying or self.player.habits.by_card):
            read = partial(self._mistakes, table.digest)
            self._counting = Job(self, lambda progress: len(due(schedule(read(progress)), time.time())), show)

    def _replay(self) -> None:
        self._deal(_REPLAYS)

    def _deal(self, dealt: str) -> None:
        self.dealt.setCurrentIndex(self.dealt.findData(dealt))
        if self.help.currentData() == "test":  # which has its own number of hands
            self.help.setCurrentIndex(0)
        self.begin()

    def _drop_drill(self) -> None:
        if self.player.drill:
            self.player.drill = None
            if self.dealt.currentData() == _DRILL:
                self.dealt.setCurrentIndex(0)
            self.dealt.removeItem(self.dealt.findData(_DRILL))

    def _toggle_card(self) -> None:
        self.player.habits.card_open = self.card_button.isChecked()
        if isinstance(self.runner, PlayRunner):
            self.runner.follow_habits()

    def _card_changed(self) -> None:
        """A score is kept against one standard, and a drill's line is of one card."""
        runner, drill, habits = self.runner, self.player.drill, self.player.habits
        assert isinstance(runner, PlayRunner) and isinstance(runner.flow, HouseFlow)
        if other_card := drill and drill.edition != habits.edition:
            self._drop_drill()
        if other_card or habits.by_card or runner.flow.coach.by_card:
            self.begin()
        else:
            runner.follow_habits()

    def _line_up_chosen(self, text: str) -> None:
        self.player.line_up = text
        self.begin()

    def _house_changed(self) -> None:
        if self.runner and self._choices.banked:
            self.begin()

    def _show_rules(self) -> None:
        TextOverlay(self, self.picker.game.name, rules_card_at(self.picker.game, self.picker.rules)).open()

    def _ask_options(self) -> None:
        def chosen(settings: dict[str, Setting]) -> None:
            if settings != self._choices.settings:
                self.player.settings[self.picker.game.id] = settings
                self.begin()

        OptionsDialog(self, self._choices.options, self._choices.settings, chosen).open()
