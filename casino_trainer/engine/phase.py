"""A game is a sequence of phases, each of which acts on the table."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Mapping

from casino_trainer.engine.acts import Act
from casino_trainer.engine.game import Action, Turn
from casino_trainer.shuffler import Shuffler

type Turns = Generator[Turn, Action]  # yields each turn, and is sent its action once that is known to be legal


class Table:
    """What any round keeps while it is played. A family of games adds its own cards and chips."""

    def __init__(self, shuffler: Shuffler) -> None:
        self.shuffler = shuffler
        self.acts: list[Act] = []
        self.actions: list[Action] = []
        self.refusals: Mapping[str, str] = {}  # the rule that bars each kind of action on this turn

    @property
    def decided(self) -> bool:
        """Whether the remaining phases are skipped, as when all but one player has folded."""
        return False


class Phase[T: Table](ABC):
    @abstractmethod
    def play(self, table: T) -> Turns | None:
        """Do the dealer's part, and yield a turn for each of the players' choices."""
