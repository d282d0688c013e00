"""The one engine: it runs a game's phases, and lets through only legal actions."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from casino_trainer.core.cards import Cards, cards_in_words, show
from casino_trainer.core.errors import IllegalActionError
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.acts import Act
from casino_trainer.engine.game import Action, Json, Move, Transcript, Turn
from casino_trainer.engine.phase import Phase, Table, Turns
from casino_trainer.engine.views import TableView


class PhasedRound[T: Table](ABC):
    def __init__(self, game_id: str, stakes: Json, table: T, phases: Iterable[Phase[T]]) -> None:
        self._game_id, self._stakes, self.table = game_id, stakes, table
        self._flow = self._play(phases)
        self.turn: Turn | None = next(self._flow, None)

    @property
    def acts(self) -> Sequence[Act]:
        return self.table.acts

    @property
    def story(self) -> list[str]:
        return [act.words for act in self.acts if act.words]

    def apply(self, action: Action) -> None:
        turn, table = self.turn, self.table
        if not turn:
            raise IllegalActionError("The round is over.")
        if action.kind in table.refusals:
            raise IllegalActionError(f"The player cannot {action.kind}. {table.refusals[action.kind]}")
        move = turn.move(action.kind)
        if action.amount not in move.amounts and (action.amount or len(move.amounts) > 1):
            raise IllegalActionError(_amount_rule(move, action.amount))
        if action.cards or move.cards.start:
            _check_cards(move, action.cards, *self._choosable(turn.seat, move))
        table.actions.append(action)
        try:
            self.turn = self._flow.send(action)
        except StopIteration:
            self.turn = None

    def transcript(self) -> Transcript:
        shuffler, actions = self.table.shuffler, tuple(self.table.actions)
        return Transcript(self._game_id, self._stakes, tuple(shuffler.dealt), actions, tuple(shuffler.thrown))

    def sequel(self) -> dict[str, Any]:
        return {}

    @abstractmethod
    def view(self, seat: int | None = None) -> TableView: ...

    @abstractmethod
    def net(self) -> tuple[Cents, ...]: ...

    @abstractmethod
    def _choosable(self, seat: int, move: Move) -> tuple[Cards, Cards]:
        """The cards that this move may name, and all that the seat holds."""

    @abstractmethod
    def _finish(self) -> None:
        """What follows the last phase in every game of the family."""

    def _play(self, phases: Iterable[Phase[T]]) -> Turns:
        table = self.table
        for phase in phases:
            if flow := phase.play(table):
                yield from flow
            if table.decided:
                break
        self._finish()


def _check_cards(move: Move, cards: Cards, free: Cards, held: Cards) -> None:
    if len(cards) not in move.cards:
        least, most = move.cards[0], cards_in_words(move.cards[-1])
        allowed = most if len(move.cards) == 1 else f"from {least} to {most}"
        raise IllegalActionError(f"To {move.kind} here takes {allowed}, not {len(cards)}.")
    for card in cards:
        if card not in free:
            why = "has already been chosen" if card in held else "is not in the hand"
            raise IllegalActionError(f"{show([card])} {why}.")
        if (times := cards.count(card)) > 1 and times > free.count(card):  # a hand may hold both jokers
            raise IllegalActionError(f"{show([card])} is chosen twice.")


def _amount_rule(move: Move, amount: Cents) -> str:
    amounts = move.amounts
    if not amounts[0]:
        return f"To {move.kind} takes no amount."
    allowed = dollars(amounts[0])
    if len(amounts) > 1:
        allowed = f"from {allowed} to {dollars(amounts[-1])} in steps of {dollars(amounts.step)}"
    return f"The {move.kind} must {'come to' if move.kind == 'raise' else 'be'} {allowed}, not {dollars(amount)}."
