"""What random hands make with one board, for a computer player to place its own among."""

from functools import cache, lru_cache

import numpy as np

from casino_trainer.core.cards import Cards, deck
from casino_trainer.games.poker.ranking.systems import Value
from casino_trainer.games.pot.counting import Ints, ladder
from casino_trainer.games.pot.goals import Way
from casino_trainer.games.pot.pot_rules import PotRules
from casino_trainer.games.pot.runouts import Sampler, bits_of, codes_of

_HANDS = 240


@lru_cache(maxsize=4)
def on_board(game: PotRules, way: Way, board: Cards) -> list[Value]:
    """From the worst up."""
    rungs, shared = ladder(way.ranking, game.jokers), codes_of(board)
    hands, masks = _hands(game)
    hands = hands[masks & bits_of(shared).sum() == 0]
    found = rungs.best_of_codes(way, game.hand_size, np.hstack([hands, np.tile(shared, (len(hands), 1))]))
    return [rungs.values[rung] for rung in np.sort(found).tolist()]


@cache
def _hands(game: PotRules) -> tuple[Ints, Ints]:
    blank = codes_of((), game.hand_size)[None]
    (hands,) = Sampler("board hands").deals(codes_of(deck(game.jokers)), [blank], _HANDS)
    return hands, bits_of(hands).sum(axis=1)
