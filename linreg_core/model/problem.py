"""The data in scaled coordinates, where the descent happens, and the way back to original units."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.settings import key_of
from linreg_core.base.translation import tr, trn
from linreg_core.errors import InputError
from linreg_core.model.dataset import Dataset
from linreg_core.model.memory import check_room
from linreg_core.model.rounding import SAVED_ROUNDING, zeroed
from linreg_core.model.scaling import Scaling, scaling_for
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.start import Start


class Problem:
    """A Dataset under one scaling. θ is the intercept, if there is one, then a weight for each term.

    Inside the core θ is held as its offset from `anchor`. That is zero unless the target sits so far from
    zero (1e14 ± 1) that steps would be lost in the intercept's rounding. The path is the same either way.
    """

    def __init__(self, data: Dataset, experiment: Experiment, scaling: Scaling | None = None) -> None:
        if not data.terms and not experiment.intercept:
            raise InputError(tr("With no intercept the model needs a feature; choose one."))
        self.data = data
        self.key = key_of(experiment, "problem")
        self.scaling_method = experiment.scaling
        self.intercept = experiment.intercept
        self.cost_factor = 1.0 if experiment.cost == "half" else 2.0
        self.scaling = scaling or scaling_for(data, experiment.scaling, self.intercept)
        self.first_weight = int(self.intercept)
        self.size = self.first_weight + len(data.terms)
        self.names = [tr("intercept")] * self.first_weight + data.term_names

        mean, deviation = data.origin[-1], data.deviation[-1]
        self.target_shift = mean if self.intercept and abs(mean) > 1e6 * deviation else 0.0
        self.anchor = np.zeros(self.size)
        self.anchor[0] = self.target_shift
        self.scaled_means = (data.origin[:-1] - self.scaling.shift) / self.scaling.scale
        self._rows: Floats | None = None

    @property
    def target_size(self) -> float:
        """The yardstick for errors."""
        return self.data.target_size

    @property
    def has_constant(self) -> bool:
        return bool(self.intercept or self.data.origin[:-1][self.data.constant].any())

    @cached_property
    def baseline_mse(self) -> float:
        return self.baseline_of(self.data.factor, self.data.count)

    def baseline_of(self, factor: Floats, count: int) -> float:
        """The MSE that R² compares with: about the rows' mean, or about zero if the model has no constant."""
        errors = factor[1:, -1] if self.has_constant else factor[:, -1] + factor[:, 0] * self.data.origin[-1]
        return float(errors @ errors) / max(count, 1)

    @cached_property
    def summary_rows(self) -> Floats:
        """A few rows of [scaled terms, target] with the same mean cost and gradient as all the real ones."""
        factor = self.data.factor
        target = factor[:, -1:] + factor[:, :1] * (self.data.origin[-1] - self.target_shift)
        rows = np.hstack([self.scaled_terms(factor), target])
        return np.ascontiguousarray(rows * math.sqrt(len(rows) / self.data.count))

    def scaled_terms(self, factor: Floats) -> Floats:
        """A triangular factor's rows in scaled coordinates: a column for each parameter."""
        ones = factor[:, :1]
        return np.hstack(
            [ones[:, : self.first_weight], factor[:, 1:-1] / self.scaling.scale + ones * self.scaled_means]
        )

    def rows(self, progress: Progress = unwatched) -> Floats:
        """Every training row as [scaled terms, target]. Only stochastic runs need them."""
        if self._rows is None:
            check_room(len(self.data.train), self.size + 1)
            rows, done = np.empty((len(self.data.train), self.size + 1)), 0
            for block in self._scaled_blocks(slice(None), progress):
                rows[done : done + len(block)] = block
                done += len(block)
            self._rows = rows
        return self._rows

    def some_rows(self, chosen: np.ndarray) -> Floats:
        return np.vstack([np.empty((0, self.size + 1)), *self._scaled_blocks(chosen, unwatched)])

    def lines(self, thetas: Floats) -> Floats:
        """The line (see Dataset) of one θ, or of each in a stack."""
        weights = thetas[..., self.first_weight :]
        level = (thetas[..., 0] if self.intercept else 0) + (self.target_shift - self.data.origin[-1])
        with np.errstate(over="ignore", invalid="ignore"):
            level = np.asarray(level + weights @ self.scaled_means)
            return np.concatenate([level[..., None], weights / self.scaling.scale], axis=-1)

    def intercepts(self, scaled: Floats, slopes: Floats) -> Floats:
        """In original units, from the scaled intercept (with its anchor) and the slopes in original units."""
        shift = self.scaling.shift
        sizes = np.where(shift, np.abs(shift) + self.data.deviation[:-1], 0)  # that each shift came from
        cancelled = np.minimum(SAVED_ROUNDING * (np.abs(slopes) @ sizes), self.data.rounding.most)
        return zeroed(scaled - slopes @ shift, cancelled)

    def without_rounding(self, slopes: Floats) -> Floats:
        """With 0 for each slope whose term adds nothing but rounding to a prediction."""
        faint = np.abs(slopes) * self.data.deviation[:-1] < 1e-13 * self.target_size
        return np.where(faint & ~self.data.constant, 0, slopes)

    def theta_of(self, line: Floats) -> Floats:
        weights = line[1:] * self.scaling.scale
        intercept = line[0] + (self.data.origin[-1] - self.target_shift) - weights @ self.scaled_means
        return np.concatenate([[intercept], weights]) if self.intercept else weights

    def theta_through(self, first: Floats, second: Floats) -> Floats:
        """In a model of one term, the θ whose line joins two points (term, target), or the origin and the second."""
        (x0, y0), (x1, y1) = first if self.intercept else (0.0, 0.0), second
        slope = (y1 - y0) / (x1 - x0) if x1 != x0 else 0.0
        theta = [y0 + slope * (self.scaling.shift[0] - x0), slope * self.scaling.scale[0]]
        return np.array(theta[1 - self.first_weight :])

    def start(self, start: Start, seed: int) -> Floats:
        random = np.random.RandomState(seed) if start in ("uniform", "normal") else None
        if random:
            theta = random.uniform(size=self.size) if start == "uniform" else random.normal(size=self.size)
        else:
            theta = np.zeros(self.size) if start == "zeros" else np.array(start, float)
        if len(theta) != self.size:
            if self.intercept:
                raise InputError(
                    trn(
                        "The start needs {count:,} number, the intercept first, not {given}.",
                        "The start needs {count:,} numbers, the intercept first, not {given}.",
                        self.size,
                        given=len(theta),
                    )
                )
            raise InputError(
                trn(
                    "The start needs {count:,} number, not {given}.",
                    "The start needs {count:,} numbers, not {given}.",
                    self.size,
                    given=len(theta),
                )
            )
        if self.intercept:
            theta[1:][self.data.constant] = 0
        return theta - self.anchor

    def _scaled_blocks(self, chosen: slice | np.ndarray, progress: Progress) -> Iterator[Floats]:
        origin = np.append(self.scaling.shift, self.target_shift)
        for block in self.data.train[chosen].blocks(self.data.terms, origin, progress):
            block[:, 1:-1] /= self.scaling.scale
            yield block[:, 1 - self.first_weight :]


def feature_number(problem: Problem, index: int) -> int:
    """0 for the intercept; features count from 1, with an intercept or without."""
    return index + 1 - problem.first_weight
