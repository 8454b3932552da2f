"""A cost that is not quadratic, over two parameters (or the only one): its values on a grid, and their contours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.cross_section import ring_gaps
from linreg_core.cost.losses import SQUARED
from linreg_core.model.triangle import triangle_of
from linreg_core.playhead.spans import Span

LINES, LINES_OF_ONE = 129, 2049
HOME_REACH, ZOOMED_REACH = 6.0, 1.8  # times the spans asked for, since a plot may be wider, or be panned
FINEST = 0.45  # the lines are evenly spaced to about this share of the spans, and then spread out
Ring = tuple[float, Floats]  # a gap, and its outline in θ


@dataclass(frozen=True, eq=False)
class Grid:
    """The place (x, y) is the point middle + frame · (x, y). The frame leans along a slanting valley."""

    middle: Floats
    frame: Floats
    xs: Floats
    ys: Floats
    costs: Floats

    def points(self, places: Floats) -> Floats:
        return self.middle + places[..., : len(self.middle)] @ self.frame.T

    def at(self, points: Floats) -> Floats:
        """Between the lines, and beyond them, it goes straight on."""
        with np.errstate(all="ignore"):
            places = np.nan_to_num((points - self.middle) @ np.linalg.inv(self.frame).T).clip(-1e30, 1e30)
            i, across = _between(self.xs, places[..., 0])
            if len(self.middle) == 1:
                return np.asarray(self.costs[i, 0] * (1 - across) + self.costs[i + 1, 0] * across)
            j, up = _between(self.ys, places[..., 1])
            near, far = (self.costs[k, j] * (1 - up) + self.costs[k, j + 1] * up for k in (i, i + 1))
            return np.asarray(near * (1 - across) + far * across)

    def lowest(self) -> tuple[Floats, float]:
        i, j = np.unravel_index(self.costs.argmin(), self.costs.shape)
        return self.points(np.array([self.xs[i], self.ys[j]])), float(self.costs[i, j])

    def outlines(self, costs: Sequence[float]) -> list[Floats]:
        """A wall around the grid closes those that run off it."""
        from contourpy import contour_generator

        walled = np.full((len(self.ys) + 2, len(self.xs) + 2), 2 * max(costs, default=0) + 1e-300)
        walled[1:-1, 1:-1] = self.costs.T
        xs, ys = (np.concatenate([[-1.001], each, [1.001]]) for each in (self.xs, self.ys))
        tracer = contour_generator(xs, ys, walled, line_type="Separate", corner_mask=False)
        loops = (max([np.zeros((0, 2)), *map(np.asarray, tracer.lines(cost))], key=np.size) for cost in costs)
        return [self.points(loop) for loop in loops]


@dataclass(frozen=True, eq=False)
class GridSection:
    """It answers as a Section does. The other parameters are held where `base` has them."""

    pair: tuple[int, ...]
    centre: Floats  # the lowest point
    floor: float
    base: Floats
    factor: Floats  # of a bowl that resembles it
    grid: Grid
    rings: list[Ring]

    def gaps(self, points: Floats) -> Floats:
        return np.maximum(self.grid.at(points) - self.floor, 0)

    def theta_at(self, point: Floats) -> Floats:
        theta = self.base.copy()
        theta[list(self.pair)] = point
        return theta


def grid_section(
    bowl: Objective,
    pair: tuple[int, ...],
    held: Floats | None,
    spans: list[Span],
    batch: Updates | None = None,
    penalised: bool = True,
    count: int = 14,
) -> GridSection:
    """Through the optimum, unless the others are `held`. Not `penalised`, the penalties are left out."""
    base, chosen = (bowl.best.theta if held is None else held).copy(), list(pair)
    grid = _grid(bowl, chosen, base, spans, HOME_REACH, batch, penalised)
    through_optimum = held is None and batch is None and penalised
    base[chosen], floor = (base[chosen], bowl.least) if through_optimum else grid.lowest()
    rings = _rings(bowl, grid, spans, floor, count)
    return GridSection(pair, base[chosen], floor, base, triangle_of(bowl.factor[:, chosen]), grid, rings)


def zoomed(
    section: GridSection, bowl: Objective, spans: list[Span], penalised: bool, exactly: bool
) -> GridSection:
    """With a grid and rings for this part alone. Unless it is shown `exactly`, a plot may widen it."""
    reach = ZOOMED_REACH if exactly else HOME_REACH
    grid = _grid(bowl, list(section.pair), section.base, spans, reach, None, penalised)
    centre, floor = grid.lowest()
    if floor < section.floor and section.floor != bowl.least:
        section = replace(section, centre=centre, floor=floor, base=section.theta_at(centre))
    return replace(section, grid=grid, rings=_rings(bowl, grid, spans, section.floor, 14))


def _rings(bowl: Objective, grid: Grid, spans: list[Span], floor: float, count: int) -> list[Ring]:
    if len(spans) == 1 or not count:
        return []
    xs, ys = (np.linspace(span.low, span.high, 9) for span in spans)
    seen = grid.at(np.stack(np.meshgrid(xs, ys), axis=-1)) - floor
    lowest, highest = float(seen.min()), float(seen.max())
    lowest = lowest if lowest > highest / 4 else 0  # the bottom is far out of view
    power = 2 if bowl.pricing_work else 3
    gaps = ring_gaps(floor + lowest, highest - lowest, count, 1 if lowest else power, beyond=3)
    outlines = grid.outlines([floor + lowest + gap for gap in gaps])
    return [(lowest + gap, outline) for gap, outline in zip(gaps, outlines, strict=True) if len(outline)]


def _grid(
    bowl: Objective,
    chosen: list[int],
    base: Floats,
    spans: list[Span],
    reach: float,
    batch: Updates | None,
    penalised: bool,
) -> Grid:
    problem, middle = bowl.problem, np.array([span.at(0.5) for span in spans])
    frame = np.diag([reach * span.size / 2 for span in spans])
    lines = np.sinh(
        np.arcsinh(reach / FINEST) * np.linspace(-1, 1, LINES if len(spans) > 1 else LINES_OF_ONE)
    )
    xs = lines / lines[-1]
    ys = xs if len(spans) > 1 else np.zeros(1)
    if len(spans) > 1 and reach == HOME_REACH:
        across, up = (bowl.factor[:, chosen] @ frame).T
        lean = -float(across @ up) / (float(up @ up) or 1)
        frame[1, 0] = lean * frame[1, 1] * (abs(lean) < 2)
    theta = base - problem.anchor
    theta[chosen] = middle - problem.anchor[chosen]
    moves = np.zeros((2, problem.size))  # of θ, for x and for y
    moves[: len(chosen), chosen] = frame.T

    costs = _data_costs(bowl, theta, moves, batch, xs, ys) + penalised * bowl.penalties(
        theta * ~moves.any(axis=0)
    )
    for index in chosen:
        if penalised and index >= problem.first_weight and (bowl.l1 or bowl.l2):
            weights = theta[index] + xs[:, None] * moves[0, index] + ys * moves[1, index]
            costs += problem.cost_factor * (bowl.l1 * np.abs(weights) + bowl.l2 * weights**2 / 2)
    return Grid(middle, frame, xs, ys, costs)


def _data_costs(
    bowl: Objective, theta: Floats, moves: Floats, batch: Updates | None, xs: Floats, ys: Floats
) -> Floats:
    rows = bowl.full_batch_rows if batch is None else bowl.problem.rows()[batch]
    # Each row's error at θ, and how it changes with x and with y.
    errors = np.column_stack([np.vstack([theta, moves]), [-1, 0, 0]]) @ rows.T
    share = bowl.problem.cost_factor / max(len(rows), 1)
    if bowl.loss is SQUARED:
        (ee, ea, eb), (_, aa, ab), (_, _, bb) = share * errors @ errors.T / 2
        x = xs[:, None]
        return np.asarray(ee + x * (2 * ea + aa * x) + ys * (2 * eb + 2 * ab * x + bb * ys))
    from linreg_core.playhead.kink_sums import loss_sums  # numba takes a third of a second to import

    return share * loss_sums(bowl.loss, errors, xs, ys)


def _between(lines: Floats, places: Floats) -> tuple[Updates, Floats]:
    index = np.clip(np.searchsorted(lines, places) - 1, 0, len(lines) - 2)
    return index, (places - lines[index]) / (lines[index + 1] - lines[index])
