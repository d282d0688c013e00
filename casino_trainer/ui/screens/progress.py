"""A trainee's own record."""

from PySide6.QtWidgets import QWidget

from casino_trainer.ui.access import trainee_allowed
from casino_trainer.ui.desk import Desk
from casino_trainer.ui.records.lock import LockedScreen
from casino_trainer.ui.widgets import button, empty_state


class Screen(LockedScreen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "In a class, each trainee opens their own history with their own PIN.")

    def needs_pin(self) -> bool:
        return self.desk.log.is_shared

    def allowed(self) -> bool:
        self._has_answers = bool(self.desk.log.history(self.desk.who.id, 1))
        return not self._has_answers or trainee_allowed(self, self.desk)

    def make_content(self) -> QWidget:
        from casino_trainer.ui.records.trainee import TraineeRecord

        desk = self.desk
        if self._has_answers:
            return TraineeRecord(desk, desk.who, button("Practise", lambda: desk.go_to.emit("drills"), "primary"))
        deal = button("Go to the table", lambda: desk.go_to.emit("table"), "primary")
        advice = "Settle a few hands, and your accuracy, your speed and each mistake will be here."
        empty = empty_state(
            "No answers yet", advice, deal, button("Start with a drill", lambda: desk.go_to.emit("drills"))
        )
        empty.setFocusProxy(deal)
        return empty
