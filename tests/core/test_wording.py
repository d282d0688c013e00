import pytest

from casino_trainer.core.wording import shortcut


@pytest.mark.parametrize(("system", "named"), [("darwin", "⌘S"), ("win32", "Ctrl+S"), ("linux", "Ctrl+S")])
def test_a_shortcut_is_named_for_the_system(monkeypatch, system, named):
    monkeypatch.setattr("sys.platform", system)
    assert shortcut("S") == named
