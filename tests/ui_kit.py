"""Driving the window as a person does, for the tests and the benchmarks."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from casino_trainer.core.chips import stack_of
from casino_trainer.games import all_games
from casino_trainer.training.display import BACKSPACE, ENTER
from casino_trainer.training.flow.prompt_sheet import sheet_for
from casino_trainer.training.flow.question_flow import Stage
from casino_trainer.training.prompts import PUSH, TAKE, TAKE_HALF, Chips, Choice, Flag, Pick, Ruling
from casino_trainer.ui.felt.scene import CHIP_KEYS

NAMED = {"\n": Qt.Key.Key_Return, "\b": Qt.Key.Key_Backspace, "\x1b": Qt.Key.Key_Escape, "\t": Qt.Key.Key_Tab}


def type_keys(window, keys):
    """Each key goes to whichever widget has the focus."""
    for key in keys:
        QTest.keyClick(window.focusWidget() or window, NAMED.get(key, key))


def click(widget, point=None):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point.toPoint() if point else widget.rect().center())


def click_key(runner, name):
    """Click the button in the answer bar that shows this key."""
    QApplication.processEvents()
    click(next(button for row in runner.bar.rows for button in row.buttons if button.key.key == name))


def keys_for(question, answer):
    """The keys that give this answer, from an empty sheet to the commit."""
    prompts = {prompt.name: prompt for prompt in question.prompts}
    bets = [prompt for prompt in question.prompts if isinstance(prompt, Ruling)]
    numbered = sheet_for(question).bets
    if question.guided and len(bets) > 1 and all(answer.get(bet.name) == TAKE for bet in bets):
        prompts = {name: prompt for name, prompt in prompts.items() if prompt not in bets[1:]}
    keys, take = "", "T" if len(prompts) == len(question.prompts) else "R"
    for name in prompts if question.guided or not bets else answer:
        prompt, value = prompts[name], answer.get(name)
        if prompt.is_skipped(answer):
            continue
        if isinstance(prompt, Flag):
            keys += prompt.key if value else ""
        elif isinstance(prompt, Choice):
            keys += next(option.key for option in prompt.options if option.value == value)
        elif isinstance(prompt, Pick):
            keys += "".join(option.key for option in prompt.options if option.value in value) + "\n"
        elif isinstance(prompt, Chips):
            keys += "".join(CHIP_KEYS[chip] for chip in value) + "\n"
        else:
            keys += str(numbered.index(prompt) + 1) if prompt in bets and not question.guided else ""
            one_key = {TAKE: take, TAKE_HALF: "X", PUSH: "P", prompt.stake: "E"} if prompt in bets else {}
            keys += one_key.get(value) or f"{value // 100}.{value % 100:02}".removesuffix(".00") + "\n"
    return keys + "\n"


def wait_for_question(window, runner):
    """Get past a verdict or the beat between rounds, and choose the seat that is due."""
    while runner.flow.stage in (Stage.EXPLAINING, Stage.BETWEEN, Stage.WATCHING, Stage.DEALING):
        type_keys(window, "\n")
    if runner.flow.stage is Stage.CHOOSING:
        type_keys(window, str(runner.flow.offered[0].seat + 1))
    return runner.flow.question if runner.flow.stage is Stage.ANSWERING else None


def answer_rightly(window, runner):
    question = wait_for_question(window, runner)
    type_keys(window, keys_for(question, question.key()))
    return question


def settle_by_mouse(runner, answer):
    if answer.get("floor"):
        click_key(runner, "C")
    while step := runner.flow.sheet.current:
        value = answer[step.name]
        if isinstance(step, Choice):
            click_key(runner, next(option.key for option in step.options if option.value == value))
        elif isinstance(value, str):
            click_key(runner, {TAKE: "T", TAKE_HALF: "X", PUSH: "P"}[value])
        else:
            for chip in stack_of(value):
                click(runner.felt, runner.felt.point_of("chip", chip))
            click_key(runner, "Enter")
        assert step.name in runner.flow.sheet.answer, f"{step} did not take {value}"
    click_key(runner, "Enter")


def mash(window, chance, rounds):
    """Random keys and clicks at the table, over every game, for this many rounds. Gives the verdicts shown."""
    screen, games = window.current, list(all_games())
    verdicts = 0
    while rounds > 0:
        controls, runner = screen.controls, screen.runner
        tally = runner.sitting.tally
        before = tally.answers + tally.hinted
        offered = [key.key for row in runner.bar.rows for key in row.keys if key.key and key.press]
        act = chance.below(1000)
        if act < 1:
            type_keys(window, "\x1b\n")
        elif act < 5:
            window.state.prefer(animations=chance.one_in(2), four_colour=chance.one_in(2))
            for box in (controls.guided, controls.watch):
                box.setChecked(chance.one_in(2))
            controls.mix.setCurrentIndex(chance.below(controls.mix.count()))
            controls.picker.select(chance.choice(games if chance.one_in(2) else games[:6]))
        elif act < 60:
            click(runner.felt, QPointF(chance.below(runner.felt.width()), chance.below(runner.felt.height())))
        elif act < 400 or not offered:
            type_keys(window, chance.choice("\n\n\n\n\b 0123456789.,$-+ADGLCQZ"))
        else:
            type_keys(window, {ENTER: "\n", BACKSPACE: "\n"}.get(key := chance.choice(offered), key))
        if window.current is not screen:  # a mistake has led to its lesson, and Esc comes back
            type_keys(window, "\x1b ")
        if answered := tally.answers + tally.hinted - before:
            verdicts, rounds = verdicts + answered, rounds - runner.sitting.exercise_over
        if answered or act < 30:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return verdicts
