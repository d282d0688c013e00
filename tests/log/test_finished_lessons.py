import pytest

from casino_trainer.log.backup import backup
from casino_trainer.log.finished_lessons import finish_lesson, finished_lessons
from casino_trainer.log.merge import merge
from casino_trainer.log.salvage import salvage_into
from casino_trainer.log.store import Log, LogError


@pytest.fixture
def desk(tmp_path):
    """A log in which Ana finished a lesson at the time 100."""
    with Log.open(tmp_path / "desk" / "log.db", lambda: 100.0) as log:
        ana = log.add_trainee("Ana", "E1").id
        finish_lesson(log, ana, "foundations/chips")
        yield log, ana


def test_a_lesson_is_kept_once_and_is_no_answer(desk):
    log, ana = desk
    log.clock = lambda: 200.0
    finish_lesson(log, ana, "foundations/chips")
    assert finished_lessons(log, ana) == {"foundations/chips": 100.0}
    assert finished_lessons(log, log.add_trainee("Ben").id) == {}
    assert log.history(ana) == []


def test_a_merge_brings_one_persons_lessons_together(desk, tmp_path):
    log, ana = desk
    with Log.open(tmp_path / "other" / "log.db", lambda: 50.0) as other:
        twin = other.add_trainee("Ana", "E1").id
        for lesson in ("foundations/chips", "foundations/odds"):
            finish_lesson(other, twin, lesson)
    for _ in range(2):
        merge(log, other.path)
        assert finished_lessons(log, ana) == {"foundations/chips": 50.0, "foundations/odds": 50.0}


def test_a_backup_and_a_salvage_keep_them(desk, tmp_path):
    log, ana = desk
    backup(log, copy := tmp_path / "copy.db")
    with Log.read(copy) as kept, Log.open(tmp_path / "new" / "log.db") as salvaged:
        salvage_into(salvaged, copy)
        assert finished_lessons(kept, ana) == finished_lessons(salvaged, ana) == {"foundations/chips": 100.0}


def test_an_erasure_takes_them_and_no_merge_brings_them_back(desk, tmp_path):
    log, ana = desk
    backup(log, copy := tmp_path / "copy.db")
    log.erase(ana)
    merge(log, copy)
    assert log.rows("SELECT * FROM finished_lessons") == []
    with pytest.raises(LogError, match="not in the log"):
        finish_lesson(log, ana, "foundations/odds")
