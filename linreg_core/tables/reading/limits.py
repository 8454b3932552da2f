"""The sizes beyond which a file is refused before memory is spent on it."""

import zipfile
from pathlib import Path

from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError

MAX_BYTES = 2 * 1024**3
MAX_COLUMNS = 2000
TOO_LARGE = N_("The data takes {gigabytes:.1f} GB and the limit is 2 GB; keep fewer rows or columns.")
TOO_LARGE_UNPACKED = N_(
    "Once unpacked, the file takes {gigabytes:.1f} GB and the limit is 2 GB; keep fewer rows or columns."
)


def check_bytes(size: int, refusal: str = TOO_LARGE) -> None:
    if size > MAX_BYTES:
        raise InputError(tr(refusal, gigabytes=size / 1024**3))


def check_zip(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        check_bytes(sum(part.file_size for part in archive.infolist()), TOO_LARGE_UNPACKED)


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise InputError(
            tr(
                "The table has {count:,} columns and the limit is {max_columns:,}; keep fewer columns.",
                count=count,
                max_columns=MAX_COLUMNS,
            )
        )
