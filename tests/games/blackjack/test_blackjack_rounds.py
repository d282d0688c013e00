"""Whole rounds and their settlement, against rules written out afresh."""

from collections import Counter
from fractions import Fraction

import pytest

from casino_trainer import batch
from casino_trainer.core.cards import parse_cards, spell
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine import acts, paytable
from casino_trainer.engine.game import Action, replay
from casino_trainer.engine.house.procedure import procedure
from casino_trainer.engine.house.rigging import play_to_end
from casino_trainer.engine.series import Series
from casino_trainer.engine.table_rules import House, Rules
from casino_trainer.games import find_house_game, rules_for

GAME = find_house_game("blackjack")


def table_with(**rules):
    data = rules_for(GAME).pays.to_data()
    return paytable.from_data({**data, "name": "Mine", "rules": {**data["rules"], **rules}}, GAME.pay_form)


def dealt(cards, *plays, bets=({"main": 10_00},), rules=None):
    rules = rules or rules_for(GAME)
    round_ = GAME.start({"bets": list(bets)}, GAME.shuffler(rules, Chance(1), stacked=parse_cards(cards)), rules)
    for play in plays:
        round_.apply(Action(play))
    return round_


def settled(hand, dealer, bets, **more):
    return batch.settle({"game": "blackjack", "hand": hand, "dealer": dealer, "bets": bets, **more})["bets"]


def count(cards):
    low = sum("A23456789".find(card[0]) + 1 or 10 for card in cards)
    return low + 10 if low < 12 and any(card[0] == "A" for card in cards) else low


def side_odds(first, second, up):
    pairs = -1
    if first[0] == second[0]:
        pairs = 25 if first == second else 12 if (first[1] in "hd") == (second[1] in "hd") else 6
    ranks, suited = {first[0], second[0], up[0]}, first[1] == second[1] == up[1]
    run = any(ranks == set("A23456789TJQKA"[start : start + 3]) for start in range(12))
    poker = (100 if suited else 30) if len(ranks) == 1 else (40 if suited else 10) if run else 5 if suited else -1
    return {"perfect_pairs": pairs, "twenty_one_plus_three": poker}


def naive(shoe, stakes, choices, hit_soft_17, natural_pays):
    """Deals the round again from its cards and its players' choices. Gives each seat's net."""
    take, choose = iter(shoe).__next__, iter(choices).__next__
    firsts, dealer = [[take()] for _ in stakes], [take()]
    for cards in (*firsts, dealer):
        cards.append(take())
    nets, boxes, live = [], [], []
    for cards, bets in zip(firsts, stakes, strict=True):
        odds = side_odds(*cards, dealer[0])
        nets.append(sum(bets.get(bet, 0) * odds[bet] for bet in odds))
        choice = choose() if dealer[0][0] == "A" else ""
        if choice == "insure":
            nets[-1] += bets["main"] // 2 // 25 * 25 * (2 if count(dealer) == 21 else -1)
        if choice == "take_even_money":
            nets[-1] += bets["main"]
        elif 21 in (count(cards), count(dealer)):
            nets[-1] += (
                bets["main"] * (-1 if count(cards) < 21 else 0 if count(dealer) == 21 else natural_pays) // 1
            )
        else:
            boxes.append((len(nets) - 1, [cards], bets["main"]))
    for seat, hands, bet in boxes:
        for cards in hands:
            stake = bet
            while len(cards) < 2 or (count(cards) < 21 and not (len(hands) > 1 and cards[0][0] == "A")):
                choice = "hit" if len(cards) < 2 else choose()
                if choice == "split":
                    hands.append([cards.pop()])
                if choice in ("hit", "double"):
                    cards.append(take())
                if choice in ("double", "stand", "surrender"):
                    stake = {"double": 2 * bet, "stand": bet, "surrender": 0}[choice]
                    break
            if not stake or count(cards) > 21:
                nets[seat] -= stake or bet // 2
            else:
                live.append((seat, count(cards), stake))
    while live and (count(dealer) < 17 or (hit_soft_17 and count(dealer) == 17 == count([*dealer, "Ts"]))):
        dealer.append(take())
    for seat, total, stake in live:
        nets[seat] += stake if count(dealer) > 21 or total > count(dealer) else -stake * (total < count(dealer))
    assert next(iter(take, None), None) is None, "the round used more cards than its rules call for"
    return tuple(nets)


