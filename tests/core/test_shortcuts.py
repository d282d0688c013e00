import re
from fractions import Fraction

import pytest

from casino_trainer.core.money import parse_dollars, parse_odds
from casino_trainer.core.shortcuts import shortcut


@pytest.mark.parametrize(
    ("odds", "stake", "told"),
    [
        ("20", 0, "20 to 1: double it and add a zero"),
        ("20", 15, "20 to 1: double it and add a zero ($15 → $30 → $300)"),
        ("3:2", 75, "3 to 2: the bet, plus half ($75 + $37.50 = $112.50)"),
        ("6:5", 75, "6 to 5: the bet, plus twice a tenth ($75 + $15 = $90)"),
        ("35", 14, "35 to 1: halve it, times seven, and add a zero ($14 → $7 → $49 → $490)"),
        ("17", 13, "17 to 1: twenty times, less three times ($260 - $39 = $221)"),
        ("7:6", 42, "7 to 6: the bet, plus $1 for every $6 ($42 + $7 = $49)"),
        ("9:5", 35, "9 to 5: double, less $1 for every $5 ($70 - $7 = $63)"),
        ("27:4", 20, "27 to 4: 7 times, less $1 for every $4 ($140 - $5 = $135)"),
        ("7:6", 5, "7 to 6: the bet, plus $1 for every $6"),
        ("push", 5, ""),
    ],
)
def test_a_shortcut_is_told_with_its_sums(odds, stake, told):
    assert shortcut(parse_odds(odds), stake * 100) == told


def test_commission_is_a_tenth_halved():
    told = "1 to 1 less 5%: match the bet, then take off a tenth, halved ($85 - $4.25 = $80.75)"
    assert shortcut(Fraction(1), 85_00, Fraction(1, 20)) == shortcut(Fraction(19, 20), 85_00) == told


def test_every_shortcut_ends_at_the_payout():
    for odds in {Fraction(won, staked) for won in range(1, 1100) for staked in (1, 2, 3, 4, 5, 6)} - {1}:
        last = re.search(r"(\S+)\)$", shortcut(odds, 60_00))[1]
        assert parse_dollars(last) == 60_00 * odds, odds
