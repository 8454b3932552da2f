"""Counting a run's updates in epochs, and back, exactly."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.setup.run import Run
from linreg_core.setup.solvers import SOLVERS


@dataclass(frozen=True)
class EpochCounter:
    rows: int
    batch_size: int
    first_update: int = 0  # where a fork leaves its parent
    first_batch: int = 0  # how many of this counter's batches the parent's work amounts to

    @classmethod
    def of(cls, run: Run, rows: int) -> "EpochCounter":
        return cls(rows, SOLVERS[run.solver].batch_size(rows, run.batch_size))

    def resuming(self, update: int, epochs: Fraction) -> "EpochCounter":
        return replace(self, first_update=update, first_batch=self.update_at(epochs))

    @property
    def stochastic(self) -> bool:
        return self.batch_size < self.rows

    @property
    def per_epoch(self) -> int:
        return -(-self.rows // self.batch_size)

    @property
    def last_batch_size(self) -> int:
        return self.rows % self.batch_size or self.batch_size

    def epochs_at(self, update: int) -> Fraction:
        whole, batches = divmod(update - self.first_update + self.first_batch, self.per_epoch)
        return whole + Fraction(batches * self.batch_size, self.rows)

    def epochs_at_each(self, updates: Updates) -> Floats:
        whole, batches = np.divmod(updates - self.first_update + self.first_batch, self.per_epoch)
        return whole + batches * self.batch_size / self.rows

    def update_at(self, epochs: Fraction | int) -> int:
        """The last update completed by then."""
        whole = math.floor(epochs)
        batches = whole * self.per_epoch + (epochs - whole) * self.rows // self.batch_size
        return int(batches) - self.first_batch + self.first_update

    def epoch_end(self, update: int) -> int:
        """The first update, from this one on, that completes an epoch."""
        return self.update_at(math.ceil(self.epochs_at(update)))
