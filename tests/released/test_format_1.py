"""What users stored with 1.0.0 opens whole. The samples are frozen: when this fails, change the code."""

import json
import lzma
import shutil
import sqlite3
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import TrainerError
from casino_trainer.games import find_house_game, rules_for
from casino_trainer.log import pins
from casino_trainer.log.queries import Figures, Filter
from casino_trainer.log.store import Log

SAMPLES = Path(__file__).with_name("format-1")
VIEWS = json.loads(lzma.decompress((SAMPLES / "views.json.xz").read_bytes()))
ANSWERS = VIEWS["answer_log"]
KEYS = {"answer_log": "id", "sitting_log": "id", "trainee_totals": "trainee_id", "people": "trainee_id"}
TIMES = ("time", "started", "ended")


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("CASINO_TRAINER_PIN", "2468")
    path = tmp_path / "released.db"
    path.write_bytes(lzma.decompress((SAMPLES / "log.db.xz").read_bytes()))
    return path


@pytest.fixture
def log(path):
    with Log.open(path) as log:
        yield log


def assert_unchanged(path, view):
    """A view may gain columns, but those of 1.0.0 keep their values."""
    frozen = {row[KEYS[view]]: row for row in VIEWS[view]}
    names = list(VIEWS[view][0])
    columns = ", ".join(f"datetime({name}, 'utc')" if name in TIMES else name for name in names)
    with closing(sqlite3.connect(path)) as db:
        rows = [dict(zip(names, row, strict=True)) for row in db.execute(f"SELECT {columns} FROM {view}")]
    assert sorted(row[KEYS[view]] for row in rows) == sorted(frozen)
    for row in rows:
        assert row == frozen[row[KEYS[view]]]


def test_the_sample_holds_every_game_and_skill_right_and_wrong():
    counts = {name: len({row[name] for row in ANSWERS}) for name in ("game", "skill", "mode", "method", "correct")}
    assert counts == {"game": 43, "skill": 19, "mode": 4, "method": 2, "correct": 2}


def test_the_log_verifies(cli, path):
    result = cli("--log", path, "log", "verify", "--json")
    report = json.loads(result.stdout)
    assert (report["rows"][:3], report["mismatches"], report["answers"], result.exit_code) == ([], 0, 985, 0)


@pytest.mark.parametrize("view", VIEWS)
def test_the_documented_views_keep_every_value(path, view):
    with Log.open(path):
        pass
    assert_unchanged(path, view)


def test_merging_it_into_a_new_log_keeps_every_answer(cli, path, tmp_path, monkeypatch):
    monkeypatch.setenv("CASINO_TRAINER_OTHER_PIN", "2468")
    assert cli("--log", tmp_path / "new.db", "log", "merge", path).exit_code == 0
    assert_unchanged(tmp_path / "new.db", "answer_log")


def test_every_answer_reopens_with_its_mark_and_money(log):
    for row in ANSWERS:
        attempt = log.attempt(row["id"])
        question, verdict = attempt.question, attempt.verdict
        assert question.view() is not None and question.heading
        regraded = (verdict.right, verdict.overpaid, verdict.underpaid, round(verdict.cost * 1000))
        stored = (bool(row["correct"]), row["overpaid"], row["underpaid"], row["cost_millicents"])
        assert regraded == stored, f"{row['skill']} in {row['game']}: {row['id']}"


def test_reports_count_every_answer(log):
    counted = {person.name: totals.answers for person, totals in Figures(log, Filter()).by_trainee().items()}
    for person in VIEWS["trainee_totals"]:
        assert person["archived"] or counted[person["trainee"]] == person["answers"]


def test_people_keep_their_pins(log):
    zoe = next(person for person in log.trainees() if person.has_pin)
    assert (zoe.name, len(pins.resets(log))) == ("Zoë Ñúñez", 1)
    pins.check_trainee_pin(log, zoe.id, "1357")
    with pytest.raises(TrainerError):
        pins.check_supervisor_pin(log, "1111")


def test_the_house_settings_are_kept(log):
    house = log.house()
    assert house.rack == (1_00, 5_00, 25_00, 100_00, 500_00)
    limits = (house.table_minimum, house.table_maximum, house.maximum_payout, house.floor_call)
    assert limits == (10_00, 500_00, 2_000_00, 300_00)
    assert (house.settle_from_right, house.bonuses_first, house.collect_at_fold) == (False, True, False)


def test_the_exams_are_still_set_or_retired(cli, path):
    listed = json.loads(cli("--log", path, "exam", "list", "--json").stdout)
    assert [exam["name"] for exam in listed] == ["Double Draw sign-off", "Fresh cards"]


@pytest.mark.parametrize(
    ("file", "terms"),
    [
        ("same-cards", ("Double Draw sign-off", 12, 90, True)),
        ("mixed-pit", ("Mixed pit", 30, 80, True)),
        ("fresh-cards", ("Fresh cards", 10, 95, False)),
    ],
)
def test_an_exam_file_imports_and_deals(cli, tmp_path, file, terms):
    result = cli("--log", tmp_path / "new.db", "exam", "import", SAMPLES / "exams" / f"{file}.exam", "--json")
    imported = json.loads(result.stdout)
    assert tuple(imported[term] for term in ("name", "length", "pass_mark", "same_deals")) == terms
    with Log.open(tmp_path / "new.db") as log:
        (exam,) = log.exams()
    course, questions = exam.course(Chance(1), Players()), []
    while exercise := course(()):
        questions += exercise
    assert len(questions) == terms[1]
    assert all(question.grade(question.key()).right for question in questions)


def test_a_users_pay_tables_load(home):
    shutil.copytree(SAMPLES / "home", home)
    typed = rules_for(find_house_game("double-draw"), "Our pit").paytable
    assert list(typed.sections["bonus"].values()) == [400, 100, 60, 40, 20, 5, Fraction(7, 2), Fraction(3, 2), 1, 0]
    saved = rules_for(find_house_game("three-card-poker"), "Salón privé").paytable
    assert saved.odds("pair_plus", "flush") == Fraction(7, 2)
    for table in (typed, saved):  # reports find a table's old answers by its digest
        assert {row["paytable"] for row in ANSWERS if row["paytable_name"] == table.name} == {table.digest}


def test_preferences_load(home):
    from casino_trainer.ui.shell.preferences import Preferences

    shutil.copytree(SAMPLES / "home", home)
    stored = {
        "four_colour": True,
        "animations": False,
        "show_amounts": False,
        "game": "three-card-poker",
        "paytable": "salón-privé",
        "mix": "rare",
        "seats": 3,
        "guided": False,
        "watch": True,
    }
    loaded = Preferences.load()
    assert {name: getattr(loaded, name) for name in stored} == stored
