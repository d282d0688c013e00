"""Double Draw Poker the slow way: deal every card that could come, with no symmetry and no shortcut."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np

from casino_trainer.core.cards import JOKER, RANKS, Card, deck, without
from casino_trainer.engine.wagers import Position
from casino_trainer.games import find_house_game
from casino_trainer.games.double_draw.draws.deck_views import card_of
from casino_trainer.games.double_draw.draws.starting_hands import starting_hands
from casino_trainer.games.double_draw.rules import LINES, line_of

GAME = find_house_game("double-draw")
BETS = {"ante": 1, "bonus": 1, "draw1": 1, "draw2": 1}
_TYPES = (0, *RANKS)


@cache
def _lines():
    """[whether suited, five ranks in any order as digits] -> line."""
    by_sorted = np.zeros((2, 15**5), np.int8)
    for ranks in combinations_with_replacement(_TYPES, 5):
        if max(Counter(ranks).values()) < 5 and ranks.count(0) <= 2:
            for suited, suits in enumerate(((0, 1, 2, 3, 0), (0,) * 5)):
                hand = tuple(Card(rank, suit) if rank else JOKER for rank, suit in zip(ranks, suits, strict=True))
                by_sorted[suited, np.ravel_multi_index(ranks, (15,) * 5)] = LINES.index(line_of(hand))
    return by_sorted[:, np.ravel_multi_index(np.sort(np.indices((15,) * 5, np.int8).reshape(5, -1).T).T, (15,) * 5)]


def second_draws(hold, dead):
    """For every way to fill the hold: the hand, and [throw] -> the final lines, packed six bits to a count."""
    stub = without(deck(2), (*hold, *dead))
    cards = np.array([(rank, 1 << suit if rank else 0) for rank, suit in (*hold, *stub)])
    draws = list(combinations(range(len(hold), len(cards)), 5 - len(hold)))
    hands = np.array([(*range(len(hold)), *draw) for draw in draws])
    in_stub = (hands[:, :, None] != np.arange(len(hold), len(cards))).all(1)
    # Pair and high card are told by what the other lines leave over.
    packing = np.array([1 << 6 * line for line in range(10)] + [0, 0])
    packed = []
    for throw in range(5):
        four = cards[np.delete(hands, throw, 1)]
        ranks = (four[..., 0] @ 15 ** np.arange(1, 5))[:, None] + cards[len(hold) :, 0]
        suits = np.bitwise_or.reduce(four[..., 1], axis=1)[:, None] | cards[len(hold) :, 1]
        packed.append((packing[_lines().take(ranks + 15**5 * (np.bitwise_count(suits) == 1))] * in_stub).sum(1))
    real = (*hold, *stub)
    return [tuple(real[place] for place in hand) for hand in hands.tolist()], np.array(packed).T.tolist()


def start_hand(start):
    return tuple(
        map(card_of, starting_hands().plain[start].tolist(), starting_hands().suits[start].tolist(), strict=True)
    )


def unpacked(packed, total):
    counts = [packed >> 6 * line & 63 for line in range(10)]
    return [*counts, total - sum(counts)]


def hold_value(table, hold, dead):
    """The exact net of keeping `hold` at the first draw, with best play at the second."""
    nets = {line: GAME.settle(Position((), BETS), table, {"hand": line}).exact for line in LINES}
    unseen = 49 - len(dead)
    hands, throws = second_draws(hold, dead)

    @cache
    def drawing(packed):
        return sum(map(Fraction.__mul__, nets.values(), unpacked(packed, unseen), strict=False)) / unseen

    alike = Counter((line_of(hand), *packed) for hand, packed in zip(hands, throws, strict=True))
    total = sum(count * max(-3, nets[line], *map(drawing, packed)) for (line, *packed), count in alike.items())
    return Fraction(total, len(hands))
