"""What a key press means on any keyboard layout.

A Latin letter or a digit means itself, wherever the layout puts it. A key that types anything else means what is
in its place on a US keyboard, which is what such keyboards print beside their own letters.
"""

import sys
from string import ascii_uppercase, digits

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent

_ROWS = ("1234567890", "QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM,.")
_PC_PLACES = {
    first + at: key for first, row in zip((2, 16, 30, 44), _ROWS, strict=True) for at, key in enumerate(row)
}
_MAC_PLACES = dict(enumerate("ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K  , NM."))
_X11_OFFSET = 8  # X11 and Wayland number the keys as a PC does, from 8


def character(event: QKeyEvent) -> str:
    """The character that a key stands for: a capital, a digit, "." for any decimal point, or else as typed."""
    typed = event.text().upper() if event.text().isprintable() else ""
    on_keypad = bool(event.modifiers() & Qt.KeyboardModifier.KeypadModifier)
    if typed.isdecimal():
        return str(int(typed))
    if typed == "\N{ARABIC DECIMAL SEPARATOR}" or (typed == "," and (on_keypad or _writes_decimal_commas())):
        return "."
    if on_keypad or typed in (*ascii_uppercase, ",", "."):
        return typed
    place = _place(event)
    if place in (",", ".") and not typed.isalpha():
        return typed
    # A shifted digit is a sign such as "$", and must not add a 4 to an amount.
    shifted_digit = place in digits and event.modifiers() & Qt.KeyboardModifier.ShiftModifier
    return place if place and not shifted_digit else typed


def control_digit(event: QKeyEvent) -> str:
    """The digit whose key is pressed with Ctrl, or nothing."""
    place = _place(event)
    return place if place.isdigit() and event.modifiers() == Qt.KeyboardModifier.ControlModifier else ""


def _writes_decimal_commas() -> bool:
    return any(locale.decimalPoint() == "," for locale in (QLocale(), QGuiApplication.inputMethod().locale()))


def _place(event: QKeyEvent) -> str:
    """What a US keyboard has in this key's place, if any."""
    if sys.platform == "darwin":
        return _MAC_PLACES.get(event.nativeVirtualKey(), "").strip() if event.spontaneous() and event.text() else ""
    return _PC_PLACES.get(event.nativeScanCode() - (0 if sys.platform == "win32" else _X11_OFFSET), "")
