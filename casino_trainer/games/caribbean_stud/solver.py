"""Caribbean Stud: every hand and shown card, against the 163,185 ways to fill the dealer's hand."""

from collections.abc import Sequence
from itertools import cycle, repeat
from typing import Any, NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Flags, Floats, Ints, remembered_arrays
from casino_trainer.analyzer.card_plays import costliest_by_line, first_that_fits, with_exceptions
from casino_trainer.analyzer.rule_lists import FIRST_THAT_FITS, rule_list
from casino_trainer.analyzer.side_returns import side_analyses
from casino_trainer.analyzer.solver import Analysis, CardPlay, StrategyCard, ValuedAction
from casino_trainer.core.cards import ACE, DECK, JACK, KING, QUEEN, RANKS, TEN, Card, Cards, rank_plural, without
from casino_trainer.core.progress import Progress, stage, unwatched
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.rigging import Policy
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.caribbean_stud.rules import CaribbeanStud
from casino_trainer.games.poker.ranking.high import Category
from casino_trainer.games.poker.solving.dealer_counts import DealerCounts, stay_or_fold, suit_masks
from casino_trainer.games.poker.solving.rank_sets import (
    BITS,
    bits_in,
    cards_of,
    choose,
    counts_in,
    in_one_suit,
    strengths,
)
from casino_trainer.games.poker.solving.showdowns import Endings, Showdowns

_SECTION = "Five cards"


class _Decisions(NamedTuple):
    """Decisions differ by the hand's strength, its ranks in the shown card's suit, and that card's rank."""

    strength: Ints
    mask: Ints
    shown: Ints
    ways: Ints
    lines: Ints
    results: Ints
    raises: Flags


