"""Finds where each of the card's lines gives up the most, over every hand, flop and river."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from casino_trainer.analyzer.arrays import Ints
from casino_trainer.analyzer.card_plays import costliest_by_line
from casino_trainer.core.cards import DECK, Cards
from casino_trainer.core.progress import Progress
from casino_trainer.engine.wagers import Position
from casino_trainer.games.ultimate_texas_holdem.holdem.boards import Rivers
from casino_trainer.games.ultimate_texas_holdem.holdem.card_rules import FLOP_CHECK, RIVER_FOLD, LaterLines
from casino_trainer.games.ultimate_texas_holdem.holdem.hole_cards import STARTS, HoleCardTallies


def suspects(
    tallies: HoleCardTallies, rivers: Rivers, lines: LaterLines, big: Sequence[bool], progress: Progress
) -> Iterator[Position]:
    """Every starting hand, and the worst position for each later line among the hands that the card checks."""
    worst: dict[tuple[int, int], tuple[float, Position]] = {}
    for number, hand in enumerate(STARTS):
        progress(number / len(STARTS))
        yield Position(hand, {})
        if big[number]:
            continue
        flops, flop_gain, river_gains = tallies.gains_by_betting(hand)
        streets = [(1, lines.flop(hand, flops), FLOP_CHECK, flop_gain, partial(_flop, flops))]
        for boards, suit, strength, gain in river_gains:
            deal = partial(_board, rivers, hand, boards.start, suit)
            streets.append((2, lines.river(boards, strength), RIVER_FOLD, gain, deal))
        for street, deciding, not_betting, gain, deal in streets:
            regret = np.where(deciding == not_betting, gain, -gain)
            for row in costliest_by_line(deciding, regret):
                line = street, int(deciding[row])
                if line not in worst or regret[row] > worst[line][0]:
                    worst[line] = regret[row], Position(hand, {}, board=deal(row), street=street)
    yield from (position for _, position in worst.values())


def _flop(flops: Ints, row: int) -> Cards:
    return tuple(DECK[code] for code in flops[row][::-1])


def _board(rivers: Rivers, hand: Cards, first: int, suit: int, row: int) -> Cards:
    return rivers.example(first + row, suit, hand)
