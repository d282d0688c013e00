"""Dealing a whole round as a person does, for the tests and the benchmarks."""

from casino_trainer.core.chips import stack_of
from casino_trainer.engine.views import TablePart
from casino_trainer.training.dealing.dealer_moves import DealerMove
from casino_trainer.training.flow.question_flow import Stage
from casino_trainer.training.prompts import PUSH, TAKE, TAKE_HALF, PickCards
from tests.ui_kit import click, click_key, type_keys

_KEYS = {"close": "N", "deal": "D", "turn": "O", "clear": "M", "floor": "C"}
_PARTS = {"deal": "shuffler", "turn": "zone", "clear": "tray"}


def right_moves(question):
    return [DealerMove.from_data(move) for move in question.key()["moves"]]


def keys_for_move(sheet, move):
    """One key, or an amount and Enter. An award that is not due is passed with P."""
    if move.verb in _KEYS:
        return _KEYS[move.verb]
    if move.verb == "task":
        return sheet.key_for(move)
    if move.verb in ("open", "draw"):
        return str(move.seat + 1 if move.verb == "open" else move.value)
    steps = sheet.entry.steps
    if move.verb == "call" and isinstance(steps[0], PickCards):
        return "".join(option.key for option in steps[0].options if option.value in move.value.split()) + "\n"
    if move.verb == "call":
        return next(option.key for option in steps[0].options if option.value == move.value)
    if move.verb == "commission":
        return typed(move.value)
    place = [step.name for step in steps].index(move.name)
    one_key = {TAKE: "T", TAKE_HALF: "X", PUSH: "P", steps[place].stake: "E"}
    if move.value in one_key:
        return "P" * place + one_key[move.value]
    return "P" * place + typed(move.value)


def typed(cents):
    return f"{cents // 100}.{cents % 100:02}".removesuffix(".00") + "\n"


def clicks_for_move(sheet, move):
    """Parts of the felt, and the keys of buttons on the bar."""
    if move.verb in _PARTS:
        return [TablePart(_PARTS[move.verb])]
    if move.verb == "open":
        return [TablePart("hand", move.seat)]
    keys = keys_for_move(sheet, move)
    if move.verb in ("settle", "commission") and isinstance(move.value, int):
        passes = ["P"] * (len(keys) - len(keys.lstrip("P")))
        return [*passes, *(TablePart("chip", chip=chip) for chip in stack_of(move.value)), "Enter"]
    if move.verb == "call" and isinstance(sheet.entry.steps[0], PickCards):
        return [*(TablePart("zone", card=int(key) - 1) for key in keys[:-1]), "Enter"]
    return list(keys)


def next_round(window, flow):
    """Get to the next round, and give its right moves."""
    while flow.stage is not Stage.ANSWERING:
        type_keys(window, "\n")
    return right_moves(flow.question)


def deal_by_mouse(runner, moves):
    for move in moves:
        for target in clicks_for_move(runner.flow.sheet, move):
            if isinstance(target, TablePart):
                click(runner.felt, runner.felt.point_of_part(target))
            else:
                click_key(runner, target)
    click_key(runner, "Enter")
