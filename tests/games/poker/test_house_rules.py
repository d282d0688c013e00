"""The rules of Three Card Poker, Let It Ride, Mississippi Stud, Caribbean Stud and Ultimate Texas Hold'em."""

from itertools import product

import pytest

from casino_trainer.core.cards import parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.core.money import payout
from casino_trainer.engine import paytable
from casino_trainer.engine.game import replay
from casino_trainer.engine.house import rigging
from casino_trainer.engine.house.likely_bets import opening_bets
from casino_trainer.engine.wagers import Placed, Position
from casino_trainer.games import find_house_game, rules_for

GAMES = THREE, RIDE, MISSISSIPPI, CARIBBEAN, ULTIMATE = [
    find_house_game(name)
    for name in ("three-card-poker", "let-it-ride", "mississippi-stud", "caribbean-stud", "ultimate-texas-holdem")
]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)

STAYS = {
    THREE: {"ante": 10, "play": 10, "ante_bonus": None, "pair_plus": 2, "six_card": 1},
    RIDE: {"bet1": 10, "bet2": None, "bet3": 10, "three_card_bonus": 2},
    MISSISSIPPI: {"ante": 10, "third": 10, "fourth": 20, "fifth": 30},
    CARIBBEAN: {"ante": 10, "raise": 20},
    ULTIMATE: {"ante": 15, "blind": 15, "play": 45, "trips": 2},
}
FOLDS = {
    THREE: {"ante": 10, "pair_plus": 2, "six_card": 1},
    MISSISSIPPI: {"ante": 10, "third": 30},
    CARIBBEAN: {"ante": 10},
    ULTIMATE: {"ante": 15, "blind": 15, "trips": 2},
}


def line_for(game, cards, **fields):
    """`cards` is `hand | board | dealer`, with `fold` in front for a folded hand."""
    folded = cards.startswith("fold")
    bets = {bet: amount * 100 for bet, amount in (FOLDS if folded else STAYS)[game].items() if amount}
    zones = dict(zip(("hand", "board", "dealer"), cards.removeprefix("fold").split("|"), strict=False))
    return {"game": game.id, **zones, "folded": folded, "bets": bets, **fields}


def in_dollars(game, nets):
    return tuple(nets[bet] / 100 for bet in STAYS[game] if bet in nets)


def edited(game, **sections):
    return paytable.from_data({**rules_for(game).pays.to_data(), **sections}, game.pay_form)


