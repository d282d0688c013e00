"""A trainee's own record."""

from PySide6.QtWidgets import QWidget

from casino_trainer.ui.records.lock import LockedScreen
from casino_trainer.ui.shell.access import trainee_allowed
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.shell.player_place import PlayerPlace
from casino_trainer.ui.widgets.basics import button


class Screen(LockedScreen):
    content_module = "casino_trainer.ui.records.trainee_record"

    def __init__(self, state: AppState) -> None:
        super().__init__(state, "In a class, each trainee opens their own history with their own PIN.")

    def needs_pin(self) -> bool:
        return self.state.log.is_supervised

    def allowed(self) -> bool:
        self._has_answers = bool(self.state.log.history(self.state.who.id, 1))
        return not self._has_answers or trainee_allowed(self, self.state)

    def make_content(self) -> QWidget:
        """Whoever was last at Play sees their play first, and anyone else their dealing."""
        return self._record(PlayerPlace.load(self.state.who.id).playing)

    def _record(self, as_player: bool) -> QWidget:
        from casino_trainer.ui.progress.player_record import PlayerRecord
        from casino_trainer.ui.progress.road_ahead import RoadAhead
        from casino_trainer.ui.records.trainee_record import TraineeRecord

        state = self.state
        if not (as_player or self._has_answers):
            return RoadAhead(state)
        other = button("My dealing" if as_player else "My leaks", lambda: self._turn_to(not as_player))
        if as_player:
            return PlayerRecord(state, other)
        drills = button("Go to the drills", lambda: state.go_to.emit("drills"), "primary")
        return TraineeRecord(state, state.who, other, drills, own=True)

    def _turn_to(self, as_player: bool) -> None:
        self.show_content(self._record(as_player))
