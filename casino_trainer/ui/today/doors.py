"""The first thing that a new name sees: be taught, or go straight to the table."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from casino_trainer.core.cards import parse_cards
from casino_trainer.ui.felt import brush
from casino_trainer.ui.felt.card_art import ASPECT, draw_card
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import column, label, row
from casino_trainer.ui.widgets.keys import key_name
from casino_trainer.ui.widgets.pickers import GamePicker

_WIDTH, _HEIGHT, _CARD = 420, 340, 92
_CENTRED = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop


class Door(QPushButton):
    def __init__(self, key: str, name: str, blurb: str, cards: str, chosen: Callable[[], object]) -> None:
        super().__init__()
        self.key, self._name, self._blurb, self._cards = key, name, blurb, parse_cards(cards)
        self.setAutoDefault(True)
        self.setAccessibleName(name)
        self.setAccessibleDescription(blurb)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.clicked.connect(lambda: chosen())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        scale = min(self.width() / _WIDTH, self.height() / _HEIGHT)
        with QPainter(self) as painter:
            painter.setRenderHints(brush.SMOOTH)
            painter.translate((self.width() - _WIDTH * scale) / 2, (self.height() - _HEIGHT * scale) / 2)
            painter.scale(scale, scale)
            for place, card in enumerate(self._cards):
                off = place - (len(self._cards) - 1) / 2
                corner = (_WIDTH - _CARD) / 2 + off * 58, 28 + off * off * 3
                draw_card(painter, QRectF(*corner, _CARD, _CARD * ASPECT), card)
            brush.text(painter, QRectF(0, 184, _WIDTH, 38), self._name, 28, theme.GOLD, bold=True)
            brush.paragraph(painter, QRectF(28, 230, _WIDTH - 56, 62), self._blurb, 15, theme.TEXT, align=_CENTRED)
            brush.keycap(painter, QRectF(_WIDTH / 2 - 13, 298, 26, 26), self.key)


class Doors(QWidget):
    chosen = Signal(str)  # a `TraineeGoal.door`

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.picker = GamePicker(state)
        taught = "Short lessons at the table, starting from the cards. One seat, small bets and no clock."
        self.new = Door("N", "I'm new", taught, "As Ah", lambda: self.chosen.emit("new"))
        dealt = "Go straight to a full table. The lessons are there if you want them."
        self.experienced = Door("J", "Just deal", dealt, "As Ks Qs Js Jo", lambda: self.chosen.emit("experienced"))
        texts = (
            label(f"Welcome, {state.who.name}", "title", wrap=True),
            label("Where would you like to start?", "muted"),
        )
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        unsure = label("Not sure which table? Leave it as it is.", "muted")
        game = row(None, label("Your game, and its pay table", "muted"), self.picker, unsure, None)
        self.setLayout(column(*texts, 6, (row(self.new, self.experienced, spacing=24), 1), 6, game, margin=32))
        self.setFocusProxy(self.new)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if door := {each.key: each for each in (self.new, self.experienced)}.get(key_name(event)):
            door.click()
        else:
            event.ignore()
