"""The log's tables and views, as migrations. A change of format is a new migration and a step in `file.FORMAT`."""

import sqlite3
from collections import defaultdict

from sqlite_utils import Database, Migrations

from casino_trainer.log.employee_ids import is_placeholder
from casino_trainer.log.trainee_row import TraineeRow
from casino_trainer.training.versions import FIRST_VERSION

migrations = Migrations("casino_trainer")

# A `seal` is a checksum of its row, and a `digest` names a row by its contents: see seals.py.
_TABLES = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE trainees (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    name_at REAL NOT NULL,         -- each _at orders the edits of one field, for merging
    employee_id TEXT NOT NULL,
    person TEXT NOT NULL,          -- rows that agree here are one person
    erasures INTEGER NOT NULL,     -- how often this employee ID had been erased when it was given
    employee_id_at REAL NOT NULL,
    archived INTEGER NOT NULL,
    archived_at REAL NOT NULL,
    pin TEXT NOT NULL,
    pin_at REAL NOT NULL,
    seal TEXT NOT NULL
);
CREATE INDEX trainees_by_person ON trainees (person);

CREATE TABLE erased (mark TEXT PRIMARY KEY, erasures INTEGER NOT NULL);

CREATE TABLE rules (digest TEXT PRIMARY KEY, paytable TEXT NOT NULL, data TEXT NOT NULL);

CREATE TABLE rounds (
    digest TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    game TEXT NOT NULL,
    rules TEXT NOT NULL REFERENCES rules (digest),
    transcript TEXT
);

CREATE TABLE exams (
    digest TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    listed INTEGER NOT NULL,
    listed_at REAL NOT NULL,
    data TEXT NOT NULL
);

CREATE TABLE sittings (
    number INTEGER PRIMARY KEY,    -- within this file only
    id TEXT NOT NULL UNIQUE,
    trainee_id TEXT NOT NULL REFERENCES trainees (id),
    mode TEXT NOT NULL,
    exam TEXT REFERENCES exams (digest),
    started_at REAL NOT NULL,
    turn REAL NOT NULL,            -- like started_at, but it never goes back with the clock
    previous TEXT,                 -- this trainee's sitting before
    seal TEXT NOT NULL,
    answers INTEGER NOT NULL,
    ended_at REAL,
    end_seal TEXT NOT NULL
);
CREATE INDEX sittings_by_trainee ON sittings (trainee_id, turn);
CREATE INDEX sittings_by_turn ON sittings (turn);
CREATE INDEX sittings_of_exams ON sittings (exam) WHERE exam IS NOT NULL;

CREATE TABLE answers (
    id TEXT GENERATED ALWAYS AS (sitting_id || '-' || position),
    sitting_id TEXT NOT NULL REFERENCES sittings (id),
    position INTEGER NOT NULL,
    at REAL NOT NULL,
    ms INTEGER NOT NULL,
    method TEXT NOT NULL,
    game TEXT NOT NULL,
    paytable TEXT NOT NULL,
    skill TEXT NOT NULL,
    topic TEXT NOT NULL,
    guided INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    mistakes TEXT NOT NULL,
    overpaid INTEGER NOT NULL,
    underpaid INTEGER NOT NULL,
    cost_millicents INTEGER NOT NULL,
    round TEXT NOT NULL REFERENCES rounds (digest),
    detail TEXT NOT NULL,
    answer TEXT NOT NULL,
    right_answer TEXT NOT NULL,
    seal TEXT NOT NULL,
    PRIMARY KEY (sitting_id, position)
);

CREATE TABLE pin_tries (holder TEXT PRIMARY KEY, wrong INTEGER NOT NULL, at REAL NOT NULL);

