"""The supervisor's desk."""

from PySide6.QtWidgets import QWidget

from casino_trainer.ui.access import is_guarded, supervisor_allowed
from casino_trainer.ui.desk import Desk
from casino_trainer.ui.records.lock import LockedScreen


class Screen(LockedScreen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "The class's records, the roster and the exams are behind the supervisor's PIN.")

    def needs_pin(self) -> bool:
        return is_guarded(self.desk.log)

    def allowed(self) -> bool:
        return supervisor_allowed(self, self.desk)

    def make_content(self) -> QWidget:
        from casino_trainer.ui.records.console import Consoles

        return Consoles(self.desk, self.lock)
