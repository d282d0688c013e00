"""What every house game shares. A game's own module says only what sets it apart."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import LOSE, PUSH, payout, spell_odds
from casino_trainer.engine.game import Action, Json, Move
from casino_trainer.engine.house import house_json
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.likely_bets import likely_bets
from casino_trainer.engine.paytable import PayForm, PayTable, spoken
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.wagers import (
    BetResult,
    Call,
    Due,
    Misreading,
    Placed,
    Position,
    Reading,
    Settlement,
    Wager,
)
from casino_trainer.shuffler import Shuffler


class HouseGame(ABC):
    id: str
    name: str
    legend: str  # printed on the felt
    kind: Literal["house"] = "house"
    family = "House games"
    seats = range(1, 7)
    jokers = 0
    hand_size: int
    board_size = 0
    dealer_size = 0
    # For each round of decisions, how many of the board's and the dealer's cards are face up.
    streets: tuple[tuple[int, int], ...]
    wagers: tuple[Wager, ...]  # in the order placed
    base = "ante"  # the bet that sizes the others and never leaves the table
    calls: tuple[Call, ...]
    pay_form: PayForm
    # Rare hands and traps to deal on purpose: patterns (see `rigging`) by the topic that they teach.
    traps: ClassVar[Mapping[str, tuple[str, ...]]]

    @abstractmethod
    def rules_card(self) -> Sequence[str]: ...

    @abstractmethod
    def moves(self, position: Position) -> tuple[Move, ...]:
        """What a seat that has not folded may do on its street. With no moves, the street passes it by."""

    @abstractmethod
    def read(self, position: Position) -> Reading:
        """The facts of a finished position. `hand` is always one of them."""

    @abstractmethod
    def describe(self, position: Position) -> str:
        """The finished position as the dealer calls it."""

    @abstractmethod
    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        """The odds at which a live bet is settled."""

    @abstractmethod
    def misreadings(self, position: Position, table: PayTable) -> Iterator[Misreading]:
        """The mistakes that are particular to this game, the likeliest first."""

    @abstractmethod
    def rule_of_thumb(self, position: Position) -> Action:
        """Sensible play that needs no analysis."""

    def topic(self, position: Position) -> str:
        """What a finished position teaches, for the log and for choosing drills."""
        return self.read(position)["hand"]

    def settle(self, position: Position, table: PayTable, reading: Reading | None = None) -> Settlement:
        """Each bet's result and its reason, at the game's exact odds.

        The table, the grader, the analyzer, the simulator and the audit all get their payouts here.
        """
        reading = reading or self.read(position)
        results = []
        for wager in self.settling_order:
            award = wager.placed is Placed.NEVER
            if not (stake := position.bets.get(self.base if award else wager.name)):
                continue
            if not position.folded or wager.survives_fold:
                odds, reason = self.due(wager.name, reading, table)
            elif award:
                odds, reason = PUSH, f"A folded hand gets no {wager.called}."
            else:
                odds, reason = LOSE, f"A fold loses the {wager.called}."
            results.append(BetResult(wager, stake, odds, payout(stake, odds), reason))
        return Settlement(reading, tuple(results))

    def by_table(self, bet: str, section: str, line: str, table: PayTable) -> Due:
        """A bet that is paid on a line of the pay table, and loses below it."""
        odds, label = table.odds(section, line), self.wager(bet).called
        if odds > 0:
            return Due(odds, f"{spoken(line)} pays the {label} {spell_odds(odds)}.")
        return Due(odds, f"{spoken(line)} {'pushes' if odds == PUSH else 'loses'} the {label}.")

    def worth_naming(
        self, position: Position, table: PayTable, slips: Iterable[Misreading]
    ) -> Iterator[Misreading]:
        """The misreadings that would change a call or a payout at this seat, cut down to its bets."""
        right = self.settle(position, table)
        due = {result.wager.name: result.odds for result in right.results}
        for slip in slips:
            odds = {bet: wrong for bet, wrong in slip.odds.items() if due.get(bet, wrong) != wrong}
            miscalled = any(slip.reading[call.name] != right.reading[call.name] for call in self.calls)
            if odds or miscalled or self.settle(position, table, slip.reading).exact != right.exact:
                yield slip._replace(odds=odds)

    def __eq__(self, other: object) -> bool:
        """A game holds no state, so the copy that a worker process is sent is the same game."""
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(self.id)

    def wager(self, name: str) -> Wager:
        return next(wager for wager in self.wagers if wager.name == name)

    @cached_property
    def settling_order(self) -> tuple[Wager, ...]:
        main = [wager for wager in reversed(self.wagers) if not wager.bonus]
        return (*main, *(wager for wager in self.wagers if wager.bonus))

    def stakes(self, seats: int, rules: Rules, chance: Chance) -> Json:
        return {"bets": [likely_bets(self.wagers, rules.house, chance) for _ in range(seats)]}

    def start(self, stakes: Json, shuffler: Shuffler, rules: Rules) -> HouseRound:
        return HouseRound(self, stakes, shuffler, rules)

    def settle_line(self, line: Json) -> dict[str, Any]:
        return house_json.settle_line(self, line)
