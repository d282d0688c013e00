"""Round after round at one table: the shoe, and whatever else a round leaves to the next."""

from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Game, Json, Round
from casino_trainer.engine.table_rules import Rules

STANDING = "standing"  # in a round's sequel: each seat's bets that stay up for the next


class Series[R: Round]:
    """Call `start`, play the round to its end, then give it to `finish`. A round that is never finished is void."""

    def __init__(self, game: Game[R], rules: Rules, chance: Chance) -> None:
        self._game, self._rules = game, rules
        self._shuffler = game.shuffler(rules, chance)
        self.carried: Json = {}

    @property
    def bets_stand(self) -> bool:
        """Whether the last round left a bet undecided."""
        return any(self.carried.get(STANDING, ()))

    def start(self, stakes: Json) -> R:
        """What is carried goes into the round's stakes, so that a stored round replays alone."""
        self._shuffler = self._shuffler.for_next_round()
        shoe = {"used": len(self._shuffler.tray)} if self._shuffler.cut else {}
        return self._game.start({**stakes, **shoe, **self.carried}, self._shuffler, self._rules)

    def finish(self, round_: R) -> None:
        self.carried = round_.sequel()
