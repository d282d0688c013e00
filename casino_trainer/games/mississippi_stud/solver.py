"""Mississippi Stud: the stud tree, with the money already bet as part of each decision."""

from collections.abc import Mapping
from typing import ClassVar

from casino_trainer.games.poker.solving.stud_solver import GAPS, StudSolver

QUICK_TO_PREPARE = True


class Solver(StudSolver):
    plays: ClassVar[Mapping[str, str]] = {
        "fold": "fold",
        "bet_1x": "bet 1×",
        "bet_2x": "bet 2×",
        "bet_3x": "bet 3×",
    }
    headings = ("3rd Street, on two cards", "4th Street, on three cards", "5th Street, on four cards")
    notes = ("A card from the jack up counts 2 points, one from 6 to 10 counts 1, and a lower one none.", GAPS)
