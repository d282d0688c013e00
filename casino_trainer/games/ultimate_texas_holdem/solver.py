"""Ultimate Texas Hold'em: every starting hand, flop, river and dealer's hand."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Ints, remembered_arrays
from casino_trainer.analyzer.card_plays import first_that_fits, play_of_line, with_exceptions
from casino_trainer.analyzer.payouts import best_first
from casino_trainer.analyzer.side_returns import side_analyses
from casino_trainer.analyzer.solver import Analysis, CardPlay, StrategyCard, ValuedAction
from casino_trainer.core.progress import Progress, stage, unwatched
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.rigging import Policy
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.poker.solving.showdowns import Endings, by_result, tally
from casino_trainer.games.ultimate_texas_holdem.holdem.boards import (
    DEALER_HANDS,
    BoardKinds,
    Rankings,
    Rivers,
    board_kinds,
    rankings,
)
from casino_trainer.games.ultimate_texas_holdem.holdem.card_exceptions import suspects
from casino_trainer.games.ultimate_texas_holdem.holdem.card_rules import (
    FLOP_RULES,
    NOTES,
    RIVER_RULES,
    SECTIONS,
    LaterLines,
    first_section,
)
from casino_trainer.games.ultimate_texas_holdem.holdem.hole_cards import (
    DEALS,
    BestPlays,
    HoleCardTallies,
    start_number,
)
from casino_trainer.games.ultimate_texas_holdem.holdem.prices import Prices
from casino_trainer.games.ultimate_texas_holdem.rules import UltimateTexasHoldem


class _Solution(NamedTuple):
    tallies: Ints  # by starting hand
    plays: BestPlays


class Solver:
    def __init__(self, game: UltimateTexasHoldem, table: PayTable) -> None:
        self._game, self._table, self._prices = game, table, Prices(game, table)
        self._solution: _Solution | None = None
        self._first_advice: dict[tuple[int, bool], Sequence[ValuedAction]] = {}

    def analyze(self, progress: Progress) -> Analysis:
        analysis = {"main": self._prices.analysis(self._whole_game(self._solved(progress).tallies)[0])}
        analysis |= side_analyses(self._game, self._table)
        progress(1)
        return analysis

    def prepare(self, progress: Progress) -> None:
        def work() -> list[Ints]:
            tallies, plays = self._solved(progress)
            return [tallies, *plays, *self._rivers.boards, *self._rivers.ranking]

        arrays = remembered_arrays("starts", self._table, work)
        self._solution = _Solution(arrays[0], BestPlays(*arrays[1:3]))
        self._rivers = Rivers(BoardKinds(*arrays[3:7]), Rankings(*arrays[7:]))
        progress(1)

    def advise(self, position: Position, *, outcomes: bool = False) -> Sequence[ValuedAction]:
        if position.board:
            return self._options(self._late_endings(position), outcomes)
        if self._solution is None:
            self.prepare(unwatched)
        asked = start_number(position.hand), outcomes
        if asked not in self._first_advice:
            self._first_advice[asked] = self._options(
                self._first_endings(self._solved(unwatched).tallies[asked[0]]), outcomes
            )
        return self._first_advice[asked]

    def best_play(self, hands: int, progress: Progress) -> Policy:
        self.prepare(progress)
        plays = self._solved(unwatched).plays

        def play(position: Position) -> Action:
            hand, board = position.hand, position.board
            if not board:
                return self.advise(position)[0].action
            if len(board) == 3:
                return Action("bet_2x" if plays.bets_flop(hand, board) else "check")
            return Action("fold" if plays.folds_river(hand, board, self._rivers) else "bet_1x")

        return play

    def strategy_card(self, progress: Progress) -> StrategyCard:
        self.prepare(stage(progress, 0, 0.4))
        best = self._whole_game(self._solved(unwatched).tallies)[0]
        tallies, lines = HoleCardTallies(self._rivers, self._prices), self._later_lines
        by_card, big = self._whole_game(tallies.tallies(stage(progress, 0.4, 0.8), lines.play()))
        rules = (first_section(big), FLOP_RULES, RIVER_RULES)
        cost = self._prices.value(best) - self._prices.value(by_card)
        card = StrategyCard(dict(zip(SECTIONS, rules, strict=True)), cost, NOTES)
        card = with_exceptions(card, self, suspects(tallies, self._rivers, lines, big, stage(progress, 0.8, 1)))
        progress(1)
        return card

    def card_play(self, card: StrategyCard, position: Position) -> CardPlay:
        hand, board, section = position.hand, position.board, SECTIONS[position.street]
        if not board:
            return first_that_fits(card, section, lambda hands: str(start_number(hand)) in hands.split())
        if len(board) == 3:
            places = self._later_lines.flop(hand, np.array([sorted(each.code for each in board)]))
        else:
            kind = int(self._rivers.kinds_ahead(hand, board)[0][0])
            places = self._later_lines.river(slice(kind, kind + 1), self._rivers.ahead(hand, board)[0])
        return play_of_line(card, section, int(places[0]))

    @cached_property
    def _later_lines(self) -> LaterLines:
        return LaterLines(self._rivers)

    @cached_property
    def _rivers(self) -> Rivers:
        return Rivers(board_kinds(5, 3), rankings(self._prices.lines, self._game.qualifier))

    def _solved(self, progress: Progress) -> _Solution:
        if self._solution is None:
            progress(0)
            hole_cards = HoleCardTallies(self._rivers, self._prices)
            self._solution = _Solution(hole_cards.tallies(progress), hole_cards.plays_made())
        return self._solution

    def _options(self, choices: dict[str, Endings], outcomes: bool) -> list[ValuedAction]:
        return best_first(
            self._prices.option(kind, endings, outcomes=outcomes) for kind, endings in choices.items()
        )

    def _first_endings(self, tallies: Ints) -> dict[str, Endings]:
        prices, (every, flop_bet) = self._prices, tallies
        checked = {prices.flop_bet: flop_bet.sum(axis=0), **prices.after_check(every - flop_bet)}
        moves = prices.moves(prices.opening, 0)
        return {kind: checked if kind == "check" else {bets: every.sum(axis=0)} for kind, bets in moves.items()}

    def _late_endings(self, position: Position) -> dict[str, Endings]:
        prices, size = self._prices, len(self._prices.lines)
        strength, lower, at_most, short = self._rivers.ahead(position.hand, position.board)
        lines, results = self._rivers.ranking.line_of[strength], by_result(lower, at_most, short, DEALER_HANDS)
        tallies = tally(lines + size * prices.folds(lines, results), results, 2 * size).reshape(2, size, -1)
        every = tallies[0] + tallies[1]
        if len(position.board) == 3:
            return {"bet_2x": {prices.flop_bet: every}, "check": prices.after_check(tallies)}
        return {"bet_1x": {prices.river_bet: every}, "fold": {None: every}}

    def _whole_game(self, tallies: Ints) -> tuple[Endings, list[bool]]:
        """What comes of the best first decision with every hand, and whether that decision is to bet.

        Three Antes is never best: with an edge four is better, and without one so is checking and betting two.
        """
        total: Endings = defaultdict(lambda: np.zeros_like(tallies[0, 0, 0]))
        big = []
        for deals, hand in zip(DEALS, tallies, strict=True):
            choices = self._first_endings(hand)
            big.append(self._prices.value(choices["bet_4x"]) >= self._prices.value(choices["check"]))
            for bets, counts in choices["bet_4x" if big[-1] else "check"].items():
                total[bets] += deals * counts
        return total, big
