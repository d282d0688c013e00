"""A real hand's showdown, from a PHH file, as questions that are logged and regraded like any other."""

from collections.abc import Sequence
from pathlib import Path

from casino_trainer.core.errors import InputError
from casino_trainer.engine.table_rules import House, Rules
from casino_trainer.games.pot import phh
from casino_trainer.games.pot.pot_json import line_of
from casino_trainer.training.drills.pot.pot_money import CutPots
from casino_trainer.training.drills.pot.push_pot import PushPot
from casino_trainer.training.question import Deal, Question


def showdown_questions(path: Path, house: House | None = None) -> Sequence[Question]:
    """One exercise: cut the side pots, if there are any, then pick the winners and push the pot.

    The questions hold the showdown itself, so the log needs no copy of the file.
    """
    history = phh.load(path)
    if not history.contested:
        raise InputError(f"{path}: this hand ended before two hands were shown, so it has no showdown to drill.")
    contest, most = history.showdown.contest, history.game.seats[-1]
    if len(contest.seats) > most:
        # The felt has no room for them all. Those who folded for no more than every live player leave dead money.
        least = min(seat.paid for seat in contest.seats if not seat.folded)
        seats = tuple(seat for seat in contest.seats if not seat.folded or seat.paid > least)
        dead = sum(seat.paid for seat in contest.seats) - sum(seat.paid for seat in seats)
        contest = contest._replace(seats=seats, dead=contest.dead + dead)
    if len(contest.seats) > most:
        raise InputError(f"{path}: {len(contest.seats)} players are in this pot, and the table seats {most}.")
    deal = Deal(history.game, Rules(None, house or House()))
    detail = {"line": line_of(history.game, contest), "names": [seat.name for seat in contest.seats]}
    return [skill(deal, detail) for skill in (*[CutPots] * (len(history.showdown.pots) > 1), PushPot)]
