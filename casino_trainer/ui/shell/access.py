"""Who may see what in the window. Each function asks afresh: a screen that stays open keeps its own lock."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from casino_trainer.core.errors import InputError, TrainerError
from casino_trainer.log import pins
from casino_trainer.log.class_role import CLASS, class_role
from casino_trainer.log.guests import is_guest
from casino_trainer.log.one_time_codes import redeem_slip, slip_of
from casino_trainer.log.store import Log, Trainee
from casino_trainer.reports.cells import moment
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import button, column, confirm, label, row, tell
from casino_trainer.ui.widgets.forms import CodeDialog, entry

OTHER_WAY = 2  # a dialog's result, beside accepted and rejected


class PinDialog(QDialog):
    """Stays open until `attempt` takes the PIN without an error. A new PIN is typed twice.

    With the name of a `code`, that is asked for first, and `attempt` is given it before the PIN.
    """

    def __init__(
        self,
        parent: QWidget,
        heading: str,
        text: str,
        attempt: Callable[..., object],
        *,
        new: bool = False,
        other_way: str = "",
        code: str = "",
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
        if other_way:
            buttons.insertWidget(0, button(other_way, partial(self.done, OTHER_WAY)))
        self.codes = [entry(code)] if code else []
        words = (label(heading, "title", wrap=True), label(text, "muted", wrap=True))
        self.setLayout(column(*words, 4, *self.codes, *self.fields, self.problem, buttons, spacing=10, margin=22))
        self.setWindowTitle(heading)
        self.setFixedWidth(theme.px(460))
        (*self.codes, *self.fields)[0].setFocus()
        self.finished.connect(self.deleteLater)

    def _try(self) -> None:
        if blank := next((field for field in (*self.codes, *self.fields) if not field.text()), None):
            blank.setFocus()
            return
        typed = [field.text() for field in self.fields]
        try:
            if len(set(typed)) > 1:
                raise InputError("The two do not match. Type both again.")
            self._attempt(*(field.text() for field in self.codes), typed[0])
        except TrainerError as error:
            self.problem.setText(f"✗ {error}")
            self.adjustSize()
            for field in self.fields:
                field.clear()
            (self.codes if self.codes and "code" in str(error) else self.fields)[0].setFocus()
        else:
            self.accept()


def is_guarded(log: Log) -> bool:
    """Whether the supervisor's side needs a PIN: one is set, or must be."""
    return log.is_shared or pins.has_supervisor_pin(log)


def supervisor_allowed(parent: QWidget, state: AppState, why: str = "") -> bool:
    """Ask for the supervisor's PIN, or have it set if the log holds a class and has none.

    A class's PC never asks, so that no trainee sees it typed.
    """
    log = state.log
    if class_role(log) == "member":
        text = f"This PC is in the class {log.setting(CLASS)['name']}. What is set there reaches it by itself."
        tell(parent, "That is done on the supervisor's PC", text)
        return False
    if pins.has_supervisor_pin(log):
        text = why or "Other people's records, exams and house settings are for the supervisor."
        if resets := pins.resets(log):
            text += f"\n\nThis PIN was last reset, without the old one, on {moment(resets[-1])}."
        check = partial(pins.check_supervisor_pin, log)
        result = PinDialog(parent, "Supervisor's PIN", text, check, other_way="I forgot it").exec()
        return _reset_supervisor_pin(parent, log) if result == OTHER_WAY else bool(result)
    if not log.is_shared:
        return True
    text = (
        "More than one person trains in this log, so a PIN now guards their records, the exams and the house"
        " settings. The supervisor should choose it: if that is not you, cancel and fetch them."
    )
    return set_first_pin(parent, log, text) and issue_first_code(parent, log)


def set_first_pin(parent: QWidget, log: Log, text: str) -> bool:
    return bool(PinDialog(parent, "Set the supervisor's PIN", text, partial(_set_first, log), new=True).exec())


def issue_first_code(parent: QWidget, log: Log) -> bool:
    if not pins.has_recovery_code(log):
        show_recovery_code(parent, pins.issue_recovery_code(log))
    return True


def show_recovery_code(parent: QWidget, code: str) -> None:
    text = (
        "It resets a forgotten PIN, and with a backup it rebuilds this PC. It is not shown again: write it down,"
        " and keep it away from this PC and from trainees. It takes the place of any code before it."
    )
    CodeDialog(parent, "Your recovery code", text, code, "I have kept it").exec()


