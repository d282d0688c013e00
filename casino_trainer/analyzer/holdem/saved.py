"""Arrays kept in the cache folder, so that one process can prepare what another needs at once."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import numpy as np

from casino_trainer.analyzer.rank_sets import Ints
from casino_trainer.errors import TrainerError
from casino_trainer.files import read_bytes, replacing

_LIMIT = 16 << 20
_SEAL_SIZE = 32


def save(path: Path, arrays: Sequence[Ints]) -> None:
    content = BytesIO()
    np.savez(content, *arrays)
    # A cache that cannot be written only costs time.
    with suppress(TrainerError), replacing(path) as scratch:
        scratch.write_bytes(_seal(path, content.getvalue()) + content.getvalue())


def load(path: Path) -> list[Ints] | None:
    """None if the file is missing, damaged, or was saved under another name."""
    try:
        sealed = read_bytes(path, _LIMIT)
    except TrainerError:
        return None
    seal, content = sealed[:_SEAL_SIZE], sealed[_SEAL_SIZE:]
    return list(np.load(BytesIO(content)).values()) if seal == _seal(path, content) else None


def _seal(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()
