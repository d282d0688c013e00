import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.classroom.open_exams import begin_exam, open_exams_for
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine.table_rules import House
from casino_trainer.games import rules_for
from casino_trainer.log.audit_trail import events
from casino_trainer.log.exam_openings import close_exam, held_sittings, open_exam, void_attempt
from casino_trainer.log.guests import add_guest
from casino_trainer.log.queries import Figures
from casino_trainer.training.exams import set_exam
from tests.class_kit import GAME, short_exam, sit
from tests.classroom_kit import sit_opened


def statuses(log):
    return [each.status for each in sorted(Figures(log).exam_attempts(), key=lambda each: each.started_at)]


def test_an_exam_is_for_chosen_people_once_and_a_void_gives_the_attempt_back(school):
    (ann, bo, _), exam, one, two = school.people, short_exam(), school.join("one"), school.join("two")
    open_exam(school.boss, exam, [ann.id])
    school.settle(one, two)
    assert not open_exams_for(one, bo.id) and not open_exams_for(one, add_guest(one, "Ann Lee").id)
    sit_opened(one, ann, exam)
    school.settle(one, two)
    with pytest.raises(InputError, match="not open to you"):
        sit_opened(two, ann, exam)
    (attempt,) = Figures(school.boss).exam_attempts()
    assert (attempt.passed, attempt.oversight.pc, held_sittings(one)) == (True, "one", [attempt.sitting_id])
    with pytest.raises(InputError, match="reason"):
        void_attempt(school.boss, attempt.sitting_id, " ")
    void_attempt(school.boss, attempt.sitting_id, "Fire alarm")
    school.settle(one, two)
    sit_opened(two, ann, exam)
    close_exam(school.boss, exam)
    school.settle(one, two)
    assert statuses(school.boss) == ["voided", "passed"] and not held_sittings(two)
    assert any(event.subject == "Void" and "Fire alarm" in event.text for event in events(school.boss))


def test_a_sitting_that_the_supervisor_did_not_allow_does_not_count(school):
    (ann, bo, cy), exam, one, two = school.people, short_exam(), school.join("one"), school.join("two")
    open_exam(school.boss, exam)
    school.settle(one, two)
    sit_opened(one, ann, exam)
    sit_opened(two, ann, exam)  # before this PC has heard of the first
    close_exam(school.boss, exam)
    sit_opened(one, bo, exam)  # or of the closing
    sit(one, cy, exam, 3, at=one.clock())
    school.settle(one, two)
    assert statuses(school.boss) == ["passed", "not allowed", "not allowed", "unsupervised"]


def test_a_crash_resumes_with_the_same_cards_and_the_clock_has_run_on(school):
    log, (ann, bo, _) = school.boss, school.people
    exam = set_exam("Final", [(GAME, rules_for(GAME).paytable)], House(), Chance(1), Players(), length=7)
    open_exam(log, exam)
    first = sit_opened(log, ann, exam, 2)
    waiting = [begin_exam(log, ann.id, exam, Chance(n), Players()).sitting.ask()[0] for n in (1, 2)]
    assert len({(repr(each.deal.transcript.to_data()), each.seat) for each in waiting}) == 1
    now = log.clock()
    log.clock = lambda: now + 60
    rest = sit_opened(log, ann, exam)
    (attempt,) = Figures(log).exam_attempts()
    assert (len(rest), attempt.answers, attempt.oversight.interruptions) == (5, 7, 3)
    assert log.attempt(f"{attempt.sitting_id}-3").ms >= 60_000
    assert sit_opened(log, bo, exam, 1)[0].deal.transcript.to_data() != first[0].deal.transcript.to_data()
