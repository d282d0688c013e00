"""A table carried from deal to deal: stacks, rebuys, the button, pots that stay, and the points ledger."""

from collections.abc import Mapping, Sequence
from typing import Any

from casino_trainer.core.cards import deck
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import IllegalActionError, InputError
from casino_trainer.core.money import Cents
from casino_trainer.engine.game import Json
from casino_trainer.games.pot.options import Setting, chosen
from casino_trainer.games.pot.pot_game import PotGame
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.games.pot.stakes import limits_for
from casino_trainer.shuffler import Shuffler

_BUY_IN = 50  # small bets or antes, whichever is more
_LEAST = 2  # likewise: a seat with less buys in again before the deal


class Session:
    """Call `deal`, play the round to its end, then give it to `finish`."""

    def __init__(
        self,
        game: PotGame,
        seats: int,
        chance: Chance,
        options: Mapping[str, Setting] | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        if seats not in game.seats:
            raise InputError(f"{game.name} seats {game.seats[0]} to {game.seats[-1]} players, not {seats}.")
        self.game, self._chance = game, chance
        self._fixed: dict[str, Any] = {"options": dict(options or {})} | ({"names": list(names)} if names else {})
        limits = limits_for(chosen(game.options, self._fixed["options"]))
        self._unit = 0 if game.goal.points else max(limits.small, limits.ante)
        self.buy_in: Cents = _BUY_IN * self._unit
        self.stacks = [self.buy_in] * seats
        self.bought = [self.buy_in] * seats
        self.points = [0] * seats
        self.button = seats - 1
        self.deals = 0
        self._sequel: Json = {}
        self._round: PotRound | None = None

    @property
    def net(self) -> list[Cents]:
        """Each seat's winnings over the finished deals. With `carry` they sum to zero."""
        return [stack - bought for stack, bought in zip(self.stacks, self.bought, strict=True)]

    @property
    def carry(self) -> Cents:
        return int(self._sequel.get("carry", 0))

    def call(self, game: PotGame) -> None:
        """Deal this game from now on, with the same ledger."""
        if game.id not in self.game.calls:
            raise IllegalActionError(f"{game.name} cannot be called at this table.")
        self.game = game

    def deal(self) -> PotRound:
        """The next round. One that was dealt and never finished is void."""
        for seat, stack in enumerate(self.stacks):
            if stack < _LEAST * self._unit:
                self.bought[seat] += self.buy_in - stack
                self.stacks[seat] = self.buy_in
        stakes = {"stacks": self.stacks[:], "button": self.button, **self._fixed, **self._sequel}
        if self.game.goal.points:
            stakes["points"] = self.points[:]
        self._round = self.game.start(stakes, Shuffler(deck(self.game.jokers), self._chance))
        return self._round

    def finish(self, round_: PotRound) -> None:
        if round_ is not self._round or round_.turn:
            raise IllegalActionError("Only the latest deal can be booked, once, when it is over.")
        self._round = None
        self.stacks = [stack + net for stack, net in zip(self.stacks, round_.net(), strict=True)]
        if round_.showdown:
            self.points = [old + new for old, new in zip(self.points, round_.showdown.points, strict=True)]
        self._sequel = round_.sequel()
        self.deals += 1
        seats = len(self.stacks)
        self.button = min(
            self._sequel.get("dealt_in", range(seats)), key=lambda seat: (seat - self.button - 1) % seats
        )
