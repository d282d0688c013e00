import csv
import json
import os
from datetime import date

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from casino_trainer.log.dealer_figures import DealingFigures, Scope
from casino_trainer.log.store import Log
from casino_trainer.reports import exports, sheets
from casino_trainer.ui.widgets.pdf_text import shape
from tests.class_kit import NOON, misplay, practise, short_exam, sit


@pytest.fixture
def log(home):
    with Log.open(home / "log.db") as log:
        ann, bo = log.add_trainee("=1+1", "007"), log.add_trainee("<b>Bo</b>", "008")
        log.archive(log.add_trainee("Cy").id)
        practise(log, ann, [0, 500, 0], ms=2000)
        practise(log, ann, [-1000], at=NOON + 5 * 86_400, ms=4000)
        sit(log, bo, exam := short_exam(), 1)
        sit(log, bo, exam, 3, at=NOON + 100)
        yield log


def trainees(cli, *options):
    return {each["name"]: each for each in json.loads(cli("report", "--json", *options).stdout)["trainees"]}


def pages(path):
    return [page.extract_text() for page in PdfReader(path, strict=True).pages]


def test_the_report_lists_everyone_and_never_nets_money(cli, log):
    found = trainees(cli)
    wanted = {
        "employee_id": "007",
        "answers": 4,
        "accuracy": 0.5,
        "median_ms": 2000,
        "overpaid": 500,
        "underpaid": 1000,
    }
    assert wanted.items() <= found["=1+1"].items()
    assert (found["Cy"]["answers"], found["Cy"]["accuracy"]) == (0, None)
    assert found["<b>Bo</b>"]["last_exam"] == "passed"


def test_filters(cli, log):
    assert trainees(cli, "--since", date.fromtimestamp(NOON + 86_400))["=1+1"]["answers"] == 1
    assert trainees(cli, "--mode", "exam")["=1+1"]["answers"] == 0
    assert trainees(cli, "--game", "double-draw", "--paytable", "cromwell")["=1+1"]["answers"] == 4
    assert list(trainees(cli, "--trainee", "008")) == ["<b>Bo</b>"]
    assert {name: each["answers"] for name, each in trainees(cli, "--current").items()} == {
        "<b>Bo</b>": 4,
        "=1+1": 4,
    }
    assert "Unknown pay table" in cli("report", "--paytable", "uk").stderr


def test_decisions_are_kept_apart_from_dealing(cli, log):
    misplay(log, log.trainees()[0])
    bo = trainees(cli)["<b>Bo</b>"]
    assert (bo["answers"], bo["dealing_answers"], bo["dealing_accuracy"], bo["decision_accuracy"]) == (5, 4, 1, 0)
    assert DealingFigures(log, Scope()).totals().answers == 8
    assert DealingFigures(log, Scope().narrowed(mode="play")).totals().answers == 1


@pytest.mark.parametrize("options", [(), ("--answers",)])
def test_text_stays_text_in_a_spreadsheet(cli, log, tmp_path, options):
    for suffix in ("csv", "xlsx"):
        assert cli("report", "--out", path := tmp_path / f"out.{suffix}", *options).exit_code == 0
        assert os.name == "nt" or path.stat().st_mode & 0o077 == 0
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == (8 if options else 3)
    assert sum(float(row["underpaid_dollars"]) for row in rows if row["name"] == "'=1+1") == 10
    cells = [cell for sheet in load_workbook(tmp_path / "out.xlsx") for row in sheet.rows for cell in row]
    assert {cell.data_type for cell in cells if cell.value in ("=1+1", "007")} == {"s"}


def test_answers_past_a_sheets_limit_go_on_in_another(log, tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "SHEET_ROWS", 5)
    exports.export_answers(log, Scope(), tmp_path / "out.xlsx")
    assert [sheet.max_row - 1 for sheet in load_workbook(tmp_path / "out.xlsx")] == [5, 3]


