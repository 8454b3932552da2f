"""The .linreg file: versioned JSON with scenes and the columns they use. docs/saved-files.md has the format."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from linreg_core.base.phrases import listed
from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.translation import in_english, tr, trn
from linreg_core.errors import InputError
from linreg_core.files.atomic_write import replacing
from linreg_core.files.data_link import (
    BrokenLink,
    Link,
    follow,
    is_linked,
    link_to,
    read_linked,
    read_substitute,
)
from linreg_core.files.dataclass_json import Malformed, decode, encode
from linreg_core.files.document import Document
from linreg_core.files.held_columns import as_entries, table_from
from linreg_core.files.upgrades import VERSION, upgraded, upgraded_scene
from linreg_core.model.column_choice import with_columns
from linreg_core.setup.row_set import RowSet
from linreg_core.setup.scene import Scene
from linreg_core.tables.loading import load_table, time_stamp
from linreg_core.tables.synthetic import with_truth
from linreg_core.tables.table import Column, Table
from linreg_core.tables.truth import Truth

SUFFIX = ".linreg"
MOST_CELLS_HELD = 200_000
MOST_BYTES = 2 * 10**9


def is_saved_work(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def saved_columns(document: Document) -> list[Column]:
    """Those that a scene uses, or else all that can be fitted."""
    table = document.table
    if document.all_columns or table.truth:
        return [column for column in table.columns if not column.refusal]
    named = [with_columns(table, scene.experiment) for scene in (document.current, *document.scenes)]
    names = {name for each in named for name in (each.target, *(each.features or ()), *each.used_features)}
    names |= {name for each in named for parked in each.parked for name in (parked.target, parked.feature)}
    names |= {scene.display.colour_by for scene in (document.current, *document.scenes)}
    return [column for column in table.columns if column.name in names or column.edited]


def contents_remark(document: Document) -> str:
    names = [column.name for column in saved_columns(document)]
    return trn(
        "It holds the column {names}.", "It holds the columns {names}.", len(names), names=listed(names, 12)
    )


def save(document: Document, path: Path, progress: Progress = unwatched) -> str | None:
    """Returns a remark if the file refers to its data rather than holds it."""
    table = document.table
    scenes = [
        replace(s, experiment=with_columns(table, s.experiment)) for s in (document.current, *document.scenes)
    ]
    columns = saved_columns(document)
    link = (
        link_to(table, columns, path, progress) if len(columns) * table.row_count > MOST_CELLS_HELD else None
    )
    content = {
        "format": "linreg",
        "version": VERSION,
        "title": document.title,
        "current": encode(Scene, scenes[0]),
        "scenes": encode(tuple[Scene, ...], tuple(scenes[1:])),
        "shown": document.shown,
        "data": {
            "name": in_english(table.name),
            **({"link": encode(Link, link)} if link else {"columns": as_entries(columns)}),
            **({"truth": encode(Truth, table.truth)} if table.truth else {}),
            **({"all_columns": True} if document.all_columns else {}),
        },
    }
    with replacing(path, table) as draft:
        draft.write_text(json.dumps(content, allow_nan=False) + "\n", encoding="utf-8")
    if link is None:
        return None
    return tr(
        "The data is too large to hold, so the file refers to {path}. Keep the two together.", path=link.path
    )


def load(path: Path, progress: Progress = unwatched, substitute: Path | None = None) -> Document:
    """`substitute` is a table to use in place of the work's own."""
    try:
        modified = time_stamp(path)
        content = _read(path)
        data = content["data"]
        table, is_original = _table(data, path, substitute, progress)
        scenes = (
            decode(Scene, content["current"], "current"),
            *decode(tuple[Scene, ...], content["scenes"], "scenes"),
        )
        if is_original:
            current, *others = (upgraded_scene(scene, table, content["version"]) for scene in scenes)
        else:
            current, *others = (_on_other_rows(scene, table) for scene in scenes)
            if any(scene.experiment.edits for scene in scenes):
                note = tr(
                    "Points edited by hand were left out, since they belong to the rows of the earlier data."
                )
                table = replace(table, notes=(*table.notes, note))
            if any(scene.experiment.excluded for scene in scenes):
                note = tr("No row is excluded now, since those that were belong to the earlier data.")
                table = replace(table, notes=(*table.notes, note))
        return Document(
            table=table,
            current=current,
            scenes=tuple(others),
            shown=decode(int, content["shown"], "shown"),
            title=decode(str, content["title"], "title"),
            path=path.absolute(),
            modified=modified,
            all_columns=decode(bool, data.get("all_columns", False), "all_columns"),
        )
    except BrokenLink as error:
        message = tr("{file} cannot be opened. {error}", file=path.name, error=error)
        raise BrokenLink(message, error.changed) from error
    except InputError as error:
        raise InputError(tr("{file} cannot be opened. {error}", file=path.name, error=error)) from error
    except OSError as error:
        raise InputError(
            tr("{file} cannot be opened ({cause}); check its name.", file=path.name, cause=error.strerror)
        ) from error
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        cause = str(error) if isinstance(error, Malformed) else tr("it is incomplete or not saved work")
        raise InputError(
            tr("{file} is damaged ({cause}); open another copy.", file=path.name, cause=cause)
        ) from error


def _table(data: Any, path: Path, substitute: Path | None, progress: Progress) -> tuple[Table, bool]:
    """The table, and whether it is the one that the work was done on."""
    name = tr(decode(str, data["name"], "name"))  # a sample's is translated
    if "link" not in data:
        if substitute:
            return load_table(substitute, progress=progress), False
        table = table_from(name, data["columns"])
        return with_truth(table, decode(Truth, data["truth"], "truth")) if "truth" in data else table, True
    link = decode(Link, data["link"], "link")
    if substitute is None:
        return replace(follow(link, path, progress), name=name), True
    if is_linked(link, substitute, progress):
        return read_linked(link, substitute, progress), True
    return read_substitute(link, substitute, progress), False


def _on_other_rows(scene: Scene, table: Table) -> Scene:
    """Without what goes by row number. Refused if the table lacks one of the scene's columns."""
    return replace(
        scene,
        display=replace(scene.display, picked=RowSet()),
        experiment=with_columns(
            table, replace(scene.experiment, edits=(), parked=(), split_skips=(), excluded=())
        ),
    )


def _read(path: Path) -> Any:
    if path.stat().st_size > MOST_BYTES:
        raise InputError(tr("It is larger than the limit of 2 GB."))
    content = json.loads(path.read_bytes())
    if content["format"] != "linreg" or content["version"] < 1:
        raise Malformed(tr("it is not saved work"))
    if content["version"] > VERSION:
        raise InputError(
            tr(
                "It was saved by a newer linreg (format {version}); upgrade to open it.",
                version=content["version"],
            )
        )
    return upgraded(content)
