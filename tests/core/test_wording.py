import pytest

from casino_trainer.core.wording import share_right, shortcut


@pytest.mark.parametrize(("system", "named"), [("darwin", "⌘S"), ("win32", "Ctrl+S"), ("linux", "Ctrl+S")])
def test_a_shortcut_is_named_for_the_system(monkeypatch, system, named):
    monkeypatch.setattr("sys.platform", system)
    assert shortcut("S") == named


def test_a_mistake_never_rounds_up_to_a_perfect_score():
    assert [share_right(share) for share in (299 / 300, 3 / 7, 0.29, 1)] == ["99%", "42%", "29%", "100%"]
