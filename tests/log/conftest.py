import sqlite3
from contextlib import closing
from itertools import count

import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.engine.table_rules import House
from casino_trainer.games import find_game, rules_for
from casino_trainer.log.learners import slip
from casino_trainer.log.store import Log
from casino_trainer.training.drills.settle_seat import SettleSeat
from casino_trainer.training.exams import set_exam
from casino_trainer.training.question import Attempt, Request

GAME = find_game("double-draw")


@pytest.fixture
def new_log(tmp_path):
    """`new_log("b")` opens b.db, and closes it after the test."""
    opened = []

    def open_log(name, **options):
        opened.append(Log.open(tmp_path / f"{name}.db", **options))
        return opened[-1]

    yield open_log
    for log in opened:
        log.close()


@pytest.fixture
def log(new_log):
    return new_log("log")


@pytest.fixture
def attempts():
    """`attempts(5, wrong={2})` deals five questions and answers all but the third rightly."""
    chance, clock = Chance(7), count(1_800_000_000, 10)

    def make(size, wrong=(), rules=None):
        questions = []
        while len(questions) < size:
            questions += SettleSeat.pose(Request(GAME, rules or rules_for(GAME), chance, Players()))
        made = []
        for place, question in enumerate(questions[:size]):
            answer = question.key()
            while place in wrong and question.grade(answer).right:
                answer = slip(question, chance)
            made.append(Attempt(question, answer, question.grade(answer), 1000 + place, "typed", next(clock)))
        return made

    return make


@pytest.fixture
def sit(attempts):
    """`sit(log, trainee, 5)` records a whole sitting and gives its ID."""

    def sit(log, trainee, size, wrong=(), exam=None):
        given = attempts(size, wrong)
        sitting = log.start_sitting(trainee.id, "exam" if exam else "table", given[0].at - 1, exam)
        for attempt in given:
            log.record(sitting, attempt)
        log.end_sitting(sitting, given[-1].at + 1)
        return sitting

    return sit


@pytest.fixture
def exam():
    return set_exam(
        "Sign-off", [(GAME, rules_for(GAME).paytable)], House(), Chance(3), Players(), length=4, pass_mark=75
    )


@pytest.fixture
def tamper():
    """Edit a log as someone with a database tool would."""

    def run(path, script):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)

    return run


@pytest.fixture
def contents():
    """All that a merge carries, in a form that two logs can be compared by."""

    def read(log):
        tables = ("people", "trainees", "erased", "rounds", "exams", "answers", "sitting_log")
        return {table: sorted(log.rows(f"SELECT * FROM {table}"), key=repr) for table in tables}

    return read
