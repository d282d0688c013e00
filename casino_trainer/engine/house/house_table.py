"""The state of one round against the house, and the dealer's acts on it."""

from collections.abc import Callable, Iterable
from typing import Any

from casino_trainer.core.cards import Cards
from casino_trainer.engine.acts import CutCard, DealCards, Settle, TurnUp
from casino_trainer.engine.game import Json, Move
from casino_trainer.engine.phase import Table
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.wagers import BOARD, DEALER, Position, Wager
from casino_trainer.shuffler import Shuffler


class HouseTable(Table):
    """`stakes` holds `bets`, each seat's from the dealer's left, and whatever the last round left to this one."""

    def __init__(
        self,
        wagers: Iterable[Wager],
        moves: Callable[[Position], tuple[Move, ...]],
        stakes: Json,
        shuffler: Shuffler,
        rules: Rules,
    ) -> None:
        super().__init__(shuffler)
        self.wagers, self.moves, self.stakes, self.rules = wagers, moves, stakes, rules
        self.seats = [Position((), bets) for bets in stakes["bets"]]
        self.shared: dict[str, Cards] = {}  # the hands that belong to no seat, in the order first dealt
        self.showing: dict[str, Cards] = {}  # those of their cards that are face up
        self.street = 0
        self.folds: dict[int, int] = {}  # by seat, how many actions had been played once it had folded
        self.sequel: dict[str, Any] = {}  # what a phase leaves to the next round's stakes

    def position(self, seat: int) -> Position:
        """What the seat knows now."""
        own, showing = self.seats[seat], self.showing
        board, dealer = showing.get(BOARD, ()), showing.get(DEALER, ())
        return Position(own.hand, own.bets, own.folded, board, dealer, own.discards, self.street, showing, *own[8:])

    def deal_to_seat(self, seat: int, count: int, up: bool = False) -> None:
        cards, own = self.shuffler.deliver(count, seat), self.seats[seat]
        self.seats[seat] = Position(own.hand + cards, *own[1:])
        self.acts.append(DealCards(seat, cards, count if up else 0))

    def deal_to_shared(self, place: str, count: int, up: int = 0, *, sideways: bool = False) -> None:
        cards = self.shuffler.deliver(count, place)
        self.shared[place] = self.shared.get(place, ()) + cards
        self._show(place, cards[:up])
        self.acts.append(DealCards(place, cards, up, sideways=sideways))

    def turn_up(self, place: str, count: int | None = None) -> None:
        """The next face-down cards of a shared hand: all of them, with no count."""
        if cards := self.shared[place][len(self.showing[place]) :][:count]:
            self._show(place, cards)
            self.acts.append(TurnUp(place, cards))

    def settle(self, seat: int, bets: Iterable[str]) -> None:
        """Have bets settled before the round's end."""
        self.acts.append(Settle(seat, tuple(bets)))

    @property
    def left_in_the_shoe(self) -> int:
        """Worked out from the stakes, because a stored round is replayed from a full shoe."""
        return int(self.shuffler.size - self.stakes.get("used", 0) - len(self.shuffler.dealt))

    def watch_for_the_cut_card(self) -> None:
        cut = self.shuffler.cut
        came_out = cut and self.left_in_the_shoe < cut.behind <= self.left_in_the_shoe + len(self.shuffler.dealt)
        if cut and came_out and not any(isinstance(act, CutCard) for act in self.acts):
            last = "the next round is the shoe's last" if cut.more_rounds else "this is the shoe's last round"
            self.acts.append(CutCard(None, words=f"The cut card is out: {last}."))

    def _show(self, place: str, cards: Cards) -> None:
        # A new mapping, because positions that were given out keep the old one.
        self.showing = {**self.showing, place: self.showing.get(place, ()) + cards}
