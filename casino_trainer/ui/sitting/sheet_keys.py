"""The keys that a sheet offers: one row for its steps, and one for the step in hand."""

from collections.abc import Callable
from functools import partial

from casino_trainer.core.money import dollars
from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.prompts import PUSH, TAKE, Amount, Chips, Choice, Pick, Prompt, Ruling
from casino_trainer.ui.widgets.keys import BACKSPACE, ENTER, Key, Tone

NUMBER_PAD = {"-": "T", "*": "P", "+": "E"}


def step_keys(sheet: Sheet, show_amounts: bool) -> list[Key]:
    choosing = sheet.current is None
    bets: list[Prompt] = [step for step in sheet.steps if isinstance(step, Ruling)]
    keys = []
    for step in sheet.steps:
        tone: Tone = "current" if step is sheet.current else "quiet"
        numbered = choosing and step in bets and not sheet.question.guided
        value = step.spell(sheet.answer[step.name]) if step.name in sheet.answer else "?" * (step is sheet.current)
        key = str(bets.index(step) + 1) if numbered else ""
        keys.append(Key(key, value, partial(sheet.choose, step), caption(step, show_amounts), tone, 4))
    for flag in sheet.flags:
        raised = flag.name in sheet.answer
        text = f"✓ {flag.label}" if raised else flag.label
        keys.append(
            Key(flag.key, text, partial(sheet.flip, flag), tone="current" if raised else "plain", stretch=3)
        )
    return keys


def entry_keys(sheet: Sheet, commit: Callable[[], None]) -> list[Key]:
    step = sheet.current
    enter = sheet.enter if sheet.can_enter else None
    if isinstance(step, Choice):
        return [Key(option.key, option.label, partial(sheet.put, option.value)) for option in step.options]
    if isinstance(step, Pick):
        keys = [
            Key(option.key, f"✓ {option.label}", partial(sheet.toggle, option.value), tone="current")
            if option.value in sheet.picked
            else Key(option.key, option.label, partial(sheet.toggle, option.value))
            for option in step.options
        ]
        return [*keys, Key(ENTER, "Done" if sheet.picked else "None", enter, tone="primary")]
    if isinstance(step, Ruling):
        return [*_ruling_keys(sheet, step), _entry(sheet), Key(ENTER, "Pay", enter, tone="primary")]
    if step:
        nothing = [] if isinstance(step, Chips) else [Key("N", "Nothing", partial(sheet.put, 0))]
        if nothing and sum(isinstance(other, Amount) for other in sheet.steps) > 2:
            nothing.append(Key("R", "Nothing for the rest", partial(sheet.put_the_rest, 0)))
        return [*nothing, _entry(sheet), Key(ENTER, "Done", enter, tone="primary")]
    waiting = not sheet.question.guided and any(step.name not in sheet.answer for step in sheet.steps)
    hint = "Choose a bet by its number, or click it" if waiting else "Check your work, then commit it"
    return [
        Key("", hint, tone="quiet", stretch=8),
        Key(ENTER, "Commit", commit if sheet.can_commit else None, tone="primary"),
    ]


def undo_key(undo: Callable[[], None] | None) -> Key:
    return Key(BACKSPACE, "Undo", undo)


def caption(step: Prompt, show_amounts: bool = True) -> str:
    staked = isinstance(step, Ruling) and show_amounts and step.stake
    return f"{step.label}  {dollars(staked)}" if staked else step.label


def _ruling_keys(sheet: Sheet, step: Ruling) -> list[Key]:
    keys = [Key("T", "Take", partial(sheet.put, TAKE) if step.stake else None)]
    if sheet.question.guided and sum(isinstance(other, Ruling) for other in sheet.steps) > 1:
        keys.append(Key("R", "Take the rest", partial(sheet.put_the_rest, TAKE)))
    return [
        *keys,
        Key("P", "Push" if step.stake else "Nothing due", partial(sheet.put, PUSH)),
        Key("E", "Even money", partial(sheet.put, step.stake) if step.stake else None),
    ]


def _entry(sheet: Sheet) -> Key:
    if sheet.chips:
        count = f"{len(sheet.chips)} chip{'s' * (len(sheet.chips) > 1)}"
        shown = f"{dollars(sum(sheet.chips))} in {count}"
    else:
        shown = f"${sheet.typed}▏"
    how = (
        "Take chips from the rack"
        if isinstance(sheet.current, Chips)
        else "Type an amount, or take chips from the rack"
    )
    return Key("", shown, caption=how, tone="current" if sheet.amount is not None else "quiet", stretch=4)
