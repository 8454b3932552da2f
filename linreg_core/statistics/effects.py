"""Coefficients on one scale, whatever their units: the change in the target for one deviation of the term."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.cost.fitted_line import Fit
from linreg_core.model.problem import Problem
from linreg_core.statistics.inference import coefficients_of

MOST_UNSORTED = 8


@dataclass(frozen=True, eq=False)
class Effects:
    """Of the terms, or of the intercept if there is nothing else. Among many, the largest come first."""

    names: list[str]
    places: NDArray[np.intp]  # among the coefficients
    scales: Floats
    best: Floats

    @property
    def rescaled(self) -> bool:
        """A coefficient on its own keeps its units."""
        return len(self.names) > 1


def effects_of(problem: Problem, best: Fit) -> Effects:
    data = problem.data
    places = np.arange(min(problem.first_weight, problem.size - 1), problem.size)
    scales = np.where(data.constant, 1, data.deviation[:-1]) if len(places) > 1 else np.ones(1)
    effects = coefficients_of(best)[places] * scales
    order = np.argsort(-np.abs(effects) * (len(places) > MOST_UNSORTED), kind="stable")
    return Effects(
        [problem.names[place] for place in places[order]], places[order], scales[order], effects[order]
    )
