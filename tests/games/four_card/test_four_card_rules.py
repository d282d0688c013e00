"""Settling Four Card Poker and Crazy 4 Poker, and naming one's rule when it is used in the other."""

import random
from itertools import pairwise

import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.cards import parse_cards, spell
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import IllegalActionError, InputError
from casino_trainer.engine import paytable
from casino_trainer.engine.game import Action
from casino_trainer.engine.house import rigging
from casino_trainer.engine.house.irregularities import NOTHING_WRONG, SHORT, Sighting, judge
from casino_trainer.games import find_house_game, rules_for
from casino_trainer.games.crazy_4_poker.quizzes import CheckRaise
from casino_trainer.games.poker.ranking.four_card import best_four
from casino_trainer.training.course import mixed_pit_course
from casino_trainer.training.dealing.deal_round import DealRound
from casino_trainer.training.drills.diagnosis import diagnose
from casino_trainer.training.drills.one_seat import TakePushPay
from casino_trainer.training.question import Request
from tests.deal_kit import right_moves
from tests.games.four_card import naive_four_card as naive
from tests.games.poker.test_card_marks import explained, told

GAMES = FOUR, CRAZY = [find_house_game(name) for name in ("four-card-poker", "crazy-4-poker")]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
BETS = {FOUR: ("ante", "play", "ante_bonus", "aces_up"), CRAZY: ("ante", "play", "super_bonus", "queens_up")}


def line_for(game, cards, **bets):
    """`cards` is `hand | dealer`, with `fold` in front for a folded hand. Every bet is $10 unless given."""
    folded = cards.startswith("fold")
    hand, dealer = cards.removeprefix("fold").split("|")
    usual = {bet: 10_00 for bet in BETS[game] if bet != "ante_bonus" and not (folded and bet == "play")}
    return {"game": game.id, "hand": hand, "dealer": dealer, "folded": folded, "bets": usual | bets}


def test_hands_rank_in_order():
    hands = (
        "6s 4h 3d 2c 7s, As Kh 3d 2c 7s, 2s 2h 5d 4c 7s, As Ah Kd Qc 9s, 3s 3h 2d 2c As, As 2h 3d 4c 4s, "
        "2s 3h 4d 5c As, As Kh Qd Jc Ts, 6s 4s 3s 2s 5h, As Ks Qs 2s Ah, 2s 2h 2d 3c 3s, As Ah Ad Kc Ks, "
        "As 2s 3s 4s Ks, As Ks Qs Js Ts, 2s 2h 2d 2c 3s, As Ah Ad Ac Ks"
    )
    assert all(low < high for low, high in pairwise(best_four(parse_cards(hand)) for hand in hands.split(",")))


@pytest.mark.parametrize(
    ("game", "cards", "nets"),
    [
        (FOUR, "9s 9h 5d 5c 2s | 9d 9c 5s 5h Kd Jc", (10, 10, 0, 30)),
        (FOUR, "Js 9h 5d 4c 2s | Qs Jh 8d 7c 4s 2h", (-10, -10, 0, -10)),
        (FOUR, "3s 3h 3d 5c 5s | As Ah Ad 7c 4s 2h", (-10, -10, 20, 80)),
        (FOUR, "Ks Kh 8d 5c 2s | Qs Jh 8c 7c 4s 2h", (10, 10, 0, -10)),
        (FOUR, "fold As 2h 3d 4c 9s | Qs Jh 8c 7c 4s 2d", (-10, 0, 40)),
        (CRAZY, "9s 9h 5d 5c As | 9d 9c 5s 5h 2d", (0, 0, 0, 20)),
        (CRAZY, "Js 9h 5d 4c 2s | Qs Jh 8d 7c 4s", (0, 10, 0, -10)),
        (CRAZY, "Qd Qh 5d 4c 2s | Ks Kh 8d 7c 4s", (-10, -10, -10, 10)),
        (CRAZY, "Ks 9s 5s 4s 2d | 2c 2h 2s 7c 4h", (-10, -10, 15, 40)),
        (CRAZY, "As Ah Ad Ac 2d | Ks 9h 2s 7c 4h", (10, 10, 2000, 500)),
        (CRAZY, "fold Qd Qh 5d 4c 2s | Js 9h 8d 6c 3s", (-10, -10, -10)),
    ],
)
def test_a_round_is_settled(game, cards, nets):
    settled = game.settle_line(line_for(game, cards))["bets"]
    assert tuple(settled[bet] / 100 for bet in BETS[game] if bet in settled) == nets


