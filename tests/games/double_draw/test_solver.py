import pickle
from dataclasses import replace
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from casino_trainer.analyzer.simulation import simulate
from casino_trainer.analyzer.solver import solver_for
from casino_trainer.core.cards import JOKER, deck, parse_cards, without
from casino_trainer.core.chance import Chance
from casino_trainer.core.progress import unwatched
from casino_trainer.engine import paytable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.double_draw.draws import whole_game
from casino_trainer.games.double_draw.draws.deck_views import PLAIN_TYPES, card_of, deck_views
from casino_trainer.games.double_draw.draws.holds import action_of, arranged
from casino_trainer.games.double_draw.draws.pays import ENDINGS, Pays, ending_of
from casino_trainer.games.double_draw.draws.second_draw_order import best_orders
from casino_trainer.games.double_draw.draws.starting_hands import starting_hands
from casino_trainer.games.double_draw.draws.whole_game import WholeGame
from casino_trainer.games.double_draw.rules import WINNING_LINES
from tests.games.double_draw.direct_draws import BETS, GAME, hold_value, start_hand

# The return tables that JB worked out for the Wizard of Odds, in the order of ENDINGS.
DENOMINATOR = 444_426_655_119_632_640
PUBLISHED = {
    "cromwell": (
        -29_844_102_820_775_040,
        (45_484_750_646_995_968, 8_853_372_565_632_000),
        "3.857813",
        (
            0.000118,
            0.000034,
            0.000612,
            0.003995,
            0.005761,
            0.030661,
            0.055501,
            0.061528,
            0.081015,
            0.169198,
            0.469311,
        ),
    ),
    "atlantic-city": (
        -65_643_991_373_465_568,
        (44_073_443_129_558_976, 12_775_838_201_376_768),
        "3.843337",
        (
            0.000117,
            0.000034,
            0.000600,
            0.003996,
            0.005699,
            0.030418,
            0.056128,
            0.062292,
            0.079938,
            0.167212,
            0.465650,
        ),
    ),
}
CROMWELL = paytable.find(GAME.pay_form)


def table_of(*odds):
    data = {"game": GAME.id, "name": "Test", "bonus": dict(zip(WINNING_LINES, odds, strict=False))}
    return paytable.from_data(data, GAME.pay_form)


def random_table(chance):
    """Out of order, in awkward fractions, with some bottom lines missing and now and then a jackpot."""
    odds = []
    for _ in range(10 - chance.below(4)):
        stake = 1 + chance.below(1000)
        odds.append(10**9 if chance.one_in(12) else f"{chance.below(30 * stake)}:{stake}")
    return table_of(*odds)


# Ten different prime denominators and the largest jackpot, with a flush that pays less than three of a kind.
EXTREME = table_of(
    "996999999999:997",
    "9:991",
    "70001:983",
    "50000:977",
    "900:971",
    "9000:967",
    "5:953",
    "4000:947",
    "3000:941",
    "1:937",
)


@cache
def analysis(name):
    return solver_for(GAME, paytable.find(GAME.pay_form, name)).analyze(unwatched)["main"]


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_tables(name):
    net, folds, wager, others = PUBLISHED[name]
    bet = analysis(name)
    chances = [outcome.probability for outcome in bet.outcomes]
    assert [outcome.name for outcome in bet.outcomes] == [*WINNING_LINES, "loss", "fold_second", "fold_first"]
    assert bet.expected * DENOMINATOR == net
    assert tuple(chance * DENOMINATOR for chance in chances[-2:]) == folds
    assert f"{float(bet.average_wager):.6f}" == wager
    assert chances[:-2] == pytest.approx(others, abs=0.0005)
    assert sum(chances) == 1
    assert bet.fold_rate * DENOMINATOR == sum(folds)
    assert pickle.loads(pickle.dumps(bet)) == bet


