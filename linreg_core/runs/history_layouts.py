"""The ways in which printed numbers could be a history: which columns are θ, and which update each row is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats, Updates
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.model.problem import Problem
from linreg_core.tables.printed import Printed

COUNTER = re.compile(r"(iter(ation)?|epoch|step|update|round)s?|it|[ikt]|迭代|轮次")
NOT_THETA = re.compile(
    rf"{COUNTER.pattern}|.*(cost|loss|mse|err|grad|损失|代价).*|j|j_.*|d_?[jlwb](_.*)?|r2|sse|alpha|α|lr|eta|.*rate|time"
)
INTERCEPT = re.compile(r"b|bias|\(?intercept\)?|(theta|θ|w|b|beta)_?[0₀]")
MOST_SPARE = 3  # columns beside θ that nothing explains
LAST_UPDATE = 10**9
LARGEST = 1e100  # past this a history has overflowed, and is cut
STRIDES = (10, 20, 50, 100, 1000)  # at which rows are often printed
MOST_STRIDED = 1000  # rows


@dataclass(frozen=True, eq=False)
class Layout:
    updates: Updates
    thetas: Floats  # the intercept first
    units: Floats  # of their last digits
    remarks: tuple[str, ...]  # keys of check_words.REMARKS
    far_fetched: bool = False  # believed only if it makes the history right


def layouts_of(printed: Printed, problem: Problem, per_epoch: int = 1) -> list[Layout]:
    """The plainest first."""
    found = [
        layout
        for table in _tables(printed, problem.size)
        for layout in _layouts(table, problem, per_epoch)
        if len(layout.updates) and 0 < layout.updates[-1] <= LAST_UPDATE
    ]
    if not any(not each.far_fetched for each in found):
        raise InputError(
            tr(
                "Your history does not suit this model. Numbers in each of its rows: {width:,}. "
                "Parameters needed, all finite: {size:,}. Choose the features that your code uses, "
                "or remove the history.",
                width=len(printed.labels),
                size=problem.size,
            )
        )
    return found


def _tables(printed: Printed, size: int) -> Iterator[Printed]:
    values, units, labels = printed.values, printed.units, printed.labels
    rows, width = values.shape
    yield printed
    if len(set(labels)) > 1:
        return
    if rows == size < width:  # a column for each update
        yield Printed(values.T, units.T, ("",) * size)
    elif (width == 1 < size or (rows == 1 and width > size)) and not values.size % size:
        yield Printed(values.reshape(-1, size), units.reshape(-1, size), ("",) * size)


def _layouts(table: Printed, problem: Problem, per_epoch: int) -> Iterator[Layout]:
    counter = _counter(table, problem.size)
    counts = np.arange(len(table.values)) if counter is None else table.values[:, counter].astype(np.int64)
    for columns, remarks in _columns(table, problem, counter):
        thetas, units = table.values[:, columns], table.units[:, columns]
        rows = int(np.logical_and.accumulate((np.abs(thetas) < LARGEST).all(axis=1)).sum())
        remarks += ("overflowed",) * (rows < len(thetas))
        for stride in (1, *(STRIDES if counter is None and rows <= MOST_STRIDED else ())):
            # A count may be of the updates made, of those before this one, or of the rows.
            for offset in dict.fromkeys((0, 1, stride, -1 if counts[0] == 1 else 0)):
                for each in dict.fromkeys((1, per_epoch)):
                    updates = (counts[:rows] * stride + offset) * each
                    told = (*remarks, *("by_epochs",) * (each > 1), *("strided",) * (stride > 1))
                    yield Layout(updates, thetas[:rows], units[:rows], told, stride > 1)


def _counter(table: Printed, size: int) -> int | None:
    if len(table.labels) <= size:
        return None
    named = [place for place, label in enumerate(table.labels) if COUNTER.fullmatch(label)]
    for place in (*named, 0):
        counts = table.values[:, place]
        whole = ((counts >= 0) & (counts <= LAST_UPDATE) & (counts == np.floor(counts))).all()
        if whole and (np.diff(counts) > 0).all():
            return place
    return None


def _columns(
    table: Printed, problem: Problem, counter: int | None
) -> Iterator[tuple[list[int], tuple[str, ...]]]:
    labels, size = table.labels, problem.size
    others = [place for place in range(len(labels)) if place != counter]
    exported = [place for place in others if labels[place].startswith("scaled theta")]
    likely = exported or [place for place in others if not NOT_THETA.fullmatch(labels[place])]
    if len(likely) < size:  # a feature may be called cost; a cost that stands beside θ is no feature
        likely = [
            place for place in others if place in likely or labels[place] in map(str.lower, problem.names)
        ]
    spare = len(likely) - size
    for first in range(spare + 1 if spare <= MOST_SPARE else 0):
        columns, remarks = likely[first : first + size], ("spare",) * bool(spare)
        if not problem.intercept or size == 1:
            yield columns, remarks
            continue
        # A label only says which to try first: b is the slope in y = a + bx.
        rolled = [columns[-1], *columns[:-1]]
        if INTERCEPT.fullmatch(labels[columns[-1]]):
            yield from ((rolled, remarks), (columns, (*remarks, "intercept_first")))
        else:
            yield from ((columns, remarks), (rolled, (*remarks, "intercept_last")))
