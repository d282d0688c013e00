"""A game against the house: its rules, and how a round of it is begun."""

from collections.abc import Mapping
from typing import Any, Unpack

from casino_trainer.core.cards import Cards, deck
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import Cents
from casino_trainer.engine.card_patterns import PatternDeck
from casino_trainer.engine.game import Json
from casino_trainer.engine.house import house_json
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.likely_bets import likely_bets, opening_bets
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.wagers import (
    BOARD,
    DEALER,
    EXTRA,
    Position,
)
from casino_trainer.shuffler import CardOrder, Place, Shuffler


class HouseGame(GameRules):
    def usual_bets(self, amount: Cents) -> dict[str, Cents]:
        """What a player stakes who makes no side bet."""
        return opening_bets(self.wagers, amount)

    def stakes(self, seats: int, rules: Rules, chance: Chance) -> Json:
        wagers = self.wagers_at(rules.pays)
        bets = [likely_bets(wagers, rules.house, chance) for _ in range(seats)]
        more = (bet.stakes(rules.pays, chance) for bet in self.offered(rules.pays))
        return {"bets": bets, **{name: value for each in more for name, value in each.items()}}

    def shuffler(self, rules: Rules, chance: Chance, **order: Unpack[CardOrder]) -> Shuffler:
        return Shuffler(deck(self.jokers), chance, **order)

    def cards_for(self, pattern: str, rules: Rules, chance: Chance) -> Mapping[Place, Cards] | None:
        """The cards of a one-seat round on a trap's pattern, or None if the random choices collide.

        A pattern is `hand | board | dealer | extra`, as `PatternDeck.fill` reads it. One that starts with `!` is
        played on a hunch, where sensible play would fold it.
        """
        stub = PatternDeck(self.jokers, chance)
        extra_size = sum(bet.extra_cards for bet in self.offered(rules.pays))
        if (filled := stub.fill(pattern, (self.hand_size, self.board_size, self.dealer_size, extra_size))) is None:
            return None
        hand, board, dealer, extra = filled
        if any(len(move.cards) > 1 for move in self.moves(Position(hand, {self.base: 1}))):
            # In a draw game, start some cards short of the hand, so that the player draws into it.
            short = chance.below(3)
            hand = (*chance.shuffled([*hand[short:], *stub.any(short)]), *hand[:short])
        return {0: hand, BOARD: board, DEALER: dealer, **({EXTRA: extra} if extra else {})}

    def rigged(self, stakes: Json, rules: Rules, chance: Chance, seat: int, topic: str) -> HouseRound | None:
        """A finished round with `seat` on this topic, in a game whose traps are not patterns of cards."""
        return None

    def start(self, stakes: Json, shuffler: Shuffler, rules: Rules) -> HouseRound:
        return HouseRound(self, stakes, shuffler, rules)

    def settle_line(self, line: Json) -> dict[str, Any]:
        table = house_json.table_in(self, line)
        return house_json.answer(self, self.read_line(line, table), table, line)

    def read_line(self, line: Json, table: PayTable) -> Position:
        """The finished position in a line of `settle --batch`, checked to be one that could arise."""
        return house_json.read_position(self, line, table)

    def __reduce__(self) -> tuple[type[HouseGame], tuple[()]]:
        """A worker process makes its own. What this one has cached holds functions, which cannot be sent."""
        return type(self), ()
