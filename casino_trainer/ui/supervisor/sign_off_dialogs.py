"""Signing someone off, and seeing, saving and checking the record afterwards."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QWidget

from casino_trainer.classroom.profile import house_profile
from casino_trainer.core.errors import InputError
from casino_trainer.core.files import replacing
from casino_trainer.core.progress import Progress
from casino_trainer.games import find_game
from casino_trainer.log import sign_offs
from casino_trainer.log.sign_offs import Checked, SignOff
from casino_trainer.log.store import Log, Trainee
from casino_trainer.reports.cells import moment
from casino_trainer.reports.sign_off_facts import cautions, fact_lines, gather_facts
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import button, column, combo, label, literal, panel, row, tell
from casino_trainer.ui.widgets.file_dialogs import file_to_save
from casino_trainer.ui.widgets.forms import DayEdit, FormDialog, entry, form
from casino_trainer.ui.widgets.progress_dialog import ProgressDialog, on_log


def begin_sign_off(
    parent: QWidget, state: AppState, trainee: Trainee, game_id: str, done: Callable[[], object]
) -> None:
    def gather(log: Log, progress: Progress) -> SignOff:
        profile, game = house_profile(log), find_game(game_id)
        return gather_facts(log, trainee.id, game, profile.paytables.get(game.id), profile.name, progress)

    def ask(facts: SignOff) -> None:
        dialog = SignOffForm(parent, state, facts)
        if dialog.exec() and (record := dialog.record):
            done()
            save_record(parent, state.log, record)

    ProgressDialog(parent, f"Auditing the answers of {trainee.name}", on_log(state.log.path, gather), ask)


class SignOffForm(FormDialog):
    def __init__(self, parent: QWidget, state: AppState, facts: SignOff) -> None:
        self._state, self._facts, log = state, facts, state.log
        self.record: SignOff | None = None
        self.checks = {item: QCheckBox(literal(item)) for item in sign_offs.checklist(log)}
        self.note = entry("Note", hint="Optional")
        self.note.setMaxLength(sign_offs.MAX_NOTE_LENGTH)
        self.signer = entry("Your name", next((each.signer for each in reversed(sign_offs.sign_offs(log))), ""))
        self.expires, self.expiry = (
            QCheckBox("Expires on"),
            DayEdit("Expiry", date.fromtimestamp(log.clock()) + timedelta(365)),
        )
        self.expiry.setEnabled(False)
        self.expires.toggled.connect(self.expiry.setEnabled)
        warnings = [label(f"△ {each}", "changed", wrap=True) for each in cautions(facts)]
        left = panel(
            column(label("From the log", "heading"), _facts_form(facts), *warnings, None, spacing=6, margin=14)
        )
        right = panel(
            column(label("Seen at a real table", "heading"), *self.checks.values(), None, spacing=7, margin=14)
        )
        signing = row((form({"Your name": self.signer}), 1), 12, self.expires, self.expiry)
        text = "Signing freezes a numbered record. It cannot be changed afterwards."
        heading = f"Sign off {facts.name} in {facts.game_name}"
        body = (row((left, 1), (right, 1), spacing=10), form({"Note": self.note}), signing)
        super().__init__(parent, heading, text, "Sign off", self._sign, *body, width=900)
        wanted = self.minimumSizeHint().width()  # a tick box cannot wrap its words
        self.setFixedWidth(max(self.width(), min(wanted, parent.window().width())))
        self.resize(self.width(), self.heightForWidth(self.width()))
        next(iter(self.checks.values())).setFocus()

    def _sign(self) -> bool:
        ticks = {item: box.isChecked() for item, box in self.checks.items()}
        given = (
            self._facts,
            self.signer.text(),
            ticks,
            self.note.text(),
            self.expiry.day if self.expires.isChecked() else None,
        )

        def sign(log: Log, progress: Progress) -> SignOff:
            from casino_trainer.reports.sign_off_pdf import render
            from casino_trainer.ui.widgets.pdf_text import shape  # it loads ReportLab

            return sign_offs.sign_off(log, *given, partial(render, shaper=shape))

        ProgressDialog(
            self, "Signing", on_log(self._state.log.path, sign), self._signed, failed=self.refuse, stoppable=False
        )
        return False

    def _signed(self, record: SignOff) -> None:
        self.record = record
        self.accept()


class RecordDialog(QDialog):
    """One person's records in one game. It is accepted to sign them off again."""

    def __init__(self, parent: QWidget, state: AppState, records: list[SignOff]) -> None:
        super().__init__(parent)
        self._records, self._shown = records[::-1], column()
        self.which = combo(
            "Which record", ((f"No. {r.number}, {moment(r.signed_at)}", None) for r in self._records)
        )
        self.which.currentIndexChanged.connect(self._show)
        close = button("Close", self.reject)
        buttons = row(
            button("Save the PDF…", lambda: save_record(self, state.log, self._record), "primary"),
            button("Check against the log", lambda: check_record(self, state, partial(_given, self._record))),
            None,
            button("Sign off again…", self.accept),
            close,
        )
        heading = f"{records[-1].name}: {records[-1].game_name}"
        self.setLayout(
            column(
                row((label(heading, "title", wrap=True), 1), self.which),
                self._shown,
                buttons,
                spacing=12,
                margin=20,
            )
        )
        self.setWindowTitle(heading)
        self.setMinimumWidth(theme.px(720))
        self.finished.connect(self.deleteLater)
        self._panel: QWidget | None = None
        self._show()
        close.setFocus()

    @property
    def _record(self) -> SignOff:
        return self._records[self.which.currentIndex()]

    def _show(self) -> None:
        if self._panel:
            self._panel.deleteLater()
        self._panel = panel(column(_facts_form(self._record), margin=14))
        self._shown.addWidget(self._panel)
        self._panel.show()
        width = max(self.minimumWidth(), self.minimumSizeHint().width())
        self.resize(width, self.heightForWidth(width))  # a long note wraps


