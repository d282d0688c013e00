"""Four Card Poker: every hand and shown card, against the 1,370,754 ways to fill the dealer's hand."""

from bisect import bisect_left

from casino_trainer.analyzer.arrays import Flags
from casino_trainer.core.cards import ACE, JACK, KING, QUEEN, RANKS, rank_name, rank_plural
from casino_trainer.games.poker.four_card.dealer_hands import ranked_hands
from casino_trainer.games.poker.four_card.solver import FourCardSolver, Sights
from casino_trainer.games.poker.ranking.four_card import FourCardCategory, FourCardHand

QUICK_TO_PREPARE = True
_LEAST = {
    "Two pair": FourCardHand(FourCardCategory.TWO_PAIR, ()),
    **{f"A pair of {rank_plural(rank)}": FourCardHand(FourCardCategory.PAIR, (rank,)) for rank in RANKS},
    "A-K-Q": FourCardHand(FourCardCategory.HIGH_CARD, (ACE, KING, QUEEN)),
    "A-K-J": FourCardHand(FourCardCategory.HIGH_CARD, (ACE, KING, JACK)),
}


class Solver(FourCardSolver):
    notes = ("“Or better” takes in every higher hand.", "The sixth card of each example is the dealer's.")

    def conditions(self, sights: Sights) -> dict[str, Flags]:
        strength, shown, matched = sights
        dealer_shows = {
            "": shown > 0,
            ", when the dealer shows a rank that you hold": matched,
            ", when the dealer shows a two": shown == RANKS[0],
            **{f", when the dealer shows no higher than {rank_name(rank)}": shown <= rank for rank in RANKS[1:-1]},
        }
        held = {f"{text} or better": strength >= bisect_left(ranked_hands(), hand) for text, hand in _LEAST.items()}
        return {text + when: has & fits for when, fits in dealer_shows.items() for text, has in held.items()}
