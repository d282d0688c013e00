"""Who may see what in the window. Each function asks afresh: a screen that stays open keeps its own lock."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from casino_trainer.core.errors import InputError, TrainerError
from casino_trainer.log import pins
from casino_trainer.log.store import Log, Trainee
from casino_trainer.reports.cells import moment
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import button, column, label, row

FORGOTTEN = 2  # a dialog's result, beside accepted and rejected


class PinDialog(QDialog):
    """Stays open until `attempt` takes the PIN without an error. A new PIN is typed twice."""

    def __init__(
        self,
        parent: QWidget,
        heading: str,
        text: str,
        attempt: Callable[[str], object],
        *,
        new: bool = False,
        forgettable: bool = False,
    ) -> None:
        super().__init__(parent)
        self._attempt = attempt
        names = (f"New PIN: {pins.SHORTEST} or more digits or letters", "The same again") if new else ("PIN",)
        self.fields = [QLineEdit() for _ in names]
        for field, name in zip(self.fields, names, strict=True):
            field.setEchoMode(QLineEdit.EchoMode.Password)
            field.setPlaceholderText(name)
            field.setAccessibleName(name)
        self.problem = label("", "wrong", wrap=True)
        self.go = button("Set the PIN" if new else "Open", self._try, "primary")
        self.go.setDefault(True)
        buttons = row(None, button("Cancel", self.reject), self.go)
        if forgettable:
            buttons.insertWidget(0, button("I forgot it", partial(self.done, FORGOTTEN)))
        words = (label(heading, "title", wrap=True), label(text, "muted", wrap=True))
        self.setLayout(column(*words, 4, *self.fields, self.problem, buttons, spacing=10, margin=22))
        self.setWindowTitle(heading)
        self.setFixedWidth(theme.px(460))
        self.fields[0].setFocus()
        self.finished.connect(self.deleteLater)

    def _try(self) -> None:
        typed = [field.text() for field in self.fields]
        if not all(typed):
            self.fields[typed.index("")].setFocus()
            return
        try:
            if len(set(typed)) > 1:
                raise InputError("The two do not match. Type both again.")
            self._attempt(typed[0])
        except TrainerError as error:
            self.problem.setText(f"✗ {error}")
            self.adjustSize()
            for field in self.fields:
                field.clear()
            self.fields[0].setFocus()
        else:
            self.accept()


def is_guarded(log: Log) -> bool:
    """Whether the supervisor's side needs a PIN: one is set, or must be."""
    return log.is_shared or pins.has_supervisor_pin(log)


def supervisor_allowed(parent: QWidget, state: AppState, why: str = "") -> bool:
    """Ask for the supervisor's PIN, or have it set if the log holds a class and has none."""
    log = state.log
    if pins.has_supervisor_pin(log):
        text = why or "Other people's records, exams and house settings are for the supervisor."
        if resets := pins.resets(log):
            text += f"\n\nThis PIN was last reset, without the old one, on {moment(resets[-1])}."
        return bool(PinDialog(parent, "Supervisor's PIN", text, partial(pins.check_supervisor_pin, log)).exec())
    if not log.is_shared:
        return True
    text = (
        "More than one person trains in this log, so a PIN now guards their records, the exams and the house"
        " settings. The supervisor should choose it: if that is not you, cancel and fetch them."
    )
    return bool(PinDialog(parent, "Set the supervisor's PIN", text, partial(_set_first, log), new=True).exec())


def trainee_allowed(parent: QWidget, state: AppState) -> bool:
    """Whether whoever is at the desk may open the seated trainee's history.

    Anyone can sign in under any name, so only the supervisor can vouch for a first PIN, or a forgotten one.
    """
    log = state.log
    if not log.is_shared:
        return True
    if pins.has_supervisor_pin(log) and (trainee := log.trainee(state.who.id)).has_pin:
        text = f"Only {trainee.name} opens this history."
        check = partial(pins.check_trainee_pin, log, trainee.id)
        if (result := PinDialog(parent, "Your PIN", text, check, forgettable=True).exec()) != FORGOTTEN:
            return bool(result)
    why = f"{state.who.name} needs a PIN for their history. Supervisor: confirm who this is with your own PIN."
    return supervisor_allowed(parent, state, why) and choose_trainee_pin(parent, log, state.who)


def choose_trainee_pin(parent: QWidget, log: Log, trainee: Trainee) -> bool:
    """The caller has checked the supervisor's PIN."""
    text = f"{trainee.name}: choose the PIN that opens your own history."
    keep = partial(pins.set_trainee_pin, log, trainee.id)
    return bool(PinDialog(parent, "Choose your PIN", text, keep, new=True).exec())


def change_supervisor_pin(parent: QWidget, state: AppState) -> bool:
    log = state.log
    if pins.has_supervisor_pin(log) and not supervisor_allowed(
        parent, state, "First give the PIN that is set now."
    ):
        return False
    text = "It guards other people's records, the exams and the house settings. It does not encrypt the log."
    keep = partial(pins.set_supervisor_pin, log)
    return bool(PinDialog(parent, "New supervisor's PIN", text, keep, new=True).exec())


def _set_first(log: Log, pin: str) -> None:
    with log.writing():
        if pins.has_supervisor_pin(log):
            raise InputError("A PIN has just been set in another window. Cancel, and give that one.")
        pins.set_supervisor_pin(log, pin)