def save_record(parent: QWidget, log: Log, record: SignOff) -> None:
    if path := file_to_save(
        parent, "Save the record", f"Sign-off {record.number} {record.name} {record.game_name}.pdf"
    ):
        with replacing(path) as scratch:
            scratch.write_bytes(sign_offs.frozen_pdf(log, record))


def check_record(parent: QWidget, state: AppState, find: Callable[[Log], SignOff]) -> None:
    def show(checked: Checked) -> None:
        record, problems = checked
        what = (
            f"No. {record.number}: {record.name} in {record.game_name}, signed by {record.signer} on"
            f" {moment(record.signed_at)}."
        )
        good = "The record and every answer that it rests on are in the log as they were."
        heading = "✗ This record does not hold" if problems else "✓ This record holds"
        tell(parent, heading, "\n\n".join((f"{what} Check code {record.code}.", *(problems or [good]))))

    def failed(error: Exception) -> None:
        tell(
            parent,
            "✗ This is not a record of this log" if isinstance(error, InputError) else "That did not work",
            str(error),
        )

    work = on_log(state.log.path, lambda log, progress: sign_offs.check_sign_off(log, find(log), progress))
    ProgressDialog(parent, "Checking the record", work, show, failed=failed)


def _given(record: SignOff, log: Log) -> SignOff:
    return record


def _facts_form(record: SignOff) -> QFormLayout:
    made = QFormLayout()
    made.setSpacing(theme.px(5))
    made.setHorizontalSpacing(theme.px(14))
    signed = {
        "Signed by": record.signer,
        "Expires": f"{date.fromisoformat(record.expires):%d %b %Y}" if record.expires else "Never",
        "Note": record.note or "None",
        "Check code": record.code,
    }
    for name, text in (fact_lines(record) | (signed if record.number else {})).items():
        made.addRow(label(name, "muted"), label(text, wrap=True))
    return made
