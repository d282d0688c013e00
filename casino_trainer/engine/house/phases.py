"""The phases that games against the house share. A game adds any of its own beside its rules."""

from dataclasses import dataclass
from functools import lru_cache

from casino_trainer.core.cards import replaced
from casino_trainer.engine.acts import Decide, PlaceBet, ServeDraw, Throw
from casino_trainer.engine.game import Action, Move, Turn
from casino_trainer.engine.house.house_table import HouseTable
from casino_trainer.engine.house.moves import bets_after
from casino_trainer.engine.phase import Phase, Turns
from casino_trainer.engine.views import seat_name
from casino_trainer.engine.wagers import EXTRA, Position

HousePhase = Phase[HouseTable]


@dataclass(frozen=True)
class DealSeats(HousePhase):
    """A packet to each seat, from the dealer's left."""

    count: int
    up: bool = False

    def play(self, table: HouseTable) -> None:
        for seat in range(len(table.seats)):
            table.deal_to_seat(seat, self.count, self.up)
        table.acts[-1].words = "The cards are dealt."


@dataclass(frozen=True)
class DealShared(HousePhase):
    """Cards to a hand that belongs to no seat, such as the dealer's or the board."""

    place: str
    count: int
    up: int = 0

    def play(self, table: HouseTable) -> None:
        table.deal_to_shared(self.place, self.count, self.up)


@dataclass(frozen=True)
class DealExtra(HousePhase):
    """Cards for a side bet alone, dealt face down only if someone has made it."""

    bet: str
    count: int

    def play(self, table: HouseTable) -> None:
        if any(self.bet in own.bets for own in table.seats):
            table.deal_to_shared(EXTRA, self.count)


@dataclass(frozen=True)
class ShowShared(HousePhase):
    place: str
    count: int

    def play(self, table: HouseTable) -> None:
        table.turn_up(self.place, self.count)


class Street(HousePhase):
    """One turn for each seat that has not folded and has a move: it may bet, take a bet back, draw or fold."""

    def play(self, table: HouseTable) -> Turns:
        for seat, own in enumerate(table.seats):
            if not own.folded and (moves := table.moves(table.position(seat))):
                turn = offer(seat, moves)
                action = yield turn
                _play_move(table, seat, turn.move(action.kind), action)
        table.street += 1


@lru_cache(maxsize=4096)
def offer(seat: int, moves: tuple[Move, ...]) -> Turn:
    return Turn(seat, " or ".join(move.label for move in moves).capitalize() + "?", moves)


def _play_move(table: HouseTable, seat: int, move: Move, action: Action) -> None:
    own, folds, draws = table.seats[seat], move.kind == "fold", len(move.cards) > 1
    hand, thrown = own.hand, action.cards
    status = move.label
    if folds:
        status = "Folded"
    elif draws:
        status = f"Draws {len(thrown)}" if thrown else "Stands pat"
    table.acts.append(Decide(seat, status, folds, words=f"{seat_name(seat)}: {status.lower()}."))
    if move.bet:
        table.acts.append(PlaceBet(seat, move.bet, move.amounts[0]))
    if draws:
        drawn = table.shuffler.deliver(len(thrown), seat)
        table.shuffler.discard(thrown)
        hand = replaced(hand, thrown, drawn)
        table.acts += Throw(seat, thrown), ServeDraw(seat, thrown, drawn)
    table.seats[seat] = Position(hand, bets_after(own.bets, move), folds, discards=own.discards + thrown)
    if folds:
        table.folds[seat] = len(table.actions)
        if table.rules.house.collect_at_fold:
            table.settle(seat, (w.name for w in table.wagers if w.name in own.bets and not w.survives_fold))
