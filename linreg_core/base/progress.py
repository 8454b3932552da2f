"""How long work reports on itself, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called between short slices of work with the share done, 0 to 1. It cancels by raising Cancelled."""


class Cancelled(Exception):
    """Nobody wants the result any more."""


def unwatched(share: float) -> None:
    """The Progress of work that nobody follows."""


def portion(progress: Progress, index: int, count: int) -> Progress:
    """The Progress of one of `count` equal stages."""
    return lambda share: progress((index + share) / count)
