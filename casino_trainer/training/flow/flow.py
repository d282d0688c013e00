"""What every sitting does: take keys and clicks, keep the clock, pause, save or retry, and end."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, Protocol

from casino_trainer.core.cards import Cards
from casino_trainer.core.errors import TrainerError
from casino_trainer.core.progress import Progress
from casino_trainer.engine.views import TablePart
from casino_trainer.training.display import BACKSPACE, ENTER, ESCAPE, SPACE, Display, Offer, Recap, Remark
from casino_trainer.training.prompts import Answer
from casino_trainer.training.question import Attempt, InputMethod, Question
from casino_trainer.training.sitting import NotSavedError, Sitting

if TYPE_CHECKING:
    from casino_trainer.games.pot.advice import Advice

# Stop any cards where they belong; slide in the new ones; or slide in all of them.
type Motion = Literal["stop", "draw", "deal"]

SAVED_ONLY = Remark("Saved. Results come at the end.", "quiet")
_PAUSED = ("Paused", "The clock is stopped. Press Space, or click the table, to go on.")


class Likes(Protocol):
    """The preferences that change how a sitting goes."""

    @property
    def animations(self) -> bool: ...
    @property
    def show_amounts(self) -> bool: ...
    @property
    def watch(self) -> bool: ...


class Background(Protocol):
    running: bool

    def cancel(self) -> None: ...


class Presenter(Protocol):
    """What a flow needs of the window."""

    @property
    def likes(self) -> Likes: ...
    @property
    def cards_moving(self) -> bool:
        """When they stop, the presenter calls `Flow.refresh`."""

    def draw(self, display: Display, motion: Motion | None) -> None: ...
    def announce(self, text: str, with_table: bool) -> None:
        """Tell a screen reader, and if `with_table`, read out the cards and bets as well."""

    def set_timer(self, ms: int | None) -> None:
        """Call `Flow.time_up` once after this long. None calls it off."""

    def in_background[T](
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        *,
        failed: Callable[[TrainerError], object] | None = None,
        progress: Callable[[float], object] | None = None,
        in_process: bool = False,
    ) -> Background: ...
    def confirm(self, heading: str, text: str, action: str) -> bool: ...
    def show_reading(self, title: str, paragraphs: Sequence[str]) -> None: ...
    def show_advice(self, advice: Advice, own: Cards, take: Callable[[Cards], object]) -> None: ...
    def show_lesson(self, question: Question, kind: str) -> None:
        """Go to the step that teaches this kind of mistake, and come back afterwards."""

    def show_analysis(self, decision: Question) -> None:
        """Open the Analyzer on a player's hand. The sitting waits."""

    def show_recap(self, recap: Recap) -> None: ...


