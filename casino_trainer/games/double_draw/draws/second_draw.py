"""The second draw of one hand, in plain Python: quick enough to ask for on every simulated round."""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import itemgetter, mul
from typing import NamedTuple

from casino_trainer.core.cards import JOKER, RANKS, Card, Cards, deck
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

_STAND, _THROWING = Action("draw"), {card: Action("draw", (card,)) for card in deck(1)}
type _Kind = tuple[tuple[int, ...], bool]  # some cards' ranks in order, and whether they are all of one suit


class _Four(NamedTuple):
    """What four held cards can become. Unless they share a suit, no card is in it."""

    outside: dict[int, int]  # the ending, by the rank of the card that joins them
    inside: dict[int, int]  # the same for a card in their suit
    ways: Sequence[int]  # to each ending, over the other fifty cards

    def ending(self, card: Card, suit: int | None) -> int:
        return (self.inside if card.suit == suit else self.outside)[card.rank]


class SecondDraw:
    def __init__(self, pays: Pays) -> None:
        self._sort_keys = pays.sort_keys
        self._totals: dict[_Kind, int] = {}

    def best(self, hand: Cards, dead: Cards) -> Action:
        return max(self._plays(hand, dead), key=itemgetter(0))[1]

    def ranked(self, hand: Cards, dead: Cards) -> Iterator[tuple[Action, list[int]]]:
        """Each play with its ways to each ending, the best first."""
        suit, kinds = _throws(hand)
        for _, action in sorted(self._plays(hand, dead), key=lambda play: -play[0]):
            if action.cards:
                four = _four(kinds[action.cards[0]])
                ways = list(four.ways)
                for card in (*action.cards, *dead):
                    ways[four.ending(card, suit)] -= 1
                yield action, ways
            else:
                yield action, certain(FOLD_SECOND if action == FOLD else ending_of(hand))

    def _plays(self, hand: Cards, dead: Cards) -> Iterator[tuple[int, Action]]:
        sort_keys, unseen = self._sort_keys, UNSEEN - len(dead)
        yield sort_keys[ending_of(hand)] * unseen + STAND_BONUS, _STAND
        suit, kinds = _throws(hand)
        for thrown in sorted(hand):
            four = _four(kind := kinds[thrown])
            if (sort_key := self._totals.get(kind)) is None:
                sort_key = self._totals[kind] = sum(map(mul, four.ways, sort_keys, strict=True))
            for card in (thrown, *dead):
                sort_key -= sort_keys[four.ending(card, suit)]
            yield sort_key, _THROWING[thrown]
        yield sort_keys[FOLD_SECOND] * unseen, FOLD


def _throws(hand: Cards) -> tuple[int | None, dict[Card, _Kind]]:
    """The suit that four of the cards share, if any, and the kind of four that throwing each card leaves."""
    ranks, suits = zip(*(cards := sorted(hand)), strict=True)
    naturals = suits[ranks.count(JOKER.rank) :]
    suit = max(naturals, key=naturals.count)
    outside = len(naturals) - naturals.count(suit)
    kinds = {
        card: (ranks[:place] + ranks[place + 1 :], outside == (card.suit not in (suit, JOKER.suit)))
        for place, card in enumerate(cards)
    }
    return suit if outside <= 1 else None, kinds


@cache
def _four(kind: _Kind) -> _Four:
    ranks, suited = kind
    outside, inside, ways = {}, {}, [0] * len(ENDINGS)
    for rank in (JOKER.rank, *RANKS):
        if left := (4 if rank else 2) - ranks.count(rank):
            five = tuple(sorted((*ranks, rank)))
            inside[rank] = outside[rank] = _ending((five, suited and not rank))
            ways[outside[rank]] += left
            if suited and rank and rank not in ranks:
                inside[rank] = _ending((five, True))
                ways[outside[rank]] -= 1
                ways[inside[rank]] += 1
    return _Four(outside, inside, ways)


@cache
def _ending(kind: _Kind) -> int:
    ranks, suited = kind
    return ending_of(
        tuple([Card(rank, 0 if suited else place % 4) if rank else JOKER for place, rank in enumerate(ranks)])
    )
