"""Kill a process at random moments while it writes a log: python scripts/kill_test.py [KILLS] [SEED]

After each kill the log must open and verify, and hold every answer that was acknowledged. A merge, a migration, a
restore or a salvage must have happened wholly or not at all, and a backup must be whole or absent. After a
kill on either side of an exchange with the class folder, the next exchanges must bring in each answer once.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from pathlib import Path
from unittest.mock import patch

from casino_trainer.analyzer.players import Players
from casino_trainer.classroom import class_setup
from casino_trainer.classroom.exchange import Exchange
from casino_trainer.core.chance import Chance
from casino_trainer.games import DEFAULT_GAME, find_game, rules_for
from casino_trainer.log import file, merge, parcels, pins, repair, schema
from casino_trainer.log.backup import back_up_daily, backup
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify
from casino_trainer.training.drills.settle_seat import SettleSeat
from casino_trainer.training.question import Attempt, Request

EXCHANGES = {"sending": "pc", "collecting": "supervisor"}  # and whose log is at work
JOBS = ("answers", "merge", "migration", "creation", "backup", "restore", "salvage", *EXCHANGES)
ANSWERS = 150  # in each log that a job starts from
PARCEL = 20  # answers, so that a kill can fall between parcels


@contextmanager
def next_format():
    """Stand in for a later version of the product, whose migration rewrites every answer."""
    migrations = deepcopy(schema.migrations)

    @migrations()
    def later(db):
        db.execute("ALTER TABLE answers ADD COLUMN note TEXT")
        db.execute("UPDATE answers SET note = 'migrated'")

    later_format = file.FORMAT + 1
    with (
        patch.object(schema, "migrations", migrations),
        patch.object(file, "FORMAT", later_format),
    ):
        yield


def answering(log, count):
    """The ID of each answer, once it has been saved."""
    game = find_game(DEFAULT_GAME)
    request = Request(game, rules_for(game), Chance(count), Players())
    sitting = log.start_sitting(log.add_trainee("Simulated").id, "table", time.time())
    while count > 0:
        for question in SettleSeat.pose(request)[:count]:
            count -= 1
            answer = question.key()
            yield log.record(sitting, Attempt(question, answer, question.grade(answer), 900, "typed", time.time()))
    log.end_sitting(sitting, time.time())


def work(job, path, other):
    """What the doomed process does. Each line that it prints is a promise."""
    with next_format() if job == "migration" else nullcontext():
        print("started", flush=True)
        if job == "restore":
            repair.restore(path, other)
        if job == "salvage":
            repair.salvage(path)
        with Log.open(path) as log:
            if job == "backup":
                backup(log, path.with_name("copy.db"))
                back_up_daily(log)
            if job in EXCHANGES:
                with patch.object(parcels, "PARCEL_ANSWERS", PARCEL):
                    Exchange().run(log)
            if job == "merge":
                merge.merge(log, other)
            for answer_id in answering(log, 60) if job == "answers" else ():
                print(answer_id, flush=True)
            print("finished", flush=True)


def run(job, folder, delay):
    """Run a job and check its log. Gives the time that it ran, and whether it was cut short."""
    path = Path(tempfile.mkdtemp(dir=folder), "log.db")
    if job in EXCHANGES:
        path = copy_class(folder / job, path.parent) / f"{EXCHANGES[job]}.db"
    elif job != "creation":
        shutil.copy(folder / "mine.db", path)
    if job == "salvage":
        with path.open("r+b") as damaged:
            damaged.write(bytes(4096))
    command = [sys.executable, __file__, "--work", job, path, folder / "other.db"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "started\n"
        started = time.perf_counter()
        if delay is not None:
            time.sleep(delay)
            process.kill()
        promises = []
        for line in process.stdout:
            promises.append(line.strip())
            took = time.perf_counter() - started
    finished = "finished" in promises
    assert finished or delay is not None
    if job in EXCHANGES:
        check_class(path.parent)
    else:
        check(job, path, set(promises) - {"finished", ""}, finished)
    shutil.rmtree(path.parent)
    return took if finished else None


def check(job, path, acknowledged, finished):
    if job == "salvage" and repair.is_damaged(path):
        assert not finished
        repair.salvage(path)
    with next_format() if job == "migration" else nullcontext(), Log.open(path) as log:
        answers, mismatches = verify(log)
        assert not mismatches, mismatches
        assert acknowledged <= {answer_id for (answer_id,) in log.rows("SELECT id FROM answers")}
        allowed = {
            "answers": (ANSWERS + len(acknowledged), ANSWERS + len(acknowledged) + 1),
            "merge": (2 * ANSWERS,) if finished else (ANSWERS, 2 * ANSWERS),
            **dict.fromkeys(("migration", "backup", "restore", "salvage"), (ANSWERS,)),
            "creation": (0,),
        }
        assert answers in allowed[job], (job, answers)
        if job == "merge":
            assert len(log.trainees()) * ANSWERS == answers
        if job == "migration":
            assert log.value("SELECT count(*) FROM answers WHERE note = 'migrated'") == ANSWERS
        backups = [*log.backup_folder.glob("*.db"), *path.parent.glob("copy.db")]
        if job == "restore":
            was_restored = log.trainees() == trainees_of(path.parent.with_name("other.db"))
            assert was_restored or not finished
            assert not was_restored or [trainees_of(each) for each in backups] == [
                trainees_of(path.parent.with_name("mine.db"))
            ]
        assert backups or job not in ("migration", "salvage")
        assert len(backups) == 2 or not (job == "backup" and finished)
    for each in () if job == "salvage" else backups:  # what a salvage keeps is the damaged file
        with Log.read(each) as log:
            assert verify(log) == (ANSWERS, [])


def make_class(place, mine, job):
    """A PC has joined, with answers of its own and a roster still to take in. It has sent them, or is about to."""
    place.mkdir()
    shutil.copy(mine, place / "pc.db")
    with Log.open(place / "supervisor.db") as supervisor, Log.open(place / "pc.db") as pc:
        supervisor.add_trainee("Simulated too", "2")
        pins.set_supervisor_pin(supervisor, "1234")
        codes = class_setup.create_class(supervisor, "Simulated", place / "share")
        Exchange().run(supervisor)
        class_setup.join_class(pc, place / "share", codes.join_code)
        if job == "collecting":
            with patch.object(parcels, "PARCEL_ANSWERS", PARCEL):
                Exchange().run(pc)


def copy_class(source, place):
    shutil.copytree(source, place, dirs_exist_ok=True)
    for name in EXCHANGES.values():
        with Log.open(place / f"{name}.db") as log:
            class_setup.move_folder(log, place / "share")
    return place


def check_class(place):
    with Log.open(place / "supervisor.db") as supervisor, Log.open(place / "pc.db") as pc:
        assert not verify(supervisor).mismatches
        for log in (pc, supervisor, pc):
            assert not Exchange().run(log).refused
        assert verify(supervisor) == verify(pc) == (ANSWERS, [])
        assert supervisor.trainees() == pc.trainees() and len(pc.trainees()) == 2
    assert not list(place.glob("share/*/results*"))


def trainees_of(path):
    with Log.read(path) as log:
        return log.trainees()


def kill_test(folder, kills, seed, jobs=JOBS):
    """Go on until `kills` processes have died before their work was done. Gives how many in each job."""
    for name in ("mine.db", "other.db"):
        with Log.open(folder / name) as log:
            list(answering(log, ANSWERS))
    for job in EXCHANGES.keys() & jobs:
        make_class(folder / job, folder / "mine.db", job)
    chance, landed = Chance(seed), Counter()
    lengths = {job: run(job, folder, None) for job in jobs}
    while landed.total() < kills:
        job = jobs[landed.total() % len(jobs)]
        if took := run(job, folder, lengths[job] * chance.fraction()):
            lengths[job] = took
        else:
            landed[job] += 1
    return landed


if __name__ == "__main__":
    if sys.argv[1:2] == ["--work"]:
        work(sys.argv[2], Path(sys.argv[3]), Path(sys.argv[4]))
    else:
        kills, seed = map(int, [*sys.argv[1:], *("200", "1")[len(sys.argv) - 1 :]])
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["CASINO_TRAINER_HOME"] = scratch  # a restore puts back pay tables and preferences
            counts = kill_test(Path(scratch), kills, seed)
        print(f"Nothing lost in {kills} kills:", ", ".join(f"{count} in {job}" for job, count in counts.items()))
