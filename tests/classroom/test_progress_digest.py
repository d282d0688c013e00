import pytest

from casino_trainer.classroom.progress_digest import thinned
from casino_trainer.core.chance import Chance
from casino_trainer.training.ladder import levels, standing
from casino_trainer.training.question import Past
from tests.class_kit import GAME, NOON


@pytest.mark.parametrize("slips_one_in", [3, 12, 40])
def test_thinned_marks_pass_the_same_levels_and_prove_the_same_topics(slips_one_in):
    chance, history = Chance(slips_one_in), []
    for level in levels(GAME) * 2:
        for _ in range(250):
            topic, right = chance.choice(level.topics[:3] or [""]), not chance.one_in(slips_one_in)
            history.append(
                Past(GAME.id, level.skill.skill, topic, level.mode, right, 900, "typed", NOON, level.guided)
            )
    marks = thinned(history, {GAME.id})
    whole, thin = standing(history, GAME), standing(marks, GAME)
    assert (thin.ticks, thin.level, thin.proved, thin.status) == (
        whole.ticks,
        whole.level,
        whole.proved,
        whole.status,
    )
    assert len(marks) < len(history) * 0.7
