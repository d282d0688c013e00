"""The part from which pot games are composed: a phase that can describe itself, and may read house options."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from casino_trainer.engine.phase import Phase, Turns
from casino_trainer.games.pot.options import HouseOption
from casino_trainer.games.pot.pot_table import PotTable


class PotPhase(Phase[PotTable]):
    @property
    @abstractmethod
    def words(self) -> str:
        """A sentence for the rules card."""

    @property
    def options(self) -> Sequence[HouseOption]:
        """The house options that this phase reads."""
        return ()


@dataclass(frozen=True)
class Optional(PotPhase):
    """A phase that a house option turns on, perhaps in place of another."""

    option: HouseOption
    phase: PotPhase
    otherwise: PotPhase | None = None

    def play(self, table: PotTable) -> Turns | None:
        phase = self.phase if table.stakes.options.get(self.option.name) else self.otherwise
        return phase.play(table) if phase else None

    @property
    def words(self) -> str:
        return self.otherwise.words if self.otherwise else f"As a house option: {self.phase.words}"

    @property
    def options(self) -> Sequence[HouseOption]:
        return (*(self.otherwise.options if self.otherwise else ()), self.option, *self.phase.options)
