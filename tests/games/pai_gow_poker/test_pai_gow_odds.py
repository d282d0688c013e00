import json
from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from casino_trainer.analyzer.side_returns import Conditions, prize_returns, side_analyses
from casino_trainer.core.cards import deck, parse_cards, without
from casino_trainer.core.progress import unwatched
from casino_trainer.games import rules_for
from casino_trainer.games.pai_gow_poker.house_way import STANDARD, by_house_way, settings
from casino_trainer.games.pai_gow_poker.odds.hand_classes import all_classes, examples, keys_of
from casino_trainer.games.pai_gow_poker.odds.showdowns import DealerSettings, set_strengths
from casino_trainer.games.pai_gow_poker.rules import GAME

TABLE = rules_for(GAME).pays
HANDS = 154_143_080


def test_fortune_and_envy_give_the_published_figures():
    analysis = side_analyses(GAME, TABLE)
    counts = [32, 72, 196, 1128, 26_020, 184_644, 307_472, 4_188_528, 6_172_088, 7_672_500, 11_034_204, 124_556_196]
    assert [outcome.probability * HANDS for outcome in analysis["fortune"].outcomes] == counts
    assert analysis["fortune"].expected == Fraction(-11_970_096, HANDS)
    assert prize_returns(GAME, TABLE, analysis, Conditions())["fortune"].envy_each == Fraction(7_143_240, 5 * HANDS)


def test_the_house_way_on_both_sides_gives_the_published_shares_and_says_that_it_is_an_estimate(cli):
    bets = json.loads(cli("analyze", GAME.id, "--json").stdout)["bets"]
    main = bets["main"]
    shares = [float(Fraction(outcome["probability"])) for outcome in main["outcomes"]]
    assert shares == pytest.approx([0.2861, 0.4148, 0.2991], abs=0.001)
    assert (main["exact"], bets["fortune"]["exact"]) == (False, True)
    assert 0 < main["standard_error"] < 0.0008
    assert float(main["return"]) == pytest.approx(-0.0273, abs=0.0002)
    assert "an estimate, with a standard error of" in cli("analyze", GAME.id).stdout
    assert "Estimated" in cli("simulate", GAME.id, "--rounds", 50, "--seed", 1).stdout


@pytest.mark.parametrize(
    "left", ["Jo As Ks Qs Js 9s 5s 4s Ah Kh Qh 9d 9c", "2h 3h 4h 5h 6h 7h 8h 2s 2d 2c 7s 7d Ac"]
)
def test_classes_count_and_set_a_short_deck_as_dealing_it_out_does(left):
    left, classes = parse_cards(left), all_classes()
    gone, hands = without(deck(1), left), list(combinations(left, 7))
    weights = classes.hands_without(gone)
    keys = classes.keys[weights > 0]
    dealt = keys_of(np.array([[card.code for card in hand] for hand in hands]))
    assert Counter(dealt.tolist()) == dict(zip(keys.tolist(), weights[weights > 0].tolist(), strict=True))
    assert keys_of(np.array([[card.code for card in hand] for hand in examples(keys)])).tolist() == keys.tolist()

    strengths = np.zeros((len(weights), 2), np.int32)
    strengths[weights > 0] = set_strengths(keys, STANDARD, unwatched)
    own = settings(parse_cards("Kd Kc 8s 8d Qd Jc 3c"))
    dealers = [STANDARD.ranked(by_house_way(hand, STANDARD)[0]) for hand in hands]
    for (front, back), counts in zip(
        map(STANDARD.ranked, own), DealerSettings(STANDARD, strengths).against(gone, own), strict=True
    ):
        won = Counter((front > theirs[0]) + (back > theirs[1]) for theirs in dealers)
        assert counts == (won[0], won[1], won[2])
