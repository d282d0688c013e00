import os
import sqlite3  # noqa: F401 (before pytest-qt loads Qt, as in casino_trainer.ui)

import pytest
from hypothesis import settings

from casino_trainer.core.money import CURRENCIES, use_currency

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the analyzer sets it, whichever test loads NumPy first
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has data and cache folders of its own."""
    monkeypatch.setenv("CASINO_TRAINER_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("CASINO_TRAINER_LOG", raising=False)
    return tmp_path / "home"


@pytest.fixture
def shared_cache(home, tmp_path_factory, worker_id):
    """For tests that need a solver's tables, and do not care who made them. The whole run has one cache."""
    run = tmp_path_factory.getbasetemp()
    (folder := (run if worker_id == "master" else run.parent) / "cache").mkdir(exist_ok=True)
    home.mkdir(exist_ok=True)
    (home / "cache").symlink_to(folder)


@pytest.fixture(autouse=True)
def usual_currency():
    yield
    use_currency(CURRENCIES[0])


@pytest.fixture
def cli():
    """Run a command in this process: `cli("games", "--json").stdout`."""
    from click.testing import CliRunner

    from casino_trainer.cli import main

    return lambda *args, input=None: CliRunner().invoke(main, list(map(str, args)), input, catch_exceptions=False)
