"""A run in bounded memory: thinned checkpoints, and replay between them to reach any update."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.base.progress import Progress, portion, unwatched
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.fitted_line import Fit
from linreg_core.descent.epochs import EpochCounter
from linreg_core.descent.method import Cursor, Method
from linreg_core.runs.band import Band, band_of
from linreg_core.runs.check import Check
from linreg_core.runs.status import Verdict
from linreg_core.setup.run import Run

MOST_AUTO_EPOCHS_LISTED = 100_000


@dataclass(frozen=True, eq=False)
class Track:
    """A run at some of its updates, ready to draw."""

    updates: Updates
    epochs: Floats
    thetas: Floats  # scaled coordinates
    costs: Floats
    train_mse: Floats
    test_mse: Floats | None
    test_costs: Floats | None  # without the penalties
    work: Floats  # in passes over the table

    def __getitem__(self, chosen: Updates | slice) -> "Track":
        return self._mapped(lambda values: values[chosen])

    def cut_short(self, share: float) -> "Track":
        """With its last stretch only partly travelled."""
        return self._mapped(
            lambda values: np.append(values[:-1], [values[-2] + share * (values[-1] - values[-2])], axis=0)
        )

    def _mapped(self, change: Callable[[Any], Any]) -> "Track":
        changed: list[Any] = [None if values is None else change(values) for values in vars(self).values()]
        return Track(*changed)


@dataclass(frozen=True, eq=False)
class Trajectory:
    run: Run  # anonymous: its name and colour may change without recomputing
    bowl: Objective
    counter: EpochCounter
    checkpoints: Updates
    states: Floats  # at each checkpoint: θ, then what the optimiser remembers
    verdict: Verdict
    stepper: Method | None = None  # None if nothing was descended
    safe_rate: float | None = None
    parent: "Trajectory | None" = None  # holds the updates up to the fork
    check: Check | None = None  # of someone's own history

    @property
    def updates(self) -> int:
        return int(self.checkpoints[-1])

    @cached_property
    def epochs(self) -> Fraction:
        return self.epochs_at(self.updates)

    @property
    def rate(self) -> float | None:
        return self.stepper.rate if self.stepper else None

    @cached_property
    def first(self) -> Fit:
        return self.parent.first if self.parent else self.fit(self.states[0, 0])

    @property
    def final(self) -> Fit:
        return self.fit(self.states[-1, 0])

    def fit(self, theta: Floats) -> Fit:
        return self.bowl.best if not self.run.descends else self.bowl.fit(theta)

    def owner(self, update: int) -> "Trajectory":
        """The run that made this update: this one, or one it was forked from."""
        return self.parent.owner(update) if self.parent and update <= self.counter.first_update else self

    def epochs_at(self, update: int) -> Fraction:
        return self.owner(update).counter.epochs_at(update)

    def update_at(self, epochs: Fraction | int) -> int:
        """The last update completed by then. A finished run holds."""
        if self.parent and epochs <= self.epochs_at(self.counter.first_update):
            return self.parent.update_at(epochs)
        return min(self.counter.update_at(epochs), self.updates)

    @property
    def passes(self) -> int:
        """Over the table, in each of its own epochs."""
        return self.stepper.passes if self.stepper else 1

    @cached_property
    def _work_ahead(self) -> Fraction:
        """What a parent's epochs took, beyond what as many of its own would have."""
        first = self.counter.first_update
        return (
            self.parent.work_at(first) - self.passes * self.epochs_at(first) if self.parent else Fraction(0)
        )

    def work_at(self, update: int) -> Fraction:
        owner = self.owner(update)
        return owner._work_ahead + owner.passes * owner.epochs_at(update)

    def work_at_each(self, updates: Updates) -> Floats:
        own = float(self._work_ahead) + self.passes * self.counter.epochs_at_each(updates)
        if not self.parent:
            return own
        return np.where(updates <= self.counter.first_update, self.parent.work_at_each(updates), own)

    def update_after(self, work: Fraction) -> int:
        """The last update completed with so much work."""
        if self.parent and work <= self.work_at(self.counter.first_update):
            return self.parent.update_after(work)
        return self.update_at((work - self._work_ahead) / self.passes)

    def cursor_at(self, update: int, progress: Progress = unwatched, earlier: Cursor | None = None) -> Cursor:
        """An `earlier` cursor is moved on, if it is nearer than any checkpoint."""
        index = np.searchsorted(self.checkpoints, update, side="right") - 1
        cursor = cursor_from(int(self.checkpoints[index]), self.states[index])
        if earlier and cursor.update < earlier.update <= update:
            cursor = earlier
        if self.stepper and cursor.update < update:
            self.stepper.advance(cursor, np.array([update], np.int64), progress)
        return cursor

    def thetas_at(self, updates: Updates, progress: Progress = unwatched) -> Floats:
        """θ after each of these updates, given in rising order."""
        if self.parent and updates[0] < self.counter.first_update:
            inherited = updates < self.counter.first_update
            own = [self.thetas_at(updates[~inherited], progress)] if not inherited.all() else []
            return np.concatenate([self.parent.thetas_at(updates[inherited], progress), *own])
        nearest = np.searchsorted(self.checkpoints, updates)
        if self.stepper is None or np.array_equal(self.checkpoints[nearest], updates):
            return self.states[nearest, 0]
        cursor = self.cursor_at(int(updates[0]), progress)
        first = cursor.state[:1].copy()
        if len(updates) == 1:
            return first
        return np.concatenate([first, self.stepper.advance(cursor, updates[1:], progress)[:, 0]])

    def track_at(self, updates: Updates, progress: Progress = unwatched) -> Track:
        return self.track_of(updates, self.thetas_at(updates, progress))

    def track_of(self, updates: Updates, thetas: Floats) -> Track:
        bowl, exact = self.bowl, not self.run.descends
        thetas = thetas if exact else bowl.without_rounding(thetas)
        lines = bowl.solution.line[None] if exact else bowl.problem.lines(thetas)
        errors = bowl.problem.data.train_mse(lines)
        test_mse = bowl.problem.data.test_mse(lines)
        return Track(
            updates=updates,
            epochs=self.epochs_at_each(updates),
            thetas=bowl.best.theta[None] if exact else thetas + bowl.problem.anchor,
            costs=bowl.cost_of(errors, thetas),
            train_mse=errors,
            test_mse=test_mse,
            test_costs=None if test_mse is None else bowl.test_cost_of(test_mse, thetas),
            work=self.work_at_each(updates),
        )

    @cached_property
    def track(self) -> Track:
        """The whole run at its checkpoints."""
        if not self.parent:
            return self.track_of(self.checkpoints, self.states[:, 0])
        earlier = self.parent.track.updates
        return self.track_at(np.concatenate([earlier[earlier < self.checkpoints[0]], self.checkpoints]))

    @cached_property
    def first_fall(self) -> int:
        """The update by which nearly all of the fall in cost is over."""
        costs = self.track.costs
        if self.verdict.status == "diverged":
            return self.updates
        return int(self.track.updates[np.argmax(costs <= costs.min() + 0.04 * (costs[0] - costs.min()))])

    def band(self, first: int, last: int, columns: int, progress: Progress = unwatched) -> Band:
        """The range of the loss in each of `columns` stretches between two updates."""
        return band_of(self, first, last, columns, progress)

    @property
    def epoch_stride(self) -> int:
        """The epochs between rows of its history: 1, unless `auto` went on for more than anyone could read."""
        automatic = any(run.epochs is None for run in self.run.lineage())
        strides = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
        return next(
            each for each in strides if not automatic or self.epochs <= each * MOST_AUTO_EPOCHS_LISTED
        )

    def history_length(self, every_update: bool) -> int:
        return 1 + (self.updates if every_update else -int(-self.epochs // self.epoch_stride))

    def history(self, every_update: bool, progress: Progress = unwatched) -> Iterator[Track]:
        """The run from its start to its end, after every update or every `epoch_stride` epochs, in pieces."""
        length, piece = self.history_length(every_update), 1 + 20_000 // self.states.shape[-1]
        firsts = range(0, length, piece)
        for index, first in enumerate(firsts):
            counts = np.arange(first, min(first + piece, length), dtype=np.int64)
            updates = counts if every_update else self._epoch_ends(counts * self.epoch_stride)
            progress(first / length)
            yield self.track_at(updates, portion(progress, index, len(firsts)))

    def _epoch_ends(self, epochs: Updates) -> Updates:
        own = np.minimum(self.counter.update_at(0) + epochs * self.counter.per_epoch, self.updates)
        if not self.parent:
            return own
        return np.where(
            epochs <= self.epochs_at(self.counter.first_update) // 1, self.parent._epoch_ends(epochs), own
        )

    def epochs_at_each(self, updates: Updates) -> Floats:
        own = self.counter.epochs_at_each(updates)
        if not self.parent:
            return own
        return np.where(updates <= self.counter.first_update, self.parent.epochs_at_each(updates), own)


def cursor_from(update: int, state: Floats) -> Cursor:
    """A cursor at a recorded state. Memory that was not recorded is zero."""
    whole = np.zeros((3, state.shape[1]))
    whole[: len(state)] = state
    return Cursor(update, whole)
