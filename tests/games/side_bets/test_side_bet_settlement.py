"""Side bets against a naive settlement that shares no code with the games."""

from collections import Counter
from itertools import combinations

import pytest

from casino_trainer import batch
from casino_trainer.core.cards import parse_cards, spell
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine.house import rigging
from casino_trainer.engine.series import Series
from casino_trainer.engine.table_rules import House
from casino_trainer.games import find_house_game, rules_for

ORDER = ["royal", "straight_flush", "quads", "full_house", "flush", "straight", "trips", "other"]
PA_A = {"quads": 300, "full_house": 50, "flush": 40, "straight": 30, "trips": 9}


def facts(cards):
    ranks = sorted("23456789TJQKA".index(card[0]) for card in cards)
    low = [*range(len(cards) - 1), 12]
    straight = ranks in (list(range(ranks[0], ranks[0] + len(cards))), low)
    return ranks, straight, len({card[1] for card in cards}) == 1, sorted(Counter(ranks).values(), reverse=True)


def five(cards):
    def rank(hand):
        ranks, straight, flush, sets = facts(hand)
        tests = (
            straight and flush and ranks[0] == 8,
            straight and flush,
            sets[0] == 4,
            sets == [3, 2],
            flush,
            straight,
        )
        return [*tests, sets[0] == 3, True].index(True)

    return ORDER[min(map(rank, combinations(cards, 5)))]


def three(cards):
    ranks, straight, flush, sets = facts(cards)
    if straight and flush:
        return "straight_flush" if ranks[0] != 10 else "spades" if cards[0][1] == "s" else "mini"
    return (
        "trips" if sets == [3] else "straight" if straight else "flush" if flush else "pair" if sets[0] == 2 else ""
    )


def naive(game, table, seats, seat, meter):
    """Each side bet's net, where no two seats win from the meter."""
    (hand, board, dealer, extra, bets, folded), nets = seats[seat], {}
    if stake := bets.get("three_card_bonus"):
        pays = {"spades": 50, "mini": 50, "straight_flush": 40, "trips": 30, "straight": 6, "flush": 3, "pair": 1}
        nets["three_card_bonus"] = stake * pays.get(three(board if game == "mississippi-stud" else hand), -1)
    if stake := bets.get("six_card"):
        six = (
            hand + dealer if game == "three-card-poker" else hand + extra + (board if game == "let-it-ride" else [])
        )
        pays = (1000, 200, 100, 20, 15, 10, 7) if game == "three-card-poker" else (1000, 200, 50, 25, 20, 10, 5)
        nets["six_card"] = stake * (*pays, -1)[ORDER.index(five(six))]
    if "five_card_bonus" in bets:
        nets["five_card_bonus"] = 100 * (20000, 2000, 400, 200, 50, 25, 5, 0)[ORDER.index(five(hand + board))] - 100
    if "progressive" in bets:
        if game == "three-card-poker":
            lines = [three(each[0]) for each in seats]
            wins, envy = (
                {"spades": meter, "mini": 500_00, "straight_flush": 100_00, "trips": 90_00},
                {"spades": 100, "mini": 25},
            )
        else:
            lines, envy = [five(each[0] + board[:3]) for each in seats], {"royal": 1000, "straight_flush": 300}
            fixed = {"quads": 500, "full_house": 100, "flush": 50} if "Argosy" in table else PA_A
            wins = {
                "royal": meter,
                "straight_flush": meter // 10,
                **{line: 100 * pay for line, pay in fixed.items()},
            }
        nets["progressive"] = (0 if folded else wins.get(lines[seat], 0)) - 100
        if "Argosy" not in table:
            shown = (line for other, line in enumerate(lines) if other != seat and not seats[other][-1])
            nets["envy"] = 100 * sum(envy.get(line, 0) for line in shown)
    return nets


