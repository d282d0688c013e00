"""What each play is worth by all the cards that a seat holds, and the dealer's up card."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from casino_trainer.analyzer.arrays import Floats
from casino_trainer.analyzer.solver import ValuedAction
from casino_trainer.engine.game import Action
from casino_trainer.engine.wagers import Position
from casino_trainer.games.blackjack import plays
from casino_trainer.games.blackjack.box_bets import DOUBLES, INSURANCE, MAIN
from casino_trainer.games.blackjack.odds.hand_table import COUNTS, NOWHERE, counts_of, grown_from, row_of
from casino_trainer.games.blackjack.odds.one_hand import LOSS, NETS, RESULTS, STANDING, CardOrders, Values
from casino_trainer.games.blackjack.odds.shoe_odds import ENDINGS
from casino_trainer.games.blackjack.odds.splits import SplitHands, with_hand
from casino_trainer.games.blackjack.odds.whole_shoe import (
    HALF,
    Ending,
    WholeShoe,
    hand_endings,
    level,
    outcomes,
    rounded,
    split_endings,
)
from casino_trainer.games.blackjack.posted_rules import INSURANCE_PAYS
from casino_trainer.games.blackjack.totals import points, total_of


def options(shoe: WholeShoe, position: Position, with_outcomes: bool) -> list[ValuedAction]:
    """The best first."""
    found = (
        _offers(shoe, position, with_outcomes) if plays.offers(position) else _plays(shoe, position, with_outcomes)
    )
    return sorted(found, key=lambda option: option.value, reverse=True)


def _plays(shoe: WholeShoe, position: Position, with_outcomes: bool) -> Iterator[ValuedAction]:
    seat, lost = _Seat(shoe, position), Fraction(position.bets.get(INSURANCE, 0), position.bets[MAIN])
    for kind in (move.kind for move in plays.plays(position)):
        endings = ((name, net - lost, chance) for name, net, chance in seat.endings(kind))
        yield ValuedAction(
            Action(kind), rounded(seat.value(kind)) - lost, outcomes(endings) if with_outcomes else ()
        )


def _offers(shoe: WholeShoe, position: Position, with_outcomes: bool) -> Iterator[ValuedAction]:
    left = shoe.odds.full - counts_of((*position.hand, *position.dealer))
    ten = Fraction(int(left[-1]), int(left.sum()))  # the chance of the dealer's blackjack
    after: list[Ending] = [("blackjack", shoe.rules.blackjack, 1)]
    value, beaten = shoe.rules.blackjack, ("both_have_blackjack", 0)
    if not plays.has_blackjack(position):
        best = options(shoe, position._replace(played=(plays.DECLINE,)), with_outcomes)[0]
        after = [(name, net, float(chance)) for name, net, chance in best.outcomes]
        value, beaten = best.value, ("dealer_blackjack", -1)
    for move in plays.offers(position):
        stake = Fraction(move.amounts[0], position.bets[MAIN])
        won = beaten[1] + stake * INSURANCE_PAYS
        endings: list[Ending] = [
            (beaten[0], won, float(ten)),
            *((name, net - stake, p * float(1 - ten)) for name, net, p in after),
        ]
        worth = ten * won + (1 - ten) * (value - stake)
        if move.kind == plays.EVEN_MONEY:
            worth, endings = Fraction(1), [("even_money", 1, 1)]
        yield ValuedAction(Action(move.kind), worth, outcomes(endings) if with_outcomes else ())


class _Seat:
    """The hand in play, with the hands before it, which are finished, and those after it, which have one card."""

    def __init__(self, shoe: WholeShoe, position: Position) -> None:
        self._shoe, self._position = shoe, position
        hands, active, up = position.hands, position.active, points(position.dealer[0]) - 1
        self._ups, self._row = np.array([up]), row_of(hands[active])
        self._gone = counts_of(card for hand in hands for card in hand)
        self._others, self._rows = self._gone - COUNTS[self._row], grown_from(self._row)
        if position.other_hands:
            self._values = Values.of(shoe.odds, self._rows, self._others, self._ups)
        else:
            self._values = Values._make(each[self._rows, up : up + 1] for each in shoe.values)
        self._live, self._dealer = self._values.no_blackjack[0, 0], self._values.endings[0]
        self._finished = [self._results_of_finished(hand) for hand in range(active)]
        self._waiting: dict[bool, SplitHands | None] = {}

    def value(self, kind: str) -> float:
        stand, hit, double = (each[0, 0] for each in self._values[:3])
        own = {plays.STAND: stand, plays.HIT: hit, plays.DOUBLE: double, plays.SURRENDER: -self._live / 2}
        finished = sum(self._dealer[0] @ (results * NETS).sum((1, 2)) for results in self._finished)
        later = self._later(kind)
        return float((own.get(kind, 0) + finished + (later.value[0] if later else 0)) / self._live)

    def endings(self, kind: str) -> Iterator[Ending]:
        if kind == plays.SURRENDER:
            yield "surrender", -HALF, 1
        elif kind != plays.SPLIT and not self._position.other_hands:
            yield from hand_endings(self._own_results(kind).sum((0, 1)) / self._live)
        else:
            spread, hands = level(self._dealer / self._live), self._finished
            if kind != plays.SPLIT:
                hands = [*hands, self._own_results(kind) / np.maximum(self._dealer, 1e-300)[..., None, None]]
            for results in hands:
                spread = with_hand(spread, results)
            later = self._later(kind)
            yield from split_endings((later.spread(spread) if later else spread).sum((0, 1)), self.value(kind))

    def _later(self, kind: str) -> SplitHands | None:
        """The hands that are left waiting for a second card once this play is made."""
        if (splits := kind == plays.SPLIT) not in self._waiting:
            shoe, hands, active = self._shoe, self._position.hands, self._position.active
            waiting, value = len(hands) - active - 1 + 2 * splits, points(hands[active][0])
            left = shoe.rules.splits_left(value, len(hands) + splits)
            later = (
                SplitHands(shoe.odds, shoe.rules, shoe.unsplit, value - 1, self._gone, self._ups, waiting, left)
                if waiting
                else None
            )
            self._waiting[splits] = later
        return self._waiting[splits]

    def _results_of_finished(self, hand: int) -> Floats:
        """[ending, doubled, result]."""
        cards, results = self._position.hands[hand], np.zeros((ENDINGS, 2, 3))
        against = LOSS if total_of(cards).bust else RESULTS[STANDING[row_of(cards)]]
        results[np.arange(ENDINGS), int(DOUBLES[hand] in self._position.bets), against] = 1
        return results

    def _own_results(self, kind: str) -> Floats:
        """[1, ending, doubled, result]."""
        begun, hits = np.zeros((NOWHERE, 1)), np.zeros((NOWHERE, 1), np.bool_)
        hits[self._rows] = self._values.hit > self._values.stand
        begun[self._row], hits[self._row] = 1, kind == plays.HIT
        paths = CardOrders.of(begun, hits, (begun > 0) & (kind == plays.DOUBLE))
        chances = self._shoe.odds.in_order(COUNTS[paths.rows] - COUNTS[self._row], self._gone)
        return paths.results(chances, self._values.endings[np.searchsorted(self._rows, paths.rows)])
