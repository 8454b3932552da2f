"""One thing that the user can ask for."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    name: str
    menu: str  # a path of ids in MENUS, such as "file/export"; a leading "|" puts a line above it
    text: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    tip: str = ""
    short: str = ""  # on a button
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None  # None: once there is something open


def always() -> bool:
    return True
