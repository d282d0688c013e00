import json

import pytest

from casino_trainer import batch
from casino_trainer.core.cards import parse_cards, spell
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.core.money import use_currency
from casino_trainer.engine import paytable
from casino_trainer.engine.game import Transcript, replay
from casino_trainer.engine.house import rigging
from casino_trainer.games import rules_for
from casino_trainer.games.pai_gow_poker import house_way
from casino_trainer.games.pai_gow_poker.house_way import STANDARD, by_house_way, right_fronts
from casino_trainer.games.pai_gow_poker.house_way_words import EXAMPLES, reason, rule_in_words
from casino_trainer.games.pai_gow_poker.quizzes import SetByHouseWay
from casino_trainer.games.pai_gow_poker.rules import GAME
from tests.games.pai_gow_poker import naive

RULES = rules_for(GAME)
NINES = "9s 9h Kd Qc 7s 4h 2d"  # K-Q in front


def settled(back, front, dealer=NINES, **more):
    line = {"game": GAME.id, "hand": back, "front": front, "dealer": dealer, "bets": {"main": 1000}}
    return batch.settle(line | more)


def table_with(**rules):
    data = RULES.pays.to_data()
    return paytable.from_data({**data, "rules": {**data["rules"], **rules}}, GAME.pay_form)


def test_a_naive_settlement_agrees_on_random_rounds_and_on_every_trap_and_rule():
    chance, quiz = Chance(1), SetByHouseWay()
    rounds = [chance.sample([*naive.DECK, "Jo"], 14) for _ in range(250)]
    for pattern in (pattern for patterns in GAME.traps.values() for pattern in patterns):
        if cards := GAME.cards_for(pattern, RULES, chance):
            rounds.append(spell(cards[0] + cards["dealer"]).split())
    for rule in house_way.RULES * 12:
        dealer = quiz.pose(RULES, chance, rule)["cards"].split()
        rounds.append(chance.sample([card for card in naive.DECK if card not in dealer], 7) + dealer)
    for cards in rounds:
        own, dealer, main = cards[:7], cards[7:], 1 + chance.below(20_000)
        hand = by_house_way(parse_cards(" ".join(dealer)), STANDARD)[0]
        assert tuple(naive.value(spell(each).split()) for each in hand) == naive.house_way(dealer), dealer
        usual = spell(by_house_way(parse_cards(" ".join(own)), STANDARD)[0].front).split()
        front = own[:2] if chance.one_in(3) else usual
        back = [card for card in own if card not in front]
        answer = settled(*map(" ".join, (back, front, dealer)), bets={"main": main, "fortune": 300})
        assert {bet: answer["bets"][bet] for bet in ("main", "fortune")} == naive.settle(
            back, front, dealer, main, 300
        )