@pytest.mark.parametrize(
    ("table", "hit_soft_17", "natural_pays"),
    [("standard", False, Fraction(3, 2)), ("six-to-five", True, Fraction(6, 5))],
)
def test_a_naive_dealer_agrees_on_random_rounds(table, hit_soft_17, natural_pays):
    rules, chance, seen = rules_for(GAME, table), Chance(table), Counter()

    def at_random(position):
        kinds = [move.kind for move in GAME.moves(position)]
        return Action("split" if "split" in kinds else chance.choice(kinds))

    for _ in range(600):
        stakes = GAME.stakes(3, rules, chance)
        round_ = play_to_end(GAME.start(stakes, GAME.shuffler(rules, chance), rules), at_random)
        shoe, choices = spell(round_.transcript().cards).split(), [action.kind for action in round_.actions]
        assert round_.net() == naive(shoe, stakes["bets"], choices, hit_soft_17, natural_pays), (shoe, choices)
        seen.update(choices)
    assert min(seen[kind] for kind in ("split", "double", "insure", "hit", "stand")) > 40
    assert bool(seen["surrender"]) == bool(seen["take_even_money"]) == (table == "standard")


@pytest.mark.parametrize(
    ("hand", "dealer", "bets", "more", "nets"),
    [
        ("As Kd", "7h 9c", {"main": 700}, {}, [1050]),
        ("As Kd", "7h 9c", {"main": 700}, {"paytable": "six-to-five"}, [840]),
        ("As Kd", "7h Tc", {"main": 700}, {"split": True}, [700]),
        ("As Kd", "Ah Tc", {"main": 1000, "insurance": 500}, {}, [0, 1000]),
        ("As Kd", "Ah Tc", {"main": 1000}, {"even_money": True}, [1000]),
        ("Ts 6d", "Ah 5c", {"main": 1500, "insurance": 200}, {"surrendered": True}, [-750, -200]),
        ("6s 5d 2c", "6h Tc Kd", {"main": 1000, "double": 400}, {}, [1000, 400]),
        ("Ts 6d 9c", "6h Tc", {"main": 1000}, {}, [-1000]),
        ("Ts 7d", "6h Ac", {"main": 1000}, {}, [0]),
        (
            "7s 7s",
            "7s Tc",
            {"main": 500, "perfect_pairs": 100, "twenty_one_plus_three": 100},
            {},
            [-500, 2500, 10000],
        ),
    ],
)
def test_a_stated_hand_is_settled_exactly(hand, dealer, bets, more, nets):
    assert settled(hand, dealer, bets, **more) == dict(zip(bets, nets, strict=True))


@pytest.mark.parametrize(
    ("hand", "dealer", "bets", "more", "cause"),
    [
        ("Ts 7d", "6h Ac", {}, {"paytable": "hit-soft-17"}, "must draw"),
        ("Ts 7d", "Th 7c 2d", {}, {}, "draws no more"),
        ("Ts Ad 2c", "Th 7c", {}, {}, "takes no more cards"),
        ("Ts 7d", "Th 7c", {"insurance": 500}, {}, "only when the dealer's up card"),
        ("Ts 7d", "Ah 7c", {"insurance": 501}, {}, "half the main bet"),
        ("5s 6d", "Th 7c", {"double": 1000}, {}, "exactly three cards"),
        ("5s 6d 2c", "Th 7c", {"double": 1001}, {}, "or less"),
        ("5s 6d 2c", "Th Ac", {}, {}, "ends the round at the peek"),
        ("Ts 6d", "Th 7c", {}, {"surrendered": True, "paytable": "six-to-five"}, "no surrender"),
        ("As 6d 2c", "Th 7c", {}, {"split": True}, "one card only"),
        ("8s 8d", "Th 7c", {"perfect_pairs": 500}, {"split": True}, "no side bets"),
        ("Ts Jo", "Th 7c", {}, {}, "joker"),
        ("2s 2s 2s 2s 2s 2s 2s", "Th 7c", {}, {}, "appears 7 times"),
    ],
)
def test_an_impossible_hand_is_refused(hand, dealer, bets, more, cause):
    with pytest.raises(InputError, match=cause):
        settled(hand, dealer, {"main": 1000, **bets}, **more)


