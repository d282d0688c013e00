from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_trainer.core.errors import InputError
from casino_trainer.core.money import (
    dollars,
    parse_dollars,
    parse_odds,
    payout,
    shows_currency,
    spell_odds,
    use_currency,
)


@pytest.mark.parametrize(
    ("text", "cents"), [("15", 1500), ("$1,250", 125000), ("7.50", 750), ("7.5", 750), (".5", 50), (" $ 3. ", 300)]
)
def test_dollars_as_people_type_them(text, cents):
    assert parse_dollars(text) == cents


@pytest.mark.parametrize(
    "text", ["", "$", ".", "-5", "7,5000", "1,250,00", "1.234", "1,25,000", "1e3", "ten", "9" * 40]
)
def test_an_ambiguous_amount_is_refused(text):
    with pytest.raises(InputError, match="not an amount"):
        parse_dollars(text)


@given(st.integers(0, 10**15))
def test_dollars_read_back(cents):
    assert parse_dollars(dollars(cents)) == cents


@pytest.mark.parametrize(
    ("text", "odds"),
    [("500", 500), ("1,000 TO 1", 1000), ("3:2", "3/2"), ("6 for 1", 5), ("Push", 0), ("1.1", "11/10"), ("5-1", 5)],
)
def test_odds(text, odds):
    assert parse_odds(text) == Fraction(odds)


@pytest.mark.parametrize("text", ["", "-1", "3:0", "1 for 2", "1,5", "2000000000", "1:1001", "True"])
def test_bad_odds(text):
    with pytest.raises(InputError):
        parse_odds(text)


@given(st.fractions(0, 10**6, max_denominator=1000))
def test_odds_read_back(odds):
    assert parse_odds(spell_odds(odds)) == odds


@given(st.text(alphabet="0123456789.,$:/- tofr٣") | st.text())
def test_no_text_crashes_a_reader(text):
    for read in (parse_dollars, parse_odds):
        try:
            assert read(text) >= 0
        except InputError as error:
            assert str(error)


def test_a_payout_rounds_down_to_the_cent():
    assert payout(101, Fraction(3, 2)) == 151
    assert payout(101, Fraction(-1)) == -101


@pytest.mark.parametrize(
    ("text", "cents"), [("7,50", 750), ("7,5", 750), ("1.250,50", 125_050), ("7,500", 750_000)]
)
def test_a_comma_is_decimal_unless_three_digits_follow(text, cents):
    assert parse_dollars(text) == cents


def test_amounts_are_written_and_read_with_the_sign_of_the_house():
    fifteen = shows_currency(cache(lambda: dollars(15_00)))
    assert fifteen() == "$15"
    use_currency("€")
    assert (fifteen(), dollars(-7_50)) == ("€15", "-€7.50")
    assert parse_dollars("€7.50") == parse_dollars("7,50 €") == 750
