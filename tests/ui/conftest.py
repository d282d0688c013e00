import gc

import pytest

from casino_trainer.core.chance import Chance
from casino_trainer.log.store import Log
from casino_trainer.ui.shell.app_state import AppState
from casino_trainer.ui.shell.window import Window
from casino_trainer.ui.widgets.theme import apply_theme


@pytest.fixture(scope="session")
def themed(qapp):
    apply_theme(qapp)


@pytest.fixture(autouse=True)
def garbage_on_this_thread():
    """As in the product: a collection on a background thread, while Qt paints, can crash."""
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def state(themed, home, shared_cache):
    """Nobody is seated yet. Animations are off."""
    state = AppState(Log.open(home / "log.db"), Chance("window tests"))
    state.prefer(animations=False)
    yield state
    state.log.close()


@pytest.fixture
def window(qtbot, state):
    window = Window(state)
    window.open("table")
    with qtbot.waitActive(window):
        window.show()
    yield window
    window.hide()
    window.deleteLater()
    qtbot.wait(1)


@pytest.fixture
def seated(window, state):
    """The window, with Ana at the table."""
    state.seat(state.log.add_trainee("Ana"))
    return window
