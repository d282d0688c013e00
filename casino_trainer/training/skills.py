"""Every skill, by the name that the log stores."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from casino_trainer.core.errors import unknown
from casino_trainer.engine.game import Feature, Json
from casino_trainer.games import AnyGame, all_games, house_game
from casino_trainer.training.dealing.deal_round import DealRound
from casino_trainer.training.drills.changed_placard import ChangedPlacard
from casino_trainer.training.drills.check_fill import CheckFill
from casino_trainer.training.drills.check_table import CheckTable
from casino_trainer.training.drills.chip_work import BuildPayout, ReadStack
from casino_trainer.training.drills.decision import Decision
from casino_trainer.training.drills.exchanges import BuyIn, ColourUp
from casino_trainer.training.drills.game_quiz import skill_for
from casino_trainer.training.drills.one_seat import BonusAmount, NameHand, TakePushPay
from casino_trainer.training.drills.procedure import ProcedureCall
from casino_trainer.training.drills.recall_pays import RecallPays
from casino_trainer.training.drills.settle_seat import CollectFold, SettleSeat
from casino_trainer.training.question import Deal, Question
from casino_trainer.training.versions import VERSION

# In the order that the drills are listed: these, a game's own, the rest, then those of the pot games.
_WHOLE_TABLE: tuple[type[Question], ...] = (SettleSeat, CollectFold, DealRound)
_SHARED: tuple[type[Question], ...] = (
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
)
_PLAY: tuple[type[Question], ...] = (Decision,)


def skills_among(games: Sequence[AnyGame]) -> list[type[Question]]:
    """Every skill that arises in any of these games."""
    own = (quiz for game in games if Feature.WAGERS in game.offers for quiz in house_game(game).quizzes)
    pot = _pot_skills() if any(Feature.POTS in game.offers for game in games) else ()
    skills = [*_WHOLE_TABLE, *map(skill_for, dict.fromkeys(own)), *_SHARED, *pot, *_PLAY]
    return [skill for skill in skills if any(map(skill.suits, games))]


class _Skills(Mapping[str, type[Question]]):
    """Looking up a skill that the house games share loads no other game."""

    _shared: ClassVar = {skill.skill: skill for skill in (*_WHOLE_TABLE, *_SHARED, *_PLAY)}

    @cached_property
    def _every(self) -> dict[str, type[Question]]:
        return {skill.skill: skill for skill in skills_among(list(all_games()))}

    def __getitem__(self, name: str) -> type[Question]:
        return self._shared.get(name) or self._every[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._every)

    def __len__(self) -> int:
        return len(self._every)


SKILLS = _Skills()


def restore(skill: str, deal: Deal, detail: Json) -> Question:
    """A question from what the log or an exam stored."""
    if skill not in SKILLS:
        raise unknown("skill", skill, SKILLS)
    return SKILLS[skill](deal, detail if deal.version == VERSION else SKILLS[skill].migrate(detail, deal.version))


def table_skill(game: AnyGame) -> type[Question]:
    """What a dealer does with a whole round of this game."""
    return SettleSeat if SettleSeat.suits(game) else _pot_skills()[0]


def _pot_skills() -> tuple[type[Question], ...]:
    from casino_trainer.training.drills.pot import POT_SKILLS  # it loads the pot engine

    return POT_SKILLS
