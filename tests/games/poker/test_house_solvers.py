"""The solvers of Three Card Poker, Let It Ride, Mississippi Stud, Caribbean Stud and Ultimate Texas Hold'em."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import sqrt

import numpy as np
import pytest

from casino_trainer.analyzer.solver import solver_for
from casino_trainer.core.cards import DECK, parse_cards, without
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import MAX_ODDS
from casino_trainer.core.progress import unwatched
from casino_trainer.engine import paytable
from casino_trainer.engine.house import rigging
from casino_trainer.engine.house.likely_bets import opening_bets
from casino_trainer.engine.house.moves import bets_after
from casino_trainer.engine.wagers import Placed, Position
from casino_trainer.games import rules_for
from casino_trainer.games.poker.solving.showdowns import no_loss
from tests.solver_kit import CARIBBEAN, MISSISSIPPI, RIDE, THREE, ULTIMATE, every_game, odd_table, solved


def position_of(game, cards, **bets):
    hand, board, dealer = map(parse_cards, f"{cards}||".split("|")[:3])
    street = game.streets.index((len(board), len(dealer)))
    return Position(hand, {**opening_bets(game.wagers, 1), **bets}, False, board, dealer, street=street)


def advised(solver, position):
    return {option.action.kind: option.value for option in solver.advise(position)}


def directly(game, table, position):
    """Each move's value, by dealing every card that can still come."""
    unseen = without(DECK, position.hand + position.board + position.dealer)
    values = {}
    for move in game.moves(position):
        after = position._replace(bets=bets_after(position.bets, move), street=position.street + 1)
        if move.kind == "fold":
            values[move.kind] = -Fraction(sum(position.bets.values()))
        elif game.dealer_size:
            readings = showdowns(game, position.hand, position.board, position.dealer)
            total = sum(game.settle(after, table, dict(reading)).exact * n for reading, n in readings.items())
            values[move.kind] = total / readings.total()
        else:
            following = [after._replace(board=(*position.board, card)) for card in unseen]
            last = after.street == len(game.streets)
            nets = (
                game.settle(p, table).exact if last else max(directly(game, table, p).values()) for p in following
            )
            values[move.kind] = sum(nets) / len(unseen)
    return values


@cache
def showdowns(game, hand, board, shown):
    hidden = combinations(without(DECK, hand + board + shown), game.dealer_size - len(shown))
    readings, player = Counter(), game.rank(hand + board)
    for dealer, count in Counter(game.rank(board + shown + cards) for cards in hidden).items():
        readings[tuple(game.compare(player, dealer).items())] += count
    return readings


@pytest.mark.parametrize(
    ("game", "table", "bet", "net", "deals"),
    [
        (THREE, None, "main", -13_733_780, 407_170_400),
        (THREE, None, "pair_plus", -1608, 22_100),
        (THREE, "pair-plus-40-30-6-4-1", "pair_plus", -512, 22_100),
        (THREE, "pair-plus-40-30-5-4-1", "pair_plus", -1232, 22_100),
        (THREE, None, "six_card", -1_742_976, 20_358_520),
        (RIDE, None, "main", -1_822_224, 51_979_200),
        (RIDE, None, "three_card_bonus", -1568, 22_100),
        (MISSISSIPPI, None, "main", -7_664_112, 155_937_600),
        (ULTIMATE, None, "trips", -2_547_324, 133_784_560),
    ],
)
def test_published_returns(game, table, bet, net, deals):
    analysis = solved(game, rules_for(game, table).pays)[1] if table else solved(game)[1]
    assert analysis[bet].expected == Fraction(net, deals)


def test_other_published_figures():
    caribbean = solved(CARIBBEAN)[1]["main"]
    deals = {outcome.name: outcome.probability * 19_933_230_517_200 for outcome in caribbean.outcomes}
    assert [deals[name] for name in ("fold", "dealer_does_not_qualify", "lose", "tie")] == [
        *(9_523_005_974_460, 4_532_514_033_720, 2_726_592_727_512, 321_623_100)
    ]
    assert round(caribbean.house_edge, 6) == Fraction("0.052243")
    assert round(solved(ULTIMATE)[1]["main"].house_edge, 5) == Fraction("0.02185")
    assert round(solved(MISSISSIPPI)[1]["main"].average_wager, 2) == Fraction("3.59")


