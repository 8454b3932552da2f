"""Every column by itself and against the target, over all the table's rows."""

from dataclasses import dataclass

import numpy as np

from linreg_core.analyses.analysis import Analysis
from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.base.translation import N_
from linreg_core.model.column_choice import is_identifier, strength
from linreg_core.playhead.drawn_rows import Places, worth_drawing
from linreg_core.playhead.spans import Span
from linreg_core.playhead.timeline import Timeline
from linreg_core.tables.table import Column, Table

MOST_BARS = 30


@dataclass(frozen=True, eq=False)
class Profile:
    column: Column
    strength: float | None
    missing: int  # blank, unreadable or infinite
    centre: float | None  # the mean, or the commonest category
    deviation: float | None  # the sample's
    distinct: int  # categories
    span: Span
    edges: Floats
    counts: Floats
    drawn: Places  # the rows that stand for its scatter

    @property
    def names_rows(self) -> bool:
        return is_identifier(self.distinct, len(self.column.values) - self.missing)


@dataclass(frozen=True, eq=False)
class Profiles:
    table: Table
    target: Column
    target_span: Span
    ranked: list[Profile]  # strongest first, and the target last


def table_and_target(timeline: Timeline) -> tuple[Table, Column]:
    table = timeline.outcome.table
    return table, table.find(timeline.outcome.experiment.target or "")


def profiles_of(table: Table, target: Column, progress: Progress) -> Profiles:
    has_target, found = np.isfinite(target.values), []
    for place, column in enumerate(table.columns):
        progress(place / len(table.columns))
        with np.errstate(all="ignore"):
            found.append(_profile(column, target, has_target))
    found.sort(key=lambda each: (each.column is target, each.strength is None, -(each.strength or 0)))
    return Profiles(table, target, Span.of_bulk(target.values[has_target]), found)


def _profile(column: Column, target: Column, has_target: np.ndarray) -> Profile:
    known = np.abs(column.values) < 1e300
    values = column.values if known.all() else column.values[known]
    centre = deviation = None
    if column.kind == "text":
        counts = np.bincount(values.astype(np.intp), minlength=1).astype(float)
        edges, distinct = np.linspace(-0.5, len(counts) - 0.5, len(counts) + 1), int(np.count_nonzero(counts))
        span, centre = Span(edges[0], edges[-1]), float(counts.argmax()) if len(values) else None
    else:
        edges, distinct = _edges(values), 0
        span, counts = Span(edges[0], edges[-1]), _counts(values, edges)
        size = max(-span.low, span.high)  # so that no square overflows
        centre = float(values.mean()) if len(values) else None
        deviation = float((values / size).std(ddof=1) * size) if len(values) > 1 else None
    both = np.flatnonzero(known & has_target)
    xs, ys = (each.values if len(both) == len(known) else each.values[both] for each in (column, target))
    missing, drawn = len(known) - len(values), both[worth_drawing(xs, ys)]
    return Profile(
        column, strength(column, target), missing, centre, deviation, distinct, span, edges, counts, drawn
    )


def _edges(values: Floats) -> Floats:
    """Whole numbers get bars of a whole width, or some bars would hold more of them than others."""
    span, bars = Span.of_bulk(values), int(np.clip(np.sqrt(len(values)), 5, MOST_BARS))
    if len(values) and max(-span.low, span.high) < 1e12 and not (values[:1000] % 1).any():
        width = np.ceil((span.size + 1) / (MOST_BARS if span.size < MOST_BARS else bars))
        return np.floor(span.low) - 0.5 + width * np.arange(np.ceil((span.size + 1) / width) + 1)
    return np.linspace(span.low, span.high, bars + 1)


def _counts(values: Floats, edges: Floats) -> Floats:
    """np.histogram refuses a range that is narrow beside its distance from zero."""
    return np.histogram(values - edges[0], len(edges) - 1, (0, edges[-1] - edges[0]))[0]


ANALYSIS = Analysis(
    table_and_target,
    lambda timeline, progress: profiles_of(*table_and_target(timeline), progress),
    N_("Summarising the columns"),
)
