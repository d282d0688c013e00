"""How long work reports on itself."""

from collections.abc import Callable

# Told the share done, from 0 to 1, several times a second. It may raise to cancel the work.
Progress = Callable[[float], None]


def unwatched(share: float) -> None:
    """The progress of work that nobody is watching."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a step that takes the whole work from `start` to `end`."""
    return lambda share: progress(start + (end - start) * share)
