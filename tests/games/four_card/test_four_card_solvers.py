"""The exact figures of Four Card Poker and Crazy 4 Poker."""

from bisect import bisect_left
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb

import numpy as np
import pytest

from casino_trainer.analyzer.positions import position_from
from casino_trainer.analyzer.side_returns import Conditions, prize_returns, side_analyses
from casino_trainer.analyzer.solver import solver_for
from casino_trainer.core.cards import DECK, parse_cards, spell, without
from casino_trainer.core.chance import Chance
from casino_trainer.core.progress import unwatched
from casino_trainer.engine import paytable
from casino_trainer.games import find_house_game, rules_for
from casino_trainer.games.poker.four_card.dealer_hands import dealer_hands, ranked_hands
from casino_trainer.games.poker.ranking.four_card import best_four
from tests.games.four_card import naive_four_card as naive

GAMES = FOUR, CRAZY = [find_house_game(name) for name in ("four-card-poker", "crazy-4-poker")]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
HANDS = comb(52, 5)


@cache
def solver(game):
    return solver_for(game, rules_for(game).pays)


def position(game, hand, shown=""):
    return position_from(game, parse_cards(hand), dealer=parse_cards(shown))


@pytest.mark.parametrize(("game", "edge", "of_all_bet"), [(FOUR, "2.79", "1.30"), (CRAZY, "3.42", "1.09")])
def test_the_published_edge(game, edge, of_all_bet):
    main = solver(game).analyze(unwatched)["main"]
    assert (round(100 * main.house_edge, 2), round(100 * main.element_of_risk, 2)) == (
        Fraction(edge),
        Fraction(of_all_bet),
    )
    assert sum(outcome.probability for outcome in main.outcomes) == 1
    assert len({outcome.name for outcome in main.outcomes}) == len(main.outcomes)


@pytest.mark.parametrize(
    ("game", "table", "bet", "net"),
    [
        (FOUR, "standard", "aces_up", -101_144),
        (FOUR, "aces-up-50-40-9-6-4-2-1", "aces_up", -51_424),
        (FOUR, "aces-up-50-40-8-6-4-2-1", "aces_up", -110_080),
        (FOUR, "aces-up-50-40-7-5-4-3-1", "aces_up", -159_800),
        (CRAZY, "standard", "queens_up", -117_480),
        (CRAZY, "queens-up-50-30-9-4-3-2-1", "queens_up", -79_544),
        (CRAZY, "queens-up-50-30-8-4-3-2-1", "queens_up", -138_200),
        (CRAZY, "queens-up-50-40-7-4-3-2-1", "queens_up", -176_136),
        (CRAZY, "six-card-bonus", "six_card", Fraction(-1_742_976 * HANDS, comb(52, 6))),
    ],
)
def test_a_side_bet_is_exact(game, table, bet, net):
    assert side_analyses(game, rules_for(game, table).pays)[bet].expected * HANDS == net


@each_game
def test_the_progressive_breaks_even(game):
    table = rules_for(game, "progressive").pays
    found = prize_returns(game, table, side_analyses(game, table), Conditions())["progressive"]
    assert (round(found.break_even), found.envy_each * HANDS) == (27_898_33, 29_560)


@cache
def naive_values():
    """[four cards, as a number in base 52] -> the place of their naive value among all."""
    fours = list(combinations(range(52), 4))
    values = [
        (kind, *ranks) for kind, ranks in (naive.value_of_four([naive.PACK[c] for c in four]) for four in fours)
    ]
    places = {value: place for place, value in enumerate(sorted(set(values)))}
    table = np.zeros(52**4, np.int16)
    table[np.array(fours) @ 52 ** np.arange(4)] = [places[value] for value in values]
    return table


@pytest.mark.parametrize(
    ("hand", "shown"), [("9s 9h Ks 4s 3d", "5s"), ("Ah Jh 8h 3h 8c", "8d"), ("Ks Qh 8d 4s 3s", "")]
)
def test_the_dealers_hands_below_a_strength_are_those_of_a_direct_enumeration(hand, shown):
    hand, shown = parse_cards(hand), parse_cards(shown)
    stub = np.array([DECK.index(card) for card in without(DECK, hand + shown)], np.int32)
    dealt = np.arange(len(stub))[:, None]
    for _ in range(4):
        rows, more = np.nonzero(dealt[:, -1:] < np.arange(len(stub)))
        dealt = np.column_stack([dealt[rows], more])
    cards = np.sort([*stub[dealt].T, *(np.full(len(dealt), DECK.index(card), np.int32) for card in shown)], axis=0)
    best = np.zeros(len(dealt), np.int16)
    for a, b, c, d in combinations(cards, 4):
        best = np.maximum(best, naive_values()[a + 52 * (b + 52 * (c + 52 * d))])
    own = bisect_left(ranked_hands(), best_four(hand))
    limits = [own, own + 1, *range(0, len(ranked_hands()), 97), len(ranked_hands()) - 15, len(ranked_hands())]
    direct = np.append(0, np.bincount(best, minlength=len(ranked_hands())).cumsum())[limits]
    assert dealer_hands(len(cards)).below(hand, shown, limits).tolist() == direct.tolist()


@pytest.mark.parametrize(
    ("game", "hand", "shown", "plays"),
    [
        (CRAZY, "Ks Qh 8d 4c 2s", "", ["bet_1x", "fold"]),
        (CRAZY, "Ks Qh 7d 6c 2s", "", ["fold", "bet_1x"]),
        (CRAZY, "Ks Kh Ad Qc 9s", "", ["bet_1x", "fold"]),
        (CRAZY, "As Ah 5d 3c 7s", "", ["bet_3x", "bet_2x", "bet_1x", "fold"]),
        (FOUR, "Ts Th 8d 4c 2s", "3h", ["bet_3x", "bet_2x", "bet_1x", "fold"]),
        (FOUR, "Ts Th 8d 4c 2s", "Ah", ["bet_1x", "bet_2x", "bet_3x", "fold"]),
        (FOUR, "Ks Jh 8d 4c 2s", "3h", ["fold", "bet_1x", "bet_2x", "bet_3x"]),
    ],
)
def test_advice(game, hand, shown, plays):
    assert [option.action.kind for option in solver(game).advise(position(game, hand, shown))] == plays


@each_game
def test_the_sweep_plays_as_the_advice_does_even_for_a_jackpot_in_fractions(game):
    bonus = next(iter(game.pay_form.pushed))
    table = paytable.from_data(
        {
            "game": game.id,
            "name": "Odd",
            bonus: {"four_of_a_kind": 999_999_999, "straight_flush": "999999937 to 7"},
        },
        game.pay_form,
    )
    odd, chance = solver_for(game, table), Chance(game.id)
    play = odd.best_play(10**6, unwatched)
    for _ in range(80):
        cards = chance.sample(chance.choice([DECK, DECK[::2], DECK[-20:]]), 6)
        at = position(game, spell(cards[:5]), spell(cards[5 : 5 + game.streets[0][1]]))
        assert play(at) == odd.advise(at)[0].action


def test_crazy_4s_card_is_the_published_rule():
    card = solver(CRAZY).strategy_card(unwatched)
    texts = [rule.text for rule in card.sections["Five cards"]]
    assert texts == ["A pair of aces or better: bet 3×.", "K-Q-8-4 or better: bet 1×.", "Anything else: fold."]
    assert 0 <= card.cost < Fraction(1, 10_000)
    assert solver(CRAZY).card_play(card, position(CRAZY, "Ks Kh Ad Qc 9s")).number == 2
