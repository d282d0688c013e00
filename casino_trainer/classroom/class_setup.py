"""Creating a class, joining one, removing a PC, changing the code, and taking over on a new supervisor's PC."""

import json
import platform
from base64 import b64decode, b64encode
from pathlib import Path
from typing import Any, NamedTuple

from casino_trainer.classroom import class_keys
from casino_trainer.classroom.class_documents import EXAMS, HOUSE, ROSTER, SET_WORK, Document, take_document
from casino_trainer.classroom.class_folder import (
    GARBLED,
    SUPERVISOR_PREFIX,
    BadFileError,
    ClassFolder,
    SignedFile,
    newest,
    unpacked,
)
from casino_trainer.classroom.class_keys import PcKeys, derived, kept_keys, lock, unlock
from casino_trainer.core.errors import InputError, TrainerError
from casino_trainer.log import pins
from casino_trainer.log.audit_trail import note_event
from casino_trainer.log.class_role import BOARD, CLASS, KNOWN, RECEIPTS, TAKEN, class_role, refuse_on_member
from casino_trainer.log.codes import new_code
from casino_trainer.log.erasure import all_rows, finish_erasing
from casino_trainer.log.guests import is_guest
from casino_trainer.log.history import PROGRESS
from casino_trainer.log.roster import clean_text
from casino_trainer.log.seals import digest
from casino_trainer.log.store import Log

DOOR = "door"
MAX_NAME_LENGTH = 60

type Settings = dict[str, Any]


class ClassCodes(NamedTuple):
    join_code: str
    recovery_code: str


class KeyMissingError(TrainerError):
    """The log is in a class, but this PC does not have its key."""


def create_class(log: Log, name: str, folder: Path) -> ClassCodes:
    """The first exchange, which must follow, lets PCs join."""
    if not (name := clean_text(name, "A class's name", MAX_NAME_LENGTH)):
        raise InputError("A class needs a name.")
    if class_role(log):
        raise InputError(f"This log is in the class {log.setting(CLASS)['name']} already.")
    if not pins.has_supervisor_pin(log):
        raise InputError("A class needs the supervisor's PIN. Set it first, in the window or with `pin set`.")
    folder, keys = folder.absolute(), PcKeys()
    if any(folder.glob(f"{SUPERVISOR_PREFIX}*/*")):
        raise InputError(f"{folder} holds another class. Choose a folder of its own for this one.")
    try:
        ClassFolder(folder, keys.id).own_folder(keys.id).mkdir(parents=True)
    except OSError as error:
        raise InputError(f"{folder} cannot be written: {error.strerror}.") from error
    keys.keep(log)
    secret = new_code(class_keys.SECRET_LETTERS)
    settings = {"role": "supervisor", "name": name, "folder": str(folder), "class": keys.id, "pc": keys.id}
    with log.writing():
        log.set_setting(CLASS, settings | {"secret": secret, "pcs": {}, "removed": []})
        log.set_setting(RECEIPTS, {})
        note_event(log, "Class", f"Created the class {name}.")
        return ClassCodes(class_keys.join_code(secret, keys.id), new_recovery_code(log))


def new_recovery_code(log: Log) -> str:
    """It takes the place of the last. Backups made before now still answer to that one."""
    with log.writing():
        keys = keys_of(log) if class_role(log) == "supervisor" else None
        code = pins.issue_recovery_code(log)
        if keys:
            _update(log, spare_key=lock(_recovery_key(code), keys.seed).hex())
    return code


def current_join_code(log: Log) -> str:
    settings = _supervised(log)
    return class_keys.join_code(settings["secret"], settings["class"])


def change_join_code(log: Log) -> str:
    """The class's key changes with it. PCs that have joined carry on, with nothing to do."""
    with log.writing():
        _supervised(log)
        _update(log, secret=new_code(class_keys.SECRET_LETTERS))
        note_event(log, "Class", "Changed the join code.")
        return current_join_code(log)


def remove_pc(log: Log, pc_id: str) -> str:
    """It reads nothing new, and nothing more is taken from it. It knows the join code, so this gives another."""
    with log.writing():
        settings = _supervised(log)
        if (pc := settings["pcs"].pop(pc_id, None)) is None:
            raise InputError("That PC is not in the class.")
        _update(log, pcs=settings["pcs"], removed=[*settings["removed"], pc_id])
        note_event(log, "Class", f"Removed the PC {pc['name']}.")
        return change_join_code(log)