@pytest.mark.parametrize(
    ("game", "cards", "nets"),
    [
        (THREE, "8s 5d 3c || Jh Tc 7d", (10, 0, 0, -2, -1)),
        (THREE, "Js Td 8c || Qh 3c 2d", (-10, -10, 0, -2, -1)),
        (THREE, "As 2d 3c || Kh Qc Jd", (-10, -10, 10, 12, -1)),
        (THREE, "4s 5d 6c || Ah Kh 9h", (10, 10, 10, 12, -1)),
        (THREE, "Ks Ad 2c || 3h 3c 9d", (-10, -10, 0, -2, -1)),
        (THREE, "As Ks Qs || Js Ts 2d", (10, 0, 50, 80, 1000)),
        (THREE, "7s 8d 9c || 7h 8c 9d", (0, 0, 10, 12, -1)),
        (THREE, "fold 8s 5d 3c || 4h 6c 7d", (-10, 0, -2, 10)),
        (RIDE, "Ts 4d 2c | Th 8s", (10, 10, -2)),
        (RIDE, "9s 9d 2c | Th 8s", (-10, -10, 2)),
        (RIDE, "Ah Kh Qh | 2c 7d", (-10, -10, 100)),
        (RIDE, "As 3d 5c | 2h 4s", (50, 50, -2)),
        (MISSISSIPPI, "Ts 4d | Th 8s 2c", (0, 0, 0, 0)),
        (MISSISSIPPI, "5s 5d | Th 8s 2c", (-10, -10, -20, -30)),
        (MISSISSIPPI, "7s 4d | Jh Js 2c", (10, 10, 20, 30)),
        (MISSISSIPPI, "7s 4s | Js Ks 2s", (60, 60, 120, 180)),
        (MISSISSIPPI, "fold 7s 4d | Jh Js Jc", (-10, -30)),
        (CARIBBEAN, "As Ks Qs Js Ts || Ah Qd Jc Th 9d", (10, 0)),
        (CARIBBEAN, "9s 9d 9c 4h 4s || Ah Kd 4c 3h 2d", (10, 140)),
        (CARIBBEAN, "As Kc 5d 3s 2c || Ah Kd 4c 3h 2d", (10, 20)),
        (CARIBBEAN, "As Kc 4d 3s 2c || Ah Kd 4c 3h 2d", (0, 0)),
        (CARIBBEAN, "9s 9d 5c 5h 4s || 2h 2d 2c 3h Kd", (-10, -20)),
        (CARIBBEAN, "fold 9s 7d 5c 3h 2s || Kh Qd 2c 3s 8d", (-10,)),
        (ULTIMATE, "As 4s | Ks 9s 2s 7d 3h | Kd 8c", (15, 22.5, 45, 12)),
        (ULTIMATE, "As 4s | Ks 9s 2s 7d 3h | Qd 8c", (0, 22.5, 45, 12)),
        (ULTIMATE, "As Kd | Ks 9c 9s 7d 3h | Qd 8c", (15, 0, 45, -2)),
        (ULTIMATE, "Qs 4d | Ks 9c 2s 7d 3h | Ad 8c", (0, -15, -45, -2)),
        (ULTIMATE, "8s 6d | Ts 9s 2s 7d 3h | As 4s", (-15, -15, -45, 10)),
        (ULTIMATE, "2s 3d | 9s 9c 9d Kd Kh | As 4s", (0, 0, 0, 16)),
        (ULTIMATE, "fold 2s 3d | 9s 9c 9d 5d 4h | As Ks", (-15, -15, 6)),
    ],
)
def test_a_round_is_settled(game, cards, nets):
    assert in_dollars(game, game.settle_line(line_for(game, cards))["bets"]) == nets


def test_a_mini_royal_is_called_as_a_straight_flush():
    assert THREE.settle_line(line_for(THREE, "As Ks Qs || 2h 3d 9h"))["hand"] == "straight_flush"


def test_pair_plus_may_be_played_without_an_ante():
    answer = THREE.settle_line(line_for(THREE, "4s 4d 6c || Ah Kh 9h", bets={"pair_plus": 500}))
    assert answer["bets"] == {"pair_plus": 500, "ante_bonus": 0}


@pytest.mark.parametrize(
    ("game", "cards", "bets", "message"),
    [
        (THREE, "4s 4d 6c || Ah Kh 9h", {"play": 500, "pair_plus": 500}, "ante bet is missing"),
        (THREE, "4s 4d 6c || Ah Kh 9h", {"ante": 500, "play": 1000}, r"must be \$5 "),
        (THREE, "4s 4d 6c || Ah Kh 9h", {"ante": 500, "play": 500, "ante_bonus": 500}, "Unknown bet"),
        (RIDE, "Ts 4d 2c | Th 8s", {"bet1": 500}, "bet3 bet is missing"),
        (MISSISSIPPI, "fold 7s 4d | Jh Js Jc", dict.fromkeys(STAYS[MISSISSIPPI], 500), "cannot have a fifth"),
        (CARIBBEAN, "As Kc 4d 3s 2c || Ah Kd 4c 3h 2d", {"ante": 500, "raise": 500}, r"must be \$10 "),
        (ULTIMATE, "As 4s | Ks 9s 2s 7d 3h | Kd 8c", {"ante": 500, "blind": 500, "play": 2500}, r"or \$20 "),
        (ULTIMATE, "As 4s | Ks 9s 2s 7d 3h | Kd 8c", {"trips": 500}, "ante bet is missing"),
    ],
)
def test_bets_that_could_not_be_on_the_table_are_refused(game, cards, bets, message):
    with pytest.raises(InputError, match=message):
        game.settle_line(line_for(game, cards, bets=bets))


