"""The supervisor's desk."""

from PySide6.QtWidgets import QWidget

from casino_trainer.log.class_role import class_role
from casino_trainer.ui.records.lock import LockedScreen
from casino_trainer.ui.shell.access import is_guarded, supervisor_allowed
from casino_trainer.ui.shell.app_state import AppState


class Screen(LockedScreen):
    content_module = "casino_trainer.ui.supervisor.console"

    def __init__(self, state: AppState) -> None:
        super().__init__(state, "The class's records, the roster and the exams are behind the supervisor's PIN.")
        self._was_member = self._is_member
        state.class_news.connect(self._follow_role)

    def needs_pin(self) -> bool:
        return not self._is_member and is_guarded(self.state.log)

    def allowed(self) -> bool:
        return self._is_member or supervisor_allowed(self, self.state)

    def may_leave(self) -> bool:
        return not (self.content and hasattr(self.content, "may_leave")) or self.content.may_leave()

    def may_close(self) -> bool:
        return self.may_leave()

    def make_content(self) -> QWidget:
        from casino_trainer.ui.supervisor.console import Consoles
        from casino_trainer.ui.supervisor.member_panel import MemberPanel

        return MemberPanel(self.state) if self._is_member else Consoles(self.state, self.lock)

    @property
    def _is_member(self) -> bool:
        """A class's PC has nothing of the supervisor's, and so nothing to lock."""
        return class_role(self.state.log) == "member"

    def _follow_role(self) -> None:
        was, self._was_member = self._was_member, self._is_member
        if was != self._was_member and self.content:
            self.lock()
            self._asking.start()