def admit_pc(log: Log, pc_id: str, name: str, box: str) -> None:
    """PCs of one name, as after a reinstallation, are told apart by a number."""
    with log.writing():
        pcs, name = _supervised(log)["pcs"], clean_text(name, "A PC's name", MAX_NAME_LENGTH)
        taken = {pc["name"] for pc in pcs.values()}
        name = next(
            each for each in (name, *(f"{name} ({n})" for n in range(2, len(pcs) + 3))) if each not in taken
        )
        _update(log, pcs=pcs | {pc_id: {"name": name, "box": box}})
        note_event(log, "Class", f"The PC {name} joined.")


def move_folder(log: Log, folder: Path) -> None:
    """Say where the class folder is now, as when a stick gets another letter."""
    settings, folder = class_settings(log), folder.absolute()
    if not folder.is_dir():
        raise InputError(f"There is no folder at {folder}.")
    if settings["role"] == "member":
        _door(ClassFolder(folder, settings["class"]))
    _update(log, folder=str(folder))


def join_class(log: Log, folder: Path, code: str, pc_name: str = "") -> str:
    """Gives the class's name. The log keeps all that it holds, but its trainees' PINs now come from the class."""
    (secret, class_id), before = class_keys.read_join_code(code), log.setting(CLASS) or {}
    pc_name = clean_text(pc_name or platform.node()[:MAX_NAME_LENGTH], "A PC's name", MAX_NAME_LENGTH) or "PC"
    if before.get("role") == "supervisor":
        raise InputError(f"This is the supervisor's log of the class {before['name']}. Join from another PC.")
    if before and before["class"] != class_id:  # or a trainee could send its answers to a class of their own
        raise InputError(
            f"This PC is in {before['name']}, and that code is not for it. To join another class, have the"
            f" supervisor remove this PC first. If that class is gone, move {log.path} away and start afresh."
        )
    folder = folder.absolute()
    door = _door(ClassFolder(folder, class_id))
    try:
        contents = json.loads(door.body())
        welcome = json.loads(unlock(derived(secret, DOOR), b64decode(contents["by_code"])))
    except (BadFileError, OSError, *GARBLED) as error:
        raise InputError("That code is mistyped, or has been changed. Ask your supervisor for the code.") from error
    has_people = bool(log.value("SELECT 1 FROM trainees LIMIT 1"))
    if log.is_sample != welcome["sample"] and (has_people if welcome["sample"] else not welcome["empty"]):
        raise InputError("One of this log and that class is a sample, and the other is real. They cannot be mixed.")
    stays = before.get("class") == class_id and before["pc"] not in contents["removed"]
    keys = (kept_keys(log, before["pc"]) if stays else None) or PcKeys()
    keys.keep(log)
    settings = {"role": "member", "name": welcome["name"], "folder": str(folder), "class": class_id, "pc": keys.id}
    settings |= {"pc_name": pc_name, "ticket": class_keys.ticket(secret, keys.signer)}
    with log.writing() as db:
        if welcome["sample"]:
            log.set_setting("sample", True)
        if keys.id != before.get("pc"):
            db.execute("DELETE FROM posted")
            log.set_setting(TAKEN, {})
            log.set_setting(RECEIPTS, {})
            log.set_setting(KNOWN, [row.id for row in all_rows(log) if not is_guest(log, row.id)])
            log.put_trainees(row._replace(pin="", pin_at=0.0).sealed() for row in all_rows(log))
        log.set_setting(
            CLASS, settings | {"key": welcome["key"], "supervisor_box": welcome["box"], "door": door.serial}
        )
        note_event(log, "Class", f"Joined the class {welcome['name']}.")
    return str(welcome["name"])


def leave_class(log: Log, why: str) -> None:
    """The log stands alone again, with all the answers that it holds."""
    settings = class_settings(log)
    with log.writing() as db:
        db.execute("DELETE FROM entries WHERE kind = ?", (PROGRESS,))
        for name in (CLASS, BOARD):
            log.set_setting(name, None)
        note_event(log, "Class", f"Left the class {settings['name']}: {why}.")
    class_keys.key_file(log, settings["pc"]).unlink(missing_ok=True)


