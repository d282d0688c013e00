"""Let It Ride: the stud tree, in which a bet is left to ride or taken back."""

from collections.abc import Mapping
from typing import ClassVar

from casino_trainer.games.poker.solving.stud_solver import GAPS, StudSolver

QUICK_TO_PREPARE = True


class Solver(StudSolver):
    plays: ClassVar[Mapping[str, str]] = {"ride": "let it ride", "pull": "take it back"}
    headings = ("Bet 1, on three cards", "Bet 2, on four cards")
    notes = (GAPS,)
