"""What the rules of every game against the house share. A game's own folder says only what sets it apart."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from itertools import takewhile
from typing import ClassVar, Literal

from casino_trainer.core.cards import Cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import LOSE, PUSH, Cents, Odds, payout
from casino_trainer.engine.acts import Task
from casino_trainer.engine.game import Action, Feature, Move
from casino_trainer.engine.house.adjustments import adjusted
from casino_trainer.engine.house.contrast import Contrasts
from casino_trainer.engine.house.mishap import Mishap
from casino_trainer.engine.house.phases import DealExtra, DealSeats, DealShared, HousePhase, ShowShared, Street
from casino_trainer.engine.house.side_bet import SideBet
from casino_trainer.engine.house.situation import Situation
from casino_trainer.engine.paytable import PayForm, PayTable, built_in, due_on, title
from casino_trainer.engine.quiz import Quiz
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import Panel, SpotPlace, TableView
from casino_trainer.engine.wagers import (
    BOARD,
    DEALER,
    NO_COMMISSION,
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
from casino_trainer.shuffler import Place


class GameRules(ABC):
    id: str
    name: str
    legend: str  # printed on the felt
    kind: Literal["house"] = "house"
    family = "House games"
    seats = range(1, 7)
    jokers = 0
    phases: tuple[HousePhase, ...]
    wagers: tuple[Wager, ...]  # in the order placed
    side_bets: tuple[SideBet, ...] = ()  # their wagers, sections and extra cards are added to the game's own
    layout: tuple[SpotPlace, ...] = ()  # where each wager's spot is printed
    base = "ante"  # the bet that sizes the others and never leaves the table; empty where there is none
    main_bet = "main"  # the analysis of what `usual_bets` stakes
    analyzed_with = "best play"  # how the player plays in that analysis, and in a simulation
    losers_first = False  # every losing bet is taken before any is paid, whatever the house does elsewhere
    hand_names: tuple[str, ...] = ()  # where a seat may hold several hands, what each is then called
    clears_last = False  # the cards stay until every bet is settled, and are then swept up together
    mishaps: tuple[Mishap, ...] = ()  # its own irregularities, besides those that any game has
    situations: tuple[Situation, ...] = ()  # the decisions to ask about, where the streets do not tell them
    calls: tuple[Call, ...]
    tasks: tuple[Task, ...] = ()  # the routine of a game that has no cards to deal, turn and clear
    pay_form: PayForm
    # Rare hands and traps to deal on purpose: patterns (see `cards_for`) by the topic that they teach.
    traps: ClassVar[Mapping[str, tuple[str, ...]]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for bet in vars(cls).get("side_bets", ()):
            cls.wagers, cls.pay_form = (*cls.wagers, *bet.wagers), bet.added_to(cls.pay_form)
            if bet.extra_cards:
                deal = len(list(takewhile(lambda phase: isinstance(phase, DealSeats | DealShared), cls.phases)))
                cls.phases = (*cls.phases[:deal], DealExtra(bet.name, bet.extra_cards), *cls.phases[deal:])

    @abstractmethod
    def rules_card(self) -> Sequence[str]: ...

    @abstractmethod
    def read(self, position: Position) -> Reading:
        """The facts of a finished position. `hand` is always one of them."""

    @abstractmethod
    def describe(self, position: Position) -> str:
        """The finished position as the dealer calls it."""

    @abstractmethod
    def due(self, bet: str, reading: Reading, table: PayTable) -> Due:
        """The odds at which a live bet is settled. Those in `side_bets` are never asked."""

    @abstractmethod
    def misreadings(self, position: Position, table: PayTable) -> Iterator[Misreading]:
        """The mistakes that are particular to this game, the likeliest first."""

    def moves(self, position: Position) -> tuple[Move, ...]:
        """What a seat that has not folded may do on its street. With no moves, the street passes it by."""
        return ()

    def rule_of_thumb(self, position: Position) -> Action:
        """Sensible play that needs no analysis."""
        return Action(self.moves(position)[0].kind)

    def plainly(self, position: Position, move: Move) -> Action:
        """The move with no cards chosen, or by rule of thumb where it must have some."""
        return self.rule_of_thumb(position) if move.cards.start else Action(move.kind)

    def advice_on(self, position: Position, table: PayTable) -> str:
        """For a player, a rule to remember beside the values of the plays."""
        return ""

    def habit(self, position: Position, chance: Chance) -> Action | None:
        """What a person at the table does, in a game where people err in their own well-known ways."""
        return None

    def most_added(self, bets: Mapping[str, Cents], table: PayTable) -> Cents:
        """The most that a round can add to these bets by moves that turn on the cards."""
        return 0

    def position_in(
        self, situation: str, hand: Cards, dealer: Cards, other_hands: Sequence[Cards], table: PayTable, bet: Cents
    ) -> Position:
        """For a game with `situations`: the position that these cards make, if it could arise."""
        raise NotImplementedError

    def topic(self, position: Position) -> str:
        """What a finished position teaches, for the log and for choosing drills."""
        return self.read(position)["hand"]

    def contrasts(self) -> Contrasts:
        """The points on which another game may rule otherwise. The mixed pit deals both sides in a row."""
        return {}

    def settle(self, position: Position, table: PayTable, reading: Reading | None = None) -> Settlement:
        """Each bet's result and its reason, at the game's exact odds.

        The table, the grader, the analyzer, the simulator and the audit all get their payouts here.
        """
        reading = reading or self.read(position)
        for side_bet in self.side_bets:
            if side_bet.name in position.bets and side_bet.name not in reading:
                reading = {**side_bet.read(position), **reading}
        results = []
        for wager in self.settling_order:
            award = wager.placed is Placed.NEVER
            if not (stake := position.bets.get((wager.on or self.base) if award else wager.name)):
                continue
            if wager.on and (wager.section or wager.name) not in table.sections:
                continue
            live = not position.folded or wager.survives_fold or wager.collected
            if live and wager.name in self._side_bets:
                results.append(self._side_bets[wager.name].result(wager, position, reading, table))
                continue
            if live:
                odds, reason = self.due(wager.name, reading, table)
            elif award:
                odds, reason = PUSH, f"A folded hand gets no {wager.called}."
            else:
                odds, reason = LOSE, f"A fold loses the {wager.called}."
            if (commission := self.commission(wager.name, table)) and odds > 0:
                net_odds = odds * (1 - commission)
                results.append(BetResult(wager, stake, net_odds, payout(stake, net_odds), reason, commission))
            else:
                results.append(BetResult(wager, stake, odds, payout(stake, odds), reason))
        return Settlement(reading, tuple(results))

    def as_paid(self, position: Position, rules: Rules, settlement: Settlement | None = None) -> Settlement:
        """The exact settlement as the dealer makes it: by the house's maximum payout and rack, in its order."""
        return adjusted(settlement or self.settle(position, rules.pays), rules.house)

    def caption(self, place: Place, cards: Cards) -> str:
        """A hand's total, for a player's screen. A dealer has to work it out."""
        return ""

    def in_order(self, hand: Cards) -> Cards:
        """As a player sorts it: jokers, and then from the ace down."""
        return tuple(sorted(hand, key=lambda card: card.code, reverse=True))

    def explain_cards(self, view: TableView, seat: int, position: Position, table: PayTable) -> TableView:
        """After a mistake: the table with a finished hand sorted and marked, to show how it is read."""
        return view

    def legend_at(self, table: PayTable) -> str:
        """What is printed on the felt, where that depends on the table."""
        return self.legend

    def posted_rules(self, table: PayTable) -> tuple[Panel, ...]:
        """What the placard says beside the pays and the limits."""
        return ()

    def calls_for(self, position: Position) -> tuple[Call, ...]:
        """Every call that a finished position has. A seat with several hands has one for each."""
        return self.calls

    def commission(self, bet: str, table: PayTable) -> Fraction:
        """The share of a win on this bet that the house keeps."""
        return NO_COMMISSION

    def by_table(self, bet: str, section: str, line: str, table: PayTable) -> Due:
        """A bet that is paid on a line of the pay table, and loses below it."""
        return Due(*due_on(line, table.odds(section, line), self.wager(bet).called))

    def worth_naming(
        self, position: Position, table: PayTable, slips: Iterable[Misreading]
    ) -> Iterator[Misreading]:
        """Of these and its side bets' own, the misreadings that would change a call or a payout at this seat."""
        right = self.settle(position, table)
        due = {result.wager.name: result.odds for result in right.results}
        placed = (bet for bet in self.side_bets if bet.name in position.bets)
        for slip in (*slips, *(slip for bet in placed for slip in bet.misreadings(position, right, table))):
            odds = {bet: wrong for bet, wrong in slip.odds.items() if due.get(bet, wrong) != wrong}
            miscalled = any(slip.reading[call.name] != right.reading[call.name] for call in self.calls)
            if odds or miscalled or self.settle(position, table, slip.reading).exact != right.exact:
                yield slip._replace(odds=odds)

    def calls_at(self, position: Position, table: PayTable, supposing: Reading | None = None) -> tuple[Call, ...]:
        """The calls that a seat's own hand needs. One that could change no bet is not made."""
        reading = {**self.read(position), **(supposing or {})}

        def matters(call: Call) -> bool:
            others = (self.settle(position, table, {**reading, call.name: said}) for said in call.options)
            return len({tuple(result.odds for result in other.results) for other in others}) > 1

        own = (call for call in self.calls_for(position) if not call.place)
        return () if position.folded else tuple(call for call in own if call.name == "hand" or matters(call))

    def wager(self, name: str) -> Wager:
        return self._wagers[name]

    def lines_for(self, wager: Wager, table: PayTable) -> Mapping[str, Odds]:
        """The section of the pay table that pays a bet. Empty for one that is only ever paid even money."""
        main = {} if wager.bonus else table.sections.get("main", {})
        return table.sections.get(wager.section or wager.name, main)

    def wagers_at(self, table: PayTable) -> tuple[Wager, ...]:
        """A side bet whose section a pay table leaves out is not offered."""
        left_out = self.pay_form.optional.difference(table.sections)
        prices = {bet.name: bet.price(table) for bet in self.offered(table)}
        return tuple(
            wager._replace(price=prices[wager.name]) if prices.get(wager.name) else wager
            for wager in self.wagers
            if (wager.section or wager.name) not in left_out
        )

    def offered(self, table: PayTable) -> list[SideBet]:
        return [bet for bet in self.side_bets if bet.name in table.sections]

    def without_side_bets(self, table: PayTable) -> PayTable:
        """All that the main game's analysis depends on, so that tables which share it are solved once."""
        side = {wager.section or wager.name for bet in self.side_bets for wager in bet.wagers}
        if side.isdisjoint(table.sections):
            return table
        sections = {bet: lines for bet, lines in table.sections.items() if bet not in side}
        rules = {
            name: value for name, value in table.rules.items() if self.pay_form.rules[name].section not in side
        }
        prizes = {bet: lines for bet, lines in table.prizes.items() if bet not in side}
        return replace(table, sections=sections, rules=rules, prizes=prizes)

    def section_title(self, name: str) -> str:
        """A bet of an analysis, or a section of a pay table, for people."""
        return "Main game" if name == "main" else self._wagers[name].called if name in self._wagers else title(name)

    def rules_at(self, table: PayTable) -> list[str]:
        """The rules card, with any side bet that this table adds to the default one's."""
        usual = built_in(self.pay_form)[0].sections
        return [
            *self.rules_card(),
            *(bet.rules_card(table) for bet in self.offered(table) if bet.name not in usual),
        ]

    def traps_at(self, table: PayTable) -> Mapping[str, tuple[str, ...]]:
        """`traps` are those of the default table. Another may offer side bets with more."""
        return {topic: trap for bet in self.offered(table) for topic, trap in bet.traps.items()} | dict(self.traps)

    def side_topic(self, position: Position) -> str:
        """What a side bet teaches here that is no topic of the default table's. It outranks the game's own."""
        topics = (bet.topic(position) for bet in reversed(self.side_bets))
        return next((topic for topic in topics if topic and topic not in self.traps), "")

    def side_words(self, position: Position) -> str:
        """The end of `describe`: each side bet that wins on other cards than the hand's."""
        return "".join(
            f"; {words}" for words in dict.fromkeys(b.describe(position) for b in self.side_bets) if words
        )

    @cached_property
    def extra_size(self) -> int:
        return sum(bet.extra_cards for bet in self.side_bets)

    @cached_property
    def collected_bets(self) -> frozenset[str]:
        return frozenset(wager.name for wager in self.wagers if wager.collected)

    @cached_property
    def settling_order(self) -> tuple[Wager, ...]:
        main = [wager for wager in reversed(self.wagers) if not wager.bonus]
        return (*main, *(wager for wager in self.wagers if wager.bonus))

    @cached_property
    def offers(self) -> frozenset[Feature]:
        found = {Feature.WAGERS: True, Feature.DECISIONS: self.streets, Feature.ANALYSIS: self.module("solver")}
        return frozenset(offer for offer, there in found.items() if there)

    @cache  # noqa: B019 (a game lasts as long as the program)
    def module(self, name: str) -> str:
        """The full name of a module in the game's folder, such as `solver`. Empty if there is none."""
        full = f"{type(self).__module__.rpartition('.')[0]}.{name}"
        return full if find_spec(full) else ""

    @cached_property
    def quizzes(self) -> Sequence[Quiz]:
        tables = built_in(self.pay_form) if self.side_bets else []
        shared = (
            module
            for bet in self.side_bets
            for section, module in bet.quizzes.items()
            if any(section in table.sections for table in tables)
        )
        return [quiz for name in (self.module("quizzes"), *shared) if name for quiz in import_module(name).QUIZZES]

    @cached_property
    def hand_size(self) -> int:
        return sum(phase.count for phase in self.phases if isinstance(phase, DealSeats))

    @cached_property
    def dealt_face_up(self) -> bool:
        return any(isinstance(phase, DealSeats) and phase.up for phase in self.phases)

    @cached_property
    def board_size(self) -> int:
        return self._dealt_to(BOARD)

    @cached_property
    def dealer_size(self) -> int:
        return self._dealt_to(DEALER)

    @cached_property
    def streets(self) -> tuple[tuple[int, int], ...]:
        """For each round of decisions, how many of the board's and the dealer's cards are face up."""
        showing, streets = Counter[str](), []
        for phase in self.phases:
            match phase:
                case DealShared(place, up=count) | ShowShared(place, count):
                    showing[place] += count
                case Street():
                    streets.append((showing[BOARD], showing[DEALER]))
        return tuple(streets)

    def __eq__(self, other: object) -> bool:
        """A game holds no state, so the copy that a worker process is sent is the same game."""
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(self.id)

    @cached_property
    def _wagers(self) -> dict[str, Wager]:
        return {wager.name: wager for wager in self.wagers}

    @cached_property
    def _side_bets(self) -> dict[str, SideBet]:
        return {wager.name: bet for bet in self.side_bets for wager in bet.wagers}

    def _dealt_to(self, place: str) -> int:
        return sum(phase.count for phase in self.phases if isinstance(phase, DealShared) and phase.place == place)