@pytest.mark.parametrize(
    ("cards", "rule", "front"),
    [
        ("Jo As Ah Ad Ac Ks Kh", 1, "KK"),
        ("As Ah Ad Ac Jo Qs Qh", 1, "AA"),
        ("3s 3h 3d 3c Ks Kh Kd", 2, "KK"),
        ("6s 6h 6d 6c 9s 4h 2d", 3, "94"),
        ("Ts Th Td Tc Ks 4h 2d", 3, "K4"),
        ("Ts Th Td Tc Qs 4h 2d", 3, "TT"),
        ("Js Jh Jd Jc Jo 4h 2d", 3, "A4"),  # the joker, as a single ace
        ("Js Jh Jd Jc Ks 4h 2d", 3, "JJ"),
        ("Js Jh Jd 4c 4s 4h Ad", 4, "JJ"),
        ("9s 9h 9d 2c 2s Ah Kd", 5, "AK"),
        ("9s 9h 9d 3c 3s Ah Kd", 5, "33"),
        ("9s 9h 9d 3c 3s Qh Qd", 5, "QQ"),
        ("9s 9h 3c 3s Qh Qd Ad", 6, "QQ"),
        ("Ts Th 6c 6s Kh 4d 2d", 7, "K4"),
        ("Ts Th 7c 7s Kh 4d 2d", 7, "77"),
        ("Ks Kh 6c 6s Ah 4d 2d", 7, "A4"),
        ("Js Jh 7c 7s Ah 4d 2d", 7, "77"),
        ("As Ah 2c 2s Kh Qd 7d", 7, "22"),
        ("5s 5h 6c 6s 7h 8d 9d", 7, "55"),
        ("4s 5h 6c 7s 8h 9d Td", 8, "T9"),
        ("Ks Qs 9s 8s 2s 4h 3d", 8, "43"),
        ("5s 6h 7c 8s 9h 9d 9c", 8, "99"),
        ("As Ah Ad 9c 7s 4h 2d", 9, "A9"),
        ("Ks Kh Kd 9c 7s 4h 2d", 9, "97"),
        ("As Qh Td 8c 6s 4h 2d", 10, "QT"),
    ],
)
def test_each_rule_of_the_house_way(cards, rule, front):
    hand, used = by_house_way(parse_cards(cards), STANDARD)
    assert (used, sorted(str(card).replace("Jo", "A")[0] for card in hand.front)) == (
        house_way.RULES[rule - 1],
        sorted(front),
    )
    assert reason(parse_cards(cards), STANDARD).startswith(f"Rule {rule}, ")


def test_each_example_is_of_its_rule():
    assert [by_house_way(parse_cards(cards), STANDARD)[1] for cards in EXAMPLES.values()] == list(house_way.RULES)


def test_suits_matter_in_a_front_only_where_they_change_the_back():
    assert len(right_fronts(parse_cards("Js Jh Jd 4c 4s 4h Ad"), STANDARD)) == 3
    assert right_fronts(parse_cards("Ks Kh 9s 7s 4s 2s 3d"), STANDARD) == [parse_cards("Kh 3d")]


def test_a_table_sets_its_own_thresholds_and_posts_them():
    table = table_with(two_pair_low_medium="never", quads_low="with_ace", medium_up_to=11)
    way = house_way.way_at(table)
    for cards, front in (
        ("Ts Th 6c 6s Ah 4d 2d", "6c 6s"),
        ("Js Jh 7c 7s Ah 4d 2d", "Ah 4d"),
        ("6s 6h 6d 6c 9s 4h 2d", "6s 6h"),
    ):
        assert spell(by_house_way(parse_cards(cards), way)[0].front) == front
    assert "low-medium" not in rule_in_words(house_way.TWO_PAIR, way)
    assert [len(panel.rows) for panel in GAME.posted_rules(table)] == [3]
    assert not GAME.posted_rules(RULES.pays)
    with pytest.raises(InputError, match="quads_low must be"):
        table_with(quads_low="jack")


@pytest.mark.parametrize(
    ("back", "front", "net"),
    [
        ("Ts Th 8d 5c 3s", "Ah 6d", 950),
        ("Ts Th 8d 5c 3s", "Kh Qd", 0),  # a copy in front
        ("8s 8h Td 5c 3s", "Kh Qd", -1000),
        ("9d 9c 7h 4s 2c", "Ah 6d", 0),  # a copy in the back
        ("Ts Th 8d 5c 3s", "Jo 6d", 950),
        ("Ts Th 8d 5c 3s", "Jh Jd", -1000),  # a foul
        ("Ts Th 8d 5c 3s", "Td Tc", 950),  # the back's kickers keep it higher
        ("As Ah Ad Ac", "Ks Kh Kc", -1000),  # a wrong split
    ],
)
def test_copies_and_fouls(back, front, net):
    assert settled(back, front)["net"] == net


