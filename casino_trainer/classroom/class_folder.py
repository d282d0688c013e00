"""The class folder's files. Each says what it is and who signed it, so its name and its order mean nothing.

    supervisor-ID/   the door, by which PCs join, and a document each for the roster, the house, exams and so on
    pc-ID/           one PC's status, and the parcels of results for which it has no receipt yet

A file is a line that names the format, a signature, a line of JSON that describes it, and a body that is encrypted.
"""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from casino_trainer.classroom.class_keys import PcKeys, print_of
from casino_trainer.core.errors import TrainerError
from casino_trainer.core.files import move

SUFFIX = ".ctc"
SUPERVISOR_PREFIX, PC_PREFIX = "supervisor-", "pc-"
MAX_FILE_BYTES, MAX_UNPACKED_BYTES = 16 << 20, 64 << 20
# What a file that is signed, but is not what it claims to be, can raise in whatever reads it.
GARBLED = (
    CryptoError,
    zlib.error,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
    RecursionError,
)
CUT_SHORT = "is cut short. It will be read once the rest has come"

_MAGIC, _FORMAT = b"casino-trainer class ", b"1\n"
_SIGNATURE_BYTES = 64
_CLUTTER = ("desktop.ini", "thumbs.db")
_FOREIGN, _EDITED = "is not a file of Casino Trainer's", "was changed after it was signed"

type Header = dict[str, Any]


class FolderAwayError(TrainerError):
    """The class folder cannot be reached or written now. Nothing is lost by it."""


class BadFileError(TrainerError):
    """The message follows the file's name."""


class Refusal(NamedTuple):
    file: str  # within the folder
    reason: str

    def __str__(self) -> str:
        return f"{self.file} {self.reason}."


class SignedFile(NamedTuple):
    """A file whose signature holds."""

    path: Path
    signer: str  # that PC's ID
    header: Header

    @property
    def name(self) -> str:
        return str(self.header["name"])

    @property
    def serial(self) -> float:
        """Of two files with one name and signer, the greater is the later."""
        return float(self.header["serial"])

    def body(self) -> bytes:
        header, body = _read(self.path)
        if header != self.header:
            raise BadFileError(CUT_SHORT)  # it has just been replaced
        return body


