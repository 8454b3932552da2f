"""How long work reports on itself, and how it is stopped."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Progress = Callable[[float], None]
"""Called between short slices of work with the share done, 0 to 1. It cancels by raising Cancelled."""


class Cancelled(Exception):
    """Nobody wants the result any more."""


def unwatched(share: float) -> None:
    """The Progress of work that nobody follows."""


def portion(progress: Progress, index: int, count: int) -> Progress:
    """The Progress of one of `count` equal stages."""
    return lambda share: progress((index + share) / count)


Item = TypeVar("Item")


def watched(items: Iterable[Item], progress: Progress) -> Iterator[Item]:
    """The items, with a chance to cancel every few milliseconds."""
    for index, item in enumerate(items):
        if index % 2048 == 0:
            progress(0)
        yield item
