"""The bar as it shows a verdict: both answers, why, and the working."""

from PySide6.QtWidgets import QWidget

from casino_trainer.training.display import Display
from casino_trainer.ui.sitting.drawing import TOP_LEFT, Take, keys_of, show_remark
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import column, row
from casino_trainer.ui.widgets.keys import FitText, KeyRow


class VerdictPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.keys = KeyRow()
        self.headline = FitText(1)
        self.explanation = FitText(3.6, align=TOP_LEFT)
        self.working = FitText(5.6, theme.MUTED, TOP_LEFT)
        words = column((self.headline, 22), (self.explanation, 64), spacing=1)
        self.setLayout(column((self.keys, 48), (row((words, 3), (self.working, 2), spacing=16), 88), spacing=4))

    def draw(self, display: Display, take: Take) -> None:
        assert display.explanation
        self.keys.show_keys(keys_of([*display.boxes, *display.keys], take))
        show_remark(self.headline, display.heading)
        self.explanation.show_text(display.explanation.why)
        self.working.show_text(display.explanation.working)
        self.working.setVisible(bool(display.explanation.working))
