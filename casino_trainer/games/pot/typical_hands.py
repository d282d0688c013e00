"""Hands dealt at random and drawn to by rule of thumb: what a rival is likely to hold. They are seeded."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from casino_trainer.core.cards import Cards, deck, without
from casino_trainer.core.chance import Chance
from casino_trainer.games.pot.draw_habits import discards
from casino_trainer.games.pot.goals import Goal
from casino_trainer.games.pot.pot_rules import PotRules


class Played(NamedTuple):
    hands: tuple[Cards, ...]  # before each draw, and at the end
    thrown: tuple[Cards, ...]  # on each draw
    kept: Cards  # on the last draw


def played_out(goal: Goal, hand: Cards, board: Cards, most: int, runs: Sequence[Cards]) -> Played:
    """`runs` are the cards that wait at each draw."""
    hands, throws, kept = [hand], [], hand
    for made, run in enumerate(runs):
        thrown = discards(goal, hand, board, most, len(runs) - made)
        kept = without(hand, thrown)
        hand = (*kept, *[card for card in run if card not in hand][: len(thrown)])
        hands.append(hand)
        throws.append(thrown)
    return Played(tuple(hands), tuple(throws), kept)


def typical_hands(
    game: PotRules, goal: Goal, most: int, draws: int, count: int, held: Cards = (), board: Cards = ()
) -> list[Played]:
    """Each starts with the `held` cards."""
    return _hands(game.jokers, game.hand_size, goal, most, draws, count, held, board)


@lru_cache(maxsize=24)  # games that differ only in their betting share these
def _hands(
    jokers: int, size: int, goal: Goal, most: int, draws: int, count: int, held: Cards, board: Cards
) -> list[Played]:
    chance, stub = Chance("typical hands"), without(deck(jokers), held + board)
    dealt, found = size - len(held), []
    for _ in range(count):
        cards = tuple(chance.sample(stub, dealt + most * draws))
        runs = [cards[dealt + made * most : dealt + (made + 1) * most] for made in range(draws)]
        found.append(played_out(goal, held + cards[:dealt], board, most, runs))
    return found
