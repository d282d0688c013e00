"""What the Supervisor screen shows on a class's PC, and how the latest exchange went on either side."""

from PySide6.QtWidgets import QWidget

from casino_trainer.log.class_role import CLASS
from casino_trainer.reports.cells import counted, moment
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.supervisor.class_dialogs import ask_for_folder, ask_to_join
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import button, column, label, panel, row, set_role, tell


class ExchangeStatus(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.line, self.refused_button = label("", wrap=True), button("", self._list_refused, "danger")
        self.setLayout(row((self.line, 1), self.refused_button))
        state.exchanged.connect(self._show)
        self._show()

    def _show(self) -> None:
        at, trouble, refused = self._state.class_status
        if trouble:
            self.line.setText(f"△ {trouble} Nothing is lost, and practice goes on.")
        else:
            self.line.setText(f"✓ In touch with the folder: {moment(at)}" if at else "Looking in the folder…")
        set_role(self.line, "changed" if trouble else "right" if at else "muted")
        self.refused_button.setText(f"{counted(len(refused), 'file')} refused…")
        self.refused_button.setVisible(bool(refused))

    def _list_refused(self) -> None:
        status = self._state.class_status
        note = "Nothing in them was used. A PC writes its own files again by itself."
        tell(self, "Files that were refused", "\n".join((*status.refused[:12], "", note)))
        self._state.class_status = self._state.class_status._replace(refused=())
        self._show()


class MemberPanel(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._heading, self._facts = label("", "title", wrap=True), label("", "muted", wrap=True)
        about = (
            "The roster, the house's rules, homework and exams come from the supervisor's PC, and"
            " results go back to"
            " it. Nothing is set here, and the supervisor's PIN is never asked for."
        )
        self.status = ExchangeStatus(state)
        moved = button("The folder has moved…", lambda: ask_for_folder(self, state))
        buttons = row(moved, button("Join again…", lambda: ask_to_join(self, state)), None)
        card = panel(
            column(self._heading, label(about, wrap=True), self._facts, self.status, buttons, spacing=14, margin=26)
        )
        card.setFixedWidth(theme.px(640))
        self.setLayout(column(None, row(None, card, None), None))
        self.setFocusProxy(moved)
        state.class_news.connect(self._show)
        self._show()

    def _show(self) -> None:
        if settings := self._state.log.setting(CLASS):
            self._heading.setText(f"This PC is in {settings['name']}")
            self._facts.setText(f"On the board: {settings.get('pc_name', '')}\nClass folder: {settings['folder']}")
