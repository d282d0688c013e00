"""The log with a simulated class: python benchmarks/log.py [--answers N] [--trainees N] [--folder DIR]

Each step runs in a process of its own, so that its peak memory is its own. Times are CPU seconds, except for those
that wait for the disk. With --folder, the logs are kept and used again. --commands times only `log merge` and
`log verify`, as whole processes.
"""

import argparse
import multiprocessing
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

from casino_trainer.analyzer.players import Players
from casino_trainer.analyzer.solver import cores
from casino_trainer.core.chance import Chance
from casino_trainer.games import DEFAULT_GAME, find_game, rules_for
from casino_trainer.log.backup import backup
from casino_trainer.log.merge import merge
from casino_trainer.log.repair import restore, salvage
from casino_trainer.log.sample import sample
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify
from casino_trainer.training.question import Attempt, Request
from casino_trainer.training.skills import table_skill

FRESH_ANSWERS = 3000
MERGED = 24, 100_000  # trainees and answers
VERIFIED = 10, 30, 100  # trainees, the sittings of each, and the answers in a sitting


def timed(work, clock=time.process_time):
    started = clock()
    work()
    return clock() - started


def bulk(name, work):
    seconds = timed(work, time.perf_counter)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    print(f"{name:<46}{seconds:8.1f} s, peak {peak:.0f} MB", flush=True)


def fill(path, trainees, answers):
    with Log.open(path) as log:
        bulk(f"sample of {answers:,} answers", lambda: sample(log, trainees, answers, seed=1))


def stand(path):
    """A kept log's standings may be of other ladders than today's. One view of the class mends that."""
    from casino_trainer.log.queries import Figures

    with Log.open(path) as log:
        Figures(log).at_a_glance()


def sample_in(folder, trainees, answers):
    path = folder / f"sample-{trainees}-{answers}.db"
    if not path.exists():
        apart(fill, path, trainees, answers)
    apart(stand, path)
    return path


def fresh_attempts():
    """Right answers at full tables, with no round dealt twice."""
    game = find_game(DEFAULT_GAME)
    request = Request(game, rules_for(game), Chance(2), Players())
    while True:
        for question in table_skill(game).pose(request):
            yield Attempt(question, question.key(), question.grade(question.key()), 900, "typed", time.time())


def fill_fresh(path, trainees, sittings, answers):
    attempts = fresh_attempts()
    with Log.open(path) as log, log.writing():
        for number in range(trainees):
            trainee = log.add_trainee(f"Simulated {number}")
            for _ in range(sittings):
                sitting_id = log.start_sitting(trainee.id, "table", time.time())
                for attempt in islice(attempts, answers):
                    log.record(sitting_id, attempt)


def command(name, answers, log, *arguments):
    before, started = os.times(), time.perf_counter()
    program = (sys.executable, "-m", "casino_trainer", "--log", log, "log")
    subprocess.run([*program, *arguments], check=True, capture_output=True)
    wall, after = time.perf_counter() - started, os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    print(f"{name:<46}{wall:8.2f} s, {cpu:5.2f} of CPU, {answers / wall:7,.0f} answers a second", flush=True)


def commands(folder, scratch):
    other, fresh = sample_in(folder, *MERGED), folder / "fresh.db"
    if not fresh.exists():
        apart(fill_fresh, fresh, *VERIFIED)
    # So it is when people have sat at both PCs, or the other log is of an earlier version.
    with Log.open(shutil.copy(other, scratch / "no-standings.db")) as bare:
        bare.rows("DELETE FROM standings")
    with Log.read(fresh) as log:
        answers = log.value("SELECT count(*) FROM answers")
    for run in range(2):
        command("merge", MERGED[1], scratch / f"into-{run}.db", "merge", other)
        command("merge, working every standing out", MERGED[1], scratch / f"afresh-{run}.db", "merge", bare.path)
        command("verify, no round repeated", answers, fresh, "verify")


