"""A seat in a pot game, against computer players or other people at this computer."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from casino_trainer.core.money import Cents, dollars, signed_dollars
from casino_trainer.engine.game import Move, Turn
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.training.drills.drill import listed
from casino_trainer.training.play.home_game import HomeGame, nearest
from casino_trainer.ui.felt.scene import Scene
from casino_trainer.ui.play.dialogs import AdviceDialog, Reading
from casino_trainer.ui.play.seat import NOTE_LINES, Picking, PlayerSeat
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.jobs import Job
from casino_trainer.ui.widgets.keys import BACKSPACE, ENTER, SPACE, Key

if TYPE_CHECKING:
    from casino_trainer.games.pot.advice import Advice

PACE_MS = 700
_SIZE_KEYS = "NHPA"  # for HomeGame.sizes, in order
_LINE = 54  # about as many letters as a line of the notes holds
_OUTCOME_LINES = 6  # of that length, for the showdown's reasons


class PotSeat(PlayerSeat):
    def __init__(self, state: AppState, home: HomeGame) -> None:
        super().__init__(state)
        self.home = home
        self.amount: Cents = 0  # of a bet or raise that leaves a choice
        self._typing = False
        self._advising: Job[Advice] | None = None
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.then_refresh(self._computer_acts))
        self.felt.chip_clicked.connect(self.then_refresh(self._chip_clicked))
        self.felt.clicked.connect(self.then_refresh(self._skip))
        for signal in (self.felt.seat_clicked, self.felt.spot_clicked):
            signal.connect(self.then_refresh(lambda _: self._skip()))
        self._next_turn(fresh=True)
        self.refresh()

    def leave(self) -> None:
        self._timer.stop()
        self._stop_advising()

    def hideEvent(self, event: QHideEvent) -> None:
        self.leave()
        self.home.look_away()

    def showEvent(self, event: QShowEvent) -> None:
        self._next_turn(fresh=False)
        self.refresh()

    def card_clicked(self, place: int) -> None:
        super().card_clicked(place)
        self._skip()

    def stray_key(self, name: str) -> None:
        """A key that cuts the others' play short is not taken as a move in a position not yet seen."""
        if self._sized and name == BACKSPACE:
            self.amount, self._typing = self.amount // 10_00 * 1_00, True
        elif self._sized and name.isdecimal():
            typed = self.amount * 10 * self._typing + int(name) * 1_00
            self.amount, self._typing = min(typed, 10 * self._sized.amounts[-1]), True
        self._skip()

    def refresh(self) -> None:
        home, turn, history = self.home, self.home.turn, self.home.history()
        scene = Scene(home.view(), home.viewer, chosen_seats=self._marked())
        self.show_scene(self.picking.on(scene, self._verb))
        awaited = home.awaited
        self.felt.cover(
            awaited and f"Pass the computer to {awaited}", "Everyone else looks away until the next pass."
        )
        whole = Key("W", "Whole hand", self._recount, tone="quiet")
        if turn:
            self._offer_moves(turn, whole)
        elif awaited:
            look = Key(SPACE, f"I am {awaited}: show my cards", self._look, tone="current")
            self.bar.offer(f"{awaited} is next.", "", [look])
        elif home.round.turn:
            heading = f"{home.names[home.round.turn.seat]} to act…"
            self.bar.offer(heading, history[-1], [Key(ENTER, "Skip ahead (any key)", self._skip, tone="quiet")])
        else:
            onward = Key(ENTER, "Next deal", self._deal, tone="primary", stretch=5)
            (heading, won), reasons = self._result(), home.outcome()
            told = _latest(reasons, _OUTCOME_LINES) or reasons[-1:]
            words = " ".join(told) + " Whole hand (W) has the rest." * (told != reasons)
            self.bar.offer(heading, words, [whole, onward], theme.GOLD if won else "")
            history = history[: -len(told)]
        self.bar.notes.show_text("\n".join(_latest(history, NOTE_LINES)))
        self.bar.last.show_text(f"Deal {home.session.deals + bool(home.round.turn)}", theme.MUTED)
        self.bar.score.show_text(self._standing())

    @property
    def _sized(self) -> Move | None:
        turn = self.home.turn
        return next((move for move in turn.moves if len(move.amounts) > 1), None) if turn else None

    @property
    def _draws(self) -> bool:
        return self.home.turn is not None and self.home.turn.moves[0].kind == "draw"

    @property
    def _verb(self) -> str:
        return "Throw" if self._draws or not self.home.turn else self.home.turn.moves[0].label

    def _marked(self) -> frozenset[int]:
        """Whoever is to act, and in the end the winners."""
        round_ = self.home.round
        if round_.turn:
            return frozenset([round_.turn.seat])
        return (
            frozenset(seat for pot in round_.showdown.pots for seat in pot.winners)
            if round_.showdown
            else frozenset()
        )

    def _offer_moves(self, turn: Turn, whole: Key) -> None:
        moves, heading, colour = [self._move_key(move) for move in turn.moves], turn.prompt, ""
        middle: list[Key] | str = self.picking.keys(self._verb) or self.home.history()[-1]
        if sized := self._sized:
            sizes, step = self.home.sizes(sized), sized.amounts.step
            middle = [
                Key(
                    key,
                    dollars(size),
                    partial(self._size, size),
                    name,
                    "current" if size == self.amount else "plain",
                    3,
                )
                for key, (name, size) in zip(_SIZE_KEYS, sizes.items(), strict=True)
            ]
            middle += [
                Key(key, text, partial(self._size, nearest(sized.amounts, self.amount + change)))
                for key, text, change in (("↓", "Less", -step), ("↑", "More", step))
            ]
            heading += " Type an amount, or add chips from the rack."
            if self.amount not in sized.amounts:
                least, most = dollars(sized.amounts[0]), dollars(sized.amounts[-1])
                heading, colour = f"The {sized.kind} must come to between {least} and {most}.", theme.GOLD
        if self._draws:
            busy = self._advising is not None
            moves.append(Key("A", "Counting…" if busy else "Advice", None if busy else self._advise, tone="quiet"))
        self.bar.offer(heading, middle, [*moves, *[whole] * (len(moves) < 6)], colour)

    def _move_key(self, move: Move) -> Key:
        key, chosen = Key(move.key, move.label, partial(self._play, move), stretch=3), len(self.picking.places)
        if move.cards[-1]:
            text = f"{move.label} {chosen}" if chosen else "Stand pat" if 0 in move.cards else move.label
            return key._replace(
                text=text, press=key.press if chosen in move.cards else None, tone="primary", stretch=5
            )
        if move is self._sized:
            text = f"{move.label}{' to' * (move.kind == 'raise')} {dollars(self.amount)}"
            return key._replace(text=text, press=key.press if self.amount in move.amounts else None)
        return key

    def _result(self) -> tuple[str, bool]:
        home = self.home
        if home.game.goal.points:
            scorers = self._marked()
            names = listed(home.names[seat] for seat in sorted(scorers))
            return (
                f"{'A point each' if len(scorers) > 1 else 'The point goes'} to {names}.",
                not scorers.isdisjoint(home.people),
            )
        net = home.round.net()[home.people[0]]
        return (f"You {'win' if net > 0 else 'lose'} {dollars(abs(net))}." if net else "You break even."), net > 0

    def _standing(self) -> str:
        home, session = self.home, self.home.session
        if home.game.goal.points:
            parts = [f"{name}: {points}" for name, points in zip(home.names, session.points, strict=True)]
            return "   ·   ".join(["Points", *parts])
        seat = home.people[0]
        stack = home.view().seats[seat].stack or 0
        return f"Stack {dollars(stack)}   ·   {signed_dollars(session.net[seat])} at this table"

    def _next_turn(self, fresh: bool) -> None:
        home, turn = self.home, self.home.turn
        self._stop_advising()
        hand = home.view().seats[turn.seat].cards if turn else ()
        self.picking = Picking(tuple(card for card in hand if card), turn.moves if turn else ())
        self._size(self._sized.amounts[0] if self._sized else 0)
        self.cards_moved(fresh)
        self._timer.stop()
        if home.computer_to_act and self.isVisible():
            self._timer.start(PACE_MS)

    def _deal(self) -> None:
        self.home.deal()
        self._next_turn(fresh=True)

    def _look(self) -> None:
        self.home.look()
        self._next_turn(fresh=False)

    def _play(self, move: Move) -> None:
        self.home.play(self.picking.action(move)._replace(amount=self.amount * (move is self._sized)))
        self._next_turn(fresh=False)

    def _computer_acts(self) -> None:
        self.home.let_computer_act()
        self._next_turn(fresh=False)

    def _skip(self) -> None:
        while self.home.computer_to_act:
            self._computer_acts()

    def _size(self, amount: Cents) -> None:
        self.amount, self._typing = amount, False

    def _chip_clicked(self, chip: Cents) -> None:
        if self._sized:
            self._size(nearest(self._sized.amounts, self.amount + chip))
        self._skip()

    def _recount(self) -> None:
        home = self.home
        lines = "\n".join(home.history()), "\n".join(home.readings())
        Reading(self, "The hand so far" if home.round.turn else "The whole hand", lines).open()

    def _advise(self) -> None:
        round_ = self.home.round
        self._advising = Job(self, lambda _: _advice(round_), self.then_refresh(self._advised))

    def _advised(self, advice: Advice) -> None:
        self._advising = None
        AdviceDialog(self, advice, self.picking.cards, self.then_refresh(self.picking.choose)).open()

    def _stop_advising(self) -> None:
        if self._advising:
            self._advising.cancel()
            self._advising = None


def _advice(round_: PotRound) -> Advice:
    from casino_trainer.games.pot.advice import advise  # NumPy, loaded away from the window's thread

    return advise(round_)


def _latest(history: list[str], room: int) -> list[str]:
    """As many of the last steps as this many lines can hold."""
    kept: list[str] = []
    for text in reversed(history):
        if (room := room - 1 - len(text) // _LINE) < 0:
            break
        kept.insert(0, text)
    return kept
