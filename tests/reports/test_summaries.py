import pytest

from casino_trainer.log.queries import ExamAttempt
from casino_trainer.log.store import Log
from casino_trainer.reports.summaries import exam_table
from tests.class_kit import NOON, short_exam


@pytest.mark.parametrize(
    ("right", "late_ms", "shown"),
    [
        ([True, True, True], 0, "✓ Passed"),
        ([True, True, True], 1, "✗ Failed on pace"),
        ([True, True, False], 1, "✗ Failed"),
        ([True, True], 1, "△ Abandoned"),
    ],
)
def test_an_exam_lost_on_pace_alone_says_so(tmp_path, right, late_ms, shown):
    exam = short_exam()
    result = exam.result([(each, exam.pace_ms + late_ms) for each in right])
    with Log.open(tmp_path / "log.db") as log:
        attempt = ExamAttempt("sitting", log.add_trainee("Ann"), exam, NOON, len(right), result)
    (cells,) = exam_table([attempt]).rows
    assert shown in [cell.text for cell in cells]
