"""Setting an exam from a supervisor's choices."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median_high
from uuid import uuid4

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError, quoted
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.table_rules import House, Rules
from casino_trainer.games import AnyGame
from casino_trainer.training.exams.exam_terms import (
    FULL_TABLE,
    MAX_LENGTH,
    Exam,
    ExamPart,
    ExamTable,
    Exercise,
    can_be_mixed,
    check_range,
    skill_in,
)
from casino_trainer.training.skills import SKILLS


def set_exam(
    name: str,
    games: Sequence[tuple[AnyGame, PayTable | None]],
    house: House,
    chance: Chance,
    players: Players,
    *,
    length: int = 40,
    pass_mark: int = 95,
    pace_ms: int | None = None,
    mix: Mapping[str, int] | None = None,
    traps: int = 50,
    same_deals: bool = False,
) -> Exam:
    """An exam from a supervisor's choices.

    `mix` weighs FULL_TABLE and the drills' skills, and each weight is shared among the games that have that skill.
    With no `pace_ms`, the pace is the usual one for the mix. Each sitting gets fresh cards unless
    `same_deals`, since a sitting ends by showing its answers.
    """
    check_range("An exam's length", length, 1, MAX_LENGTH, "answers")
    # The table clears folded hands itself, so that they never come back as quick seats at the showdown.
    clearing = replace(house, collect_at_fold=True)
    tables = tuple(ExamTable(game, Rules(table, clearing)) for game, table in dict.fromkeys(games))
    if not tables:
        raise InputError("An exam needs at least one game.")
    parts = _parts(tables, {FULL_TABLE: 1} if mix is None else mix, length)
    if pace_ms is None:
        timed = [part for part in parts if not SKILLS[part.skill].whole_round] or parts  # see `round_pace_ms`
        pace_ms = median_high(SKILLS[part.skill].pace_ms for part in timed for _ in range(part.answers))
    exam = Exam(uuid4().hex, " ".join(name.split()), pass_mark, pace_ms, traps, tables, parts)
    if not same_deals:
        return exam
    deals = (
        Exercise(part.table, part.skill, questions[0].deal.transcript, tuple(q.detail for q in questions))
        for part, questions in exam.dealt(chance, players)
    )
    return replace(exam, deals=tuple(deals))


def mix_choices(games: Sequence[AnyGame]) -> dict[str, str]:
    """What a mix may hold for these games, each with its title."""
    drills = (skill for skill in SKILLS.values() if can_be_mixed(skill) and any(map(skill.suits, games)))
    return {FULL_TABLE: "Full table", **{skill.skill: skill.title for skill in drills}}


def _parts(tables: Sequence[ExamTable], mix: Mapping[str, int], length: int) -> tuple[ExamPart, ...]:
    shares: dict[tuple[int, str], float] = {}
    for name, weight in mix.items():
        check_range(f"The weight of {quoted(name)}", weight, 0, 1000, "in the mix")
        skills = {place: skill for place, table in enumerate(tables) if (skill := skill_in(name, table.game))}
        if weight and not skills:
            raise InputError(f"None of these games has the drill {quoted(SKILLS[name].title)}.")
        for place, skill in skills.items() if weight else ():
            shares[place, skill.skill] = shares.get((place, skill.skill), 0) + weight / len(skills)
    for place, table in enumerate(tables):
        if not any(place == served for served, _ in shares):
            raise InputError(f"Nothing in the mix is asked in {table.game.name}.")
    if length < len(shares):
        raise InputError(f"These games and drills need an exam of at least {len(shares)} answers.")
    answers = dict.fromkeys(shares, 1)
    for _ in range(length - len(shares)):
        answers[max(shares, key=lambda part: shares[part] / (answers[part] + 0.5))] += 1
    return tuple(ExamPart(place, skill, count) for (place, skill), count in answers.items())
