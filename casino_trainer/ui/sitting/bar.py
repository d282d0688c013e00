"""The bar under the felt: what is asked, the keys to answer it, notes to one side, and the running score."""

from PySide6.QtWidgets import QFrame, QStackedWidget

from casino_trainer.training.display import Display
from casino_trainer.ui.felt import brush
from casino_trainer.ui.sitting.drawing import TOP_LEFT, Take, keys_of, show_remark
from casino_trainer.ui.sitting.verdict import VerdictPanel
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import column, panel, row
from casino_trainer.ui.widgets.keys import FitText, KeyRow


class AnswerBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.heading, self.boxes, self.keys = FitText(1.15), KeyRow(), KeyRow()
        self.words, self.notes = FitText(2.9), FitText(8.3, theme.MUTED, TOP_LEFT)
        self.verdict, self.felt_keys = VerdictPanel(), FitText(1.5, theme.MUTED, brush.RIGHT)
        self.last, self.score = FitText(1.15), FitText(1.15, theme.TEXT, brush.RIGHT)
        self._middle = QStackedWidget()
        self._middle.addWidget(self.boxes)
        self._middle.addWidget(self.words)
        asking = column(
            (row((self.heading, 4), (self.felt_keys, 1)), 24), (self._middle, 52), (self.keys, 52), spacing=5
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(panel(row((asking, 2), (self.notes, 1), spacing=16), ""))
        self._pages.addWidget(self.verdict)
        policy = self._pages.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._pages.setSizePolicy(policy)
        layout = column((self._pages, 138), (row((self.last, 1), (self.score, 1)), 20), spacing=4)
        layout.setContentsMargins(10, 6, 10, 4)
        self.setLayout(layout)

    @property
    def rows(self) -> tuple[KeyRow, ...]:
        """The rows on show."""
        return (self.verdict.keys,) if self._pages.currentWidget() is self.verdict else (self.keys, self.boxes)

    def draw(self, display: Display, take: Take) -> None:
        if display.explanation:
            self.verdict.draw(display, take)
        else:
            show_remark(self.heading, display.heading)
            self.boxes.show_keys(keys_of(display.boxes, take))
            self.keys.show_keys(keys_of(display.keys, take))
            self.words.show_text("" if display.boxes else display.words)
            self._middle.setCurrentWidget(self.boxes if display.boxes else self.words)
            self.notes.show_text(display.notes or "")
            self.notes.setVisible(display.notes is not None)
        self._pages.setCurrentIndex(1 if display.explanation else 0)
        self._pages.setVisible(not display.concealed)
        show_remark(self.last, display.last)
        self.score.show_text(display.score)
