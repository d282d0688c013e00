"""Buttons that show their key, and text that fits. Both scale with their height, as the felt does."""

from collections.abc import Sequence
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from casino_trainer.training.display import BACKSPACE, ENTER, ESCAPE, SPACE, Offer
from casino_trainer.ui.felt import brush
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.keyboard import character

_HEIGHT, _GAP = 52, 6
_NAMED = {
    Qt.Key.Key_Return: ENTER,
    Qt.Key.Key_Enter: ENTER,
    Qt.Key.Key_Backspace: BACKSPACE,
    Qt.Key.Key_Delete: BACKSPACE,
    Qt.Key.Key_Space: SPACE,
    Qt.Key.Key_Escape: ESCAPE,
    Qt.Key.Key_Left: "←",
    Qt.Key.Key_Right: "→",
    Qt.Key.Key_Up: "↑",
    Qt.Key.Key_Down: "↓",
}
# Fill, edge and text.
_TONES = {
    "plain": (theme.RAISED, theme.LINE, theme.TEXT),
    "quiet": (theme.PANEL, theme.LINE, theme.TEXT),
    "current": ("#3a3a26", theme.GOLD, theme.GOLD),
    "primary": (theme.GOLD, theme.GOLD, theme.INK),
    "right": (theme.PANEL, theme.LINE, theme.RIGHT),
    "wrong": ("#3a2220", theme.WRONG, theme.WRONG),
}


def key_name(event: QKeyEvent) -> str:
    """A key as it is printed on an Offer, on any layout. Shortcuts with Ctrl or Alt have no name."""
    modifier = Qt.KeyboardModifier
    if event.modifiers() & (modifier.ControlModifier | modifier.AltModifier | modifier.MetaModifier):
        return ""
    return _NAMED.get(Qt.Key(event.key())) or character(event)


class KeyButton(QAbstractButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.key = Offer("", "")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def become(self, key: Offer) -> None:
        if key[:2] != self.key[:2] or key[3:] != self.key[3:] or bool(key.press) != bool(self.key.press):
            self.setAccessibleName(" ".join(filter(None, (key.caption, key.text, key.key and f"key {key.key}"))))
            self.update()
        self.key = key

    def paintEvent(self, event: QPaintEvent) -> None:
        key, scale = self.key, self.height() / _HEIGHT
        with QPainter(self) as painter:
            painter.scale(scale, scale)
            painter.setOpacity(0.4 if key.key and not key.press else 1)
            lit, pixels = bool(key.press) and self.underMouse(), brush.device_scale(painter)
            brush.place(painter, QPointF(), _face(key._replace(press=None), lit, self.width() / scale, pixels))


@lru_cache(maxsize=160)
def _face(key: Offer, lit: bool, width: float, scale: float) -> QPixmap:
    if key.key and not key.text:  # a box that is there to be chosen is named in full size
        key = key._replace(text=key.caption, caption="")
    *_, colour = _TONES[key.tone]
    face = QRectF(1, 1, width - 2, _HEIGHT - 2)
    cap_width = max(20, brush.width_of(key.key, 12, True) + 10) if key.key else 0
    cap_colour = theme.INK if key.tone == "primary" else theme.GOLD
    words = face.adjusted(cap_width + (18 if key.key else 10), 0, -6, 0)
    with brush.canvas(width, _HEIGHT, scale) as (pixmap, painter):
        brush.place(painter, QPointF(), _blank(key.tone, lit, width, scale))
        if key.key and face.width() < cap_width + 116 and not key.caption:
            brush.keycap(painter, QRectF((width - cap_width) / 2, 4, cap_width, 17), key.key, cap_colour)
            brush.paragraph(painter, face.adjusted(3, 20, -3, -1), key.text, 12, colour, align=brush.CENTRE)
            return pixmap
        if key.key:
            brush.keycap(painter, QRectF(10, 16, cap_width, 20), key.key, cap_colour)
        if key.caption:
            brush.text(painter, words.adjusted(0, 4, 0, -28), key.caption, 12, theme.MUTED, align=brush.LEFT)
            brush.text(painter, words.adjusted(0, 21, 0, -4), key.text, 16, colour, bold=True, align=brush.LEFT)
        elif brush.width_of(key.text, 12, True) <= words.width():
            brush.text(painter, words, key.text, 14, colour, bold=True, align=brush.LEFT)
        else:
            brush.paragraph(painter, words, key.text, 13, colour)
    return pixmap


@lru_cache(maxsize=48)
def _blank(tone: str, lit: bool, width: float, scale: float) -> QPixmap:
    fill, edge, _ = _TONES[tone]
    with brush.canvas(width, _HEIGHT, scale) as (pixmap, painter):
        face = QRectF(1, 1, width - 2, _HEIGHT - 2)
        brush.box(painter, face, 7, fill, theme.TEXT if lit else edge, 2 if tone == "current" else 1)
    return pixmap


class KeyRow(QWidget):
    """A row of Offers. It changes at every keystroke, so it reuses its buttons and places them itself."""

    pressed = Signal()  # after any Offer's own `press`

    def __init__(self) -> None:
        super().__init__()
        self._buttons: list[KeyButton] = []
        self.keys: Sequence[Offer] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def buttons(self) -> list[KeyButton]:
        return self._buttons[: len(self.keys)]

    def show_keys(self, keys: Sequence[Offer]) -> None:
        self.keys = keys
        while len(self._buttons) < len(keys):
            self._buttons.append(KeyButton(self))
            self._buttons[-1].clicked.connect(partial(self._press_at, len(self._buttons) - 1))
        for button, key in zip(self._buttons, keys, strict=False):
            button.become(key)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def press(self, name: str) -> bool:
        """Press the Offer with this name, if there is one that can be pressed."""
        return any(self._press_at(place) for place, key in enumerate(self.keys) if name and key.key == name)

    def _arrange(self) -> None:
        left, unit = 0.0, (self.width() + _GAP) / max(1, sum(key.stretch for key in self.keys))
        for place, button in enumerate(self._buttons):
            if place < len(self.keys):
                width = unit * self.keys[place].stretch
                button.setGeometry(round(left), 0, max(1, round(width) - _GAP), max(1, self.height()))
                left += width
            button.setVisible(place < len(self.keys))

    def _press_at(self, place: int, _checked: bool = False) -> bool:
        if place < len(self.keys) and (press := self.keys[place].press):
            press()
            self.pressed.emit()
            return True
        return False


class FitText(QWidget):
    """Plain text, as large as a `lines`th of the height allows, and smaller if it would not fit."""

    def __init__(self, lines: float, colour: str = theme.TEXT, align: Qt.AlignmentFlag = brush.LEFT) -> None:
        super().__init__()
        self._lines, self._align, self.text, self._colour = lines, align, "", colour
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_text(self, text: str, colour: str = "") -> None:
        if (text, colour or self._colour) != (self.text, self._colour):
            self.text, self._colour = text, colour or self._colour
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            size = round(self.height() / self._lines / 1.2)
            brush.paragraph(painter, QRectF(self.rect()), self.text, size, self._colour, align=self._align)
