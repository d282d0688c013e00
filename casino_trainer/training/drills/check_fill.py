"""Checking a fill, the chips that the cage sends to a table, against its slip."""

from collections.abc import Iterable, Sequence
from typing import Any

from casino_trainer.core.chance import Chance
from casino_trainer.core.chips import STACK_HEIGHT, proof_size
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.views import Slip, Spot, TableView
from casino_trainer.games import AnyGame
from casino_trainer.training.drills.chip_work import colours_at
from casino_trainer.training.drills.drill import Drill
from casino_trainer.training.prompts import Answer, Choice, Prompt, options
from casino_trainer.training.question import Deal, Mistake, Question, Request, Verdict

SIGN, TABLE, CHIPS, TOTAL, UNSIGNED = "fill_in_order", "wrong_table", "chips_differ", "wrong_total", "unsigned"
_CALLS = {
    SIGN: "Sign it",
    TABLE: "Wrong table",
    CHIPS: "Chips differ",
    TOTAL: "Total is wrong",
    UNSIGNED: "Missing signature",
}
_SIGNERS = {"Cashier": ("M. Ortiz", "J. Lam", "R. Novak"), "Security": ("D. Okafor", "P. Reyes", "S. Berg")}


class CheckFill(Drill):
    """`detail`: this `table`; the slip's `for_table`, `total` and `signed` names; and `lines`.

    Each line is a chip, how many the slip lists, and how many came.
    """

    skill = "check_fill"
    title = "Check a fill"
    blurb = "Check chips from the cage against their slip."
    pace_ms = 20_000

    @classmethod
    def suits(cls, game: AnyGame) -> bool:
        return True

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return tuple(_CALLS)

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        chance, rack = request.chance, request.rules.house.rack
        usual = [chip for chip in rack if 1_00 <= chip <= 500_00] or list(rack)
        chips = sorted(chance.sample(usual, min(len(usual), 2 + chance.below(2))), reverse=True)
        lines = [[chip, count, count] for chip in chips for count in [STACK_HEIGHT * (1 + chance.below(3))]]
        table = chance.choice([number for number in range(12, 49) if number % 10 and number % 11])
        detail: dict[str, Any] = {
            "table": table,
            "for_table": table,
            "lines": lines,
            "total": sum(chip * count for chip, count, _ in lines),
            "signed": [chance.choice(names) for names in _SIGNERS.values()],
        }
        _spoil(detail, request.topic or chance.weighted(tuple(_CALLS), (4, 1, 3, 1, 1)), chance)
        return [cls(Deal(request.game, request.rules), detail)]

    @property
    def heading(self) -> str:
        return "Check the fill against its slip. Do you sign?"

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return (Choice("call", "Fill", options(_CALLS, _CALLS)),)

    @property
    def topic(self) -> str:
        return next((call for call, (sound, _) in self._checks.items() if not sound), SIGN)

    def view(self) -> TableView:
        detail = self.detail
        rows = [(f"{dollars(chip)} chips", dollars(chip * listed)) for chip, listed, _ in self._lines]
        slip = Slip(
            "Fill slip",
            (("Table", str(detail["for_table"])), *rows, ("Total", dollars(detail["total"]))),
            tuple(zip(_SIGNERS, detail["signed"], strict=True)),
        )
        pots = tuple(
            Spot(f"fill{chip}", f"{dollars(chip)} chips", chips=(chip,) * came, broken_down=True)
            for chip, _, came in self._lines
        )
        return TableView(self.deal.game.name, pots=pots, notice=f"This is table {detail['table']}", slip=slip)

    def key(self) -> Answer:
        return {"call": self.topic}

    def working(self) -> Iterable[str]:
        for chip, _, came in self._lines:
            yield f"{came} {colours_at(self)[chip]} × {dollars(chip)} = {dollars(came * chip)}"
        yield "All agrees: sign, and drop the slip." if self.topic == SIGN else "Do not sign. Tell the floor."

    def faults(self, answer: Answer) -> Verdict:
        call, checks = answer["call"], self._checks
        kind = "false_alarm" if self.topic == SIGN else "bad_fill_signed" if call == SIGN else "wrong_fault_named"
        told = [checks[check][1] for check in (call, self.topic) if check in checks]
        return Verdict((Mistake(kind, " ".join(told)),))

    @property
    def _lines(self) -> list[tuple[Cents, int, int]]:
        return [(chip, listed, came) for chip, listed, came in self.detail["lines"]]

    @property
    def _checks(self) -> dict[str, tuple[bool, str]]:
        """For each fault: whether the fill is free of it, and what a look shows."""
        table, for_table, total = (self.detail[name] for name in ("table", "for_table", "total"))
        added = sum(chip * listed for chip, listed, _ in self._lines)
        differing = [
            f"The slip lists {dollars(chip * listed)} in {colours_at(self)[chip]}, but {dollars(chip * came)} came."
            for chip, listed, came in self._lines
            if listed != came
        ]
        unsigned = [
            f"{who} has not signed the slip."
            for who, name in zip(_SIGNERS, self.detail["signed"], strict=True)
            if not name
        ]
        return {
            TABLE: (table == for_table, f"The slip is for table {for_table}, and this is table {table}."),
            CHIPS: (not differing, " ".join(differing) or "The chips of every colour agree with the slip."),
            TOTAL: (added == total, f"The slip's lines add up to {dollars(added)}, and it says {dollars(total)}."),
            UNSIGNED: (not unsigned, " ".join(unsigned) or "The cashier and security have both signed."),
        }


def _spoil(detail: dict[str, Any], fault: str, chance: Chance) -> None:
    line = chance.choice(detail["lines"])
    chip, count, _ = line
    if fault == TABLE:
        detail["for_table"] = chance.choice((int(str(detail["table"])[::-1]), detail["table"] + 1))
    elif fault == CHIPS:
        errors = (-1, -proof_size(chip), -STACK_HEIGHT, STACK_HEIGHT)
        line[2] += chance.choice([error for error in errors if 0 < count + error <= 3 * STACK_HEIGHT])
    elif fault == TOTAL:
        detail["total"] += chance.choice((1, -1) if count > STACK_HEIGHT else (1,)) * STACK_HEIGHT * chip
    elif fault == UNSIGNED:
        detail["signed"][chance.below(len(_SIGNERS))] = ""
