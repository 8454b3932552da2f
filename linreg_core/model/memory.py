"""Refuses an array that cannot fit, before any time is spent on filling it."""

import numpy as np

from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError

GIGABYTE = 1024**3
MOST_BYTES = 8 * GIGABYTE
SMALL_BYTES = GIGABYTE // 16  # not worth asking the system about
SPARE_BYTES = GIGABYTE // 4  # for the work that is done with the array

ROWS_IN_MEMORY = N_(
    "Stochastic and mini-batch descent hold all {rows:,} rows of {columns:,} numbers in memory. {shortage} "
    "Use the batch or exact solver, or fewer rows, features or categories."
)


def check_room(rows: int, columns: int, refusal: str = ROWS_IN_MEMORY) -> None:
    size = 8 * rows * columns
    if size > MOST_BYTES:
        shortage = N_("That takes {gigabytes:.1f} GB, and the limit is {limit} GB.")
    elif size > SMALL_BYTES and not _is_free(size + SPARE_BYTES):
        shortage = N_("That takes {gigabytes:.1f} GB, and there is not enough free memory.")
    else:
        return
    shortage = tr(shortage, gigabytes=size / GIGABYTE, limit=MOST_BYTES // GIGABYTE)
    raise InputError(tr(refusal, rows=rows, columns=columns, shortage=shortage))


def _is_free(size: int) -> bool:
    import psutil

    try:
        np.empty(size, np.uint8)  # never touched, so it costs nothing, but it meets any cap on the process
    except MemoryError:
        return False
    return size <= psutil.virtual_memory().available
