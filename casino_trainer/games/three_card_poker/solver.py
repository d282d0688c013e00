"""Three Card Poker: each of the 22,100 hands against the dealer's 18,424."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

import numpy as np

from casino_trainer.analyzer.arrays import Flags, Ints
from casino_trainer.analyzer.card_plays import first_that_fits, with_exceptions
from casino_trainer.analyzer.side_returns import side_analyses
from casino_trainer.analyzer.solver import Analysis, CardPlay, Rule, StrategyCard, ValuedAction
from casino_trainer.core.cards import DECK, Cards, parse_cards, spell
from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.rigging import Policy
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.poker.solving.dealer_counts import DealerCounts, stay_or_fold, suit_masks
from casino_trainer.games.poker.solving.rank_sets import (
    BITS,
    KEYS,
    bits_in,
    cards_of,
    rank_sets,
    strengths,
)
from casino_trainer.games.poker.solving.showdowns import Endings, Showdowns
from casino_trainer.games.three_card_poker.rules import ThreeCardPoker

QUICK_TO_PREPARE = True
_SECTION = "Three cards"


class Solver:
    def __init__(self, game: ThreeCardPoker, table: PayTable) -> None:
        self._game, self._showdowns = game, Showdowns(game, table)
        self._played = self._showdowns.moves(self._showdowns.opening, 0)["play"]

    def analyze(self, progress: Progress) -> Analysis:
        progress(0)
        main = self._showdowns.analysis(self._endings(self._best_plays()))
        progress(0.5)
        analysis = {"main": main, **side_analyses(self._game, self._showdowns.table)}
        progress(1)
        return analysis

    def prepare(self, progress: Progress) -> None:
        _ = self._dealer_counts
        progress(1)

    def advise(self, position: Position, *, outcomes: bool = False) -> Sequence[ValuedAction]:
        strength = self._dealer_counts.strength(position.hand)
        results = self._results(np.array([strength]), np.array([suit_masks(position.hand)]))
        return stay_or_fold(
            self._showdowns, self._dealer_counts.line_of[strength], results[:, 0], outcomes=outcomes
        )

    def best_play(self, hands: int, progress: Progress) -> Policy:
        actions = Action("fold"), Action("play")
        plays: dict[Cards, bool] = dict(zip(combinations(DECK, 3), self._best_plays().tolist(), strict=True))
        return lambda position: actions[plays[tuple(sorted(position.hand))]]

    def strategy_card(self, progress: Progress) -> StrategyCard:
        best, strength = self._best_plays(), self._every_hand[0]
        least = int(strength[best].min())
        played, folded = (
            cards_of(self._dealer_counts.hands[hand].ranks, suited=False) for hand in (least, least - 1)
        )
        rules = (
            Rule(f"{'-'.join(card.pip for card in played)} or better: play.", spell(played), spell(played), "play"),
            Rule("Anything else: fold.", spell(folded), kind="fold"),
        )
        value, by_card = (self._showdowns.value(self._endings(plays)) for plays in (best, strength >= least))
        progress(1)
        wrong = np.flatnonzero(best != (strength >= least))
        hands = list(combinations(DECK, 3))
        suspects = (Position(hands[hand], dict(self._showdowns.opening)) for hand in wrong)
        return with_exceptions(StrategyCard({_SECTION: rules}, value - by_card), self, suspects)

    def card_play(self, card: StrategyCard, position: Position) -> CardPlay:
        rank = self._game.rank
        return first_that_fits(card, _SECTION, lambda least: rank(position.hand) >= rank(parse_cards(least)))

    @cached_property
    def _dealer_counts(self) -> DealerCounts:
        return DealerCounts(self._game, unwatched)

    @cached_property
    def _every_hand(self) -> tuple[Ints, Ints]:
        """Each hand's strength, and its counts by result."""
        ranks, suits = np.divmod(np.array(list(combinations(range(52), 3))), 4)
        masks = np.array([(BITS[ranks] * (suits == suit)).sum(axis=1) for suit in range(4)]).T
        _, plain, suited = strengths(3)
        strength = np.maximum(
            plain[np.searchsorted(rank_sets(3), KEYS[ranks].sum(axis=1))], suited[masks].max(axis=1)
        )
        # Hands that differ only in the names of their suits are counted once.
        _, examples, kind = np.unique(
            np.sort(masks) @ (1 << 13 * np.arange(4)), return_index=True, return_inverse=True
        )
        return strength, self._results(strength[examples], masks[examples])[:, kind]

    def _results(self, strength: Ints, masks: Ints) -> Ints:
        # Each of the dealer's hands is met three times, once by each of its cards.
        by_card = self._dealer_counts.results(strength[:, None], masks) * (1 - bits_in(masks))
        results: Ints = by_card.sum(axis=(2, 3)) // 3
        return results

    def _best_plays(self) -> Flags:
        strength, results = self._every_hand
        return self._showdowns.worth_staying(self._played, self._dealer_counts.line_of[strength], results)

    def _endings(self, plays: Flags) -> Endings:
        strength, results = self._every_hand
        return self._showdowns.stayed_or_folded(self._played, self._dealer_counts.line_of[strength], results, plays)
