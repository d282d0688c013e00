"""What each trainee is working towards. In a class it follows them to any PC."""

from datetime import date
from typing import NamedTuple

from casino_trainer.log.entries import Data, Entry, find_entry, put_entry
from casino_trainer.log.history import History

GOAL = "goal"


class TraineeGoal(NamedTuple):
    door: str = ""  # "new" or "experienced", once they have chosen
    game: str = ""
    audition: date | None = None

    def to_data(self) -> Data:
        return {name: str(value or "") for name, value in self._asdict().items()}

    @classmethod
    def from_data(cls, data: Data) -> TraineeGoal:
        audition = date.fromisoformat(data["audition"]) if data["audition"] else None
        return cls(data["door"][:20], data["game"][:60], audition)


def goal_of(log: History, trainee_id: str) -> TraineeGoal:
    entry = latest_goal(log, trainee_id)
    return TraineeGoal.from_data(entry.data) if entry else TraineeGoal()


def set_goal(log: History, trainee_id: str, goal: TraineeGoal) -> None:
    put_entry(log, GOAL, trainee_id, goal.to_data(), trainee_id, later_than=latest_goal(log, trainee_id))


def latest_goal(log: History, trainee_id: str) -> Entry | None:
    with log.reading():
        found = [find_entry(log, GOAL, row.id) for row in log.rows_of(trainee_id)]
        if carried := (log.carried_progress(trainee_id) or {}).get("goal"):
            found.append(Entry._make(carried))
    return max(filter(None, found), key=lambda entry: entry.at, default=None)
