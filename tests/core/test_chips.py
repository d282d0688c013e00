from itertools import combinations

import pytest

from casino_trainer.core.chips import COLOUR_SETS, FULL_RACK, misreading, payable, piles, stack_of


def test_a_payout_is_cut_from_the_highest_chip_down():
    assert stack_of(185_00) == (100_00, 25_00, 25_00, 25_00, 5_00, 5_00)
    assert stack_of(22_50) == (5_00, 5_00, 5_00, 5_00, 2_50)
    assert stack_of(3_00) == (1_00, 1_00, 1_00)


def test_the_pink_chip_makes_what_taking_the_largest_first_cannot():
    assert stack_of(5_50, (1_00, 2_50, 5_00)) == (2_50, 1_00, 1_00, 1_00)
    assert payable(1_50, (1_00, 2_50, 5_00)) == 1_00


def test_every_small_rack_agrees_with_a_full_search():
    for rack in (rack for size in range(1, 7) for rack in combinations(FULL_RACK[:6], size)):
        fewest = {0: 0}
        for amount in range(25, 80_00, 25):
            if ways := [fewest[amount - chip] + 1 for chip in rack if amount - chip in fewest]:
                fewest[amount] = min(ways)
            most = max(fewest)
            assert payable(amount + 24, rack) == sum(stack_of(amount, rack)) == most
            if amount % 100 and most == amount:
                assert len(stack_of(amount, rack)) == fewest[amount]


def test_a_five_dollar_bet_less_commission_is_paid_to_the_cent():
    assert stack_of(4_75) == (2_50, 1_00, 1_00, 25)
    assert payable(4_75, FULL_RACK[1:]) == 4_50


def test_chips_are_proved_by_colour_in_fives_or_fours():
    cut_down = piles([5_00] * 7 + [25_00] * 9 + [1_00] * 46)
    assert [(pile[0], len(pile)) for pile in cut_down] == [
        *((25_00, 4), (25_00, 4), (25_00, 1), (5_00, 5), (5_00, 2)),
        *((1_00, 20), (1_00, 20), (1_00, 5), (1_00, 1)),
    ]
    assert list(map(len, piles([5_00] * 20))) == [5] * 4


@pytest.mark.parametrize(
    ("paid", "found"),
    [
        (330_00, None),
        (345_00, ("chip_miscounted", 115_00)),
        (225_00, ("colour_missed", 75_00)),
        (1_005_00, ("colour_misread", 335_00)),
        (331_00, None),
        (0, None),
    ],
)
def test_a_wrong_payout_is_traced_to_the_stake_that_was_read(paid, found):
    slip = misreading((25_00,) * 3 + (5_00,) * 7, paid, pays=lambda stake: 3 * stake)
    assert (slip and (slip.kind, slip.amount)) == found


def test_a_misreading_is_told_in_the_house_colours():
    assert misreading((1_00,) * 3, 4_00, colours=COLOUR_SETS["blue_ones"]).text == "That is one blue too many."
    assert misreading((5_00,) * 12, 85_00).kind == "pile_miscounted"
