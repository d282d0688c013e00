"""The parts of a question, described as data so that one answer bar takes every drill."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from string import ascii_uppercase, digits
from typing import Any, NamedTuple

from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.paytable import title
from casino_trainer.engine.wagers import Call

# Values by prompt name, in the order given, as JSON can hold them. A prompt that was skipped is absent.
Answer = Mapping[str, Any]

TAKE, PUSH, PAY, TAKE_HALF = "take", "push", "pay", "take_half"
FLOOR_KEY = "C"

# A hand has one key in every game, so that the fingers learn it once.
_HAND_KEYS = {
    "high_card": "H",
    "pair": "1",
    "two_pair": "2",
    "three_of_a_kind": "3",
    "four_of_a_kind": "4",
    "five_aces": "5",
    "straight": "S",
    "flush": "F",
    "full_house": "U",
    "straight_flush": "X",
    "wild_royal_flush": "W",
    "natural_royal_flush": "R",
    "royal_flush": "R",
    "mini_royal": "R",
}


class Option(NamedTuple):
    value: str
    label: str
    key: str  # one capital letter or digit
    seat: int | None = None  # clicking this seat on the felt chooses it too


@dataclass(frozen=True)
class Prompt:
    name: str
    label: str
    unless: tuple[str, str] | None = field(
        default=None, kw_only=True
    )  # an earlier prompt and the answer that skips this

    def is_skipped(self, answer: Answer) -> bool:
        return self.unless is not None and answer.get(self.unless[0]) == self.unless[1]

    def spell(self, value: Any) -> str:
        """A value of this prompt, for people."""
        return str(value)


@dataclass(frozen=True)
class Choice(Prompt):
    """One of at most fourteen options. The value is the option's."""

    options: tuple[Option, ...]

    def spell(self, value: str) -> str:
        return next((option.label for option in self.options if option.value == value), str(value))


@dataclass(frozen=True)
class Pick(Prompt):
    """Any number of at most fourteen options. The value is a list of theirs, in the options' order."""

    options: tuple[Option, ...]

    def spell(self, value: Sequence[str]) -> str:
        return ", ".join(option.label for option in self.options if option.value in value) or "None"


@dataclass(frozen=True)
class PickCards(Pick):
    """So many cards of the one shared hand on the felt. The options are its cards, as they lie."""

    count: int

    def spell(self, value: Sequence[str]) -> str:
        return " ".join(option.label for option in self.options if option.value in value) or "None"


@dataclass(frozen=True)
class Amount(Prompt):
    """Cents, typed or built from the rack."""

    def spell(self, value: Cents) -> str:
        return dollars(value)


@dataclass(frozen=True)
class Count(Prompt):
    """A whole number, typed: a hand's total, or so many chips."""


@dataclass(frozen=True)
class Chips(Prompt):
    """Chips from the rack. The value is a list of them, highest first."""

    def spell(self, value: Sequence[Cents]) -> str:
        return f"{dollars(sum(value))} in {chips_in_words(len(value))}"


@dataclass(frozen=True)
class Ruling(Prompt):
    """One bet to settle, named after its spot. The value is TAKE, TAKE_HALF, PUSH, or the cents paid."""

    stake: Cents  # zero for an award that has no bet of its own
    surrenders: bool = False  # whether half of it may be taken
    waits: bool = False  # only losers are being taken, so a bet that is left alone is not yet a push

    @property
    def left_alone(self) -> str:
        """What PUSH is called here."""
        return "Leave" if self.waits else "Push" if self.stake else "Nothing due"

    def spell(self, value: str | Cents) -> str:
        if value == PUSH:
            return self.left_alone
        return title(value) if isinstance(value, str) else f"Pay {dollars(value)}"

    def net(self, value: str | Cents | None) -> Cents:
        """What a ruling gives the player. A bet that was missed stays where it is."""
        if value == TAKE_HALF:
            return -self.stake // 2
        return value if isinstance(value, int) else -self.stake if value == TAKE else 0


@dataclass(frozen=True)
class Flag(Prompt):
    """Something that the trainee must think of unasked. The value is True, or absent."""

    key: str
    reply: str = ""  # what the floor says to it, whether or not it was needed

    def spell(self, value: bool) -> str:
        return "Yes" if value else "No"


def chips_in_words(count: int) -> str:
    return "1 chip" if count == 1 else f"{count} chips"


def ruling_for(net: Cents, half: bool = False) -> str | Cents:
    return net if net > 0 else PUSH if net == 0 else TAKE_HALF if half else TAKE


def options(values: Iterable[str], labels: Mapping[str, str] | None = None) -> tuple[Option, ...]:
    """Options for these values, each with a key of its own: a hand's usual key, else an initial."""
    return _keyed(tuple((value, (labels or {}).get(value)) for value in values))


@lru_cache(256)  # regrading a class's day asks for the same few many thousand times
def _keyed(labelled: tuple[tuple[str, str | None], ...]) -> tuple[Option, ...]:
    named = {value: label or title(value) for value, label in labelled}
    keys: dict[str, str] = {}
    for value in named:
        if value in _HAND_KEYS and _HAND_KEYS[value] not in keys.values():
            keys[value] = _HAND_KEYS[value]
    for value, label in named.items():
        wishes = "".join(word[0] for word in label.upper().split()) + label.upper() + ascii_uppercase
        free = set(ascii_uppercase + digits) - {FLOOR_KEY, *keys.values()}
        keys.setdefault(value, next(key for key in wishes if key in free))
    return tuple(Option(value, label, keys[value]) for value, label in named.items())


def call_prompt(call: Call) -> Choice:
    """The worst for the player first, which is the order of the keys."""
    if call.keys:
        offered = tuple(Option(value, call.labels[value], call.keys[value]) for value in call.options)
    else:
        offered = options(call.options[::-1], call.labels)
    return Choice(call.name, call.label, offered, unless=call.unless)


def cards_prompt(call: Call) -> PickCards:
    return PickCards(call.name, call.label, call_prompt(call).options, call.picks)
