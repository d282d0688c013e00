"""What a game asks of a side bet. The bets themselves are written once each, in `games.side_bets`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import Cents
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.house_table import HouseTable
from casino_trainer.engine.paytable import PayForm, PayTable
from casino_trainer.engine.wagers import BetResult, Misreading, Position, Reading, Settlement, Wager


class SideBet(ABC):
    """A game lists these in `side_bets`, and each is offered wherever the pay table has its section."""

    wagers: tuple[Wager, ...]  # the bet itself, then any awards that are made on it
    traps: Mapping[str, tuple[str, ...]]  # as a game's
    extra_cards = 0  # dealt to a place of their own, when someone has made the bet
    quizzes: Mapping[
        str, str
    ] = {}  # by section, a module whose QUIZZES suit a game with a built-in table that has it

    @property
    def name(self) -> str:
        return self.wagers[0].name

    @abstractmethod
    def added_to(self, form: PayForm) -> PayForm:
        """A game's form, with this bet's sections."""

    @abstractmethod
    def read(self, position: Position) -> Reading:
        """The facts that decide it. The one under its own name is its line."""

    @abstractmethod
    def result(self, wager: Wager, position: Position, reading: Reading, table: PayTable) -> BetResult:
        """For `GameRules.settle` alone."""

    @abstractmethod
    def misreadings(self, position: Position, right: Settlement, table: PayTable) -> Iterator[Misreading]: ...

    @abstractmethod
    def hands_by_line(self, table: PayTable) -> Mapping[str, int]:
        """How many of all possible deals fall on each line."""

    @abstractmethod
    def rules_card(self, table: PayTable) -> str: ...

    def reading_of(self, line: str) -> Reading:
        """The facts of a hand on this line, at a table with no other player."""
        return {self.name: line}

    def topic(self, position: Position) -> str:
        """One of `traps`, or nothing where the bet has nothing to teach."""
        return ""

    def describe(self, position: Position) -> str:
        """What the dealer adds to the call of the hand, if anything."""
        return ""

    def price(self, table: PayTable) -> Cents:
        """The one size of bet that is taken. 0 where a player chooses."""
        return 0

    def usual_meters(self, table: PayTable) -> tuple[Cents, ...]:
        """What its meters show when nobody says. Empty for a bet with none."""
        return ()

    def stakes(self, table: PayTable, chance: Chance) -> Json:
        """What it adds to a round's stakes, such as a likely meter."""
        return {}

    def envied(self, position: Position, table: PayTable) -> bool:
        """Whether this hand earns the other players Envy."""
        return False

    def finish(self, table: HouseTable, order: Sequence[int]) -> None:  # noqa: B027 (most bets need nothing)
        """Once every card is up, note what each seat's bet takes from the rest of the table."""
