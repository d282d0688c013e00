"""A class PC's half of an exchange: take in what the supervisor has published, and send what is new."""

import json
from base64 import b64decode
from pathlib import Path
from typing import NamedTuple

from casino_trainer.classroom import class_keys
from casino_trainer.classroom.class_documents import ROSTER, take_document
from casino_trainer.classroom.class_folder import (
    SUPERVISOR_PREFIX,
    BadFileError,
    ClassFolder,
    FolderAwayError,
    SignedFile,
    newest,
    packed,
    unpacked,
)
from casino_trainer.classroom.class_keys import PcKeys
from casino_trainer.classroom.class_setup import DOOR, class_settings, leave_class
from casino_trainer.classroom.supervisor_side import RECEIPTS_DOCUMENT, STATUS
from casino_trainer.core.errors import InputError, TrainerError
from casino_trainer.log.class_role import CLASS, KNOWN, RECEIPTS, TAKEN
from casino_trainer.log.parcels import Receipt, pack_parcel, post_news, token_of, unreceipted
from casino_trainer.log.store import Log

HEARTBEAT = 30  # seconds between reports that nothing has changed


class Presence(NamedTuple):
    """What the board says of a PC."""

    who: str = ""  # a trainee's ID
    doing: str = ""


class ShutOutError(TrainerError):
    """The supervisor has removed this PC, or changed the code before hearing from it."""


class MemberSide:
    def __init__(self, folder: ClassFolder, keys: PcKeys) -> None:
        self._folder, self._keys = folder, keys
        self._said: Presence | None = None

    def exchange(self, log: Log, presence: Presence, *, live: bool) -> tuple[int, list[str]]:
        """Gives the number of answers sent, and the names of the documents that were new."""
        folder, keys = self._folder, self._keys
        files = folder.look(SUPERVISOR_PREFIX, folder.own_folder(keys.id).name)
        if not folder.own_folder(folder.class_id).is_dir():
            raise FolderAwayError(f"The class is not in {folder.path} now.")
        for file in files:
            if file.signer not in (keys.id, folder.class_id):
                folder.refuse(file.path, "is not signed by the supervisor")
        taken = self._take(log, newest(files, folder.class_id))
        own = {file.path: file for file in files if file.signer == keys.id}
        self._report(log, presence, own.pop(folder.place(keys.id, STATUS), None))
        return self._send(log, own, live=live, afresh=ROSTER in taken and bool(log.setting("erasing"))), taken

    def _take(self, log: Log, files: dict[str, SignedFile]) -> list[str]:
        serials, taken = log.setting(TAKEN) or {}, []
        if (door := files.pop(DOOR, None)) and door.serial > serials.get(DOOR, 0):
            self._read_door(log, door)
        key = bytes.fromhex(class_settings(log)["key"])
        for name, file in sorted(files.items(), key=lambda each: each[0] != ROSTER):
            # One under another key is older than the door, or has come before it.
            if file.serial <= serials.get(name, 0) or file.header["key"] != class_keys.key_name(key):
                continue
            with self._folder.refusing(file):
                contents = unpacked(class_keys.unlock(key, file.body()))
                try:
                    with log.writing():
                        if name == RECEIPTS_DOCUMENT:
                            log.set_setting(RECEIPTS, contents)
                        if take_document(log, name, contents):
                            log.set_setting(TAKEN, log.setting(TAKEN) | {name: file.serial})
                            taken.append(name)
                except InputError as error:
                    raise BadFileError(f"needs a newer version of Casino Trainer: {error}".rstrip(".")) from error
        return taken

    def _read_door(self, log: Log, door: SignedFile) -> None:
        settings, contents = class_settings(log), None
        with self._folder.refusing(door):
            contents = json.loads(door.body())
        if contents is None:
            return
        if self._keys.id in contents["removed"]:
            self._folder.clear(self._folder.own_folder(self._keys.id))
            leave_class(log, "the supervisor removed this PC")
            raise ShutOutError(f"The supervisor has removed this PC from {settings['name']}. It keeps its answers.")
        if sealed := contents.get(self._keys.id):
            settings["key"] = self._keys.unseal(b64decode(sealed)).hex()
        elif door.header["key"] != class_keys.key_name(bytes.fromhex(settings["key"])):
            if door.serial < settings["door"]:
                return
            raise ShutOutError("The join code was changed before the supervisor heard from this PC. Join again.")
        with log.writing():
            log.set_setting(CLASS, class_settings(log) | {"key": settings["key"]})
            log.set_setting(TAKEN, log.setting(TAKEN) | {DOOR: door.serial})

    def _report(self, log: Log, presence: Presence, last: SignedFile | None) -> None:
        settings = class_settings(log)
        fresh = last and last.header["ticket"] == settings["ticket"] and log.clock() - last.serial < HEARTBEAT
        if not (fresh and presence == self._said):
            status = {"pc": settings["pc_name"], "box": self._keys.box, **presence._asdict()}
            self._write(log, STATUS, {"serial": log.after(last.serial if last else 0)}, status)
            self._said = presence

    def _send(self, log: Log, own: dict[Path, SignedFile], *, live: bool, afresh: bool) -> int:
        """Each parcel stays in the folder, whole, until its receipt comes. `afresh` follows an erasure."""
        folder, sent = self._folder, 0
        waiting = unreceipted(log, Receipt(*(log.setting(RECEIPTS) or {}).get(self._keys.id, ())))
        for number in (*waiting, *post_news(log, patient=live and bool(waiting))):
            name, token = f"results-{number:06}", token_of(log, number)
            file = own.pop(folder.place(self._keys.id, name), None)
            if afresh or file is None or file.header.get("token") != token:
                parcel = pack_parcel(log, number, set(log.setting(KNOWN)))
                self._write(
                    log, name, {"serial": number, "token": token, "after": token_of(log, number - 1)}, parcel
                )
                sent += sum(len(answers) for _, answers in parcel["sittings"])
        for file in own.values():
            folder.remove(file.path)
        return sent

    def _write(self, log: Log, name: str, header: dict[str, object], contents: object) -> None:
        settings = class_settings(log)
        body = class_keys.seal_for(settings["supervisor_box"], packed(contents))
        self._folder.write(self._keys, name, header | {"ticket": settings["ticket"]}, body)
