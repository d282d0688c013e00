"""Small building blocks. Every one shows its text as plain text, whatever a user typed."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from casino_trainer.ui.widgets import theme

# In a row or column: a widget, a layout, pixels of space, None for stretch, or (widget or layout, its stretch).
Item = QWidget | QLayout | int | None | tuple[QWidget | QLayout, int]


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """`role` is title, heading, figure, strong, muted, right or wrong."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def literal(text: str) -> str:
    """Text for a button, tab or menu, where a lone ampersand would vanish."""
    return text.replace("&", "&&")


def button(text: str, pressed: Callable[[], object], role: str = "") -> QPushButton:
    """`role` is primary or danger."""
    made = QPushButton(literal(text))
    made.setProperty("role", role)
    made.setAutoDefault(True)  # so that Enter presses the focused button, as Space does
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.clicked.connect(lambda: pressed())
    return made


def combo(name: str, choices: Iterable[tuple[str, Any]], current: Any = None) -> QComboBox:
    """A drop-down of (text, value)."""
    made = QComboBox()
    made.setAccessibleName(name)
    made.setToolTip(name)
    made.setMaxVisibleItems(16)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    for text, value in choices:
        made.addItem(text, value)
    made.setCurrentIndex(max(0, made.findData(current)))
    return made


def row(*items: Item, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return _fill(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margin)


def panel(layout: QLayout, role: str = "panel") -> QFrame:
    """A frame round a layout. `role` is panel, bar, or empty for no decoration."""
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolled(layout: QLayout) -> QScrollArea:
    """A layout that scrolls when the window is too small for it."""
    area, content = QScrollArea(), panel(layout, "")
    area.setWidgetResizable(True)
    area.setWidget(content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    for layer in (area.viewport(), content):
        layer.setAutoFillBackground(False)
    return area


def empty_state(heading: str, advice: str, *buttons: QWidget) -> QWidget:
    """What a screen shows when it has nothing to show: what to do next."""
    texts = (label(heading, "title"), label(advice, "muted", wrap=True))
    for text in texts:
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return panel(column(None, *texts, 8, row(None, *buttons, None), None, margin=40), "")


class Figure(QFrame):
    """A headline number, its caption and a note."""

    def __init__(self, caption: str) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._caption, self.value, self.note = caption, label("–", "figure"), label("", "muted")
        self.setLayout(column(label(caption, "muted"), self.value, self.note, spacing=2, margin=12))

    def show_value(self, value: str, note: str = "") -> None:
        self.value.setText(value)
        self.note.setText(note)
        self.setAccessibleName(f"{self._caption}: {value} {note}")


def tell(parent: QWidget | None, heading: str, text: str) -> None:
    _message(parent, heading, text).exec()


def confirm(parent: QWidget, heading: str, text: str, action: str, *, harmless: bool = False) -> bool:
    """Ask before something that cannot be undone. Escape declines, and so does Enter unless it is `harmless`."""
    box = _message(parent, heading, text)
    agreed = box.addButton(literal(action), QMessageBox.ButtonRole.AcceptRole)
    declined = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(agreed if harmless else declined)
    box.exec()
    return box.clickedButton() is agreed


def respace(window: QWidget) -> None:
    """Give rows and columns the theme's present spacing, except where their owner has set another since."""
    boxes: list[QBoxLayout] = list(window.findChildren(QBoxLayout))
    for box in boxes:
        if gaps := box.property("gaps"):
            spacing, margin, spacing_was, margin_was = gaps
            if box.spacing() == spacing_was:
                box.setSpacing(theme.px(spacing))
            if box.getContentsMargins() == (margin_was,) * 4:
                box.setContentsMargins(*[theme.px(margin)] * 4)
            box.setProperty("gaps", (spacing, margin, theme.px(spacing), theme.px(margin)))


def save_or_discard(parent: QWidget, heading: str, text: str) -> bool | None:
    """True to save, False to discard, and None, as Escape gives, to go on editing."""
    box = _message(parent, heading, text)
    save = box.addButton("Save", QMessageBox.ButtonRole.AcceptRole)
    discard = box.addButton("Discard", QMessageBox.ButtonRole.DestructiveRole)
    box.setEscapeButton(box.addButton("Keep editing", QMessageBox.ButtonRole.RejectRole))
    box.setDefaultButton(save)
    box.exec()
    return True if box.clickedButton() is save else False if box.clickedButton() is discard else None


def _message(parent: QWidget | None, heading: str, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle(heading)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{heading}\n\n{text}")
    box.finished.connect(box.deleteLater)
    return box


def _fill[Box: QBoxLayout](box: Box, items: Iterable[Item], spacing: int, margin: int) -> Box:
    box.setSpacing(theme.px(spacing))
    box.setContentsMargins(*[theme.px(margin)] * 4)
    box.setProperty("gaps", (spacing, margin, theme.px(spacing), theme.px(margin)))
    for item in items:
        child, stretch = item if isinstance(item, tuple) else (item, 0)
        if child is None:
            box.addStretch(1)
        elif isinstance(child, int):
            box.addSpacing(theme.px(child))
        elif isinstance(child, QLayout):
            box.addLayout(child, stretch)
        else:
            box.addWidget(child, stretch)
    return box
