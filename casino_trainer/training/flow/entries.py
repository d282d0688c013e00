"""What has been entered against a list of prompts, key by key, until it is committed."""

from contextlib import suppress
from typing import Any

from casino_trainer.core.errors import InputError
from casino_trainer.core.money import Cents, parse_dollars
from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.prompts import Amount, Chips, Count, Flag, Pick, Prompt, Ruling
from casino_trainer.training.question import Prompted

MAX_TYPED = 15
MAX_CHIPS = 200
_AMOUNT_KEYS = frozenset("0123456789.")


class Entries(Sheet):
    def __init__(self, question: Prompted) -> None:
        super().__init__()
        self.question = question
        self.steps = [prompt for prompt in question.prompts if not isinstance(prompt, Flag)]
        self.flags = [prompt for prompt in question.prompts if isinstance(prompt, Flag)]
        self._from_rack: set[str] = set()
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
        return parse_dollars(self.typed) if self.typed else None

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

    def put(self, value: Any, *, from_rack: bool = False) -> None:
        """Answer the step in hand."""
        if step := self.current:
            self.answer[step.name] = value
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
        """Add to the typed amount, unless the result could not be read as dollars."""
        if character not in _AMOUNT_KEYS:
            return False
        if isinstance(self.current, Count):
            self.typed += character if character.isdigit() and len(self.typed) < MAX_TYPED else ""
        typed = "0." if character == "." and not self.typed else self.typed + character
        if isinstance(self.current, Ruling | Amount) and len(typed) <= MAX_TYPED:
            with suppress(InputError):
                parse_dollars(typed)
                self.typed, self.chips = typed, []
        return True

    def add_chip(self, chip: Cents) -> None:
        if self.takes_money and len(self.chips) < MAX_CHIPS:
            self.typed, self.chips = "", [*self.chips, chip]

    def toggle(self, value: str) -> None:
        self.picked ^= {value}

    def flip(self, flag: Flag) -> None:
        if not self.answer.pop(flag.name, False):
            self.answer[flag.name] = True

    @property
    def can_enter(self) -> bool:
        if isinstance(self.current, Ruling):
            return bool(self.amount)
        return isinstance(self.current, Pick) or self.amount is not None

    def enter(self) -> None:
        """Put down what has been typed, built or picked."""
        step = self.current
        if isinstance(step, Pick):
            self.put([option.value for option in step.options if option.value in self.picked])
        elif self.can_enter:
            value = sorted(self.chips, reverse=True) if isinstance(step, Chips) else self.amount
            self.put(value, from_rack=bool(self.chips))

    @property
    def can_undo(self) -> bool:
        return bool(self.typed or self.chips or self.picked or self._chosen or self.answer)

    def undo(self) -> None:
        """Take back the last digit, chip or answer."""
        if self.typed or self.chips:
            self.typed, self.chips = self.typed[:-1], self.chips[:-1]
        elif self.picked or self._chosen:
            self._clear_entry()
        elif self.answer:
            self.answer.popitem()

    def _clear_entry(self) -> None:
        self.typed, self.chips, self.picked, self._chosen = "", [], set(), None
