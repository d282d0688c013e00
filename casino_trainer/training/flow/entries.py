"""What has been entered against a list of prompts, key by key, until it is committed."""

from collections.abc import Sequence
from typing import Any

from casino_trainer.core.chips import Stack
from casino_trainer.core.errors import InputError
from casino_trainer.core.money import Cents, parse_dollars
from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.prompts import Amount, Chips, Count, Flag, Pick, PickCards, Prompt, Ruling
from casino_trainer.training.question import Prompted

MAX_TYPED = 15
MAX_CHIPS = 200
_AMOUNT_KEYS = frozenset("0123456789.,")


class Entries(Sheet):
    def __init__(self, question: Prompted) -> None:
        super().__init__()
        self.question = question
        self.steps = [prompt for prompt in question.prompts if not isinstance(prompt, Flag)]
        self.flags = [prompt for prompt in question.prompts if isinstance(prompt, Flag)]
        self.laid: dict[str, Stack] = {}  # the chips that each amount was put down in
        self._from_rack: set[str] = set()
        self._handfuls: list[int] = []  # how many chips there were before each was taken
        self._chosen: Prompt | None = None
        # What has been entered for the current step, but not yet put down.
        self.typed = ""
        self.chips: list[Cents] = []
        self.picked: set[str] = set()

    @property
    def current(self) -> Prompt | None:
        """The step in hand. Unguided, no bet is in hand until the trainee chooses one."""
        waiting = (s for s in self.steps if s.name not in self.answer and not s.is_skipped(self.answer))
        return self._chosen or next((s for s in waiting if self.question.guided or not isinstance(s, Ruling)), None)

    @property
    def takes_money(self) -> bool:
        return isinstance(self.current, Ruling | Amount | Chips)

    @property
    def amount(self) -> Cents | None:
        """What has been typed or taken from the rack."""
        if self.chips:
            return sum(self.chips)
        if isinstance(self.current, Count):
            return int(self.typed) if self.typed else None
        return _read(self.typed)

    @property
    def can_commit(self) -> bool:
        """Unguided, a seat can be committed with a bet missed."""
        return self.current is None and any(step.name in self.answer for step in self.steps)

    @property
    def used_chips(self) -> bool:
        return bool(self._from_rack & self.answer.keys())

    def choose(self, step: Prompt) -> None:
        self._clear_entry()
        self._chosen = step
        if isinstance(step, Pick):
            self.picked = set(self.answer.get(step.name, ()))

    def put(self, value: Any, chips: Sequence[Cents] = (), *, from_rack: bool = False) -> None:
        """Answer the step in hand."""
        if step := self.current:
            self.answer[step.name], self.laid[step.name] = value, tuple(sorted(chips, reverse=True))
            self._from_rack = self._from_rack | {step.name} if from_rack else self._from_rack - {step.name}
            self._clear_entry()

    def put_the_rest(self, value: Any) -> None:
        """Give one answer to this step and those like it that follow: take every bet, or push nobody else."""
        kind = type(self.current)
        self.put(value)
        # Unguided, the steps are not listed in the house's order, which a sweep must keep.
        order = {name: place for place, name in enumerate(self.question.key())}
        for step in sorted(self.steps, key=lambda step: order.get(step.name, len(order))):
            if type(step) is kind and step.name not in self.answer:
                self.choose(step)
                self.put(value)

    def type(self, character: str) -> bool:
        """Add to the typed amount, unless the result could not become an amount."""
        if character not in _AMOUNT_KEYS:
            return False
        if isinstance(self.current, Count):
            self.typed += character if character.isdigit() and len(self.typed) < MAX_TYPED else ""
        typed = f"0{character}" if character in ".," and not self.typed else self.typed + character
        could_be_read = any(_read(typed + "0" * zeros) is not None for zeros in range(4))
        if isinstance(self.current, Ruling | Amount) and len(typed) <= MAX_TYPED and could_be_read:
            self.typed, self.chips, self._handfuls = typed, [], []
        return True

    def add_chips(self, *chips: Cents) -> None:
        """One chip from the rack, or a whole stack that is sized into a bet."""
        if self.takes_money and chips and len(self.chips) + len(chips) <= MAX_CHIPS:
            self._handfuls.append(len(self.chips))
            self.typed, self.chips = "", [*self.chips, *chips]

    def toggle(self, value: str) -> None:
        self.picked ^= {value}

    def flip(self, flag: Flag) -> None:
        if not self.answer.pop(flag.name, False):
            self.answer[flag.name] = True

    @property
    def can_enter(self) -> bool:
        if isinstance(self.current, Ruling):
            return bool(self.amount)
        if isinstance(self.current, PickCards):
            return len(self.picked) == self.current.count
        return isinstance(self.current, Pick) or self.amount is not None

    def enter(self) -> None:
        """Put down what has been typed, built or picked."""
        step = self.current
        if isinstance(step, Pick) and self.can_enter:
            self.put([option.value for option in step.options if option.value in self.picked])
        elif self.can_enter:
            value = sorted(self.chips, reverse=True) if isinstance(step, Chips) else self.amount
            self.put(value, self.chips, from_rack=bool(self.chips))

    @property
    def can_undo(self) -> bool:
        return bool(self.typed or self.chips or self.picked or self._chosen or self.answer)

    def undo(self) -> None:
        """Take back the last digit, handful of chips or answer."""
        if self.chips:
            del self.chips[self._handfuls.pop() :]
        elif self.typed:
            self.typed = self.typed[:-1]
        elif self.picked or self._chosen:
            self._clear_entry()
        elif self.answer:
            self.answer.popitem()

    def _clear_entry(self) -> None:
        self.typed, self.chips, self.picked, self._chosen = "", [], set(), None
        self._handfuls = []


def _read(typed: str) -> Cents | None:
    try:
        return parse_dollars(typed)
    except InputError:
        return None
