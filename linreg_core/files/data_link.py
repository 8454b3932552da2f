"""Saved work refers to a large table's file, and pins how that file was understood."""

import hashlib
import os
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files.dataclass_json import Malformed
from linreg_core.tables.loading import load_table, time_stamp
from linreg_core.tables.table import Column, ReadOptions, Table


@dataclass(frozen=True)
class Link:
    path: str
    sha256: str
    options: ReadOptions  # as understood, so that a later reader has nothing to guess
    rows: int | None  # edits and the split go by row number


def link_to(table: Table, used: list[Column], path: Path, progress: Progress) -> Link | None:
    """None where the data could not be found again: it was pasted, has changed, or is on another drive."""
    if table.path is None or table.modified is None or table.modified != time_stamp(table.path):
        return None
    try:
        relative = Path(os.path.relpath(table.path.resolve(), path.resolve().parent))
        checksum = _checksum(table.path, progress)
    except (ValueError, OSError):
        return None
    types = tuple((column.name, column.kind) for column in used)
    return Link(relative.as_posix(), checksum, replace(table.understood, column_types=types), table.row_count)


def follow(link: Link, path: Path, progress: Progress) -> Table:
    if PureWindowsPath(link.path).anchor:
        raise Malformed(tr("its link is not a relative path"))
    data = path.resolve().parent / link.path
    if not data.is_file():
        raise InputError(tr("Its data file {path} is missing; put it back in that place.", path=link.path))
    if _checksum(data, progress) != link.sha256:
        raise InputError(
            tr("Its data file {path} has changed since it was saved; restore the original.", path=link.path)
        )
    table = load_table(data, link.options, progress)
    if link.rows not in (None, table.row_count):
        raise InputError(
            tr(
                "Its data file {file} now gives {rows:,} rows, not {saved:,}; open it with the release that saved it.",
                file=link.path,
                rows=table.row_count,
                saved=link.rows,
            )
        )
    return table


def _checksum(path: Path, progress: Progress) -> str:
    digest, size = hashlib.sha256(), path.stat().st_size
    with path.open("rb") as file:
        while chunk := file.read(1 << 22):
            digest.update(chunk)
            progress(file.tell() / max(size, 1))
    return digest.hexdigest()
