from collections import Counter
from fractions import Fraction

import pytest

from casino_trainer.analyzer.bankroll import MAX_HANDS, bankroll_for, cover, outlook
from casino_trainer.analyzer.solver import BetAnalysis, Outcome
from casino_trainer.core.errors import InputError


def bet_of(chances):
    return BetAnalysis(tuple(Outcome(str(net), Fraction(net), Fraction(chance)) for net, chance in chances.items()))


UNEVEN = bet_of({-4: "0.45", -2: "0.1", 0: "0.05", "3/2": "0.1", 4: "0.29", 53: "0.01"})


def hand_by_hand(bet, bankroll, hands):
    nets = Counter({0: 1.0})
    for _ in range(hands):
        before, nets = nets, Counter()
        for net, chance in before.items():
            if bankroll + net < cover(bet):
                nets[net] += chance
            elif chance > 1e-15:
                for outcome in bet.outcomes:
                    nets[net + float(outcome.net)] += chance * float(outcome.probability)
    return nets


@pytest.mark.parametrize(("bankroll", "hands"), [(4, 1), (10.25, 7), (30, 53), (10**9, 30)])
def test_it_agrees_with_playing_hand_by_hand(bankroll, hands):
    result, direct = outlook(UNEVEN, bankroll, hands), hand_by_hand(UNEVEN, bankroll, hands)
    found = dict(zip(result.nets.tolist(), result.chances.tolist(), strict=True))
    assert sum(abs(found.get(net, 0) - direct[net]) for net in {*found, *direct}) < 1e-8
    assert result.risk_of_ruin == pytest.approx(sum(p for net, p in direct.items() if bankroll + net < 4), abs=1e-9)
    assert result.chance_ahead == pytest.approx(sum(p for net, p in direct.items() if net > 0))
    assert result.mean == pytest.approx(sum(net * p for net, p in direct.items()))
    assert (result.hands[0], result.hands[-1]) == (0, hands)
    for share, nets in result.percentiles.items():
        assert sum(p for net, p in direct.items() if net < nets[-1]) < share + 1e-9
        assert sum(p for net, p in direct.items() if net <= nets[-1]) > share - 1e-9


def test_a_favourable_game_tends_to_the_gamblers_ruin():
    assert outlook(bet_of({-1: "0.4", 1: "0.6"}), 5, MAX_HANDS).risk_of_ruin == pytest.approx((2 / 3) ** 5)


def test_a_jackpot_is_counted_at_the_ceiling_but_in_full_in_the_mean():
    result = outlook(bet_of({-1: "0.99", 10**9: "0.01"}), 10, 100)
    assert result.risk_of_ruin == pytest.approx(0.99**10)
    assert (result.nets[-1], result.chances[-1]) == (result.ceiling, pytest.approx(1 - 0.99**10))
    assert result.percentiles[0.95][-1] == result.ceiling
    assert result.mean > 10**8


def test_awkward_odds_keep_their_mean():
    result = outlook(bet_of({-1: "0.5", "997/991": "0.5"}), 500, 200)
    assert result.nets @ result.chances == pytest.approx(result.mean, abs=1e-6)


def test_a_bankroll_that_covers_no_round_is_broke_at_once():
    result = outlook(UNEVEN, 3, 20)
    assert (result.broke[0], result.risk_of_ruin, result.mean) == (1, 1, 0)


@pytest.mark.parametrize(("bankroll", "hands"), [(-1, 5), (5, -1), (5, MAX_HANDS + 1)])
def test_limits(bankroll, hands):
    with pytest.raises(InputError):
        outlook(UNEVEN, bankroll, hands)


@pytest.mark.parametrize(("hands", "risk"), [(1, 0.05), (1, 0.5), (30, 0.05), (30, 0.25)])
def test_a_trips_bankroll_is_the_least_that_meets_the_risk(hands, risk):
    def ruin(bankroll):
        return sum(p for net, p in hand_by_hand(UNEVEN, bankroll, hands).items() if bankroll + net < cover(UNEVEN))

    needed = bankroll_for(UNEVEN, hands, risk)
    assert ruin(needed) <= risk < ruin(needed - 1)
    with pytest.raises(InputError):
        bankroll_for(UNEVEN, hands, 0)
