"""The supervisor's half of an exchange: admit PCs, take in their results, and publish what has changed."""

import hmac
from collections import defaultdict
from typing import Any

from casino_trainer.classroom import class_keys
from casino_trainer.classroom.class_documents import document, documents
from casino_trainer.classroom.class_folder import (
    PC_PREFIX,
    SUPERVISOR_PREFIX,
    ClassFolder,
    SignedFile,
    newest,
    packed,
    unpacked,
)
from casino_trainer.classroom.class_keys import PcKeys
from casino_trainer.classroom.class_setup import DOOR, admit_pc, class_settings, door_document, note_published
from casino_trainer.classroom.collector import Collector, DueParcel
from casino_trainer.classroom.progress_digest import refresh_digest, refresh_digests
from casino_trainer.log.arrivals import Sender
from casino_trainer.log.class_role import BOARD, RECEIPTS
from casino_trainer.log.erasure import tombstones
from casino_trainer.log.parcels import Receipt
from casino_trainer.log.seals import digest
from casino_trainer.log.store import Log

STATUS, RECEIPTS_DOCUMENT = "status", "receipts"
_SWEPT = "class_swept"  # the erasures that have reached the folder
_DIGESTS_EVERY = 60  # seconds, for those who practise on this PC itself


class SupervisorSide:
    def __init__(self, folder: ClassFolder, keys: PcKeys) -> None:
        self._folder, self._keys = folder, keys
        self._collector = Collector(folder, keys)
        self._digested_at = float("-inf")

    def exchange(self, log: Log, *, live: bool) -> int:
        """Gives the number of answers that were new."""
        files = self._folder.look(SUPERVISOR_PREFIX, PC_PREFIX)
        by_pc = defaultdict(list)
        for file in files:
            by_pc[file.signer].append(file)
        own = by_pc.pop(self._keys.id, [])
        due, settings = list[DueParcel](), class_settings(log)
        board, receipts = log.setting(BOARD) or {}, log.setting(RECEIPTS) or {}
        reported = dict(board)
        for pc_id, theirs in by_pc.items():
            if pc_id not in settings["pcs"] and not self._admits(log, pc_id, theirs):
                continue
            if pc_id not in settings["pcs"]:
                settings = class_settings(log)
            status = newest(theirs, pc_id).get(STATUS)
            if status and status.serial > board.get(pc_id, {}).get("serial", 0):
                with self._folder.refusing(status):
                    said = self._opened(status)
                    heard = {"serial": status.serial, "at": min(status.serial, log.clock())}
                    reported[pc_id] = heard | {"who": str(said["who"])[:32], "doing": str(said["doing"])[:120]}
            sender = Sender(pc_id, settings["pcs"][pc_id]["name"])
            due += self._collector.due(sender, Receipt(*receipts.get(pc_id, ())), theirs)
        if reported != board:
            log.set_setting(BOARD, reported)
        received, heard_from = self._collector.take_in(log, due)
        self._digest(log, heard_from, live)
        self._publish(log, own)
        return received

    def _admits(self, log: Log, pc_id: str, files: list[SignedFile]) -> bool:
        settings, status = class_settings(log), newest(files, pc_id).get(STATUS)
        for file in files:
            due = class_keys.ticket(settings["secret"], file.header["signer"])
            if pc_id in settings["removed"]:
                self._folder.refuse(file.path, "is from a PC that was removed from the class")
                self._folder.remove(file.path)
            elif not hmac.compare_digest(str(file.header.get("ticket")).encode(errors="replace"), due.encode()):
                self._folder.refuse(file.path, "is from a PC that has not joined with the present code")
            elif file is status:
                with self._folder.refusing(file):
                    said = self._opened(file)
                    class_keys.seal_for(said["box"], b"")  # a key that is no key would stop the door being written
                    admit_pc(log, pc_id, said["pc"], said["box"])
                    return True
        return False

    def _opened(self, file: SignedFile) -> Any:
        return unpacked(self._keys.unseal(file.body()))

    def _digest(self, log: Log, heard_from: set[str], live: bool) -> None:
        if not 0 <= log.clock() - self._digested_at < _DIGESTS_EVERY:
            self._digested_at = log.clock()
            refresh_digests(log, settled_only=live)
        elif heard_from:
            for person in {person for row_id, person in log.people().items() if row_id in heard_from}:
                if not person.archived:
                    refresh_digest(log, person.id, settled_only=live)

    def _publish(self, log: Log, own: list[SignedFile]) -> None:
        """A file that is missing, damaged or out of date is written again. Copies of any other name are deleted."""
        folder, keys = self._folder, self._keys
        with log.reading():
            settings, erased = class_settings(log), tombstones(log)
            wanted = {DOOR: door_document(log, keys), **documents(log)}
            wanted[RECEIPTS_DOCUMENT] = document(log.setting(RECEIPTS) or {})
        key, present = keys.class_key(settings["secret"]), {file.path: file for file in own}
        latest = max([settings.get("published_at", 0), *(file.serial for file in own)])
        serial, noted = log.after(latest), False
        for name, (version, contents) in wanted.items():
            header = {"key": class_keys.key_name(key), "version": class_keys.derived(key, version).hex()[:32]}
            file = present.pop(folder.place(keys.id, name), None)
            if file is None or file.name != name or not header.items() <= file.header.items():
                if not noted:  # first, so that no serial is used twice, whatever becomes of the files or the clock
                    note_published(log, serial)
                    noted = True
                body = contents() if name == DOOR else class_keys.lock(key, packed(contents()))
                folder.write(keys, name, header | {"serial": serial}, body)
        for path in present:
            folder.remove(path)
        if erased and log.setting(_SWEPT) != digest(erased):
            # Each PC writes again whatever is still wanted of its own, less those who were erased.
            current = frozenset(folder.place(keys.id, name) for name in wanted)
            for place in (folder.own_folder(keys.id), *map(folder.own_folder, settings["pcs"])):
                folder.clear(place, current)
            log.set_setting(_SWEPT, digest(erased))