class Flow(ABC):
    """A sitting as it unfolds. A subclass holds the state of play, and `display` describes it."""

    # If so, Space pauses, and a pause covers the table until it is lifted. If not, the clock just waits unseen.
    pauses_by_hand: ClassVar[bool] = False
    finish_label: ClassVar[str] = "Finish"  # empty if there is no end but leaving
    repeating_keys: ClassVar[tuple[str, ...]] = (BACKSPACE,)  # those that may be held down
    retry_advice: ClassVar[str] = "Commit again to retry."
    presenter: Presenter

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.paused = self.over = False
        self.trouble = ""  # what went wrong, shown in place of the heading
        self.last = Remark()
        self.motion: Motion | None = None  # for the next refresh only
        self._timed_act: tuple[int, Callable[[], object]] | None = None
        self._to_say: list[str] = []
        self._read_table = False

    # What a subclass gives.

    @abstractmethod
    def begin(self) -> None: ...

    @abstractmethod
    def display(self) -> Display: ...

    @abstractmethod
    def score(self) -> str: ...

    @abstractmethod
    def clicked(self, part: TablePart | None) -> None: ...

    @property
    def on_the_clock(self) -> bool:
        """Whether the time now passing counts as answering."""
        return False

    def pressed(self, name: str) -> bool:
        """Do what the bar offers for this key. False if that is nothing."""
        for offer in self.display().offers:
            if offer.key == name and offer.press:
                offer.press()
                return True
        return False

    def may_finish(self) -> bool:
        return True

    def wind_up(self) -> None:  # noqa: B027 - most flows leave nothing unfinished
        """Stop what runs in the background, and settle what is left on the table."""

    def recap(self) -> Recap | None:
        return None

    # What the window calls.

    def attach(self, presenter: Presenter) -> None:
        self.presenter = presenter

    def start(self) -> None:
        self.begin()
        self.refresh()

    def press(self, name: str, *, held: bool = False) -> bool:
        """A key, by the name that the bar shows. False if it meant nothing."""
        if self.over or (held and name not in self.repeating_keys):
            return False
        used = True
        if name == ESCAPE and self.finish_label:
            self.finish()
        elif self.pauses_by_hand and (name == SPACE or (self.paused and name == ENTER)):
            self.pause(not self.paused)
        elif not self._covered:
            self._set_paused(False)
            used = self.pressed(name)
            self.refresh()
        return used

    def take(self, offer: Offer) -> None:
        """A click on the bar."""
        if offer.press and not self.over and not self._covered:
            self._set_paused(False)
            offer.press()
            self.refresh()

    def click(self, part: TablePart | None) -> None:
        """A click on the felt. None is the bare cloth, and a spot with a `chip` has had that dragged to it."""
        if not self.over:
            covered = self._covered
            self._set_paused(False)
            if not covered:
                self.clicked(part)
            self.refresh()

    def time_up(self) -> None:
        if self._timed_act and not self.paused:
            (_, act), self._timed_act = self._timed_act, None
            act()
            self.refresh()

    def pause(self, paused: bool = True) -> None:
        if paused != self.paused:
            self._set_paused(paused)
            self.refresh()

    def step_away(self, out_of_sight: bool) -> None:
        """The person has gone to another window, or `out_of_sight`, to another screen."""
        self.pause()

    def come_back(self) -> None:
        if not self.pauses_by_hand:
            self.pause(False)

    def finish(self) -> bool:
        """End the sitting and show how it went, unless the person thinks better of it."""
        if self.over:
            return True
        if not self.may_finish():
            return False
        trouble = self.close()
        if recap := self.recap():
            self.presenter.show_recap(recap._replace(detail=f"{trouble} {recap.detail}".strip()))
        return True

    def close(self) -> str:
        """End the sitting unasked. If its end cannot be saved this says why, and it can be called again."""
        if not self.over:
            self.over = True
            self.cancel_timer()
            self.wind_up()
        try:
            self.sitting.end()
        except NotSavedError as error:
            return f"Every answer that was marked is saved, but the time of finishing is not. {error}"
        return ""

    def refresh(self) -> None:
        if self.over:
            return
        display = self.display()._replace(last=self.last, score=self.score())
        if self.trouble:
            display = display._replace(heading=Remark(self.trouble, "wrong"))
        if self._covered:  # the question goes with the cards, or it could be worked out with the clock stopped
            display = display._replace(cover=_PAUSED, concealed=True)
        motion, self.motion = self.motion, None
        self.presenter.draw(display, motion)
        if self._to_say and not self._covered:
            self.presenter.announce(" ".join(self._to_say), self._read_table)
            self._to_say, self._read_table = [], False
        if self.on_the_clock and not self.paused:
            self.sitting.stopwatch.start()
        else:
            self.sitting.stopwatch.stop()

    # What a subclass uses.

    def save(self, question: Question, answer: Answer, method: InputMethod = "typed") -> Attempt | None:
        """Grade an answer and put it on record. If the log refuses, say so and show no verdict."""
        try:
            attempt = self.sitting.submit(question, answer, method)
        except NotSavedError as error:
            self.report_trouble(f"NOT SAVED. {error} {self.retry_advice}")
            return None
        self.trouble = ""
        return attempt

    def report_trouble(self, text: str) -> None:
        self.trouble = text
        self.say(text)

    def say(self, text: str, *, with_table: bool = False) -> None:
        """Have a screen reader say this at the next refresh."""
        self._to_say.append(text.translate({ord(mark): None for mark in "✓✗⚠"}).strip())
        self._read_table |= with_table

    def after(self, ms: int, act: Callable[[], object]) -> None:
        """Act after this long, in place of whatever was waiting. A pause holds it up."""
        self._timed_act = ms, act
        self.presenter.set_timer(None if self.paused else ms)

    def cancel_timer(self) -> None:
        self._timed_act = None
        self.presenter.set_timer(None)

    def then_refresh[**P](self, act: Callable[P, object]) -> Callable[P, None]:
        """For what is called back from outside, such as the end of background work."""

        def call(*args: P.args, **kwargs: P.kwargs) -> None:
            if not self.over:
                act(*args, **kwargs)
                self.refresh()

        return call

    @property
    def _covered(self) -> bool:
        return self.paused and self.pauses_by_hand

    def _set_paused(self, paused: bool) -> None:
        changed, self.paused = paused != self.paused, paused
        if changed and self._timed_act:
            self.after(*self._timed_act)
