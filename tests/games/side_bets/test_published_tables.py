"""Published pay tables, typed into the editor's draft, give their published nets."""

from fractions import Fraction

import pytest

from casino_trainer.analyzer import cache
from casino_trainer.analyzer.side_returns import Conditions, prize_returns, side_analyses
from casino_trainer.core.errors import InputError
from casino_trainer.core.money import use_currency
from casino_trainer.engine import paytable
from casino_trainer.games import find_house_game, rules_for
from casino_trainer.ui.analyzer.draft import Draft

THREE, RIDE, STUD, CARIBBEAN, ULTIMATE = map(
    find_house_game,
    ("three-card-poker", "let-it-ride", "mississippi-stud", "caribbean-stud", "ultimate-texas-holdem"),
)
FIVE_CARDS, SIX_CARDS = 2_598_960, 20_358_520


def typed(game, **sections):
    """Each section is its top line, then the pays from there down."""
    draft = Draft.of(rules_for(game).pays, game.pay_form)
    for section, (top, pays) in sections.items():
        lines = game.pay_form.sections[section]
        draft.offer(section, True)
        draft.typed |= {(section, line): "" for line in lines}
        draft.typed |= {
            (section, line): pay for line, pay in zip(lines[lines.index(top) :], pays.split("-"), strict=False)
        }
    assert draft.faults() == {}
    table = draft.table("Typed")
    assert paytable.from_data(table.to_data(), game.pay_form) == table
    return table


def for_one(pays):
    return "-".join(f"{pay} for 1" if pay.isdigit() else pay for pay in pays.split("-"))


def priced(game, table, bet, *conditions):
    return prize_returns(game, table, side_analyses(game, table), Conditions(*conditions))[bet]


@pytest.mark.parametrize(
    ("game", "bet"), [(THREE, "pair_plus"), (RIDE, "three_card_bonus"), (STUD, "three_card_bonus")]
)
def test_three_card_tables(game, bet):
    nets = {
        "50-40-30-6-4-1": -472, "40-30-6-4-1": -512, "35-33-6-4-1": -596, "40-25-6-4-1": -772,
        "200-40-30-6-3-1": -968, "100-40-30-5-4-1": -992, "50-30-6-3-1": -1128, "50-40-30-5-4-1": -1192,
        "40-30-5-4-1": -1232, "50-40-30-6-3-1": -1568, "40-30-6-3-1": -1608,
    }  # fmt: skip
    for pays, net in nets.items():
        table = typed(game, **{bet: ("mini_royal" if pays.count("-") == 5 else "straight_flush", pays)})
        assert side_analyses(game, table)[bet].expected == Fraction(net, 22_100)


@pytest.mark.parametrize("game", [THREE, RIDE, ULTIMATE])
def test_six_card_tables(game):
    nets = {
        "1000-200-100-20-15-9-8": -1_372_436,
        "1000-200-100-20-15-10-7": -1_742_976,
        "1000-200-50-25-20-10-5": -2_081_616,
        "2000-200-50-25-15-10-5": -2_922_576,
        "1000-200-50-25-15-10-5": -3_110_576,
    }
    for pays, net in nets.items():
        table = typed(game, six_card=("royal_flush", pays))
        assert side_analyses(game, table)["six_card"].expected == Fraction(net, SIX_CARDS)


def test_a_flat_prize_does_not_grow_with_the_bet():
    table = typed(THREE, six_card=("diamond_super_royal", "$1,000,000-$100,000-1000-200-50-20-15-10-5"))
    assert table == rules_for(THREE, "Millionaire Maker").pays
    nets = [priced(THREE, table, "six_card", stake).expected * SIX_CARDS for stake in (0, 5_00, 10_00)]
    assert nets == [-3_684_496, -3_684_496, -3_814_496]


@pytest.mark.parametrize(
    ("pays", "net"),
    [("$20000-$2000-$400-$200-$50-$25-$5", -663_600), (for_one("20000-2000-100-75-50-25-9-6"), -357_840)],
)
def test_the_dollar_bonus(pays, net):
    table = typed(RIDE, five_card_bonus=("royal_flush", pays))
    assert side_analyses(RIDE, table)["five_card_bonus"].expected == Fraction(net, FIVE_CARDS)


def test_trips_tables():
    nets = {"50-40-30-9-7-4-3": -1_206_516, "50-40-30-8-7-4-3": -4_679_700, "50-40-20-7-6-5-3": -8_268_988}
    for (pays, net), letter in zip(nets.items(), "ACD", strict=True):
        table = typed(ULTIMATE, trips=("royal_flush", pays))
        assert table == rules_for(ULTIMATE, f"PA Trips {letter}").pays
        assert side_analyses(ULTIMATE, table)["trips"].expected == Fraction(net, 133_784_560)


