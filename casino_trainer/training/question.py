"""The question protocol. A drill leaves one step of a round to the person, and grades what they do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, Self
from uuid import uuid4

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.game import Json, Round, Transcript, replay, replay_stepwise
from casino_trainer.engine.series import Series
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import TableView
from casino_trainer.games import AnyGame
from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.prompts import Answer, Prompt
from casino_trainer.training.versions import VERSION

Mode = Literal["table", "drill", "exam", "play"]
InputMethod = Literal["typed", "chips"]
# One or two minimums; multiples of $5, up to five minimums; as at a real table; or mostly odd amounts.
BetSizes = Literal["small", "round", "usual", "awkward"]
HISTORY = 3000  # the latest answers that a course may look back on
NEEDED_A_HINT = "needed_a_hint"  # the one mistake of a player's decision that was right, but came after a hint


@dataclass(frozen=True, eq=False)
class Deal:
    """What the questions of one exercise share. The log stores it once."""

    game: AnyGame
    rules: Rules
    transcript: Transcript | None = None  # None where no cards are dealt, as in reading a stack
    id: str = field(default_factory=lambda: uuid4().hex)
    version: int = VERSION

    @cached_property
    def round(self) -> Round:
        """The round as far as the transcript goes."""
        return replay(self.game, self.played, self.rules)

    @property
    def played(self) -> Transcript:
        if self.transcript is None:
            raise ValueError("no cards were dealt for this question")
        return self.transcript


class Request(NamedTuple):
    """What to deal for an exercise."""

    game: AnyGame
    rules: Rules
    chance: Chance
    players: Players
    topic: str | None = None  # one of the skill's topics, to deal on purpose; None deals fairly
    seats: int | None = None  # None leaves it to the skill, and 0 varies from round to round
    guided: bool = True
    amounts_hidden: bool = False  # the trainee reads each bet from its chips
    series: Series[Any] | None = (
        None  # the table's shoe and standing bets, if fair rounds are to follow one another
    )
    bet_sizes: BetSizes = "usual"
    routine: bool = False  # nothing irregular happens unless it is the topic

    @property
    def conditions(self) -> dict[str, bool]:
        """For a question's detail."""
        return {"amounts_hidden": True} if self.amounts_hidden else {}


class Mistake(NamedTuple):
    kind: str  # snake_case, and readable through `paytable.title`
    text: str


class Verdict(NamedTuple):
    mistakes: tuple[Mistake, ...] = ()  # one for each misreading, however many bets it touched
    wrong: frozenset[str] = frozenset()  # the prompts answered wrongly
    working: tuple[str, ...] = ()  # how the right answer is reached
    overpaid: Cents = 0
    underpaid: Cents = 0
    cost: Fraction = Fraction()  # of a player's decision against best play, in cents
    tips: tuple[str, ...] = ()  # a dealer's shortcut for each sum that went wrong

    @property
    def right(self) -> bool:
        return not self.mistakes

    @property
    def money(self) -> str:
        """`You overpaid $15.`, or nothing. The two directions are never netted."""
        sums = (("overpaid", self.overpaid), ("underpaid", self.underpaid))
        told = " and ".join(f"{way} {dollars(amount)}" for way, amount in sums if amount)
        return f"You {told}." if told else ""


class Frame(NamedTuple):
    """One moment of the play that leads up to a question."""

    view: TableView
    caption: str


class Prompted(Protocol):
    """What a sheet of prompts needs: a question, or a part of one."""

    @property
    def deal(self) -> Deal: ...
    @property
    def heading(self) -> str: ...
    @property
    def prompts(self) -> tuple[Prompt, ...]: ...
    @property
    def seat(self) -> int | None: ...
    @property
    def guided(self) -> bool: ...
    def key(self) -> Answer: ...


@dataclass(frozen=True, eq=False)
class Question(ABC):
    """A subclass is a skill. Its `deal` and `detail` are all that is stored, and all that it may depend on."""

    skill: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str] = ""  # one sentence for the list of drills; a skill without one is not listed
    pace_ms: ClassVar[int]  # the time to aim at
    whole_round: ClassVar[bool] = False

    deal: Deal
    detail: Json

    @classmethod
    @abstractmethod
    def suits(cls, game: AnyGame) -> bool:
        """Whether this skill arises in a game."""

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        """What `pose` can deal on purpose."""
        return ()

    @classmethod
    def migrate(cls, detail: Json, version: int) -> Json:
        """A detail that was stored under an earlier version, as today's grader needs it. See `versions`."""
        return detail

    @classmethod
    @abstractmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        """One exercise: a deal's questions, in the order that the house would take them."""

    @property
    @abstractmethod
    def heading(self) -> str:
        """What the trainee is asked to do, in one line."""

    @property
    @abstractmethod
    def prompts(self) -> tuple[Prompt, ...]: ...

    @abstractmethod
    def view(self) -> TableView: ...

    @abstractmethod
    def key(self) -> Answer:
        """A right answer. `grade` may accept others too."""

    @abstractmethod
    def grade(self, answer: Answer) -> Verdict: ...

    @property
    def topic(self) -> str:
        """The hand or trap that the question turns on."""
        return ""

    @property
    def seat(self) -> int | None:
        """The seat to mark on the felt and show close up."""
        seat: int | None = self.detail.get("seat")
        return seat

    @property
    def guided(self) -> bool:
        """If not, the trainee chooses the seat and each bet, and the order counts."""
        return bool(self.detail.get("guided", True))

    @property
    def sweep(self) -> str:
        """Where the dealer goes round the table twice, which time this is. A seat is chosen from one at a time."""
        return str(self.detail.get("sweep", ""))

    @property
    def hinted(self) -> bool:
        """Whether the answer had been shown, in which case it is no evidence of skill."""
        return bool(self.detail.get("hinted"))

    @property
    def eased(self) -> bool:
        """Whether it was made easier than the real thing, in which case it is no evidence for a level."""
        return bool(self.detail.get("eased"))

    @property
    def amounts_hidden(self) -> bool:
        return bool(self.detail.get("amounts_hidden"))

    @property
    def hand_id(self) -> str:
        """What the decisions of one of a player's hands share. Empty for a dealer's question."""
        return str(self.detail.get("hand_id", ""))

    def explained(self, view: TableView) -> TableView:
        """After a mistake: the table with whatever shows how it should have been read."""
        return view

    def own_sheet(self) -> Sheet | None:
        """A fresh sheet, for a question that is not answered as a fixed list of `prompts`."""
        return None

    def after(self, answered: Sequence[Question]) -> Self:
        """This question as it stands once those of the same exercise have been answered."""
        return self

    def lead_in(self, previous: Question | None) -> Iterator[Frame]:
        """The play since the exercise's previous question, for a trainee who likes to watch."""
        if previous is None and self.deal.transcript:
            for round_ in replay_stepwise(self.deal.game, self.deal.transcript, self.deal.rules):
                yield Frame(round_.view(), "".join(round_.story[-1:]))


class Attempt(NamedTuple):
    """One answer, as the log stores it."""

    question: Question
    answer: Answer
    verdict: Verdict
    ms: int
    method: InputMethod
    at: float  # seconds since the epoch


class Past(NamedTuple):
    """An earlier answer, as far as choosing the next question needs it."""

    game: str
    skill: str
    topic: str
    mode: Mode
    right: bool
    ms: int
    method: InputMethod
    at: float
    guided: bool = True  # `Question.guided`: only unguided answers count towards the top of the ladder
    eased: bool = False
    hinted: bool = False
