"""Opens whatever a user names: a table, saved work or a lesson."""

from dataclasses import replace
from pathlib import Path

from linreg_core import saving
from linreg_core.document import Document, load_table, resource
from linreg_core.errors import InputError
from linreg_core.progress import Progress, unwatched
from linreg_core.table import ReadOptions


def open_file(path: Path, options: ReadOptions = ReadOptions(), progress: Progress = unwatched) -> Document:
    if path.suffix.lower() == saving.SUFFIX:
        return saving.load(path, progress)
    return Document(load_table(path, options, progress))


def lesson_files() -> dict[str, Path]:
    """In teaching order. `3-learning-rate.linreg` is the lesson `learning-rate`."""
    return {
        path.stem.partition("-")[2]: path for path in sorted(resource("lessons").glob(f"*{saving.SUFFIX}"))
    }


def open_lesson(name: str) -> Document:
    files = lesson_files()
    if name not in files:
        raise InputError(f"There is no lesson “{name}”; choose from {', '.join(files)}.")
    return replace(saving.load(files[name]), path=None)