@pytest.mark.parametrize(
    ("game", "name", "section", "top", "pays", "net"),
    [
        (THREE, "Ante Bonus 5-3-1", "ante_bonus", "straight_flush", "5-3-1", "-14691828/407170400"),
        (THREE, "Ante Bonus 4-3-1", "ante_bonus", "straight_flush", "4-3-1", "-15576180/407170400"),
        (THREE, "Ante Bonus 3-2-1", "ante_bonus", "straight_flush", "3-2-1", "-17418580/407170400"),
        (RIDE, "Casino M8trix", "main", "royal_flush", "500-100-25-15-10-5-3-2-1", "-1780896/51979200"),
        (STUD, "Barona", "main", "royal_flush", "500-100-40-10-6-5-3-2-1-push", "-5861856/155937600"),
    ],
)
def test_main_games(game, name, section, top, pays, net):
    table = typed(game, **{section: (top, pays)})
    assert table == rules_for(game, name).pays
    assert cache.analyze(game, table)["main"].expected == Fraction(net)


@pytest.mark.parametrize("game", [RIDE, STUD, CARIBBEAN, ULTIMATE])
@pytest.mark.parametrize(
    ("pays", "fixed", "break_even"),
    [
        ("300-50-40-30-9", 1_378_928, 160_530_53),
        ("500-100-50", 941_800, 218_047_37),
        ("100-75-50", 598_600, 263_205_26),
    ],
)
def test_five_card_progressives(game, pays, fixed, break_even):
    progressive = ("royal_flush", for_one(f"100%-10% of meter-{pays}"))
    table = typed(game, progressive=progressive, envy=("royal_flush", "$1,000-300"))
    assert round(priced(game, table, "progressive").break_even) == break_even
    full = priced(game, table, "progressive", 0, (100_000_00,), 5)
    assert full.expected == Fraction(fixed + 760_000 + 5 * 14_800, FIVE_CARDS) - 1
    assert abs(priced(game, table, "progressive", 0, (round(full.break_even),), 5).expected) < 1e-7


@pytest.mark.parametrize(("letter", "fixed"), [("B", 1_378_928), ("C", 1_246_640), ("D", 1_191_728)])
def test_progressives_with_several_meters(letter, fixed):
    table = rules_for(STUD, f"PA Progressive {letter}").pays
    assert typed(STUD, progressive=("royal_flush", "-".join(map(str, table.pays("progressive").values())))) == table
    meters = 4 * 50_000 + 36 * 4_000 + (0 if letter == "B" else 624 * 700)
    found = priced(STUD, table, "progressive", 0, (50_000_00, 4_000_00, 700_00))
    assert found.expected == Fraction(fixed + meters, FIVE_CARDS) - 1


@pytest.mark.parametrize(
    ("pays", "break_even"), [("500-100-90", 11_520), ("500-70-60-6", 10_080), ("500-100-50", 13_600)]
)
def test_three_card_progressives(pays, break_even):
    top = "spade_mini_royal"
    table = typed(THREE, progressive=(top, for_one(f"100% of meter-{pays}")), envy=(top, "$100-$25"))
    found = priced(THREE, table, "progressive")
    assert (found.break_even, found.envy_each) == (break_even * 100, Fraction(175, 22_100))


def test_every_built_in_table_of_a_game_with_side_bets_has_a_source_and_pays_of_its_own():
    for game in (THREE, RIDE, STUD, CARIBBEAN, ULTIMATE):
        usual, *others = tables = paytable.built_in(game.pay_form)
        assert len(set(tables)) == len(tables) > 1
        assert all(table.source for table in tables)
        assert all(paytable.differences(table, usual) for table in others)


def test_what_sets_a_table_apart():
    usual = rules_for(THREE).pays
    assert paytable.differences(rules_for(THREE, "Pair Plus 100-40-30-5-4-1").pays, usual) == [
        "Pair plus: mini royal 100 to 1, not 40 to 1; straight 5 to 1, not 6 to 1; flush 4 to 1, not 3 to 1."
    ]
    assert paytable.differences(usual, rules_for(THREE, "MotorCity Progressive").pays) == [
        "No Progressive.",
        "No Envy.",
    ]


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"progressive": {"royal_flush": 500}}, '"500 for 1", "500 to 1" or "\\$500"'),
        ({"progressive": {"royal_flush": "110% of meter"}}, "is not a share"),
        ({"progressive": {"royal_flush": "100% of meter 2"}}, "the next is meter 1"),
        ({"envy": {"royal_flush": "$5"}}, "needs a \\[progressive\\] section"),
        ({"six_card": {"royal_flush": "10% of meter"}}, "only a progressive"),
        ({"six_card": {"royal_flush": 9, "straight_flush": "$5"}}, "cannot come below"),
    ],
)
def test_a_prize_that_could_be_misread_is_refused(sections, message):
    with pytest.raises(InputError, match=message):
        paytable.from_data({**rules_for(RIDE).pays.to_data(), **sections}, RIDE.pay_form)


def test_a_table_is_the_same_under_any_currency_sign():
    table = rules_for(STUD, "PA Progressive A").pays
    use_currency("£")
    try:
        assert (
            typed(
                STUD,
                progressive=("royal_flush", for_one("100%-10%-300-50-40-30-9")),
                envy=("royal_flush", "£1,000-£300"),
            )
            == table
        )
        assert table.to_data()["envy"]["royal_flush"] == "$1,000"
    finally:
        use_currency("$")
