"""Colours, fonts and the style sheet."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

ROOM = "#0f1514"
PANEL = "#182120"
RAISED = "#243130"
LINE = "#374745"
TEXT = "#f1eee4"
MUTED = "#a3b2ad"
GOLD = "#e8c468"
RIGHT = "#62d394"
WRONG = "#ff8577"
INK = "#14191a"
FAMILY = "DejaVu Sans"
_BASE_SIZE = 1280, 660  # of a window in which sizes are as written
_SCALES = (2.0, 1.5, 1.4, 1.2, 1.0)
_scale = 1.0


def px(size: float) -> int:
    """A size that grows with the window."""
    return round(size * _scale)


def fit_to(width: int, height: int) -> bool:
    """Size all type for a window, and say whether it changed. It goes in steps, since restyling is slow."""
    global _scale
    room = min(width / _BASE_SIZE[0], height / _BASE_SIZE[1])
    before, _scale = _scale, next((scale for scale in _SCALES if scale <= room), 1.0)
    if _scale != before and isinstance(app := QApplication.instance(), QApplication):
        _size_type(app)
    return _scale != before


def asset(name: str) -> str:
    return Path(str(files("casino_trainer.assets") / name)).as_posix()


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    made = QFont(FAMILY)
    made.setPixelSize(max(pixels, 1))
    made.setBold(bold)
    # Hinted widths do not scale, and the felt draws its text at every size.
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


def tint(colour: str, alpha: int) -> QColor:
    tinted = QColor(colour)
    tinted.setAlpha(alpha)
    return tinted


def apply_theme(app: QApplication) -> None:
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        QFontDatabase.addApplicationFont(asset(f"fonts/{name}"))
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(asset("icon.svg")))
    palette = QPalette(QColor(RAISED), QColor(ROOM))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), TEXT),
        ((role.Base, role.ToolTipBase), PANEL),
        ((role.AlternateBase,), "#1c2726"),
        ((role.Highlight, role.Link), GOLD),
        ((role.HighlightedText,), INK),
        ((role.PlaceholderText,), MUTED),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    app.setPalette(palette)
    _size_type(app)


def _size_type(app: QApplication) -> None:
    app.setFont(font(px(13)))
    app.setStyleSheet(re.sub(r"(?<=[ ])(\d+)px", lambda size: f"{px(int(size[1]))}px", _style_sheet()))


def _style_sheet() -> str:
    return f"""
