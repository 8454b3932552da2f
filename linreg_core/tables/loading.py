"""Opens a table's file, and notes when that file last changed."""

from dataclasses import replace
from pathlib import Path

from linreg_core.base.progress import Progress, unwatched
from linreg_core.tables.table import ReadOptions, Table


def load_table(
    path: Path, options: ReadOptions = ReadOptions(), progress: Progress = unwatched, verbatim: bool = False
) -> Table:
    from linreg_core.tables.reading import read_table  # pandas takes half a second to import

    modified = time_stamp(path)
    return replace(read_table(path, options, progress, verbatim), path=path.absolute(), modified=modified)


def time_stamp(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except (OSError, ValueError):
        return None
