import csv
import gc
import json
import re

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import TrainerError
from casino_trainer.games import rules_for
from casino_trainer.log import standings
from casino_trainer.log.dealer_figures import DealingFigures, Scope
from casino_trainer.log.rows import AnswerRow, marks_of, store_deal
from casino_trainer.log.store import Log
from casino_trainer.reports import exports, summaries
from casino_trainer.training.ladder import levels
from casino_trainer.training.question import HISTORY, Attempt, Request
from tests.class_kit import GAME, NOON


def answer(log, trainee, level, topics, **marks):
    """A sitting of right answers at a level, filed under these topics."""
    request = Request(GAME, rules_for(GAME), Chance(1), Players(), "flush" if level.mode == "table" else None)
    question = level.skill.pose(request._replace(guided=level.guided))[-1]
    with log.writing():
        attempt = Attempt(question, question.key(), question.grade(question.key()), 0, "typed", 0)
        right = marks_of(attempt, store_deal(log, question.deal))._replace(**marks)
        sitting = log.start_sitting(trainee.id, level.mode, NOON)
        rows = (AnswerRow(sitting, n, NOON, 900, "typed", right._replace(topic=t)) for n, t in enumerate(topics, 1))
        log.append(sitting, list(rows))
    log.end_sitting(sitting, NOON)


@pytest.fixture
def log(home):
    """Ann is ready in Double Draw, and has dealt nothing else."""
    with Log.open(home / "log.db") as log:
        ann = log.add_trainee("Ann", "1")
        for level in levels(GAME):
            answer(log, ann, level, level.topics * level.proof or ["pair"] * 12)
        yield log


@pytest.mark.parametrize(
    ("options", "game", "name", "status"),
    [
        ((), "double-draw", GAME.name, "ready"),
        (("--game", "let-it-ride"), "let-it-ride", "Let It Ride", "not started"),
    ],
)
def test_every_report_gives_the_status_in_its_game(cli, log, tmp_path, options, game, name, status):
    (ann,) = json.loads(cli("report", "--json", *options).stdout)["trainees"]
    assert (ann["game"], ann["status"], ann["ready_in"]) == (game, status, [game] if status == "ready" else [])
    for suffix in ("csv", "xlsx", "pdf"):
        cli("report", "--out", tmp_path / f"out.{suffix}", *options)
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (row["game"], row["status"]) == (game, status)
    row = dict(zip(*load_workbook(tmp_path / "out.xlsx")["Trainees"].values, strict=True))
    assert (row["Game"], row["Status"]) == (name, status.capitalize())
    everyone, hers = (page.extract_text() for page in PdfReader(tmp_path / "out.pdf").pages[:2])
    assert f"{int(status == 'ready')} of 1 ready in {name}" in everyone
    assert f"{status.capitalize()} in {name}" in hers


def test_the_class_is_not_ready_in_a_game_that_it_has_never_dealt(log):
    glances = DealingFigures(log, Scope().narrowed(game="let-it-ride")).at_a_glance()
    assert summaries.readiness(glances) == ("Ready", "0 of 1", "in Let It Ride")


def test_levels_outlast_the_history_that_a_sitting_remembers(log):
    (ann,) = log.trainees()
    answer(log, ann, levels(GAME)[0], ["pair"] * (HISTORY + 1), game="let-it-ride")
    found = standings.by_game(log, ann.id)
    assert [(game, place.status) for game, place in found.items()] == [
        ("let-it-ride", "progressing"),
        (GAME.id, "ready"),
    ]
    assert len(standings.climb(log, ann.id, GAME.id).ticks) == len(levels(GAME))


def test_a_standing_kept_by_the_first_release_is_worked_out_afresh(log):
    bo = log.add_trainee("Bo")
    answer(log, bo, levels(GAME)[-2], ["pair"] * 40)
    with log.writing() as db:
        db.execute("UPDATE standings SET data = ?", (json.dumps([GAME.id, 8, 8, 1.0, "Ready.", "ready"]),))
    assert (log.standing(bo.id).status, log.standing(bo.id).level.number) == ("progressing", 1)


def test_an_answer_with_two_mistakes_has_its_money_counted_once(log, tmp_path):
    slip = {"correct": False, "mistakes": "wrong_line out_of_order", "overpaid": 50_00}
    answer(log, log.trainees()[0], levels(GAME)[-1], ["flush"], **slip)
    exports.export(log, Scope(), path := tmp_path / "out.xlsx")
    assert list(load_workbook(path)["Mistakes"].values)[1:] == [("Out of order", 1, 0, 0), ("Wrong line", 1, 50, 0)]
    table = summaries.mistake_table(DealingFigures(log, Scope()).mistakes())
    assert [row[2].text for row in table.rows] == ["$0", "$50"]


@pytest.mark.parametrize("write", [exports.export, exports.export_answers])
def test_a_workbook_has_no_name_that_is_meant_for_programs(log, tmp_path, write):
    write(log, Scope(), path := tmp_path / "out.xlsx")
    texts = {str(value) for sheet in load_workbook(path) for row in sheet.values for value in row}
    assert {"Settle a seat", GAME.name, "0.9"} <= texts
    assert not [text for text in texts if re.search(r"_|\bms\b|double-draw", text)]


@pytest.mark.parametrize("limit", [0, 500, 3000, 6500])
@pytest.mark.parametrize(
    ("write", "name"),
    [
        (exports.export, "a.pdf"),
        (exports.export, "a.xlsx"),
        (exports.export_answers, "a.xlsx"),
        (exports.export_answers, "a.csv"),
    ],
)
def test_a_full_disk_is_blamed_on_the_export(log, tmp_path, write, name, limit):
    resource = pytest.importorskip("resource")
    (folder := tmp_path / "out").mkdir()
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    gc.freeze()  # so that the collection below searches only what the export made
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, before[1]))
    try:
        with pytest.raises(TrainerError, match=f"{name}: cannot be written"):
            write(log, Scope(), folder / name)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        gc.collect()  # a file left open would complain now
        gc.unfreeze()
    assert not list(folder.iterdir())
