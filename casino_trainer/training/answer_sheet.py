"""How one question is answered: what the felt and the bar show, and what each key and click does."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import Any

from casino_trainer.engine.views import TablePart
from casino_trainer.training.display import Display, MarkedTable, Offer
from casino_trainer.training.prompts import Answer


class Sheet(ABC):
    """An answer being put together. The flow asks for `display` afresh after every key and click.

    Most questions are a list of prompts, and use `PromptSheet`. Any other gives its own from `Question.own_sheet`.
    Whichever it is, the flow adds Undo, and keeps the clock, the pause, the saving and the verdict.
    """

    def __init__(self) -> None:
        self.answer: dict[str, Any] = {}
        self.corrects = True  # whether it may explain a mistake before the answer is committed: not in an exam
        self.dealt_cards = False  # set when a key has put new cards on the table, which are to slide in
        self.moved_on = False  # to another act or a fault, which is yet to be announced

    @property
    def on_hold(self) -> bool:
        """Whether the clock is stopped, as it is while a mistake is explained."""
        return False

    @property
    def must_be_kept(self) -> bool:
        """Whether a mistake has been shown, so that leaving now must not keep it off the record."""
        return False

    @abstractmethod
    def display(self, commit: Callable[[], None], show_amounts: bool) -> Display:
        """The felt, the heading, the boxes and the keys as they now stand. Enter is to `commit` the answer."""

    @abstractmethod
    def answered(self, answer: Answer) -> MarkedTable:
        """The table with a finished answer laid on it."""

    def corrected(self, answer: Answer, key: Answer) -> MarkedTable:
        """The table after a wrong answer."""
        return self.answered(key)

    @property
    def advice(self) -> str:
        """A few words on how a right answer could have been given better."""
        return ""

    @property
    @abstractmethod
    def can_undo(self) -> bool: ...

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def click(self, part: TablePart) -> None: ...

    def type(self, character: str) -> bool:
        """Take a key that the bar does not show, such as a digit. False if it means nothing here."""
        return False

    def compared(self, answer: Answer, wrong: Collection[str]) -> Sequence[Offer]:
        """Boxes that set a finished answer beside the right one. `wrong` is `Verdict.wrong`."""
        return ()

    @property
    def used_chips(self) -> bool:
        """Whether an amount was built from the rack, which is slower than typing and is timed apart."""
        return False
