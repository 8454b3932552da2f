"""The .linreg file: versioned JSON with scenes and the columns they use. docs/saved-files.md has the format."""

import hashlib
import json
import math
import os
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from linreg_core.base.progress import Progress, unwatched
from linreg_core.errors import InputError
from linreg_core.files.atomic_write import replacing
from linreg_core.files.dataclass_json import Malformed, decode, encode
from linreg_core.files.document import Document
from linreg_core.model.column_choice import with_columns
from linreg_core.setup.scene import Scene
from linreg_core.tables.loading import load_table, time_stamp
from linreg_core.tables.table import Column, Kind, ReadOptions, Table

SUFFIX = ".linreg"
VERSION = 1
MOST_CELLS_HELD = 200_000
MOST_BYTES = 2 * 10**9


@dataclass(frozen=True)
class _Link:
    path: str
    sha256: str
    options: ReadOptions


def is_saved_work(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save(document: Document, path: Path, progress: Progress = unwatched) -> str | None:
    """Returns a remark if the file refers to its data rather than holds it."""
    table = document.table
    scenes = [
        replace(s, experiment=with_columns(table, s.experiment)) for s in (document.current, *document.scenes)
    ]
    names = {
        name for scene in scenes for name in (scene.experiment.target, *(scene.experiment.features or ()))
    }
    columns = [column for column in table.columns if column.name in names]
    link = _link(table, columns, path, progress) if len(columns) * table.row_count > MOST_CELLS_HELD else None
    content = {
        "format": "linreg",
        "version": VERSION,
        "title": document.title,
        "current": encode(scenes[0]),
        "scenes": encode(tuple(scenes[1:])),
        "shown": document.shown,
        "data": {
            "name": table.name,
            **({"link": encode(link)} if link else {"columns": [*map(_held, columns)]}),
        },
    }
    with replacing(path, table) as draft:
        draft.write_text(json.dumps(content, allow_nan=False) + "\n", encoding="utf-8")
    if link is None:
        return None
    return f"The data is too large to hold, so the file refers to {link.path}. Keep the two together."


def load(path: Path, progress: Progress = unwatched) -> Document:
    try:
        content = _read(path)
        data = content["data"]
        name = decode(str, data["name"], "the data's name")
        if "link" in data:
            table = _follow(decode(_Link, data["link"], "the link"), path, progress)
        else:
            table = _table(name, [_restored(entry) for entry in data["columns"]])
        return Document(
            table=replace(table, name=name),
            current=decode(Scene, content["current"], "the current scene"),
            scenes=decode(tuple[Scene, ...], content["scenes"], "a scene"),
            shown=decode(int, content["shown"], "the scene shown"),
            title=decode(str, content["title"], "the title"),
            path=path.absolute(),
        )
    except InputError as error:
        raise InputError(f"{path.name} cannot be opened. {error}") from error
    except OSError as error:
        raise InputError(
            f"{path.name} cannot be opened: {str(error.strerror).lower()}; check its name."
        ) from error
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        cause = str(error) if isinstance(error, Malformed) else "it is incomplete or not saved work"
        raise InputError(f"{path.name} is damaged ({cause}); open another copy.") from error


def _read(path: Path) -> Any:
    if path.stat().st_size > MOST_BYTES:
        raise InputError("It is larger than the limit of 2 GB.")
    content = json.loads(path.read_bytes())
    if content["format"] != "linreg" or content["version"] < 1:
        raise Malformed("it is not saved work")
    if content["version"] > VERSION:
        raise InputError(f"It was saved by a newer linreg (format {content['version']}); upgrade to open it.")
    return content


def _held(column: Column) -> dict[str, Any]:
    values = [v if math.isfinite(v) else None if math.isnan(v) else str(v) for v in column.values.tolist()]
    unreadable = {str(row): text for row, text in column.unreadable.items()}
    return {
        "name": column.name,
        "kind": column.kind,
        "levels": [*column.levels],
        "unreadable": unreadable,
        "values": values,
    }


def _restored(entry: dict[str, Any]) -> Column:
    column = Column(
        name=decode(str, entry["name"], "a column's name"),
        values=np.array(entry["values"], float),
        kind=decode(Kind, entry["kind"], "a column's kind"),
        levels=decode(tuple[str, ...], entry["levels"], "a column's levels"),
        unreadable={int(row): decode(str, text, "a cell") for row, text in entry["unreadable"].items()},
    )
    known = column.values[~np.isnan(column.values)]
    valid = np.isin(known, range(len(column.levels))) if column.kind == "text" else np.abs(known) < 1e7
    if column.values.ndim != 1 or (column.kind != "number" and not valid.all()):
        raise Malformed(f"the values of “{column.name}” are not of its kind")
    return column


def _table(name: str, columns: list[Column]) -> Table:
    if len({len(column.values) for column in columns}) != 1:
        raise Malformed("its columns are missing or differ in length")
    return Table(name, tuple(columns))


def _link(table: Table, used: list[Column], path: Path, progress: Progress) -> _Link | None:
    """None where the data could not be found again: it was pasted, has changed, or is on another drive."""
    if table.path is None or table.modified is None or table.modified != time_stamp(table.path):
        return None
    try:
        relative = Path(os.path.relpath(table.path.resolve(), path.resolve().parent))
        checksum = _checksum(table.path, progress)
    except (ValueError, OSError):
        return None
    types = tuple(entry for entry in table.options.column_types if table.find(entry[0]) in used)
    return _Link(relative.as_posix(), checksum, replace(table.options, column_types=types))


def _follow(link: _Link, path: Path, progress: Progress) -> Table:
    if PureWindowsPath(link.path).anchor:
        raise Malformed("its link is not a relative path")
    data = path.resolve().parent / link.path
    if not data.is_file():
        raise InputError(f"Its data file {link.path} is missing; put it back in that place.")
    if _checksum(data, progress) != link.sha256:
        raise InputError(f"Its data file {link.path} has changed since it was saved; restore the original.")
    return load_table(data, link.options, progress)


def _checksum(path: Path, progress: Progress) -> str:
    digest, size = hashlib.sha256(), path.stat().st_size
    with path.open("rb") as file:
        while chunk := file.read(1 << 22):
            digest.update(chunk)
            progress(file.tell() / max(size, 1))
    return digest.hexdigest()
