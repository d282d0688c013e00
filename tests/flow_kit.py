"""Running a flow with no window."""

from types import SimpleNamespace

from casino_trainer.core.progress import unwatched
from casino_trainer.log.store import LogError
from casino_trainer.training.display import BACKSPACE, ENTER, ESCAPE, SPACE

_NAMES = {"\n": ENTER, "\b": BACKSPACE, "\x1b": ESCAPE, " ": SPACE}


class Onlooker:
    """A presenter that keeps what it is given. Background work is done after each key."""

    cards_moving = False

    def __init__(self, flow, **likes):
        self.flow, self.said, self.jobs, self.timer, self.recap, self.agrees = flow, [], [], None, None, True
        self.likes = SimpleNamespace(**{"animations": False, "show_amounts": True, "watch": False} | likes)
        flow.attach(self)
        flow.start()
        self._work()

    def press(self, keys):
        for key in keys:
            self.flow.press(_NAMES.get(key, key))
            self._work()

    def draw(self, display, motion):
        self.shown = display

    def announce(self, text, with_table):
        self.said.append(text)

    def set_timer(self, ms):
        self.timer = ms

    def in_background(self, work, done, **_):
        self.jobs.append((work, done))
        return SimpleNamespace(running=True, cancel=self.jobs.clear)

    def confirm(self, *_):
        return self.agrees

    def show_lesson(self, question, kind):
        self.lesson = kind

    def show_analysis(self, decision):
        self.analysed = decision

    def show_recap(self, recap):
        self.recap = recap

    def measure(self, caption):
        return next(measure[1:] for measure in self.recap.measures if measure.caption == caption)

    def _work(self):
        while self.jobs:
            work, done = self.jobs.pop(0)
            done(work(unwatched))


def disk_full(*_):
    raise LogError("The disk is full.")
