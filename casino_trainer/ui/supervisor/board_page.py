"""The class's PCs, and the guests' work that waits for approval. Outside a class: creating or joining one."""

from typing import NamedTuple

from PySide6.QtWidgets import QPushButton, QStackedLayout, QWidget

from casino_trainer.classroom import class_setup
from casino_trainer.classroom.board import Desk, class_board
from casino_trainer.classroom.class_keys import kept_keys
from casino_trainer.log.class_role import CLASS
from casino_trainer.log.dealer_figures import Scope
from casino_trainer.log.guests import Guest, approve_guest, waiting_guests
from casino_trainer.log.roster import same_name
from casino_trainer.log.store import Log
from casino_trainer.reports.cells import NOTHING, Cell, counted, moment
from casino_trainer.reports.namesakes import called
from casino_trainer.ui.records.records_page import Page, titled
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.supervisor import class_dialogs
from casino_trainer.ui.supervisor.member_panel import ExchangeStatus
from casino_trainer.ui.widgets.basics import button, column, combo, confirm, empty_state, label, panel, row
from casino_trainer.ui.widgets.forms import FormDialog, form
from casino_trainer.ui.widgets.grid import Grid
from casino_trainer.ui.widgets.progress_dialog import ProgressDialog, on_log

_STEPS = (
    ("1. Create it here", "Choose a folder that every PC can reach: a share, OneDrive, Syncthing or a USB stick."),
    ("2. Join each PC, once", "Press “Join a class…” on its first screen, and give the folder and the code."),
    (
        "3. Hand out the slips",
        "Print them from the Roster. With a slip, each trainee chooses a PIN that works on every PC.",
    ),
)


class _Seen(NamedTuple):
    settings: class_setup.Settings | None
    has_key: bool
    desks: list[Desk]
    guests: list[Guest]


