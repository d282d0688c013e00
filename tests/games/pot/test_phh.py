import contextlib
import json
import random
import warnings
from itertools import pairwise

import pokerkit
import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_trainer.core.cards import DECK, spell
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.games.poker.ranking.systems import ACE_TO_FIVE, BADUGI, DEUCE_TO_SEVEN, HIGH, with_board
from casino_trainer.games.pot import phh

HAND = """\
variant = "N2L1D"
antes = [0, 3, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [50, 100, 20]
players = ["Ann", "Bo", "Cy"]
actions = [
  "d dh p1 ??????????",
  "d dh p2 9s7d5c??Kh",
  "d dh p3 8h6h4d3c2s",
  "p3 cbr 20 # all in",
  "p1 f",
  "p2 cc",
  "p2 sd Kh",
  "p3 sd",
  "d dh p2 ??",
  "p3 sm -",
  "p2 sm 9s7d5c3h2d",
]
"""


def test_a_hand_with_unknown_cards_replays_and_gives_its_showdown():
    history = phh.loads(HAND)
    assert (history.finishing, history.contested) == ((49_00, 77_00, 44_00), True)
    assert history.line() == {
        "game": "deuce-to-seven",
        "chip": 100,
        "carry": 3_00,
        "seats": [
            {"hand": "", "in": 1_00, "folded": True},
            {"hand": "9s 7d 5c 3h 2d", "in": 20_00},
            {"hand": "8h 6h 4d 3c 2s", "in": 20_00},
        ],
    }


def test_a_mucked_hand_loses_even_if_it_is_the_best():
    history = phh.loads(HAND.replace("p3 sm -", "p3 sm"))
    assert (history.finishing, history.contested) == ((49_00, 121_00, 0), False)


def test_a_hand_that_is_not_shown_whole_cannot_win():
    assert phh.loads(HAND.replace("9s7d5c3h2d", "9s7d5c????")).finishing == (49_00, 77_00, 44_00)


def test_the_command_prints_stacks_in_the_files_units(cli, tmp_path):
    path = tmp_path / "hand.phh"
    path.write_text(HAND.replace("[1, 2, 0]", "[0.5, 2, 0]") + "finishing_stacks = [1, 2, 3]\n")
    result = cli("replay", path, "--json")
    assert json.loads(result.stdout)["finishing_stacks"] == [49.5, 77, 43.5]
    assert "differ" in result.stderr
    assert "Cy wins the pot" in cli("replay", path).stdout
    path.write_text("#" * (phh.MAX_FILE_BYTES + 1))
    assert "larger than the limit" in cli("replay", path).stderr


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("N2L1D", "FR", "line 1: variant 'FR' .razz"),
        ("p1 f", "d db 2h", "no board"),
        ("min_bet = 2", "", "min_bet is missing"),
        ("[50, 100, 20]", "[50, inf, 20]", "line 5: starting_stacks"),
        ("[0, 3, 0]", "[0, 3]", "each of the 3 players"),
        ("cbr 20", "cbr 3", r"line 11: action 4, .* from \$4 to \$20"),
        ("cbr 20", "cbr 21", r"not \$21"),
        ("cbr 20", "cbr lots", "line 11: .* must be a number"),
        ("p1 f", "p2 f", "Out of turn: it is for Ann"),
        ("p1 f", "p4 f", "no player 'p4'"),
        ("p1 f", "p1 sd", "betting is not over"),
        ("p1 f", "p1 sm", "only at the showdown"),
        ("p1 f", "p1 dance", "Not an action"),
        ("p2 cc", "p2 cbr 60", "Nobody has chips left"),
        ('p3 sd"', 'p3 sd Qd"', "Cy does not hold Q♦"),
        ("8h6h", "9s6h", "already in the hand of Bo"),
        ('p2 ??"', 'p2 Kh"', "already been dealt"),
        ('p2 ??"', 'p2 ????"', "owed one card, not 2"),
        ("9s7d5c3h2d", "9s7d4c3h2d", "does not hold"),
        ('"p2 sm 9s7d5c3h2d",', "", "neither shows nor mucks"),
        ('"d dh p3 8h6h4d3c2s",', "", "Cy has still to be dealt 5"),
        ("actions = [", "actions = ", "not a PHH file"),
    ],
)
def test_a_bad_file_is_refused_by_name(old, new, cause):
    with pytest.raises(InputError, match=cause):
        phh.loads(HAND.replace(old, new))


@given(
    st.lists(
        st.tuples(st.integers(0, len(HAND)), st.integers(0, 6), st.text('0129?pfcsdmK-.",[e ', max_size=4)),
        max_size=3,
    )
)
def test_a_damaged_file_conserves_chips_or_is_refused(edits):
    text = HAND
    for place, length, new in edits:
        text = text[:place] + new + text[place + length :]
    with contextlib.suppress(InputError):
        history = phh.loads(text)
        assert sum(history.finishing) == sum(history.starting)


FIXED = {
    "F2L3D": pokerkit.FixedLimitDeuceToSevenLowballTripleDraw,
    "FT": pokerkit.FixedLimitTexasHoldem,
    "FB": pokerkit.FixedLimitBadugi,
    "FO/8": pokerkit.FixedLimitOmahaHoldemHighLowSplitEightOrBetter,
}
BIG_BET = {
    "N2L1D": pokerkit.NoLimitDeuceToSevenLowballSingleDraw,
    "NT": pokerkit.NoLimitTexasHoldem,
    "PO": pokerkit.PotLimitOmahaHoldem,
}


