"""Undo and redo."""

from dataclasses import dataclass

from linreg_core.setup.experiment import Experiment
from linreg_core.setup.marks import Mark
from linreg_core.setup.scene import Scene
from linreg_core.tables.table import Table

MOST_STEPS = 500


@dataclass(frozen=True)
class Work:
    """All that undo brings back."""

    experiment: Experiment = Experiment()
    scenes: tuple[Scene, ...] = ()
    table: Table | None = None
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class UndoStack:
    present: Work = Work()
    past: tuple[Work, ...] = ()
    future: tuple[Work, ...] = ()

    def after(self, work: Work) -> "UndoStack":
        return UndoStack(work, (*self.past[-MOST_STEPS:], self.present))

    def undone(self) -> "UndoStack":
        return UndoStack(self.past[-1], self.past[:-1], (self.present, *self.future)) if self.past else self

    def redone(self) -> "UndoStack":
        return UndoStack(self.future[0], (*self.past, self.present), self.future[1:]) if self.future else self
