import json

import pytest

from casino_trainer.log.merge import merge
from casino_trainer.log.store import LogError
from casino_trainer.log.verify import verify

SECOND = "sitting_id = (SELECT id FROM sittings WHERE number = 2)"
THIRD = "sitting_id = (SELECT id FROM sittings WHERE number = 3)"
EDITS = {
    "time taken": (f"UPDATE answers SET ms = 1 WHERE {SECOND} AND position = 2", 1, "edited"),
    "time of day": (f"UPDATE answers SET at = at + 1 WHERE {SECOND} AND position = 2", 1, "edited"),
    "mark": ("UPDATE answers SET correct = 1", 1, "stored as right"),
    "answer given": ("UPDATE answers SET answer = right_answer", 1, "but is right"),
    "right answer": ("UPDATE answers SET right_answer = answer", 1, "The right answer is"),
    "money": ("UPDATE answers SET overpaid = 77 WHERE rowid = 1", 1, "$0.77 overpaid"),
    "wrong kinds of value": ("UPDATE answers SET ms = x'00', overpaid = 'a' WHERE rowid = 1", 1, "edited"),
    "unreadable answer": ("UPDATE answers SET answer = '{' WHERE rowid = 1", 1, "cannot be restored"),
    "unknown skill": ("UPDATE answers SET skill = 'juggling' WHERE rowid = 1", 1, "cannot be restored"),
    "cards": ("UPDATE rounds SET transcript = transcript || ' '", 12, "cards or bets were edited"),
    "round gone": ("DELETE FROM rounds", 12, "missing"),
    "pay table": ("UPDATE rules SET data = replace(data, '500 to 1', '900 to 1')", 12, "pay table"),
    "middle answer gone": (f"DELETE FROM answers WHERE {SECOND} AND position = 2", 1, "removed"),
    "last answer gone": (f"DELETE FROM answers WHERE {THIRD} AND position = 4", 1, "removed"),
    "last answer gone and recounted": (
        f"DELETE FROM answers WHERE {THIRD} AND position = 4; UPDATE sittings SET answers = 3 WHERE number = 3",
        1,
        "number of answers",
    ),
    "a sitting's answers gone": (f"DELETE FROM answers WHERE {SECOND}", 4, "removed"),
    "a sitting's row gone": ("DELETE FROM sittings WHERE number = 1", 5, "removed"),
    "earlier sitting gone": (
        f"DELETE FROM answers WHERE {SECOND}; DELETE FROM sittings WHERE number = 2",
        1,
        "sitting was removed",
    ),
    "latest sitting gone": (
        f"DELETE FROM answers WHERE {THIRD}; DELETE FROM sittings WHERE number = 3",
        None,
        "sitting was removed",
    ),
    "answer added": (f"UPDATE answers SET position = 9 WHERE {THIRD} AND position = 4", 3, "added"),
    "sitting given to another": (
        "UPDATE sittings SET trainee_id = (SELECT id FROM trainees WHERE name = 'Bob') WHERE number = 3",
        None,
        "trainee, mode, exam or time",
    ),
    "exam made practice": ("UPDATE sittings SET mode = 'table', exam = NULL", 1, "mode"),
    "start": ("UPDATE sittings SET started_at = 5 WHERE number = 1", 1, "time was edited"),
    "end": ("UPDATE sittings SET ended_at = 5 WHERE number = 1", 1, "end was edited"),
    "name": ("UPDATE trainees SET name = 'Eve' WHERE name = 'Ann'", 1, "details were edited"),
    "trainee gone": ("DELETE FROM trainees WHERE name = 'Ann'", 3, "trainee is missing"),
    "pass mark": ("UPDATE exams SET data = replace(data, '\"pass_mark\": 75', '\"pass_mark\": 5')", 1, "exam"),
    "exam gone": ("DELETE FROM exams", 1, "exam is missing"),
    "tallies": ("UPDATE tallies SET packed = substr(packed, 73)", 1, "figures in reports"),
    "words": ("UPDATE words SET word = 'drill' WHERE word = 'table'", 1, "figures in reports"),
}


@pytest.fixture
def filled(log, sit, exam):
    ann = log.add_trainee("Ann")
    log.add_trainee("Bob")
    sit(log, ann, 4)
    sit(log, ann, 4, wrong={1})
    sit(log, ann, 4, exam=exam)
    assert verify(log) == (12, [])
    return log


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_is_noticed(filled, tamper, edit):
    script, rows, problem = EDITS[edit]
    tamper(filled.path, script)
    mismatches = verify(filled).mismatches
    assert any(problem in mismatch.problem for mismatch in mismatches), mismatches
    assert rows in (None, len(mismatches))


@pytest.mark.parametrize("edit", [edit for edit in EDITS if edit not in ("tallies", "words")])
def test_a_merge_does_not_launder_an_edit(filled, new_log, tamper, edit):
    tamper(filled.path, EDITS[edit][0])
    clean = new_log("clean")
    try:
        merge(clean, filled.path)
    except LogError:
        assert clean.trainees() == []
    else:
        assert verify(clean).mismatches


def test_a_verdict_that_was_wrong_when_saved_is_found_by_regrading(log, attempts):
    (attempt,) = attempts(1, wrong={0})
    sitting = log.start_sitting(log.add_trainee("Ann").id, "table", 1)
    answer_id = log.record(sitting, attempt._replace(verdict=type(attempt.verdict)()))
    ((kind, row_id, trainee, problem),) = verify(log).mismatches
    assert (kind, row_id, trainee) == ("answer", answer_id, "Ann")
    assert problem.startswith("It is stored as right, but is wrong")


def test_an_edited_hand_is_not_shown_as_if_it_were_dealt(filled, tamper):
    tamper(filled.path, EDITS["cards"][0])
    with pytest.raises(LogError, match="edited"):
        filled.attempt(filled.value("SELECT id FROM answers"))


def test_the_command_lists_mismatches_and_fails_on_any(filled, cli, tamper, tmp_path):
    result = cli("--log", filled.path, "log", "verify", "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, {"answers": 12, "mismatches": 0, "rows": []})
    tamper(filled.path, EDITS["time taken"][0])
    result = cli("--log", filled.path, "log", "verify", "--json")
    (row,) = json.loads(result.stdout)["rows"]
    assert (result.exit_code, json.loads(result.stdout)["mismatches"]) == (1, 1)
    assert f"Answer {row['id']} (Ann): It was edited" in cli("--log", filled.path, "log", "verify").stdout
    missing = cli("--log", tmp_path / "typo.db", "log", "verify")
    assert (missing.exit_code, (tmp_path / "typo.db").exists()) == (1, False)


def test_other_processes_find_the_same_mismatches(log, sit, tamper, monkeypatch):
    monkeypatch.setattr("casino_trainer.log.verify.WORTH_SHARING", 1)
    monkeypatch.setattr("casino_trainer.log.regrading.BATCH", 4)
    sitting = sit(log, log.add_trainee("Ann"), 22, wrong={0, 13, 21})
    assert verify(log, processes=2) == (22, [])
    tamper(log.path, "UPDATE answers SET correct = 1")
    shared = verify(log, processes=2)
    assert shared == verify(log)
    assert [each.id for each in shared.mismatches] == [f"{sitting}-{position}" for position in (1, 14, 22)]
    assert all("stored as right" in each.problem for each in shared.mismatches)
