import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_trainer.core.errors import InputError
from casino_trainer.games import find_game
from casino_trainer.games.pot.catalogue import POT_GAMES
from casino_trainer.games.pot.pot_json import read_contest
from casino_trainer.games.pot.showdown import settle

SEVEN, OTHER_SEVEN = "7s 6d 4c 3h 2s", "7d 6c 4h 3d 2c"
KINGS, QUEENS, NOTHING = "Ks Kd Jc 9h 5s", "Qs Qd Tc 8h 5d", "Kh Qc 9d 8s 5c"
STEEL_WHEEL = "As 2s 3s 4s 5s"


def line(*seats, **more):
    """Each seat is its hand, its dollars in, and any other fields."""
    return {"seats": [{"hand": hand, "in": paid * 100, **dict(*rest)} for hand, paid, *rest in seats], **more}


FOLDED = {"folded": True}
HIGH, LOW, BOTH = ({"declare": way} for way in ("high", "low", "both"))


@pytest.mark.parametrize(
    ("game", "given", "won", "carry"),
    [
        ("five-card-draw", line((KINGS, 4), (QUEENS, 9), (NOTHING, 20)), [12, 10, 11], 0),
        ("five-card-draw", line((SEVEN, 5), ("", 1, FOLDED), (OTHER_SEVEN, 5)), [6, 0, 5], 0),
        ("five-card-draw", line((SEVEN, 5), ("", 1, FOLDED), ("", 2, FOLDED), (OTHER_SEVEN, 5), ("", 3, FOLDED)),
         [8, 0, 0, 8, 0], 0),
        ("five-card-draw", line((KINGS, 4), (QUEENS, 6), carry=5_00), [13, 2], 0),
        ("five-card-draw", line((KINGS, 2), ("", 6, {"mucked": 2}), ("", 6, {"mucked": 1})), [6, 8, 0], 0),
        ("five-card-draw", line((KINGS, 3), (SEVEN, 3), (QUEENS, 3), high_low=True), [5, 4, 0], 0),
        ("open-draw", line((KINGS, 4), (SEVEN, 4), (OTHER_SEVEN, 4)), [6, 3, 3], 0),
        ("open-draw", line((SEVEN, 3), (OTHER_SEVEN, 3)), [3, 3], 0),
        ("archie", line((SEVEN, 2), (KINGS, 5), (QUEENS, 5)), [3, 9, 0], 0),
        ("archie", line((SEVEN, 2), (NOTHING, 5), ("8d 8c Ah Jh 2d", 5)), [6, 0, 0], 6),
        ("archie", line((KINGS, 2), (NOTHING, 5), ("", 5, FOLDED)), [6, 6, 0], 0),
        ("draw-and-roll", line((STEEL_WHEEL, 2, BOTH), (QUEENS, 2, HIGH), (OTHER_SEVEN, 2, LOW)), [6, 0, 0], 0),
        ("draw-and-roll", line((STEEL_WHEEL, 2, BOTH), (QUEENS, 2, HIGH), ("Ad 2d 3h 4h 5c", 2, LOW)),
         [0, 3, 3], 0),
        ("draw-and-roll", line((KINGS, 2, BOTH), (SEVEN, 2, BOTH)), [2, 2], 0),
        ("draw-and-roll", line((KINGS, 2, HIGH), (SEVEN, 2, HIGH)), [4, 0], 0),
        ("draw-and-roll", line((KINGS, 2, LOW), (SEVEN, 2, HIGH)), [2, 2], 0),
        ("jacks-or-lowball", line((KINGS, 2), (SEVEN, 2)), [4, 0], 0),
        ("jacks-or-lowball", line((KINGS, 2), (SEVEN, 2), lowball=True), [0, 4], 0),
        ("outhouse", line((STEEL_WHEEL, 2), ("Kh Kd Kc 9h 9d", 2)), [4, 0], 0),
        ("outhouse", line(("As Ks", 2), ("2h 2d", 2), two_card=True), [0, 4], 0),
        ("three-card-drop", line(("As 2d 3c", 2), ("2h 3h 4d", 2)), [0, 4], 0),
        ("three-card-drop", line(("", 2, FOLDED), ("", 2, FOLDED)), [0, 0], 4),
        ("three-card-drop-ghost", line(("As Kd 3c", 2), ("", 2, FOLDED), ghost="2h 2d 5c"), [0, 0], 4),
    ],
)  # fmt: skip
def test_who_is_pushed_what(game, given, won, carry):
    answer = find_game(game).settle_line(given)
    assert (answer["won"], answer["carry"]) == ([amount * 100 for amount in won], carry * 100)
    assert answer["reasons"]