@pytest.mark.parametrize(
    ("game", "cards", "bet", "section", "net"),
    [
        (THREE, "4s 5d 6c || Ah Kh 9h", "ante_bonus", {"straight_flush": 5, "three_of_a_kind": 4}, 0),
        (THREE, "As Ks Qs || 2h 3d 9h", "ante_bonus", {"mini_royal": 50, "straight_flush": 5}, 500_00),
        (THREE, "4s 5d 6c || Ah Kh 9h", "pair_plus", {"straight_flush": 40}, -2_00),
        (RIDE, "Ah Kh Qh | 2c 7d", "three_card_bonus", {"straight_flush": 40}, 80_00),
        (CARIBBEAN, "9s 9d 9c 4h 4s || Ah Kd 4c 3h 2d", "raise", {"royal_flush": 100}, 20_00),
        (ULTIMATE, "As 4s | Ks 9s 2s 7d 3h | Kd 8c", "blind", {"royal_flush": 500}, 0),
    ],
)
def test_lines_left_off_a_table(game, cards, bet, section, net):
    settlement = game.settle(
        game.read_line(line_for(game, cards), rules_for(game).pays), edited(game, **{bet: section})
    )
    assert {result.wager.name: result.net for result in settlement.results}[bet] == net


@pytest.mark.parametrize(
    ("game", "cards", "kind", "nets"),
    [
        (THREE, "Ks 5d 3c || Jh Tc 7d", "qualifier_missed", (10, 10, 0, -2, -1)),
        (THREE, "Ks 5d 3c || Qh 3h 2d", "qualifier_too_high", (10, 0, 0, -2, -1)),
        (THREE, "Ks 5d 3c || Jh Tc 7d", "other_games_rule", (0, 10, 0, -2, -1)),
        (THREE, "4s 5d 6c || Ah Kh 9h", "flush_over_straight", (-10, -10, 10, 12, -1)),
        (THREE, "As 2d 3c || Kh Qc Jd", "bonus_not_paid", (-10, -10, 0, -2, -1)),
        (THREE, "fold 8s 5d 3c || 4h 6c 7d", "bonus_lost_on_fold", (-10, 0, -2, -1)),
        (RIDE, "9s 9d 2c | Th 8s", "other_games_rule", (0, 0, 2)),
        (RIDE, "9s 9d 2c | Th 8s", "bonus_not_paid", (-10, -10, -2)),
        (RIDE, "9s 4d 2c | Jh Js", "board_pair_missed", (-10, -10, -2)),
        (MISSISSIPPI, "Ts 4d | Th 8s 2c", "other_games_rule", (10, 10, 20, 30)),
        (MISSISSIPPI, "Qs Kd | Ah 2s 3c", "straight_wrapped", (40, 40, 80, 120)),
        (CARIBBEAN, "9s 9d 9c 4h 4s || Ah Qd 4c 3h 2d", "qualifier_on_wrong_bet", (10, 20)),
        (CARIBBEAN, "As Kc 5d 3s 2c || Ah Kd 4c 3h 2d", "kicker_missed", (0, 0)),
        (ULTIMATE, "As Kd | Ks 9c 9s 7d 3h | Qd 8c", "blind_paid", (15, 15, 45, -2)),
        (ULTIMATE, "As 4s | Ks 9s 2s 7d 3h | Kd 8c", "three_to_two_wrong", (15, 30, 45, 12)),
        (ULTIMATE, "Qs 4d | Ks 9c 2s 7d 3h | Ad 8c", "other_games_rule", (15, 0, 0, -2)),
        (ULTIMATE, "fold 2s 3d | 9s 9c 9d 5d 4h | As Ks", "bonus_lost_on_fold", (-15, -15, -2)),
    ],
)
def test_a_trap_has_its_misreading(game, cards, kind, nets):
    position, table = game.read_line(line_for(game, cards), rules_for(game).pays), rules_for(game).pays

    def supposing(slip):
        results = game.settle(position, table, slip.reading).results
        return {r.wager.name: payout(r.stake, slip.odds.get(r.wager.name, r.odds)) for r in results}

    slips = [slip for slip in game.misreadings(position, table) if slip.kind == kind]
    assert nets in [in_dollars(game, supposing(slip)) for slip in slips]


