import pytest

from casino_trainer.chance import Chance
from casino_trainer.log.store import Log
from casino_trainer.ui.desk import Desk
from casino_trainer.ui.theme import apply_theme
from casino_trainer.ui.window import Window


@pytest.fixture(scope="session")
def themed(qapp):
    apply_theme(qapp)


@pytest.fixture
def desk(themed, home):
    """Nobody is seated yet. Animations are off."""
    desk = Desk(Log.open(home / "log.db"), Chance("window tests"))
    desk.prefer(animations=False)
    yield desk
    desk.log.close()


@pytest.fixture
def window(qtbot, desk):
    window = Window(desk)
    with qtbot.waitActive(window):
        window.show()
    yield window
    window.hide()
    window.deleteLater()
    qtbot.wait(1)


@pytest.fixture
def seated(window, desk):
    """The window, with Ana at the table."""
    desk.seat(desk.log.add_trainee("Ana"))
    return window
