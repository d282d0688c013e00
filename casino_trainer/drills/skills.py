"""Every skill, by the name that the log stores."""

from casino_trainer.drills.question import Deal, Question
from casino_trainer.drills.seat import CollectFold, SettleSeat
from casino_trainer.errors import unknown
from casino_trainer.games import AnyGame
from casino_trainer.rounds import Json

SKILLS: dict[str, type[Question]] = {skill.skill: skill for skill in (SettleSeat, CollectFold)}


def restore(skill: str, deal: Deal, detail: Json) -> Question:
    """A question from what the log or an exam stored."""
    if skill not in SKILLS:
        raise unknown("skill", skill, SKILLS)
    return SKILLS[skill](deal, detail)


def table_skill(game: AnyGame) -> type[Question]:
    """What a dealer does with a whole round of this game."""
    return SettleSeat
