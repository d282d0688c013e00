"""The end of a player's sitting: how the hands were played, how they came out, and each mistake to reopen."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from casino_trainer.core.money import dollars, signed_dollars
from casino_trainer.training.drills.decision import cost_in_words
from casino_trainer.training.play.practice import Practice
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.sitting.summary import SlipList
from casino_trainer.ui.widgets.basics import Figure, button, column, empty_state, label, row


class Results(QWidget):
    def __init__(self, state: AppState, practice: Practice, again: Callable[[], object]) -> None:
        super().__init__()
        score, bankroll = practice.score, practice.bankroll
        self.figures = [Figure(caption) for caption in ("Played right", "Cost a hand", "Hands", "Bankroll")]
        if score.decisions:
            self.figures[0].show_value(f"{score.played_right:.0%}", f"{score.right} of {score.decisions}, unaided")
            self.figures[1].show_value(cost_in_words(score.cost_a_hand), "apart from luck")
        self.figures[2].show_value(str(score.hands), f"{cost_in_words(score.cost)} given up in all")
        self.figures[3].show_value(dollars(bankroll.cash), f"{signed_dollars(bankroll.net)}, luck included")
        note = "Every decision was the best play." if score.decisions else "No hand was played."
        self.mistakes = SlipList(state, score.slips, "Hand")
        body = (
            empty_state("No mistakes", note)
            if not score.slips
            else column(
                label("Click a decision, or Tab and Enter, to see it on the table", "heading"), self.mistakes
            )
        )
        self.onward = button("Play again  (Enter)", again, "primary")
        progress = button("See my progress", lambda: state.go_to.emit("progress"))
        title = f"{state.who.name}: {'test' if practice.help == 'test' else 'this sitting'} at {practice.game.name}"
        figures = row(*((figure, 1) for figure in self.figures))
        buttons = row(progress, None, self.onward)
        self.setLayout(column(label(title, "title", wrap=True), figures, (body, 1), buttons, spacing=12, margin=22))
        self.setFocusProxy(self.onward)
