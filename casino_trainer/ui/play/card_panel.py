"""The strategy card, kept open beside the felt."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLabel, QWidget

from casino_trainer.analyzer.figures import EXCEPTIONS_HEADING, card_cost, card_exceptions
from casino_trainer.analyzer.solver import Rule, StrategyCard
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.training.play.card_coach import Coaching
from casino_trainer.training.play.habits import Habits
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import column, combo, label, panel, row, scrolled, set_role
from casino_trainer.ui.widgets.strategy_chart import EDITIONS, chart_grid

_WIDTH, _MOST_OF_THE_ROOM, _BESIDE_THE_LINES = 320, 0.3, 30


class CardPanel(QFrame):
    """It turns to the section for the decision in hand, and marks a line only once that gives nothing away."""

    changed = Signal()  # the habits

    def __init__(self, habits: Habits) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._habits = habits
        self._shown: tuple[StrategyCard | None, str, int] | None = None
        self.lines: dict[tuple[str, int], QLabel] = {}
        self._headings: dict[str, QWidget] = {}
        self.edition = combo("Which card", EDITIONS, habits.edition)
        self.graded = QCheckBox("Grade by it")
        self.graded.setToolTip("Grade against this card, and not against best play. This starts a new score")
        self.graded.setChecked(habits.by_card)
        self.status = label("", "muted", wrap=True)
        self._area = scrolled(column())
        self._area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._area.setAccessibleName("Strategy card")
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._turning = QTimer(self)
        self._turning.setSingleShot(True)
        self._turning.timeout.connect(self._turn)
        self.setLayout(column(row(self.edition, self.graded, None), self.status, (self._area, 1), margin=8))
        self.edition.hide()
        self.edition.activated.connect(self._chosen)
        self.graded.clicked.connect(self._chosen)

    def fit(self, room: int) -> None:
        """A list wraps to its share of the room, but a chart is never cut short."""
        content = self._area.widget()
        least = content.minimumSizeHint().width() + theme.px(_BESIDE_THE_LINES) if content else 0
        self.setFixedWidth(max(min(theme.px(_WIDTH), round(room * _MOST_OF_THE_ROOM)), least))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._turning.start()

    def draw(self, game: HouseGame, coaching: Coaching) -> None:
        card, status, section, line, _ = coaching
        self.status.setText("" if card else status)
        self.status.setVisible(not card)
        if not self._shown or card is not self._shown[0]:
            self._lay_out(game, card)
        elif not section:  # between decisions it stays where it was
            section = self._shown[1]
        if self._shown != (card, section, line):
            self._shown = card, section, line
            for place, text in self.lines.items():
                set_role(text, "marked" if place == (section, line) else "")
            self._turning.start()  # once the lines have their places

    def _chosen(self) -> None:
        self._habits.edition, self._habits.by_card = self.edition.currentData(), self.graded.isChecked()
        self.changed.emit()

    def _lay_out(self, game: HouseGame, card: StrategyCard | None) -> None:
        self.lines, self._headings, body = {}, {}, column(spacing=6)
        if card:
            self.edition.setVisible(bool(card.edition))
            for heading, rules in card.sections.items():
                self._headings[heading] = label(heading, "heading", wrap=True)
                body.addWidget(self._headings[heading])
                grid = chart_grid(card.columns, rules) if card.columns else _numbered(rules)
                body.addLayout(grid)
                for number in range(1, len(rules) + 1):
                    item = grid.itemAtPosition(number, 0 if card.columns else 1)
                    text = item and item.widget()
                    assert isinstance(text, QLabel)
                    self.lines[heading, number] = text
            for note in (*card.notes, card_cost(game, card)):
                body.addWidget(label(note, "muted", wrap=True))
            if card.exceptions:
                body.addWidget(label(EXCEPTIONS_HEADING, "heading"))
            for exception in card_exceptions(game, card):
                body.addWidget(label(exception, wrap=True))
        body.addStretch(1)
        self._area.setWidget(content := panel(body, ""))
        content.setAutoFillBackground(False)

    def _turn(self) -> None:
        _, section, line = self._shown or (None, "", 0)
        if heading := self._headings.get(section):
            self._area.verticalScrollBar().setValue(heading.y())
        if marked := self.lines.get((section, line)):
            self._area.ensureWidgetVisible(marked)


def _numbered(rules: Sequence[Rule]) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(theme.px(3))
    grid.setColumnStretch(1, 1)
    corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
    for number, rule in enumerate(rules, 1):
        grid.addWidget(label(str(number), "changed"), number, 0, corner)
        grid.addWidget(label(rule.text, wrap=True), number, 1)
    return grid
