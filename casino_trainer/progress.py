"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[float], None]  # told the share done; it may raise to cancel the work


def unwatched(share: float) -> None:
    """The progress of work that nobody is watching."""
