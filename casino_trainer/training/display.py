"""What a sitting puts before a person, as plain data for the window to draw."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from casino_trainer.core.chips import FULL_RACK, Rack
from casino_trainer.engine.views import TableView

ENTER, BACKSPACE, SPACE, ESCAPE = "Enter", "⌫", "Space", "Esc"

type Tone = Literal["plain", "quiet", "current", "primary", "right", "wrong"]


class Offer(NamedTuple):
    """Something on the bar: a key that can be pressed or clicked, or a box that shows part of the answer."""

    key: str  # empty if only the mouse presses it
    text: str
    press: Callable[[], object] | None = None  # None is shown, but cannot be pressed
    caption: str = ""  # small, over the text
    tone: Tone = "plain"
    stretch: int = 2


class Remark(NamedTuple):
    """One line of text."""

    text: str = ""
    tone: Tone = "plain"


class MarkedTable(NamedTuple):
    """The table, and what is marked on it."""

    view: TableView
    seat: int | None = None  # marked, and shown close up
    bet: str = ""  # the marked spot of that seat, or pot
    rack: Rack = FULL_RACK
    rack_keys: bool = False  # whether chips can be taken by their keys now
    seat_keys: Mapping[int, str] = {}  # seats that can be chosen now
    chosen_seats: frozenset[int] = frozenset()
    raised: frozenset[int] = frozenset()  # close-up cards, by place in the hand
    card_notes: Sequence[str] = ()  # a word or key under each close-up card
    amounts_hidden: bool = False  # bets are to be read from their chips, whatever the preference


class Explanation(NamedTuple):
    """Why an answer was marked as it was."""

    why: str
    working: str


class Display(NamedTuple):
    """The felt, and the bar under it from top to bottom."""

    tabletop: MarkedTable
    heading: Remark = Remark()
    boxes: Sequence[Offer] = ()
    keys: Sequence[Offer] = ()
    words: str = ""  # shown where there are no boxes
    notes: str | None = None  # beside all of those; None leaves no room for them
    explanation: Explanation | None = None  # a verdict takes the whole bar
    last: Remark = Remark()  # how the last answer went
    score: str = ""
    cover: tuple[str, str] = ("", "")  # a heading and advice that hide the cards
    concealed: bool = False  # the question is hidden too

    @property
    def offers(self) -> tuple[Offer, ...]:
        return (*self.keys, *self.boxes)

    def frozen(self) -> Display:
        """The same keys on show, with nothing to press."""
        boxes, keys = ([offer._replace(press=None) for offer in row] for row in (self.boxes, self.keys))
        return self._replace(boxes=boxes, keys=keys)


class WrongAnswer(NamedTuple):
    """A wrong answer, to be reopened from the log."""

    answer_id: str
    number: int
    text: str


class Measure(NamedTuple):
    caption: str
    value: str = "–"
    note: str = ""


class Recap(NamedTuple):
    """How a sitting went."""

    title: str
    detail: str
    measures: Sequence[Measure]
    slips: Sequence[WrongAnswer]
    slips_counted_as: str  # the word before each slip's number
    without_slips: str
    no_slips_heading: str = "No mistakes"


def seconds(ms: float) -> str:
    return f"{ms / 1000:.1f} s"
