"""Sharing a solver's array work among the cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from casino_trainer.analyzer.solver import cores
from casino_trainer.core.progress import Progress


def in_threads[T](jobs: Sequence[Callable[[], T]], progress: Progress) -> list[T]:
    """The jobs' results, in order. Threads will do, as NumPy lets go of the interpreter while it works."""
    pool = ThreadPoolExecutor(cores())
    try:
        results = []
        for future in [pool.submit(job) for job in jobs]:
            results.append(future.result())
            progress(len(results) / len(jobs))
        return results
    finally:
        pool.shutdown(cancel_futures=True)
