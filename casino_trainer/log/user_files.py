"""The user's pay tables and preferences, which travel inside a backup."""

import re

from casino_trainer.core.files import data_folder, replacing
from casino_trainer.log.file import LogFile
from casino_trainer.log.log_errors import LogError

PREFERENCES = "preferences.ini"
# A backup comes from anywhere, so it may name no other place.
_NAME = re.compile(rf"{re.escape(PREFERENCES)}|paytables/[a-z\d_-]+/[^/\\:\0]+\.toml")


def read_user_files() -> dict[str, bytes]:
    """By their names within the data folder."""
    folder, files = data_folder(), {}
    for path in (folder / PREFERENCES, *folder.glob("paytables/*/*.toml")):
        name = path.relative_to(folder).as_posix()
        if _NAME.fullmatch(name) and path.is_file():
            try:
                files[name] = path.read_bytes()
            except OSError as error:
                raise LogError(f"{path} cannot be read for the backup: {error.strerror}.") from error
    return files


def take_user_files(backup: LogFile) -> dict[str, bytes]:
    """Take the files out of a working copy of a backup."""
    with backup.writing() as db:
        files = dict(db.execute("DELETE FROM user_files RETURNING CAST(name AS TEXT), CAST(content AS BLOB)"))
    if stray := next((name for name in files if not _NAME.fullmatch(name)), None):
        raise LogError(f"The backup holds a file that is no pay table or setting: {stray!r}. Nothing was restored.")
    return files


def put_back(files: dict[str, bytes]) -> list[str]:
    """Write those that are missing or differ, and give their names. The user's other files stay."""
    present = read_user_files()
    changed = sorted(name for name, content in files.items() if present.get(name) != content)
    for name in changed:
        with replacing(data_folder() / name) as scratch:
            scratch.write_bytes(files[name])
    return changed
