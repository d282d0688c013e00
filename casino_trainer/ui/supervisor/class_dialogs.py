"""Creating a class, joining one, and finding its folder."""

import platform
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLayout, QWidget

from casino_trainer.classroom import class_setup
from casino_trainer.classroom.exchange import Exchange
from casino_trainer.core.errors import InputError
from casino_trainer.log import pins
from casino_trainer.log.class_role import CLASS, class_role
from casino_trainer.log.store import Log
from casino_trainer.ui.shell.access import set_first_pin, show_recovery_code, supervisor_allowed
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets.basics import button, row, tell
from casino_trainer.ui.widgets.forms import CodeDialog, FormDialog, entry, form
from casino_trainer.ui.widgets.progress_dialog import ProgressDialog, on_log


class FolderField(QWidget):
    def __init__(self, log: Log) -> None:
        super().__init__()
        self.field = entry(
            "Class folder", (log.setting(CLASS) or {}).get("folder", ""), "A share, a synced folder or a stick"
        )
        self.setLayout(row((self.field, 1), button("Browse…", self._browse)))
        self.setFocusProxy(self.field)

    @property
    def path(self) -> Path:
        """Explorer's "Copy as path" puts quotes round it."""
        if not (text := self.field.text().strip().strip('"')):
            raise InputError("Choose the class folder.")
        if not (path := Path(text).expanduser()).is_absolute():
            raise InputError("Give the folder's whole path, or choose it with Browse.")
        return path

    def _browse(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "The class folder", self.field.text()):
            self.field.setText(name)


def ask_to_create(parent: QWidget, state: AppState) -> None:
    why = (
        "A class needs one. It guards the records, the exams and the house settings, and is typed on this PC only."
    )
    if not (pins.has_supervisor_pin(state.log) or set_first_pin(parent, state.log, why)):
        return
    name, folder = entry("Name", hint="Such as “Lakeside dealer school”"), FolderField(state.log)

    def prepare() -> Callable[[Log], class_setup.ClassCodes]:
        given = name.text(), folder.path
        return lambda log: class_setup.create_class(log, *given)

    text = (
        "This PC becomes the supervisor's. Choose a folder that every PC can reach; all that is put"
        " there is encrypted."
    )
    fields = form({"Name": name, "Class folder": folder})
    if codes := _ask(parent, state, "Create a class", text, "Create the class", fields, prepare):
        show_recovery_code(parent, codes[0].recovery_code)
        show_join_code(parent, state.log)


def show_join_code(parent: QWidget, log: Log) -> None:
    text = (
        f"On each PC, once: press “Join a class…”, choose the folder {log.setting(CLASS)['folder']}, and type this."
    )
    CodeDialog(parent, "The join code", text, class_setup.current_join_code(log)).exec()


def ask_to_join(parent: QWidget, state: AppState, *, unlocked: bool = False) -> None:
    """Joining sends all that the log holds, so one that has a PIN of its own asks for it."""
    log, why = state.log, "Joining sends everyone's answers on this PC to the class, so it takes this PC's own PIN."
    if not (
        unlocked or class_role(log) or not pins.has_supervisor_pin(log) or supervisor_allowed(parent, state, why)
    ):
        return
    folder, code = FolderField(log), entry("Join code", hint="Eight groups of four, from your supervisor")
    name = entry("This PC's name", (log.setting(CLASS) or {}).get("pc_name") or platform.node())

    def prepare() -> Callable[[Log], str]:
        given = folder.path, code.text(), name.text()
        return lambda log: class_setup.join_class(log, *given)

    text = (
        "This PC keeps what it holds, and sends it to the supervisor. After this there is nothing more to do on it."
    )
    fields = form({"Class folder": folder, "Join code": code, "This PC's name": name})
    if joined := _ask(parent, state, "Join a class", text, "Join", fields, prepare):
        window = parent.window()
        state.seat(None)
        tell(
            window,
            f"This PC is in {joined[0]}",
            "Trainees now sign in with their own PINs, first set from their slips.",
        )


def ask_for_folder(parent: QWidget, state: AppState) -> None:
    folder = FolderField(state.log)

    def prepare() -> Callable[[Log], None]:
        path = folder.path
        return lambda log: class_setup.move_folder(log, path)

    text = "Say where this PC finds it now, as when a share has moved or a stick has another letter."
    _ask(parent, state, "The class folder", text, "Use this folder", form({"Class folder": folder}), prepare)


def ask_to_take_over(parent: QWidget, state: AppState) -> None:
    code, folder = entry("Recovery code"), FolderField(state.log)

    def prepare() -> Callable[[Log], None]:
        given = code.text(), folder.path
        return lambda log: class_setup.take_over(log, *given)

    text = (
        "This PC becomes the supervisor's, and the others send it what the backup lacks. Do not use the"
        " old one again."
    )
    fields = form({"Recovery code": code, "Class folder": folder})
    if _ask(parent, state, "Take the class over", text, "Take over", fields, prepare):
        state.follow_house()


def shut_out(parent: QWidget, state: AppState, heading: str, change: Callable[[Log], object]) -> None:
    """Change the join code, once whatever is waiting in the folder has been taken in."""

    def work(log: Log, _: object) -> None:
        Exchange().run(log)
        change(log)

    def done(_: None) -> None:
        _announce(state)
        show_join_code(parent, state.log)

    ProgressDialog(parent, heading, on_log(state.log.path, work), done, stoppable=False)


def _ask[T](
    parent: QWidget,
    state: AppState,
    heading: str,
    text: str,
    action: str,
    fields: QLayout,
    prepare: Callable[[], Callable[[Log], T]],
) -> list[T]:
    """The work is done in the background, since a share may be slow. Gives its result, or nothing."""
    results: list[T] = []

    def done(result: T) -> None:
        results.append(result)
        dialog.accept()

    def start() -> bool:
        work = prepare()
        job = on_log(state.log.path, lambda log, _: work(log))
        ProgressDialog(dialog, "Looking in the folder", job, done, failed=dialog.refuse, stoppable=False)
        return False

    dialog = FormDialog(parent, heading, text, action, start, fields, width=620)
    if dialog.exec():
        _announce(state)
    return results


def _announce(state: AppState) -> None:
    state.class_news.emit()
    state.exchange_wanted.emit()