def test_a_foul_keeps_its_fortune_and_envy():
    others = ["Js Jh Jd Jc 6s 6h 2c"]
    answer = settled("3s 3h 3d 3c", "As Ah Ad", bets={"main": 1000, "fortune": 500}, others=others)
    assert (answer["hand"], answer["bets"]) == ("foul", {"main": -1000, "fortune": 12_500, "envy": 500})
    assert (
        settled("3s 3h 3d 3c", "As Ah Ad", bets={"main": 1000, "fortune": 400}, others=others)["bets"]["envy"] == 0
    )


def test_ace_to_five_is_second_best_unless_the_table_makes_it_lowest():
    line = {"hand": "Jo 2c 3h 4d 5s", "front": "Ah Kh", "dealer": "9s Th Jd Qc Ks 3d 2d", "bets": {"main": 1000}}
    tables = RULES.pays, table_with(wheel_second=False)
    assert [GAME.settle(GAME.read_line(line, table), table).net for table in tables] == [950, 0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"front": "Ah"}, "They have 5 and 1"),
        ({"front": "Ah 9s"}, "9s appears twice"),
        ({"front": "Jo Jo"}, "only one joker"),
        ({"dealer": "9s 9h"}, "dealer needs 7 cards"),
        ({"folded": True}, "Nobody folds"),
        ({"bets": {"fortune": 500}}, "main bet is missing"),
    ],
)
def test_a_line_that_could_not_arise_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        batch.settle(
            {"game": GAME.id, "hand": "Ts Th 8d 5c 3s", "front": "Ah 6d", "dealer": NINES, "bets": {"main": 1000}}
            | change
        )


def test_settle_takes_a_front_on_the_command_line(cli):
    cards = ("--hand", "Ts Th 8d 5c 3s", "--front", "Ah 6d", "--dealer", NINES)
    assert json.loads(cli("settle", GAME.id, *cards, "--bet", "17", "--json").stdout)["net"] == 16_15


@pytest.mark.parametrize(
    ("dice", "first"), [((1, 1, 6), "dealer"), ((5, 5, 5), "dealer"), ((3, 3, 3), 5), ((6, 6, 2), 0)]
)
def test_the_dice_pick_the_first_hand(dice, first):
    cards = parse_cards(NINES)
    round_ = replay(GAME, Transcript(GAME.id, {"bets": [{"main": 500}] * 6}, cards, (), dice), RULES)
    assert set(round_.table.shared[first] if first == "dealer" else round_.position(first).hand) == set(cards)


@pytest.mark.parametrize("seats", [1, 6])
def test_four_cards_are_always_left_and_the_commission_rounds_up_to_a_quarter(seats):
    stakes = {"bets": [{"main": 17_00}] * seats}
    round_ = rigging.deal_topic(GAME, stakes, RULES, Chance(seats), GAME.rule_of_thumb, 0, "wins_both")
    assert (round_.view().stub, round_.settlement(0).net, round_.as_paid(0).net) == (4, 16_15, 16_00)


def test_a_placards_own_words_are_understood():
    data = RULES.pays.to_data()
    words = ("7-Card Straight Flush w/o Joker", "Royal Flush plus Royal Match", "7 Card Straight Flush (w/ Joker)")
    lines = dict(zip([*words, *list(data["fortune"])[3:]], data["fortune"].values(), strict=True))
    assert paytable.from_data({**data, "fortune": lines}, GAME.pay_form) == RULES.pays


def test_a_line_with_no_other_hands_lists_only_its_own_bets():
    cards = {"hand": "As Ad Kc 7d 3h", "front": "Qs Qd", "dealer": "2c 3d 5h 7s 9c Jd Kh"}
    answer = batch.settle({"game": "pai-gow-poker", **cards, "bets": {"main": 1500, "fortune": 500}})
    assert answer["bets"] == {"main": 1425, "fortune": -500}


def test_the_rules_give_envys_least_bet_in_the_houses_sign():
    use_currency("£")
    for rules in (GAME.rules_card(), GAME.rules_at(RULES.pays)):
        assert "At £5 or more it also earns Envy" in " ".join(rules)