class Solver:
    def __init__(self, game: CaribbeanStud, table: PayTable) -> None:
        self._game, self._showdowns = game, Showdowns(game, table)
        self._raised = self._showdowns.moves(self._showdowns.opening, 0)["raise"]
        self._prepared: DealerCounts | None = None

    def analyze(self, progress: Progress) -> Analysis:
        decisions = self._decisions(progress)
        main = self._showdowns.analysis(self._endings(decisions, decisions.raises))
        progress(1)
        return {"main": main, **side_analyses(self._game, self._showdowns.table)}

    def prepare(self, progress: Progress) -> None:
        self._dealer_counts(progress)
        progress(1)

    def advise(self, position: Position, *, outcomes: bool = False) -> Sequence[ValuedAction]:
        dealer, shown = self._dealer_counts(unwatched), position.dealer[0]
        strength = dealer.strength(position.hand)
        results = dealer.results(strength, suit_masks(position.hand)[shown.suit])[:, shown.rank - 2]
        return stay_or_fold(self._showdowns, dealer.line_of[strength], results, outcomes=outcomes)

    def best_play(self, hands: int, progress: Progress) -> Policy:
        def work() -> tuple[Ints, Floats]:
            decisions = self._decisions(progress)
            kinds, kind = np.unique(
                decisions.strength.astype(np.int64) << len(RANKS) | decisions.mask, return_inverse=True
            )
            return kinds, np.bincount(kind, decisions.raises * BITS[decisions.shown])

        kinds, ranks = remembered_arrays("plays", self._showdowns.table, work)
        # By strength and mask, the shown ranks against which the hand raises, as bits.
        raises = dict(zip(kinds.tolist(), ranks.astype(int).tolist(), strict=True))
        strength_of = {hand: strength for strength, hand in enumerate(strengths(self._game.hand_size)[0])}

        def play(position: Position) -> Action:
            hand, shown = position.hand, position.dealer[0]
            kind = strength_of[self._game.rank(hand)] << len(RANKS) | suit_masks(hand)[shown.suit]
            return Action("raise" if raises[kind] >> shown.rank - 2 & 1 else "fold")

        return play

    def strategy_card(self, progress: Progress) -> StrategyCard:
        decisions, dealer = self._decisions(stage(progress, 0, 0.5)), self._dealer_counts(unwatched)
        over_folding = np.array(self._showdowns.nets(self._raised), np.float64) - float(self._showdowns.fold)
        gain = sum(
            nets[decisions.lines] * counts for nets, counts in zip(over_folding.T, decisions.results, strict=True)
        )
        gain = gain / dealer.total
        weighted = gain * decisions.ways / decisions.ways.sum()
        # The card takes no notice of suits.
        rows = decisions.strength * 13 + decisions.shown
        regret = np.array(
            [np.bincount(rows, np.maximum(sign * weighted, 0), len(dealer.hands) * 13) for sign in (-1, 1)]
        )
        ways = np.bincount(rows, decisions.ways, regret.shape[1])
        progress(0.7)

        def example(row: int) -> Cards:
            hand = cards_of(_ranks(dealer, row // 13), suited=bool(dealer.is_flush[row // 13]))
            return *hand, next(card for card in without(DECK, hand) if card.rank == RANKS[row % 13])

        conditions, plays = (
            _conditions(dealer.hands, counts_in(dealer.keys) > 0),
            {"raise": "raise", "fold": "fold"},
        )
        rules, deciding = rule_list(conditions, plays, regret.T.astype(float), ways / ways.sum(), example)
        progress(0.9)
        raises = np.array([rule.kind == "raise" for rule in rules])[deciding[rows]]
        best, by_card = (
            self._showdowns.value(self._endings(decisions, each)) for each in (decisions.raises, raises)
        )
        notes = (FIRST_THAT_FITS, "The sixth card of each example is the dealer's.")
        worst = costliest_by_line(deciding[rows], np.where(raises, -gain, gain))
        progress(1)
        suspects = (self._position(decisions, row) for row in worst)
        return with_exceptions(StrategyCard({_SECTION: rules}, best - by_card, notes), self, suspects)

    def card_play(self, card: StrategyCard, position: Position) -> CardPlay:
        held = np.isin(RANKS, [each.rank for each in position.hand])
        conditions = _conditions([self._game.rank(position.hand)], held[None])
        return first_that_fits(
            card, _SECTION, lambda text: bool(conditions[text][RANKS.index(position.dealer[0].rank)])
        )

    def _position(self, decisions: _Decisions, row: int) -> Position:
        """One of the deals that a decision stands for, with the dealer showing a spade."""
        dealer, strength = self._dealer_counts(unwatched), decisions.strength[row]
        ranks, in_spades = _ranks(dealer, strength), bits_in(decisions.mask[row])
        other_suits = repeat(0) if dealer.is_flush[strength] else cycle(range(3))
        hand = tuple(
            Card(rank, 3 if in_spades[RANKS.index(rank)] and rank not in ranks[:place] else next(other_suits))
            for place, rank in enumerate(ranks)
        )
        return Position(hand, dict(self._showdowns.opening), dealer=(Card(RANKS[decisions.shown[row]], 3),))

    def _dealer_counts(self, progress: Progress) -> DealerCounts:
        self._prepared = self._prepared or DealerCounts(self._game, progress)
        return self._prepared

    def _decisions(self, progress: Progress) -> _Decisions:
        dealer = self._dealer_counts(stage(progress, 0, 0.5))
        strength, mask = in_one_suit(dealer.keys, range(6))
        counts = counts_in(dealer.keys)[strength]
        five_ranks = counts.max(axis=1) == 1
        flushes = five_ranks * np.select([mask == 0, np.bitwise_count(mask) == 5], [3, 1])
        ways = 4 * np.where(dealer.is_flush[strength], flushes, choose(3, counts - bits_in(mask)) - flushes)
        progress(0.6)
        hand, shown = np.nonzero((bits_in(mask) == 0) & (ways > 0)[:, None])
        results = dealer.results(strength, mask)[:, hand, shown]
        progress(0.8)
        lines = dealer.line_of[strength[hand]]
        raises = self._showdowns.worth_staying(self._raised, lines, results)
        progress(0.9)
        return _Decisions(strength[hand], mask[hand], shown, ways[hand], lines, results, raises)

    def _endings(self, decisions: _Decisions, raises: Flags) -> Endings:
        return self._showdowns.stayed_or_folded(
            self._raised, decisions.lines, decisions.results, raises, decisions.ways
        )


def _ranks(dealer: DealerCounts, strength: int) -> list[int]:
    ranks: list[int] = np.repeat(np.array(RANKS), counts_in(np.asarray(dealer.keys[strength])))[::-1].tolist()
    return ranks


def _conditions(hands: Sequence[Any], matched: Flags) -> dict[str, Flags]:
    """What a card may say about each ranked hand and shown rank. `matched` is [hand, rank] -> is it held?"""
    category = np.array([hand.category for hand in hands])[:, None]
    top, second, third, fourth = np.array([(*hand.ranks, 0, 0, 0)[:4] for hand in hands]).T[..., None]
    shown = np.array(RANKS)
    ace_king = (category == Category.HIGH_CARD) & (top == ACE) & (second == KING)
    conditions = {"Any pair or better": category >= Category.PAIR, "Ace-king": ace_king}
    for rank in RANKS[1:]:
        conditions[f"A pair of {rank_plural(rank)} or better"] = (category > Category.PAIR) | (
            (category == Category.PAIR) & (top >= rank)
        )
    conditions["A pair, when the dealer shows no higher card"] = (category == Category.PAIR) & (top >= shown)
    dealer_shows = {
        "": shown > 0,
        ", when the dealer shows a rank that you hold": matched,
        ", when the dealer shows a queen or lower that you hold": matched & (shown <= QUEEN),
        ", when the dealer shows an ace or a king": shown >= KING,
        ", when the dealer shows a card below your fourth highest": shown < fourth,
    }
    for rank in (0, QUEEN, JACK, TEN):
        held = f"A-K-{Card(rank, 0).pip} or better" if rank else "Ace-king"
        conditions |= {held + when: ace_king & (third >= rank) & fits for when, fits in dealer_shows.items()}
    return {text: np.broadcast_to(fits, matched.shape).ravel() for text, fits in conditions.items()}
