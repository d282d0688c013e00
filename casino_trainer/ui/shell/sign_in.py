"""Who is there? Asked before every sitting, so that nobody's answers land in another's record."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from casino_trainer.core.cards import parse_cards
from casino_trainer.core.errors import TrainerError
from casino_trainer.log.store import Trainee
from casino_trainer.ui.felt.card_art import ASPECT, draw_card
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import button, column, label, literal, panel, row
from casino_trainer.ui.widgets.pickers import SearchBox


class _Hand(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(96)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for place, card in enumerate(parse_cards("As Ks Qs Js Jo")):
                left, top = self.width() / 2 - 126 + place * 48, 2 + (place - 2) ** 2 * 1.5
                draw_card(painter, QRectF(left, top, 60, 60 * ASPECT), card)


class SignIn(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._known: list[Trainee] = []
        self._listed: list[Trainee | None] = []  # None is the row that adds a new trainee
        self.people = QListWidget()
        self.people.setAccessibleName("Trainees")
        self.people.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.people.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.name = SearchBox("Type your name", self.people)
        self.problem = label("", "wrong", wrap=True)
        self.go = button("", self._confirm, "primary")
        texts = (label("Who is training?", "title"), label("Your answers are kept under this name.", "muted"))
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._card = card = panel(
            column(_Hand(), *texts, 4, self.name, self.people, self.problem, self.go, margin=22)
        )
        self.setLayout(column(None, row(None, card, None), None))
        self.setFocusProxy(self.name)
        self.name.textChanged.connect(self._list)
        self.name.returnPressed.connect(self._confirm)
        self.people.currentRowChanged.connect(self._offer)
        self.people.itemDoubleClicked.connect(self._confirm)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._card.setFixedWidth(theme.px(440))
        self.people.setMaximumHeight(theme.px(160))

    def showEvent(self, event: QShowEvent) -> None:
        last = self._state.log.last_trainee()
        self._known = sorted(self._state.log.trainees(), key=lambda each: (each != last, each.name.casefold()))
        self.name.clear()
        self._list()
        self.name.setFocus()

    @property
    def _typed(self) -> str:
        return " ".join(self.name.text().split())

    def _list(self) -> None:
        typed = self._typed.casefold()
        found = [each for each in self._known if typed in f"{each.name} {each.employee_id}".casefold()]
        exact = [each for each in found if typed in (each.name.casefold(), each.employee_id.casefold())]
        rostered = [each for each in found if each.employee_id and f" {typed} " in f" {each.name.casefold()} "]
        meant = exact or (rostered if len(rostered) == 1 else [])
        self._listed = [*found, *([None] if typed else [])]
        self.people.clear()
        for each in self._listed:
            text = f"{each.name}   {each.employee_id}" if each else f"+ New trainee: {self._typed}"
            QListWidgetItem(text, self.people)
        # Ann must not become Anna by pressing Enter: it takes a whole name or ID, or a word of one rostered name.
        self.people.setCurrentRow(0 if not typed else self._listed.index(meant[0] if meant else None))
        self.people.setVisible(bool(self._known))
        self.problem.hide()
        self._offer()

    def _offer(self) -> None:
        place = self.people.currentRow()
        chosen = self._listed[place] if 0 <= place < len(self._listed) else None
        name = self.fontMetrics().elidedText(
            chosen.name if chosen else self._typed, Qt.TextElideMode.ElideRight, theme.px(200)
        )
        self.go.setText(literal(f"{'Continue' if chosen else 'Start'} as {name}  (Enter)" if name else "Start"))
        self.go.setEnabled(bool(name))

    def _confirm(self) -> None:
        if not self.go.isEnabled():
            return
        try:
            trainee = self._listed[self.people.currentRow()] or self._state.log.add_trainee(self._typed)
        except TrainerError as error:
            self.problem.setText(str(error))
            self.problem.show()
        else:
            self._state.seat(trainee)