class ClassFolder:
    """It remembers each file that it has checked, so that looking again costs only what is new."""

    def __init__(self, path: Path, class_id: str) -> None:
        self.path, self.class_id = path, class_id
        self.refusals: list[Refusal] = []  # since the latest `look`
        self._checked: dict[str, tuple[object, SignedFile | str]] = {}

    def own_folder(self, pc_id: str) -> Path:
        return self.path / f"{SUPERVISOR_PREFIX if pc_id == self.class_id else PC_PREFIX}{pc_id[:8].lower()}"

    def place(self, pc_id: str, name: str) -> Path:
        return self.own_folder(pc_id) / f"{name}{SUFFIX}"

    def look(self, *prefixes: str) -> list[SignedFile]:
        """The class's files in the folders whose names start so. Any other file there is refused."""
        self.refusals, checked, found = [], {}, []
        with self._reachable():
            for entry in self._entries(prefixes):
                with suppress(FileNotFoundError):  # its writer has just taken it away
                    status = entry.stat()
                    stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns
                    before = self._checked.get(entry.path)
                    try:
                        checked[entry.path] = (
                            before if before and before[0] == stamp else (stamp, self._check(entry))
                        )
                    except FileNotFoundError:
                        raise
                    except OSError as error:  # a sync tool or a scanner may have it for a moment
                        self.refuse(Path(entry.path), f"cannot be read now: {error.strerror}")
        self._checked = checked
        for path, (_, file) in sorted(checked.items()):
            if isinstance(file, str):
                self.refuse(Path(path), file)
            else:
                found.append(file)
        return found

    def refuse(self, path: Path, reason: str) -> None:
        self.refusals.append(Refusal(path.relative_to(self.path).as_posix(), reason))

    @contextmanager
    def refusing(self, file: SignedFile) -> Iterator[None]:
        """What is wrong with one file stops nothing else."""
        try:
            yield
        except FileNotFoundError:
            pass
        except BadFileError as error:
            self.refuse(file.path, str(error))
        except OSError as error:
            self.refuse(file.path, f"cannot be read now: {error.strerror}")
        except GARBLED:
            self.refuse(file.path, "is signed, but what it holds cannot be read")

    def write(self, keys: PcKeys, name: str, header: Header, body: bytes) -> None:
        """With the folder's usual permissions, since other accounts must read it."""
        header = {"class": self.class_id, "signer": keys.signer, "name": name, "size": len(body), **header}
        path, signed = self.place(keys.id, name), keys.signing.sign(json.dumps(header).encode() + b"\n" + body)
        with self._reachable():
            path.parent.mkdir(exist_ok=True)
            scratch = path.with_name(".writing.part")  # one name, so that a crash leaves no heap of them
            scratch.write_bytes(_MAGIC + _FORMAT + bytes(signed))
            move(scratch, path)

    def remove(self, path: Path) -> None:
        with suppress(OSError):  # one that is open elsewhere goes next time
            path.unlink()

    def clear(self, folder: Path, keep: frozenset[Path] = frozenset()) -> None:
        with suppress(OSError):
            for path in set(folder.iterdir()) - keep:
                if not path.is_dir() and is_class_file(path):
                    self.remove(path)

    def _entries(self, prefixes: tuple[str, ...]) -> Iterator[os.DirEntry[str]]:
        for entry in _listed(self.path):
            if entry.is_file() and entry.name.endswith(SUFFIX):
                yield entry
            elif entry.is_dir() and entry.name.startswith(prefixes):
                with suppress(FileNotFoundError):
                    yield from (inner for inner in _listed(entry.path) if inner.is_file())

    def _check(self, entry: os.DirEntry[str]) -> SignedFile | str:
        try:
            header, _ = _read(Path(entry.path))
        except BadFileError as error:
            return str(error)
        if header["class"] != self.class_id:
            return "belongs to another class"
        return SignedFile(Path(entry.path), print_of(header["signer"]), header)

    @contextmanager
    def _reachable(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise FolderAwayError(f"The class folder {self.path} cannot be used: {error.strerror}.") from error


def is_class_file(path: Path) -> bool:
    """Whatever else someone has put in the folder is never deleted."""
    with path.open("rb") as file:
        return _MAGIC.startswith(file.read(len(_MAGIC)))


def newest(files: list[SignedFile], signer: str) -> dict[str, SignedFile]:
    """One PC's latest file of each name."""
    return {file.name: file for file in sorted(files, key=lambda file: file.serial) if file.signer == signer}


def packed(data: object) -> bytes:
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 3)


def unpacked(body: bytes) -> Any:
    return json.loads(zlib.decompressobj().decompress(body, MAX_UNPACKED_BYTES))


def _listed(folder: Path | str) -> list[os.DirEntry[str]]:
    """But for what systems and sync tools keep for themselves, and files that are still being written."""
    with os.scandir(folder) as found:
        return [each for each in found if each.name[0] not in ".~" and each.name.lower() not in _CLUTTER]


def _read(path: Path) -> tuple[Header, bytes]:
    with path.open("rb") as file:
        start = file.read(len(_MAGIC + _FORMAT))
        if start != _MAGIC + _FORMAT:
            if (_MAGIC + _FORMAT).startswith(start):
                raise BadFileError(CUT_SHORT)
            raise BadFileError(
                "is from another version of Casino Trainer" if start.startswith(_MAGIC) else _FOREIGN
            )
        if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
            raise BadFileError(f"is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
        signed = file.read()
    line, ended, body = signed[_SIGNATURE_BYTES:].partition(b"\n")
    if not ended:
        raise BadFileError(CUT_SHORT)
    try:
        header = json.loads(line)
        if len(body) < header["size"]:
            raise BadFileError(CUT_SHORT)
        VerifyKey(bytes.fromhex(header["signer"])).verify(signed)
        _ = float(header["serial"]), header["class"], header["name"]
    except GARBLED as error:
        raise BadFileError(_EDITED) from error
    return header, body
