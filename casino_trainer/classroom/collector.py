"""Taking in the parcels of results that are due, in order. A backlog is regraded on several cores."""

import struct
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import batched
from typing import NamedTuple

from casino_trainer.analyzer.solver import cores
from casino_trainer.classroom.class_folder import BadFileError, ClassFolder, SignedFile, unpacked
from casino_trainer.classroom.class_keys import PcKeys
from casino_trainer.core.workers import worker_pool
from casino_trainer.log.arrivals import Arrival, ParcelError, Sender
from casino_trainer.log.class_role import RECEIPTS
from casino_trainer.log.log_errors import DamagedLogError
from casino_trainer.log.parcels import Receipt
from casino_trainer.log.store import Log

BACKLOG_BYTES = 400_000  # some thousands of answers, which repay starting other processes
_GRADED_AHEAD = 64


class DueParcel(NamedTuple):
    sender: Sender
    after: Receipt
    file: SignedFile

    @property
    def receipt(self) -> Receipt:
        return Receipt(self.after.parcel + 1, str(self.file.header.get("token")))


class Collector:
    def __init__(self, folder: ClassFolder, keys: PcKeys) -> None:
        self._folder, self._keys = folder, keys
        self._failed: set[Receipt] = set()

    def due(self, sender: Sender, receipt: Receipt, files: Sequence[SignedFile]) -> Iterator[DueParcel]:
        """A parcel that is late, or was refused, holds up those behind it, from that PC alone."""
        following = {(file.serial, str(file.header.get("after"))): file for file in files}
        while file := following.get((receipt.parcel + 1, receipt.token)):
            yield (parcel := DueParcel(sender, receipt, file))
            if (receipt := parcel.receipt) in self._failed:
                return

    def take_in(self, log: Log, due: Sequence[DueParcel]) -> tuple[int, set[str]]:
        """Gives the number of answers that were new, and the row IDs of those who were heard from."""
        received, heard_from = 0, set[str]()
        for parcel, arrival in self._graded(due):
            self._failed.add(parcel.receipt)
            with self._folder.refusing(parcel.file):
                try:
                    if isinstance(arrival, Exception):
                        raise arrival
                    received += _enter(log, parcel, arrival)
                except ParcelError as error:
                    raise BadFileError(str(error)) from error
                except (struct.error, DamagedLogError) as error:
                    raise BadFileError("holds a row that this log cannot take. Verify both PCs' logs") from error
                heard_from |= arrival.trainee_ids
                self._failed.remove(parcel.receipt)
        return received, heard_from

    def _graded(self, due: Sequence[DueParcel]) -> Iterator[tuple[DueParcel, Arrival | Exception]]:
        grade, processes = partial(_grade, self._keys.seed), min(cores(), len(due))
        if processes < 2 or sum(parcel.file.header["size"] for parcel in due) < BACKLOG_BYTES:
            yield from zip(due, map(grade, due), strict=True)
            return
        with worker_pool(processes) as pool:
            for batch in batched(due, _GRADED_AHEAD, strict=False):  # so that a long history is never all in memory
                yield from zip(batch, pool.imap(grade, batch), strict=True)


def _grade(seed: bytes, parcel: DueParcel) -> Arrival | Exception:
    """An error is given back, to be raised in its parcel's turn."""
    try:
        return Arrival(unpacked(PcKeys(seed).unseal(parcel.file.body())), parcel.sender)
    except Exception as error:
        return error


def _enter(log: Log, parcel: DueParcel, arrival: Arrival) -> int:
    with log.writing():
        receipts = log.setting(RECEIPTS) or {}
        if Receipt(*receipts.get(parcel.sender.id, ())) != parcel.after:  # the one before failed, or this is in
            return 0
        log.set_setting(RECEIPTS, receipts | {parcel.sender.id: parcel.receipt})
        return arrival.enter(log)