def pokerkit_hand(variant, seed):
    """A random hand, played and written by pokerkit. Amounts divide evenly, as it has its own odd-chip rule."""
    random.seed(seed)  # pokerkit shuffles with the global generator
    chance, unit = Chance(seed), 120
    seats = 2 + chance.below(5)
    antes = chance.choice([0, unit, {1: 3 * unit}])
    blinds = (unit, 2 * unit, 4 * unit)[: 3 if seats > 3 and chance.one_in(4) else 2]
    table = (tuple(pokerkit.Automation), not isinstance(antes, dict), antes, blinds, 2 * unit)
    game = FIXED[variant](*table, 4 * unit) if variant in FIXED else BIG_BET[variant](*table)
    # In high-low it also has its own raise sizes and side pots, so nobody there raises or runs short.
    split = variant == "FO/8"
    stacks = [unit * (99 if split else 4 + chance.below(chance.choice([8, 60]))) for _ in range(seats)]
    state = game(stacks, seats)
    while state.status:
        if (seat := state.stand_patter_or_discarder_index) is not None:
            state.stand_pat_or_discard(chance.sample(state.hole_cards[seat], chance.below(4)))
        elif state.can_complete_bet_or_raise_to() and chance.one_in(3) and not (split and any(state.bets)):
            least, most = (
                state.min_completion_betting_or_raising_to_amount,
                state.max_completion_betting_or_raising_to_amount,
            )
            state.complete_bet_or_raise_to(least if split else min(least + unit * chance.below(6), most))
        elif state.checking_or_calling_amount and chance.one_in(4):
            state.fold()
        else:
            state.check_or_call()
    return pokerkit.HandHistory.from_game_state(game, state).dumps(), state.stacks


@pytest.mark.parametrize("variant", phh.VARIANTS)
def test_whole_hands_agree_with_pokerkit(variant):
    with warnings.catch_warnings(action="ignore"):
        for seed in range(60):
            text, stacks = pokerkit_hand(variant, seed)
            assert list(map(phh.in_units, phh.loads(text).finishing)) == stacks, text


@pytest.mark.parametrize(
    ("ranking", "theirs"),
    [
        (HIGH, pokerkit.StandardHighHand),
        (DEUCE_TO_SEVEN, pokerkit.StandardLowHand),
        (ACE_TO_FIVE, pokerkit.RegularLowHand),
    ],
)
def test_rankings_agree_with_pokerkit(ranking, theirs):
    chance = Chance(1)
    # Short decks make straights, flushes and full houses common.
    decks = (DECK, DECK[:20] + DECK[-4:], DECK[::4] + DECK[1:9:4], DECK[-16:])
    hands = sorted((tuple(chance.sample(cards, 5)) for cards in decks for _ in range(600)), key=ranking)
    if ranking is DEUCE_TO_SEVEN:
        hands = [hand for hand in hands if sorted(card.rank for card in hand) != [2, 3, 4, 5, 14]]
    ranked = [(ranking(hand), theirs(spell(hand))) for hand in hands]
    for (ours, other), (next_ours, next_other) in pairwise(ranked):
        assert other == next_other if ours == next_ours else other < next_other


def test_badugi_agrees_with_pokerkit():
    chance = Chance(3)
    hands = sorted((tuple(chance.sample(cards, 4)) for cards in (DECK, DECK[:12]) for _ in range(400)), key=BADUGI)
    ranked = [(BADUGI(hand), pokerkit.BadugiHand.from_game(spell(hand))) for hand in hands]
    for (ours, other), (next_ours, next_other) in pairwise(ranked):
        assert other == next_other if ours == next_ours else other < next_other


FLOP = """\
variant = "NT"
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [50, 30]
actions = ["d dh p1 AsAd", "d dh p2 7h6h", "p2 cc", "p1 cc", "d db 8h9hKc", "p1 cbr 48", "p2 cc",
  "p1 sm -", "p2 sm -", "d db 2c", "d db Td"]
"""


def test_an_all_in_board_is_dealt_out_after_the_hands_are_shown():
    assert phh.loads(FLOP).finishing == (20_00, 60_00)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (', "d db Td"', "", "still to be dealt one card"),
        ("db Td", "db ??", "board has unknown cards"),
        ("db Td", "db Kc", "already been dealt"),
        ("db Td", "db As", "already in the hand"),
        ("8h9hKc", "8h9hKc2c", "owed 3 cards now, not 4"),
        ('"d db 8h9hKc", ', "", "still to be dealt 3 cards"),
        ('"NT"', '"FT"', "small_bet is missing"),
    ],
)
def test_a_bad_board_is_refused(old, new, cause):
    with pytest.raises(InputError, match=cause):
        phh.loads(FLOP.replace(old, new))


def test_omaha_agrees_with_pokerkit():
    chance = Chance(2)
    for _ in range(60):
        cards = tuple(chance.sample(DECK[-28:], 10))
        best = max(with_board(cards[:5], cards[5:], (2,)), key=HIGH)
        theirs = pokerkit.OmahaHoldemHand.from_game(spell(cards[:5]), spell(cards[5:]))
        assert pokerkit.OmahaHoldemHand(spell(best)) == theirs