def may_sign_in(parent: QWidget, log: Log, trainee: Trainee) -> bool | None:
    """In a class everyone gives their own PIN; elsewhere, whoever has one. None asks to practise as a guest."""
    if trainee.has_pin and log.is_supervised:
        check = partial(pins.check_trainee_pin, log, trainee.id)
        text = f"Only {trainee.name} trains under this name."
        result = PinDialog(parent, "Your PIN", text, check, other_way="I forgot it").exec()
        if result != OTHER_WAY:
            return bool(result)
        return _without_pin(parent, log, trainee)
    if slip_of(log, trainee.id):
        return _redeem(parent, log, trainee)
    return _without_pin(parent, log, trainee) if class_role(log) else True


def trainee_allowed(parent: QWidget, state: AppState, what: str = "opens this history") -> bool:
    """Whether whoever is at the desk is still the seated trainee.

    Outside a class, anyone can sign in under a name that has no PIN, so the supervisor vouches for a first one.
    """
    log = state.log
    if not log.is_supervised or is_guest(log, state.who.id):
        return True
    trainee = log.trainee(state.who.id)
    if trainee.has_pin and (class_role(log) or pins.has_supervisor_pin(log)):
        check, other_way = (
            partial(pins.check_trainee_pin, log, trainee.id),
            "" if class_role(log) else "I forgot it",
        )
        result = PinDialog(parent, "Your PIN", f"Only {trainee.name} {what}.", check, other_way=other_way).exec()
        if result != OTHER_WAY:
            return bool(result)
    if class_role(log) or slip_of(log, trainee.id):
        return bool(_redeem(parent, log, trainee))
    why = f"{trainee.name} needs a PIN of their own. Supervisor: confirm who this is with yours."
    return supervisor_allowed(parent, state, why) and choose_trainee_pin(parent, log, state.who)


def choose_trainee_pin(parent: QWidget, log: Log, trainee: Trainee) -> bool:
    """The caller has checked the supervisor's PIN."""
    text = f"{trainee.name}: choose the PIN with which you sign in, sit exams and open your history."
    keep = partial(pins.set_trainee_pin, log, trainee.id)
    return bool(PinDialog(parent, "Choose your PIN", text, keep, new=True).exec())


def change_supervisor_pin(parent: QWidget, state: AppState) -> bool:
    log = state.log
    if pins.has_supervisor_pin(log) and not supervisor_allowed(
        parent, state, "First give the PIN that is set now."
    ):
        return False
    text = "It guards other people's records, the exams and the house settings."
    keep = partial(pins.set_supervisor_pin, log)
    return bool(PinDialog(parent, "New supervisor's PIN", text, keep, new=True).exec()) and issue_first_code(
        parent, log
    )


def _redeem(parent: QWidget, log: Log, trainee: Trainee) -> bool | None:
    text = f"{trainee.name}: type the code on your slip, and choose a PIN that only you know."
    keep, other_way = partial(redeem_slip, log, trainee.id), "I have no slip" if class_role(log) else ""
    dialog = PinDialog(
        parent, "Choose your PIN", text, keep, new=True, code="The code on your slip", other_way=other_way
    )
    return None if (result := dialog.exec()) == OTHER_WAY else bool(result)


def _without_pin(parent: QWidget, log: Log, trainee: Trainee) -> bool | None:
    if not class_role(log):
        tell(
            parent,
            "Ask your supervisor",
            "They can take your PIN away, or give you a slip, under Supervisor, Roster.",
        )
        return False
    text = (
        f"Your supervisor can print a slip, with which {trainee.name} chooses a PIN. Until then you can practise"
        " as a guest, and your supervisor can add that work to your record."
    )
    return None if confirm(parent, "Signing in takes your own PIN", text, "Practise as a guest") else False


def _reset_supervisor_pin(parent: QWidget, log: Log) -> bool:
    if not pins.has_recovery_code(log):
        text = (
            "This log was never given one. The command “casino-trainer pin reset” sets a new PIN, and records that."
        )
        tell(parent, "There is no recovery code", text)
        return False

    def reset(code: str, pin: str) -> None:
        pins.reset_supervisor_pin(log, pin, code)

    text = (
        "Type the recovery code that you were given with the PIN or the class. The reset goes on the audit trail."
    )
    return bool(PinDialog(parent, "Reset the supervisor's PIN", text, reset, new=True, code="Recovery code").exec())


def _set_first(log: Log, pin: str) -> None:
    with log.writing():
        if pins.has_supervisor_pin(log):
            raise InputError("A PIN has just been set in another window. Cancel, and give that one.")
        pins.set_supervisor_pin(log, pin)
