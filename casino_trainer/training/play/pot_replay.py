"""The hands of a sitting at a pot game, gone through again step by step."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from casino_trainer.engine.game import Transcript, replay
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.training.display import Display, MarkedTable, Offer, Remark
from casino_trainer.training.play.home_game import named_hands, winners_or_turn

_LISTED = 7  # hands on the bar at once
NOTE_LINES, _LINE = 8, 54  # the lines that the notes hold, and about as many letters as each does


class PlayedHand(NamedTuple):
    game: PotGame
    transcript: Transcript
    result: str  # "+$12", "Point"
    graded: Remark = Remark()  # how its last draw went


class HandReplay:
    """It opens at the end of the latest hand. With no `viewer`, the cards shown are those of the seat to act."""

    def __init__(self, hands: Sequence[PlayedHand], viewer: int | None) -> None:
        self._hands, self._viewer = hands, viewer
        self.choose(len(hands) - 1)
        self.step = len(self.hand.transcript.actions)

    @property
    def hand(self) -> PlayedHand:
        return self._hands[self.number]

    def choose(self, number: int) -> None:
        self.number, self.step = number, 0

    def display(self, summary: str, *onward: Offer) -> Display:
        game, transcript, *_ = self.hand
        round_, steps = replay(game, transcript.up_to(self.step), Rules()), len(transcript.actions)
        viewer = round_.turn.seat if self._viewer is None and round_.turn else self._viewer
        first = max(min(self.number - _LISTED // 2, len(self._hands) - _LISTED), 0)
        boxes = [
            Offer(
                "",
                hand.result,
                partial(self.choose, number),
                f"{'✗ ' if hand.graded.tone == 'wrong' else ''}Deal {number + 1}",
                "current" if number == self.number else "plain",
            )
            for number, hand in enumerate(self._hands[first : first + _LISTED], start=first)
        ]
        moves = (
            ("↑", "Earlier deal", self.number > 0, partial(self.choose, self.number - 1)),
            ("↓", "Later deal", self.number + 1 < len(self._hands), partial(self.choose, self.number + 1)),
            ("←", "Back", self.step > 0, partial(self._go, self.step - 1)),
            ("→", "Step", True, partial(self._go, self.step + 1))
            if self.step < steps
            else ("→", "From the deal", steps > 0, partial(self._go, 0)),
        )
        keys = [Offer(key, text, press if possible else None) for key, text, possible, press in moves]
        return Display(
            MarkedTable(named_hands(round_, viewer), viewer, chosen_seats=winners_or_turn(round_)),
            Remark(f"{summary} Replay of deal {self.number + 1}, step {self.step} of {steps}."),
            boxes,
            [*keys, *onward],
            notes="\n".join(latest(round_.story, NOTE_LINES)),
        )

    def _go(self, step: int) -> None:
        self.step = step


def latest(history: list[str], room: int) -> list[str]:
    """As many of the last steps as this many lines can hold."""
    kept: list[str] = []
    for text in reversed(history):
        if (room := room - 1 - len(text) // _LINE) < 0:
            break
        kept.insert(0, text)
    return kept
