"""A class from import through practice, exam and merge to its record, on three PCs."""

import json

from pypdf import PdfReader

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.games import rules_for
from casino_trainer.log.store import Log
from casino_trainer.training.course import fair_course
from casino_trainer.training.question import Request
from casino_trainer.training.sitting import Sitting
from casino_trainer.training.skills import table_skill
from tests.class_kit import GAME


def answer(sitting, count, *, wrongly=0):
    for number in range(count):
        question = sitting.ask()[0]
        sitting.stopwatch.start()
        sitting.submit(question, {} if number < wrongly else question.key(), "typed")
    sitting.end()


def test_from_import_to_the_record(cli, tmp_path, monkeypatch):
    def run(pc, *arguments):
        result = cli("--log", tmp_path / f"{pc}.db", *arguments)
        assert result.exit_code == 0, result.output
        return result.stdout

    class_list, exam_file = tmp_path / "class.csv", tmp_path / "final.exam"
    class_list.write_text("Spring class\n\nID;Name\n007;Ann Lee\n008;Ann Lee\n009;Zoë Okoro\n", encoding="utf-8")
    run("state", "roster", "import", class_list)
    run("state", "exam", "create", "Final", "--length", 6, "--pass-mark", 80)
    run("state", "exam", "export", "Final", exam_file)
    # On each PC: who sits the exam there, how many answers they give, and how many of those are wrong.
    for pc, sitters in {"left": {"007": (6, 1), "009": (2, 0)}, "right": {"008": (6, 2)}}.items():
        run(pc, "roster", "import", class_list)
        run(pc, "exam", "import", exam_file)
        with Log.open(tmp_path / f"{pc}.db") as log:
            (exam,), request = log.exams(), Request(GAME, rules_for(GAME), Chance(pc), Players())
            for trainee in log.trainees():
                answer(Sitting(log, trainee.id, "table", fair_course(table_skill(GAME), request)), 5, wrongly=1)
                if trainee.employee_id in sitters:
                    count, wrongly = sitters[trainee.employee_id]
                    course = exam.course(request.chance, request.players)
                    answer(Sitting(log, trainee.id, "exam", course, exam=exam), count, wrongly=wrongly)

    monkeypatch.setenv("CASINO_TRAINER_NEW_PIN", "2468")
    run("state", "pin", "set")
    assert cli("--log", tmp_path / "state.db", "report", "--json", input="1111\n").exit_code == 1
    monkeypatch.setenv("CASINO_TRAINER_PIN", "2468")
    for pc in ("left", "right", "left"):
        run("state", "log", "merge", tmp_path / f"{pc}.db")
    verified = json.loads(run("state", "log", "verify", "--json"))
    assert (verified["answers"], verified["mismatches"]) == (44, 0)
    report = json.loads(run("state", "report", "--json"))["trainees"]
    assert [(each["employee_id"], each["answers"], each["accuracy"], each["last_exam"]) for each in report] == [
        ("007", 16, 13 / 16, "passed"),
        ("008", 16, 12 / 16, "failed"),
        ("009", 12, 10 / 12, "abandoned"),
    ]
    run("state", "report", "--out", record := tmp_path / "record.pdf")
    pages = [page.extract_text() for page in PdfReader(record, strict=True).pages][-3:]
    expected = [("007", "Passed", "81.2%"), ("008", "Failed", "75.0%"), ("Zoë Okoro", "Abandoned", "2 of 6")]
    for page, texts in zip(pages, expected, strict=True):
        assert all(text in page for text in (*texts, "Final", "Supervisor's signature"))
