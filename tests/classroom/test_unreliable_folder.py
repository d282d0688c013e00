"""Each PC has its own copy of the class folder, and a sync tool at its worst carries the files between them."""

import shutil
from datetime import date, timedelta

import pytest

from casino_trainer.classroom import homework
from casino_trainer.classroom.class_folder import FolderAwayError
from casino_trainer.classroom.class_setup import change_join_code
from casino_trainer.classroom.exchange import Exchange
from casino_trainer.core.chance import Chance
from casino_trainer.log.exam_openings import open_exam
from casino_trainer.log.finished_lessons import finish_lesson
from casino_trainer.log.verify import verify
from tests.class_kit import GAME, practise, short_exam
from tests.classroom_kit import count, records, sit_opened


def files_in(folder):
    """By name first, since the folders are named after random keys."""
    paths = sorted(folder.glob("*/*.ctc"), key=lambda path: (path.name, path.parent))
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def deliver(folder, name, contents):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(contents)


def mishandle(chance, folder, name, contents):
    match chance.below(6):
        case 0:
            deliver(folder, name, contents[: int(len(contents) * chance.fraction())])
        case 1:
            deliver(folder, name.with_stem(f"{name.stem[:20]} (conflicted copy {chance.below(3)})"), contents)
        case 2:
            (folder / name).unlink(missing_ok=True)
        case _:
            deliver(folder, name, contents)


@pytest.mark.parametrize("seed", range(2))
def test_however_the_files_come_the_records_are_the_same(school, monkeypatch, seed):
    monkeypatch.setattr("casino_trainer.log.parcels.PARCEL_ANSWERS", 3)
    chance, boss, exam = Chance(seed), school.boss, short_exam()
    open_exam(boss, exam)
    school.sync(boss)
    folders = {boss: school.folder}
    for name in ("one", "two"):
        copy = shutil.copytree(school.folder, school.root / f"{name}'s share")
        folders[school.join(name, folder=copy)] = copy
    pcs, exchanges, ever_written = list(folders)[1:], {log: Exchange() for log in folders}, []
    for pc, person in zip(pcs, school.people, strict=False):
        sit_opened(pc, person, exam)
    received = 0
    for step in range(45):
        log = chance.choice(list(folders))
        if log is not boss and chance.one_in(2):
            practise(log, person := chance.choice(school.people), [500 * chance.below(2)] * (1 + chance.below(5)))
            finish_lesson(log, person.id, f"{GAME.id}/lesson-{step}")
        elif log is boss and chance.one_in(3):
            boss.add_trainee(f"Latecomer {step}", f"L{step}")
            homework.assign(boss, GAME.id, date.today() + timedelta(2), skill="name_hand")
            if boss.setting("class")["pcs"].keys() == {pc.setting("class")["pc"] for pc in pcs}:
                change_join_code(boss)
        if chance.one_in(8):
            away = folders[log].rename(school.root / "away")
            with pytest.raises(FolderAwayError):
                exchanges[log].run(log)
            away.rename(folders[log])
        received += exchanges[log].run(log, live=chance.one_in(2)).received
        ever_written += [file for file in files_in(folders[log]).items() if file not in ever_written]
        # Mostly recent files, in any order, and now and then one that was replaced or deleted long ago.
        for pool in (ever_written[-12:],) * 10 + (ever_written,) * 3:
            mishandle(chance, chance.choice(list(folders.values())), *chance.choice(pool))

    for log in (*pcs, boss) * 3:  # the tool recovers: each writer's own files reach everyone, and its litter stays
        received += exchanges[log].run(log).received
        own = log.setting("class")["pc"][:8].lower()
        for name, contents in files_in(folders[log]).items():
            for folder in folders.values() if own in str(name.parent) else ():
                deliver(folder, name, contents)

    sent = [sorted({*one, *two}, key=repr) for one, two in zip(*map(records, pcs), strict=True)]
    assert records(boss) == sent
    assert verify(boss) == (received, []) and received == sum(map(count, pcs)) > 20
    for pc in pcs:
        exchanges[pc].run(pc)
        assert pc.trainees() == boss.trainees() and homework.assignments(pc) == homework.assignments(boss)
        assert [len(pc.history(each.id)) for each in school.people] == [
            len(boss.history(each.id)) for each in school.people
        ]
