"""Saved work refers to a large table's file, and pins how that file was understood."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from linreg_core.base.progress import Progress
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files.dataclass_json import Malformed
from linreg_core.tables.loading import load_table, time_stamp
from linreg_core.tables.table import Column, ReadOptions, Table, column_index


class BrokenLink(InputError):
    """The table that saved work refers to has changed or is missing. Another can take its place."""

    def __init__(self, message: str, changed: Path | None) -> None:
        super().__init__(message)
        self.changed = changed  # the table's file, if it is still there


@dataclass(frozen=True)
class Link:
    path: str
    sha256: str
    options: ReadOptions  # as understood, so that a later reader has nothing to guess
    rows: int | None  # edits and the split go by row number
    renames: tuple[tuple[str, str], ...] = ()


def link_to(table: Table, used: list[Column], path: Path, progress: Progress) -> Link | None:
    """None where the data could not be found again: it was pasted, has changed, or is on another drive."""
    if table.path is None or table.modified is None or table.modified != time_stamp(table.path):
        return None
    try:
        relative = Path(os.path.relpath(table.path.resolve(), path.resolve().parent))
        checksum = _checksum(table.path, progress)
    except (ValueError, OSError):
        return None
    names = [column.file_name or column.name for column in table.columns]
    # Other columns' types can decide which rows are totals. They go by number, which gives no name away.
    places = {column_index(names, reference): kind for reference, kind in table.options.column_types}
    types = (
        *((f"#{place + 1}", kind) for place, kind in places.items() if table.columns[place] not in used),
        *((column.file_name or column.name, column.kind) for column in used),
    )
    renames = tuple((column.file_name, column.name) for column in used if column.file_name)
    return Link(
        relative.as_posix(), checksum, replace(table.understood, column_types=types), table.row_count, renames
    )


def follow(link: Link, path: Path, progress: Progress) -> Table:
    if PureWindowsPath(link.path).anchor:
        raise Malformed(tr("its link is not a relative path"))
    data = path.resolve().parent / link.path
    if not data.is_file():
        message = tr(
            "Its data file {path} is missing; put it back, or choose another (--data FILE).", path=link.path
        )
        raise BrokenLink(message, None)
    if not is_linked(link, data, progress):
        message = tr(
            "Its data file {path} has changed since it was saved; restore the original, or choose the new data "
            "or another file (--data FILE).",
            path=link.path,
        )
        raise BrokenLink(message, data)
    return read_linked(link, data, progress)


def is_linked(link: Link, data: Path, progress: Progress) -> bool:
    """Whether this is the very table, wherever it now lies."""
    return data.is_file() and _checksum(data, progress) == link.sha256


def read_substitute(link: Link, data: Path, progress: Progress) -> Table:
    """Another table's layout is found afresh. The link settles only what that table leaves open."""
    with suppress(InputError):
        table = load_table(data, ReadOptions(sheet=link.options.sheet), progress)
        kinds = {column.name: column.kind for column in table.columns if not column.refusal}
        if kinds.items() >= set(link.options.column_types):
            return table.renamed(link.renames)
    return load_table(data, replace(link.options, encoding=None, separator=None), progress).renamed(
        link.renames
    )


def read_linked(link: Link, data: Path, progress: Progress) -> Table:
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
    return table.renamed(link.renames)


def _checksum(path: Path, progress: Progress) -> str:
    digest, size = hashlib.sha256(), path.stat().st_size
    with path.open("rb") as file:
        while chunk := file.read(1 << 22):
            digest.update(chunk)
            progress(file.tell() / max(size, 1))
    return digest.hexdigest()
