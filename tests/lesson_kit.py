"""Going through a lesson as a trainee does who follows the hints."""

import re
from collections import Counter

from casino_trainer.core.money import parse_dollars
from casino_trainer.engine.views import TablePart
from casino_trainer.training.flow.question_flow import Stage
from casino_trainer.training.hints import hint_for


def follow_hint(flow):
    """Does what the last step of the hint says, reading only its words."""
    words = hint_for(flow.question, flow.sheet).answer
    if words.startswith("Click"):
        for count, chip in re.findall(r"(\d+) × (\$\d+(?:,\d{3})*(?:\.\d\d)?)", words):
            for _ in range(int(count)):
                flow.click(TablePart("chip", chip=parse_dollars(chip)))
        keys = []
    elif typed := re.match(r"Type ([\d.]+),", words):
        keys = list(typed[1])
    else:
        keys = re.findall(r"\b[A-Z0-9]\b", re.split(r":| to |, then", words)[0])
    for key in keys + ["Enter"] * Counter(re.findall(r"\w+", words))["Enter"]:
        assert flow.press(key), (words, key)


def play_on(flow):
    """One key of a lesson, or one answer."""
    if flow.stage is Stage.ANSWERING:
        follow_hint(flow)
    else:
        assert flow.display().heading.tone != "wrong", flow.display().explanation
        assert flow.press("Enter")


def play_through(flow, seen=lambda flow: None):
    for _ in range(1000):
        if flow.over:
            return
        seen(flow)
        play_on(flow)
    raise AssertionError(f"{flow.lesson.id} is stuck at step {flow.place + 1}")
