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

    by_parameter: bool = False  # an epoch is a round of the parameters, and `rows` counts those

    @classmethod
    def of(cls, run: Run, rows: int, parameters: int) -> "EpochCounter":
        if run.solver == "coordinate":
            return cls(parameters, 1, by_parameter=True)
        return cls(rows, SOLVERS[run.solver].batch_size(rows, run.batch_size))

    def resuming(self, update: int, epochs: Fraction) -> "EpochCounter":
        return replace(self, first_update=update, first_batch=self.update_at(epochs))

    @property
    def stochastic(self) -> bool:
        return self.batch_size < self.rows and not self.by_parameter

    @property
    def per_epoch(self) -> int:
        return -(-self.rows // self.batch_size)

    @property
    def last_batch_size(self) -> int:
        return self.rows % self.batch_size or self.batch_size

    def epochs_at(self, update: int) -> Fraction:
        whole, batches = divmod(update - self.first_update + self.first_batch, self.per_epoch)
        return Fraction(whole * self.rows + batches * self.batch_size, self.rows)

    def place_of(self, update: int) -> tuple[int, int]:
        """The epoch that this update belongs to, and its turn in it, both from 0."""
        return divmod(update - 1 - self.first_update + self.first_batch, self.per_epoch)

    def epochs_at_each(self, updates: Updates) -> Floats:
        whole, batches = np.divmod(updates - self.first_update + self.first_batch, self.per_epoch)
        return whole + batches * self.batch_size / self.rows

    def update_at(self, epochs: Fraction | int) -> int:
        """The last update completed by then."""
        whole, part = divmod(epochs.numerator, epochs.denominator)
        batches = whole * self.per_epoch + part * self.rows // (epochs.denominator * self.batch_size)
        return int(batches) - self.first_batch + self.first_update

    def epoch_end(self, update: int) -> int:
        """The first update, from this one on, that completes an epoch."""
        return self.update_at(math.ceil(self.epochs_at(update)))
