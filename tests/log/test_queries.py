"""The figures, against the same worked out plainly from the documented SQL view."""

import math
import statistics
import time
from collections import Counter, defaultdict
from datetime import date, datetime, timedelta
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_trainer.log.filter_choices import choices
from casino_trainer.log.merge import merge
from casino_trainer.log.queries import Figures, Filter, Speed, Totals, answer_lines
from casino_trainer.log.sample import sample
from casino_trainer.log.store import Log, LogError
from casino_trainer.log.verify import verify
from casino_trainer.training.question import Mistake, Verdict


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with Log.open(tmp_path_factory.mktemp("school") / "log.db") as log:
        sample(log, 5, 1500, seed=1)
        yield log


@pytest.fixture(scope="module")
def rows(school):
    cursor = school.db.execute("SELECT * FROM answer_log")
    rows = [dict(zip((column[0] for column in cursor.description), row, strict=True)) for row in cursor]
    return [{**row, "day": date.fromisoformat(row["time"][:10]), "trainee": row["trainee_id"]} for row in rows]


def speed(rows):
    times = sorted(row["ms"] for row in rows)
    return (
        Speed(len(times), statistics.median(times), times[math.ceil(len(times) * 9 / 10) - 1]) if rows else Speed()
    )


def plainly(rows):
    sums = (sum(row[column] for row in rows) for column in ("correct", "ms", "overpaid", "underpaid"))
    ways = ([row for row in rows if row["method"] == method] for method in ("typed", "chips"))
    return (len(rows), *sums, speed(rows), *map(speed, ways))


def told(totals):
    return (*totals[:5], totals.speed, totals.typed, totals.chips)


def grouped(rows, key):
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return {name: plainly(group) for name, group in groups.items()}


@given(data=st.data())
def test_every_view_under_any_filter(school, rows, data):
    like = data.draw(st.sampled_from(range(len(rows))).map(rows.__getitem__))
    columns = data.draw(
        st.sets(st.sampled_from(["game", "paytable", "mode", "trainee", "skill", "topic", "method"]), max_size=3)
    )
    where = Filter(**{column: like[column] for column in columns})
    chosen = [row for row in rows if all(row[column] == like[column] for column in columns)]
    if data.draw(st.booleans()):
        where = where._replace(since=like["day"], until=like["day"] + timedelta(data.draw(st.integers(-1, 9))))
        chosen = [row for row in chosen if where.since <= row["day"] <= where.until]
    if data.draw(st.booleans()) and like["mistakes"]:
        where = where._replace(mistake=like["mistakes"].split()[0])
        chosen = [row for row in chosen if where.mistake in row["mistakes"].split()]

    figures = Figures(school, where)
    assert told(figures.totals()) == plainly(chosen)
    views = (
        (
            {t.id: totals for t, totals in figures.by_trainee().items() if totals.answers},
            lambda row: row["trainee"],
        ),
        (figures.by_trainee_and_skill(), lambda row: (row["trainee"], row["skill"])),
        (figures.by_skill_and_topic(), lambda row: (row["skill"], row["topic"])),
        (figures.by_day(), lambda row: row["day"]),
        (figures.by("game"), lambda row: row["game"]),
    )
    for view, key in views:
        assert {name: told(totals) for name, totals in view.items()} == grouped(chosen, key)
    kinds = Counter(kind for row in chosen for kind in row["mistakes"].split())
    assert {mistake.kind: mistake.answers for mistake in figures.mistakes()} == kinds
    assert sorted(line.id for line in answer_lines(school, where)) == sorted(row["id"] for row in chosen)
    assert figures.page(wrong_only=True).total == sum(not row["correct"] for row in chosen)


def test_pages_cover_the_answers_newest_first(school, rows):
    figures = Figures(school)
    lines = [line for start in range(0, 1600, 400) for line in figures.page(start, 400).lines]
    assert sorted(line.id for line in lines) == sorted(row["id"] for row in rows)
    assert [line.at for line in lines] == sorted((line.at for line in lines), reverse=True)
    for line in figures.page(3, 10, wrong_only=True).lines:
        verdict = school.attempt(line.id).verdict
        assert (line.right, line.overpaid, line.mistakes[0]) == (False, verdict.overpaid, verdict.mistakes[0].kind)


def test_choices_are_what_occurs(school, rows):
    someone = school.trainees()[0].id
    for trainee_id, own in ((None, rows), (someone, [row for row in rows if row["trainee_id"] == someone])):
        games, tables = choices(school, trainee_id)
        assert set(games) == {row["game"] for row in own}
        assert set(tables) == {(r["game"], r["paytable_name"], r["paytable"]) for r in own if r["paytable"]}
    assert Figures(school, Filter(game="no such game")).totals() == Totals()


