"""High Card Flush: published figures, a naive settlement, and what is particular to dealing it."""

import random
from fractions import Fraction

import pytest

from casino_trainer import batch
from casino_trainer.analyzer.players import Players
from casino_trainer.analyzer.side_returns import side_analyses
from casino_trainer.analyzer.solver import solver_for
from casino_trainer.core.cards import DECK, parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.core.progress import unwatched
from casino_trainer.engine import paytable
from casino_trainer.engine.table_rules import House, Rules
from casino_trainer.engine.views import SeatView, TableView, Zone
from casino_trainer.engine.wagers import Position
from casino_trainer.games import find_house_game, rules_for
from casino_trainer.games.high_card_flush.dealer_flushes import SHAPES, every_hand, results
from casino_trainer.training.dealing.dealer_moves import DealerMove
from casino_trainer.training.question import Request
from casino_trainer.training.skills import SKILLS
from tests.deal_kit import right_moves

GAME = find_house_game("high-card-flush")
TABLE = rules_for(GAME).pays
HANDS, DEALER_HANDS = 133_784_560, 45_379_620
SOLVER = solver_for(GAME, TABLE)
ORDER = "23456789TJQKA"
PAYS = {
    "standard": ({7: 300, 6: 100, 5: 10, 4: 1}, {7: 8000, 6: 1000, 5: 100, 4: 60, 3: 7}),
    "fortune-renton": ({7: 100, 6: 20, 5: 10, 4: 2}, {7: 500, 6: 200, 5: 100, 4: 50, 3: 9}),
}


def naive_flush(cards):
    suits = [sorted((ORDER.index(card[0]) for card in cards if card[1] == suit), reverse=True) for suit in "cdhs"]
    return max((len(ranks), ranks) for ranks in suits)


def naive_run(cards):
    rows = [("A" + ORDER)[start : start + length] for length in range(1, 8) for start in range(15 - length)]
    return max(len(row) for row in rows for suit in "cdhs" if all(rank + suit in cards for rank in row))


def naive_nets(hand, dealer, bets, folded, table):
    own, other = naive_flush(hand), naive_flush(dealer)
    if folded:
        odds = {"ante": -1}
    elif other[0] < 3 or (other[0] == 3 and other[1][0] < ORDER.index("9")):
        odds = {"ante": 1, "raise": 0}
    else:
        odds = dict.fromkeys(("ante", "raise"), (own > other) - (own < other))
    odds["flush_bonus"] = PAYS[table][0].get(own[0], -1)
    odds["straight_flush_bonus"] = PAYS[table][1].get(naive_run(hand), -1)
    return {bet: amount * odds[bet] for bet, amount in bets.items()}


def settled(hand, dealer, bets, **more):
    return batch.settle({"game": GAME.id, "hand": hand, "dealer": dealer, "bets": bets, **more})


def at(hand, dealer="", **bets):
    return Position(parse_cards(hand), {"ante": 10_00, **bets}, dealer=parse_cards(dealer))


