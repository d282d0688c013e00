"""The Table as someone who is new meets it: the gentle slope, until they have climbed it or ask for more."""

from collections.abc import Callable

from casino_trainer.training.ladder import level_for
from casino_trainer.training.level_course import LevelCourse
from casino_trainer.training.level_flow import LevelFlow
from casino_trainer.training.question import Request
from casino_trainer.training.sitting import Sitting
from casino_trainer.ui.sitting.host import SittingHost
from casino_trainer.ui.widgets.basics import button, label
from casino_trainer.ui.widgets.pickers import GamePicker


def run_beginners_table(host: SittingHost, skip: Callable[[], object]) -> bool:
    """False, with nothing started, if the trainee has earned a full table in the chosen game."""
    state, picker = host.state, GamePicker(host.state)
    sitting, request = (
        Sitting(state.log, state.who.id, "table"),
        Request(picker.game, picker.rules, state.chance, state.players),
    )
    course = LevelCourse(level_for(picker.game, None, None), request, sitting.climb(picker.game), gentle=True)
    if not course.step:
        picker.deleteLater()
        return False
    picker.changed.connect(picker.remember)
    picker.changed.connect(host.begin)
    note = label("Seats and odd amounts come as you earn them", "muted")
    host.run(LevelFlow(sitting, course), "Deal again", picker, button("Go to a full table", skip), 6, note)
    return True
