"""A class of 30 PCs on a large log: python benchmarks/classroom.py [--folder DIR]

It times the supervisor taking in a day's work, a look at an idle folder on either side, and a trainee's keys while
their PC exchanges. The people and their answers are simulated. Each step runs in a process of its own.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

from log import apart, sample_in

from casino_trainer.analyzer.players import Players
from casino_trainer.classroom import class_setup
from casino_trainer.classroom.exchange import Exchange
from casino_trainer.core.chance import Chance
from casino_trainer.games import DEFAULT_GAME, find_game, rules_for
from casino_trainer.log import learners, pins
from casino_trainer.log.store import Log
from casino_trainer.training.question import Attempt, Request
from casino_trainer.training.skills import SKILLS

ROOT = Path(__file__).resolve().parent.parent
SKILLS_OF_A_DAY = ("settle_seat", "name_hand", "settle_seat", "build_payout", "settle_seat", "bonus_amount")
SITTING = 50  # answers


def spread(seconds):
    ms = [each * 1000 for each in seconds]
    return f"median {median(ms):5.1f} ms, 99th percentile {quantiles(ms, n=100, method='inclusive')[-1]:5.1f}"


def set_up(place, pcs):
    with Log.open(place / "supervisor.db") as boss:
        pins.set_supervisor_pin(boss, "1234")
        codes, started = class_setup.create_class(boss, "Simulated", place / "share"), time.process_time()
        Exchange().run(boss)
        print(f"A class's first exchange, which reads every answer: {time.process_time() - started:.1f} s of CPU")
        for number in range(pcs):
            with Log.open(place / f"pc-{number}.db") as pc:
                class_setup.join_class(pc, place / "share", codes.join_code, f"Desk {number}")
                Exchange().run(pc)
        Exchange().run(boss)


def practise(log, trainee, answers, chance):
    """Freshly dealt rounds, with a slip in one answer of ten."""
    game = find_game(DEFAULT_GAME)
    request, skills = Request(game, rules_for(game), chance, Players()), cycle(SKILLS_OF_A_DAY)
    with log.writing():
        for _ in range(answers // SITTING):
            skill, left = SKILLS[next(skills)], SITTING
            sitting = log.start_sitting(trainee.id, "drill" if skill.blurb else "table", time.time())
            while left:
                for question in skill.pose(request)[:left]:
                    answer, left = (
                        learners.slip(question, chance) if chance.one_in(10) else question.key(),
                        left - 1,
                    )
                    log.record(
                        sitting, Attempt(question, answer, question.grade(answer), 6000, "typed", time.time())
                    )
            log.end_sitting(sitting, time.time())


def work_a_day(place, pcs, answers):
    sending = []
    for number in range(pcs):
        with Log.open(place / f"pc-{number}.db") as pc:
            practise(pc, pc.trainees()[number], answers, Chance(number))
            started = time.process_time()
            Exchange().run(pc)
            sending.append(time.process_time() - started)
    print(f"A PC sending its day of {answers:,} answers: {median(sending) * 1000:.0f} ms of CPU")


def take_in(place):
    """As a whole command, with its launch."""
    command = [sys.executable, "-m", "casino_trainer", "--log", place / "supervisor.db", "class", "sync"]
    started, before = time.perf_counter(), os.times()
    said = subprocess.check_output(command, text=True).strip()
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    print(
        f"`class sync` after that day: {time.perf_counter() - started:.1f} s, {cpu:.1f} of CPU on all cores. {said}"
    )


def poll(place, pcs):
    """As the window does, through a borrowed log. Two minutes pass on its clock."""
    for name in (*(f"pc-{number}" for number in range(pcs)), "supervisor"):
        with Log.open(place / f"{name}.db") as log:
            Exchange().run(log)
    for name in ("supervisor", "pc-0"):
        exchange, walls, cpus = Exchange(), [], []
        with Log.open(place / f"{name}.db") as log:
            for turn in range(61):
                wall, cpu = time.perf_counter(), time.process_time()
                with Log.borrow(log.path, lambda turn=turn: time.time() + 2 * turn) as borrowed:
                    exchange.run(borrowed, live=True)
                walls.append(time.perf_counter() - wall)
                cpus.append(time.process_time() - cpu)
        print(f"An idle poll, {name:<11}{spread(walls[1:])}; of CPU, {spread(cpus[1:])}")


def keys(place, title, exchanging):
    """Key to painted verdict, with its commit. The PC exchanges ten times as often as it really does."""
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    sys.path.insert(0, str(ROOT))
    from casino_trainer.ui.shell import class_link
    from casino_trainer.ui.shell.app_state import AppState
    from casino_trainer.ui.shell.window import Window
    from casino_trainer.ui.widgets.theme import apply_theme
    from tests.ui_kit import keys_for, type_keys, wait_for_question

    app = QApplication(["benchmark", "-platform", "offscreen"])
    apply_theme(app)
    sys.setswitchinterval(0.001)  # as the product does
    state = AppState(Log.open(place / "pc-0.db"))
    state.prefer(animations=False)
    window, loop, times, cpus = Window(state), QEventLoop(), [], []
    window.show()
    window.open("table")
    state.seat(state.log.trainees()[0])
    if exchanging:
        class_link.EVERY_MS //= 10
        class_link.ClassLink(window)
    for _ in range(250):
        question = wait_for_question(window, window.current.runner)
        *first, last = keys_for(question, question.key())
        type_keys(window, first)
        QTimer.singleShot(25, loop.quit)
        loop.exec()
        started, cpu = time.perf_counter(), time.thread_time()
        type_keys(window, last)
        app.processEvents()
        times.append(time.perf_counter() - started)
        cpus.append(time.thread_time() - cpu)
    print(f"A trainee's key, {title:<24}{spread(times[5:])}; of CPU, {spread(cpus[5:])}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=1_000_000)
    parser.add_argument("--trainees", type=int, default=200)
    parser.add_argument("--pcs", type=int, default=30)
    parser.add_argument("--day", type=int, default=500, help="Answers on each PC.")
    parser.add_argument("--folder", type=Path, help="Keep the sample here, and use it again.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as name:
        os.environ["CASINO_TRAINER_HOME"], place = name, Path(name)
        sample = sample_in(options.folder or place, options.trainees, options.answers)
        shutil.copy(sample, place / "supervisor.db")
        apart(set_up, place, options.pcs)
        apart(work_a_day, place, options.pcs, options.day)
        take_in(place)
        apart(poll, place, options.pcs)
        apart(keys, place, "with no exchange:", False)
        apart(keys, place, "while its PC exchanges:", True)


if __name__ == "__main__":
    main()
