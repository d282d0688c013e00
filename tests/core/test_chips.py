from itertools import combinations

from casino_trainer.core.chips import FULL_RACK, payable, stack_of


def test_a_payout_is_cut_from_the_highest_chip_down():
    assert stack_of(185_00) == (100_00, 25_00, 25_00, 25_00, 5_00, 5_00)
    assert stack_of(22_50) == (5_00, 5_00, 5_00, 5_00, 2_50)
    assert stack_of(3_00) == (1_00, 1_00, 1_00)


def test_the_pink_chip_makes_what_taking_the_largest_first_cannot():
    assert stack_of(5_50, (1_00, 2_50, 5_00)) == (2_50, 1_00, 1_00, 1_00)
    assert payable(1_50, (1_00, 2_50, 5_00)) == 1_00


def test_every_small_rack_agrees_with_a_full_search():
    for rack in (rack for size in range(1, 6) for rack in combinations(FULL_RACK[:5], size)):
        fewest = {0: 0}
        for amount in range(50, 80_00, 50):
            if ways := [fewest[amount - chip] + 1 for chip in rack if amount - chip in fewest]:
                fewest[amount] = min(ways)
            most = max(fewest)
            assert payable(amount + 49, rack) == sum(stack_of(amount, rack)) == most
            if amount % 100 and most == amount:
                assert len(stack_of(amount, rack)) == fewest[amount]
