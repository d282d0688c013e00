"""A drill that belongs to one game, such as baccarat's third card. Its folder states it; `training` asks it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Json
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import TableView
from casino_trainer.engine.wagers import Call


class Ask(NamedTuple):
    """One part of the answer. A call takes one of its options, or a list of them if `right` is a list."""

    name: str
    label: str
    right: str | int | list[str]
    takes: Call | Literal["cents", "count"]
    pays: bool = False  # whether a wrong amount is money mispaid
    also_right: Sequence[list[str]] = ()  # other picks that come to the same thing


class Problem(NamedTuple):
    heading: str
    view: TableView
    asks: tuple[Ask, ...]
    working: tuple[str, ...]  # how the right answer is reached
    topic: str
    seat: int | None = None  # shown close up


class Quiz(ABC):
    """Listed in the QUIZZES of a game's `quizzes` module. A problem depends only on its rules and its detail."""

    skill: str  # as the log stores it, and like no other skill
    title: str
    blurb: str
    pace_ms: int
    topics: Sequence[str]
    any_topic = ""  # where a trainee may choose one topic to practise, what all of them are called: "Every rule"

    @abstractmethod
    def pose(self, rules: Rules, chance: Chance, topic: str) -> Json:
        """The detail of a new problem on this topic."""

    @abstractmethod
    def problem(self, rules: Rules, detail: Json) -> Problem: ...

    @abstractmethod
    def diagnose(self, rules: Rules, detail: Json, answer: Mapping[str, Any]) -> tuple[str, str]:
        """The kind of mistake in a wrong answer, and its correction."""
