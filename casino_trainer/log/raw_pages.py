"""Reading rows straight from the pages of a SQLite file, as www.sqlite.org/fileformat.html lays them out.

SQLite finds rows from the top of a tree, so one bad page hides all that hangs below it. Each page of rows can be
read by itself, whatever else is broken.
"""

import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from casino_trainer.core.progress import Progress, unwatched
from casino_trainer.log.connections import wal_of

PAGE = 4096  # every log's; the header that says so may be what is damaged
_TABLE_LEAF = b"\x0d"
_MOST_LOCAL, _LEAST_LOCAL = PAGE - 35, (PAGE - 12) * 32 // 255 - 23  # bytes of a row that stay on its own page
_LONGEST_ROW = 64 << 20
_WAL_HEADER, _FRAME_HEADER = 32, 24
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_UNREADABLE = (IndexError, ValueError, struct.error)


def raw_rows(path: Path, progress: Progress = unwatched) -> Iterator[list[Any]]:
    """The values of every row of every table: those in the file, and then the newer ones in its write-ahead log."""
    newer, pages = _committed_pages(wal_of(path)), path.stat().st_size // PAGE
    with path.open("rb") as file:
        stored = partial(_page, file)
        for number in range(2, pages + 1):  # the first page holds only the schema
            yield from _rows(stored(number), stored)
            if not number % 256:
                progress(number / pages)
        for page in newer.values():
            yield from _rows(page, lambda number: newer.get(number) or stored(number))


def _page(file: BinaryIO, number: int) -> bytes:
    if number < 1:
        raise ValueError("a row's chain of pages ends too soon")
    file.seek((number - 1) * PAGE)
    return file.read(PAGE)


def _committed_pages(wal: Path) -> dict[int, bytes]:
    committed: dict[int, bytes] = {}
    if not wal.exists():
        return committed
    with wal.open("rb") as file:
        salt, pending = file.read(_WAL_HEADER)[16:24], {}
        while len(frame := file.read(_FRAME_HEADER + PAGE)) == _FRAME_HEADER + PAGE:
            if frame[8:16] != salt:  # left from an earlier use of the file
                continue
            number, commits = struct.unpack_from(">II", frame)
            pending[number] = frame[_FRAME_HEADER:]
            if commits:
                committed |= pending
                pending = {}
    return committed


def _rows(page: bytes, page_at: Callable[[int], bytes]) -> Iterator[list[Any]]:
    if not page.startswith(_TABLE_LEAF):
        return
    for cell in range(min(int.from_bytes(page[3:5]), PAGE // 6)):
        with suppress(*_UNREADABLE):
            yield _values(_record(page, int.from_bytes(page[8 + 2 * cell : 10 + 2 * cell]), page_at))


def _record(page: bytes, start: int, page_at: Callable[[int], bytes]) -> bytes:
    size, start = _varint(page, start)
    _, start = _varint(page, start)  # the rowid
    if size <= _MOST_LOCAL:
        return page[start : start + size]
    if size > _LONGEST_ROW:
        raise ValueError("no row is so long")
    local = _LEAST_LOCAL + (size - _LEAST_LOCAL) % (PAGE - 4)
    end = start + (local if local <= _MOST_LOCAL else _LEAST_LOCAL)
    parts, following = [page[start:end]], page[end : end + 4]
    for _ in range(end - start, size, PAGE - 4):
        overflow = page_at(int.from_bytes(following))
        parts.append(overflow[4:])
        following = overflow[:4]
    return b"".join(parts)[:size]


def _values(record: bytes) -> list[Any]:
    header_end, place = _varint(record, 0)
    values: list[Any] = []
    start = header_end
    while place < header_end:
        kind, place = _varint(record, place)
        size = 0
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
        elif kind in _INTEGER_SIZES:
            size = _INTEGER_SIZES[kind]
            values.append(int.from_bytes(record[start : start + size], signed=True))
        elif kind == 7:
            size = 8
            values.append(struct.unpack(">d", record[start : start + size])[0])
        else:
            size = (kind - 12) // 2
            values.append(record[start : start + size].decode() if kind % 2 else record[start : start + size])
        start += size
    if start != len(record):
        raise ValueError("the row's values do not fill it")
    return values


def _varint(data: bytes, start: int) -> tuple[int, int]:
    """A number, and where what follows it starts."""
    number = 0
    for place in range(start, start + 8):
        number = number << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return number, place + 1
    return number << 8 | data[start + 8], start + 9
