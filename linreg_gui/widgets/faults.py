"""An exception that escapes from an event handler into Qt can crash the process, so it is reported afterwards."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from PySide6.QtCore import QTimer

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def contained(handler: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    @wraps(handler)
    def guarded(*arguments: Arguments.args, **options: Arguments.kwargs) -> Any:
        try:
            return handler(*arguments, **options)
        except Exception as error:
            details = type(error), error, error.__traceback__
            QTimer.singleShot(0, lambda: sys.excepthook(*details))
            return None

    return guarded