@each_game
def test_a_naive_settlement_agrees_on_random_rounds_and_on_every_trap(game):
    chance, rules, rigged = random.Random(game.id), rules_for(game), Chance(game.id)
    # Short packs give ties and big hands.
    packs = (naive.PACK, naive.PACK[-16:], naive.PACK[:12] + naive.PACK[-4:], naive.PACK[::2], naive.PACK[:44])
    deals = [chance.sample(chance.choice(packs), 5 + game.dealer_size) for _ in range(1500)]
    for topic in [*game.traps] * 3:
        round_ = rigging.deal_topic(
            game, game.stakes(1, rules, rigged), rules, rigged, game.rule_of_thumb, 0, topic
        )
        position = round_.position(0)
        assert game.topic(position) == topic
        deals.append(spell(position.hand + position.dealer).split())
    for cards in deals:
        hand, dealer, ante, folded = cards[:5], cards[5:], chance.randint(1, 100_00), chance.random() < 0.1
        bets = {"ante": ante, BETS[game][3]: chance.randint(1, 25_00)} | (
            {"super_bonus": ante} if game is CRAZY else {}
        )
        if not folded:
            bets["play"] = chance.randint(ante, 3 * ante) if game is FOUR or naive.may_raise(hand) else ante
        line = {"game": game.id, "hand": " ".join(hand), "dealer": " ".join(dealer), "folded": folded, "bets": bets}
        expected = (naive.four_card_poker if game is FOUR else naive.crazy_4_poker)(hand, dealer, bets, folded)
        assert game.settle_line(line)["bets"] == expected, line


def test_aces_up_may_stand_alone():
    line = line_for(FOUR, "As Ah 8d 5c 2s | Qs Qh Qc 7c 4s 2h") | {"bets": {"aces_up": 500}}
    assert FOUR.settle_line(line)["bets"] == {"aces_up": 500, "ante_bonus": 0}


@pytest.mark.parametrize(
    ("game", "cards", "bets", "message"),
    [
        (FOUR, "As Ah 8d 5c 2s | Qs Qh Qc 7c 4s 2h", {"play": 30_01}, r"from \$10 to \$30"),
        (FOUR, "As Ah 8d 5c 2s | Qs Qh Qc 7c 4s 2h", {"play": 9_99}, r"from \$10 to \$30"),
        (FOUR, "As Ah 8d 5c 2s | Qs Qh Qc 7c 4s", {}, "needs 6 cards"),
        (FOUR, "fold As Ah 8d 5c 2s | Qs Qh Qc 7c 4s 2h", {"play": 15_00}, "cannot have a play bet"),
        (CRAZY, "Ks Kh Ad Qc 9s | Qs Qh 7c 4s 2h", {"play": 10_01}, r"must be \$10 with this hand"),
        (CRAZY, "As Ah 8d 5c 2s | Qs Qh 7c 4s 2h", {"super_bonus": 5_00}, r"super_bonus bet must be \$10"),
        (CRAZY, "As Ah 8d 5c 2s | Qs Qh 7c 4s 2h", {"ante": 0, "play": 0, "super_bonus": 0}, "ante bet is missing"),
    ],
)
def test_a_round_that_could_not_happen_is_refused(game, cards, bets, message):
    with pytest.raises(InputError, match=message):
        game.settle_line(line_for(game, cards, **bets))


