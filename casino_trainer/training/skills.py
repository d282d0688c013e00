"""Every skill, by the name that the log stores."""

from collections.abc import Iterator

from casino_trainer.core.errors import unknown
from casino_trainer.engine.game import Json
from casino_trainer.games import HOUSE_GAMES, AnyGame
from casino_trainer.training.dealing.deal_round import DealRound
from casino_trainer.training.drills.changed_placard import ChangedPlacard
from casino_trainer.training.drills.check_fill import CheckFill
from casino_trainer.training.drills.check_table import CheckTable
from casino_trainer.training.drills.chip_work import BuildPayout, ReadStack
from casino_trainer.training.drills.decision import Decision
from casino_trainer.training.drills.exchanges import BuyIn, ColourUp
from casino_trainer.training.drills.game_quiz import skill_for
from casino_trainer.training.drills.one_seat import BonusAmount, NameHand, TakePushPay
from casino_trainer.training.drills.pot import POT_SKILLS
from casino_trainer.training.drills.pot.push_pot import PushPot
from casino_trainer.training.drills.procedure import ProcedureCall
from casino_trainer.training.drills.recall_pays import RecallPays
from casino_trainer.training.drills.settle_seat import CollectFold, SettleSeat
from casino_trainer.training.question import Deal, Question
from casino_trainer.training.versions import VERSION


def _games_own() -> Iterator[type[Question]]:
    quizzes = {quiz.skill: quiz for game in HOUSE_GAMES for quiz in game.quizzes}
    for quiz in quizzes.values():
        yield skill_for(quiz, (game.id for game in HOUSE_GAMES if quiz in game.quizzes))


# In the order that the drills are listed.
_ALL: tuple[type[Question], ...] = (
    SettleSeat,
    CollectFold,
    DealRound,
    *_games_own(),
    NameHand,
    TakePushPay,
    RecallPays,
    BonusAmount,
    ChangedPlacard,
    BuildPayout,
    ReadStack,
    BuyIn,
    ColourUp,
    CheckFill,
    ProcedureCall,
    CheckTable,
    *POT_SKILLS,
    Decision,
)
SKILLS = {skill.skill: skill for skill in _ALL}


def restore(skill: str, deal: Deal, detail: Json) -> Question:
    """A question from what the log or an exam stored."""
    if skill not in SKILLS:
        raise unknown("skill", skill, SKILLS)
    return SKILLS[skill](deal, detail if deal.version == VERSION else SKILLS[skill].migrate(detail, deal.version))


def table_skill(game: AnyGame) -> type[Question]:
    """What a dealer does with a whole round of this game."""
    return SettleSeat if SettleSeat.suits(game) else PushPot
