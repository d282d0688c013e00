"""A pot game: its rules, and how a deal of it is begun."""

from collections.abc import Mapping
from typing import Any, Unpack

from casino_trainer.core.cards import deck
from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Json
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games.pot import pot_json
from casino_trainer.games.pot.options import (
    Setting,
    chosen,
)
from casino_trainer.games.pot.pot_round import PotRound
from casino_trainer.games.pot.pot_rules import PotRules
from casino_trainer.games.pot.stakes import limits_for, read_stakes
from casino_trainer.shuffler import CardOrder, Shuffler


class PotGame(PotRules):
    def stakes(
        self, seats: int, rules: Rules, chance: Chance, options: Mapping[str, Setting] | None = None
    ) -> Json:
        """A likely table, at which a stack is now and then short enough to go all in."""
        given = dict(options or {})
        bet = limits_for(chosen(self.options, given)).small
        stacks = [
            bet * (2 + chance.below(6) if chance.one_in(5) else 20 + chance.below(80)) + 1_00 * chance.below(2)
            for _ in range(seats)
        ]
        return {
            "stacks": [0] * seats if self.goal.points else stacks,
            "button": chance.below(seats),
            "options": given,
        }

    def shuffler(self, rules: Rules, chance: Chance, **order: Unpack[CardOrder]) -> Shuffler:
        return Shuffler(deck(self.jokers), chance, **order)

    def start(self, stakes: Json, shuffler: Shuffler, rules: Rules | None = None) -> PotRound:
        """`stakes` is described in `stakes.read_stakes`. The house's `rules` are for house games only."""
        return PotRound(
            self, stakes, read_stakes(stakes, self.seats, self.options, for_points=self.goal.points), shuffler
        )

    def settle_line(self, line: Json) -> dict[str, Any]:
        return pot_json.settle_line(self, line)
