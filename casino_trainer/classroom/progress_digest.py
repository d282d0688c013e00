"""What lets a level and weak spots follow a trainee to any PC, while their answers stay with the supervisor.

It is a thinned-out list of marks: the topic, right or wrong, the pace and the hour. It holds no cards, no answer,
no money and no exam's result. With it go their goal, their lessons, their homework and their auditions' marks.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from casino_trainer.classroom.homework import assignments_for
from casino_trainer.games import AnyGame, find_game
from casino_trainer.log.auditions import audition_rows
from casino_trainer.log.entries import Data, find_entry, put_entry
from casino_trainer.log.erasure import all_rows
from casino_trainer.log.finished_lessons import SELECT_LESSONS
from casino_trainer.log.history import SHORT_ID, pack_marks, unpack_marks
from casino_trainer.log.seals import seal
from casino_trainer.log.store import Log
from casino_trainer.log.trainee_goals import GOAL, latest_goal
from casino_trainer.training.ladder import Climb, Level, games_dealt
from casino_trainer.training.question import Past

DIGEST = "digest"  # as the supervisor's log keeps it; on a class's PC it is `history.PROGRESS`
_UNBROKEN = 300  # marks in a skill that has a level still to pass, so that thinning makes no run that never was
_OF_A_SKILL, _OF_A_TOPIC, _OF_A_PROOF = 50, 4, 40
_HOUR = 3600
_DIGESTED = "class_digested"
_HAPPENED = (
    "SELECT total(answers), max(turn), (SELECT count(*) FROM finished_lessons),"
    " (SELECT total(at) FROM entries WHERE kind = ?) FROM sittings"
)


def refresh_digests(log: Log, *, settled_only: bool) -> None:
    """Everyone's. It costs one query if nothing has happened since they were last all up to date."""
    with log.reading():
        happened, people = seal(log.rows(_HAPPENED, GOAL), all_rows(log)), log.trainees()
    if happened != log.setting(_DIGESTED):
        done = [refresh_digest(log, person.id, settled_only=settled_only) for person in people]
        if all(done):
            log.set_setting(_DIGESTED, happened)


def refresh_digest(log: Log, trainee_id: str, *, settled_only: bool) -> bool:
    """Add what is new to a person's digest. With `settled_only`, it waits for a sitting to end: then False."""
    with log.reading():
        sizes = log.sitting_sizes(trainee_id)
        lessons = [
            row
            for own in log.rows_of(trainee_id)
            for row in log.rows(f"{SELECT_LESSONS} WHERE trainee_id = ?", own.id)
        ]
        goal = latest_goal(log, trainee_id)
        source = seal(sizes, lessons, goal)
        kept = log.value("SELECT text ->> 'source' FROM entries WHERE kind = ? AND key = ?", DIGEST, trainee_id)
        if source == (kept or seal({}, [], None)):
            return True
        if settled_only and sizes and _goes_on(log, next(reversed(sizes))):
            return False
        entry, covers = find_entry(log, DIGEST, trainee_id), {key[:SHORT_ID]: size for key, size in sizes.items()}
        before = entry.data if entry else {"covers": {}, "auditions": []}
        auditions = audition_rows(log, trainee_id, before["auditions"])
        covered = before["covers"] if _leads_to(before["covers"], covers) else {}
        marks = unpack_marks(before["marks"]) if covered else []
        new = list(map(_blurred, log.answered_since(trainee_id, covered)))
        dealt = {past.game for past in new}  # the other games' marks are thin already
        homework = {each.id: each.done for each in assignments_for(log, trainee_id)}
    marks = thinned([*marks, *new], dealt)
    data: Data = {
        "source": source,
        "covers": covers,
        "marks": pack_marks(marks),
        "homework": homework,
        "lessons": lessons,
    }
    data |= {"goal": goal, "auditions": auditions}
    with log.writing():
        if log.value("SELECT 1 FROM trainees WHERE id = ?", trainee_id):  # they may just have been erased
            put_entry(log, DIGEST, trainee_id, data, trainee_id)
    return True


def thinned(history: Sequence[Past], games: Collection[str]) -> list[Past]:
    """Fewer marks in these games, which pass the same levels and show the same weak spots."""
    passes, kept = list[Past](), {place for place, past in enumerate(history) if past.game not in games}
    for game in (find_game(each) for each in games_dealt(history) if each in games):
        places = [place for place, past in enumerate(history) if past.game == game.id and past.mode != "play"]
        climb = Climb(game, (history[place] for place in places))
        wanted = _wanted(history, places, climb)
        if len(wanted) < len(places):
            thin = Climb(game, (history[place] for place in sorted(wanted)))
            # What a topic has proved can rest on old marks. Those are kept.
            short = (climb.unproved(level).items() ^ thin.unproved(level).items() for level in climb.levels)
            if changed := {topic for each in short for topic, _ in each}:
                wanted = _wanted(history, places, climb, changed)
                thin = Climb(game, (history[place] for place in sorted(wanted)))
            lost = climb.ticks - thin.ticks
            passes += (past for level in climb.levels if level.number in lost for past in _passing(game, level))
        kept.update(wanted)
    return [*passes, *(history[place] for place in sorted(kept))]


def _wanted(
    history: Sequence[Past], places: list[int], climb: Climb, whole_topics: Collection[str] = ()
) -> set[int]:
    unpassed = {level.skill.skill for level in climb.levels if level.number not in climb.ticks}
    proving = {level.skill.skill for level in climb.levels if level.proof}
    skills, topics = (defaultdict[tuple[Any, ...], list[int]](list) for _ in range(2))
    for place in places:
        past = history[place]
        if past.skill in unpassed:
            skills[past.skill, None].append(place)
        else:
            skills[past.skill, past.guided].append(place)
            topics[past.skill, past.guided, past.topic].append(place)
    wanted = set()
    for (skill, _), own in skills.items():
        wanted.update(own[-(_UNBROKEN if skill in unpassed else _OF_A_SKILL) :])
    for (skill, _, topic), own in topics.items():
        wanted.update(own if topic in whole_topics else own[-(_OF_A_PROOF if skill in proving else _OF_A_TOPIC) :])
    return wanted


def _passing(game: AnyGame, level: Level) -> list[Past]:
    """Stands in for the run, long ago, that passed a level. It is no quicker than that level asks."""
    ms = level.pace_ms or level.skill.pace_ms + 1
    return [Past(game.id, level.skill.skill, "", level.mode, True, ms, "typed", 0, level.guided)] * level.answers


def _blurred(past: Past) -> Past:
    blurred = past._replace(ms=-(-past.ms // 100) * 100, at=int(past.at // _HOUR * _HOUR))
    return blurred._replace(mode="table", guided=False) if past.mode == "exam" else blurred


def _leads_to(before: dict[str, int], now: dict[str, int]) -> bool:
    """Whether all that is new comes after all that was covered."""
    old, new = list(before.items()), list(now.items())[: len(before)]
    if not old:
        return True
    return len(new) == len(old) and new[:-1] == old[:-1] and new[-1][0] == old[-1][0] and new[-1] >= old[-1]


def _goes_on(log: Log, sitting_id: str) -> bool:
    query = (
        "SELECT max(at) FROM answers JOIN sittings ON sittings.id = ?1 WHERE sitting_id = ?1 AND ended_at IS NULL"
    )
    return bool(abs(log.clock() - (log.value(query, sitting_id) or 0)) < 300)
