"""The rules that differ from table to table, which a pay table's [rules] section holds."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from casino_trainer.core.money import Odds, spell_odds
from casino_trainer.engine.paytable import PayRule, PayTable
from casino_trainer.engine.views import Panel
from casino_trainer.games.blackjack.totals import Total

MOST_HANDS = 4
INSURANCE_PAYS = Fraction(2)
_DOUBLED_TOTALS = {"9-11": range(9, 12), "10-11": range(10, 12)}

FORM = {
    "decks": PayRule(6, range(1, 9)),
    "hit_soft_17": PayRule(False, label="The dealer hits soft 17"),
    "double_on": PayRule("any", ("any", *_DOUBLED_TOTALS)),
    "double_after_split": PayRule(True),
    "hands": PayRule(MOST_HANDS, range(2, MOST_HANDS + 1), "Most hands after splitting"),
    "resplit_aces": PayRule(False),
    "hit_split_aces": PayRule(False),
    "surrender": PayRule(True, label="Late surrender"),
}


class PostedRules(NamedTuple):
    decks: int
    hit_soft_17: bool
    double_on: str
    double_after_split: bool
    hands: int
    resplit_aces: bool
    hit_split_aces: bool
    surrender: bool
    blackjack: Odds

    @property
    def even_money(self) -> bool:
        """Even money is a blackjack fully insured, which comes to 1 to 1 only where it pays 3 to 2."""
        return self.blackjack == Fraction(3, 2)

    def doubles(self, total: Total) -> bool:
        """Whether two cards of this total may be doubled."""
        return self.double_on == "any" or (not total.soft and total.best in _DOUBLED_TOTALS[self.double_on])

    def splits_left(self, value: int, hands: int) -> int:
        """How many more times a seat with this many hands may split cards of this value."""
        return 0 if value == 1 and hands > 1 and not self.resplit_aces else self.hands - hands

    def legend(self) -> str:
        dealer = "hits soft 17" if self.hit_soft_17 else "stands on all 17s"
        insurance = f"Insurance pays {spell_odds(INSURANCE_PAYS)}"
        return f"Blackjack pays {spell_odds(self.blackjack)} · Dealer {dealer} · {insurance}"

    def panel(self) -> Panel:
        aces = ("Hit" if self.hit_split_aces else "One card") + (", resplit" if self.resplit_aces else "")
        rows = {
            "Decks": str(self.decks),
            "Soft 17": "Dealer hits" if self.hit_soft_17 else "Dealer stands",
            "Double on": "Any two" if self.double_on == "any" else self.double_on.replace("-", " to "),
            "Double after split": "Yes" if self.double_after_split else "No",
            "Split to": f"{self.hands} hands",
            "Split aces": aces,
            "Surrender": "Late" if self.surrender else "No",
        }
        return Panel("Rules", tuple(rows.items()))


@lru_cache(maxsize=64)
def posted(table: PayTable) -> PostedRules:
    return PostedRules._make([*(table.rules[name] for name in FORM), table.odds("main", "blackjack")])