def test_options_imply_the_super_bonus_beside_a_raise_of_any_size(cli):
    cards = ("--hand", "As Ah 8d 5c 2s", "--dealer", "Qs Jh 7c 4s 2h")
    assert "Net +$22.50" in cli("settle", CRAZY.id, *cards, "--bet", "10", "--bet", "play=22.50").stdout


def test_only_aces_or_better_may_raise_and_any_amount_in_the_range_is_regular():
    def dealt(hand):
        rules = rules_for(CRAZY)
        shuffler = CRAZY.shuffler(rules, Chance(1), reserved={0: parse_cards(hand)})
        return CRAZY.start({"bets": [CRAZY.usual_bets(10_00)]}, shuffler, rules)

    with pytest.raises(IllegalActionError):
        dealt("Ks Kh Ad Qc 9s").apply(Action("bet_2x"))
    aces = dealt("As Ah 8d 5c 2s")
    kinds = [judge(aces, Sighting(0, "move", {"play": play})).kind for play in (9_00, 10_00, 25_00, 30_00)]
    assert kinds == [SHORT, NOTHING_WRONG, NOTHING_WRONG, NOTHING_WRONG]


@pytest.mark.parametrize(
    ("hand", "play", "right"),
    [("Ks Kh Ad Qc 9s", 20, "too_large"), ("3s 3h 2d 2c 9s", 30, "allowed"), ("As Ah Ad Qc 9s", 40, "too_large")],
)
def test_the_quiz_on_the_play_bet(hand, play, right):
    problem = CheckRaise().problem(rules_for(CRAZY), {"hand": hand, "ante": 10_00, "play": play * 100})
    assert problem.asks[0].right == right


@pytest.mark.parametrize(
    ("game", "cards", "nets", "kind", "words"),
    [
        (FOUR, "9s 9h 5d 5c Ks | 9d 9c 5s 5h Kd Jc", (0, 0, 0, 30), "other_games_rule", "That is Crazy 4's rule"),
        (FOUR, "9s 9h 5d 4c Ks | Qs Jh 8d 7c 4s 2h", (0, 10, 0, -10), "other_games_rule", "That is Crazy 4's rule"),
        (FOUR, "9s 9h 5d 4c Ks | Qs Jh 8d 7c 4s 2h", (10, 0, 0, -10), "other_games_rule", "High Card Flush's rule"),
        (FOUR, "Kd Kh 5d 4c 9s | As Ah 8d 7c 4s 2h", (-10, -10, 0, 10), "other_games_rule", "Queens Up's rule"),
        (FOUR, "9s 9h 5d 5c 2s | 9d 9c 5s 5h Kd Jc", (-10, -10, 0, 30), "fifth_card_counted", "never breaks a tie"),
        (FOUR, "3s 3h 3d 9c Ks | Qs Js 8s 4s 7c 2h", (-10, -10, 20, 80), "five_card_order", "beats a flush"),
        (FOUR, "9s 9h 5d 5c 2s | Qs Js 8s 4s Qc 2h", (10, 10, 0, 30), "flush_missed", "your own hand"),
        (CRAZY, "9s 9h 5d 5c As | 9d 9c 5s 5h 2d", (10, 10, 0, 20), "other_games_rule", "Four Card Poker's rule"),
        (CRAZY, "9s 9h 5d 4c Ks | Qs Jh 8d 7c 4s", (10, 0, 0, -10), "other_games_rule", "High Card Flush's rule"),
        (CRAZY, "9s 9h 5d 4c Ks | Qs Jh 8d 7c 4s", (10, 10, 0, -10), "other_games_rule", "Four Card Poker's rule"),
        (CRAZY, "Ts 9h 5d 4c 2s | Qs Jh 8d 7c 4s", (0, -10, 0, -10), "other_games_rule", "Ultimate's rule"),
        (CRAZY, "Kd Kh 5d 4c 9s | As Ah 8d 7c 4s", (-10, -10, -10, -10), "other_games_rule", "Aces Up's rule"),
        (CRAZY, "9s 9h 5d 4c Ks | As Jh 8d 7c 4s", (10, 10, 10, -10), "super_bonus_paid", "pushes"),
        (CRAZY, "As Ah Ad Ac 2d | Ks 9h 2s 7c 4h", (10, 10, 300, 500), "four_aces_missed", "line of their own"),
    ],
)
def test_a_mistake_is_named(game, cards, nets, kind, words):
    rules = rules_for(game)
    position = game.read_line(line_for(game, cards), rules.pays)
    given = {bet: net * 100 for bet, net in zip(BETS[game], nets, strict=True)}
    # Calling the dealer's hand rightly sets a borrowed rule apart from a qualifier that was missed.
    calls = {"dealer": game.read(position)["dealer"]} if game is CRAZY else {}
    (mistake,) = diagnose(game, position, rules, calls, given).mistakes
    assert mistake.kind == kind
    assert words in mistake.text


