"""The simulated players at the dealer's table."""

from casino_trainer.chance import Chance
from casino_trainer.house.game import HouseGame
from casino_trainer.house.rigging import Policy
from casino_trainer.paytable import PayTable


class Players:
    def policy(self, game: HouseGame, table: PayTable, chance: Chance) -> Policy:
        return game.rule_of_thumb
