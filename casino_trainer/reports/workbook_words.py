"""A workbook is read by people: words for the names that programs use, and seconds for milliseconds."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from casino_trainer.core.money import currency, dollars
from casino_trainer.engine.paytable import title
from casino_trainer.games import find_game
from casino_trainer.reports.sheets import Rows, Value
from casino_trainer.reports.summaries import MODES, skill_title

_MONEY = '"{sign}"#,##0.00'


class _Heading(NamedTuple):
    text: str
    width: int = 0
    pattern: str = "General"
    spell: Callable[[Any], Value] | None = None


def in_words(rows: Rows) -> Rows:
    headings = [_HEADINGS.get(column) or _Heading(title(column)) for column in rows.columns]
    spelt = [(at, lru_cache(4096)(heading.spell)) for at, heading in enumerate(headings) if heading.spell]

    def converted(row: Sequence[Value]) -> list[Value]:
        values = list(row)
        for at, spell in spelt:
            if values[at] is not None:
                values[at] = spell(values[at])
        return values

    looks = [(heading.width, heading.pattern.replace("{sign}", currency())) for heading in headings]
    return Rows([heading.text for heading in headings], map(converted, rows.values), looks)


def _seconds(text: str) -> _Heading:
    return _Heading(text, pattern="0.0", spell=lambda ms: ms / 1000)


def _games(ids: str) -> str:
    return ", ".join(find_game(game).name for game in ids.split())


def _yes(flag: int) -> str:
    return "Yes" if flag else "No"


def _answer(stored: str) -> str:
    return "; ".join(f"{title(name)}: {_part(value)}" for name, value in json.loads(stored).items())


def _part(value: object) -> str:
    match value:
        case bool():
            return _yes(value).lower()
        case int():
            return dollars(value)
        case list():
            return ", ".join(_part(each) for each in value if each) or "none"
        case _:
            return str(value).replace("_", " ")


_HEADINGS = {
    "name": _Heading("Name", 28),
    "employee_id": _Heading("Employee ID"),
    "accuracy": _Heading("Accuracy", pattern="0.0%"),
    "dealing_accuracy": _Heading("Dealing accuracy", pattern="0.0%"),
    "decision_accuracy": _Heading("Decision accuracy", pattern="0.0%"),
    "ms": _seconds("Seconds"),
    "median_ms": _seconds("Median seconds"),
    "slow_ms": _seconds("Slow end, seconds"),
    "pace_ms": _seconds("Pace to pass, seconds"),
    "pass_mark": _Heading("Pass mark", pattern='0"%"'),
    "hours": _Heading("Hours", pattern="0.00"),
    "overpaid_dollars": _Heading("Overpaid", pattern=_MONEY),
    "underpaid_dollars": _Heading("Underpaid", pattern=_MONEY),
    "cost_dollars": _Heading("Cost", pattern=_MONEY),
    "status": _Heading("Status", 14, spell=title),
    "last_exam": _Heading("Last exam", spell=title),
    "result": _Heading("Result", spell=title),
    "archived": _Heading("Archived", spell=_yes),
    "right": _Heading("Right", spell=_yes),
    "game": _Heading("Game", 24, spell=_games),
    "ready_in": _Heading("Ready in", 40, spell=_games),
    "topics_proved": _Heading("Lines and traps proved"),
    "topics": _Heading("Lines and traps"),
    "next_step": _Heading("Next step", 90),
    "exam": _Heading("Exam", 28),
    "time": _Heading("Time", 20),
    "started": _Heading("Started", 20),
    "mode": _Heading("Mode", spell=lambda mode: MODES.get(mode) or title(mode)),
    "paytable": _Heading("Pay table", 16),
    "skill": _Heading("Skill", 24, spell=skill_title),
    "topic": _Heading("Hand or trap", 28, spell=title),
    "method": _Heading("Method", spell=title),
    "mistakes": _Heading("Mistakes", 28, spell=lambda kinds: ", ".join(map(title, kinds.split()))),
    "answer": _Heading("Answer", 40, spell=_answer),
    "right_answer": _Heading("Right answer", 40, spell=_answer),
    "answer_id": _Heading("Answer ID"),
}
