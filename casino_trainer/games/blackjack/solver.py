"""Blackjack by the cards held, from a fresh shoe: the edge, advice, and a chart for the table's rules."""

from collections.abc import Sequence
from functools import cached_property

from casino_trainer.analyzer.side_returns import side_analyses
from casino_trainer.analyzer.solver import Analysis, CardPlay, StrategyCard, ValuedAction
from casino_trainer.core.progress import Progress
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.rigging import Policy
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.blackjack import plays
from casino_trainer.games.blackjack.box_bets import MAIN
from casino_trainer.games.blackjack.odds import advice, chart
from casino_trainer.games.blackjack.odds.hand_table import row_of
from casino_trainer.games.blackjack.odds.whole_shoe import WholeShoe
from casino_trainer.games.blackjack.posted_rules import posted
from casino_trainer.games.blackjack.totals import points

QUICK_TO_PREPARE = True


class Solver:
    def __init__(self, game: HouseGame, table: PayTable) -> None:
        self._game, self._table = game, table

    def analyze(self, progress: Progress) -> Analysis:
        return {MAIN: self._shoe.analysis(), **side_analyses(self._game, self._table)}

    def prepare(self, progress: Progress) -> None:
        self._shoe  # noqa: B018 (this works it out)

    def advise(self, position: Position, *, outcomes: bool = False) -> Sequence[ValuedAction]:
        return advice.options(self._shoe, position, outcomes)

    def strategy_card(self, progress: Progress) -> StrategyCard:
        return chart.make_card(self._shoe)

    def card_play(self, card: StrategyCard, position: Position) -> CardPlay | None:
        return chart.play_by(card, position)

    def best_play(self, hands: int, progress: Progress) -> Policy:
        """The play that `analyze` prices. Unlike `advise`, it plays a split hand with no eye on the others."""
        best = self._shoe.best
        wishes = {
            plays.SPLIT: best.splits,
            plays.SURRENDER: best.surrenders,
            plays.DOUBLE: best.doubles,
            plays.HIT: best.hits,
        }

        def play(position: Position) -> Action:
            if plays.offers(position):
                return Action(plays.DECLINE)
            cell = row_of(position.hands[position.active]), points(position.dealer[0]) - 1
            legal = [move.kind for move in plays.plays(position)]
            return Action(next((kind for kind in wishes if kind in legal and wishes[kind][cell]), plays.STAND))

        return play

    @cached_property
    def _shoe(self) -> WholeShoe:
        return WholeShoe(posted(self._table))
