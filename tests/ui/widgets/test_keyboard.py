import sys

import pytest
from PySide6.QtCore import QEvent, QLocale, Qt
from PySide6.QtGui import QKeyEvent

from casino_trainer.ui.widgets.keys import key_name

NONE, SHIFT, KEYPAD = (getattr(Qt.KeyboardModifier, f"{name}Modifier") for name in ("No", "Shift", "Keypad"))


def pressed(text, scan_code, modifiers=NONE):
    return key_name(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_unknown, modifiers, scan_code, 0, 0, text))


@pytest.mark.parametrize(("platform", "offset"), [("linux", 8), ("win32", 0)])
@pytest.mark.parametrize(
    ("text", "scan_code", "modifiers", "name"),
    [
        (",", 83, KEYPAD, "."),  # German
        ("z", 21, NONE, "Z"),
        ("-", 7, NONE, "6"),  # French
        ("à", 11, NONE, "0"),
        ("6", 7, SHIFT, "6"),
        ("a", 16, NONE, "A"),
        ("-", 74, KEYPAD, "-"),
        ("\N{CYRILLIC SMALL LETTER IE}", 20, NONE, "T"),
        ("\N{CYRILLIC CAPITAL LETTER ZE}", 25, SHIFT, "P"),
        ("\N{CYRILLIC SMALL LETTER YU}", 52, NONE, "."),
        (";", 16, NONE, "Q"),  # Greek
        ("\N{EXTENDED ARABIC-INDIC DIGIT FIVE}", 76, KEYPAD, "5"),
        ("$", 5, SHIFT, "$"),  # US
        ("-", 12, NONE, "-"),
        (",", 51, NONE, ","),
    ],
)
def test_a_key_means_what_is_printed_on_it(qapp, monkeypatch, platform, offset, text, scan_code, modifiers, name):
    monkeypatch.setattr(sys, "platform", platform)
    assert pressed(text, scan_code + offset, modifiers) == name


def test_any_comma_is_a_decimal_point_where_numbers_are_written_so(qapp):
    before = QLocale()
    QLocale.setDefault(QLocale("de_DE"))
    try:
        assert pressed(",", 59) == "."
    finally:
        QLocale.setDefault(before)
