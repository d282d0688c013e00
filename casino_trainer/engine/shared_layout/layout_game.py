"""A game on a shared layout, and one round of it: a spin of the wheel, or a roll of the dice."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Unpack

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.acts import Act
from casino_trainer.engine.game import Feature, Json
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.placard import placard
from casino_trainer.engine.layout_views import Marker, Printing, SharedLayout
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.shared_layout.layout_top import LayoutTop
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import TableView
from casino_trainer.engine.wagers import Position, Settlement, Wager
from casino_trainer.shuffler import CardOrder, Shuffler

_TRIES = 300


class LayoutGame(HouseGame):
    """Its phases throw the numbers, and put what they mean into each position's `facts`.

    `wagers` are listed in the order in which they are paid.
    """

    base, calls, losers_first = "", (), True
    analyzed_with = "nothing to decide"
    throw_word: str  # on the key with which a player starts a round: "Spin"

    @abstractmethod
    def printing(self, table: PayTable) -> Printing: ...

    @abstractmethod
    def marker_at(self, table: PayTable, number: str) -> Marker | None:
        """The marker or the puck on this number, or on none."""

    @abstractmethod
    def layout_for(self, stakes: Json, table: PayTable) -> SharedLayout:
        """The layout as a round with these stakes finds it."""

    @abstractmethod
    def as_handled(self, position: Position, exact: Settlement, table: PayTable) -> Settlement:
        """What the dealer takes and pays one by one, losers first. Any other loss is under `collected`."""

    @abstractmethod
    def routine(self, round_: HouseRound) -> list[Act]:
        """The dealer's work once the result is known, in the game's own order of taking and paying."""

    @abstractmethod
    def trap(self, pattern: str, stakes: Json, seat: int, rules: Rules, chance: Chance) -> tuple[Json, list[int]]:
        """The stakes with a trap's bets at `seat`, and the numbers that spring it."""

    @abstractmethod
    def following(self, stakes: Json, rules: Rules) -> Json:
        """Stakes that hold the last round's sequel, as one set of bets that replays alone."""

    @abstractmethod
    def crib(self, table: PayTable) -> Sequence[Sequence[str]]:
        """The figures that a dealer knows by heart, as rows under a row of headings."""

    def refusal(self, bet: str, amount: Cents, bets: Mapping[str, Cents], carried: Json, rules: Rules) -> str:
        """The rule that stops a player who has these bets from setting one to this amount, if there is one."""
        return ""

    def has_own_limit(self, bet: str) -> bool:
        """Whether `refusal` sets the most for a bet, in place of the table's maximum."""
        return False

    def as_paid(self, position: Position, rules: Rules, settlement: Settlement | None = None) -> Settlement:
        """A result's own working is told of whatever the house's maximum or rack takes off it."""
        dealt = self.as_handled(position, settlement or self.settle(position, rules.pays), rules.pays)
        due = {result.wager.name: result.net for result in dealt.results}
        results = (
            result._replace(working=f"{result.working}, cut to {dollars(result.net)}")
            if result.working and result.net != due[result.wager.name]
            else result
            for result in super().as_paid(position, rules, dealt).results
        )
        return dealt._replace(results=tuple(results))

    def fee(self, bet: str, amount: Cents, table: PayTable) -> Cents:
        """What a player pays on making a bet, and gets back if it comes down undecided."""
        return 0

    def shuffler(self, rules: Rules, chance: Chance, **order: Unpack[CardOrder]) -> Shuffler:
        return Shuffler((), chance, **order)

    def start(self, stakes: Json, shuffler: Shuffler, rules: Rules) -> LayoutRound:
        return LayoutRound(self, self.following(stakes, rules), shuffler, rules)

    def rigged(self, stakes: Json, rules: Rules, chance: Chance, seat: int, topic: str) -> HouseRound:
        for _ in range(_TRIES):
            trapped, numbers = self.trap(chance.choice(self.traps[topic]), stakes, seat, rules, chance)
            round_ = self.start(trapped, self.shuffler(rules, chance, numbers=numbers), rules)
            if self.topic(round_.position(seat)) == topic:
                return round_
        return self.start(stakes, self.shuffler(rules, chance), rules)

    def empty_table(self, layout: SharedLayout, rules: Rules) -> TableView:
        return TableView(
            self.name,
            self.legend_at(rules.pays),
            placard=(*placard(self.wagers, rules, rules.pays.name), *self.posted_rules(rules.pays)),
            chip_colours=rules.house.chip_colours,
            shared_layout=layout,
        )

    def table_with(self, stakes: Json, rules: Rules) -> LayoutTop:
        """The table once these bets are down."""
        empty = self.empty_table(self.layout_for(stakes, rules.pays), rules)
        return LayoutTop(empty, self.wagers, stakes["bets"], partial(self.marker_at, rules.pays))

    def answer_line(self, stakes: Json, numbers: Sequence[int], table: PayTable, given: Json) -> dict[str, Any]:
        """A line of `settle --batch`. `given` has each bet's name as it was written, by its proper name."""
        rules = Rules(table)
        round_ = self.start(stakes, self.shuffler(rules, Chance(0), numbers=numbers), rules)
        settlement = round_.settlement(0)
        nets = {result.wager.name: result.net for result in settlement.results}
        return {
            "bets": {given[bet]: nets.get(bet, 0) for bet in (*nets, *given)},
            "net": settlement.net,
            "hand": settlement.reading["hand"],
            "call": self.describe(round_.position(0)),
            "reasons": [result.reason for result in settlement.results],
        }

    @cached_property
    def settling_order(self) -> tuple[Wager, ...]:
        return self.wagers

    @cached_property
    def offers(self) -> frozenset[Feature]:
        return frozenset({Feature.WAGERS, Feature.ANALYSIS, Feature.SHARED_LAYOUT})


class LayoutRound(HouseRound):
    game: LayoutGame

    def before_the_deal(self) -> LayoutTop:
        return self.game.table_with(self.table.stakes, self.rules)

    def own_procedure(self) -> list[Act]:
        return self.game.routine(self)