def test_a_stopped_export_leaves_nothing(log, tmp_path):
    def stop(share):
        raise KeyError

    (folder := tmp_path / "out").mkdir()
    for write, name in ((exports.export, "a.pdf"), (exports.export_answers, "a.xlsx")):
        with pytest.raises(KeyError):
            write(log, Scope(), folder / name, stop)
    assert not list(folder.iterdir())


def test_the_record_has_the_class_and_a_page_a_trainee(cli, log, tmp_path):
    cli("report", "--out", path := tmp_path / "record.pdf")
    everyone, bo, ann, cy = pages(path)
    assert all(name in everyone for name in ("=1+1", "<b>Bo</b>", "Cy"))
    assert all(text in bo for text in ("<b>Bo</b>", "Abandoned", "1 of 3", "Passed", "Trainee's signature"))
    assert "50.0%" in ann and "No exam was started" in ann and "certifies nobody" in cy
    cli("report", "--out", path, "--trainee", "007")
    assert len(pages(path)) == 1 and "Bo" not in pages(path)[0]


def test_a_sample_is_marked_on_every_export(cli, log, tmp_path):
    log.set_setting("sample", True)
    for name in ("a.pdf", "a.xlsx", "a.csv"):
        cli("report", "--out", tmp_path / name)
    cli("report", "--answers", "--out", tmp_path / "b.csv")
    assert all("SAMPLE" in page for page in pages(tmp_path / "a.pdf"))
    assert all(
        "SAMPLE" in row[-1] for sheet in load_workbook(tmp_path / "a.xlsx") for row in list(sheet.values)[1:]
    )
    for name in ("a.csv", "b.csv"):
        assert all("SAMPLE" in line for line in (tmp_path / name).read_text("utf-8").splitlines()[1:])
    assert json.loads(cli("report", "--json").stdout)["sample"]


@pytest.mark.parametrize("text", ["<r>Ann & Bo</r>", "{=1+1}", "http://example.org", "007", "#N/A"])
def test_text_that_a_workbook_could_mistake_stays_text(tmp_path, text):
    sheets.write_xlsx(path := tmp_path / "names.xlsx", {"Names": sheets.Rows(["name"], [[text]])})
    cell = load_workbook(path).active["A2"]
    assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)


def test_nobody_signs_a_page_without_results_on_it(cli, log, tmp_path):
    bo, exam, counts = log.trainees()[0], short_exam(), set()
    for attempt in range(24):
        sit(log, bo, exam, 3, at=NOON + 200 + 100 * attempt)
        cli("report", "--out", path := tmp_path / "record.pdf", "--trainee", bo.employee_id)
        *before, last = pages(path)
        assert "signature" in last and "Passed" in last
        counts.add(len(before))
    assert counts == {0, 1}


def test_arabic_is_joined_and_runs_from_the_right(qapp, cli, log, tmp_path):
    log.add_trainee("محمد")
    result = cli("report", "--out", path := tmp_path / "record.pdf", "--trainee", "محمد")
    assert "No font" not in result.stderr
    assert "محمد".encode("utf-16-be").hex().encode() in PdfReader(path).pages[0].get_contents().get_data()
    joined, kept_apart = shape("محمد", False), shape("\u200c".join("محمد"), False)
    assert len(joined.steps) != len(kept_apart.steps)  # other glyphs, and not the same ones moved closer
    last_letter, word = shape("ם", False).steps, shape("שלום", False).steps
    assert last_letter and all(step in word for step in last_letter)  # at the left, where it stands when alone


def test_a_letter_that_no_font_has_is_never_a_silent_box(qapp, cli, log, tmp_path):
    log.add_trainee("Di \U000efffd", "9")
    result = cli("report", "--out", path := tmp_path / "record.pdf", "--trainee", "9")
    assert "No font" in result.stderr and "Di [U+EFFFD]" in pages(path)[0]


def test_a_file_of_an_unknown_kind_is_refused(cli, log, tmp_path):
    assert "must end in .pdf" in cli("report", "--out", tmp_path / "record.doc").stderr
    assert "must end in .csv" in cli("report", "--answers", "--out", tmp_path / "record.pdf").stderr
