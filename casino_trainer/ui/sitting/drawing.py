"""From a sitting's description of what to show, to what the widgets take."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from casino_trainer.training.display import Offer, Remark
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.keys import FitText

type Take = Callable[[Offer], object]

TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
_COLOURS = {"quiet": theme.MUTED, "current": theme.GOLD, "right": theme.RIGHT, "wrong": theme.WRONG}


def keys_of(offers: Iterable[Offer], take: Take) -> list[Offer]:
    return [offer._replace(press=partial(take, offer) if offer.press else None) for offer in offers]


def show_remark(text: FitText, remark: Remark) -> None:
    text.show_text(remark.text, _COLOURS.get(remark.tone, theme.TEXT))


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say this, without moving the focus."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))
