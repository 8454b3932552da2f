"""What the contours and the surface draw of the selected run's cost. Each part is kept until it changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, ref

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.cross_section import Section, data_section, section_of
from linreg_core.cost.quadratic import QuadraticCost
from linreg_core.explain.opened_update import Step
from linreg_core.playhead.grid_section import GridSection, grid_section, zoomed
from linreg_core.playhead.penalty_picture import PenaltyPicture, border_through, optimum_path
from linreg_core.playhead.spans import Span, closing_in, parameter_spans, shaped
from linreg_core.runs.trajectory import Trajectory
from linreg_core.setup.display import Display

AnySection = Section | GridSection
Part = TypeVar("Part")
USUAL_SHAPE = 1.4  # of a plot: its width over its height

_kept: WeakKeyDictionary[Objective, dict[str, tuple[object, Any]]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class CostMap:
    section: AnySection  # J itself
    condition: float
    contoured: AnySection  # J as far as it is in view or, beside a penalty's picture, the data's own cost
    spans: list[Span]  # room for the runs
    contour_spans: list[Span]  # the contours' home
    penalty: PenaltyPicture | None
    batch: AnySection | None  # J as the step's batch sees it


def cost_map(
    bowl: Objective,
    display: Display,
    trajectories: Sequence[Trajectory],
    theta: Floats,
    ahead: Floats | None,
    step: Step | None,
    progress: Progress,
) -> CostMap:
    """`theta` is the selected run's. To follow it, `ahead` holds the θ that are still to come."""
    problem, parts = bowl.problem, _kept.setdefault(bowl, {})
    pair = display.pair_within(problem.size)
    chosen, held = list(pair), theta if display.holds_others(problem.size) else None

    def kept(name: str, key: object, make: Callable[[], Part]) -> Part:
        key, found = (pair, key), parts.get(name)
        if found is None or found[0] != key:
            found = parts[name] = key, make()
        made: Part = found[1]
        return made

    # Trajectories are named by weak references, since they lead back to the cost that this is kept under.
    runs = [ref(each) for each in trajectories]
    spans = home = kept("spans", runs, lambda: parameter_spans(bowl, chosen, trajectories))
    where = None if held is None else held.tobytes()
    pictured = (
        bool(bowl.l1 or bowl.l2) and held is None and len(pair) == 2 and min(pair) >= problem.first_weight
    )
    if pictured:
        border = border_through(bowl.best.theta[chosen], bowl.l1, bowl.l2)
        path = optimum_path(bowl, progress)[:, chosen]
        home = _with_room_for(spans, path, border)
    if ahead is not None:
        home = closing_in(home, bowl.best.theta[chosen], ahead[:, chosen])

    def gridded(name: str, spans: list[Span], **how: Any) -> GridSection:
        spans = _as_plotted(bowl, chosen, spans, display)
        return kept(name, (where, spans, how), lambda: grid_section(bowl, pair, held, spans, **how))

    section: AnySection = (
        section_of(bowl, pair, held)
        if isinstance(bowl, QuadraticCost)
        else gridded("whole", spans, count=0 if pictured else 14)
    )
    contoured, penalty = section, None
    if pictured:
        contoured = (
            gridded("data", _with_room_for(spans, path, border), penalised=False)
            if bowl.pricing_work
            else kept("data", None, lambda: data_section(bowl, pair))
        )
        gap = float(contoured.gaps(bowl.best.theta[chosen]))
        penalty = kept("penalty", gap, lambda: PenaltyPicture(border, path, gap))

    zoom = display.zoom_of("contour", 0)
    seen = (
        [Span.of(zoom.x), Span.of(zoom.y)][: len(pair)] if zoom else _as_plotted(bowl, chosen, home, display)
    )
    if isinstance(whole := contoured, GridSection) and (zoom or ahead is not None):
        exactly = bool(zoom) and not display.equal_aspect
        contoured = kept(
            "zoomed", (whole, seen, exactly), lambda: zoomed(whole, bowl, seen, not pictured, exactly)
        )

    batch: AnySection | None = None
    if step and step.batch is not None and display.batch_contours:
        own = step.trajectory.bowl
        batch = (
            step.batch_section(pair)
            if own.quadratic
            else grid_section(own, pair, step.before.theta, seen, step.batch, count=7)
        )
    return CostMap(section, bowl.condition, contoured, spans, home, penalty, batch)


def _with_room_for(spans: list[Span], *curves: Floats) -> list[Span]:
    """And for the border of the weakest penalty, so that the picture holds still while λ is dragged."""
    points = np.vstack([*curves, *(-0.45 * curve for curve in curves[:1])])
    return [
        Span.of([span.low, span.high], [room.low, room.high])
        for span, room in zip(spans, (Span.of(each).padded(0.14) for each in points.T), strict=True)
    ]


def _as_plotted(bowl: Objective, chosen: list[int], spans: list[Span], display: Display) -> list[Span]:
    if len(spans) == 1:
        return spans
    return shaped(bowl.stiffness[chosen], spans, USUAL_SHAPE, 1, display.equal_aspect)
