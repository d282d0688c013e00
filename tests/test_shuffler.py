from collections import Counter
from itertools import pairwise, permutations

import pytest

from casino_trainer.core.cards import DECK, deck, parse_cards, spell
from casino_trainer.core.chance import Chance
from casino_trainer.shuffler import MisdealError, Shuffler


class SwapsWithAnyCard(Chance):
    """The classic faulty shuffle: n**n swaps cannot fall evenly on n! orders."""

    def shuffled(self, items):
        pool = list(items)
        for place in range(len(pool)):
            other = self.below(len(pool))
            pool[place], pool[other] = pool[other], pool[place]
        return pool


class OnlyCuts(Chance):
    """Every card is as likely in every place, yet neighbours stay together."""

    def shuffled(self, items):
        cut = self.below(len(items))
        return [*items[cut:], *items[:cut]]


def deals(chance, cards, count):
    return [Shuffler(cards, chance).deliver(len(cards)) for _ in range(count)]


def sigmas(observed, cells):
    """How many standard deviations chi-squared lies above its mean."""
    counts = Counter(observed)
    expected = counts.total() / len(cells)
    statistic = sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    return (statistic - len(cells)) / (2 * len(cells)) ** 0.5


def places(chance):
    cells = [(place, card) for place in range(52) for card in DECK]
    return sigmas((cell for deal in deals(chance, DECK, 3000) for cell in enumerate(deal)), cells)


def neighbours(chance):
    return sigmas(
        (pair for deal in deals(chance, DECK, 1000) for pair in pairwise(deal)), list(permutations(DECK, 2))
    )


def orders(chance):
    return sigmas(deals(chance, DECK[:4], 12000), list(permutations(DECK[:4])))


@pytest.mark.parametrize("measure", [places, neighbours, orders])
def test_the_shuffle_is_fair(measure):
    assert abs(measure(Chance("fairness"))) < 4


@pytest.mark.parametrize(
    ("measure", "biased"), [(places, SwapsWithAnyCard), (orders, SwapsWithAnyCard), (neighbours, OnlyCuts)]
)
def test_the_same_measures_catch_a_biased_shuffle(measure, biased):
    assert measure(biased("fairness")) > 8


def test_a_bound_that_does_not_divide_the_word_is_not_biased():
    chance = Chance(1)
    assert sigmas((chance.below(3 << 30) >> 30 for _ in range(6000)), range(3)) < 4


def test_a_seed_deals_the_same_for_ever():
    assert spell(Shuffler(deck(2), Chance(2027)).deliver(8)) == "7s Kd 3c 7h 5h Jo 2c Qc"


def test_without_a_seed_no_two_decks_are_alike():
    assert len({Shuffler(DECK).deliver(52) for _ in range(20)}) == 20


def test_stacked_cards_come_first_and_replay_across_a_reshuffle():
    def play(shuffler):
        shuffler.discard(shuffler.deliver(50)[:20])
        shuffler.reshuffle()
        return shuffler.deliver(10)

    first = Shuffler(DECK, Chance(1), stacked=parse_cards("As Kd"))
    last_packet = play(first)
    assert spell(first.dealt[:2]) == "As Kd"
    assert play(Shuffler(DECK, stacked=first.dealt)) == last_packet


def test_reserved_cards_wait_for_their_place():
    aces = parse_cards("As Ad")
    shuffler = Shuffler(DECK, Chance(1), reserved={3: aces})
    assert not set(shuffler.deliver(50, 0)) & set(aces)
    assert shuffler.deliver(2, 3) == aces


def test_every_card_is_accounted_for():
    shuffler = Shuffler(deck(2), Chance(1))
    hand = shuffler.deliver(5)
    shuffler.discard(hand[:2])
    assert (shuffler.remaining, shuffler.tray) == (49, list(hand[:2]))
    shuffler.count_down(hand[2:])
    with pytest.raises(MisdealError, match=f"Missing: {hand[2]}"):
        shuffler.count_down(hand[3:])
    with pytest.raises(MisdealError, match="on the table"):
        shuffler.discard(hand[:1])
    with pytest.raises(MisdealError, match="the stub has 49"):
        shuffler.deliver(50)
    with pytest.raises(MisdealError, match="not in the stub"):
        Shuffler(DECK, stacked=parse_cards("As As")).deliver(2)


def test_a_shuffle_passes_over_a_word_that_would_favour_low_numbers():
    biased, fair = Chance(), Chance()
    biased._words, fair._words = iter([7, 2**32 - 1, 8, 9, 10, 11]), iter([7, 8, 9, 10, 11])
    assert biased.shuffled("abcd") == fair.shuffled("abcd")
    assert biased.below(100) == fair.below(100) == 11
