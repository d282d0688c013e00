"""A lesson in the window. While something is being shown, its few words take the place of the answer bar."""

from PySide6.QtWidgets import QBoxLayout, QFrame, QProgressBar, QStackedWidget

from casino_trainer.training.display import Display
from casino_trainer.training.flow.flow import Motion
from casino_trainer.training.lessons.lesson_flow import LessonFlow
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.sitting.drawing import TOP_LEFT, Take, keys_of, show_remark
from casino_trainer.ui.sitting.runner import Runner
from casino_trainer.ui.widgets import theme
from casino_trainer.ui.widgets.basics import Item, column, row
from casino_trainer.ui.widgets.keys import FitText, KeyRow


class _Caption(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.headline, self.words = FitText(1.5), FitText(3, align=TOP_LEFT)
        self.notes, self.keys = FitText(6.4, theme.GOLD, TOP_LEFT), KeyRow()
        foot = row((self.keys, 2), None)
        said = column((self.words, 64), (foot, 46), spacing=4)
        below = row((said, 3), (self.notes, 2), spacing=20)
        layout = column((self.headline, 40), (below, 116), spacing=2)
        layout.setContentsMargins(18, 6, 18, 8)
        self.setLayout(layout)

    def draw(self, display: Display, take: Take) -> None:
        show_remark(self.headline, display.heading)
        self.words.show_text(display.words)
        self.notes.show_text(display.notes or "")
        self.keys.show_keys(keys_of(display.keys, take))


class LessonRunner(Runner):
    def __init__(self, state: AppState, flow: LessonFlow, *controls: Item) -> None:
        self.progress = QProgressBar()
        self.progress.setRange(0, len(flow.lesson.steps))
        self.progress.setFixedWidth(theme.px(240))
        self.progress.setAccessibleName("Steps of the lesson")
        super().__init__(state, flow, *controls, 12, self.progress)
        self._lesson, self.caption, self._bars = flow, _Caption(), QStackedWidget()
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.replaceWidget(self.bar, self._bars)
        for bar in (self.bar, self.caption):
            self._bars.addWidget(bar)

    def draw(self, display: Display, motion: Motion | None) -> None:
        super().draw(display, motion)
        if self._lesson.slide:
            self.caption.draw(display, self._take)
        self._bars.setCurrentWidget(self.caption if self._lesson.slide else self.bar)
        self.progress.setValue(self._lesson.place + 1)
