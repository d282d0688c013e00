"""Pay tables as placards print them, side bets that are left out, [rules], and sections with no order."""

from fractions import Fraction

import pytest

from casino_trainer.core.errors import InputError
from casino_trainer.engine import paytable
from casino_trainer.engine.paytable import PayForm, PayRule
from casino_trainer.games import find_house_game

SHOE = PayForm(
    "shoe",
    "standard",
    {"main": ("player", "banker", "tie"), "pairs": ("player_pair", "banker_pair")},
    optional=frozenset({"pairs"}),
    unranked=frozenset({"main", "pairs"}),
    rules={
        "decks": PayRule(6, range(1, 9)),
        "hit_soft_17": PayRule(False),
        "double_on": PayRule("any", ("any", "9-11")),
    },
)
SHOE_TEXT = 'game = "shoe"\n[main]\nplayer = 1\nbanker = 0.95\ntie = 8\n[rules]\n'


@pytest.fixture
def load(tmp_path):
    def load(text, form):
        (path := tmp_path / "ours.toml").write_text(text, encoding="utf-8")
        return paytable.load(path, form)

    return load


@pytest.fixture
def edited(load, tmp_path):
    """A game's default table with some of its text changed, and that table as it was."""

    def edited(game, *changes):
        form = find_house_game(game).pay_form
        paytable.write(table := paytable.find(form), path := tmp_path / "default.toml")
        text = path.read_text(encoding="utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        return load(text, form), table

    return edited


@pytest.mark.parametrize(
    ("game", "old", "new"),
    [
        ("mississippi-stud", "three_of_a_kind", '"3 of a Kind"'),
        ("mississippi-stud", "three_of_a_kind", "Trips"),
        ("mississippi-stud", "four_of_a_kind", "Quads"),
        ("mississippi-stud", "four_of_a_kind", "4-of-a-kind"),
        ("mississippi-stud", "two_pair", '"Two Pairs"'),
        ("mississippi-stud", "royal_flush", '"Royal Straight Flush"'),
        ("mississippi-stud", "sixes_to_tens", '"Pair of 6s to 10s"'),
        ("mississippi-stud", "sixes_to_tens", '"Pair of 6’s–10’s"'),
        ("mississippi-stud", "jacks_or_better", '"Pair of Jacks or Better"'),
        ("mississippi-stud", '"push"', '"push"\n"All other" = "Loses"'),
        ("mississippi-stud", '"push"', '"push"\n"Five aces" = "N/A"\n"All Other Hands" = "—"'),
        ("mississippi-stud", '"push"', "“push”  # “as printed”"),
        ("mississippi-stud", "full_house", "‘Full House’"),
        ("mississippi-stud", "500 to 1", "500–1"),
        ("mississippi-stud", "500 to 1", "Pays 500 — 1"),
        ("let-it-ride", "1,000 to 1", "1\u202f000:1"),
        ("let-it-ride", "tens_or_better", '"10s or Better"'),
        ("let-it-ride", "[three_card_bonus]", '["3 Card Bonus"]'),
        ("three-card-poker", "[six_card]", '["6 Card Bonus"]'),
        ("three-card-poker", "\npair =", '\n"One Pair" ='),
        ("three-card-poker", "[pair_plus]", '["Pairs Plus"]\n"Mini Royal" = "n/a"'),
        ("three-card-poker", '"three-card-poker"', '"3 Card Poker"'),
        ("ultimate-texas-holdem", "[blind]", '[blind]\n"All other" = "Push"'),
        ("ultimate-texas-holdem", '"ultimate-texas-holdem"', '"Ultimate Texas Hold’em"'),
        ("caribbean-stud", "pair_or_less", '"All other"'),
        ("double-draw", "five_aces", '"5 Aces"'),
    ],
)
def test_a_placards_words_give_the_same_table(edited, game, old, new):
    ours, standard = edited(game, (old, new))
    assert ours == standard


def test_curly_quotes_inside_a_name_are_kept(edited):
    assert edited("let-it-ride", ('name = "', 'name = "Jo’s “high” '))[0].name.startswith("Jo’s “high” ")


def test_a_royal_is_not_guessed_where_there_are_two(edited):
    with pytest.raises(InputError, match="Unknown hand"):
        edited("double-draw", ("natural_royal_flush", "royal_flush"))


def test_a_side_bet_that_is_left_out_is_absent():
    form = find_house_game("three-card-poker").pay_form
    data = paytable.find(form).to_data()
    del data["six_card"]
    table = paytable.from_data(data, form)
    assert list(table.sections) == ["ante_bonus", "pair_plus"]
    assert paytable.from_data(table.to_data(), form) == table != paytable.find(form)


def test_a_line_that_pays_less_than_a_lower_hand_is_pointed_out(edited):
    form = find_house_game("let-it-ride").pay_form
    ours, standard = edited("let-it-ride", ("1,000 to 1", "100"))
    assert paytable.underpaid_lines(standard, form) == {}
    assert paytable.underpaid_lines(ours, form) == {
        ("main", "royal_flush"): "Royal flush pays less than straight flush, a lower hand, at 200 to 1."
    }


def test_rules_take_their_defaults_and_count_in_the_digest(load, tmp_path):
    plain = load(SHOE_TEXT, SHOE)
    assert plain.rules == {"decks": 6, "hit_soft_17": False, "double_on": "any"}
    assert load(SHOE_TEXT + "decks = 6", SHOE) == load(SHOE_TEXT.removesuffix("[rules]\n"), SHOE) == plain
    ours = load(SHOE_TEXT + 'Decks = "8"\nhit-soft-17 = "Yes"\ndouble_on = "9–11"', SHOE)
    assert ours.rules == {"decks": 8, "hit_soft_17": True, "double_on": "9-11"}
    paytable.write(ours, tmp_path / "again.toml")
    assert paytable.load(tmp_path / "again.toml", SHOE) == ours != plain


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("decks = 9", "decks must be from 1 to 8, not '9'"),
        ("decks = true", "decks must be from 1 to 8"),
        ("hit_soft_17 = 1", "must be false or true"),
        ('double_on = "8-11"', 'must be "any" or "9-11"'),
        ("deck = 6", "Did you mean 'decks'"),
    ],
)
def test_a_bad_rule_is_named_with_its_line(load, rule, cause):
    with pytest.raises(InputError, match=f"line 7: .*{cause}"):
        load(SHOE_TEXT + rule, SHOE)


def test_an_unranked_section_needs_every_line_and_has_no_order(load):
    table = load(SHOE_TEXT, SHOE)
    assert table.sections == {"main": {"player": 1, "banker": Fraction(19, 20), "tie": 8}}
    assert paytable.underpaid_lines(table, SHOE) == {}
    with pytest.raises(InputError, match=r"no tie line\. Every line"):
        load(SHOE_TEXT.replace("tie = 8", ""), SHOE)


@pytest.mark.parametrize(
    ("game", "digest"), [("double-draw", "89af78569a1327eb"), ("three-card-poker", "abeb74a57e35727a")]
)
def test_a_table_with_no_rules_keeps_its_digest(game, digest):
    assert paytable.find(find_house_game(game).pay_form).digest == digest
