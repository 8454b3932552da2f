"""Why a penalty shrinks: on two weights, the data's own contours touch a diamond or a circle at the optimum."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.lasso import lasso_path, thetas_with
from linreg_core.cost.normal_equation import least_squares_system
from linreg_core.cost.quadratic import QuadraticCost
from linreg_core.cost.robust_optimum import robust_optimum
from linreg_core.cost.whitening import Whitening
from linreg_core.model.problem import Problem

MOST_PRICING = 20_000  # units of work for one cost, up to which another loss's path is solved point by point

_paths: WeakKeyDictionary[Problem, tuple[object, Floats]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class PenaltyPicture:
    border: Floats  # the pairs of weights whose penalty is the optimum's
    path: Floats  # the optimum, from no penalty to a great one
    data_gap: float  # of the data's own contour through the optimum, above its bottom


def border_through(weights: Floats, l1: float, l2: float) -> Floats:
    """Along each direction u, the r at which λ₁ r ‖u‖₁ + λ₂ r² / 2 is the penalty of these weights."""
    penalty = l1 * np.abs(weights).sum() + l2 * weights @ weights / 2
    angles = np.linspace(0, 2 * np.pi, 129)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    linear = l1 * np.abs(directions).sum(axis=1)
    radii = 2 * penalty / (linear + np.sqrt(linear**2 + 2 * l2 * penalty) + 1e-300)
    return np.asarray(radii[:, None] * directions)


def optimum_path(bowl: Objective, progress: Progress) -> Floats:
    """Whole θ, as λ₁ grows or, without one, as λ₂ does. It is kept while that λ is dragged."""
    key, kept = (bowl.loss, bowl.l1 > 0, bowl.l2 if bowl.l1 else None), _paths.get(bowl.problem)
    if kept is None or kept[0] != key:
        kept = _paths[bowl.problem] = key, _path(bowl, progress) + bowl.problem.anchor
    return kept[1]


def _path(bowl: Objective, progress: Progress) -> Floats:
    problem = bowl.problem
    if bowl.pricing_work * max(1, problem.size / 10) > MOST_PRICING:
        return np.zeros((0, problem.size))
    if not bowl.pricing_work:
        shares = np.union1d(np.linspace(0, 1, 300), np.geomspace(1e-6, 1, 100))
        return (
            lasso_path(problem, bowl.l2, shares * bowl.silencing_l1, progress)
            if bowl.l1
            else _ridge_path(problem)
        )
    if bowl.l1:
        penalties = [(l1, bowl.l2) for l1 in np.linspace(0, 1.02 * bowl.silencing_l1, 40)]
    else:
        penalties = [(0, l2) for l2 in (0, *np.geomspace(*bowl.telling_l2s, 30))]
    optima = (
        robust_optimum(Whitening(QuadraticCost(problem, l2)), bowl.loss, l1, None, progress)
        for l1, l2 in penalties
    )
    return np.array([theta for theta, _ in optima])


def _ridge_path(problem: Problem) -> Floats:
    """Along each singular direction, ridge shrinks the weights by s² / (s² + mλ)."""
    system, target = least_squares_system(problem)
    left, singular, right = np.linalg.svd(system / problem.scaling.scale, full_matrices=False)
    top = singular[0] or 1.0
    penalties = np.geomspace(max(singular[-1], 1e-6 * top) ** 2 / 1e3, 1e3 * top**2, 150)[:, None]
    return thetas_with(problem, singular * (target @ left) / (singular**2 + penalties) @ right)
