"""The samples that come with the program."""

from dataclasses import replace
from importlib import resources
from pathlib import Path

from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.files import linreg_file
from linreg_core.files.document import Document
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.scene import Scene
from linreg_core.tables.loading import load_table

SAMPLES = {
    "restaurants": (N_("Restaurant profit (synthetic)"), Experiment(scaling="minmax")),
    "boston": (N_("Boston housing"), Experiment("MEDV", ("RM",), scaling="minmax")),
    "penguins": (N_("Palmer penguins"), Experiment("body_mass_g", ("flipper_length_mm",), scaling="minmax")),
    "diabetes": (N_("Diabetes progression"), Experiment("progression", ("bmi",), scaling="minmax")),
    "anscombe": (N_("Anscombe's quartet"), Experiment("y1", ("x1",), scaling="minmax")),
    "three-houses": (N_("Three houses"), Experiment("Price", ("Size", "Bedrooms", "Floors", "Age"))),
    "wave": (N_("Noisy wave (synthetic)"), Experiment("y", ("x",), degree=3)),
}


def resource(*parts: str) -> Path:
    package, parts = ("linreg_manual", parts[1:]) if parts[0] == "manual" else ("linreg_resources", parts)
    return Path(str(resources.files(package).joinpath(*parts)))


def open_sample(name: str = "restaurants") -> Document:
    if name not in SAMPLES:
        raise InputError(
            tr("There is no sample “{name}”; choose from {choices}.", name=name, choices=", ".join(SAMPLES))
        )
    title, experiment = SAMPLES[name]
    (path,) = resource("samples").glob(f"{name}.*")
    # The one that a launch opens is kept as saved work, which is read without waiting for pandas.
    table = linreg_file.load(path).table if path.suffix == linreg_file.SUFFIX else load_table(path)
    return Document(replace(table, name=tr(title), path=path), Scene(experiment))
