"""Which part of a plane is worth showing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.cost.cost_function import Objective
from linreg_core.runs.trajectory import Trajectory


@dataclass(frozen=True)
class Span:
    low: float
    high: float

    @classmethod
    def of(cls, *arrays: Floats | Sequence[float]) -> "Span":
        """Around the finite values, and never empty."""
        values = np.concatenate([np.ravel(each) for each in arrays])
        values = values[np.abs(values) < 1e300]
        low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 10.0)
        if high - low > 4e-16 * abs(high) + 1e-290:
            return cls(low, high)
        margin = abs(high) / 10 if abs(high) > 1e-280 else 1.0
        return cls(low - margin, high + margin)

    @classmethod
    def of_bulk(cls, values: Floats) -> "Span":
        """Like `of`, but without the odd value so far out that it would squash the rest into a corner."""
        if len(values) >= 5:
            few = np.sort(values[:: 1 + len(values) // 5000])
            lower, upper = (float(few[round(share * (len(few) - 1))]) for share in (0.2, 0.8))
            middle, reach = (lower + upper) / 2, 20 * (upper - lower)
            if middle - reach <= (low := values.min()) and (high := values.max()) <= middle + reach < 1e299:
                return cls.of([low, high])
            near = np.abs(values - middle) <= reach
            if upper > lower and (~near).sum() <= max(1, len(values) // 200):
                values = values[near]
        return cls.of(values)

    @property
    def size(self) -> float:
        return self.high - self.low

    def at(self, share: float) -> float:
        return self.low + share * self.size

    def part(self, first: float, last: float) -> "Span":
        low = self.at(first)
        return Span(low, max(self.at(last), low + 1e-15 * abs(low)))

    def padded(self, share: float = 0.06) -> "Span":
        return self.part(-share, 1 + share)

    def sized(self, size: float) -> "Span":
        return self.padded((size / self.size - 1) / 2)

    def suits(self, wanted: "Span") -> bool:
        """Whether it shows all of `wanted` without wasting most of the room."""
        slack = 0.03 * self.size
        return (
            self.low - slack <= wanted.low
            and wanted.high <= self.high + slack
            and wanted.size > 0.5 * self.size
        )


def parameter_spans(bowl: Objective, pair: list[int], trajectories: Sequence[Trajectory]) -> list[Span]:
    """Room for the optimum, each start, and as much of each path as stays near them."""
    optimum, stiffness = bowl.best.theta[pair], bowl.stiffness[pair]
    paths = [each.track.thetas[:, pair] for each in trajectories]
    anchors = np.array([optimum, *(path[0] for path in paths)])
    with np.errstate(over="ignore", invalid="ignore"):
        reach = float((np.abs(anchors - optimum) * stiffness).max()) or bowl.problem.target_size
        near = [path[(np.abs(path - optimum) * stiffness <= 2.5 * reach).all(axis=1)] for path in paths]
    points = np.vstack([anchors, *near])
    margins = np.divide(0.2 * reach, stiffness, out=np.zeros_like(stiffness), where=stiffness > 0)
    return [
        Span.of(points[:, axis], [centre - margin, centre + margin]).padded(0.12)
        for axis, (centre, margin) in enumerate(zip(optimum, margins, strict=True))
    ]


def shaped(stiffness: Floats, spans: list[Span], width: float, height: float, equal: bool) -> list[Span]:
    """Widen one span to fill the plot. Axes are stretched only if the parameters' units differ greatly,
    and never so far that a ravine would pass for a round bowl."""
    x, y = spans
    stretch = 1.0
    across, up = stiffness
    if not equal:
        filling = (x.size / width) / (y.size / height)
        rounding = up / across if across and up else filling
        stretch = min(max(filling, min(1.0, 3 * rounding)), max(1.0, rounding / 3))
    per_pixel = max(x.size / width, stretch * y.size / height)
    return [x.sized(per_pixel * width), y.sized(per_pixel * height / stretch)]


def closing_in(spans: list[Span], centre: Floats, points: Floats) -> list[Span]:
    """The spans halved or doubled about the centre, as often as leaves the points just in view."""
    rooms = np.array([[centre[axis] - span.low, span.high - centre[axis]] for axis, span in enumerate(spans)])
    with np.errstate(all="ignore"):
        offsets = points - centre
        needed = float(np.nanmax(np.maximum(-offsets / rooms[:, 0], offsets / rooms[:, 1]), initial=0))
    factor = 2.0 ** math.ceil(math.log2(min(max(1.08 * needed, 1e-9), 1e30)))
    return [
        Span.of([middle - factor * below, middle + factor * above])
        for middle, (below, above) in zip(centre, rooms, strict=True)
    ]