def test_every_kind_of_hand_ends_as_the_ranking_code_says():
    decks = deck_views()
    for hand, ending in zip(decks.plain.sets.cards[5].tolist(), decks.plain.endings.tolist(), strict=True):
        assert ending == ending_of(tuple(map(card_of, hand, (0, 1, 2, 3, 0), strict=True)))
    for hand, ending in zip(decks.suited.sets.cards[5].tolist(), decks.suited.endings.tolist(), strict=True):
        assert ending == ending_of(tuple(card_of(kind % PLAIN_TYPES, kind // PLAIN_TYPES) for kind in hand))


def test_starts_cover_every_deal_once():
    assert (len(starting_hands().deals), starting_hands().deals.sum()) == (152_646, 3_162_510)
    for start in range(0, 152_646, 97):
        hand = start_hand(start)
        assert arranged(hand[::-1]) == (hand, starting_hands().suits[start].tolist())


@pytest.mark.parametrize(
    ("seed", "hand"), [(1, "As Ks Jo Jo 4d"), (2, "5h 6h 7h Jo 7c"), (3, "2s 9s Js Qs As"), (4, None), (5, None)]
)
def test_first_draw_agrees_with_dealing_every_card(seed, hand):
    chance = Chance(seed)
    table = EXTREME if seed == 2 else random_table(chance)
    cards = parse_cards(hand) if hand else tuple(chance.sample(deck(2), 5))
    options = solver_for(GAME, table).advise(Position(cards, BETS), outcomes=True)
    assert len(options) == 27
    assert [option.value for option in options] == sorted((option.value for option in options), reverse=True)
    slowest = [option for option in options if len(option.action.cards) == 3]
    for action, value, outcomes in (option for option in options if option not in slowest[3:]):
        direct = -2 if action.kind == "fold" else hold_value(table, without(cards, action.cards), action.cards)
        assert value == direct == sum(outcome.net * outcome.probability for outcome in outcomes)
        assert sum(outcome.probability for outcome in outcomes) == 1


def test_second_draw_agrees_with_settling_every_card():
    chance = Chance("second draw")
    for _ in range(25):
        table = random_table(chance)
        # A short deck makes flushes, jokers and dead outs common.
        cards = chance.sample(
            [card for card in deck(2) if card.suit in (0, 4) or card.rank > 11], 5 + chance.below(4)
        )
        hand, dead = tuple(cards[:5]), tuple(cards[5:])
        options = solver_for(GAME, table).advise(Position(hand, BETS, discards=dead, street=1))
        assert len(options) == 7
        for action, value, _ in options:
            kept = without(hand, action.cards)
            finals = [(*kept, card) for card in without(deck(2), cards)] if action.cards else [hand]
            nets = [GAME.settle(Position(final, BETS), table).exact for final in finals]
            assert value == (-3 if action.kind == "fold" else sum(nets) / len(nets))


def test_single_precision_is_exact_on_the_richest_table_that_uses_it(monkeypatch):
    rich = dict.fromkeys(WINNING_LINES[1:7], Fraction(169)) | {"five_aces": Fraction(300_000)}
    pays = Pays(GAME, replace(CROMWELL, sections={"bonus": {**CROMWELL.sections["bonus"], **rich}}))
    game = WholeGame(best_orders(pays), keep=True)
    assert whole_game.precision_for(pays.scaled_nets) is np.float32
    regret, value = game.regrets(pays, unwatched)
    monkeypatch.setattr(whole_game, "precision_for", lambda nets: np.float64)
    in_double = game.regrets(pays, unwatched)
    assert (regret == in_double[0]).all()
    assert value == in_double[1]


def test_the_whole_game_agrees_with_single_hands():
    pays, solver, chance = Pays(GAME, EXTREME), solver_for(GAME, EXTREME), Chance(7)
    game = WholeGame(best_orders(pays), keep=True)
    choices = game.best_choices(pays, unwatched)
    regret, best = game.regrets(pays, unwatched)
    assert not regret[np.arange(len(choices)), choices].round(3).any()
    assert best == pays.value(game.endings(np.arange(len(choices)), choices, starting_hands().deals, unwatched))
    with_jokers = np.flatnonzero(starting_hands().plain[:, 4] == PLAIN_TYPES - 1)
    sample = np.array(
        [chance.below(len(choices)) for _ in range(60)] + [chance.choice(with_jokers) for _ in range(40)]
    )
    expected = dict.fromkeys(ENDINGS, Fraction())
    for start in sample:
        best = solver.advise(Position(start_hand(start), BETS), outcomes=True)[0]
        assert action_of(choices[start], start_hand(start)) == best.action
        for name, _, probability in best.outcomes:
            expected[name] += probability / len(sample)
    ways = game.endings(sample, choices[sample], np.ones_like(sample), unwatched)
    assert [Fraction(count, sum(ways)) for count in ways] == list(expected.values())


def test_ties_go_to_the_fewest_cards_and_folding_comes_last():
    solver = solver_for(GAME, CROMWELL)
    stand, draw, *_ = solver.advise(Position(parse_cards("9s 9h 9d 9c 2s"), BETS))
    assert (stand.action.cards, len(draw.action.cards), stand.value) == ((), 1, draw.value)
    # Six cards in 48 fill the straight. At even money each is eight Antes better than losing, which ties a fold.
    position = Position(parse_cards("3s 4h 6d 7c Ks"), BETS, discards=parse_cards("Qd"), street=1)
    draw, fold, *_ = solver_for(GAME, table_of(500, 100, 50, 50, 20, 5, 3, 1)).advise(position)
    assert (draw.action.kind, fold.action.kind, draw.value, fold.value) == ("draw", "fold", -3, -3)


def test_both_jokers_still_give_26_holds():
    options = solver_for(GAME, CROMWELL).advise(Position((JOKER, JOKER, *parse_cards("2c 7d Qh")), BETS))
    assert [option.action.kind for option in options].count("draw") == 26


def test_analysis_can_be_cancelled():
    def cancel(share):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        solver_for(GAME, CROMWELL).analyze(cancel)


def test_the_quick_best_play_is_the_first_option():
    solver, chance = solver_for(GAME, CROMWELL), Chance(3)
    play = solver.best_play(10**6, unwatched)
    for _ in range(80):
        cards = tuple(chance.sample(deck(2), 8))
        for position in (Position(cards[:5], BETS), Position(cards[:5], BETS, discards=cards[5:], street=1)):
            assert play(position) == solver.advise(position)[0].action


def test_simulation_agrees_with_the_analysis():
    result = simulate(GAME, CROMWELL, 2000, 6, 1_00, Chance(1))
    exact = analysis("cromwell")
    assert abs(result.mean - exact.expected) < 3 * result.standard_error
    assert result.standard_error == pytest.approx(exact.standard_deviation / 12_000**0.5, rel=0.5)
    assert result.mean == sum(result.net) / 12_000 / 1_00
