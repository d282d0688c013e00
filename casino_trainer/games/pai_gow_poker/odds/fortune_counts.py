"""How many of all seven-card hands fall on each of Fortune's lines."""

import numpy as np

from casino_trainer.core.cards import KING, QUEEN, RANKS
from casino_trainer.games.pai_gow_poker.fortune_lines import LINES, line_by_ranks, line_by_suit
from casino_trainer.games.pai_gow_poker.odds.hand_classes import all_classes, examples
from casino_trainer.games.poker.solving.rank_sets import KEYS

_KING_AND_QUEEN = KEYS[KING - 2] + KEYS[QUEEN - 2]


def hands_by_line() -> dict[str, int]:
    classes = all_classes()
    plain = examples(classes.keys[: len(classes.plain)])
    by_ranks = np.array([LINES.index(line_by_ranks(tuple([card[0] for card in hand]))) for hand in plain])
    by_suit: dict[bool, list[np.ndarray]] = {False: [], True: []}
    for joker, masks, others in classes.flushes:
        suits = [frozenset(rank for rank in RANKS if mask >> rank - 2 & 1) for mask in masks.tolist()]
        lines = {
            match: np.array([LINES.index(line_by_suit(each, joker, match)) for each in suits]) for match in by_suit
        }
        for match, blocks in by_suit.items():
            blocks.append(np.where(others == _KING_AND_QUEEN, lines[match][:, None], lines[False][:, None]).ravel())
    hands, thirds = classes.hands_without(()), np.zeros(len(LINES))
    # One time in three, two cards outside the flush's suit share a suit of their own.
    for match, share in ((True, 1), (False, 2)):
        suited = np.minimum(by_ranks[classes.plain_of], np.concatenate(by_suit[match]))
        thirds += share * np.bincount(np.concatenate([by_ranks, suited]), hands, len(LINES))
    return {line: int(count) // 3 for line, count in zip(LINES, thirds, strict=True)}
