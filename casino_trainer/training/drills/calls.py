"""Which calls a dealer is asked to make, so that none is asked that could not matter."""

from collections.abc import Iterator

from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Position
from casino_trainer.training.prompts import Choice, call_prompt


def calls_to_make(game: GameRules, position: Position, table: PayTable, *, for_table: bool) -> Iterator[Choice]:
    """A seat's own calls, and `for_table`, those that are made once a round.

    A call that hangs on one of those is skipped by the trainee's answer and not by the truth, or its missing box
    would give the truth away.
    """
    if position.folded:
        return
    needed = game.calls_at(position, table)
    shared = [call for call in game.calls if call.place and for_table]
    for call in game.calls_for(position):
        if call.place:
            yield from [call_prompt(call)] if for_table else ()
            continue
        if call.unless:
            yield call_prompt(call)
            continue
        answers = [(other.name, said) for other in shared for said in other.options]
        moot = [answer for answer in answers if call not in game.calls_at(position, table, dict([answer]))]
        reading = game.read(position) if moot else {}
        true = [(name, said) for name, said in moot if reading[name] == said]
        if call in needed or (true and len(moot) < len(answers)):
            yield call_prompt(call._replace(unless=(true or moot)[0]) if moot else call)