@every_game
def test_every_bet_has_distinct_outcomes_that_sum_to_one(game):
    for analysis in (solved(game)[1], solved(game, odd_table(game, 1))[1]):
        offered = game.wagers_at(rules_for(game).pays)
        assert list(analysis) == ["main", *(wager.name for wager in offered if wager.placed is Placed.SIDE)]
        for bet in analysis.values():
            assert sum(outcome.probability for outcome in bet.outcomes) == 1
            assert len({outcome.name for outcome in bet.outcomes}) == len(bet.outcomes)


@pytest.mark.parametrize(
    ("game", "cards", "bets"),
    [
        *((THREE, cards, {}) for cards in ("Qs 6d 4c", "Js 8d 2c", "As Ks Qs", "As 2d 3c", "9h 5h 2h", "7s 7d 7c")),
        *((RIDE, cards, {}) for cards in ("Ts Js Ks", "4s 4d 9c", "As 2s 3s | 4d", "5s 9s Js | Ks")),
        (MISSISSIPPI, "Ts Js | Ks", {"third": 2}),
        (MISSISSIPPI, "3s 7d | 4c", {"third": 3}),
        (MISSISSIPPI, "6s 8d | Tc 2h", {"third": 1, "fourth": 3}),
        (CARIBBEAN, "As Kd Jc 8s 3s || 8d", {}),
        (CARIBBEAN, "Ks 9s 7s 4s 2s || Qs", {}),
        (CARIBBEAN, "Ks 9s 7s 4s 2s || Kh", {}),
        (CARIBBEAN, "5s 6d 7c 8d 9h || Td", {}),
        (CARIBBEAN, "Qs Jd 7c 4d 2h || 3d", {}),
        (CARIBBEAN, "As Ad Ac 4d 4h || Ah", {}),
        *(
            (ULTIMATE, cards, {})
            for cards in (
                "Qs 4h | Kd Kc 2s 9c 7d",
                "Qs 4h | Ks 9s 2s 7c 3d",
                "2s 3h | Ks 9s 5s 7s Kd",
                "2d 2h | 5s 6s 7s 8s Js",
                "4s 3s | 5s 6s 7s 7h 7d",
                "Ad 2h | 9s 9d 9c 9h 3d",
            )
        ),
    ],
)
def test_advice_agrees_with_dealing_every_card(game, cards, bets):
    table, position = odd_table(game, 1), position_of(game, cards, **bets)
    assert advised(solved(game, table)[0], position) == directly(game, table, position)


@pytest.mark.parametrize("cards", ["Ts 3s | Ks 7s 2d", "2h 3d | 9s 8s 7s", "5h 5d | 5s Kc Kd", "4h 2d | Js 9c 7h"])
def test_a_flop_is_worth_the_mean_of_its_rivers(cards):
    solver, flop = solved(ULTIMATE, odd_table(ULTIMATE, 1))[0], position_of(ULTIMATE, cards)
    rest = combinations(without(DECK, flop.hand + flop.board), 2)
    rivers = [advised(solver, flop._replace(board=flop.board + two, street=2)) for two in rest]
    assert advised(solver, flop)["check"] == sum(max(river.values()) for river in rivers) / len(rivers)


@pytest.mark.parametrize("cards", ["7s 2s", "2s 2h", "9s 3h"])
def test_a_starting_hand_is_worth_the_mean_of_its_flops(cards):
    solver, start = solved(ULTIMATE, odd_table(ULTIMATE, 1))[0], position_of(ULTIMATE, cards)
    alike = {}
    for flop in combinations(without(DECK, start.hand), 3):
        suits = (
            [[card.rank for card in zone if card.suit == suit] for zone in (start.hand, flop)] for suit in range(4)
        )
        alike.setdefault(str(sorted(suits)), []).append(flop)
    values = (
        solver.advise(start._replace(board=flops[0], street=1))[0].value * len(flops) for flops in alike.values()
    )
    assert advised(solver, start)["check"] == sum(values) / 19_600


@pytest.mark.parametrize("game", [THREE, RIDE, MISSISSIPPI, ULTIMATE], ids=lambda game: game.id)
def test_the_game_is_worth_the_mean_of_its_first_decisions(game):
    solver, analysis = solved(game, odd_table(game, 1))
    alike = {}
    for hand in combinations(DECK, game.hand_size):
        alike.setdefault(str(sorted([c.rank for c in hand if c.suit == suit] for suit in range(4))), []).append(
            hand
        )
    bets = opening_bets(game.wagers, 1)
    total = sum(solver.advise(Position(hands[0], bets))[0].value * len(hands) for hands in alike.values())
    assert analysis["main"].expected == total / sum(map(len, alike.values()))


