from datetime import date, timedelta
from io import BytesIO

import pytest
from pypdf import PdfReader

from casino_trainer.core.errors import InputError
from casino_trainer.log import sign_offs
from casino_trainer.log.backup import backup
from casino_trainer.log.exam_openings import open_exam, void_attempt
from casino_trainer.log.person_details import set_details
from casino_trainer.log.repair import GivenPins, restore
from casino_trainer.reports.sign_off_facts import gather_facts
from casino_trainer.reports.sign_off_pdf import render
from tests.class_kit import GAME, practise, short_exam
from tests.classroom_kit import PIN, sit_opened

TICKS = {"Cuts chips": True, "Makes calls": False}


def sign(log, trainee, expires=None, **facts):
    found = gather_facts(log, trainee.id, GAME, None, "Lakeside")._replace(**facts)
    return sign_offs.sign_off(log, found, "M. Rivera", TICKS, "Good <b>hands</b>", expires, render)


def text_of(log, record):
    (page,) = PdfReader(BytesIO(sign_offs.frozen_pdf(log, record))).pages
    return page.extract_text()


@pytest.fixture
def record(school):
    log, ann = school.boss, school.people[0]
    set_details(log, ann.id, intake="January", licence="NV-448812")
    practise(log, ann, [0, 500])
    open_exam(log, exam := short_exam())
    sit_opened(log, ann, exam)
    return sign(log, ann, date.today() + timedelta(30))


def test_the_page_holds_the_facts_and_is_found_again_only_as_it_was(school, record):
    log, text = school.boss, text_of(school.boss, record)
    facts = ("Lakeside", "Ann Lee", "0412", "NV-448812", GAME.name, "Cromwell", "hours", "Passed", "0 mismatches")
    assert [each for each in (*facts, "No. 1", "M. Rivera", "<b>hands</b>", record.code) if each not in text] == []
    practise(log, school.people[0], [500])  # later work changes nothing
    pdf = sign_offs.frozen_pdf(log, record)
    assert sign_offs.check_sign_off(log, sign_offs.record_in(log, pdf)) == (record, [])
    with pytest.raises(InputError, match="no such file"):
        sign_offs.record_in(log, pdf + b" ")


@pytest.mark.parametrize("problem", ["mismatches", "missing", "no longer counts", "expired"])
def test_a_check_finds_what_has_changed(school, record, problem):
    log, later = school.boss, school.boss.clock() + 32 * 86_400
    {
        "mismatches": lambda: log.db.execute("UPDATE answers SET correct = 1"),
        "missing": lambda: log.db.execute("DELETE FROM answers WHERE NOT correct"),
        "no longer counts": lambda: void_attempt(log, record.attempts[0].sitting_id, "Had help"),
        "expired": lambda: setattr(log, "clock", lambda: later),
    }[problem]()
    (found,) = sign_offs.check_sign_off(log, record).problems
    assert problem in found


def test_a_restore_keeps_a_record_and_no_number_is_used_twice(school, record):
    log, (ann, bo, cy) = school.boss, school.people
    backup(log, school.root / "backup.db")
    second = sign(log, bo)
    assert "No exam in this game has been passed." in text_of(log, second)
    restore(log.path, school.root / "backup.db", given=GivenPins(PIN))
    assert sign_offs.sign_offs(log) == [record, second]
    log.erase(bo.id)
    assert sign(log, cy).number == 3
    assert text_of(log, sign(log, ann, attempts=record.attempts * 60)).count("Passed") == 60
