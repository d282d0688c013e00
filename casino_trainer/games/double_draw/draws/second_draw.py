"""The second draw of one hand, in plain Python: quick enough to ask for on every simulated round."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from casino_trainer.core.cards import JOKER, Card, Cards, deck, without
from casino_trainer.engine.game import Action
from casino_trainer.games.double_draw.draws.holds import FOLD
from casino_trainer.games.double_draw.draws.pays import (
    ENDINGS,
    FOLD_SECOND,
    STAND_BONUS,
    UNSEEN,
    Pays,
    certain,
    ending_of,
)


class _Four(NamedTuple):
    endings: dict[Card, int]  # by the card that joins the four
    ways: Sequence[int]  # to each ending, over the other fifty cards


class SecondDraw:
    def __init__(self, pays: Pays) -> None:
        self._sort_keys = pays.sort_keys
        self._totals: dict[Cards, int] = {}

    def best(self, hand: Cards, dead: Cards) -> Action:
        return max(self._plays(hand, dead), key=lambda play: play[0])[1]

    def ranked(self, hand: Cards, dead: Cards) -> Iterator[tuple[Action, list[int]]]:
        """Each play with its ways to each ending, the best first."""
        for _, action in sorted(self._plays(hand, dead), key=lambda play: -play[0]):
            if action.cards:
                four = _four(_equivalent_four(without(hand, action.cards)))
                ways = list(four.ways)
                for card in (*action.cards, *dead):
                    ways[four.endings[card]] -= 1
                yield action, ways
            else:
                yield action, certain(FOLD_SECOND if action == FOLD else ending_of(hand))

    def _plays(self, hand: Cards, dead: Cards) -> Iterator[tuple[int, Action]]:
        sort_keys, unseen = self._sort_keys, UNSEEN - len(dead)
        yield sort_keys[ending_of(hand)] * unseen + STAND_BONUS, Action("draw")
        cards = sorted(hand)
        for place, thrown in enumerate(cards):
            four = _equivalent_four(cards[:place] + cards[place + 1 :])
            endings, ways = _four(four)
            if (sort_key := self._totals.get(four)) is None:
                sort_key = self._totals[four] = sum(map(int.__mul__, ways, sort_keys, strict=True))
            for card in (thrown, *dead):
                sort_key -= sort_keys[endings[card]]
            yield sort_key, Action("draw", (thrown,))
        yield sort_keys[FOLD_SECOND] * unseen, FOLD


def _equivalent_four(four: Sequence[Card]) -> Cards:
    """The same four cards if they share a suit. Otherwise only their ranks matter, and they stand for many."""
    if len({suit for rank, suit in four if rank}) == 1:
        return tuple(sorted(four))
    return _unsuited(tuple(sorted([rank for rank, _ in four])))


@cache
def _unsuited(ranks: tuple[int, ...]) -> Cards:
    return tuple(Card(rank, suit) if rank else JOKER for suit, rank in enumerate(ranks))


@cache
def _four(four: Cards) -> _Four:
    suits, ranks = {suit for rank, suit in four if rank}, [rank for rank, _ in four]
    endings, ways = {}, [0] * len(ENDINGS)
    alike: dict[tuple[int, bool], int] = {}
    for card in deck(2):
        if ranks.count(card.rank) < 4:
            if (kind := (card.rank, suits == {card.suit})) not in alike:
                alike[kind] = ending_of((*four, card))
            endings[card] = alike[kind]
    for card in without(deck(2), four):
        ways[endings[card]] += 1
    return _Four(endings, ways)