def test_a_table_without_four_aces_or_its_bottom_lines():
    data = {**rules_for(CRAZY).pays.to_data(), "super_bonus": {"four_of_a_kind": 30, "straight_flush": 15}}
    table = paytable.from_data(data, CRAZY.pay_form)

    def super_bonus(cards):
        results = CRAZY.settle(CRAZY.read_line(line_for(CRAZY, cards), table), table).results
        return next(result.net for result in results if result.wager.name == "super_bonus")

    hands = ("As Ah Ad Ac 2d", "5s 6h 7d 8c Qd", "As 2h 3d 4c Qd")
    assert [super_bonus(f"{hand} | 3s 4h 5d 6c Kh") for hand in hands] == [300_00, 0, -10_00]


def test_the_four_that_play_and_the_deciding_kicker_are_marked():
    view = explained(FOUR.id, "2c 9s Kd 9h 7c", "9d 3s 6h Ks 9c 2d")
    assert (told(view.seats[0]), told(view.zones[0])) == ("9s^ 9h^ Kd 7c^(7 beats 6) 2c.", "9d^ 9c^ Ks 6h^ 3s. 2d.")
    assert told(explained(CRAZY.id, "3d As Kc 4h 2c", "9d 3s 6h Ks 9c").seats[0]) == "4h^ 3d^ 2c^ As^ Kc."


def test_the_mixed_pit_follows_a_rule_with_a_game_that_has_another():
    pit = [(game, rules_for(game).pays) for game in (*GAMES, find_house_game("let-it-ride"))]
    request = Request(FOUR, rules_for(FOUR), Chance(1), Players())
    course = mixed_pit_course(TakePushPay, request, pit)
    dealt = [(question.deal.game, question.topic) for _ in range(80) for question in course([])]
    points = [
        (game, next((point for point, side in game.contrasts().items() if topic in side.topics), ""))
        for game, topic in dealt
    ]
    pairs = [
        first for (game, first), (other, second) in pairwise(points) if first == second != "" and game is not other
    ]
    assert set(pairs) == {"tie", "short_dealer"}
    assert len(pairs) >= 10


@pytest.mark.parametrize("seed", range(6))
def test_an_over_raise_is_staged_in_deal_and_must_be_caught_when_its_hand_is_opened(seed):
    (question,) = DealRound.pose(Request(CRAZY, rules_for(CRAZY), Chance(seed), Players(), "over_raise", 3))
    seen, moves = question.detail["irregularity"], right_moves(question)
    position = question.deal.round.position(seen["seat"])
    assert seen["bets"]["play"] > max(move.amounts[0] for move in CRAZY.moves(position))
    floor = next(n for n, move in enumerate(moves) if (move.verb, move.seat) == ("open", seen["seat"])) + 1
    paid = next(move for move in moves[floor:] if move.verb == "settle")
    made = [move.to_data() for move in (*moves[:floor], paid, *moves[floor:])]
    assert [mistake.kind for mistake in question.grade({"moves": made}).mistakes] == ["over_raise_missed"]
