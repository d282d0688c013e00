"""The game protocol: what every game offers to the table, the drills, the log and the simulator."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, Protocol, Unpack

from casino_trainer.core.cards import Cards, parse_cards, show, spell
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import IllegalActionError
from casino_trainer.core.money import Cents
from casino_trainer.engine.acts import Act
from casino_trainer.engine.paytable import PayForm
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import TableView
from casino_trainer.shuffler import CardOrder, Shuffler

Json = Mapping[str, Any]
NONE = range(1)  # of cards or cents: exactly zero


class Action(NamedTuple):
    """What a player does on their turn."""

    kind: str
    cards: Cards = ()
    amount: Cents = 0  # given only where the move leaves a choice

    def to_data(self) -> list[Any]:
        return [self.kind, spell(self.cards), self.amount]

    @classmethod
    def from_data(cls, data: Sequence[Any]) -> Action:
        return cls(data[0], parse_cards(data[1]), data[2])


class Move(NamedTuple):
    """One kind of legal action, with the choices that it leaves."""

    kind: str
    label: str
    key: str
    cards: range = NONE  # how many of their cards the player may choose
    amounts: range = NONE
    bet: str = ""  # the spot that is set to the amount; an amount of zero takes that bet back
    piles: tuple[str, str] | None = None  # where it sets a hand: the names of the chosen cards, and of the rest

    def setting(self, cards: Cards) -> str:
        """In words, for a move that has `piles`. Empty for any other."""
        ordered = sorted(cards, key=lambda card: card.code, reverse=True)
        return f"Put {show(ordered)} in {self.piles[0].lower()}" if self.piles else ""


class Turn(NamedTuple):
    seat: int
    prompt: str
    moves: tuple[Move, ...]

    def move(self, kind: str) -> Move:
        for move in self.moves:
            if move.kind == kind:
                return move
        allowed = " or ".join(move.label.lower() for move in self.moves)
        raise IllegalActionError(f"The player cannot {kind} now, only {allowed}.")


class Feature(Enum):
    """What a game has. Drills, screens and commands ask this, and never what kind of game it is."""

    WAGERS = auto()  # each seat's bets are settled by a pay table: it is a `HouseGame`
    DECISIONS = auto()  # a player's choices against the house, which can be graded
    ANALYSIS = auto()  # a solver
    SHARED_LAYOUT = auto()  # no cards, and one layout for everyone's bets: it is a `LayoutGame`
    POTS = auto()  # players' bets make pots: it is a `PotGame`


@dataclass(frozen=True)
class Transcript:
    """A round, or its beginning, in a form that replays with no seed."""

    game: str
    stakes: Json  # whatever the game's `start` was given
    cards: Cards  # in the order dealt
    actions: tuple[Action, ...]
    numbers: tuple[int, ...] = ()  # what the dice or the wheel gave

    def up_to(self, actions: int) -> Transcript:
        return replace(self, actions=self.actions[:actions])

    def to_data(self) -> dict[str, Any]:
        actions = [action.to_data() for action in self.actions]
        data = {"game": self.game, "stakes": self.stakes, "cards": spell(self.cards), "actions": actions}
        # Left out where there are none, because an exam is known by a hash of this.
        return {**data, "numbers": list(self.numbers)} if self.numbers else data

    @classmethod
    def from_data(cls, data: Json) -> Transcript:
        actions = tuple(map(Action.from_data, data["actions"]))
        return cls(
            data["game"], data["stakes"], parse_cards(data["cards"]), actions, tuple(data.get("numbers", ()))
        )


class Round(Protocol):
    @property
    def turn(self) -> Turn | None:
        """Who acts next, or None once the round is over."""

    @property
    def acts(self) -> Sequence[Act]: ...

    @property
    def story(self) -> Sequence[str]:
        """What has happened, as anyone at the table would tell it."""

    def apply(self, action: Action) -> None:
        """Play the turn. An illegal action raises IllegalActionError with the rule, and changes nothing."""

    def view(self, seat: int | None = None) -> TableView:
        """The table as one seat sees it, or as the dealer does."""

    def net(self) -> tuple[Cents, ...]:
        """What each seat won or lost, once the round is over."""

    def transcript(self) -> Transcript: ...

    def sequel(self) -> Json:
        """The stakes that a finished round leaves to the next, such as a pot that nobody won."""


class Game[R: Round](Hashable, Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> Literal["house", "pot"]:
        """For `games --json` alone. Code asks `offers`."""

    @property
    def family(self) -> str:
        """The game picker's heading."""

    @property
    def seats(self) -> range: ...
    @property
    def jokers(self) -> int: ...
    @property
    def offers(self) -> frozenset[Feature]: ...
    @property
    def pay_form(self) -> PayForm | None: ...

    def rules_card(self) -> Sequence[str]:
        """The rules in a few short paragraphs."""

    def stakes(self, seats: int, rules: Rules, chance: Chance) -> Json:
        """What a likely table of players brings to a round: their bets, or their stacks and the button."""

    def shuffler(self, rules: Rules, chance: Chance, **order: Unpack[CardOrder]) -> Shuffler:
        """The game's deck or shoe, freshly shuffled."""

    def start(self, stakes: Json, shuffler: Shuffler, rules: Rules) -> R: ...

    def settle_line(self, line: Json) -> dict[str, Any]:
        """Answer one line of `settle --batch`, with the sentences that explain it under `reasons`."""


def play_out[R: Round](round_: R, policy: Callable[[R], Action]) -> R:
    while round_.turn:
        round_.apply(policy(round_))
    return round_


def replay_stepwise[R: Round](game: Game[R], transcript: Transcript, rules: Rules) -> Iterator[R]:
    """The one round, yielded after the deal and again after each action."""
    shuffler = game.shuffler(rules, Chance(0), stacked=transcript.cards, numbers=transcript.numbers)
    round_ = game.start(transcript.stakes, shuffler, rules)
    yield round_
    for action in transcript.actions:
        round_.apply(action)
        yield round_


def replay[R: Round](game: Game[R], transcript: Transcript, rules: Rules) -> R:
    *_, round_ = replay_stepwise(game, transcript, rules)
    return round_
