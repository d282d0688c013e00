"""The sheet for a question that is a list of prompts: its boxes, its keys and its marks on the felt.

The same at every level and in every game: bets stand in the order in which they lie on the felt, each key has one
meaning, and nothing is marked until Enter commits it.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import ceil
from typing import Any

from casino_trainer.core.chips import COLOUR_SETS, Stack, cut, neater, stack_of
from casino_trainer.core.money import Cents, currency, dollars
from casino_trainer.engine.views import HALVED, TAKEN, Spot, TablePart, TableView
from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.display import ENTER, Display, MarkedTable, Offer, Remark, Tone
from casino_trainer.training.flow.entries import MAX_CHIPS, Entries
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
    PickCards,
    Prompt,
    Ruling,
    chips_in_words,
)
from casino_trainer.training.question import Prompted, Question


def sheet_for(question: Question, view: TableView | None = None) -> Sheet:
    """`view` is the table as it stands, if that is not as the question expected to find it."""
    return question.own_sheet() or PromptSheet(question, view or question.view())


class PromptSheet(Entries):
    def __init__(self, question: Prompted, view: TableView) -> None:
        super().__init__(question)
        self._house = question.deal.rules.house
        self._view = view._replace(chip_colours=self._house.chip_colours)
        spots = () if question.seat is None else view.seats[question.seat].spots
        # The house's order of settling is not given away, and an award that has no spot comes last.
        lies = {spot.name: place for place, spot in enumerate(spots)}
        self._boxes = sorted(self.steps, key=lambda step: lies.get(step.name, len(spots)) if _is_bet(step) else -1)
        self.bets = [step for step in self._boxes if isinstance(step, Ruling)]

    def display(self, commit: Callable[[], None], show_amounts: bool) -> Display:
        boxes = [self._box(step, show_amounts) for step in self._boxes] + [*map(self._flag_key, self.flags)]
        return Display(self._tabletop(show_amounts), Remark(self.question.heading), boxes, self._keys(commit))

    def click(self, part: TablePart) -> None:
        step, here = self.current, part.seat in (None, self.question.seat)
        bet = next((bet for bet in self.bets if here and part.kind == "spot" and bet.name == part.name), None)
        if bet and not (part.chip and bet is step):
            self.choose(bet)
        if part.chip:
            if (bet or part.seat is None) and part.chip in self._house.rack:
                self.add_chips(part.chip)
        elif part.kind == "zone" and part.card is not None and isinstance(step, PickCards):
            self.toggle(step.options[part.card].value)
        elif part.kind == "floor":
            for flag in (flag for flag in self.flags if flag.reply):
                self.flip(flag)
        elif part.seat is not None and isinstance(step, Choice | Pick):
            for option in (option for option in step.options if option.seat == part.seat):
                (self.put if isinstance(step, Choice) else self.toggle)(option.value)

    @property
    def advice(self) -> str:
        colours, key, told = COLOUR_SETS[self._house.chip_colours], self.question.key(), []
        for step in (step for step in self.steps if step.name in self._from_rack and step.name in self.answer):
            chips = self.laid[step.name]
            fewest = tuple(key[step.name]) if isinstance(step, Chips) else self._stack(sum(chips))
            told.append(neater(chips, fewest, colours, self._stack(step.stake) if isinstance(step, Ruling) else ()))
        return next(filter(None, told), "")

    def corrected(self, answer: Answer, key: Answer) -> MarkedTable:
        """What was due stands beside each wrong payout."""

        tabletop = self.answered(key)
        view = tabletop.view
        for bet in self.bets:
            given, due = (max(bet.net(each.get(bet.name)), 0) for each in (answer, key))
            if bet.waits:  # it is not yet owed anything, which is not to say that it is owed nothing
                view = self._with_spot(view, bet, paid=given) if given else view
            elif given != due:
                view = self._with_spot(view, bet, paid=given, paid_chips=self._laid(bet.name, given), due=due)
        for step in (step for step in self.steps if isinstance(step, Chips)):
            piles = (("Yours", tuple(answer.get(step.name, ()))), ("Due", tuple(key[step.name])))
            spots = (Spot(name, name, chips=chips, show_amount=True, broken_down=True) for name, chips in piles)
            view = view._replace(pots=(*view.pots, *(spot for spot in spots if spot.chips)))
        return tabletop._replace(view=view)

    def answered(self, answer: Answer) -> MarkedTable:
        """Payouts stand beside their bets, and taken bets fade."""
        view, number = self._view, self.question.seat
        for bet in self.bets:
            if isinstance(value := answer.get(bet.name), int):
                view = self._with_spot(view, bet, paid=value, paid_chips=self._laid(bet.name, value))
            elif value and bet.stake:
                view = self._with_spot(
                    view, bet, note={TAKE: TAKEN, TAKE_HALF: HALVED, PUSH: bet.left_alone}[value]
                )
        if reply := next((flag.reply for flag in self.flags if flag.name in answer), ""):
            view = view._replace(floor_says=reply)
        picked = frozenset(
            option.seat
            for step in self.steps
            if isinstance(step, Pick)
            for option in step.options
            if option.seat is not None and option.value in (answer.get(step.name) or ())
        )
        tabletop = MarkedTable(view, number, rack=self._house.rack, chosen_seats=picked)
        for step in (step for step in self.steps if isinstance(step, PickCards)):
            raised = {place for place, card in enumerate(step.options) if card.value in answer.get(step.name, ())}
            notes = [step.label if place in raised else card.key for place, card in enumerate(step.options)]
            tabletop = tabletop._replace(raised=frozenset(raised), card_notes=notes)
        return tabletop

    def compared(self, answer: Answer, wrong: Collection[str]) -> Sequence[Offer]:
        key, boxes = self.question.key(), []
        for prompt in (*self._boxes, *self.flags):
            given = _spelt(prompt, answer)
            if prompt.is_skipped(key) or prompt.is_skipped(answer):
                continue
            if prompt.name in wrong:
                late = isinstance(prompt, Flag) and prompt.name in answer and prompt.name in key
                yours = "too late" if late else f"yours: {given}" if prompt.name in answer else "missed"
                said = f"✗ {prompt.label} · {yours}"
                boxes.append(Offer("", f"Answer: {_spelt(prompt, key)}", caption=said, tone="wrong"))
            elif not isinstance(prompt, Flag) or prompt.name in answer:
                boxes.append(Offer("", f"✓ {given}", caption=_caption(prompt), tone="right"))
        # Each is as wide as its words need, so that none is cut short.
        return [box._replace(stretch=1 + ceil(max(len(box.text) / 3, len(box.caption) / 4, 3))) for box in boxes]

    def _laid(self, name: str, amount: Cents) -> Stack:
        """The very chips that were picked, if they make this amount."""
        in_hand = self.chips and self.current and self.current.name == name
        chips = tuple(sorted(self.chips, reverse=True)) if in_hand else self.laid.get(name, ())
        return chips if sum(chips) == amount else ()

    def _with_spot(self, view: TableView, bet: Ruling, **changes: Any) -> TableView:
        """An award has no spot until something is put down for it."""
        if (number := self.question.seat) is None:
            return view
        award = None if bet.stake else Spot(bet.name, bet.label, bonus=True)
        spot = next((spot for spot in view.seats[number].spots if spot.name == bet.name), award)
        return view.with_spot(number, spot._replace(**changes)) if spot else view

    def _tabletop(self, show_amounts: bool) -> MarkedTable:
        """The table as far as the trainee has got, with the step in hand marked and no chips added up."""
        step, answer = self.current, dict(self.answer)
        if self.chips and step:
            answer[step.name] = self.amount
        if isinstance(step, Pick):
            answer[step.name] = list(self.picked)
        options = step.options if isinstance(step, Choice | Pick) else ()
        tabletop = self.answered(answer)._replace(
            bet=step.name if step else "",
            rack_keys=self.takes_money,
            seat_keys={option.seat: option.key for option in options if option.seat is not None},
        )
        view = tabletop.view
        for each in self.steps:
            value = answer.get(each.name)
            uncounted = (each is step and self.chips) or not self._shows_figure(each, show_amounts)
            if isinstance(each, Ruling):
                if each.stake and not show_amounts:  # so that a screen reader is told its chips, too
                    view = self._with_spot(view, each, chips=self._stack(each.stake))
                if uncounted and isinstance(value, int):
                    view = self._with_spot(view, each, show_paid=False)
            elif uncounted and value:
                chips = self._laid(each.name, sum(value) if isinstance(value, list) else value)
                built = Spot(f"built {each.name}", each.label, chips=chips, broken_down=True)
                view = view._replace(pots=(*view.pots, built))
        return tabletop._replace(view=view)

    def _box(self, step: Prompt, show_amounts: bool) -> Offer:
        current = self.current
        if step.is_skipped(self.answer):
            return Offer("", "Not needed", None, step.label, "quiet", 4)
        tone: Tone = "current" if step is current else "quiet"
        if step.name not in self.answer:
            value = "?" if step is current else ""
        elif self._shows_figure(step, show_amounts):
            value = step.spell(self.answer[step.name])
        else:
            value = chips_in_words(len(self.laid[step.name]))
        key = str(self.bets.index(step) + 1) if current is None and isinstance(step, Ruling) else ""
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
            return [*keys, done if self.picked or not self.can_enter else done._replace(text="None")]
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
        sweeps, bet = step.stake or len(self.bets) > 1, self._stack(step.stake)
        return [
            Offer("T", "Take", partial(self.put, TAKE) if step.stake else None),
            Offer("R", "Take the rest", partial(self.put_the_rest, TAKE) if sweeps else None),
            *([Offer("X", "Take half", partial(self.put, TAKE_HALF))] if step.surrenders else []),
            Offer("P", step.left_alone, partial(self.put, PUSH)),
            Offer("E", "Even money", partial(self.put, step.stake, bet) if step.stake else None),
            Offer("Z", "Size in", partial(self.add_chips, *bet) if bet else None),
        ]

    def _amount_box(self) -> Offer:
        shown = chips_in_words(len(self.chips)) if self.chips else f"{currency()}{self.typed}▏"
        only_chips = isinstance(self.current, Chips)
        how = "Take chips from the rack" if only_chips else "Type an amount, or take chips from the rack"
        return Offer("", shown, caption=how, tone="current" if self.chips or self.typed else "quiet", stretch=4)

    def _stack(self, amount: Cents) -> Stack:
        """The chips that an amount lies in on the felt. None, if they cannot be matched from the rack."""
        counts = cut(amount, self._house.rack)
        exact = sum(chip * count for chip, count in counts) == amount
        return stack_of(amount, self._house.rack) if exact and sum(n for _, n in counts) <= MAX_CHIPS else ()

    def _shows_figure(self, step: Prompt, show_amounts: bool) -> bool:
        """Whether an amount that is down may be shown as a figure: not if it would add up chips."""
        by_hand = step.name in self._from_rack
        return not (self.laid.get(step.name) and (by_hand or not show_amounts))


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
