"""How a player likes to sit at the table."""

from dataclasses import dataclass

from casino_trainer.analyzer.solver import Edition


@dataclass
class Habits:
    sort_hand: bool = False
    mark_holds: bool = False  # and not the cards to throw
    card_open: bool = False
    edition: Edition = "full"
    by_card: bool = False  # graded against that card, and not against best play
