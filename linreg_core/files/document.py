"""A Document is a table and the work done on it. It comes from a data file, a sample, a lesson or saved work."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.setup.display import Display
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.scene import Scene
from linreg_core.tables.table import Column, Table


@dataclass(frozen=True, eq=False)
class Document:
    table: Table
    current: Scene = Scene()
    scenes: tuple[Scene, ...] = ()
    shown: int = 0  # the scene that was last turned to
    title: str = ""
    path: Path | None = None  # of the .linreg file that Save writes to
    modified: int | None = None  # that file's time stamp when it was read
    all_columns: bool = False  # whether saving keeps the columns that no scene uses


def blank_canvas() -> Document:
    table = Table(tr("Blank canvas"), (Column("x", np.zeros(0)), Column("y", np.zeros(0))))
    return Document(table, Scene(Experiment("y", ("x",), scaling="minmax"), Display(editing=True)))


def at_scene(document: Document, number: int) -> Document:
    """Turned to a scene, counted from 1."""
    if not document.scenes:
        raise InputError(
            tr("There are no scenes here; --scene applies to lessons, and to saved work that has some.")
        )
    if not 1 <= number <= len(document.scenes):
        raise InputError(
            tr(
                "The scene must be from 1 to {count:,}, not {number:,}.",
                count=len(document.scenes),
                number=number,
            )
        )
    return replace(document, current=document.scenes[number - 1].answered(), shown=number - 1)


def renamed(document: Document, renames: Sequence[tuple[str, str]]) -> Document:
    """With other names for some columns, in the table and in every scene."""
    table = document.table.renamed(renames)
    names = document.table.names_in(table)
    current, *scenes = (
        replace(scene, experiment=scene.experiment.renaming(names), display=scene.display.renaming(names))
        for scene in (document.current, *document.scenes)
    )
    return replace(document, table=table, current=current, scenes=tuple(scenes))
