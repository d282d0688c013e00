"""Pai Gow Poker: exact advice on any hand, exact Fortune, and an estimate of the house way against itself."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt

import numpy as np

from casino_trainer.analyzer.cache import remembered
from casino_trainer.analyzer.payouts import Payouts, best_first
from casino_trainer.analyzer.side_returns import side_analyses
from casino_trainer.analyzer.solver import (
    Analysis,
    BetAnalysis,
    CardPlay,
    Outcome,
    Rule,
    StrategyCard,
    ValuedAction,
)
from casino_trainer.core.cards import deck
from casino_trainer.core.chance import Chance
from casino_trainer.core.progress import Progress, stage, unwatched
from casino_trainer.engine.game import Action
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.rigging import Policy
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.games.pai_gow_poker import house_way_words as words
from casino_trainer.games.pai_gow_poker.hands import HAND_SIZE, arranged
from casino_trainer.games.pai_gow_poker.house_way import RULES, by_house_way, right_fronts, settings, way_at
from casino_trainer.games.pai_gow_poker.odds.hand_classes import all_classes
from casino_trainer.games.pai_gow_poker.odds.showdowns import DealerSettings, sample_showdowns, set_strengths
from casino_trainer.games.pai_gow_poker.rules import SET
from casino_trainer.games.pai_gow_poker.showdown import FOUL, MAIN, SIDES
from casino_trainer.games.poker.dealer_hand import HIGHER, LOWER

DECKS = 200_000  # of seven hands each
CARD_HANDS = 1000  # on which the strategy card is compared with best play
_SEED = 1  # the same for every table, so that two house ways are compared on the same cards
_ENDINGS = ("lose", "push", "win")  # by the hands that the player wins
_SECTION = "The house way"


class Solver:
    def __init__(self, game: HouseGame, table: PayTable) -> None:
        self._game, self._table, self._way = game, table, way_at(table)
        payouts = Payouts(game, table)
        readings = (dict.fromkeys(SIDES, LOWER) | dict.fromkeys(SIDES[:won], HIGHER) for won in range(3))
        self._nets = [payouts.net(payouts.opening, reading) for reading in readings]
        self._foul = Outcome(FOUL, payouts.net(payouts.opening, {"hand": FOUL}), Fraction(1))
        self._dealer: DealerSettings | None = None

    def analyze(self, progress: Progress) -> Analysis:
        return {MAIN: self.estimate(DECKS, progress), **side_analyses(self._game, self._table)}

    def estimate(self, decks: int, progress: Progress = unwatched, seed: int = _SEED) -> BetAnalysis:
        """The hands of one deck are not independent, so the standard error is taken over decks."""
        by_deck = sample_showdowns(self._way, decks, seed, progress)
        returns = by_deck @ np.array(self._nets, float) / by_deck[0].sum()
        return BetAnalysis(
            self._outcomes(by_deck.sum(0).tolist()), standard_error=float(returns.std()) / sqrt(decks)
        )

    def prepare(self, progress: Progress) -> None:
        self._dealer = self._dealer or _dealer_hands(self._game.without_side_bets(self._table), progress)

    def advise(self, position: Position, *, outcomes: bool = False) -> Sequence[ValuedAction]:
        """Among equals, the house way comes first."""
        self.prepare(unwatched)
        assert self._dealer
        cards = arranged(position.hand)
        usual = by_house_way(cards, self._way)[0]
        hands, options = sorted(settings(cards), key=lambda hand: hand.front != usual.front), []
        for hand, counts in zip(hands, self._dealer.against(cards, hands), strict=True):
            ending = BetAnalysis((self._foul,) if hand.is_foul else self._outcomes(counts))
            options.append(
                ValuedAction(Action(SET.kind, hand.front), ending.expected, ending.outcomes if outcomes else ())
            )
        return best_first(options)

    def best_play(self, hands: int, progress: Progress) -> Policy:
        """The play that `analyze` prices, which is the house way."""
        return self._game.rule_of_thumb

    def strategy_card(self, progress: Progress) -> StrategyCard:
        self.prepare(stage(progress, 0, 0.4))
        chance, costs = Chance(_SEED), []
        for done in range(CARD_HANDS):
            progress(0.4 + 0.6 * done / CARD_HANDS)
            cards = arranged(tuple(chance.sample(deck(1), HAND_SIZE)))
            front, options = by_house_way(cards, self._way)[0].front, self.advise(Position(cards, {}))
            costs.append(options[0].value - next(each.value for each in options if each.action.cards == front))
        lines = (
            Rule(
                f"{words.NAMES[rule]}. {words.rule_in_words(rule, self._way)}", words.EXAMPLES[rule], rule, SET.kind
            )
            for rule in RULES
        )
        notes = (
            "Play the first line that fits. The joker counts as an ace, or completes a straight or a flush.",
            f"A single is an unmatched card. {words.bands_in_words(self._way)}",
        )
        error = float(np.std(np.array(costs, float))) / sqrt(CARD_HANDS)
        return StrategyCard(
            {_SECTION: tuple(lines)}, sum(costs, Fraction()) / CARD_HANDS, notes, standard_error=error
        )

    def card_play(self, card: StrategyCard, position: Position) -> CardPlay:
        place = RULES.index(by_house_way(position.hand, self._way)[1])
        actions = tuple(Action(SET.kind, front) for front in right_fronts(position.hand, self._way))
        return CardPlay(_SECTION, place + 1, card.sections[_SECTION][place], actions)

    def _outcomes(self, counts: Sequence[int]) -> tuple[Outcome, ...]:
        chances = (Fraction(count, sum(counts)) for count in counts)
        return tuple(map(Outcome, _ENDINGS, self._nets, chances, strict=True))[::-1]


def _dealer_hands(table: PayTable, progress: Progress) -> DealerSettings:
    """Setting a hand of every class takes seconds, so the result is kept in the cache."""
    way = way_at(table)
    kept = remembered("dealer-hands", table, lambda: set_strengths(all_classes().keys, way, progress).tobytes())
    return DealerSettings(way, np.frombuffer(kept, np.int32).reshape(-1, 2))
