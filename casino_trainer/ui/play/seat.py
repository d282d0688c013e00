"""What a player has before them in any game: the felt, a bar of keys, and a hand to choose cards from."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QStackedLayout, QWidget

from casino_trainer.core.cards import Cards, show
from casino_trainer.engine.game import Action, Move
from casino_trainer.ui.felt import brush
from casino_trainer.ui.felt.scene import Scene
from casino_trainer.ui.felt.widget import Felt
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import column, panel, row
from casino_trainer.ui.widgets.keys import ENTER, FitText, Key, KeyRow

_TOP = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
NOTE_LINES = 8


class PlayBar(QFrame):
    """A heading, then choices or an explanation, then the moves; notes to one side, and the score below."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.heading, self.choices, self.moves = FitText(1.15), KeyRow(), KeyRow()
        self.words, self.notes = FitText(2.9), FitText(NOTE_LINES + 0.3, theme.MUTED, _TOP)
        self.last, self.score = FitText(1.15), FitText(1.15, theme.TEXT, brush.RIGHT)
        self._middle = QStackedLayout()
        self._middle.addWidget(self.choices)
        self._middle.addWidget(self.words)
        work = column((self.heading, 24), (panel(self._middle, ""), 52), (self.moves, 52), spacing=5)
        layout = column(
            (row((work, 2), (self.notes, 1), spacing=16), 138),
            (row((self.last, 1), (self.score, 1)), 20),
            spacing=4,
        )
        layout.setContentsMargins(10, 6, 10, 4)
        self.setLayout(layout)

    @property
    def rows(self) -> tuple[KeyRow, ...]:
        return self.moves, self.choices

    def offer(self, heading: str, middle: Sequence[Key] | str, moves: Sequence[Key], colour: str = "") -> None:
        self.heading.show_text(heading, colour or theme.TEXT)
        self.choices.show_keys(() if isinstance(middle, str) else middle)
        self.words.show_text(middle if isinstance(middle, str) else "")
        self._middle.setCurrentWidget(self.words if isinstance(middle, str) else self.choices)
        self.moves.show_keys(moves)


class Picking:
    """The cards chosen from a hand for a move, in the order chosen."""

    def __init__(self, hand: Cards = (), moves: Sequence[Move] = ()) -> None:
        self.hand, self.most = hand, max((move.cards[-1] for move in moves), default=0)
        self.places: list[int] = []

    @property
    def cards(self) -> Cards:
        return tuple(self.hand[place] for place in self.places)

    def toggle(self, place: int) -> None:
        """One card too many puts back the one that was chosen first."""
        if place in self.places:
            self.places.remove(place)
        elif self.most and place < len(self.hand):
            self.places = [*self.places, place][-self.most :]

    def choose(self, cards: Cards) -> None:
        self.places = []
        for card in cards:
            self.places.append(next(n for n, held in enumerate(self.hand) if held == card and n not in self.places))

    def action(self, move: Move) -> Action:
        return Action(move.kind, self.cards if move.cards[-1] else ())

    def keys(self, word: str) -> list[Key]:
        return [
            Key(
                str(place + 1),
                show([card]),
                partial(self.toggle, place),
                word if place in self.places else "Keep",
                "current" if place in self.places else "plain",
            )
            for place, card in enumerate(self.hand if self.most else ())
        ]

    def on(self, scene: Scene, word: str) -> Scene:
        if not self.most:
            return scene
        notes = [word if place in self.places else str(place + 1) for place in range(len(self.hand))]
        return scene._replace(raised=frozenset(self.places), card_notes=notes)


class PlayerSeat(QWidget):
    """A subclass keeps the state of play, and `refresh` shows it after every key and click."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state, self.felt, self.bar, self.picking = state, Felt(state), PlayBar(), Picking()
        self._slide = self._fresh = False
        self.setLayout(column((self.felt, 500), (self.bar, 174), spacing=0))
        for keys in self.bar.rows:
            keys.pressed.connect(self.refresh)
        self.felt.card_clicked.connect(self.then_refresh(self.card_clicked))

    def refresh(self) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        """Stop what runs in the background, and close the record."""
        raise NotImplementedError

    def cards_moved(self, fresh: bool) -> None:
        """The next scene slides its new cards in: all of them, if the deal is `fresh`."""
        self._slide, self._fresh = True, fresh

    def show_scene(self, scene: Scene) -> None:
        if self._slide or scene != self.felt.scene:
            self.felt.show_scene(scene, slide=self._slide, fresh=self._fresh)
        self._slide = self._fresh = False

    def card_clicked(self, place: int) -> None:
        self.picking.toggle(place)

    def press(self, name: str) -> None:
        """Enter also plays chosen cards. It never stands pat, or a second press might do so by accident."""
        if name == ENTER and self.picking.places:
            name = next((key.key for key in self.bar.moves.keys if key.tone == "primary"), name)
        if not any(keys.press(name) for keys in self.bar.rows):
            self.stray_key(name)
            self.refresh()

    def stray_key(self, name: str) -> None:
        """A key that the bar does not show."""

    def then_refresh(self, act: Callable[..., object]) -> Callable[..., None]:
        def slot(*values: object) -> None:
            act(*values)
            self.refresh()

        return slot
