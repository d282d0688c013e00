"""What each house game's analysis offers, and the exact values in which it answers."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from importlib import import_module
from math import sqrt
from types import ModuleType
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from casino_trainer.core.errors import InputError
from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.engine.game import Action, Feature
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position


class Outcome(NamedTuple):
    name: str
    net: Fraction  # in base bets, or in units of a side bet
    probability: Fraction


@dataclass(frozen=True)
class BetAnalysis:
    outcomes: tuple[Outcome, ...]  # their probabilities sum to 1
    average_wager: Fraction = Fraction(1)
    standard_error: float | None = None  # of the return, where the probabilities come from a sample

    @property
    def exact(self) -> bool:
        return self.standard_error is None

    @property
    def expected(self) -> Fraction:
        return sum((outcome.net * outcome.probability for outcome in self.outcomes), Fraction())

    @property
    def house_edge(self) -> Fraction:
        return -self.expected

    @property
    def element_of_risk(self) -> Fraction:
        return self.house_edge / self.average_wager

    @property
    def fold_rate(self) -> Fraction:
        """The share of rounds that end in an outcome whose name starts with `fold`."""
        return sum(
            (outcome.probability for outcome in self.outcomes if outcome.name.startswith("fold")), Fraction()
        )

    @property
    def standard_deviation(self) -> float:
        mean_square = sum(outcome.net**2 * outcome.probability for outcome in self.outcomes)
        return sqrt(mean_square - self.expected**2)


Analysis = Mapping[str, BetAnalysis]  # "main", then each side bet by name


class ValuedAction(NamedTuple):
    action: Action
    value: Fraction  # the net of the whole round's main bets, in base bets, with best play from here on
    outcomes: tuple[Outcome, ...] = ()


class Rule(NamedTuple):
    """One line of a strategy card. The first line that fits is played."""

    text: str
    example: str = ""  # cards, as `spell` writes them
    condition: str = ""  # for `Solver.card_play`: what the line asks of a hand
    kind: str = ""  # of the move that it makes, where that is always the same
    cells: tuple[str, ...] = ()  # on a chart, the play under each column. The row is headed by `condition`


class CardException(NamedTuple):
    """A hand that a line of a card plays wrongly."""

    section: str
    number: int  # of the line, from 1
    hand: str  # in words, with any other cards that matter
    better: str  # the best play, in words
    cost: Fraction  # in base bets, each time that the hand comes


type Edition = Literal["full", "beginner"]


class StrategyCard(NamedTuple):
    sections: Mapping[str, Sequence[Rule]]  # by decision, such as "First draw"
    cost: Fraction  # of following the card instead of best play, exactly, in base bets a round
    notes: tuple[str, ...] = ()  # what a player needs to read the lines: their terms, and how ties are broken
    exceptions: tuple[CardException, ...] = ()  # the costliest first
    edition: Edition | None = None  # None where the game has one card only
    columns: tuple[str, ...] = ()  # these make each section a chart
    standard_error: float | None = None  # of the cost, where that is an estimate


class CardPlay(NamedTuple):
    """The line of a card that covers a position, and what it plays there."""

    section: str
    number: int  # from 1, as the card prints it
    rule: Rule
    actions: tuple[Action, ...]  # several where the line leaves a choice, as of either five in 5-5-6-7-8

    def allows(self, action: Action) -> bool:
        return any(own.kind == action.kind and sorted(own.cards) == sorted(action.cards) for own in self.actions)


class Solver(Protocol):
    """Made as `Solver(game, table)`, which does no heavy work. Payouts come from `game.settle`."""

    def analyze(self, progress: Progress) -> Analysis: ...

    def prepare(self, progress: Progress) -> None:
        """Do whatever `advise` would otherwise do on its first call, so that it can be done in the background."""

    def advise(self, position: Position, *, outcomes: bool = False) -> Sequence[ValuedAction]:
        """Every legal action, the best first; among equals, in the order that `analyze` prefers them."""

    def strategy_card(self, progress: Progress) -> StrategyCard | None:
        """None where one page cannot hold a strategy."""

    def card_play(self, card: StrategyCard, position: Position) -> CardPlay | None:
        """For a card of this game and table, cached or not. None if the card never comes to this decision."""


@runtime_checkable
class HasBeginnerCard(Protocol):
    """A solver whose full card is too long to learn first."""

    def beginner_card(self, progress: Progress) -> StrategyCard: ...


def solver_for(game: HouseGame, table: PayTable) -> Solver:
    solver: Solver = _module(game).Solver(game, table)
    return solver


def prepared(game: HouseGame, table: PayTable, progress: Progress = unwatched) -> Solver:
    """A new solver that advises at once. This may run in another process."""
    solver = solver_for(game, table)
    solver.prepare(progress)
    return solver


def quick_to_prepare(game: HouseGame) -> bool:
    """A solver's module sets QUICK_TO_PREPARE if `prepare` takes a fraction of a second and `advise` a few ms."""
    return Feature.ANALYSIS in game.offers and bool(getattr(_module(game), "QUICK_TO_PREPARE", False))


def _module(game: HouseGame) -> ModuleType:
    if Feature.ANALYSIS not in game.offers:
        raise InputError(f"{game.name} has no analysis.")
    return import_module(game.module("solver"))


def cores() -> int:
    """How many threads or processes to share heavy work among. Each holds large arrays, so there is a limit."""
    return min(os.cpu_count() or 1, 4)
