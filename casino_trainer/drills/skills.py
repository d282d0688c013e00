"""Every skill, by the name that the log stores."""

from casino_trainer.drills.checking import CheckTable
from casino_trainer.drills.decision import Decision
from casino_trainer.drills.one_seat import BonusAmount, NameHand, TakePushPay
from casino_trainer.drills.pot.money import CutPots, MatchPot, SplitPot
from casino_trainer.drills.pot.qualify import Qualify
from casino_trainer.drills.pot.reshuffle import ReshuffleCall
from casino_trainer.drills.pot.showdown import PickWinners, PushPot
from casino_trainer.drills.pot.who_acts import WhoActs
from casino_trainer.drills.procedure import ProcedureCall
from casino_trainer.drills.question import Deal, Question
from casino_trainer.drills.rack import BuildPayout, ReadStack
from casino_trainer.drills.recall import RecallPays
from casino_trainer.drills.seat import CollectFold, SettleSeat
from casino_trainer.errors import unknown
from casino_trainer.games import AnyGame
from casino_trainer.rounds import Json

# In the order that the drills are listed.
_ALL: tuple[type[Question], ...] = (
    SettleSeat,
    CollectFold,
    NameHand,
    TakePushPay,
    RecallPays,
    BonusAmount,
    BuildPayout,
    ReadStack,
    ProcedureCall,
    CheckTable,
    PushPot,
    PickWinners,
    Qualify,
    WhoActs,
    ReshuffleCall,
    CutPots,
    SplitPot,
    MatchPot,
    Decision,
)
SKILLS = {skill.skill: skill for skill in _ALL}


def restore(skill: str, deal: Deal, detail: Json) -> Question:
    """A question from what the log or an exam stored."""
    if skill not in SKILLS:
        raise unknown("skill", skill, SKILLS)
    return SKILLS[skill](deal, detail)


def table_skill(game: AnyGame) -> type[Question]:
    """What a dealer does with a whole round of this game."""
    return SettleSeat if SettleSeat.suits(game) else PushPot
