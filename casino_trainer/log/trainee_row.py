"""A row of the `trainees` table. roster.py says how rows make people."""

from typing import NamedTuple

from casino_trainer.log.seals import seal


class TraineeRow(NamedTuple):
    id: str
    name: str
    name_at: float = 0.0
    employee_id: str = ""
    person: str = ""
    erasures: int = 0
    employee_id_at: float = 0.0
    archived: int = 0
    archived_at: float = 0.0
    pin: str = ""
    pin_at: float = 0.0
    seal: str = ""

    def sealed(self) -> TraineeRow:
        return self._replace(seal=seal(*self[:-1]))
