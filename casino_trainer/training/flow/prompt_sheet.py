"""The sheet for a question that is a list of prompts: its boxes, its keys and its marks on the felt.

The same at every level and in every game: bets stand in the order in which they lie on the felt, each key has one
meaning, and nothing is marked until Enter commits it.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from casino_trainer.core.money import dollars
from casino_trainer.engine.views import HALVED, TAKEN, Spot, TablePart, TableView
from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.display import ENTER, Display, Offer, Remark, Tabletop, Tone
from casino_trainer.training.flow.entries import Entries
from casino_trainer.training.prompts import (
    PAY,
    PUSH,
    TAKE,
    TAKE_HALF,
    Amount,
    Answer,
    Chips,
    Choice,
    Count,
    Flag,
    Pick,
    Prompt,
    Ruling,
)
from casino_trainer.training.question import Prompted, Question

_CHIPS_SHOWN = 60


def sheet_for(question: Question, view: TableView | None = None) -> Sheet:
    """`view` is the table as it stands, if that is not as the question expected to find it."""
    return question.own_sheet() or PromptSheet(question, view or question.view())


class PromptSheet(Entries):
    def __init__(self, question: Prompted, view: TableView) -> None:
        super().__init__(question)
        self._view = view
        spots = () if question.seat is None else view.seats[question.seat].spots
        # The house's order of settling is not given away, and an award that has no spot comes last.
        lies = {spot.name: place for place, spot in enumerate(spots)}
        self._boxes = sorted(self.steps, key=lambda step: lies.get(step.name, len(spots)) if _is_bet(step) else -1)
        self.bets: list[Prompt] = [step for step in self._boxes if isinstance(step, Ruling)]

    def display(self, commit: Callable[[], None], show_amounts: bool) -> Display:
        boxes = [self._box(step, show_amounts) for step in self._boxes] + [*map(self._flag_key, self.flags)]
        return Display(self._tabletop(), Remark(self.question.heading), boxes, self._keys(commit))

    def click(self, part: TablePart) -> None:
        step, here = self.current, part.seat in (None, self.question.seat)
        bet = next((bet for bet in self.bets if here and part.kind == "spot" and bet.name == part.name), None)
        if bet and not (part.chip and bet is step):
            self.choose(bet)
        if part.chip:
            if (bet or part.seat is None) and part.chip in self.question.deal.rules.house.rack:
                self.add_chip(part.chip)
        elif part.seat is not None and isinstance(step, Choice | Pick):
            for option in (option for option in step.options if option.seat == part.seat):
                (self.put if isinstance(step, Choice) else self.toggle)(option.value)

    def answered(self, answer: Answer) -> Tabletop:
        """Payouts stand beside their bets, and taken bets fade."""

        def ruled(spot: Spot) -> Spot:
            value = answer.get(spot.name) if any(bet.name == spot.name for bet in self.bets) else None
            if isinstance(value, int):
                return spot._replace(paid=value)
            return spot._replace(note={TAKE: TAKEN, TAKE_HALF: HALVED, PUSH: "Push"}[value]) if value else spot

        view, number = self._view, self.question.seat
        if number is not None and self.bets:
            view = view.with_seat(
                number, view.seats[number]._replace(spots=tuple(map(ruled, view.seats[number].spots)))
            )
        picked = frozenset(
            option.seat
            for step in self.steps
            if isinstance(step, Pick)
            for option in step.options
            if option.seat is not None and option.value in (answer.get(step.name) or ())
        )
        return Tabletop(view, number, rack=self.question.deal.rules.house.rack, chosen_seats=picked)

    def compared(self, answer: Answer, wrong: Collection[str]) -> Sequence[Offer]:
        key, boxes = self.question.key(), []
        for prompt in (*self._boxes, *self.flags):
            given = _spelt(prompt, answer)
            if prompt.is_skipped(key):
                continue
            if prompt.name in wrong:
                said = f"✗ {prompt.label} · {f'yours: {given}' if prompt.name in answer else 'missed'}"
                boxes.append(Offer("", _spelt(prompt, key), caption=said, tone="wrong", stretch=6))
            elif not isinstance(prompt, Flag) or prompt.name in answer:
                boxes.append(Offer("", f"✓ {given}", caption=_caption(prompt), tone="right", stretch=4))
        return boxes

    def _tabletop(self) -> Tabletop:
        """The table as far as the trainee has got, with the step in hand marked."""
        step, answer = self.current, dict(self.answer)
        if isinstance(step, Ruling) and self.chips:
            answer[step.name] = self.amount
        if isinstance(step, Pick):
            answer[step.name] = list(self.picked)
        options = step.options if isinstance(step, Choice | Pick) else ()
        tabletop = self.answered(answer)._replace(
            bet=step.name if step else "",
            rack_keys=self.takes_money,
            seat_keys={option.seat: option.key for option in options if option.seat is not None},
        )
        if self.chips and not isinstance(step, Ruling):
            built = Spot("built", "Your chips", chips=tuple(sorted(self.chips, reverse=True)[:_CHIPS_SHOWN]))
            return tabletop._replace(view=tabletop.view._replace(pots=(*tabletop.view.pots, built)))
        return tabletop

    def _box(self, step: Prompt, show_amounts: bool) -> Offer:
        current = self.current
        tone: Tone = "current" if step is current else "quiet"
        value = step.spell(self.answer[step.name]) if step.name in self.answer else "?" if step is current else ""
        key = str(self.bets.index(step) + 1) if current is None and step in self.bets else ""
        return Offer(key, value, partial(self.choose, step), _caption(step, show_amounts), tone, 4)

    def _flag_key(self, flag: Flag) -> Offer:
        key = Offer(flag.key, flag.label, partial(self.flip, flag), stretch=3)
        return key._replace(text=f"✓ {flag.label}", tone="current") if flag.name in self.answer else key

    def _keys(self, commit: Callable[[], None]) -> list[Offer]:
        step = self.current
        done = Offer(ENTER, "Done", self.enter if self.can_enter else None, tone="primary")
        if isinstance(step, Choice):
            return [Offer(option.key, option.label, partial(self.put, option.value)) for option in step.options]
        if isinstance(step, Pick):
            keys = [
                Offer(option.key, f"✓ {option.label}", partial(self.toggle, option.value), tone="current")
                if option.value in self.picked
                else Offer(option.key, option.label, partial(self.toggle, option.value))
                for option in step.options
            ]
            return [*keys, done if self.picked else done._replace(text="None")]
        if isinstance(step, Ruling):
            return [*self._ruling_keys(step), self._amount_box(), done._replace(text="Pay")]
        if isinstance(step, Count):
            return [Offer("", f"{self.typed}▏", caption="Type the number", tone="current", stretch=4), done]
        if step:
            nothing = [] if isinstance(step, Chips) else [Offer("N", "Nothing", partial(self.put, 0))]
            if nothing and sum(isinstance(other, Amount) for other in self.steps) > 1:
                nothing.append(Offer("R", "Nothing for the rest", partial(self.put_the_rest, 0)))
            return [*nothing, self._amount_box(), done]
        waiting = any(step.name not in self.answer and not step.is_skipped(self.answer) for step in self.steps)
        hint = "Choose a bet by its number, or click it" if waiting else "Check your work, then commit it"
        return [
            Offer("", hint, tone="quiet", stretch=8),
            Offer(ENTER, "Commit", commit if self.can_commit else None, tone="primary"),
        ]

    def _ruling_keys(self, step: Ruling) -> list[Offer]:
        sweeps = step.stake or len(self.bets) > 1
        return [
            Offer("T", "Take", partial(self.put, TAKE) if step.stake else None),
            Offer("R", "Take the rest", partial(self.put_the_rest, TAKE) if sweeps else None),
            *([Offer("X", "Take half", partial(self.put, TAKE_HALF))] if step.surrenders else []),
            Offer("P", "Push" if step.stake else "Nothing due", partial(self.put, PUSH)),
            Offer("E", "Even money", partial(self.put, step.stake) if step.stake else None),
        ]

    def _amount_box(self) -> Offer:
        shown = Chips("", "").spell(self.chips) if self.chips else f"${self.typed}▏"
        only_chips = isinstance(self.current, Chips)
        how = "Take chips from the rack" if only_chips else "Type an amount, or take chips from the rack"
        return Offer("", shown, caption=how, tone="current" if self.amount is not None else "quiet", stretch=4)


def _is_bet(prompt: Prompt) -> bool:
    """A bet to settle, with its amount or without."""
    if isinstance(prompt, Choice):
        return any(option.value == PAY for option in prompt.options)
    return isinstance(prompt, Ruling)


def _caption(step: Prompt, show_amounts: bool = True) -> str:
    staked = isinstance(step, Ruling) and show_amounts and step.stake
    return f"{step.label}  {dollars(staked)}" if staked else step.label


def _spelt(prompt: Prompt, answer: Answer) -> str:
    if prompt.name in answer:
        return prompt.spell(answer[prompt.name])
    return "No" if isinstance(prompt, Flag) else "–"
