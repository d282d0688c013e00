"""The supervisor's desk."""

from PySide6.QtWidgets import QWidget

from casino_trainer.ui.records.lock import LockedScreen
from casino_trainer.ui.shell.access import is_guarded, supervisor_allowed
from casino_trainer.ui.shell.app_state import AppState


class Screen(LockedScreen):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "The class's records, the roster and the exams are behind the supervisor's PIN.")

    def needs_pin(self) -> bool:
        return is_guarded(self.state.log)

    def allowed(self) -> bool:
        return supervisor_allowed(self, self.state)

    def make_content(self) -> QWidget:
        from casino_trainer.ui.supervisor.console import Consoles

        return Consoles(self.state, self.lock)
