"""The log with a simulated class: python benchmarks/log.py [--answers N] [--trainees N] [--folder DIR]

Each step runs in a process of its own, so that its peak memory is its own. Times are CPU seconds, except for those
that wait for the disk. With --folder, the sample is kept and used again.
"""

import argparse
import multiprocessing
import resource
import statistics
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from casino_trainer.analyzer.players import Players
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


def audit(path, name="verify"):
    with Log.open(path) as log:
        bulk(name, lambda: verify(log).mismatches and sys.exit("the log does not verify"))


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
    game = find_game(DEFAULT_GAME)
    request = Request(game, rules_for(game), Chance(2), Players())
    with Log.open(path) as log:
        trainee = log.last_trainee() or log.add_trainee("Simulated")
        sitting_id, records = log.start_sitting(trainee.id, "table", time.time()), []
        while len(records) < FRESH_ANSWERS:
            for question in table_skill(game).pose(request):
                attempt = Attempt(
                    question, question.key(), question.grade(question.key()), 900, "typed", time.time()
                )
                records.append(timed(lambda a=attempt: log.record(sitting_id, a), time.perf_counter))
        history = min(timed(lambda: log.history(trainee.id)) for _ in range(5))
    return {
        "open": min(timed(lambda: Log.open(path).close()) for _ in range(5)),
        "history of 3,000": history,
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
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        path = (options.folder or scratch) / f"sample-{options.trainees}-{options.answers}.db"
        if not path.exists():
            apart(fill, path, options.trainees, options.answers)
        print(f"{path.stat().st_size / 1e6:,.0f} MB on the disk")
        apart(views, path)
        apart(export, path)
        apart(audit, path)
        apart(merging, path, scratch / "merged.db", "merge into a new log")
        apart(merging, path, scratch / "merged.db", "merge again")
        apart(copying, path, scratch / "copy.db")
        apart(repairing, scratch / "restored.db", scratch / "copy.db")
        apart(compare, scratch / "new.db", scratch / "copy.db")
        # A sample repeats its rounds, and so verifies sooner than a real log of its size.
        apart(audit, scratch / "new.db", f"verify {FRESH_ANSWERS:,} answers, no round repeated")
        apart(erasing, scratch / "copy.db")


if __name__ == "__main__":
    main()
