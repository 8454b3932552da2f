"""The bundled course. A lesson is a TOML file whose scenes have the entries of saved work."""

import tomllib
from typing import Any

import numpy as np

from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.files.bundled import open_sample, resource
from linreg_core.files.dataclass_json import decode
from linreg_core.files.document import Document
from linreg_core.setup.scene import Scene
from linreg_core.tables.synthetic import synthetic_table
from linreg_core.tables.table import Column, Table
from linreg_core.tables.truth import Truth

COURSE = {
    N_("Fitting a line"): ("cost", "by-hand", "learning-rate", "normal-equation"),
    N_("Getting there faster"): ("scaling", "solvers", "momentum", "newton"),
    N_("When the data is awkward"): ("outliers", "robust", "collinear", "residuals"),
    N_("Choosing a model"): ("overfitting", "cross-validation", "bias-variance", "lasso"),
}
LESSONS = tuple(name for names in COURSE.values() for name in names)
WORDS = ("title", "name", "question", "caption", "notes", "text")  # the entries that are translated
PAST_THE_END = "1000000"


def open_lesson(name: str) -> Document:
    source = lesson_source(name)
    scenes = tuple(_scene(source["every"], own) for own in source["scenes"])
    return Document(_table(source), scenes[0], scenes, title=source["title"])


def lesson_source(name: str) -> dict[str, Any]:
    if name not in LESSONS:
        raise InputError(
            tr("There is no lesson “{name}”; choose from {choices}.", name=name, choices=", ".join(LESSONS))
        )
    return dict(_translated(tomllib.loads(resource("lessons", f"{name}.toml").read_text(encoding="utf-8"))))


def _translated(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _translated(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(_translated, value))
    return tr(value) if key in WORDS else value


def _table(source: dict[str, Any]) -> Table:
    if "sample" in source:
        return open_sample(source["sample"]).table
    if "truth" in source:
        return synthetic_table(decode(Truth, source["truth"], "truth"))
    columns = source["table"]["columns"].items()
    return Table(
        source["table"]["name"], tuple(Column(name, np.array(values, float)) for name, values in columns)
    )


def _scene(shared: dict[str, Any], own: dict[str, Any]) -> Scene:
    entries = shared | own | {part: shared[part] | own.get(part, {}) for part in ("experiment", "display")}
    if entries.get("playhead") == "end":
        entries["playhead"] = PAST_THE_END
    entries["display"]["panel"] = entries["display"].get("panel") or None  # TOML has no null
    scene: Scene = decode(Scene, entries, "scene")
    return scene
