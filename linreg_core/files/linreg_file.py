"""The .linreg file: versioned JSON with scenes and the columns they use. docs/saved-files.md has the format."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.files.atomic_write import replacing
from linreg_core.files.data_link import Link, follow, link_to
from linreg_core.files.dataclass_json import Malformed, decode, encode
from linreg_core.files.document import Document
from linreg_core.files.held_columns import as_entry, table_from
from linreg_core.files.upgrades import VERSION, upgraded, upgraded_scene
from linreg_core.model.column_choice import with_columns
from linreg_core.setup.scene import Scene

SUFFIX = ".linreg"
MOST_CELLS_HELD = 200_000
MOST_BYTES = 2 * 10**9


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
            "name": table.name,
            **({"link": encode(Link, link)} if link else {"columns": [*map(as_entry, columns)]}),
        },
    }
    with replacing(path, table) as draft:
        draft.write_text(json.dumps(content, allow_nan=False) + "\n", encoding="utf-8")
    if link is None:
        return None
    return tr(
        "The data is too large to hold, so the file refers to {path}. Keep the two together.", path=link.path
    )


def load(path: Path, progress: Progress = unwatched) -> Document:
    try:
        content = _read(path)
        data = content["data"]
        name = decode(str, data["name"], "name")
        if "link" in data:
            table = follow(decode(Link, data["link"], "link"), path, progress)
        else:
            table = table_from(name, data["columns"])
        scenes = (
            decode(Scene, content["current"], "current"),
            *decode(tuple[Scene, ...], content["scenes"], "scenes"),
        )
        current, *others = (upgraded_scene(scene, table, content["version"]) for scene in scenes)
        return Document(
            table=replace(table, name=name),
            current=current,
            scenes=tuple(others),
            shown=decode(int, content["shown"], "shown"),
            title=decode(str, content["title"], "title"),
            path=path.absolute(),
        )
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
