"""Who is there? Asked before every sitting, so that nobody's answers land in another's record."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from casino_trainer.core.cards import parse_cards
from casino_trainer.core.errors import TrainerError
from casino_trainer.log.class_role import CLASS
from casino_trainer.log.guests import add_guest
from casino_trainer.log.store import Trainee
from casino_trainer.ui.felt.card_art import ASPECT, draw_card
from casino_trainer.ui.shell.access import may_sign_in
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
        self._in_class = False
        self._listed: list[Trainee | None] = []  # None is the row that adds a new trainee
        self.people = QListWidget()
        self.people.setAccessibleName("Trainees")
        self.people.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.people.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.name = SearchBox("Type your name", self.people)
        self.problem = label("", "wrong", wrap=True)
        self.go = button("", self._confirm, "primary")
        self._note, self.join_button = label("", "muted", wrap=True), button("Join a class…", self._join)
        texts = (label("Who is training?", "title"), self._note)
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._card = card = panel(
            column(_Hand(), *texts, 4, self.name, self.people, self.problem, self.go, margin=22)
        )
        self.setLayout(column(None, row(None, card, None), None, row(None, self.join_button), margin=10))
        state.class_news.connect(self._follow_class)
        self.setFocusProxy(self.name)
        self.name.textChanged.connect(self._list)
        self.name.returnPressed.connect(self._confirm)
        self.people.currentRowChanged.connect(self._offer)
        self.people.itemDoubleClicked.connect(self._confirm)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._card.setFixedWidth(theme.px(440))
        self.people.setMaximumHeight(theme.px(160))

    def showEvent(self, event: QShowEvent) -> None:
        self.name.clear()
        self._refresh()
        self.name.setFocus()

    def _follow_class(self) -> None:
        """News must not move the choice under someone who is about to press Enter."""
        if self.isVisible():
            chosen = self._chosen
            self._refresh()
            places = {each and each.id: place for place, each in enumerate(self._listed)}
            if chosen and chosen.id in places:
                self.people.setCurrentRow(places[chosen.id])

    def _refresh(self) -> None:
        log = self._state.log
        last, settings = log.last_trainee(), log.setting(CLASS)
        self._known = sorted(log.trainees(), key=lambda each: (each != last, each.name.casefold()))
        self._in_class = bool(settings)
        self._note.setText(
            f"{settings['name']}: choose your name, then give your PIN."
            if settings
            else "Your answers are kept under this name."
        )
        self.join_button.setVisible(not settings)
        self._list()

    def _join(self) -> None:
        from casino_trainer.ui.supervisor.class_dialogs import ask_to_join  # not needed at launch

        ask_to_join(self, self._state)

    @property
    def _typed(self) -> str:
        return " ".join(self.name.text().split())

    @property
    def _chosen(self) -> Trainee | None:
        place = self.people.currentRow()
        return self._listed[place] if 0 <= place < len(self._listed) else None

    def _list(self) -> None:
        typed = self._typed.casefold()
        found = [each for each in self._known if typed in f"{each.name} {each.employee_id}".casefold()]
        exact = [each for each in found if typed in (each.name.casefold(), each.employee_id.casefold())]
        rostered = [each for each in found if each.employee_id and f" {typed} " in f" {each.name.casefold()} "]
        meant = exact or (rostered if len(rostered) == 1 else [])
        self._listed = [*found, *([None] if typed else [])]
        self.people.clear()
        stranger = "Practise as a guest" if self._in_class else "New trainee"
        for each in self._listed:
            text = f"{each.name}   {each.employee_id}" if each else f"+ {stranger}: {self._typed}"
            QListWidgetItem(text, self.people)
        # Ann must not become Anna by pressing Enter: it takes a whole name or ID, or a word of one rostered name.
        self.people.setCurrentRow(0 if not typed else self._listed.index(meant[0] if meant else None))
        self.people.setVisible(bool(self._known))
        self.problem.hide()
        self._offer()

    def _offer(self) -> None:
        chosen = self._chosen
        name = self.fontMetrics().elidedText(
            chosen.name if chosen else self._typed, Qt.TextElideMode.ElideRight, theme.px(200)
        )
        verb = "Continue as" if chosen else "Start as a guest," if self._in_class else "Start as"
        self.go.setText(literal(f"{verb} {name}  (Enter)" if name else "Start"))
        self.go.setEnabled(bool(name))

    def _confirm(self) -> None:
        if not self.go.isEnabled():
            return
        try:
            trainee = self._admitted(self._chosen)
        except TrainerError as error:
            self.problem.setText(str(error))
            self.problem.show()
        else:
            if trainee:
                self._state.seat(trainee)

    def _admitted(self, chosen: Trainee | None) -> Trainee | None:
        log = self._state.log
        if chosen is None:
            return add_guest(log, self._typed) if self._in_class else log.add_trainee(self._typed)
        allowed = may_sign_in(self, log, log.trainee(chosen.id))
        if allowed is None:
            return add_guest(log, chosen.name)
        return log.trainee(chosen.id) if allowed else None
