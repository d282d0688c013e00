"""The skills of the pot games."""

from casino_trainer.training.drills.pot.last_draw import LastDraw
from casino_trainer.training.drills.pot.pot_limit import PotLimitRaise
from casino_trainer.training.drills.pot.pot_money import CutPots, MatchPot, SplitPot
from casino_trainer.training.drills.pot.push_pot import PickWinners, PushPot
from casino_trainer.training.drills.pot.qualify import Qualify
from casino_trainer.training.drills.pot.reshuffle import ReshuffleCall
from casino_trainer.training.drills.pot.who_acts import WhoActs
from casino_trainer.training.question import Question

# The whole table's skill, then the drills in the order that they are listed.
POT_SKILLS: tuple[type[Question], ...] = (
    PushPot,
    PickWinners,
    Qualify,
    WhoActs,
    ReshuffleCall,
    CutPots,
    SplitPot,
    MatchPot,
    PotLimitRaise,
    LastDraw,
)
