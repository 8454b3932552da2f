"""Undo and redo: a stack of Experiments."""

from dataclasses import dataclass

from linreg_core.setup.experiment import Experiment

MOST_STEPS = 500


@dataclass(frozen=True)
class UndoStack:
    present: Experiment
    past: tuple[Experiment, ...] = ()
    future: tuple[Experiment, ...] = ()

    def after(self, experiment: Experiment) -> "UndoStack":
        return UndoStack(experiment, (*self.past[-MOST_STEPS:], self.present))

    def undone(self) -> "UndoStack":
        return UndoStack(self.past[-1], self.past[:-1], (self.present, *self.future)) if self.past else self

    def redone(self) -> "UndoStack":
        return UndoStack(self.future[0], (*self.past, self.present), self.future[1:]) if self.future else self