class BoardPage(Page):
    filtered = False
    live = True

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._desks: dict[str, Desk] = {}
        self._guests: dict[str, Guest] = {}
        self.create_button = button("Create a class…", self._create, "primary")
        self.join_button = button("Join a class…", lambda: class_dialogs.ask_to_join(self, state, unlocked=True))
        self.take_over_button = button(
            "Take the class over…", lambda: class_dialogs.ask_to_take_over(self, state), "primary"
        )
        lost = (
            "This log came from another PC, and its key did not come with it. The recovery code brings that back."
        )
        self._states = QStackedLayout(self)
        self._states.addWidget(_introduction(self.create_button, self.join_button))
        self._states.addWidget(self._board())
        self._states.addWidget(empty_state("This PC is not yet the supervisor's", lost, self.take_over_button))
        state.exchanged.connect(self._age)

    @staticmethod
    def read(log: Log, scope: Scope) -> _Seen:
        settings = log.setting(CLASS)
        return _Seen(
            settings, bool(settings and kept_keys(log, settings["pc"])), class_board(log), waiting_guests(log)
        )

    def fill(self, found: _Seen) -> None:
        settings, has_key, desks, guests = found
        self._states.setCurrentIndex(0 if not settings else 1 if has_key else 2)
        self.create_button.setEnabled(not self.state.log.is_sample)
        self.join_button.setEnabled(not self.state.log.is_sample)
        self._name.setText(settings["name"] if settings else "")
        self._folder.setText(f"Class folder: {settings['folder']}" if settings else "")
        self._show_desks(desks)
        self._guests = {guest.trainee.id: guest for guest in guests}
        rows = [
            (
                g.trainee.name,
                g.pc or "This PC",
                f"Came with ID {g.employee_id}" if g.employee_id else "",
                Cell(f"{g.answers:,}", g.answers),
            )
            for g in guests
        ]
        self.guests.show_rows(rows, list(self._guests))
        self._guest_panel.setVisible(bool(guests))

    def _board(self) -> QWidget:
        state = self.state
        self._name, self._folder = label("", "title"), label("", "muted", wrap=True)
        self.status = ExchangeStatus(state)
        none = "No PC has joined yet. On each one, press “Join a class…” and give the folder and the join code."
        self.desks = Grid("The class's PCs", ("PC", "Now", "Who", "Doing", "Last report"), left=4, empty=none)
        self.guests = Grid("Guests' work", ("Name given", "PC", "Note", "Answers"), left=3)
        self.code_button = button(
            "Show the join code", lambda: class_dialogs.show_join_code(self, state.log), "primary"
        )
        self.change_button = button("Change the code…", self._change_code)
        self.remove_button = button("Remove the PC…", self._remove, "danger")
        self.approve_button = button("Approve…", self._approve, "primary")
        self.discard_button = button("Erase…", self._discard, "danger")
        self.desks.selected.connect(self._offer)
        self.guests.selected.connect(self._offer)
        self.guests.opened.connect(lambda *_: self._approve())
        moved = button("Move the folder…", lambda: class_dialogs.ask_for_folder(self, state))
        top = row((column(self._name, self._folder, spacing=2), 1), moved, self.change_button, self.code_button)
        self._guest_panel = panel(
            titled("Guests' work to approve", self.guests, self.discard_button, self.approve_button), ""
        )
        foot = row((self.status, 1), self.remove_button)
        return panel(column(top, (self.desks, 3), foot, (self._guest_panel, 2), spacing=10), "")

    def _show_desks(self, desks: list[Desk]) -> None:
        self._desks = {desk.id: desk for desk in desks}
        self.desks.show_rows([_desk_row(desk) for desk in desks], list(self._desks))

    def _age(self) -> None:
        """A PC that has gone silent sends no news of that."""
        if self.isVisible() and (desks := class_board(self.state.log)) != list(self._desks.values()):
            self._show_desks(desks)

    def _offer(self) -> None:
        self.remove_button.setEnabled(self.desks.key is not None)
        for each in (self.approve_button, self.discard_button):
            each.setEnabled(self.guests.key is not None)

    def _create(self) -> None:
        class_dialogs.ask_to_create(self, self.state)
        self.changed.emit()

    def _change_code(self) -> None:
        text = "The old code lets no more PCs in. Those that have joined carry on, with nothing to do."
        if confirm(self, "Change the join code?", text, "Change the code"):
            class_dialogs.shut_out(self, self.state, "Changing the code", class_setup.change_join_code)

    def _remove(self) -> None:
        desk = self._desks[self.desks.key]
        text = "What it has sent stays. It can read nothing new and send nothing more, and the join code changes."
        if confirm(self, f"Remove {desk.name}?", text, "Remove the PC"):
            class_dialogs.shut_out(
                self, self.state, "Removing the PC", lambda log: class_setup.remove_pc(log, desk.id)
            )

    def _approve(self) -> None:
        log, guest = self.state.log, self._guests[self.guests.key]
        people = log.trainees()
        likely = (
            each.id
            for each in people
            if same_name(each.name, guest.trainee.name)
            or (guest.employee_id and same_name(each.employee_id, guest.employee_id))
        )
        choices = [(f"A new trainee: {guest.trainee.name}", None), *((called(each), each.id) for each in people)]
        whose = combo("Whose work", choices, next(likely, None))
        text = (
            f"{counted(guest.answers, 'answer')} were given under this name, with no PIN. Adding them to"
            " a record is for good."
        )

        def keep() -> None:
            approve_guest(log, guest.trainee.id, whose.currentData())

        if FormDialog(
            self, f"Approve {guest.trainee.name}'s work", text, "Approve", keep, form({"It belongs to": whose})
        ).exec():
            self.changed.emit()

    def _discard(self) -> None:
        guest = self._guests[self.guests.key].trainee
        if confirm(
            self, f"Erase the work of the guest {guest.name}?", "It goes for good, from every PC.", "Erase for good"
        ):
            work = on_log(self.state.log.path, lambda log, _: log.erase(guest.id))
            ProgressDialog(self, "Erasing", work, lambda _: self.changed.emit(), stoppable=False)


def _desk_row(desk: Desk) -> list[Cell]:
    closed = desk.doing == "Closed"
    if closed or not desk.live:
        now = Cell("○ Closed", 1, "muted") if closed else Cell("△ Silent", 0, "fair")
    else:
        now = Cell("● In use", 3, "good") if desk.who else Cell("○ Free", 2)
    texts = (desk.who or NOTHING, NOTHING if closed else desk.doing or NOTHING)
    when = Cell(moment(desk.reported_at) if desk.reported_at else NOTHING, desk.reported_at)
    return [Cell(desk.name), now, *(Cell(text, tone="" if desk.live else "muted") for text in texts), when]


def _introduction(create: QPushButton, join: QPushButton) -> QWidget:
    about = (
        "In a class, the roster, your house's rules, homework and exams go out to every PC, and results come back"
        " to this one, by themselves."
    )
    steps = (
        (panel(column(label(name, "heading"), label(text, wrap=True), None, margin=18)), 1) for name, text in _STEPS
    )
    words = (label("Run several PCs as one class", "title"), label(about, "muted", wrap=True))
    buttons = row(create, None, label("Is this a trainee's PC?", "muted"), join)
    return panel(
        column(None, *words, 6, row(*steps, spacing=12), 6, buttons, None, None, spacing=10, margin=24), ""
    )
