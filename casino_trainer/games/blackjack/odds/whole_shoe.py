"""The first round from a fresh shoe: best play by the cards held, and how any strategy comes out."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import product

import numpy as np

from casino_trainer.analyzer.arrays import Flags, Floats, Ints
from casino_trainer.analyzer.solver import BetAnalysis, Outcome
from casino_trainer.games.blackjack.odds.hand_table import (
    AFTER,
    COUNTS,
    NOWHERE,
    ONE_CARD,
    PAIR,
    SINGLE,
    SIZE,
    SOFT,
    TOTAL,
    TWO_CARD_21,
    TWO_CARDS,
)
from casino_trainer.games.blackjack.odds.one_hand import NETS, CardOrders, Values
from casino_trainer.games.blackjack.odds.shoe_odds import ENDINGS, EVERY_UP_CARD, ShoeOdds
from casino_trainer.games.blackjack.odds.splits import NET_STEPS, SplitHands, Strategy
from casino_trainer.games.blackjack.posted_rules import PostedRules
from casino_trainer.games.blackjack.totals import Total

NO_CARDS = np.zeros(10, np.int64)
HALF = Fraction(1, 2)
_PLACES = 10**12  # the counting is in floating point, which is good to several more
# In bets, over twice what the rough worth of a split has been seen to hide. It is more in a small shoe.
_ROUGH_ERROR, _ROUGH_ERROR_A_DECK = 0.015, 0.06
# Against 2 to 6 a player has few hands and the dealer many. Against the rest it is the other way round.
_UP_CARD_GROUPS = (np.arange(1, 6), np.array([0, 6, 7, 8, 9]))
_RESULT_NAMES = (("lose", "push", "win"), ("double_loses", "double_pushes", "double_wins"))

type Ending = tuple[str, Fraction | int, float]  # a name, the net, and its chance


class WholeShoe:
    def __init__(self, rules: PostedRules) -> None:
        self.rules, self.odds = rules, ShoeOdds(rules.decks, rules.hit_soft_17)
        self.values = Values.of(self.odds, np.arange(NOWHERE), NO_CARDS, EVERY_UP_CARD)
        self.chances = self.odds.in_order(COUNTS, NO_CARDS)  # [row], of its cards in one order
        self.dealt = np.where(SIZE == 2, 2.0, 0.0)  # [row] -> its orders as a first two cards
        self.dealt[PAIR] = 1
        self.may_double: Flags = np.zeros(NOWHERE, np.bool_)
        self.may_double[TWO_CARDS] = [rules.doubles(Total(TOTAL[row], SOFT[row])) for row in TWO_CARDS]
        self.may_double &= ~TWO_CARD_21
        stand, hit, double, live, _ = self.values
        played = np.maximum(stand, hit)
        doubles = self.may_double[:, None] & (double > played)
        played = np.where(doubles, double, played)
        surrenders = (SIZE == 2)[:, None] & rules.surrender & (played < -live / 2)
        self._unsplit_value = np.where(surrenders, -live / 2, played)
        self.unsplit = Strategy(hit > stand, doubles, surrenders, np.zeros_like(doubles))

    @cached_property
    def best(self) -> Strategy:
        splits = np.zeros_like(self.unsplit.splits)
        splits[PAIR] = self.split_values > self._unsplit_value[PAIR]
        return self.unsplit._replace(splits=splits)

    @cached_property
    def split_values(self) -> Floats:
        """[the pair's value - 1, up card]. It is only an estimate where splitting is far from the best play."""
        values = self._rough_split_values.copy()
        for card, ups, hands in self._best_splits:
            values[card, ups] = hands.value
        return values

    def analysis(self, strategy: Strategy | None = None) -> BetAnalysis:
        """Of best play, unless another strategy is given. Nobody takes insurance."""
        splits = self._splits(strategy, strategy.splits[PAIR]) if strategy else self._best_splits
        strategy = strategy or self.best
        live, chances = self.values.no_blackjack, self.chances * self.dealt
        natural, unopposed = chances[TWO_CARD_21].sum(), (chances @ (live * TWO_CARD_21[:, None])).sum()
        surrenders = strategy.surrenders & ~strategy.splits
        begun = (self.dealt * ~TWO_CARD_21)[:, None] * ~(surrenders | strategy.splits)
        paths = CardOrders.of(begun, strategy.hits, strategy.doubles)
        played = paths.results(self.chances[paths.rows], self.values.endings[paths.rows]).sum((0, 1))
        spread, value, added = np.zeros(len(NET_STEPS)), 0.0, played[1].sum()
        for card, ups, hands in splits:
            row = PAIR[card]
            made = chances[row] * strategy.splits[row, ups]
            spread += made @ hands.spread(level(self.values.endings[row, ups])).sum(1)
            value += made @ hands.value
            added += made @ (hands.staked() - live[row, ups])
        endings: list[Ending] = [
            ("blackjack", self.rules.blackjack, unopposed),
            ("both_have_blackjack", 0, natural - unopposed),
            ("dealer_blackjack", -1, (chances * ~TWO_CARD_21) @ (1 - live.sum(1))),
            ("surrender", -HALF, (chances @ (live * surrenders)).sum()),
            *hand_endings(played),
            *split_endings(spread, value),
        ]
        return BetAnalysis(outcomes(endings), 1 + rounded(added))

    @cached_property
    def _rough_split_values(self) -> Floats:
        """Twice the worth of one hand, with no resplit and with the other card of the pair back in the shoe."""
        stand, hit, double, _, _ = self.values
        doubles = self.unsplit.doubles & self.rules.double_after_split
        played = np.where(doubles, double, np.maximum(stand, hit))[AFTER[SINGLE]]
        rough: Floats = 2 * (self.odds.next_card(2 * ONE_CARD)[:, None] @ played)[:, 0]
        return rough

    @cached_property
    def _best_splits(self) -> list[tuple[int, Ints, SplitHands]]:
        """Most of the work is in the splits, so those that could not be the best play are left out."""
        behind = (self._unsplit_value[PAIR] - self._rough_split_values) / self.values.no_blackjack[PAIR]
        close = behind < _ROUGH_ERROR + _ROUGH_ERROR_A_DECK / self.rules.decks
        close[0] = True  # aces have rules of their own, which the estimate ignores
        return self._splits(self.unsplit, close)

    def _splits(self, strategy: Strategy, wanted: Flags) -> list[tuple[int, Ints, SplitHands]]:
        """For each pair that is wanted, as [the pair's value - 1, up card]: some up cards, and its hands."""
        found: list[tuple[int, Ints, SplitHands]] = []
        for card, group in product(range(10), _UP_CARD_GROUPS):
            if len(ups := group[wanted[card, group]]):
                left = self.rules.splits_left(card + 1, 2)
                hands = SplitHands(self.odds, self.rules, strategy, card, 2 * ONE_CARD[card], ups, 2, left)
                found.append((card, ups, hands))
        return found


def level(endings: Floats) -> Floats:
    """[..., ending, net] before any hand has won or lost."""
    assert endings.shape[-1] == ENDINGS
    spread: Floats = endings[..., None] * (NET_STEPS == 0)
    return spread


def hand_endings(results: Floats) -> Iterator[Ending]:
    for (doubled, result), net in np.ndenumerate(NETS):
        yield _RESULT_NAMES[doubled][result], int(net), float(results[doubled, result])


def split_endings(spread: Floats, value: float) -> Iterator[Ending]:
    """The spread's chances, leant by the least that brings their return to the exact one."""
    if total := spread.sum():
        off = NET_STEPS - spread @ NET_STEPS / total
        spread = spread * (1 + off * (value - spread @ NET_STEPS) / (spread @ off**2))
    for net, chance in zip(NET_STEPS.tolist(), spread, strict=True):
        yield "split_wins" if net > 0 else "split_loses" if net else "split_breaks_even", net, chance


def rounded(value: float) -> Fraction:
    return Fraction(round(value * _PLACES), _PLACES)


def outcomes(endings: Iterable[Ending]) -> tuple[Outcome, ...]:
    """The best first. The likeliest takes up what rounding has left over."""
    found = [Outcome(name, Fraction(net), rounded(chance)) for name, net, chance in endings if rounded(chance) > 0]
    found.sort(key=lambda outcome: outcome.probability)
    short = 1 - sum((outcome.probability for outcome in found), Fraction())
    assert abs(short) < 1e-9
    found[-1] = found[-1]._replace(probability=found[-1].probability + short)
    return tuple(sorted(found, key=lambda outcome: (-outcome.net, -outcome.probability)))
