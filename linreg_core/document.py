"""A Document is a table and the work done on it. It comes from a data file, a sample, a lesson or saved work."""

from dataclasses import dataclass, replace
from importlib import resources
from pathlib import Path

import numpy as np

from linreg_core.display import Display, Scene
from linreg_core.errors import InputError
from linreg_core.experiment import Experiment
from linreg_core.progress import Progress, unwatched
from linreg_core.table import Column, ReadOptions, Table


@dataclass(frozen=True, eq=False)
class Document:
    table: Table
    current: Scene = Scene()
    scenes: tuple[Scene, ...] = ()
    shown: int = 0  # the scene that was last turned to
    title: str = ""
    path: Path | None = None  # of the .linreg file that Save writes to


def resource(*parts: str) -> Path:
    return Path(str(resources.files("linreg_resources").joinpath(*parts)))


def load_table(path: Path, options: ReadOptions = ReadOptions(), progress: Progress = unwatched) -> Table:
    from linreg_core.reading import read_table  # pandas takes half a second to import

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


SAMPLES = {
    "restaurants": ("Restaurant profit (synthetic)", Experiment(scaling="minmax")),
    "boston": ("Boston housing", Experiment("MEDV", ("RM",), scaling="minmax")),
    "penguins": ("Palmer penguins", Experiment("body_mass_g", ("flipper_length_mm",), scaling="minmax")),
    "diabetes": ("Diabetes progression", Experiment("progression", ("bmi",), scaling="minmax")),
    "anscombe": ("Anscombe's quartet", Experiment("y1", ("x1",), scaling="minmax")),
    "three-houses": ("Three houses", Experiment("Price", ("Size", "Bedrooms", "Floors", "Age"))),
    "wave": ("Noisy wave (synthetic)", Experiment("y", ("x",), degree=3)),
}


def open_sample(name: str = "restaurants") -> Document:
    if name not in SAMPLES:
        raise InputError(f"There is no sample “{name}”; choose from {', '.join(SAMPLES)}.")
    title, experiment = SAMPLES[name]
    return Document(replace(load_table(resource("samples", f"{name}.csv")), name=title), Scene(experiment))
