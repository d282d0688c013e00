"""Processes that share out long work."""

from signal import SIG_IGN, SIGINT, signal
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from multiprocessing.pool import Pool


def worker_pool(processes: int) -> Pool:
    """Spawned, since forking would copy Qt's threads. Ctrl+C is left to the parent, which ends them."""
    from multiprocessing import get_context  # not needed at launch

    return get_context("spawn").Pool(processes, signal, (SIGINT, SIG_IGN))