def test_a_naive_settlement_agrees_on_random_rounds():
    chance, seen = random.Random(7), set()
    for _ in range(1000):
        # A deck with few ranks or suits brings long flushes, runs and ties.
        ranks = chance.choice([ORDER, "A2345678", "789TJQKA", "KA234567", "6789T"])
        suits = chance.choice(["cdhs", "cdhs", "chs", "hs"])
        deck = [rank + suit for rank in ranks for suit in suits]
        if len(deck) < 14:
            continue
        cards, table, folded = chance.sample(deck, 14), chance.choice(list(PAYS)), chance.random() < 0.2
        if chance.random() < 0.05:
            cards.sort(key=lambda card: card[1])
        hand, dealer, ante = cards[:7], cards[7:], chance.randrange(1_00, 90_00, 25)
        most = {5: 2, 6: 3, 7: 3}.get(naive_flush(hand)[0], 1)
        bets = {"ante": ante} | ({} if folded else {"raise": chance.randint(ante, most * ante)})
        bets |= {bet: chance.randint(1, 50_00) for bet in ("flush_bonus", "straight_flush_bonus")}
        answer = settled(" ".join(hand), " ".join(dealer), bets, folded=folded, paytable=table)
        nets = naive_nets(hand, dealer, bets, folded, table)
        assert answer["bets"] == nets, (hand, dealer)
        seen |= {naive_flush(hand)[0], -naive_run(hand), (nets["ante"] // ante, bool(nets.get("raise")))}
    assert seen >= {*range(2, 8), *range(-7, 0), (1, True), (1, False), (0, False), (-1, True), (-1, False)}


@pytest.mark.parametrize(("hand", "most"), [("2s 4s 6s 8s", 1), ("2s 4s 6s 8s Ts", 2), ("2s 4s 6s 8s Ts Qs", 3)])
def test_a_raise_is_limited_by_the_hand(hand, most):
    hand, dealer = " ".join(f"{hand} Ah Kd 9c".split()[:7]), "2h 3h 5h 2d 3d 2c 3c"
    assert settled(hand, dealer, {"ante": 500, "raise": most * 500})["bets"] == {"ante": 500, "raise": 0}
    for amount in (499, most * 500 + 1):
        with pytest.raises(InputError, match="raise bet must be"):
            settled(hand, dealer, {"ante": 500, "raise": amount})


def test_the_bonuses_have_their_published_counts_and_edges():
    bonuses = {name: side_analyses(GAME, rules_for(GAME, name).pays).values() for name in PAYS}
    edges = {name: [round(float(bet.house_edge) * 100, 4) for bet in bets] for name, bets in bonuses.items()}
    assert edges == {"standard": [7.8072, 13.0864], "fortune-renton": [5.3038, 6.3515]}
    flush, run = ([each.probability * HANDS for each in bet.outcomes] for bet in bonuses["standard"])
    assert flush[:4] == [6_864, 267_696, 3_814_668, 26_137_540]
    assert run[:5] == [32, 1_592, 39_960, 676_196, 8_642_932]


@pytest.mark.parametrize(
    ("hand", "short", "wins", "ties", "losses"),
    [
        ("Th 8h 6h Js Ad Qd Jc", 12_108_955, 4_350_740, 101_581, 28_818_344),
        ("Th 8h 6h 7d 4d 2d 9c", 10_712_682, 2_467_473, 98_110, 32_101_355),
        ("Ks 9s 4s 2s Kh 9h 3h", 10_888_815, 28_449_295, 9_920, 6_031_590),
        ("As Ks Ah Kh Ad Kd Ac", 13_209_780, 0, 0, 32_169_840),
        ("7s 6s 4s 3s 2s Ah Kd", 10_657_369, 33_093_115, 1_552, 1_627_584),
    ],
)
def test_advice_agrees_with_dealing_out_every_dealers_hand(hand, short, wins, ties, losses):
    """The counts are from a plain loop over all 45,379,620, which is too slow to run here."""
    option = next(each for each in SOLVER.advise(at(hand), outcomes=True) if each.action.kind == "raise_1x")
    deals = {outcome.net: outcome.probability * DEALER_HANDS for outcome in option.outcomes}
    assert [deals.get(net, 0) for net in (1, 2, 0, -2)] == [short, wins, ties, losses]


def test_every_hand_is_counted_once_and_as_it_is_advised():
    chance, hands = random.Random(1), 0
    quick = SOLVER.best_play(1, unwatched)
    for shape in SHAPES:
        for chunk in every_hand(shape):
            hands += int(chunk.ways.sum())
            row = chance.randrange(len(chunk.ways))
            position = Position(chunk.cards(row), {"ante": 1})
            *short, wins, _, losses = results(shape, [suit[row] for suit in chunk.suits], GAME.qualifier).tolist()
            options = SOLVER.advise(position)
            value = next(option.value for option in options if option.action.kind == "raise_1x")
            assert value == Fraction(sum(short) + 2 * (wins - losses), DEALER_HANDS)
            assert quick(position) == options[0].action
    assert hands == HANDS


def test_best_play_and_the_cards_against_the_published_strategies():
    main = SOLVER.analyze(unwatched)["main"]
    assert (main.exact, main.expected) == (True, Fraction(-1_348_050_875_653, 50_592_437_455_560))
    beginner, full = SOLVER.beginner_card(unwatched), SOLVER.strategy_card(unwatched)
    assert beginner.sections["Seven cards"][3].text == "Three suited, 10-8-6 or better: raise 1×."
    assert round(float(main.house_edge + beginner.cost) * 100, 2) == 2.71
    assert 0 < full.cost < Fraction("0.026855") - main.house_edge  # better than Michaels' strategy
    for card in (beginner, full):
        lines = [SOLVER.card_play(card, at(rule.example)).rule for rule in card.sections["Seven cards"]]
        assert lines == list(card.sections["Seven cards"])
    for hand in (tuple(random.Random(seed).sample(DECK, 7)) for seed in range(200)):
        position = Position(hand, {"ante": 1})
        assert SOLVER.card_play(beginner, position).allows(GAME.rule_of_thumb(position))


@pytest.mark.parametrize(
    ("hand", "dealer", "kind", "bet", "odds"),
    [
        ("Ks 9s 4s 2h 3h 7d Jc", "8c 7c 5c As Ah Kh Ad", "other_games_rule", "ante", 0),
        ("Ks 9s 4s Ah 3h 7d Jc", "Kc 9c 4c 2s 2h 5d 3d", "other_games_rule", "ante", 1),
        ("Ks 9s 4s Ah 3h 7d Jc", "Kc 9c 4c 2s 2h 5d 3d", "other_suits_counted", "raise", 1),
        ("As Ks 4s 2h 3h 7d Jc", "6c 5c 3c 2c Qs Ah 9d", "high_card_over_length", "ante", 1),
        ("Ks 9s 4s Jh 3h 2h 7d", "Qc 9c 4c 2s 5h 5d 3d", "wrong_suit_played", "ante", -1),
        ("Js 9s 4s Jh Jd 7d 2c", "Qc 9c 4c 2s 5h 5d 3d", "poker_hand_counted", "ante", 1),
        ("5s 6s 7s Kh 9h 4h 2h", "Qc 9c 4c 2s 5h 5d 3d", "other_suit_missed", "straight_flush_bonus", -1),
        ("As 2s 3s Kh 9h 4d 2c", "Qc 9c 4c 8s 5h 5d 3d", "low_straight_missed", "straight_flush_bonus", -1),
        ("Ks As 2s Kh 9h 4d 2c", "Qc 9c 4c 8s 5h 5d 3d", "straight_wrapped", "straight_flush_bonus", 7),
        ("5s 6s 7s Ks 9h 4d 2c", "Qc 9c 4c 2s 5h 5d 3d", "whole_flush_counted", "straight_flush_bonus", 60),
    ],
)
def test_each_misreading_pays_what_such_a_dealer_would(hand, dealer, kind, bet, odds):
    position = at(hand, dealer, straight_flush_bonus=5_00, **{"raise": 10_00})

    def paid(slip):
        due = {result.wager.name: result.odds for result in GAME.settle(position, TABLE, slip.reading).results}
        return (due | dict(slip.odds))[bet]

    assert odds in [paid(slip) for slip in GAME.misreadings(position, TABLE) if slip.kind == kind]


def test_after_a_mistake_hands_are_sorted_by_suit_and_marked():
    position = at("4h 5s Kh 6s 2h 7s 9h", "3c Kc 2d 8c Ts 7c Ad", straight_flush_bonus=5_00, **{"raise": 10_00})
    view = TableView("", seats=(SeatView("", position.hand),), zones=(Zone("Dealer", position.dealer),))
    seat = GAME.explain_cards(view, 0, position, TABLE).seats[0]
    assert seat.cards == parse_cards("Kh 9h 4h 2h 7s 6s 5s")
    assert [(mark.lifted, mark.dimmed) for mark in seat.marks] == [(True, False)] * 4 + [(False, False)] * 3
    assert [mark.label for mark in seat.marks if mark.label] == ["9 beats 8", "3 in a row"]
    closed = view._replace(zones=(Zone("Dealer", (None,) * 7),))
    assert GAME.explain_cards(closed, 0, position, TABLE).zones == closed.zones


def test_a_raise_that_is_too_large_lies_there_until_its_hand_is_opened():
    rules = rules_for(GAME, house=House(floor_call=None))
    (question,) = SKILLS["deal_round"].pose(Request(GAME, rules, Chance(2), Players(), "raise_too_large", 3))
    seen, moves = question.detail["irregularity"], right_moves(question)

    def kinds(made):
        return [mistake.kind for mistake in question.grade({"moves": [move.to_data() for move in made]}).mistakes]

    def raise_shown(count):
        view = question.refereed({"moves": [move.to_data() for move in moves[:count]]}).view()
        return next(spot.amount for spot in view.seats[seen["seat"]].spots if spot.name == "raise")

    floor = moves.index(DealerMove("floor"))
    assert moves[floor - 1] == DealerMove("open", seen["seat"])
    assert raise_shown(floor - 1) == seen["bets"]["raise"] > raise_shown(floor + 2) > raise_shown(1) == 0
    named_first = [*moves[:floor], moves[floor + 2], *moves[floor : floor + 2], *moves[floor + 3 :]]
    assert kinds(moves) == kinds(named_first) == []
    paid = next(move for move in moves[floor:] if move.verb == "settle")
    assert kinds([*moves[:floor], paid, *moves[floor:]]) == ["raise_too_large_missed"]


def test_a_table_with_neither_bonus_can_be_drilled():
    rules = Rules(paytable.from_data({"game": GAME.id, "name": "Bare"}, GAME.pay_form))
    for skill in (skill for skill in SKILLS.values() if skill.blurb and skill.suits(GAME)):
        for question in skill.pose(Request(GAME, rules, Chance(1), Players())):
            assert question.grade(question.key()).right


def test_a_table_is_read_as_a_placard_prints_it():
    flush = {f"{length} Cards": pay for length, pay in PAYS["standard"][0].items()}
    run = {f"{length}-Card Straight Flush": pay for length, pay in PAYS["standard"][1].items()}
    data = {"game": GAME.id, "name": "Pit", "Flush": flush, "Straight Flush": run}
    assert paytable.from_data(data, GAME.pay_form) == TABLE


def test_a_player_sorts_by_suit():
    assert GAME.in_order(parse_cards("4h As Kh 6s 2h Ad 9h")) == parse_cards("Kh 9h 4h 2h As 6s Ad")