QLabel[role="title"] {{ font-size: 22px; font-weight: bold; }}
QLabel[role="heading"] {{ font-size: 15px; font-weight: bold; color: {GOLD}; }}
QLabel[role="figure"] {{ font-size: 24px; font-weight: bold; }}
QLabel[role="strong"] {{ font-weight: bold; }}
QLabel[role="muted"] {{ color: {MUTED}; }}
QLabel[role="marked"] {{ background: {GOLD}; color: {INK}; border-radius: 3px; }}
QLabel[role="changed"] {{ color: {GOLD}; }}
QLabel[role="right"] {{ color: {RIGHT}; font-weight: bold; }}
QLabel[role="wrong"] {{ color: {WRONG}; font-weight: bold; }}
QFrame[role="panel"] {{ background: {PANEL}; border: 1px solid {RAISED}; border-radius: 10px; }}
QFrame#tile:hover {{ border-color: {LINE}; background: {RAISED}; }}
QFrame#tile:focus {{ border-color: {TEXT}; }}
QFrame[role="notice"] {{ background: #3a3218; border: 1px solid {GOLD}; border-radius: 8px; }}
QPushButton::menu-indicator {{ width: 0; }}
QFrame[role="bar"] {{ background: {PANEL}; border: none; }}
QPushButton {{ background: {RAISED}; border: 1px solid {LINE}; border-radius: 6px; padding: 7px 13px;
    outline: none; }}
QPushButton:hover {{ background: {LINE}; }}
QPushButton:checked {{ color: {GOLD}; border-color: {GOLD}; }}
QPushButton[role="primary"] {{ background: {GOLD}; border-color: {GOLD}; color: {INK}; font-weight: bold; }}
QPushButton[role="primary"]:hover {{ background: #f5d98c; }}
QPushButton[role="danger"] {{ color: {WRONG}; }}
QPushButton:focus {{ border: 2px solid {TEXT}; padding: 6px 12px; }}
QPushButton:disabled {{ background: {PANEL}; border-color: {RAISED}; color: #687773; }}
QToolButton[role="rail"] {{ border: 1px solid transparent; border-radius: 8px; color: {MUTED}; font-size: 11px;
    padding: 7px 0 5px 0; }}
QToolButton[role="rail"]:hover {{ background: {PANEL}; }}
QToolButton[role="rail"]:checked {{ background: {RAISED}; color: {GOLD}; }}
QToolButton[role="rail"]:focus {{ border-color: {TEXT}; }}
QToolButton[role="rail"]:disabled {{ color: {LINE}; }}
QLineEdit, QComboBox, QAbstractSpinBox, QPlainTextEdit {{ background: {RAISED}; border: 1px solid {LINE};
    border-radius: 6px; padding: 6px 9px; }}
QLineEdit:focus, QComboBox:focus, QAbstractSpinBox:focus {{ border-color: {GOLD}; }}
QLineEdit:disabled, QComboBox:disabled, QAbstractSpinBox:disabled, QCheckBox:disabled {{ color: #687773; }}
QComboBox {{ combobox-popup: 0; }}
QComboBox::drop-down, QDateEdit::drop-down {{ border: none; width: 22px; }}
QComboBox::down-arrow, QDateEdit::down-arrow, QSpinBox::down-arrow {{ image: url("{asset("icons/down.svg")}"); }}
QSpinBox::up-arrow {{ image: url("{asset("icons/up.svg")}"); }}
QSpinBox::up-button, QSpinBox::down-button {{ border: none; width: 22px; }}
QCheckBox, QRadioButton {{ spacing: 8px; outline: none; }}
QCheckBox:focus, QRadioButton:focus {{ color: {GOLD}; }}
QCheckBox::indicator, QRadioButton::indicator, QAbstractItemView::indicator {{ width: 16px; height: 16px;
    background: {RAISED}; border: 1px solid {MUTED}; border-radius: 4px; }}
QRadioButton::indicator {{ border-radius: 9px; }}
QCheckBox::indicator:checked, QRadioButton::indicator:checked, QAbstractItemView::indicator:checked {{
    background: {GOLD}; border-color: {GOLD}; image: url("{asset("icons/tick.svg")}"); }}
QAbstractItemView {{ background: {PANEL}; border: 1px solid {RAISED}; border-radius: 8px; outline: none;
    gridline-color: {RAISED}; selection-background-color: {LINE}; selection-color: {TEXT}; }}
QAbstractItemView:focus {{ border-color: {MUTED}; }}
QListView::item {{ padding: 7px 9px; border: none; }}
QAbstractItemView::item:selected {{ background: {LINE}; color: {TEXT}; }}
QHeaderView {{ border: none; border-radius: 0; background: transparent; }}
QHeaderView::section, QTableCornerButton::section {{ background: {PANEL}; color: {MUTED}; border: none;
    border-bottom: 1px solid {LINE}; padding: 6px; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {RAISED}; }}
QTabBar {{ outline: none; qproperty-drawBase: 0; }}
QTabBar::tab {{ color: {MUTED}; padding: 9px 16px; border: none; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {GOLD}; border-bottom-color: {GOLD}; }}
QTabBar::tab:focus {{ background: {PANEL}; }}
QScrollArea {{ border: none; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 11px; }}
QScrollBar:horizontal {{ height: 11px; }}
QScrollBar::handle {{ background: {LINE}; border-radius: 4px; margin: 1px; min-width: 28px; min-height: 28px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QProgressBar {{ background: {RAISED}; border: none; border-radius: 3px; max-height: 6px; color: transparent; }}
QProgressBar::chunk {{ background: {GOLD}; border-radius: 3px; }}
QMenu {{ background: {PANEL}; border: 1px solid {LINE}; padding: 4px; }}
QMenu::item {{ padding: 7px 18px; }}
QMenu::item:selected {{ background: {LINE}; }}
QToolTip {{ background: {RAISED}; color: {TEXT}; border: 1px solid {LINE}; padding: 5px; }}
QMessageBox {{ background: {PANEL}; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
"""