@every_game
def test_every_trap_is_dealt_in_a_legal_round(game):
    rules, chance = rules_for(game), Chance(game.id)
    for topic, seats in product(game.traps, (1, 3, 6)):
        bare = {"bets": [opening_bets(game.wagers, 15_00)] * seats}
        stakes, seat = bare if seats == 3 else game.stakes(seats, rules, chance), chance.below(seats)
        round_ = rigging.deal_topic(game, stakes, rules, chance, game.rule_of_thumb, seat, topic)
        position = round_.position(seat)
        assert game.topic(position) == topic
        assert not position.folded or "fold" in topic
        held = [card for each in round_.seats for card in round_.position(each).hand]
        round_.shuffler.count_down([*held, *position.board, *position.dealer])
        assert replay(game, round_.transcript(), rules).net() == round_.net()


@every_game
def test_fair_rounds_have_a_known_topic_and_only_misreadings_that_show(game):
    rules, chance = rules_for(game), Chance(game.id)
    for _ in range(60):
        round_ = rigging.deal(game, game.stakes(6, rules, chance), rules, chance, game.rule_of_thumb)
        for position in map(round_.position, round_.seats):
            reading = game.read(position)
            assert game.topic(position) in game.traps
            assert all(reading[call.name] in call.options for call in game.calls)
            for slip in game.misreadings(position, rules.pays):
                assert slip.reading.keys() - {bet.name for bet in game.side_bets} == reading.keys()
                settled = game.settle(position, rules.pays, slip.reading)
                assert slip.odds or settled.reading != game.settle(position, rules.pays).reading


@every_game
def test_any_calls_can_be_settled(game):
    table, chance = rules_for(game).pays, Chance(1)
    stakes = game.stakes(1, rules_for(game), chance)
    position = rigging.deal(game, stakes, rules_for(game), chance, game.rule_of_thumb).position(0)
    bets = {wager.name: 5_00 for wager in game.wagers_at(table) if wager.placed is not Placed.NEVER}
    position = position._replace(bets=bets, folded=False)
    for said in product(*(call.options for call in game.calls)):
        reading = {
            **game.read(position),
            **{call.name: option for call, option in zip(game.calls, said, strict=True)},
        }
        results = game.settle(position, table, reading).results
        assert {result.wager for result in results} == set(game.wagers_at(table))
        for wager, _, odds, _, reason, *_ in results:
            assert odds >= (0 if wager.placed is Placed.NEVER else -1)
            assert wager.called in reason


@every_game
def test_the_layout_and_keys_fit_the_table(game):
    assert all(len(wager.label) <= 9 for wager in game.wagers)
    assert sum(wager.placed is not Placed.NEVER for wager in game.wagers_at(rules_for(game).pays)) <= 5
    for street in range(len(game.streets)):
        moves = game.moves(Position((), opening_bets(game.wagers, 500), street=street))
        assert len({move.key for move in moves} - set("HN ")) == len({move.kind for move in moves}) == len(moves)
        assert all(len(move.key) == len(move.amounts) == 1 for move in moves)


@pytest.mark.parametrize(
    ("game", "cards", "kind"),
    [
        (THREE, "Qs 6d 4c ||", "play"),
        (THREE, "Qs 6d 3c ||", "fold"),
        (RIDE, "3s 4s 5s ||", "ride"),
        (RIDE, "2s 3s 4s ||", "pull"),
        (MISSISSIPPI, "6s 5s ||", "bet_1x"),
        (MISSISSIPPI, "2s 2d ||", "bet_3x"),
        (CARIBBEAN, "As Kd 7c 4h 2s || 7d", "raise"),
        (CARIBBEAN, "As Kd 7c 4h 2s || 8d", "fold"),
        (ULTIMATE, "Ks 4s ||", "bet_4x"),
        (ULTIMATE, "Ks 4d ||", "check"),
    ],
)
def test_the_rule_of_thumb(game, cards, kind):
    hand, board, dealer = map(parse_cards, cards.split("|"))
    position = Position(hand, opening_bets(game.wagers, 500), board=board, dealer=dealer)
    assert game.rule_of_thumb(position).kind == kind