def test_tied_winners_split_and_only_the_loser_matches():
    answer = find_game("three-card-drop").settle_line(line(("As Kd 3c", 2), ("Ad Kc 3h", 2), ("Qs 8d 2c", 2)))
    assert (answer["won"], answer["matched"], answer["next_pot"]) == ([3_00, 3_00, 0], [0, 0, -6_00], 6_00)


def test_tied_flips_hands_each_score():
    answer = find_game("flips-low").settle_line({"seats": [{"hand": hand} for hand in (SEVEN, KINGS, OTHER_SEVEN)]})
    assert (answer["won"], answer["points"]) == ([0, 0, 0], [1, 0, 1])


def test_the_result_gives_each_pot_and_half_with_its_reason():
    given = line((SEVEN, 3), (KINGS, 5), ("Kh Kc Tc 9d 5d", 5))
    result = settle(read_contest(find_game("archie"), given))
    assert [(pot.amount, pot.players) for pot in result.pots] == [(9_00, (0, 1, 2)), (4_00, (1, 2))]
    assert [award[:4] for award in result.pots[0].awards] == [
        ("high", 5_00, (1,), (5_00,)),
        ("low", 4_00, (0,), (4_00,)),
    ]
    assert result.reasons[1] == "Seat 2 wins side pot 1, $4, with a pair of kings, where the jack beats the ten."


@pytest.mark.parametrize(
    ("game", "given", "cause"),
    [
        ("archie", line((SEVEN, 1)), "list of 2"),
        ("archie", line((SEVEN, 1), (SEVEN, 1)), "twice"),
        ("archie", line((SEVEN, 1), ("Ks Kd", 1)), "Seat 2: hand needs 5"),
        ("archie", line((SEVEN, 1), ("Ks Kd", 1, FOLDED)), "Seat 2: hand needs 5"),
        ("archie", line((SEVEN, 1), ("Jo Kd Ks 2h 3c", 1)), "no joker"),
        ("archie", line((SEVEN, 1), (KINGS, -1)), 'Seat 2: "in"'),
        ("archie", line((SEVEN, 1), (KINGS, 1), chip=500), "smallest chip"),
        ("archie", line((SEVEN, 1), (KINGS, 1), chip=0), "chip must"),
        ("archie", line((SEVEN, 1, FOLDED), (KINGS, 1, FOLDED)), "Every seat"),
        ("archie", line((SEVEN, 1, {"fold": True}), (KINGS, 1)), "Did you mean 'folded'"),
        ("archie", line((SEVEN, 1, {"folded": "no"}), (KINGS, 1)), "true or false"),
        ("archie", line((SEVEN, 1, LOW), (KINGS, 1, HIGH)), "nobody declares"),
        ("archie", line((SEVEN, 1), (KINGS, 1), board="Ah"), "no cards"),
        ("dog-leg", line((SEVEN, 1, LOW), (KINGS, 1)), "Seat 2: declare is missing"),
        ("fifty-two", line((SEVEN, 1), (KINGS, 1)), "board needs 2"),
        ("ace-to-five", line((SEVEN, 1), (KINGS, 1), high_low=True), "never played high-low"),
    ],
)
def test_a_bad_line_is_refused_with_the_cause(game, given, cause):
    with pytest.raises(InputError, match=cause):
        find_game(game).settle_line(given)


ANY = st.sampled_from(
    [None, True, False, 0, 1, 100, 300, -1, 1.5, "", "low", "Ah", "Ah 8d", "2h 9s Td", [], [1], {}]
)
SEAT = st.fixed_dictionaries(
    {"hand": st.sampled_from([SEVEN, KINGS, QUEENS, "As Ad 8c"]) | ANY, "in": st.sampled_from([0, 100, 500])},
    optional=dict.fromkeys(["folded", "declare", "mucked"], ANY),
)
EXTRAS = ["chip", "board", "carry", "ghost", "cap", "high_low", "lowball", "two_card"]


@given(
    st.sampled_from(POT_GAMES),
    st.lists(SEAT | ANY, max_size=3),
    st.dictionaries(st.sampled_from(EXTRAS), ANY, max_size=2),
)
def test_any_line_is_settled_to_the_cent_or_refused(game, seats, extras):
    with contextlib.suppress(InputError):
        answer = game.settle_line({"seats": seats, **extras})
        assert sum(answer["won"]) + answer["carry"] == sum(seat["in"] for seat in seats) + extras.get("carry", 0)
