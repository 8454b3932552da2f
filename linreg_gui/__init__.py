"""The window and the command line; and, for scripts and notebooks, the pictures of a result."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from linreg_gui.notebook import figure, player, window, write_up

__all__ = ["figure", "player", "window", "write_up"]


def __getattr__(name: str) -> Any:
    """Qt is imported when one of them is first asked for."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from linreg_gui import notebook

    return getattr(notebook, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
