"""The sizes beyond which a file is refused before memory is spent on it."""

from linreg_core.errors import InputError

MAX_BYTES = 2 * 1024**3
MAX_COLUMNS = 2000


def check_bytes(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{what} takes {size / 1024**3:.1f} GB and the limit is 2 GB; keep fewer rows or columns."
        )


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise InputError(
            f"The table has {count:,} columns and the limit is {MAX_COLUMNS:,}; keep fewer columns."
        )
