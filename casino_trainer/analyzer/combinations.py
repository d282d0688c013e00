"""A return table's Combinations column: each outcome's share of the equally likely deals, as a whole number."""

from collections.abc import Iterator
from math import comb, lcm, perm

from casino_trainer.analyzer.positions import BASE_BET
from casino_trainer.analyzer.solver import BetAnalysis
from casino_trainer.core.chance import Chance
from casino_trainer.engine.house.bet_paths import paths
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.table_rules import Rules

TIES_NOTE = "Rows other than the total depend on how ties between equally good plays are broken."
_MOST_CARDS, _CARDS_OF_A_COUP = 7, 6


def combinations(game: HouseGame, table: PayTable, name: str, bet: BetAnalysis) -> list[int] | None:
    """In step with the outcomes. None for an estimate, or where no count of deals makes them all whole."""
    if not bet.exact or not bet.outcomes:
        return None
    least = lcm(*(outcome.probability.denominator for outcome in bet.outcomes))
    total = next((total for total in _totals(game, table, name) if total and not total % least), None)
    return [int(outcome.probability * total) for outcome in bet.outcomes] if total else None


def depends_on_ties(game: HouseGame, name: str) -> bool:
    return bool(game.streets) and name == game.main_bet


def _totals(game: HouseGame, table: PayTable, name: str) -> Iterator[int]:
    cards = game.shuffler(Rules(table), Chance(0)).size
    if not depends_on_ties(game, name):
        yield from (comb(cards, used) for used in range(1, _MOST_CARDS + 1))
        yield perm(cards, _CARDS_OF_A_COUP)
    elif not game.situations:  # a hand that grows has no one count
        yield _deals(game, cards)


def _deals(game: HouseGame, cards: int) -> int:
    """Cards that come to light together are one combination. Draws of different sizes are weighted to one total."""
    total, cards = comb(cards, game.hand_size), cards - game.hand_size
    shown = (0, 0)
    for showing in (*game.streets, (game.board_size, game.dealer_size)):
        for before, now in zip(shown, showing, strict=True):
            total, cards = total * comb(cards, now - before), cards - (now - before)
        shown = showing
    unseen = {cards}
    for street in paths(game, BASE_BET).streets:
        sizes = {size for _, moves in street for move in moves if len(move.cards) > 1 for size in move.cards} | {0}
        total *= lcm(*(comb(left, size) for left in unseen for size in sizes))
        unseen = {left - size for left in unseen for size in sizes}
    return total
