import pickle
from dataclasses import replace

import pytest

from casino_trainer.analyzer import cache
from casino_trainer.analyzer.solver import solver_for
from casino_trainer.core.files import cache_folder
from casino_trainer.core.progress import unwatched
from casino_trainer.engine import paytable
from casino_trainer.games import find_house_game

GAME = find_house_game("let-it-ride")
TABLE = paytable.find(GAME.pay_form)


@pytest.fixture(scope="module")
def right():
    solver = solver_for(GAME, TABLE)
    return solver.analyze(unwatched), solver.strategy_card(unwatched)


@pytest.fixture
def solved(monkeypatch, right):
    """The tables that have had to be solved."""
    tables = []

    class Solver:
        def __init__(self, game, table):
            tables.append(table)
            self.analyze, self.strategy_card = (lambda progress, result=result: result for result in right)

    monkeypatch.setattr(cache, "solver_for", Solver)
    return tables


def test_a_table_is_solved_once_whatever_it_is_called(solved, right):
    assert cache.analyze(GAME, TABLE) == cache.analyze(GAME, replace(TABLE, name="Other")) == right[0]
    assert len(solved) == 1
    assert pickle.loads(pickle.dumps(cache.analyze(GAME, TABLE))) == right[0]


def test_other_pays_and_other_versions_are_solved_again(solved, monkeypatch):
    cache.analyze(GAME, TABLE)
    cache.analyze(GAME, replace(TABLE, sections={**TABLE.sections, "main": {"royal_flush": 1}}))
    monkeypatch.setattr(cache, "VERSION", cache.VERSION + 1)
    cache.analyze(GAME, TABLE)
    assert len(solved) == 3


def test_without_the_cache_nothing_is_read_or_written(solved):
    cache.analyze(GAME, TABLE, use_cache=False)
    assert not cache_folder().exists()
    cache.analyze(GAME, TABLE)
    cache.analyze(GAME, TABLE, use_cache=False)
    assert len(solved) == 3


def test_cards_come_back_whole(solved, right):
    sections = {title: tuple(rules) for title, rules in right[1].sections.items()}
    assert (
        cache.strategy_card(GAME, TABLE) == cache.strategy_card(GAME, TABLE) == right[1]._replace(sections=sections)
    )
    assert len(solved) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b"",
        lambda b: b[:-9],
        lambda b: b.replace(b'"-1"', b'"-2"'),
        lambda b: b"\xff" + b,
        lambda b: b * 2000,
    ],
)
def test_a_damaged_file_is_replaced(solved, right, damage):
    cache.analyze(GAME, TABLE)
    for path in cache_folder().iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert cache.analyze(GAME, TABLE) == cache.analyze(GAME, TABLE) == right[0]
    assert len(solved) == 2


def test_a_cache_that_cannot_be_written_is_done_without(solved, right, home):
    home.mkdir()
    cache_folder().write_text("a file where the folder should be")
    assert cache.analyze(GAME, TABLE) == right[0]
