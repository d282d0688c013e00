"""Finds where each of the card's lines gives up the most, over every hand, flop and river."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from casino_trainer.analyzer.arrays import Ints
from casino_trainer.analyzer.card_plays import costliest_by_line
from casino_trainer.analyzer.threads import in_threads
from casino_trainer.core.cards import DECK, Cards
from casino_trainer.core.progress import Progress
from casino_trainer.engine.wagers import Position
from casino_trainer.games.ultimate_texas_holdem.holdem.boards import Rivers
from casino_trainer.games.ultimate_texas_holdem.holdem.card_rules import FLOP_CHECK, RIVER_FOLD, LaterLines
from casino_trainer.games.ultimate_texas_holdem.holdem.hole_cards import STARTS, HoleCardTallies


class _Mistake(NamedTuple):
    line: tuple[int, int]  # its street, and its place on the card
    regret: float
    position: Position


def suspects(
    tallies: HoleCardTallies, rivers: Rivers, lines: LaterLines, big: Sequence[bool], progress: Progress
) -> list[Position]:
    """Every starting hand, and the worst position for each later line among the hands that the card checks."""

    def worst_for(hand: Cards) -> list[_Mistake]:
        flops, flop_gain, river_gains = tallies.gains_by_betting(hand)
        streets = [(1, lines.flop(hand, flops), FLOP_CHECK, flop_gain, partial(_flop, flops))]
        for boards, suit, strength, gain in river_gains:
            deal = partial(_board, rivers, hand, boards.start, suit)
            streets.append((2, lines.river(boards, strength), RIVER_FOLD, gain, deal))
        mistakes = []
        for street, deciding, not_betting, gain, deal in streets:
            regret = np.where(deciding == not_betting, gain, -gain)
            for row in costliest_by_line(deciding, regret):
                position = Position(hand, {}, board=deal(row), street=street)
                mistakes.append(_Mistake((street, int(deciding[row])), regret[row], position))
        return mistakes

    checked = [partial(worst_for, hand) for hand, bets in zip(STARTS, big, strict=True) if not bets]
    worst: dict[tuple[int, int], _Mistake] = {}
    for mistake in chain.from_iterable(in_threads(checked, progress)):
        if mistake.line not in worst or mistake.regret > worst[mistake.line].regret:
            worst[mistake.line] = mistake
    return [*(Position(hand, {}) for hand in STARTS), *(mistake.position for mistake in worst.values())]


def _flop(flops: Ints, row: int) -> Cards:
    return tuple(DECK[code] for code in flops[row][::-1])


def _board(rivers: Rivers, hand: Cards, first: int, suit: int, row: int) -> Cards:
    return rivers.example(first + row, suit, hand)
