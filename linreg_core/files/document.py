"""A Document is a table and the work done on it. It comes from a data file, a sample, a lesson or saved work."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from linreg_core.base.progress import Progress, unwatched
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.scene import Display, Scene
from linreg_core.tables.table import Column, ReadOptions, Table


@dataclass(frozen=True, eq=False)
class Document:
    table: Table
    current: Scene = Scene()
    scenes: tuple[Scene, ...] = ()
    shown: int = 0  # the scene that was last turned to
    title: str = ""
    path: Path | None = None  # of the .linreg file that Save writes to


def load_table(path: Path, options: ReadOptions = ReadOptions(), progress: Progress = unwatched) -> Table:
    from linreg_core.tables.reading import read_table  # pandas takes half a second to import

    modified = time_stamp(path)
    return replace(read_table(path, options, progress), path=path.absolute(), modified=modified)


def time_stamp(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except (OSError, ValueError):
        return None


def blank_canvas() -> Document:
    table = Table("Blank canvas", (Column("x", np.zeros(0)), Column("y", np.zeros(0))))
    return Document(table, Scene(Experiment("y", ("x",), scaling="minmax"), Display(editing=True)))
