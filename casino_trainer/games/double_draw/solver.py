"""Double Draw Poker, solved exactly for any pay table.

Among plays of equal value the solver draws the fewest cards, and folds last. Of equal first draws it then keeps the
highest cards; of equal second draws it takes the one with the best chance of the highest hand.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from casino_trainer.analyzer.cache import remembered
from casino_trainer.analyzer.card_plays import with_exceptions
from casino_trainer.analyzer.solver import (
    Analysis,
    BetAnalysis,
    CardPlay,
    Edition,
    Outcome,
    StrategyCard,
    ValuedAction,
)
from casino_trainer.core.progress import Progress, stage
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.rigging import Policy
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.double_draw.draws.first_draw import first_draws
from casino_trainer.games.double_draw.draws.holds import FOLD
from casino_trainer.games.double_draw.draws.pays import ENDINGS, FOLD_FIRST, Pays, certain
from casino_trainer.games.double_draw.draws.second_draw import SecondDraw
from casino_trainer.games.double_draw.draws.second_draw_order import SecondDrawOrder, best_orders
from casino_trainer.games.double_draw.draws.starting_hands import starting_hands
from casino_trainer.games.double_draw.draws.whole_game import WholeGame

QUICK_TO_PREPARE = True
_WORTH_SOLVING_ALL = 150  # hands


class Solver:
    def __init__(self, game: HouseGame, table: PayTable) -> None:
        self._table, self._pays = table, Pays(game, table)
        self._second_draw = SecondDraw(self._pays)

    def analyze(self, progress: Progress) -> Analysis:
        pays = self._pays
        game = WholeGame(self._orders, keep=True)
        choices = game.best_choices(pays, stage(progress, 0, 0.7))
        ways = game.endings(np.arange(len(choices)), choices, starting_hands().deals, stage(progress, 0.7, 1))
        chances = [Fraction(count, sum(ways)) for count in ways]
        wager = sum(map(Fraction.__mul__, chances, pays.stakes, strict=True), Fraction())
        return {"main": BetAnalysis(tuple(map(Outcome, ENDINGS, pays.nets, chances, strict=True)), wager)}

    def prepare(self, progress: Progress) -> None:
        _ = self._orders
        progress(1)

    def advise(self, position: Position, *, outcomes: bool = False) -> Sequence[ValuedAction]:
        plays: Iterable[tuple[Action, list[int]]]
        if position.street:
            plays = self._second_draw.ranked(position.hand, position.discards)
        else:
            plays = [*first_draws(position.hand, self._orders), (FOLD, certain(FOLD_FIRST))]
        pays = self._pays
        options = (
            ValuedAction(action, pays.value(ways), pays.outcomes(ways) if outcomes else ())
            for action, ways in plays
        )
        return sorted(options, key=lambda option: option.value, reverse=True)

    def best_play(self, hands: int, progress: Progress) -> Policy:
        chosen = None
        if hands > _WORTH_SOLVING_ALL:
            # Through the cache, a second simulation of a table begins at once.
            choices = remembered("first-draws", self._table, partial(self._best_choices, progress))
            chosen = starting_hands().playing(choices)

        def play(position: Position) -> Action:
            if position.street:
                return self._second_draw.best(position.hand, position.discards)
            return chosen(position.hand) if chosen else self.advise(position)[0].action

        return play

    def strategy_card(self, progress: Progress) -> StrategyCard:
        return self._card("full", progress)

    def beginner_card(self, progress: Progress) -> StrategyCard:
        return self._card("beginner", progress)

    def card_play(self, card: StrategyCard, position: Position) -> CardPlay:
        from casino_trainer.games.double_draw.draws.card_reading import card_play  # only cards need it

        return card_play(card, position)

    def _best_choices(self, progress: Progress) -> bytes:
        return WholeGame(self._orders).best_choices(self._pays, progress).astype(np.uint8).tobytes()

    def _card(self, edition: Edition, progress: Progress) -> StrategyCard:
        from casino_trainer.games.double_draw.draws.card_making import card_strategy  # only cards need it

        strategy = card_strategy(self._pays, self._orders, progress, edition)
        return with_exceptions(strategy.card, self, strategy.suspects, {"draw": "stand pat"})

    @cached_property
    def _orders(self) -> list[SecondDrawOrder]:
        return best_orders(self._pays)
