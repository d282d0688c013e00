"""Crazy 4 Poker: every hand, against the dealer's 1,533,939."""

from functools import cache

from casino_trainer.analyzer.arrays import Flags
from casino_trainer.core.cards import Card, rank_plural
from casino_trainer.games.poker.four_card.dealer_hands import ranked_hands
from casino_trainer.games.poker.four_card.solver import FourCardSolver, Sights
from casino_trainer.games.poker.ranking.four_card import FourCardCategory

QUICK_TO_PREPARE = True


class Solver(FourCardSolver):
    notes = ("Only your best four cards count. “Or better” takes in every higher hand.",)

    def conditions(self, sights: Sights) -> dict[str, Flags]:
        return {text: sights.strength >= least for text, least in _thresholds().items()}


@cache
def _thresholds() -> dict[str, int]:
    """The least strength of each pair, and then of each high-card hand."""
    pairs: dict[str, int] = {}
    high_cards = {}
    for strength, (category, ranks) in enumerate(ranked_hands()):
        if category is FourCardCategory.PAIR:
            pairs.setdefault(f"A pair of {rank_plural(ranks[0])} or better", strength)
        elif category is FourCardCategory.HIGH_CARD:
            high_cards[f"{'-'.join(Card(rank, 0).pip for rank in ranks)} or better"] = strength
    return pairs | high_cards
