"""Let It Ride: the stud tree, and a count of three-card hands for the side bet."""

from collections.abc import Mapping
from typing import ClassVar

from casino_trainer.analyzer.solver import Analysis
from casino_trainer.core.progress import Progress
from casino_trainer.games.poker.hands import THREE_CARD_LINES
from casino_trainer.games.poker.solving.rank_sets import hands_by_line
from casino_trainer.games.poker.solving.stud_solver import GAPS, StudSolver

QUICK_TO_PREPARE = True
_BONUS = "three_card_bonus"


class Solver(StudSolver):
    plays: ClassVar[Mapping[str, str]] = {"ride": "let it ride", "pull": "take it back"}
    headings = ("Bet 1, on three cards", "Bet 2, on four cards")
    notes = (GAPS,)

    def analyze(self, progress: Progress) -> Analysis:
        analysis = dict(super().analyze(progress))
        if self.tree.offers(_BONUS):
            analysis[_BONUS] = self.tree.side_bet(_BONUS, _BONUS, hands_by_line(3, THREE_CARD_LINES))
        return analysis
