"""The kinds of array that solvers pass around, and keeping them for the next process."""

from collections.abc import Callable, Iterable
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray

from casino_trainer.analyzer.cache import remembered
from casino_trainer.engine.paytable import PayTable

Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]


def remembered_arrays(kind: str, table: PayTable, work: Callable[[], Iterable[NDArray[Any]]]) -> list[NDArray[Any]]:
    """What `work` gives, through the cache, so that one process prepares what another needs at once."""

    def packed() -> bytes:
        np.savez(content := BytesIO(), *work())
        return content.getvalue()

    return list(np.load(BytesIO(remembered(kind, table, packed))).values())
