"""A pay table, and the form that a game's pay tables must have."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from casino_trainer.core.money import LOSE, Odds, spell_odds

# A line that any table may leave out, and the line on which that hand is then paid.
OPTIONAL_LINES = {"mini_royal": "straight_flush"}

type RuleValue = bool | int | str


class PayRule(NamedTuple):
    """A setting in a table's [rules] section: `PayRule(6, range(1, 9))`, or `PayRule(False)` for yes or no."""

    default: RuleValue
    allowed: Sequence[RuleValue] = (False, True)
    label: str = ""  # for people, where the setting's own name will not do


class PayForm(NamedTuple):
    """What a game's pay tables must look like."""

    game: str
    default: str  # the key of the default table
    sections: Mapping[str, tuple[str, ...]]  # each bet's lines, the best hand first
    optional: frozenset[str] = frozenset()  # side bets: a table that leaves out the section does not offer the bet
    unranked: frozenset[str] = frozenset()  # sections that are no ladder of hands: each line is needed
    rules: Mapping[str, PayRule] = {}

    def __hash__(self) -> int:
        return hash(self.game)


@dataclass(frozen=True, eq=False)
class PayTable:
    game: str
    name: str
    sections: Mapping[str, Mapping[str, Odds]]  # without the side bets that it does not offer
    source: str = ""
    key: str = ""  # the file's stem, by which a user selects the table
    rules: Mapping[str, RuleValue] = field(default_factory=dict)  # every one that the game's form declares

    def odds(self, section: str, line: str) -> Odds:
        """What a hand is paid. Below the lowest line, or in a section that is left out, it loses."""
        lines = self.sections.get(section, {})
        return lines.get(line if line in lines else OPTIONAL_LINES.get(line, line), LOSE)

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
        pays = {
            bet: {line: spell_odds(odds) for line, odds in lines.items()} for bet, lines in self.sections.items()
        }
        return {"rules": dict(self.rules), **pays} if self.rules else {**pays}
