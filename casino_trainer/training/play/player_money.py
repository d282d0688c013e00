"""A player's money, and the bets that they put down before a house game's deal."""

from collections.abc import Mapping
from dataclasses import dataclass

from casino_trainer.core.chips import payable
from casino_trainer.core.money import Cents
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.likely_bets import opening_bets
from casino_trainer.engine.house.moves import bets_after
from casino_trainer.engine.table_rules import House, Rules
from casino_trainer.engine.wagers import Placed, Position

_MINIMUM_BETS = 200  # in a fresh bankroll
_STEPS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 40, 60, 100, 200, 400, 1000)  # in minimum bets


@dataclass
class Bankroll:
    cash: Cents = 0

    def refill(self, house: House) -> None:
        self.cash = fresh_bankroll(house)


def fresh_bankroll(house: House) -> Cents:
    return _MINIMUM_BETS * _least(house)


class Bets:
    """Any base bet and each other bet, always within the table's limits and the rack's chips."""

    def __init__(self, game: HouseGame, rules: Rules) -> None:
        self._game, self._table, house = game, rules.pays, rules.house
        self.least, self._rack = _least(house), house.rack
        self._most = max(payable(house.table_maximum, house.rack), self.least)
        sides = (wager.name for wager in game.wagers_at(rules.pays) if wager.placed is Placed.SIDE)
        self._prices = {wager.name: wager.price for wager in game.wagers_at(rules.pays)}
        self.chosen = game.base or game.main_bet
        self.amounts = dict.fromkeys([game.base, *sides] if game.base else sides, 0) | {self.chosen: self.least}

    @property
    def placed(self) -> dict[str, Cents]:
        sides = {bet: amount for bet, amount in self.amounts.items() if amount}
        return opening_bets(self._game.wagers, self.amounts.get(self._game.base, 0)) | sides

    @property
    def main(self) -> Cents:
        return self.amounts[self._game.base or self._game.main_bet]

    @property
    def can_be_dealt(self) -> bool:
        """Where there is no base bet, one that stands alone is needed."""
        return bool(self._game.base) or any(self._game.wager(bet).alone for bet in self.placed)

    @property
    def at_risk(self) -> Cents:
        """The most that a round can call for. With that in hand, the best play is never out of reach."""
        return self._most_staked(self.placed)

    @property
    def least_at_risk(self) -> Cents:
        return max(self._most_staked(opening_bets(self._game.wagers, self.least)), self.least)

    def label(self, bet: str) -> str:
        opening = [wager.label for wager in self._game.wagers if wager.placed is Placed.OPENING]
        return " = ".join(opening) if bet == self._game.base else self._game.wager(bet).called

    def choose(self, spot: str) -> None:
        """The main game's spots are all sized by the base bet."""
        self.chosen = spot if spot in self.amounts else self._game.base or self.chosen

    def choose_next(self, way: int) -> None:
        bets = list(self.amounts)
        self.chosen = bets[(bets.index(self.chosen) + way) % len(bets)]

    def step(self, way: int) -> None:
        """To the next round amount up, or down."""
        now, sizes = self.amounts[self.chosen], [self.least * times for times in _STEPS]
        if price := self._prices.get(self.chosen):
            self.put(price if way > 0 else 0)
        elif way > 0:
            self.put(next((size for size in sizes if size > now), self._most))
        else:
            self.put(max((size for size in sizes if size < now), default=0))

    def add(self, chip: Cents) -> None:
        self.put(self.amounts[self.chosen] + chip)

    def put(self, amount: Cents) -> None:
        off = not amount and self.chosen != self._game.base
        size = self._prices.get(self.chosen) or min(max(payable(amount, self._rack), self.least), self._most)
        self.amounts[self.chosen] = 0 if off else size

    def _most_staked(self, bets: Mapping[str, Cents], street: int = 0) -> Cents:
        moves = self._game.moves(Position((), bets, street=street)) if street < len(self._game.streets) else ()
        staked = sum(bets.values()) + self._game.most_added(bets, self._table)
        return max([staked, *(self._most_staked(bets_after(bets, move), street + 1) for move in moves)])


def _least(house: House) -> Cents:
    """The table minimum, or the next amount above it that the rack can make."""
    short = payable(house.table_minimum, house.rack)
    return short if short == house.table_minimum else short + house.rack[0]
