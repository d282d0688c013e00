"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[float], None]  # told the share done; it may raise to cancel the work


def unwatched(share: float) -> None:
    """The progress of work that nobody is watching."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a step that takes the whole work from `start` to `end`."""
    return lambda share: progress(start + (end - start) * share)
