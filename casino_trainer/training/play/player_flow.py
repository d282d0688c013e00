"""What a player does in any game: choose cards from a hand, and play them."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from casino_trainer.core.cards import Cards, show, without
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.game import Action, Move
from casino_trainer.engine.views import TableView
from casino_trainer.training.display import BACKSPACE, ENTER, MarkedTable, Offer
from casino_trainer.training.flow.flow import Flow
from casino_trainer.training.play.habits import Habits
from casino_trainer.training.sitting import Sitting

FEWEST_TO_SORT = 3


class Picking:
    """The cards chosen from a hand for a move, in the order chosen. If `holding`, a draw keeps those marked."""

    def __init__(self, hand: Cards = (), moves: Sequence[Move] = (), holding: bool = False) -> None:
        self.hand, self.most = hand, max((move.cards[-1] for move in moves), default=0)
        self.places: list[int] = []
        self.piles = next((move.piles for move in moves if move.piles), None)  # they take the place of any `word`
        self.is_draw = any(len(move.cards) > 1 for move in moves)
        self.holding = holding and self.is_draw

    @property
    def cards(self) -> Cards:
        marked = tuple(self.hand[place] for place in self.places)
        return without(self.hand, marked) if self.holding else marked

    def toggle(self, place: int) -> None:
        """One card too many puts back the one that was chosen first."""
        if place in self.places:
            self.places.remove(place)
        elif self.most and place < len(self.hand):
            self.places = [*self.places, place][0 if self.holding else -self.most :]

    def choose(self, cards: Cards) -> None:
        self.places = []
        for card in without(self.hand, cards) if self.holding else cards:
            self.places.append(next(n for n, held in enumerate(self.hand) if held == card and n not in self.places))

    def action(self, move: Move) -> Action:
        return Action(move.kind, self.cards if move.cards[-1] else ())

    def names(self, word: str, rest: str = "Keep") -> tuple[str, str]:
        """What is done with a marked card, and with any other."""
        return self.piles or (("Hold", word) if self.holding else (word, rest))

    def keys(self, word: str) -> list[Offer]:
        marked, rest = self.names(word)
        return [
            Offer(
                str(place + 1),
                show([card]),
                partial(self.toggle, place),
                marked if place in self.places else rest,
                "current" if place in self.places else "plain",
            )
            for place, card in enumerate(self.hand if self.most else ())
        ]

    def on(self, tabletop: MarkedTable, word: str) -> MarkedTable:
        if not self.most:
            return tabletop
        word = self.names(word)[0]
        notes = [word if place in self.places else str(place + 1) for place in range(len(self.hand))]
        return tabletop._replace(raised=frozenset(self.places), card_notes=notes)


class PlayerFlow(Flow):
    repeating_keys: ClassVar[tuple[str, ...]] = (BACKSPACE, "↑", "↓")
    retry_advice = "Make the play again to retry."
    sort_key: ClassVar[str]

    def __init__(self, sitting: Sitting, habits: Habits, in_order: Callable[[Cards], Cards] | None) -> None:
        """`in_order` sorts a hand, in a game where that is allowed."""
        super().__init__(sitting)
        self.picking, self.habits, self._in_order = Picking(), habits, in_order

    @abstractmethod
    def choice(self) -> tuple[Cards, Sequence[Move]]:
        """The hand as dealt, and the moves that are open to it. Both are empty when it is not the player's turn."""

    def pressed(self, name: str) -> bool:
        """Enter also plays chosen cards. It never stands pat, or a second press might do so by accident."""
        if name == ENTER and self.picking.places:
            name = next((offer.key for offer in self.display().keys if offer.tone == "primary"), name)
        return super().pressed(name)

    def take_up_hand(self) -> None:
        hand, moves = self.choice()
        self.picking = Picking(self._as_held(hand), moves, self.habits.mark_holds)

    def with_hand_as_held(self, view: TableView, place: int) -> TableView:
        """A hand that is marked, or not all face up, stays as it lies."""
        seat = view.seats[place]
        faces = tuple(card for card in seat.cards if card)
        if seat.marks or faces != seat.cards:
            return view
        return view.with_seat(place, seat._replace(cards=self._as_held(faces)))

    def habit_keys(self) -> list[Offer]:
        keys = []
        if self._in_order:
            text = "As dealt" if self.habits.sort_hand else "Sort"
            keys.append(Offer(self.sort_key, text, partial(self._change_habit, "sort_hand"), tone="quiet"))
        if self.picking.is_draw:
            text = "Mark throws" if self.picking.holding else "Mark holds"
            keys.append(Offer("M", text, partial(self._change_habit, "mark_holds"), tone="quiet"))
        return keys

    def _as_held(self, hand: Cards) -> Cards:
        return self._in_order(hand) if self._in_order and self.habits.sort_hand else hand

    def _change_habit(self, name: str) -> None:
        """The cards that are chosen stay so."""
        chosen = self.picking.cards if self.picking.places else None
        setattr(self.habits, name, not getattr(self.habits, name))
        self.take_up_hand()
        if chosen is not None and (self.picking.holding or len(chosen) <= self.picking.most):
            self.picking.choose(chosen)
        self.say(self.display().heading.text, with_table=True)


def net_in_words(net: Cents) -> str:
    return f"You {'win' if net > 0 else 'lose'} {dollars(abs(net))}." if net else "You break even."
