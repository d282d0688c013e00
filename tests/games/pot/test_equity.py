import json
from fractions import Fraction
from itertools import combinations

import pytest

from casino_trainer.core.cards import deck, parse_cards, without
from casino_trainer.core.chance import Chance
from casino_trainer.games import find_game
from casino_trainer.games.pot.catalogue import POT_GAMES
from casino_trainer.games.pot.equity import PATIENT, equity
from casino_trainer.games.pot.showdown import Contender, Contest, settle


def deals(stub, parts, sizes):
    if not parts:
        yield ()
        return
    for new in combinations(stub, sizes[0] - len(parts[0])):
        for rest in deals(without(stub, new), parts[1:], sizes[1:]):
            yield (parts[0] + new, *rest)


def enumerated(game, hands, board, stub, options):
    """Every deal, settled as a dealer would, for a pot that always divides evenly."""
    goal, results = game.goal_for(options)._replace(match="", points=False), []
    for *dealt, whole_board in deals(stub, [*hands, board], [game.hand_size] * len(hands) + [game.board_size]):
        results.append(settle(Contest(goal, tuple(Contender("", hand, 24) for hand in dealt), 1, whole_board)).won)
    return tuple(Fraction(sum(won), len(results) * 24 * len(hands)) for won in zip(*results, strict=True))


@pytest.mark.parametrize("game", POT_GAMES, ids=lambda game: game.id)
def test_every_game_agrees_with_plain_enumeration(game):
    chance = Chance(game.id)
    options = {option.name: True for option in game.options if option.name == "high_low"}
    # Few ranks and suits, so that lows, flushes and ties all come up.
    short = [card for card in deck(game.jokers) if card.rank in (0, 2, 3, 4, 5, 8, 9, 14) or card.suit == 0]
    for _ in range(2):
        cards = chance.shuffled(short)
        hands = [tuple(cards.pop() for _ in range(game.hand_size - missing)) for missing in (0, 1, 1)]
        board = tuple(cards.pop() for _ in range(game.board_size - 1))
        stub = tuple(sorted(cards)[:1] + sorted(cards)[1::3][:4])
        dead = without(deck(game.jokers), [*stub, *board, *(card for hand in hands for card in hand)])
        found = equity(game, hands, board, dead, options)
        assert (found.exact, found.shares) == (True, enumerated(game, hands, board, stub, options))


@pytest.mark.parametrize(
    ("game", "hands"),
    [("texas-holdem", ("As Ks", "Qh Jc", "7d 6d")), ("omaha-high-low", ("As 2s Kd 3h", "9h 8h 7c 6c"))],
)
def test_boards_counted_in_groups_agree_with_boards_counted_one_by_one(game, hands):
    game, hands = find_game(game), list(map(parse_cards, hands))
    stub = without(deck(), [card for hand in hands for card in hand])
    dead = tuple(Chance(1).sample(stub, 14))
    one_by_one = equity(game, hands, dead=dead, work=PATIENT)
    grouped = equity(game, hands, dead=dead, work=one_by_one.deals * 40)
    assert grouped == one_by_one


def test_aces_against_kings_is_exact_before_the_flop():
    found = equity(find_game("texas-holdem"), [parse_cards("As Ad"), parse_cards("Kh Kc")])
    assert (found.exact, found.deals, round(float(found.shares[0]), 4)) == (True, 1_712_304, 0.8126)


def test_a_flush_draw_on_the_turn_finishes_as_its_outs_say():
    hands = [parse_cards("As Ks"), parse_cards("Qh Qd")]
    finishes = equity(find_game("texas-holdem"), hands, parse_cards("2s 7s 9d 4c")).finishes
    assert (finishes["flush"], finishes["three_of_a_kind"]) == ((Fraction(9, 44), 0), (0, Fraction(2, 44)))


def test_a_large_count_is_estimated_the_same_way_each_time_and_within_its_error():
    game, hands = find_game("badugi"), [parse_cards("As 2d"), parse_cards("3h 4c")]
    sampled, counted = equity(game, hands, work=1), equity(game, hands, work=PATIENT)
    assert (sampled.exact, counted.exact, sampled) == (False, True, equity(game, hands, work=1))
    assert abs(sampled.shares[0] - counted.shares[0]) < 3 * sampled.errors[0] < 0.01


def test_the_command_gives_fractions_or_decimals_with_their_errors(cli):
    seats = ("--seat", "Js 7d 4c 3s 2d", "--seat", "8h5d3h2s?")
    assert json.loads(cli("equity", "deuce-to-seven", *seats, "--json").stdout)["shares"] == ["25/43", "18/43"]
    assert "58.14%" in cli("equity", "deuce-to-seven", *seats).stdout
    estimate = json.loads(cli("equity", "badugi", "--seat", "????", "--seat", "????", "--json").stdout)
    assert not estimate["exact"]
    assert abs(float(estimate["shares"][0]) - 0.5) < 3 * estimate["standard_error"][0]


def test_a_pot_that_nobody_qualifies_for_is_nobody_s(cli):
    result = cli("equity", "trips-to-win", "--seat", "As Ad Kc Kh ?", "--seat", "Qs Qd 4c 4h 2s")
    assert "stays, 90.70% of the time" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("badugi --seat As2d3c4h", "2 to 10 seats"),
        ("badugi --seat As2d3c --seat ????", "--seat 1: A hand has 4 cards"),
        ("badugi --seat As??? --seat As???", "twice"),
        ("badugi --seat Jo??? --seat ????", "no joker"),
        ("badugi --seat ???? --seat Xx???", "--seat 2: 'xx' is not a card"),
        ("badugi --seat ???? --seat ???? --board As", "no cards"),
        ("badugi --seat ???? --seat ???? --exact", "too many ways"),
        ("badugi --seat ???? --seat ???? --high-low", "not a house option"),
        ("oma-draw" + " --seat ?????" * 10, "too few"),
        ("double-draw --seat ????? --seat ?????", "no pot"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, arguments, cause):
    result = cli("equity", *arguments.split())
    assert (result.exit_code, cause in result.stderr) == (1, True), result.stderr
