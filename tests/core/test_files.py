import errno
import os
import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from casino_trainer.core import files
from casino_trainer.core.errors import TrainerError


@pytest.fixture
def system(monkeypatch):
    """Makes this module alone believe that it runs on another system, where no pause takes time."""
    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=lambda _: None))
    return lambda name: monkeypatch.setattr(files, "sys", SimpleNamespace(platform=name))


def blocking(monkeypatch, times):
    rename, refusals = Path.replace, iter(range(times))

    def replace(source, target):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", replace)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot sync a folder")
def test_a_file_and_its_folder_are_synced_round_the_rename(tmp_path, monkeypatch):
    path, synced = tmp_path / "a.txt", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((stat.S_ISDIR(os.fstat(fd).st_mode), path.exists())))
    files.write_text(path, "new")
    assert synced == [(False, False), (True, False), (True, True)]


def test_macos_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch, system):
    asked = []
    monkeypatch.setitem(
        sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, how: asked.append(how))
    )
    system("darwin")
    files.write_text(tmp_path / "a.txt", "new")
    assert set(asked) == {51}


def test_a_rename_waits_for_a_scanner_on_windows(tmp_path, monkeypatch, system):
    system("win32")
    blocking(monkeypatch, 3)
    files.write_text(tmp_path / "a.txt", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"]


def test_a_rename_that_stays_blocked_keeps_the_old_file(tmp_path, monkeypatch, system):
    (path := tmp_path / "a.txt").write_text("old")
    system("win32")
    blocking(monkeypatch, 100)
    with pytest.raises(TrainerError, match="Access is denied"):
        files.write_text(path, "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(("name", "mode"), [("win32", 0o777), ("linux", 0o700)])
def test_a_new_folder_does_not_lock_out_other_windows_accounts(tmp_path, monkeypatch, system, name, mode):
    made, mkdir = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode: (made.append(mode), mkdir(path, mode)))
    system(name)
    files.write_text(tmp_path / "new" / "a.txt", "new")
    assert made == [mode]


def test_a_device_name_is_refused_on_windows(tmp_path, system):
    system("win32")
    with pytest.raises(TrainerError, match="Windows does not allow"):
        files.write_text(tmp_path / "aux.toml", "new")
