"""Lessons as data: the table shows a thing, does it with the trainee, then leaves them to it.

A lesson states no result. Its examples are dealt and settled under the rules in force, and its text takes amounts
and odds from them. docs/lessons.md lists the fields that a text may use.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple

from casino_trainer.core.chance import Chance
from casino_trainer.engine.quiz import Problem
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import TablePart, TableView

type Picture = Callable[[Rules], TableView]
type Poser = Callable[[Rules, Chance], Problem]
type Condition = Callable[[Rules], bool]
# How far a round has got. A number is that many of the players' decisions.
type RoundStage = Literal["bets", "dealt", "open", "settled"] | int


@dataclass(frozen=True, eq=False)
class Example:
    """Something for the engine to deal. Steps that are given the same one show the same cards."""

    topic: str = ""  # one of the game's traps, or of the skill's topics. Empty deals fairly
    _: KW_ONLY
    skill: str = ""  # a drill or quiz, shown with its answer. Empty is a round of a house game, with one seat
    cards: str = ""  # a pattern, as in the game's traps, where the text depends on the very cards
    bets: Mapping[str, float] = field(default_factory=dict)  # in plain bets of $10, besides the usual ones
    where: Callable[[Any], bool] | None = None  # whatever else must be true of the finished round


@dataclass(frozen=True, eq=False, kw_only=True)
class _Step:
    mistakes: tuple[str, ...] = ()  # the kinds of mistake that lead here from a verdict
    topics: tuple[str, ...] = ()  # those that it teaches, besides its example's
    when: Condition | None = None  # it is left out under rules for which this is false


@dataclass(frozen=True, eq=False)
class Show(_Step):
    """One sight of the table. The text's first sentence is its headline, and a *starred* term is taught here."""

    text: str
    on: Example | Picture | str = ""  # a string is a topic
    at: RoundStage = "settled"
    point: tuple[TablePart, ...] = ()
    screen_only: bool = False  # it is about the program, so a handout leaves it out


@dataclass(frozen=True, eq=False)
class Watch(_Step):
    """A whole round of a house game, one act of the dealer's at a time."""

    on: Example | str = ""
    seats: int = 1


@dataclass(frozen=True, eq=False)
class Try(_Step):
    """A question, with the keys that it has in a drill or in Deal. A wrong answer brings another like it."""

    skill: str | Poser  # as the log names it, such as "settle_seat" or "deal_round"; or a problem of its own
    topic: str = ""
    _: KW_ONLY
    helped: bool = False  # each key is pointed out, with the reason
    seats: int = 1
    plain_bets: bool = True  # off, the bets are as awkward as at a real table


type LessonStep = Show | Watch | Try
# Steps that are worked out from a game and the rules in force. See `house.lesson_parts`.
type LessonPart = Callable[[Any, Rules], Iterable[LessonStep]]


class Lesson(NamedTuple):
    """A game's `lessons` module lists these in LESSONS, and any words of its own in TERMS."""

    id: str  # never changed, because logs keep it. The game's ID is put before one that has no "/"
    title: str
    blurb: str
    steps: Sequence[LessonStep | LessonPart]


def show_drill(text: str, skill: str, topic: str, *mistakes: str) -> Show:
    """One of a drill's questions, with its answer."""
    return Show(text, Example(topic, skill=skill), mistakes=mistakes)


def offering(section: str) -> Condition:
    """For a step about a side bet that a pay table may leave out."""
    return lambda rules: section in rules.pays.sections


def spots(*names: str) -> tuple[TablePart, ...]:
    return tuple(TablePart("spot", name=name) for name in names)


def example_in(step: LessonStep) -> Example | None:
    if isinstance(step, Try):
        return Example(step.topic, skill=step.skill) if isinstance(step.skill, str) else None
    if isinstance(step.on, str):
        return Example(step.on)
    return step.on if isinstance(step.on, Example) else None


HAND, SHARED_CARDS, PLACARD = (TablePart("hand"),), (TablePart("zone"),), (TablePart("placard"),)
SHUFFLER = (TablePart("shuffler"),)  # or the shoe
