"""The part from which games are composed."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from casino_trainer.games.pot.options import Option
from casino_trainer.games.pot.pot_table import Flow, Table


class Phase(ABC):
    @abstractmethod
    def play(self, table: Table) -> Flow | None:
        """Do the dealer's part, and yield a turn for each of the players' choices."""

    @property
    @abstractmethod
    def words(self) -> str:
        """A sentence for the rules card."""

    @property
    def options(self) -> Sequence[Option]:
        """The house options that this phase reads."""
        return ()


@dataclass(frozen=True)
class Optional(Phase):
    """A phase that a house option turns on, perhaps in place of another."""

    option: Option
    phase: Phase
    otherwise: Phase | None = None

    def play(self, table: Table) -> Flow | None:
        phase = self.phase if table.stakes.options.get(self.option.name) else self.otherwise
        return phase.play(table) if phase else None

    @property
    def words(self) -> str:
        return self.otherwise.words if self.otherwise else f"As a house option: {self.phase.words}"

    @property
    def options(self) -> Sequence[Option]:
        return (*(self.otherwise.options if self.otherwise else ()), self.option, *self.phase.options)