def test_the_views_agree_with_the_figures(school):
    totals = {
        trainee.id: (t.answers, t.accuracy, t.overpaid) for trainee, t in Figures(school).by_trainee().items()
    }
    assert {
        row[0]: row[1:] for row in school.rows("SELECT trainee_id, answers, accuracy, overpaid FROM trainee_totals")
    } == totals
    assert school.value("SELECT sum(answers) FROM sitting_log") == 1500


def test_exam_attempts_pass_fail_or_show_as_abandoned(log, sit, exam):
    ann, bob = log.add_trainee("Ann"), log.add_trainee("Bob")
    sit(log, ann, 4)
    sit(log, ann, 4, wrong={0, 1}, exam=exam)
    sit(log, ann, 2, exam=exam)
    passed = sit(log, ann, 4, wrong={0}, exam=exam)
    log.start_sitting(bob.id, "exam", 2_000_000_000, exam)
    seen = [(a.trainee.name, a.status, a.answers) for a in Figures(log).exam_attempts()]
    assert seen == [("Bob", "abandoned", 0), ("Ann", "passed", 4), ("Ann", "abandoned", 2), ("Ann", "failed", 4)]
    assert [line.exam.status for line in Figures(log).at_a_glance()] == ["passed", "abandoned"]
    one = Figures(log, Filter(sitting=passed, method="chips"))
    assert [attempt.result.accuracy for attempt in one.exam_attempts()] == [0.75]
    assert Figures(log, Filter(sitting=passed)).page().total == 4
    for where in (Filter(mode="table"), Filter(game="other"), Filter(until=date(2001, 1, 1))):
        assert Figures(log, where).exam_attempts() == []


def test_decisions_are_costed_by_the_hand(log, attempts):
    dealt = attempts(12)
    hands = len({attempt.question.deal.id for attempt in dealt})
    ann = log.add_trainee("Ann")
    playing = log.start_sitting(ann.id, "play", 1)
    for place, attempt in enumerate(dealt):
        slipped = Verdict((Mistake("wrong_draw", ""),), cost=Fraction(25, 2))
        log.record(playing, attempt._replace(verdict=slipped) if place < 3 else attempt)
    log.record(log.start_sitting(ann.id, "table", 2), dealt[0])
    totals = Figures(log).totals()
    assert (totals.answers, totals.played_right, totals.cost_a_hand) == (13, 0.75, Fraction(75, 2) / hands)


def test_days_are_local_across_a_change_of_clocks(log, attempts, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setenv("TZ", "PST8PDT,M3.2.0,M11.1.0")
        time.tzset()
        moments = [(3, 13, 23, 59), (3, 14, 0, 0), (3, 14, 23, 59), (3, 15, 0, 0)]
        sitting = log.start_sitting(log.add_trainee("Ann").id, "table", 1)
        for attempt, at in zip(attempts(5), [0, *(datetime(2027, *m).timestamp() for m in moments)], strict=True):
            log.record(sitting, attempt._replace(at=at))
        days = [totals.answers for totals in Figures(log).by_day().values()]
        one_day = Figures(log, Filter(date(2027, 3, 14), date(2027, 3, 14))).totals().answers
        all_days = Figures(log, Filter(date.min, date.max)).totals().answers
    time.tzset()
    assert (days, one_day, all_days) == ([1, 1, 2, 1], 2, 5)


def test_a_sample_is_marked_verifies_and_improves(school):
    assert (school.is_sample, school.is_shared, verify(school)) == (True, False, (1500, []))
    assert all("simulated" in trainee.name for trainee in school.trainees())
    figures = Figures(school)
    middle = min(figures.by_day()) + timedelta(20)
    early, late = (Figures(school, where).totals() for where in (Filter(until=middle), Filter(since=middle)))
    assert early.accuracy < late.accuracy
    assert {attempt.trainee for attempt in figures.exam_attempts()} == set(school.trainees())
    assert figures.totals().last_at < time.time()


@pytest.mark.parametrize(("trainees", "answers"), [(1, 0), (7, 3), (2, 101)])
def test_a_sample_has_exactly_the_size_asked_for(cli, log, trainees, answers):
    assert cli("--log", log.path, "log", "sample", "--trainees", trainees, "--answers", answers).exit_code == 0
    assert (len(log.trainees()), verify(log)) == (trainees, (answers, []))


def test_samples_and_real_logs_never_mix(school, log, new_log, cli):
    assert "1 to 10,000" in cli("--log", log.path, "log", "sample", "--trainees", 0).stderr
    log.add_trainee("Ann")
    for target, cause in ((log, "real people"), (school, "has answers")):
        with pytest.raises(LogError, match=cause):
            sample(target, 1, 1)
    for into, other in ((log, school), (school, log)):
        with pytest.raises(LogError, match="only with samples"):
            merge(into, other.path)
    assert not log.is_sample
    second = new_log("second")
    sample(second, 2, 30, seed=1)
    merge(second, school.path)
    assert (len(second.trainees()), Figures(second).totals().answers) == (5, 1530)
