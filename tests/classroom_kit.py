"""A supervisor's log and its PCs, each in a folder of its own, with a class folder between them."""

from casino_trainer.analyzer.players import Players
from casino_trainer.classroom.class_setup import create_class, join_class
from casino_trainer.classroom.exchange import Exchange
from casino_trainer.classroom.open_exams import begin_exam
from casino_trainer.core.chance import Chance
from casino_trainer.log import pins
from casino_trainer.log.store import Log

PIN = "2468"
ROSTER = (("Ann Lee", "0412"), ("Bo Diaz", "0413"), ("Cy Okafor", "0414"))


class School:
    def __init__(self, root, roster=ROSTER):
        self.root, self.folder, self.logs = root, root / "share", []
        self.boss = self.open("boss")
        self.people = self.boss.import_class(roster).added
        pins.set_supervisor_pin(self.boss, PIN)
        self.codes = create_class(self.boss, "Spring intake", self.folder)
        self.sync(self.boss)

    def open(self, name):
        self.logs.append(Log.open(self.root / name / "log.db"))
        return self.logs[-1]

    def join(self, name, log=None, folder=None):
        log = log or self.open(name)
        join_class(log, folder or self.folder, self.codes.join_code, name)
        self.sync(log)
        return log

    def sync(self, log):
        return Exchange().run(log)

    def settle(self, *pcs):
        """Exchange until whatever was on its way has arrived."""
        for log in (self.boss, *pcs) * 3:
            self.sync(log)

    def files(self, pattern="*"):
        return sorted(path for path in self.folder.glob(f"*/{pattern}") if path.is_file())

    def close(self):
        for log in self.logs:
            log.close()


def count(log):
    return log.value("SELECT count(*) FROM answers")


def records(log):
    """All that the PCs' results come to, whatever order they arrived in."""
    queries = (
        "SELECT * FROM answers",
        "SELECT * FROM rounds",
        "SELECT * FROM people",
        "SELECT * FROM finished_lessons",
        "SELECT id, trainee_id, mode, exam, started_at, seal, answers, ended_at, end_seal FROM sittings",
        "SELECT key, trainee_id, text ->> 'opening', text ->> 'interruptions' FROM entries WHERE kind = 'attempt'",
    )
    return [sorted(log.rows(query), key=repr) for query in queries]


def sit_opened(log, trainee, exam, answers=None):
    """Start or resume an exam that is open to them, and answer rightly. With `answers`, crash after so many."""
    flow = begin_exam(log, trainee.id, exam, Chance(), Players())
    sitting, asked = flow.sitting, []
    while len(asked) != answers and (questions := sitting.ask()):
        asked.append(sitting.submit(questions[0], questions[0].key(), "typed").question)
    if answers is None:
        sitting.end()
    return asked