@pytest.mark.parametrize(
    ("policy", "paid"),
    [("round_down", [8, 9.5, 22.5, 42]), ("even_money", [8, 9, 22, 42]), ("three_to_two", [9, 10.5, 24, 42])],
)
def test_six_to_five_on_odd_dollars_follows_the_house(policy, paid):
    rules = rules_for(GAME, "six-to-five", House(six_to_five=policy))
    rounds = (dealt("As 7h Kd 9c", bets=[{"main": 100 * bet}], rules=rules) for bet in (7, 8, 19, 35))
    assert [round_.as_paid(0).net / 100 for round_ in rounds] == paid


@pytest.mark.parametrize(
    ("rules", "cards", "plays", "offered"),
    [
        ({}, "Ks 7h Td 9c", [], "stand hit double split surrender"),
        ({"surrender": False, "double_on": "10-11"}, "5s 7h 4d 9c", [], "stand hit"),
        ({"double_on": "9-11"}, "5s 7h 4d 9c", [], "stand hit double surrender"),
        ({"double_on": "9-11"}, "As 7h 8d 9c", [], "stand hit surrender"),
        ({}, "8s 7h 8d 9c 8c", ["split"], "stand hit double split"),
        ({"hands": 2, "double_after_split": False}, "8s 7h 8d 9c 8c", ["split"], "stand hit"),
        ({}, "As 7h Ad Tc Ac 5d", ["split"], ""),
        ({"resplit_aces": True}, "As 7h Ad 9c Ac", ["split"], "stand split"),
        ({"hit_split_aces": True}, "As 7h Ad 9c 4c", ["split"], "stand hit double"),
        ({}, "5s Ah 6d Kc", [], "decline insure"),
        ({}, "5s Ah 6d Kc", ["decline"], ""),
    ],
)
def test_the_table_decides_what_a_player_may_do(rules, cards, plays, offered):
    turn = dealt(cards, *plays, rules=Rules(table_with(**rules))).turn
    assert [move.kind for move in turn.moves] == offered.split() if offered else turn is None


def test_each_bet_is_settled_when_procedure_says():
    bets = [{"main": 10_00, "perfect_pairs": 5_00}, {"main": 10_00}, {"main": 10_00}]
    plays = ("insure", "decline", "decline", "split", "hit", "stand", "stand")
    round_ = dealt("8s As Ts Ah 8d Kd 9d 7c 6c Kc Ac", *plays, bets=bets)
    made = (step.act for step in procedure(round_))
    assert [(act.seat, act.bet, act.net) for act in made if isinstance(act, acts.SettleBet)] == [
        (0, "perfect_pairs", 30_00),
        (0, "insurance", -5_00),
        (1, "main", 15_00),
        (0, "main", -10_00),
        (2, "main", 10_00),
        (0, "split_2", 10_00),
    ]


@pytest.mark.parametrize("decks", [1, 6])
def test_a_shoe_lasts_to_the_round_of_the_cut_card_and_each_round_replays_alone(decks):
    rules, chance, rounds = Rules(table_with(decks=decks)), Chance("shoe"), []
    series = Series(GAME, rules, chance)

    def has(kind):
        return [any(isinstance(act, kind) for act in round_.acts) for round_ in rounds]

    while sum(has(acts.Burn)) < 4:
        rounds.append(play_to_end(series.start(GAME.stakes(6, rules, chance)), GAME.rule_of_thumb))
        series.finish(rounds[-1])
    assert has(acts.CutCard)[:-1] == has(acts.Burn)[1:]
    assert all(replay(GAME, round_.transcript(), rules).view() == round_.view() for round_ in rounds)
