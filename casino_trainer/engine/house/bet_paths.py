"""Every way in which a seat's main bets can grow, found by trying every move."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from casino_trainer.core.money import Cents, shows_currency
from casino_trainer.engine.game import Move
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.house.likely_bets import opening_bets
from casino_trainer.engine.house.moves import bets_after
from casino_trainer.engine.wagers import Position

Bets = Mapping[str, Cents]


class Paths(NamedTuple):
    streets: list[list[tuple[Bets, tuple[Move, ...]]]]  # on each, the bets that have a choice, and the moves
    folded: list[Bets]
    played: list[Bets]


@shows_currency
@lru_cache(maxsize=1024)
def paths(game: GameRules, base: Cents) -> Paths:
    live: list[Bets] = [opening_bets(game.wagers, base)]
    streets, folded = [], []
    for street in range(len(game.streets)):
        choices = [(bets, game.moves(Position((), bets, street=street))) for bets in live]
        streets.append([(bets, moves) for bets, moves in choices if moves])
        live = []
        for bets, moves in choices:
            folded += [bets for move in moves if move.kind == "fold"]
            live += [bets_after(bets, move) for move in moves if move.kind != "fold"] if moves else [bets]
    return Paths(streets, folded, live)
