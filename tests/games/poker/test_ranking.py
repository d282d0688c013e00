from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod

import pytest

from casino_trainer.core.cards import ACE, DECK, JOKER, RANKS, Card, deck, parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.games.double_draw.rules import line_of
from casino_trainer.games.poker.ranking.high import Category, best_high, rank_high
from casino_trainer.games.poker.ranking.three_card import rank_three


def every_hand(jokers):
    """Each five-card hand up to suits, and how many hands it stands for."""
    for held in range(jokers + 1):
        for ranks in combinations_with_replacement(RANKS, 5 - held):
            ways = prod(comb(4, count) for count in Counter(ranks).values())
            suited = 4 if len(set(ranks)) == len(ranks) else 0
            mixed = [Card(rank, place % 4) for place, rank in enumerate(ranks)]
            for cards, count in ((mixed, ways - suited), ([Card(rank, 0) for rank in ranks], suited)):
                if count:
                    yield (*cards, *[JOKER] * held), count * comb(jokers, held)


def test_all_3162510_hands_with_two_jokers():
    counts = Counter()
    for hand, ways in every_hand(jokers=2):
        counts[line_of(hand)] += ways
    assert counts == {
        "five_aces": 6,
        "natural_royal_flush": 4,
        "wild_royal_flush": 80,
        "straight_flush": 540,
        "four_of_a_kind": 1_320,
        "full_house": 5_328,
        "flush": 11_388,
        "straight": 34_704,
        "three_of_a_kind": 75_048,
        "two_pair": 156_816,
        "pair": 1_341_888,
        "high_card": 1_535_388,
    }


def test_a_plain_deck_has_7462_different_hands():
    assert len({rank_high(hand) for hand, _ in every_hand(jokers=0)}) == 7462


def test_a_joker_is_the_best_card_that_it_may_stand_for():
    chance, runs = Chance(1), (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH)
    for _ in range(400):
        four = chance.sample(chance.choice([DECK, DECK[::4], DECK[:24]]), 4)
        stand_ins = [(card, rank_high([*four, card])) for card in deck() if card not in four]
        best = max(hand for card, hand in stand_ins if card.rank == ACE or hand.category in runs)
        assert rank_high([*four, JOKER]) == best


def test_hands_in_order():
    hands = [
        "As Kd Qc Jh 9s",
        "2s 2d 3c 4h 5s",
        "As 2d 3c 4h 5s",
        "2s 3d 4c 5h 6s",
        "As Qs Js 9s 4s",
        "Ah 9h 7h 3h Jo",
    ]
    assert all(rank_high(parse_cards(low)) < rank_high(parse_cards(high)) for low, high in pairwise(hands))


@pytest.mark.parametrize(
    ("hand", "call"),
    [("6s 6d 6c Jo Jo", "sixes full of aces"), ("As 3d 5c Jo Jo", "a straight, five high"), ("Ks 2d", "king high")],
)
def test_calls(hand, call):
    assert str(rank_high(parse_cards(hand))) == call


def test_the_best_five_of_seven():
    assert str(best_high(parse_cards("Ks Kd 7c 7h 2s 2d Kh"))) == "kings full of sevens"


def test_all_three_card_hands():
    assert Counter(rank_three(hand).line for hand in combinations(DECK, 3)) == {
        "mini_royal": 4,
        "straight_flush": 44,
        "three_of_a_kind": 52,
        "straight": 720,
        "flush": 1096,
        "pair": 3744,
        "high_card": 16440,
    }
    assert rank_three(parse_cards("As 2d 3c")) < rank_three(parse_cards("2s 3d 4c"))
