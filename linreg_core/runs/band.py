"""The least and greatest loss in each stretch of a run. Checkpoints thin out, so they alone would hide its jitter."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.base.progress import Progress, portion
from linreg_core.cost.cost_function import Objective
from linreg_core.descent.method import SECOND, Cursor
from linreg_core.model.rounding import zeroed

if TYPE_CHECKING:
    from linreg_core.runs.trajectory import Trajectory

BAND_WORK = 2 * SECOND
PIECE_CELLS = 40_000  # of θ at a time, which stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Band:
    """Stretch i runs from edge i to edge i + 1. It includes both, so neighbours always touch unless sampled."""

    updates: Updates  # the edges
    epochs: Floats
    low: Floats  # of the cost J
    high: Floats
    low_mse: Floats
    high_mse: Floats
    low_test: Floats | None
    high_test: Floats | None
    work: Floats
    sampled: bool  # from equally many consecutive updates of each stretch, since all would take too long


def band_of(trajectory: "Trajectory", first: int, last: int, columns: int, progress: Progress) -> Band:
    first = min(max(first, 0), trajectory.updates)
    last = min(max(last, first), trajectory.updates)
    stretches = min(max(columns, 1), last - first)
    edges = np.linspace(first, last, stretches + 1).round().astype(np.int64)

    losses, replay = _Losses(trajectory.bowl), _Replay(trajectory)
    work = losses.work + max(_work_of(trajectory.owner(update)) for update in (first + 1, last))
    taken = max(1, int(BAND_WORK / work / max(stretches, 1)))
    sampled = bool(stretches and taken < (last - first) // stretches)

    low, high = np.full((2, losses.count, stretches), [[[np.inf]], [[-np.inf]]])
    for index in range(stretches):
        begin, end = int(edges[index]), int(edges[index + 1])
        if sampled:
            begin = _nearest_start(trajectory.track.updates, begin, end - taken)
            end = begin + taken
        for thetas in replay.thetas(begin, end, portion(progress, index, stretches)):
            values = losses.of(thetas)
            low[:, index] = np.minimum(low[:, index], values.min(axis=1))
            high[:, index] = np.maximum(high[:, index], values.max(axis=1))
    low, high = zeroed(low, losses.rounding), zeroed(high, losses.rounding)
    low_test, high_test = (low[2], high[2]) if losses.count > 2 else (None, None)
    epochs = trajectory.epochs_at_each(edges)
    return Band(
        edges,
        epochs,
        low[0],
        high[0],
        low[1],
        high[1],
        low_test,
        high_test,
        trajectory.work_at_each(edges),
        sampled,
    )


def _work_of(trajectory: "Trajectory") -> float:
    return trajectory.stepper.work_per_update if trajectory.stepper else 0


def _nearest_start(checkpoints: Updates, earliest: int, latest: int) -> int:
    """A checkpoint if there is one, since it is reached without replay."""
    following = int(checkpoints[np.searchsorted(checkpoints, earliest)])
    return following if following <= latest else earliest


class _Losses:
    """J, the training MSE and any test MSE of many θ at once. A Track has the same, more slowly."""

    def __init__(self, bowl: Objective) -> None:
        problem, data = bowl.problem, bowl.problem.data
        self.bowl, best = bowl, bowl.solution.line
        sets = [(data.factor, data.count, data.rounding)]
        sets += [(data.test_factor, len(data.test), data.test_rounding)] * bool(len(data.test))
        # Each takes [θ − optimum, 1] to errors whose squares add up to an MSE.
        self.to_errors = [
            np.column_stack([problem.scaled_terms(factor), factor @ np.append(best, -1)]) / count**0.5
            for factor, count, _ in sets
        ]
        floors = [float(rounding.error(best)) ** 2 for *_, rounding in sets]
        self.rounding = np.array([problem.cost_factor * floors[0] / 2 * (not bowl.pricing_work), *floors])[
            :, None
        ]
        self.count = 1 + len(sets)
        self.work = len(sets) * (4 + 1.5 * problem.size + problem.size**2 / 24) + bowl.pricing_work

    def of(self, thetas: Floats) -> Floats:
        offsets = np.ones((thetas.shape[1] + 1, len(thetas)))
        np.subtract(thetas.T, self.bowl.optimum[:, None], out=offsets[:-1])
        values = np.empty((self.count, len(thetas)))
        with np.errstate(over="ignore", invalid="ignore"):
            for to_errors, mse in zip(self.to_errors, values[1:], strict=True):
                errors = to_errors @ offsets
                np.einsum("ij,ij->j", errors, errors, out=mse)
        values[0] = self.bowl.cost_of(values[1], thetas)
        return values


class _Replay:
    """Goes forward through a run and those it was forked from, carrying on from where it last stopped."""

    def __init__(self, trajectory: "Trajectory") -> None:
        self.trajectory = trajectory
        self.piece = max(PIECE_CELLS // trajectory.bowl.problem.size, 256)
        self.cursors: dict[Trajectory, Cursor] = {}

    def thetas(self, first: int, last: int, progress: Progress) -> Iterator[Floats]:
        """After every update from `first` to `last`, in pieces."""
        yield self._cursor(self.trajectory.owner(first), first, progress).state[:1].copy()
        while first < last:
            owner, end = self.trajectory, min(last, first + self.piece)
            while owner.parent and first < owner.counter.first_update:
                owner, end = owner.parent, min(end, owner.counter.first_update)
            assert owner.stepper is not None
            stops = np.arange(first + 1, end + 1, dtype=np.int64)
            yield owner.stepper.advance(self._cursor(owner, first, progress), stops, progress)[:, 0]
            first = end

    def _cursor(self, owner: "Trajectory", update: int, progress: Progress) -> Cursor:
        self.cursors[owner] = owner.cursor_at(update, progress, self.cursors.get(owner))
        return self.cursors[owner]
