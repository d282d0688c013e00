"""A pay table, and the form that a game's pay tables must have."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from casino_trainer.core.money import LOSE, Odds
from casino_trainer.engine.paytable.prizes import Pay, PayStyle, Prize, stored_pay

# A line that any table may leave out, and the line on which that hand is then paid.
OPTIONAL_LINES = {
    "spade_mini_royal": "mini_royal",
    "mini_royal": "straight_flush",
    "diamond_super_royal": "super_royal",
    "super_royal": "royal_flush",
    "four_aces": "four_of_a_kind",
}

type RuleValue = bool | int | str


def lines_under(line: str) -> list[str]:
    """A line, then each on which its hand is paid by a table that leaves the one before out."""
    return [line, *lines_under(OPTIONAL_LINES[line])] if line in OPTIONAL_LINES else [line]


class PayRule(NamedTuple):
    """A setting in a table's [rules] section: `PayRule(6, range(1, 9))`, or `PayRule(False)` for yes or no."""

    default: RuleValue
    allowed: Sequence[RuleValue] = (False, True)
    label: str = ""  # for people, where the setting's own name will not do
    section: str = ""  # the side bet that it is about. A table without that bet has no such setting


class PayForm(NamedTuple):
    """What a game's pay tables must look like."""

    game: str
    default: str  # the key of the default table
    sections: Mapping[str, tuple[str, ...]]  # each bet's lines, the best hand first
    optional: frozenset[str] = frozenset()  # side bets: a table that leaves out the section does not offer the bet
    unranked: frozenset[str] = frozenset()  # sections that are no ladder of hands: each line is needed
    rules: Mapping[str, PayRule] = {}
    pushed: frozenset[str] = frozenset()  # sections whose bet does not lose below the lowest line
    styles: Mapping[str, PayStyle] = {}  # sections that pay in something other than odds
    needs: Mapping[str, str] = {}  # sections that mean nothing without another, as Envy needs its bet

    def style(self, section: str) -> PayStyle:
        return self.styles.get(section, PayStyle.ODDS)

    def with_side_bet(self, section: str, lines: tuple[str, ...], style: PayStyle, needs: str = "") -> PayForm:
        return self._replace(
            sections={**self.sections, section: lines},
            optional=self.optional | {section},
            styles={**self.styles, section: style},
            needs={**self.needs, section: needs} if needs else self.needs,
        )

    def __hash__(self) -> int:
        return hash(self.game)


@dataclass(frozen=True, eq=False)
class PayTable:
    game: str
    name: str
    sections: Mapping[str, Mapping[str, Odds]]  # each bet that it offers, with the lines that pay odds to one
    source: str = ""
    key: str = ""  # the file's stem, by which a user selects the table
    rules: Mapping[str, RuleValue] = field(default_factory=dict)  # every one that the game's form declares
    prizes: Mapping[str, Mapping[str, Prize]] = field(default_factory=dict)  # the lines that do not

    def pays(self, section: str) -> Mapping[str, Pay]:
        """Every line of a section, the highest first."""
        return {**self.prizes.get(section, {}), **self.sections.get(section, {})}

    def line_paid(self, section: str, line: str) -> str:
        """The line on which a hand is paid: a mini royal is a straight flush unless the section lists it."""
        while line in OPTIONAL_LINES and line not in self.pays(section):
            line = OPTIONAL_LINES[line]
        return line

    def odds(self, section: str, line: str) -> Odds:
        """What a hand is paid. Below the lowest line, or in a section that is left out, it loses."""
        return self.sections.get(section, {}).get(self.line_paid(section, line), LOSE)

    def prize(self, section: str, line: str) -> Prize | None:
        return self.prizes.get(section, {}).get(self.line_paid(section, line))

    def meters(self, section: str) -> int:
        """How many meters a section pays from."""
        return max((prize.meter + 1 for prize in self.prizes.get(section, {}).values() if prize.share), default=0)

    def remembered_as(self, other: PayTable) -> PayTable:
        """This table's bets as a dealer would pay them from memory of another, where that has them too."""
        same = [bet for bet in self.sections if bet in other.sections and other.meters(bet) <= self.meters(bet)]
        return replace(
            other,
            sections={**self.sections, **{bet: other.sections[bet] for bet in same}},
            prizes={**self.prizes, **{bet: other.prizes.get(bet, {}) for bet in same}},
            rules={**self.rules, **other.rules},
        )

    @cached_property
    def digest(self) -> str:
        """Identifies a table by a hash of its pays and rules, whatever it is called."""
        contents = json.dumps([self.game, self._contents()], sort_keys=True)
        return hashlib.sha256(contents.encode()).hexdigest()[:16]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PayTable) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def to_data(self) -> dict[str, Any]:
        """The table as its file holds it; `from_data` reads it back."""
        source = {"source": self.source} if self.source else {}
        return {"game": self.game, "name": self.name, **source, **self._contents()}

    def _contents(self) -> dict[str, Mapping[str, RuleValue]]:
        pays = {bet: {line: stored_pay(pay) for line, pay in self.pays(bet).items()} for bet in self.sections}
        return {"rules": dict(self.rules), **pays} if self.rules else {**pays}
