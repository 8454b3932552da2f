"""The cost over two parameters (or the only one), whose contours are exact ellipses."""

import math
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.normal_equation import RANK_TOLERANCE
from linreg_core.cost.quadratic import QuadraticCost
from linreg_core.model.triangle import triangle_of


@dataclass(frozen=True, eq=False)
class Section:
    """J(p) = floor + ½‖factor · (p − centre)‖², where p is θ[pair]."""

    pair: tuple[int, ...]
    centre: Floats
    factor: Floats
    floor: float
    base: Floats  # the whole θ at the centre
    response: Floats  # how the whole θ moves with p

    def gaps(self, points: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return np.square((points - self.centre) @ self.factor.T).sum(axis=-1) / 2

    def theta_at(self, point: Floats) -> Floats:
        return self.base + self.response @ (point - self.centre)

    def principal_axes(self) -> list[tuple[float, Floats]]:
        """Each curvature with its direction, steepest first."""
        _, singular, directions = np.linalg.svd(self.factor)
        lengths = np.linalg.norm(self.factor, axis=0)
        if abs(np.linalg.det(self.factor / np.where(lengths, lengths, 1))) < RANK_TOLERANCE:
            singular[-1] = 0
        return list(zip(np.square(singular).tolist(), directions, strict=True))

    def levels(self, highest_gap: float, count: int = 10) -> list[float]:
        return ring_gaps(self.floor, highest_gap, count, 3)


def ring_gaps(floor: float, highest_gap: float, count: int, power: int, beyond: int = 0) -> list[float]:
    """Gaps for about evenly spaced rings. They change in jumps, so that rings hold still while panning."""
    if not 0 < highest_gap < math.inf:
        return []
    top = 2.0 ** math.ceil(math.log2(highest_gap))
    gaps = [top * ((ring + 1) / count) ** power for ring in range(count + beyond)]
    rounded = [round(floor + gap, 1 - math.floor(math.log10(gap))) - floor for gap in gaps]
    return sorted({gap for gap in rounded if gap > 0})


_latest: WeakKeyDictionary[QuadraticCost, tuple[object, Section]] = WeakKeyDictionary()


def section_of(bowl: QuadraticCost, pair: tuple[int, ...], held: Floats | None) -> Section:
    """The same object as last time while nothing has changed, so that views can keep what they drew of it."""
    key, kept = (pair, None if held is None else held.tobytes()), _latest.get(bowl)
    if kept is None or kept[0] != key:
        kept = _latest[bowl] = (
            key,
            best_section(bowl, pair) if held is None else held_section(bowl, pair, held),
        )
    return kept[1]


def best_section(bowl: QuadraticCost, pair: tuple[int, ...]) -> Section:
    """With every other parameter at its best value for each point."""
    return bowl_section(bowl.factor, bowl.optimum + bowl.problem.anchor, bowl.least, pair)


def bowl_section(factor: Floats, optimum: Floats, least: float, pair: tuple[int, ...]) -> Section:
    """Of the cost least + ½‖factor · (θ − optimum)‖², with the others at their best."""
    chosen, others = list(pair), [index for index in range(len(optimum)) if index not in pair]
    response = np.eye(len(optimum))[:, chosen]
    response[others] = -_closest(factor[:, others], factor[:, chosen])
    columns = factor @ response
    lengths = np.linalg.norm(factor[:, chosen], axis=0)
    columns[:, np.linalg.norm(columns, axis=0) <= RANK_TOLERANCE * lengths] = (
        0  # the others make up for it wholly
    )
    return Section(pair, optimum[chosen], triangle_of(columns), least, optimum, response)


def data_section(bowl: Objective, pair: tuple[int, ...]) -> Section:
    """Of squared loss over two weights, without the penalties. The other weights are held at the optimum's values,
    and the intercept is at its best."""
    problem, theta = bowl.problem, bowl.optimum
    rows = problem.summary_rows * math.sqrt(problem.cost_factor / len(problem.summary_rows))
    factor = rows[:, :-1]
    response = np.eye(problem.size)[:, list(pair)]
    response[: problem.first_weight] = -problem.scaled_means[np.array(pair) - problem.first_weight]
    return section_through(factor, rows @ np.append(theta, -1), 0.0, theta + problem.anchor, pair, response)


def held_section(bowl: QuadraticCost, pair: tuple[int, ...], theta: Floats) -> Section:
    """With every other parameter held where `theta` has it."""
    base = theta - bowl.problem.anchor
    base[list(pair)] = bowl.optimum[list(pair)]
    residuals = bowl.factor @ (base - bowl.optimum)
    return section_through(bowl.factor, residuals, bowl.least, base + bowl.problem.anchor, pair)


def section_through(
    factor: Floats,
    residuals: Floats,
    least: float,
    theta: Floats,
    pair: tuple[int, ...],
    response: Floats | None = None,
) -> Section:
    """Of the cost least + ½‖factor · (θ′ − theta) + residuals‖², moving only `pair`, unless `response` moves more."""
    response = np.eye(len(theta))[:, list(pair)] if response is None else response
    columns = factor @ response
    move = -_closest(columns, residuals[:, None])[:, 0]
    base = theta + response @ move
    floor = least + float(np.square(columns @ move + residuals).sum()) / 2
    square = triangle_of(np.vstack([columns, np.zeros((2, len(pair)))]))
    return Section(pair, base[list(pair)], square, floor, base, response)


def _closest(columns: Floats, targets: Floats) -> Floats:
    """Least squares that is blind to the columns' units."""
    lengths = np.linalg.norm(columns, axis=0)
    lengths[lengths == 0] = 1
    return np.asarray(np.linalg.lstsq(columns / lengths, targets, rcond=RANK_TOLERANCE)[0] / lengths[:, None])