def test_a_caribbean_jackpot_adds_exactly_its_share():
    data, standard = rules_for(CARIBBEAN).pays.to_data(), solved(CARIBBEAN)[1]["main"]
    data["raise"]["royal_flush"] = f"{MAX_ODDS * 997 - 1}:997"
    jackpot = solved(CARIBBEAN, paytable.from_data(data, CARIBBEAN.pay_form))[1]["main"]
    extra = 2 * (MAX_ODDS - Fraction(1, 997) - 100)
    assert jackpot.expected == standard.expected + extra * standard.outcomes[0].probability


def test_sums_too_large_or_too_fine_for_floats_keep_their_sign():
    prices = [Fraction(10**18 + 1, 997), Fraction(-(10**18), 997), Fraction(-1, 997)]
    assert no_loss(prices, np.array([[1000, 1000], [1000, 1000], [1000, 1001]])).tolist() == [True, False]


@every_game
def test_advice_is_in_order_and_its_outcomes_add_up(game):
    solver, rules, chance = solved(game)[0], rules_for(game), Chance(game.id)

    def checked(position):
        options = solver.advise(position, outcomes=True)
        assert {option.action.kind for option in options} == {move.kind for move in game.moves(position)}
        assert [option.value for option in options] == sorted((option.value for option in options), reverse=True)
        for option in options:
            assert sum(outcome.probability for outcome in option.outcomes) == 1
            assert sum(outcome.net * outcome.probability for outcome in option.outcomes) == option.value
        return chance.choice(options).action

    for _ in range(4):
        rigging.deal(game, game.stakes(3, rules, chance), rules, chance, checked)


@every_game
def test_simulation_agrees_with_the_analysis(game):
    (solver, analysis), rules, chance, rounds = solved(game), rules_for(game), Chance(game.id), 5000
    side_bets = [bet for bet in analysis if bet != "main"]
    stakes = {"bets": [opening_bets(game.wagers, 100) | dict.fromkeys(side_bets, 100)]}
    nets = {bet: Counter() for bet in analysis}
    for _ in range(rounds):
        round_ = rigging.deal(game, stakes, rules, chance, lambda position: solver.advise(position)[0].action)
        seat = Counter()
        for result in round_.settlement(0).results:
            seat[result.wager.name if result.wager.name in side_bets else "main"] += result.net
        for bet, seen in nets.items():
            seen[Fraction(seat[bet], 100)] += 1
    for bet, seen in nets.items():
        expected = Counter()
        for outcome in analysis[bet].outcomes:
            expected[outcome.net] += float(outcome.probability) * rounds
        assert seen.keys() <= expected.keys()
        assert all(abs(seen[net] - count) < 4 * sqrt(count) + 2 for net, count in expected.items())


@pytest.mark.parametrize(
    ("game", "left_out", "bets", "edge"),
    [
        (THREE, {"six_card"}, ["main", "pair_plus"], "3.3730%"),
        (THREE, {"six_card", "pair_plus"}, ["main"], "3.3730%"),
        (RIDE, {"three_card_bonus"}, ["main"], "3.5057%"),
        (ULTIMATE, {"trips"}, ["main"], "2.1850%"),
    ],
)
def test_a_table_may_leave_out_a_side_bet(game, left_out, bets, edge):
    table = rules_for(game).pays
    table = replace(table, sections={bet: pays for bet, pays in table.sections.items() if bet not in left_out})
    analysis = solver_for(game, table).analyze(unwatched)
    assert (list(analysis), f"{float(analysis['main'].house_edge):.4%}") == (bets, edge)


def test_ultimate_is_prepared_once_for_every_process_and_again_if_the_file_is_damaged(home):
    table, positions = rules_for(ULTIMATE).pays, [position_of(ULTIMATE, c) for c in ("Ks 4h", "Ks 4h | 2d 7d Jd")]
    worker = solver_for(ULTIMATE, table)
    worker.prepare(unwatched)
    (file,) = (home / "cache").iterdir()
    whole = file.read_bytes()

    def prepared():
        solver, shares = solver_for(ULTIMATE, table), []
        solver.prepare(shares.append)
        assert all(solver.advise(position) == worker.advise(position) for position in positions)
        return len(shares) > 1

    assert not prepared()
    file.write_bytes(whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:])
    assert prepared()
    assert not prepared()
