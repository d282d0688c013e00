"""What every view of a strategy card shares."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from casino_trainer.analyzer.figures import CELL_COLOURS
from casino_trainer.analyzer.solver import Rule
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import label

EDITIONS = (("Full card", "full"), ("Beginner's card", "beginner"))


def chart_grid(columns: Sequence[str], rules: Sequence[Rule]) -> QGridLayout:
    """A line's number is its row."""
    grid = QGridLayout()
    grid.setSpacing(2)
    for across, name in enumerate(columns, 1):
        grid.addWidget(label(name, "changed"), 0, across, Qt.AlignmentFlag.AlignCenter)
        grid.setColumnStretch(across, 1)
    for down, rule in enumerate(rules, 1):
        grid.addWidget(hand := label(f"{rule.condition} "), down, 0)
        hand.setAccessibleName(rule.text)
        for across, play in enumerate(rule.cells, 1):
            grid.addWidget(cell := label(play), down, across)
            cell.setAlignment(Qt.AlignmentFlag.AlignCenter)
            cell.setStyleSheet(f"background: {CELL_COLOURS[play[0]]}; color: {theme.INK}; border-radius: 2px;")
    return grid