def views(path):
    from casino_trainer.log.queries import Figures, Filter

    with Log.open(path) as log:
        filters = {
            "all": Filter(),
            "3 weeks, a game": Filter(since=date.today() - timedelta(21), game=DEFAULT_GAME),
            "a mistake": Filter(mistake="arithmetic"),
            "a trainee": Filter(trainee=log.trainees()[0].id),
        }
        print(f"{'ms, reading the log included':<24}" + "".join(f"{name:>18}" for name in filters))
        names = "at_a_glance by_trainee by_trainee_and_skill by_day by_skill_and_topic mistakes exam_attempts"
        for view in (*names.split(), "totals", "page"):
            times = (
                statistics.median(timed(lambda v=view, f=where: getattr(Figures(log, f), v)()) for _ in range(3))
                for where in filters.values()
            )
            print(f"{view:<28}" + "".join(f"{seconds * 1000:>14.0f}    " for seconds in times), flush=True)


def export(path):
    from casino_trainer.log.queries import answer_lines

    with Log.open(path) as log:
        bulk("every answer, streamed", lambda: sum(1 for _ in answer_lines(log)))


def audit(path):
    with Log.open(path) as log:
        bulk("verify", lambda: verify(log, processes=cores()).mismatches and sys.exit("the log does not verify"))


def merging(path, into, name):
    with Log.open(into) as log:
        bulk(name, lambda: merge(log, path))


def copying(path, dest):
    with Log.open(path) as log:
        bulk("backup", lambda: backup(log, dest))


def repairing(path, copy):
    bulk("restore", lambda: restore(path, copy))
    with path.open("r+b") as damaged:
        damaged.write(bytes(4096))
    bulk("salvage", lambda: salvage(path))


def erasing(path):
    with Log.open(path) as log:
        bulk("erase one trainee", lambda: log.erase(log.trainees()[0].id))


def sitting(path):
    """Milliseconds for what stands between a trainee and the next question."""
    with Log.open(path) as log:
        trainee = log.last_trainee() or log.add_trainee("Simulated")
        sitting_id, records = log.start_sitting(trainee.id, "table", time.time()), []
        for attempt in islice(fresh_attempts(), FRESH_ANSWERS):
            records.append(timed(lambda a=attempt: log.record(sitting_id, a), time.perf_counter))
        ending = timed(lambda: log.end_sitting(sitting_id, time.time()))
        history = min(timed(lambda: log.history(trainee.id)) for _ in range(5))
    return {
        "open": min(timed(lambda: Log.open(path).close()) for _ in range(5)),
        "history of 3,000": history,
        "end the sitting": ending,
        "record, median": statistics.median(records),
        "record, 99th percentile": statistics.quantiles(records, n=100)[-1],
    }


def compare(small, large):
    empty, full = sitting(small), sitting(large)
    for name in empty:
        ratio = full[name] / empty[name]
        print(f"{name:<28}{empty[name] * 1000:7.2f} ms new, {full[name] * 1000:7.2f} ms full: {ratio:.2f}×")


def apart(step, *arguments):
    process = multiprocessing.get_context("spawn").Process(target=step, args=arguments)
    process.start()
    process.join()
    if process.exitcode:
        sys.exit(process.exitcode)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=1_000_000)
    parser.add_argument("--trainees", type=int, default=200)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--commands", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["CASINO_TRAINER_HOME"] = name
        commands(options.folder or scratch, scratch)
        if options.commands:
            return
        path = sample_in(options.folder or scratch, options.trainees, options.answers)
        print(f"{path.stat().st_size / 1e6:,.0f} MB on the disk")
        apart(views, path)
        apart(export, path)
        apart(audit, path)
        apart(merging, path, scratch / "merged.db", "merge into a new log")
        apart(merging, path, scratch / "merged.db", "merge again")
        apart(copying, path, scratch / "copy.db")
        apart(repairing, scratch / "restored.db", scratch / "copy.db")
        apart(compare, scratch / "new.db", scratch / "copy.db")
        apart(erasing, scratch / "copy.db")


if __name__ == "__main__":
    main()