def needs_taking_over(path: Path) -> bool:
    """Whether this is a supervisor's log on a PC that lacks its key."""
    with Log.read(path) as log:
        return class_role(log) == "supervisor" and not kept_keys(log, log.setting(CLASS)["pc"])


def take_over(log: Log, recovery_code: str, folder: Path | None = None) -> None:
    """Make this the supervisor's PC, once a backup of the lost one has been restored on it.

    What was set since the backup comes back from the folder, and the PCs send their results again.
    """
    settings = _supervised(log)
    code = pins.check_recovery_code(log, recovery_code)
    keys = PcKeys(unlock(_recovery_key(code), bytes.fromhex(settings["spare_key"])))
    place = ClassFolder((folder or Path(settings["folder"])).absolute(), keys.id)
    files = newest(place.look(SUPERVISOR_PREFIX), keys.id)
    with log.writing():
        if door := files.get(DOOR):
            with place.refusing(door):
                _update(
                    log, **json.loads(unlock(derived(keys.seed, DOOR), b64decode(json.loads(door.body())["own"])))
                )
        key = keys.class_key(log.setting(CLASS)["secret"])
        for file in (files[name] for name in (ROSTER, HOUSE, EXAMS, SET_WORK) if name in files):
            if file.serial > settings.get("published_at", 0):
                with place.refusing(file):
                    take_document(log, file.name, unpacked(unlock(key, file.body())), own=True)
        _update(log, folder=str(place.path))
        note_event(log, "Class", "This PC took over as the supervisor's, with the recovery code.")
    keys.keep(log)
    finish_erasing(log)


def door_document(log: Log, keys: PcKeys) -> Document:
    """The class's key: for whoever has the code, and sealed for each PC. Also a copy of the list of PCs."""
    settings = log.setting(CLASS)
    secret, key = settings["secret"], keys.class_key(settings["secret"])
    own = {name: settings[name] for name in ("secret", "pcs", "removed")}
    welcome = {"name": settings["name"], "key": key.hex(), "box": keys.box, "sample": log.is_sample}
    welcome["empty"] = log.is_unused

    def contents() -> bytes:
        boxes = {
            "by_code": lock(derived(secret, DOOR), json.dumps(welcome).encode()),
            "own": lock(derived(keys.seed, DOOR), json.dumps(own).encode()),
            **{pc_id: class_keys.seal_for(pc["box"], key) for pc_id, pc in own["pcs"].items()},
        }
        return json.dumps(
            {name: b64encode(box).decode() for name, box in boxes.items()} | {"removed": own["removed"]}
        ).encode()

    return Document(digest(own, welcome), contents)


def class_settings(log: Log) -> Settings:
    if not (settings := log.setting(CLASS)):
        raise InputError("This log is in no class. Create one, or join one with its folder and its code.")
    return dict(settings)


def keys_of(log: Log) -> PcKeys:
    settings = class_settings(log)
    if keys := kept_keys(log, settings["pc"]):
        return keys
    cure = (
        "Join the class again." if settings["role"] == "member" else "Take the class over with the recovery code."
    )
    raise KeyMissingError(f"This PC does not have its key for the class {settings['name']}. {cure}")


def note_published(log: Log, at: float) -> None:
    _update(log, published_at=at)


def _door(folder: ClassFolder) -> SignedFile:
    if door := newest(folder.look(SUPERVISOR_PREFIX), folder.class_id).get(DOOR):
        return door
    if not any(folder.path.glob(f"{SUPERVISOR_PREFIX}*")):
        raise InputError(f"{folder.path} holds no class. Choose the folder that your supervisor chose.")
    if not folder.own_folder(folder.class_id).is_dir():
        raise InputError(f"That code is not for the class in {folder.path}. Check it and try again.")
    trouble = " ".join(str(each) for each in folder.refusals if DOOR in each.file)
    raise InputError(f"The class in {folder.path} cannot be joined with that code now. {trouble}".strip())


def _supervised(log: Log) -> Settings:
    refuse_on_member(log, "That is done")
    return class_settings(log)


def _update(log: Log, **changes: object) -> None:
    with log.writing():
        log.set_setting(CLASS, class_settings(log) | changes)


def _recovery_key(code: str) -> bytes:
    return derived(code.replace("-", ""), "recovery")
