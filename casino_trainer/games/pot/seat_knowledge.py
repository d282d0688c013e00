"""What one seat knows. Computer players and advice are given this, and never the table."""

from collections.abc import Mapping
from typing import NamedTuple

from casino_trainer.core.cards import Card, Cards
from casino_trainer.core.money import Cents
from casino_trainer.games.pot.goals import Goal
from casino_trainer.games.pot.pot_rules import PotRules
from casino_trainer.games.pot.pot_table import PotTable, Seat


class Rival(NamedTuple):
    up: Cards = ()
    drawn: tuple[int | None, ...] = ()  # how many cards on each draw, where that is known
    pushes: int = 0  # bets and raises since the latest draw, flop, turn or river
    owes: Cents = 0  # to stay in
    threw: Cards = ()  # discards that were shown
    keeps: Cards | None = None  # on this draw: never known at the table, but it can be supposed


class SeatKnowledge(NamedTuple):
    game: PotRules
    goal: Goal
    hand: Cards
    rivals: tuple[Rival, ...]
    board: Cards = ()  # face up
    dead: Cards = ()  # known to be in the tray
    draws_made: int = 0  # by this seat
    used: Cards = ()  # of the hand: face up, or already stacked
    piles: Mapping[str, Card] = {}  # the card showing, by the kind of action that takes the pile
    pot: Cents = 0
    side_pot: Cents = 0
    cost: int = 1
    recycled: Cards = ()  # seen in the tray before a reshuffle, and not since
    stub: int = 52
    tray: int = 0
    dealt_in: int = 2  # players
    owes: Cents = 0  # to stay in

    @property
    def draws_left(self) -> int:
        return max(self.game.draws - self.draws_made, 0)

    @property
    def known(self) -> Cards:
        """Every card that cannot be drawn."""
        theirs = (card for rival in self.rivals for card in rival.keeps or rival.up)
        return (*self.hand, *self.board, *self.dead, *theirs)


def sight_of(game: PotRules, table: PotTable, seat: Seat) -> SeatKnowledge:
    up, number, level = table.up, seat.number, table.level
    rivals = [
        Rival(
            tuple([card for card in other.hand if card in up]) if up else (),
            other.drawn,
            other.pushes,
            level - other.front if level > other.front else 0,
            tuple(filter(None, other.aside.cards)) if other.aside and other.drawn else (),
        )
        for other in table.live
        if other is not seat
    ]
    dead = [card for thrown in table.tray for card in thrown.seen_by(number)]
    recycled: Cards = ()
    if table.reshuffles:
        seen = {card for event in table.reshuffles for thrown in event.included for card in thrown.seen_by(number)}
        recycled = tuple(sorted(seen.difference(dead, seat.hand, up)))
    return SeatKnowledge(
        game,
        table.goal,
        seat.hand,
        tuple(rivals),
        table.board and tuple([card for card in table.board if card in up]),
        tuple(dead),
        seat.draws,
        (tuple([card for card in seat.hand if card in up]) if up else ()) or seat.stacked,
        {f"take pile {place}": pile[-1] for place, pile in table.piles.items()},
        table.pot,
        sum([other.side for other in table.seats]) if table.cost > 1 else 0,
        table.cost,
        recycled,
        table.shuffler.remaining,
        len(table.shuffler.tray),
        len(table.stakes.dealt_in),
        max(level - seat.front, 0),
    )
