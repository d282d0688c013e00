"""High Card Flush: each of 6,009,159 kinds of hand, against all of the dealer's 45,379,620."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Ints
from casino_trainer.analyzer.card_plays import first_that_fits, with_exceptions
from casino_trainer.analyzer.payouts import Bets, best_first
from casino_trainer.analyzer.side_returns import side_analyses
from casino_trainer.analyzer.solver import Analysis, CardPlay, Edition, StrategyCard, ValuedAction
from casino_trainer.core.cards import Cards
from casino_trainer.core.progress import Progress
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.rigging import Policy
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.high_card_flush import card_lines
from casino_trainer.games.high_card_flush.card_lines import SECTION, ThreeSuited
from casino_trainer.games.high_card_flush.dealer_flushes import (
    DEALER_HANDS,
    SHAPES,
    Hands,
    every_hand,
    place_of,
    results,
)
from casino_trainer.games.high_card_flush.flushes import HAND_SIZE, by_suit
from casino_trainer.games.high_card_flush.rules import HighCardFlush
from casino_trainer.games.poker.solving.showdowns import RESULTS, Endings, Showdowns

QUICK_TO_PREPARE = True


class _Plays(NamedTuple):
    """What a flush of one length may do, the most money first. The last is the fold."""

    kinds: Sequence[str]
    bets: Sequence[Bets | None]
    nets: Ints  # [play, result]; every pay in the main game is whole


class Solver:
    def __init__(self, game: HighCardFlush, table: PayTable) -> None:
        self._game, self._showdowns = game, Showdowns(game, table)
        self._plays: dict[int, _Plays] = {}

    def analyze(self, progress: Progress) -> Analysis:
        endings: Endings = {}
        for hands, plays, counts in self._every_hand(progress):
            best = (plays.nets @ counts).argmax(axis=0)
            for play, bets in enumerate(plays.bets):
                tally = self._tally(hands.shape[0], counts @ (hands.ways * (best == play)))
                endings[bets] = endings.get(bets, 0) + tally
        return {"main": self._showdowns.analysis(endings), **side_analyses(self._game, self._showdowns.table)}

    def prepare(self, progress: Progress) -> None:
        progress(1)

    def advise(self, position: Position, *, outcomes: bool = False) -> Sequence[ValuedAction]:
        plays, counts = self._one_hand(position.hand)
        tally = self._tally(len(by_suit(position.hand)[0]), counts)
        return best_first(
            self._showdowns.option(kind, {bets: tally}, outcomes=outcomes)
            for kind, bets in zip(plays.kinds, plays.bets, strict=True)
        )

    def best_play(self, hands: int, progress: Progress) -> Policy:
        def play(position: Position) -> Action:
            plays, counts = self._one_hand(position.hand)
            return Action(plays.kinds[(plays.nets @ counts).argmax()])

        return play

    def strategy_card(self, progress: Progress) -> StrategyCard:
        return self._card(progress, "full")

    def beginner_card(self, progress: Progress) -> StrategyCard:
        return self._card(progress, "beginner")

    def card_play(self, card: StrategyCard, position: Position) -> CardPlay:
        return first_that_fits(card, SECTION, lambda condition: card_lines.fits(condition, position.hand))

    def _card(self, progress: Progress, edition: Edition) -> StrategyCard:
        """Every card raises the most with four suited or more, and folds two. Only three suited is searched."""
        three_suited, lost, deals = ThreeSuited(), 0, 0
        for hands, plays, counts in self._every_hand(progress):
            values = plays.nets @ counts
            by_card = values[0 if hands.shape[0] > 3 else -1]
            lost += int((values.max(axis=0) - by_card) @ hands.ways)
            deals += int(hands.ways.sum()) * DEALER_HANDS
            if hands.shape[0] == 3:
                three_suited.add(hands, values[0] - values[-1])
        rules, gained, suspects = three_suited.card(edition)
        card = StrategyCard({SECTION: rules}, Fraction(lost - gained, deals), card_lines.NOTES, edition=edition)
        return with_exceptions(card, self, (Position(hand, dict(self._showdowns.opening)) for hand in suspects))

    def _every_hand(self, progress: Progress) -> Iterator[tuple[Hands, _Plays, Ints]]:
        for done, shape in enumerate(SHAPES):
            for hands in every_hand(shape):
                progress((done / len(SHAPES)) ** 3)  # the flattest shapes come last, and are by far the most
                yield hands, self._plays_with(hands.cards(0)), results(shape, hands.suits, self._game.qualifier)
        progress(1)

    def _one_hand(self, hand: Cards) -> tuple[_Plays, Ints]:
        suits = [[card.rank for card in suit] for suit in (*by_suit(hand), (), (), ())[:4]]
        counts = results(tuple(map(len, suits)), list(map(place_of, suits)), self._game.qualifier)
        return self._plays_with(hand), counts

    def _plays_with(self, hand: Cards) -> _Plays:
        if (length := len(by_suit(hand)[0])) not in self._plays:
            showdowns = self._showdowns
            allowed = {move.kind for move in self._game.moves(Position(hand, dict(showdowns.opening)))}
            moves = showdowns.moves(showdowns.opening, 0).items()
            bets = {kind: None if kind == "fold" else after for kind, after in moves if kind in allowed}
            nets = np.array([showdowns.nets(each)[HAND_SIZE - length] for each in bets.values()], np.int64)
            self._plays[length] = _Plays(list(bets), list(bets.values()), nets)
        return self._plays[length]

    def _tally(self, length: int, counts: Ints) -> Ints:
        tally = np.zeros((len(self._game.lines), len(RESULTS)), np.int64)
        tally[HAND_SIZE - length] = counts
        return tally
