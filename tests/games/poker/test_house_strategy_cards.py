"""The strategy cards of the games in `solver_kit`."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from casino_trainer.analyzer.figures import card_exceptions
from casino_trainer.analyzer.positions import position_from
from casino_trainer.core.cards import DECK, parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.progress import unwatched
from casino_trainer.engine.house import rigging
from casino_trainer.engine.wagers import Position
from casino_trainer.games import rules_for
from casino_trainer.games.ultimate_texas_holdem.holdem import card_rules
from casino_trainer.games.ultimate_texas_holdem.holdem.boards import (
    CARD_TYPES,
    TYPE_KEYS,
    Rivers,
    board_kinds,
    rankings,
)
from tests.solver_kit import CARIBBEAN, MISSISSIPPI, RIDE, THREE, ULTIMATE, odd_table, solved


@pytest.mark.parametrize(
    ("game", "first_line", "cost"),
    [
        (THREE, "Q-6-4 or better: play.", (0, 0)),
        (RIDE, "A pair of tens or better: let it ride.", (0, 0)),
        (MISSISSIPPI, "Any pair or better: bet 3×.", (0, 0)),
        (CARIBBEAN, "Any pair or better: raise.", (1e-9, 1e-5)),
        (ULTIMATE, "A pair (3 or higher): bet 4×.", (0.0024, 0.0025)),
    ],
)
def test_strategy_cards(game, first_line, cost):
    card = card_of(game)
    assert next(iter(card.sections.values()))[0].text == first_line
    assert cost[0] <= card.cost <= cost[1]
    assert bool(card.exceptions) == bool(card.cost)


@cache
def card_of(game):
    return solved(game)[0].strategy_card(unwatched)


@pytest.mark.parametrize("game", [THREE, RIDE, MISSISSIPPI, CARIBBEAN, ULTIMATE], ids=lambda game: game.id)
def test_the_covering_line_never_costs_more_than_the_worst_exception(game):
    solver, card, chance, lines = solved(game)[0], card_of(game), Chance(8), set()
    worst = card.exceptions[0].cost if card.exceptions else 0

    def by_card(position):
        play, options = solver.card_play(card, position), solver.advise(position)
        (value,) = (option.value for option in options if play.allows(option.action))
        assert options[0].value - value <= worst
        assert play.rule == card.sections[play.section][play.number - 1]
        lines.add(play[:2])
        return play.actions[0]

    rules = rules_for(game)
    for _ in range(40):
        rigging.deal(game, game.stakes(3, rules, chance), rules, chance, by_card)
    assert {section for section, _ in lines} == card.sections.keys()
    assert len(lines) > len(card.sections)


@pytest.mark.parametrize(
    ("game", "hand", "board", "dealer", "street", "text"),
    [
        (THREE, "Qs 6h 4d", "", "", 0, "Q-6-4 or better: play."),
        (THREE, "Qs 6h 3d", "", "", 0, "Anything else: fold."),
        (RIDE, "2s 7s Js", "4s", "", 1, "Four of one suit: let it ride."),
        (MISSISSIPPI, "2s 2h", "", "", 0, "Any pair or better: bet 3×."),
        (
            CARIBBEAN,
            "As Kh Jd 3c 2s",
            "",
            "3h",
            0,
            "A-K-J or better, when the dealer shows a rank that you hold: raise.",
        ),
        (ULTIMATE, "2s 2h", "", "", 0, "Anything else: check."),
        (ULTIMATE, "2s Ah", "", "", 0, "Ace with any card: bet 4×."),
        (ULTIMATE, "Ts 3s", "Ks 7s 2d", "", 1, "Four of one suit, with a 10 or higher of it in your hand: bet 2×."),
        (
            ULTIMATE,
            "Qs 4h",
            "Kd Kc 2s 9c 7d",
            "",
            2,
            "Fewer than 21 unseen cards would beat you by themselves: bet 1×.",
        ),
    ],
)
def test_the_line_that_covers_a_hand(game, hand, board, dealer, street, text):
    position = position_from(game, parse_cards(hand), board=parse_cards(board), dealer=parse_cards(dealer))
    play = solved(game)[0].card_play(card_of(game), position)
    assert (play.section, play.rule.text) == (list(card_of(game).sections)[street], text)


def test_an_exception_names_the_hand_the_better_play_and_the_loss():
    assert card_exceptions(ULTIMATE, card_of(ULTIMATE))[0] == (
        "On the river, line 3: with 7♠ 2♠ on a board of 8♠ 8♥ 8♦ 8♣ 2♣ it is better to bet 1×, "
        "by 1.49 times the Ante."
    )


@pytest.mark.parametrize("game", [RIDE, MISSISSIPPI], ids=lambda game: game.id)
def test_a_card_follows_its_table(game):
    solver, analysis = solved(game, odd_table(game, 1))
    card = solver.strategy_card(unwatched)
    assert card.sections != solved(game)[0].strategy_card(unwatched).sections
    assert 0 <= card.cost < abs(analysis["main"].expected) / 1000


def test_the_ultimate_card_is_costed_on_the_rules_that_it_prints():
    rivers = Rivers(board_kinds(5, 3), rankings(ULTIMATE.lines, ULTIMATE.qualifier))
    play, chance = card_rules.LaterLines(rivers).play(), Chance(5)
    for _ in range(300):
        cards = tuple(chance.sample(DECK, 7))
        hand, board = cards[:2], cards[2:]
        flop = Position(hand, {"ante": 1}, board=board[:3], street=1)
        bets = play.bets_flop(hand, np.array([sorted(card.code for card in board[:3])]))[0]
        assert bets == (ULTIMATE.rule_of_thumb(flop).kind == "bet_2x")
        suit, count = Counter(card.suit for card in board).most_common(1)[0]
        key = TYPE_KEYS[CARD_TYPES[suit if count > 2 else 4, [card.code for card in board]]].sum()
        kind = np.searchsorted(rivers.boards.keys, key)
        folds = play.folds(slice(kind, kind + 1), rivers.ahead(hand, board)[0])[0]
        assert folds == (ULTIMATE.rule_of_thumb(flop._replace(board=board, street=2)).kind == "fold")
