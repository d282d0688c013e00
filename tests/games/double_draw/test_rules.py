from dataclasses import replace

import pytest

from casino_trainer.core.cards import deck, parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import IllegalActionError, InputError
from casino_trainer.core.money import use_currency
from casino_trainer.engine.game import Action, play_out, replay
from casino_trainer.engine.house import rigging
from casino_trainer.engine.house.adjustments import adjusted, needs_floor
from casino_trainer.engine.table_rules import House
from casino_trainer.engine.wagers import Position
from casino_trainer.games import find_house_game, rules_for
from casino_trainer.shuffler import Shuffler

GAME = find_house_game("double-draw")
RULES = rules_for(GAME)
BETS = ("ante", "bonus", "draw1", "draw2")


def settle(hand, bet=100, table=None):
    return GAME.settle(Position(parse_cards(hand), dict.fromkeys(BETS, bet)), rules_for(GAME, table).pays)


def nets(settlement):
    return {result.wager.name: result.net for result in settlement.results}


@pytest.mark.parametrize(
    ("hand", "table", "line", "bonus"),
    [
        ("9s 9h Jo Qd 4c", None, "pair", -1),  # the joker is an ace, not a third nine
        ("9s 9h Jo Ad 4c", None, "two_pair", 0),
        ("9s 9h Jo Jo 4c", None, "two_pair", 0),
        ("9s 9h 4d 4c Jo", None, "two_pair", 0),  # not a full house
        ("Ac Ah 4d 4c Jo", None, "full_house", 5),
        ("9s 9h 9d Jo 4c", None, "three_of_a_kind", 1),
        ("9s 9h 9d Jo 4c", "atlantic-city", "three_of_a_kind", 0),
        ("9s 9h 9d Jo Jo", None, "full_house", 5),
        ("9s 9h 9d 9c Jo", None, "four_of_a_kind", 20),
        ("Ac Ah Jo Jo 6d", None, "four_of_a_kind", 20),
        ("Ac Ah Ad Jo Jo", None, "five_aces", 500),
        ("Ac Ah Ad As Jo", "uk", "five_aces", 200),
        ("As 2d 4c Jo Jo", None, "straight", 2),  # better than three aces
        ("Ad 8d 3d Jo Jo", None, "flush", 3),
        ("Ad 8c 3d Jo Jo", None, "three_of_a_kind", 1),
        ("Kh Qh Th Jo Jo", None, "wild_royal_flush", 50),
        ("Ah Kh Qh Jh Th", None, "natural_royal_flush", 100),
        ("Kh Jh Th 9h Jo", None, "straight_flush", 50),
        ("As 2s 3s 4s 5s", None, "straight_flush", 50),
        ("Qd Kc Ah 2s Jo", None, "pair", -1),  # straights do not wrap
        ("6c 7d 8h 9s Ad", None, "high_card", -1),
    ],
)
def test_settlement(hand, table, line, bonus):
    settlement = settle(hand, 3700, table)
    main = -3700 if line in ("pair", "high_card") else 3700
    assert settlement.reading["hand"] == line
    assert nets(settlement) == {"draw2": main, "draw1": main, "ante": main, "bonus": bonus * 3700}
    assert list(nets(settlement)) == ["draw2", "draw1", "ante", "bonus"]


@pytest.mark.parametrize("placed", [BETS[:2], BETS[:3]])
def test_a_fold_loses_every_bet_placed_whatever_the_hand(placed):
    position = Position(parse_cards("Ac Ah Ad As Jo"), dict.fromkeys(placed, 500), folded=True)
    assert nets(GAME.settle(position, RULES.pays)) == dict.fromkeys(placed, -500)


def test_without_a_two_pair_line_only_the_bonus_loses():
    lines = {line: odds for line, odds in RULES.pays.sections["bonus"].items() if line != "two_pair"}
    position = Position(parse_cards("9s 9h 4d 4c 2s"), dict.fromkeys(BETS, 500))
    settlement = GAME.settle(position, replace(RULES.pays, sections={"bonus": lines}))
    assert nets(settlement) == {"draw2": 500, "draw1": 500, "ante": 500, "bonus": -500}


def test_the_maximum_payout_comes_off_the_longest_odds_first():
    five_aces = settle("Ac Ah Ad Jo Jo", 185_00)
    assert list(nets(adjusted(five_aces, House(maximum_payout=50_000_00))).values()) == [185_00] * 3 + [49_445_00]
    assert list(nets(adjusted(five_aces, House(maximum_payout=400_00))).values()) == [185_00, 185_00, 30_00, 0]


def test_the_rack_rounds_down_after_the_maximum():
    paid = adjusted(settle("Ac Ah Ad Jo Jo", 15_00), House(rack=(5_00, 25_00), maximum_payout=1_003_00))
    assert nets(paid)["bonus"] == 955_00
    assert "maximum payout" in paid.results[-1].reason
    assert "rounds down" in paid.results[-1].reason


def test_the_floor_is_called_when_winnings_reach_the_limit():
    assert needs_floor(settle("Ac Ah 4d 4c Jo", 125_00), House())
    assert not needs_floor(settle("Ac Ah 4d 4c Jo", 124_00), House())
    assert not needs_floor(settle("Ac Ah Ad Jo Jo", 125_00), House(floor_call=None))


@pytest.mark.parametrize("settings", [{"rack": ()}, {"table_maximum": 1_00}, {"floor_call": 0}, {"ante": 1}])
def test_impossible_house_settings_are_refused(settings):
    with pytest.raises(InputError):
        House.from_data(settings)


def test_six_seats_can_use_all_54_cards():
    shuffler = Shuffler(deck(2), Chance(1))
    round_ = GAME.start(GAME.stakes(6, RULES, Chance(1)), shuffler, RULES)
    play_out(round_, lambda r: Action("draw", r.position(r.turn.seat).hand[: r.turn.moves[0].cards[-1]]))
    assert (shuffler.remaining, len(shuffler.tray)) == (0, 24)
    shuffler.count_down(card for seat in round_.seats for card in round_.position(seat).hand)


def test_an_illegal_action_is_refused_and_changes_nothing():
    shuffler = Shuffler(deck(2), stacked=parse_cards("2c 3c 4c 5c 9d"))
    round_ = GAME.start({"bets": [{"ante": 500, "bonus": 500}]}, shuffler, RULES)
    before = round_.view(0)
    for action in (Action("draw", parse_cards("2c 3c 4c 5c")), Action("draw", parse_cards("As")), Action("raise")):
        with pytest.raises(IllegalActionError):
            round_.apply(action)
    assert round_.view(0) == before
    assert round_.view().seats[0].cards == (None,) * 5
    round_.apply(Action("draw"))
    assert round_.position(0).bets["draw1"] == 500


@pytest.mark.parametrize("topic", GAME.traps)
def test_a_trap_is_dealt_as_a_legal_round(topic):
    chance = Chance(topic)
    for seat in range(6):
        stakes = GAME.stakes(6, RULES, chance)
        dealt = rigging.deal_topic(GAME, stakes, RULES, chance, GAME.rule_of_thumb, seat, topic)
        again = replay(GAME, dealt.transcript(), RULES)
        assert GAME.topic(again.position(seat)) == topic
        again.shuffler.count_down(card for each in again.seats for card in again.position(each).hand)


def test_the_draw_is_offered_in_the_sign_that_the_house_has_changed_to():
    position = Position((), {"ante": 10_00})
    assert GAME.moves(position)[0].label == "Bet $10 and draw"
    use_currency("£")
    assert GAME.moves(position)[0].label == "Bet £10 and draw"
