"""Adaptive dealing against fair dealing, with SIMULATED learners. No person was measured.

The learners name hands that the real courses deal. The model is an assumption, and the result depends on it:
- A learner has a chance of error for each topic, and learns a topic only by being asked it.
- An answer shrinks that chance: by 25% after a mistake and its explanation, by 5% after a right answer.
- Each night, a fifth of what has been learnt is lost.
- An answer takes longer the shakier its topic is.
A learner with "weak spots" starts at 60% on four topics, chosen by seed, and at 5% on the rest. An "even" one
starts at 20% on every topic, which leaves the adaptive course nothing to find.

Run: python benchmarks/learners.py [--learners 30]
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean, stdev

from casino_trainer.analyzer.players import Players
from casino_trainer.cli.output import print_table
from casino_trainer.core.chance import Chance
from casino_trainer.games import DEFAULT_GAME, find_game, rules_for
from casino_trainer.training.course import Clock, Course, adaptive_course, fair_course, next_topic, rare_course
from casino_trainer.training.drills.one_seat import NameHand
from casino_trainer.training.ladder import standing
from casino_trainer.training.question import Past, Question, Request

DAYS, ANSWERS_A_DAY, DAY = 5, 60, 86_400
AFTER_MISTAKE, AFTER_RIGHT, FORGOTTEN = 0.75, 0.95, 0.2
GAME = find_game(DEFAULT_GAME)
TOPICS = NameHand.topics(GAME)

Errors = dict[str, float]
COURSES: dict[str, Callable[[Request, Clock], Course]] = {
    "fair": lambda request, clock: fair_course(NameHand, request),
    "every trap alike": lambda request, clock: rare_course(NameHand, request),
    "adaptive": lambda request, clock: adaptive_course(NameHand, request, clock),
}


def weak_spots(chance: Chance) -> Errors:
    weak = chance.sample(TOPICS, 4)
    return {topic: 0.6 if topic in weak else 0.05 for topic in TOPICS}


def even(chance: Chance) -> Errors:
    return dict.fromkeys(TOPICS, 0.2)


def request_for(seed: str) -> Request:
    return Request(GAME, rules_for(GAME), Chance(seed), Players())


def topic_of(question: Question) -> str:
    """A hand that is never dealt on purpose counts with the plain hand of its name."""
    return question.topic if question.topic in TOPICS else question.key()["hand"]


def train(start: Errors, course_name: str, seed: int) -> Errors:
    """The learner's chances of error on the morning after the last day."""
    errors, history, now, chance = dict(start), [], 0.0, Chance(f"answers {seed}")
    course = COURSES[course_name](request_for(f"cards {seed}"), lambda: now)
    for day in range(DAYS):
        now = day * DAY
        for _ in range(ANSWERS_A_DAY):
            topic = topic_of(course(history)[0])
            right = chance.fraction() >= errors[topic]
            ms = round(2000 * (1 + 2 * errors[topic]) * (0.7 + 0.6 * chance.fraction()))
            now += ms / 1000
            history.append(Past(GAME.id, NameHand.skill, topic, "drill", right, ms, "typed", now))
            errors[topic] *= AFTER_RIGHT if right else AFTER_MISTAKE
        errors = {topic: error + FORGOTTEN * (start[topic] - error) for topic, error in errors.items()}
    return errors


def spelt(values: Sequence[float]) -> str:
    return f"{fmean(values):.1%} ± {1.96 * stdev(values) / len(values) ** 0.5:.1%}"


def compare(learners: int) -> None:
    request = request_for("fair shares")
    fair = Counter(topic_of(NameHand.pose(request)[0]) for _ in range(5000))
    rows = []
    for kind, model in (("weak spots", weak_spots), ("even", even)):
        starts = [model(Chance(f"learner {seed}")) for seed in range(learners)]
        results = {name: [train(start, name, seed) for seed, start in enumerate(starts)] for name in COURSES}
        for name, ends in {"before training": starts, **results}.items():
            measures = (
                [fmean(end.values()) for end in ends],
                [max(end.values()) for end in ends],
                [sum(end[topic] * count for topic, count in fair.items()) / fair.total() for end in ends],
            )
            rows.append((kind, name, *map(spelt, measures)))
    title = f"Errors of {learners} SIMULATED learners after {DAYS} days of {ANSWERS_A_DAY} answers (95% intervals)"
    print_table(("Learner", "Dealing", "All topics alike", "Worst topic", "Fair deals"), rows, left=2, title=title)


def time_choosing() -> None:
    request = request_for("speed")
    history = [
        Past(
            GAME.id, NameHand.skill, request.chance.choice(TOPICS), "drill", n % 9 > 0, 2000 + n, "typed", n * 300.0
        )
        for n in range(3000)
    ]
    jobs: dict[str, Callable[[], object]] = {
        "Choosing the next topic": lambda: next_topic(NameHand, request, TOPICS, history, 1e6),
        "Finding the place on the ladder": lambda: standing(history),
    }
    for name, job in jobs.items():
        started = time.process_time()
        for _ in range(300):
            job()
        print(f"{name}, with 3,000 past answers: {(time.process_time() - started) / 0.3:.2f} ms of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--learners", type=int, default=30)
    compare(max(2, parser.parse_args().learners))
    time_choosing()
