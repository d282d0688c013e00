"""Practising at a level, or auditioning, with no window."""

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.engine.views import TablePart
from casino_trainer.games import find_game, rules_for
from casino_trainer.training.flow.question_flow import Stage
from casino_trainer.training.question import Request
from casino_trainer.training.sitting import Clock, Sitting
from casino_trainer.ui.felt.scene import CHIP_KEYS
from tests.deal_kit import keys_for_move, right_moves
from tests.ui_kit import keys_for

GAME = find_game("double-draw")
_CHIPS = {key: chip for chip, key in CHIP_KEYS.items()}


def request(game=GAME, seed=1):
    return Request(game, rules_for(game), Chance(seed), Players())


class Pupil:
    """Somebody who takes `seconds` over each answer."""

    def __init__(self, log, seconds=1):
        self.log, self.id, self.seconds, self.now = log, log.add_trainee("Ana").id, seconds, 0

    def sitting(self, mode):
        return Sitting(self.log, self.id, mode, clock=Clock(lambda: self.now, self.log.clock))

    def answer(self, seen, spoil=lambda move, keys: keys):
        """The question in hand, rightly, except that `spoil` may change the keys of a round's moves."""
        flow = seen.flow
        question, self.now = flow.question, self.now + self.seconds
        if question.whole_round:
            for move in right_moves(question):
                seen.press(spoil(move, keys_for_move(flow.sheet, move)))
            seen.press("\n")
        else:
            for key in keys_for(question, question.key()):
                if key in _CHIPS and seen.shown.tabletop.rack_keys:
                    flow.click(TablePart("chip", chip=_CHIPS[key]))
                else:
                    seen.press(key)
        assert flow.question is not question or flow.stage is not Stage.ANSWERING
        if flow.stage is Stage.BETWEEN:
            flow.time_up()
        return question
