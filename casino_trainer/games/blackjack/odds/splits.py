"""What split hands are worth, with every resplit, when each is played by its own cards alone."""

from functools import cache
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Flags, Floats, Ints
from casino_trainer.games.blackjack.odds.hand_table import AFTER, COUNTS, NOWHERE, ONE_CARD, PAIR, SINGLE
from casino_trainer.games.blackjack.odds.one_hand import NETS, CardOrders
from casino_trainer.games.blackjack.odds.shoe_odds import ShoeOdds
from casino_trainer.games.blackjack.posted_rules import MOST_HANDS, PostedRules

NET_STEPS = np.arange(-2 * MOST_HANDS, 2 * MOST_HANDS + 1)  # every net that a seat's hands can come to
# [a hand's result, net] -> the net before that hand. It wraps round only where the chance is nothing.
_NET_BEFORE = (np.arange(len(NET_STEPS)) - NETS.reshape(-1, 1)) % len(NET_STEPS)
_UNPAIRED, _PAIRED = range(2)  # by a hand's second card


class Strategy(NamedTuple):
    """Each is [row, up card]. A hand that does not double or surrender goes by `hits`."""

    hits: Flags
    doubles: Flags
    surrenders: Flags
    splits: Flags


class SplitHands:
    """Hands that each hold one card of the value `card` + 1, and wait for their second. `gone` counts those."""

    def __init__(
        self,
        odds: ShoeOdds,
        rules: PostedRules,
        strategy: Strategy,
        card: int,
        gone: Ints,
        ups: Ints,
        waiting: int,
        splits_left: int,
    ) -> None:
        self._waiting, self._splits_left = waiting, splits_left
        paths = _paths(rules, strategy, card, ups)
        # The deepest run of resplits that `_worth` follows takes this many more of the card out of the shoe.
        shoes = gone + np.arange(waiting + 2 * splits_left - 1 if splits_left else 1)[:, None] * ONE_CARD[card]
        drawn = COUNTS[paths.rows] - ONE_CARD[card]
        endings = odds.endings((shoes[:, None] + drawn).reshape(-1, 10), ups).reshape(len(shoes), len(drawn), -1, 6)
        results = [
            paths.results(odds.in_order(drawn, shoe), np.hstack([ended, ended]))
            for shoe, ended in zip(shoes, endings, strict=True)
        ]
        # [more of the card gone, second card, up card, ending, doubled, result]
        self._results = np.array(results).reshape(len(shoes), 2, len(ups), -1, 2, 3)
        self._pairing = odds.next_card(shoes)[:, card]
        resplit, kept = self._worth(NETS, splits_left), self._worth(NETS, 0)
        self._resplits = resplit > kept
        self.value: Floats = np.maximum(resplit, kept)  # [up card]

    def staked(self) -> Floats:
        """[up card], joint like the value."""
        stakes = np.abs(NETS[:, :1])
        return np.where(self._resplits, self._worth(stakes, self._splits_left), self._worth(stakes, 0))

    def spread(self, before: Floats) -> Floats:
        """[up card, ending, net] with these hands added. It treats them as drawn from one and the same shoe."""
        results = self._results[0]
        unpaired, paired = results / np.maximum(results.sum((0, 3, 4), keepdims=True), np.finfo(float).tiny)
        pairing = paired.sum((2, 3))[..., None]

        @cache
        def played(waiting: int, splits_left: int) -> Floats:
            if not waiting:
                return before
            if not splits_left:
                return with_hand(played(waiting - 1, 0), unpaired + paired)
            resplit: Floats = pairing * played(waiting + 1, splits_left - 1)
            return resplit + with_hand(played(waiting - 1, splits_left), unpaired)

        resplits = self._resplits[:, None, None]
        return np.where(resplits, played(self._waiting, self._splits_left), played(self._waiting, 0))

    def _worth(self, counted: Ints, splits_left: int) -> Floats:
        """The exact average over the hands of a figure such as the net, given as [doubled, result]."""
        each = (self._results * counted).sum((3, 4, 5))

        @cache
        def worth(waiting: int, splits_left: int, gone: int) -> Floats:
            if not (waiting and splits_left):
                return waiting * each[gone if waiting else 0].sum(0)  # type: ignore[no-any-return]
            # A card unseen changes nothing on average. So the hands after one that is known not to have paired are
            # worth what they would be after any card, less their share after one that paired.
            pairing = self._pairing[gone]
            rest = worth(waiting - 1, splits_left, gone) - pairing * worth(waiting - 1, splits_left, gone + 1)
            total: Floats = each[gone, _UNPAIRED] + rest + pairing * worth(waiting + 1, splits_left - 1, gone + 1)
            return total

        return worth(self._waiting, splits_left, 0)


def with_hand(spread: Floats, results: Floats) -> Floats:
    """[..., net] after one more hand, which ends as [..., doubled, result] says."""
    found: Floats = (results.reshape(*results.shape[:-2], 1, NETS.size) @ spread[..., _NET_BEFORE])[..., 0, :]
    return found


def _paths(rules: PostedRules, strategy: Strategy, card: int, ups: Ints) -> CardOrders:
    """The columns are each up card with a second card that does not pair, then each with one that does."""
    begun = np.zeros((NOWHERE, 2, len(ups)))
    begun[AFTER[SINGLE[card]], _UNPAIRED] = 1
    begun[PAIR[card], _UNPAIRED], begun[PAIR[card], _PAIRED] = 0, 1
    draws = bool(card) or rules.hit_split_aces
    hits, doubles = strategy.hits[:, ups] & draws, strategy.doubles[:, ups] & (draws and rules.double_after_split)
    return CardOrders.of(begun.reshape(NOWHERE, -1), np.tile(hits, 2), np.tile(doubles, 2))