@pytest.mark.parametrize(
    ("game_id", "table"),
    [
        ("three-card-poker", "MotorCity Progressive"),
        ("let-it-ride", "Dollar Bonus"),
        ("let-it-ride", "Six Card Bonus"),
        ("let-it-ride", "Progressive"),
        ("mississippi-stud", "Ocean Three Card Bonus"),
        ("mississippi-stud", "PA Progressive A"),
        ("caribbean-stud", "Argosy Progressive"),
        ("ultimate-texas-holdem", "Six Card Bonus"),
        ("ultimate-texas-holdem", "Progressive"),
    ],
)
def test_a_naive_settlement_agrees_at_the_table_and_in_a_batch(game_id, table):
    game, chance, won = find_house_game(game_id), Chance(game_id + table), 0
    rules = rules_for(game, table)
    topics = [topic for topic in game.traps_at(rules.pays) if topic not in game.traps]
    for topic in [*topics * 2, *[None] * 25]:
        stakes = game.stakes(4, rules, chance)
        round_ = rigging.deal_topic(game, stakes, rules, chance, game.rule_of_thumb, 1, topic)
        assert topic in (None, game.topic(round_.position(1)))
        positions = list(map(round_.position, round_.seats))
        meter = stakes.get("meters", [0])[0]
        if any(
            position.meters not in ((), (meter,)) and round_.needs_floor(seat)
            for seat, position in enumerate(positions)
        ):
            continue
        places = [(at.hand, at.board, at.dealer, at.shared.get("extra", ())) for at in positions]
        seats = [
            (*(spell(cards).split() for cards in own), at.bets, at.folded)
            for own, at in zip(places, positions, strict=True)
        ]
        for seat, position in enumerate(positions):
            line = dict(zip(("hand", "board", "dealer", "extra"), map(spell, places[seat]), strict=True))
            line |= {"game": game_id, "paytable": table, "bets": position.bets, "folded": position.folded}
            answer = batch.settle({**line, "meter": meter, "others": list(map(spell, position.others))})
            expected = naive(game_id, table, seats, seat, meter)
            assert {bet: answer["bets"][bet] for bet in expected} == expected
            assert answer["net"] == sum(answer["bets"].values()) == round_.net()[seat]
            won += any(net > 0 for net in expected.values())
    assert won >= len(topics)


def caribbean(hands, house=None, meter=100_000_00):
    game = find_house_game("caribbean-stud")
    rules = rules_for(game, "Argosy Progressive", house)
    stakes = {"bets": [{"ante": 5_00, "progressive": 1_00}] * len(hands), "meters": [meter]}
    shuffler = game.shuffler(rules, Chance(1), reserved=dict(enumerate(map(parse_cards, hands))))
    round_ = rigging.play_to_end(game.start(stakes, shuffler, rules), game.rule_of_thumb)
    return round_, [round_.as_paid(seat).results[-1].net for seat in round_.seats]


def test_shares_come_off_the_meter_in_turn_and_royals_split_what_is_left():
    straight_flushes, royals = ["2s 3s 4s 5s 6s", "2h 3h 4h 5h 6h"], ["As Ks Qs Js Ts", "Ah Kh Qh Jh Th"]
    round_, paid = caribbean(straight_flushes)
    assert (paid, round_.sequel()) == ([9_000_00, 10_000_00], {"meters": [81_002_50]})
    assert caribbean(straight_flushes, House(settle_from_right=False))[1] == [10_000_00, 9_000_00]
    round_, paid = caribbean([straight_flushes[0], *royals])
    assert (paid, round_.sequel()) == ([10_000_00, 45_000_00, 45_000_00], {"meters": [10_000_00]})


def test_a_jackpot_is_neither_capped_nor_rounded():
    house = House(rack=(5_00, 25_00), maximum_payout=100_00)
    round_, paid = caribbean(["2s 3s 4s 5s 6s"], house, meter=12_345_67)
    assert paid == [1_234_56]
    assert round_.as_paid(0).net == round_.as_paid(0).winnings - 1_00


def test_the_meter_carries_from_round_to_round():
    game, chance = find_house_game("caribbean-stud"), Chance(2)
    rules = rules_for(game, "Argosy Progressive")
    series, shown = Series(game, rules, chance), []
    for _ in range(3):
        round_ = rigging.play_to_end(series.start(game.stakes(6, rules, chance)), game.rule_of_thumb)
        series.finish(round_)
        shown += round_.view().meters
    assert [later - shown[0] for later in shown] == [0, 2_50, 5_00]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"meter": None}, "needs the amount on its meter"),
        ({"meter": "lots"}, "whole number of cents"),
        ({"bets": {"ante": 500, "raise": 1000, "progressive": 500}}, "always \\$1 here"),
        ({"others": ["2s 9h 9d 9c Th"]}, "2s|2♠"),
        ({"others": "9h"}, "must be a list"),
        ({"paytable": "standard"}, "does not offer the progressive"),
    ],
)
def test_a_line_that_cannot_be_settled_says_why(change, message):
    line = {
        "game": "caribbean-stud",
        "paytable": "argosy-progressive",
        "hand": "2s 3s 4s 5s 6s",
        "meter": 50_000_00,
    }
    line |= {"dealer": "Ah Kd 8c 7c 2d", "bets": {"ante": 500, "raise": 1000, "progressive": 100}}
    assert batch.settle(line)["bets"]["progressive"] == 4_999_00
    with pytest.raises(InputError, match=message):
        batch.settle(line | change)