CREATE TABLE standings (
    trainee_id TEXT PRIMARY KEY REFERENCES trainees (id),
    data TEXT NOT NULL,
    seal TEXT NOT NULL
);
CREATE TABLE words (code INTEGER PRIMARY KEY, word TEXT NOT NULL UNIQUE);
CREATE TABLE tallies (trainee_id TEXT NOT NULL REFERENCES trainees (id), packed BLOB NOT NULL);
CREATE INDEX tallies_by_trainee ON tallies (trainee_id)
"""

_VIEWS = {
    "people": """
        SELECT id AS trainee_id,
            min(id) OVER person AS id,
            first_value(name) OVER (person ORDER BY name_at DESC, name DESC) AS name,
            min(employee_id) OVER person AS employee_id,
            first_value(archived) OVER (person ORDER BY archived_at DESC, archived) AS archived,
            first_value(pin != '') OVER (person ORDER BY pin_at DESC, pin DESC) AS has_pin
        FROM trainees WINDOW person AS (PARTITION BY person)""",
    "answer_log": """
        SELECT answers.id, people.id AS trainee_id, people.name AS trainee, employee_id,
            datetime(at, 'unixepoch', 'localtime') AS time, mode, answers.game, answers.paytable,
            json_extract(rules.data, '$.paytable.name') AS paytable_name, skill, topic, method, ms, correct,
            mistakes, overpaid, underpaid, cost_millicents, answer, right_answer, detail, transcript,
            rules.data AS rules, sitting_id
        FROM answers JOIN sittings ON sittings.id = sitting_id JOIN people USING (trainee_id)
            JOIN rounds ON rounds.digest = round JOIN rules ON rules.digest = rounds.rules""",
    "sitting_log": """
        SELECT sittings.id, people.id AS trainee_id, people.name AS trainee, employee_id, mode, exams.name AS exam,
            datetime(started_at, 'unixepoch', 'localtime') AS started,
            datetime(ended_at, 'unixepoch', 'localtime') AS ended, answers,
            (SELECT count(*) FROM answers WHERE sitting_id = sittings.id AND correct) AS correct
        FROM sittings JOIN people USING (trainee_id) LEFT JOIN exams ON exams.digest = exam""",
    "trainee_totals": """
        SELECT people.id AS trainee_id, name AS trainee, employee_id, archived, count(position) AS answers,
            avg(correct) AS accuracy, total(ms) / 3600000 AS hours,
            coalesce(sum(overpaid), 0) AS overpaid, coalesce(sum(underpaid), 0) AS underpaid
        FROM people LEFT JOIN sittings USING (trainee_id) LEFT JOIN answers ON sitting_id = sittings.id
        GROUP BY people.id""",
}


@migrations()
def format_1(db: Database) -> None:
    for statement in _TABLES.split(";"):  # executescript would commit
        db.execute(statement)
    for name, query in _VIEWS.items():
        db.create_view(name, query)


@migrations()
def format_2(db: Database) -> None:
    db.execute(f"ALTER TABLE rounds ADD COLUMN version INTEGER NOT NULL DEFAULT {FIRST_VERSION}")
    db.execute("CREATE TABLE user_files (name TEXT PRIMARY KEY, content BLOB NOT NULL)")  # filled in a backup
    db.execute("CREATE TABLE lost (id TEXT PRIMARY KEY, kind TEXT NOT NULL)")  # see losses.py
    part_placeholders(db.conn)


@migrations()
def format_3(db: Database) -> None:
    db.execute(
        "CREATE TABLE finished_lessons (trainee_id TEXT NOT NULL REFERENCES trainees (id), lesson TEXT NOT NULL,"
        " at REAL NOT NULL, seal TEXT NOT NULL, PRIMARY KEY (trainee_id, lesson))"
    )


@migrations()
def format_4(db: Database) -> None:
    db.execute(  # see entries.py
        "CREATE TABLE entries (kind TEXT NOT NULL, key TEXT NOT NULL, trainee_id TEXT NOT NULL, at REAL NOT NULL,"
        " text TEXT NOT NULL, seal TEXT NOT NULL, PRIMARY KEY (kind, key))"
    )
    db.execute(  # see parcels.py; it holds nothing of its own
        "CREATE TABLE posted (parcel INTEGER NOT NULL, token TEXT NOT NULL, kind TEXT NOT NULL, item TEXT NOT NULL,"
        " version TEXT NOT NULL, start INTEGER NOT NULL, reach INTEGER NOT NULL)"
    )
    db.execute("CREATE INDEX posted_by_item ON posted (item, version)")
    db.execute("CREATE INDEX posted_by_parcel ON posted (parcel)")


def part_placeholders(db: sqlite3.Connection) -> None:
    """Format 1 took everyone with the ID `N/A` for one person. Only rows whose names agree stay together."""
    people = defaultdict(list)
    for row in map(TraineeRow._make, db.execute("SELECT * FROM trainees WHERE person LIKE '#%'").fetchall()):
        if row == row.sealed() and is_placeholder(row.employee_id):
            people[row.person, row.name.casefold()].append(row)
    for rows in people.values():
        person = max(row.id for row in rows)  # a merge settles a tie for the greater, so it keeps them together
        for row in rows:
            parted = row._replace(person=person, erasures=0).sealed()
            db.execute(
                "UPDATE trainees SET person = ?, erasures = 0, seal = ? WHERE id = ?", (person, parted.seal, row.id)
            )
