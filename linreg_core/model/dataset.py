"""From a table to the rows that are fitted: split, drop incomplete ones, apply point edits, factorise."""

import copy
import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.phrases import joined, listed
from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.settings import key_of
from linreg_core.base.translation import N_, tr, trn
from linreg_core.errors import InputError
from linreg_core.model.memory import check_room
from linreg_core.model.rounding import Rounding, levelled, zeroed
from linreg_core.model.rows import Rows
from linreg_core.model.terms import levels_in_use, make_terms
from linreg_core.model.triangle import triangular_factor
from linreg_core.setup.experiment import Experiment, PointEdit
from linreg_core.setup.solvers import SOLVERS
from linreg_core.tables.table import Column, Table

LARGEST, SMALLEST = 1e130, 1e-130  # their squares, and a diverging cost, must stay in a float's range


class Dataset:
    """Everything about the data that does not depend on scaling or on the solver.

    A *line* is [level, slopes…], the model y − y₀ = level + slopes · (x − x₀) in original units.
    Measured from the means x₀ and y₀, it keeps its precision however far the data is from zero.
    """

    def __init__(self, table: Table, experiment: Experiment, progress: Progress = unwatched) -> None:
        assert experiment.target is not None and experiment.features is not None, "call with_columns first"
        self.table = table
        self.key = self.key_of(experiment)
        self.target = table.find(experiment.target)
        self.features = tuple(table.find(name) for name in experiment.features)
        complete, self.notes = _complete_rows([*self.features, self.target])
        self.rows_dropped = table.row_count - len(complete)
        self.levels = tuple(map(levels_in_use, self.features, complete.features))
        self.terms = make_terms(self.features, self.levels, experiment.degree)
        self.train, self.test = _split(complete, table.row_count, experiment)
        if experiment.edits:
            self._apply(experiment.edits)
        self.train = Rows(
            self.train.source, tuple(map(levelled, self.train.features)), levelled(self.train.target)
        )
        self.count = max(len(self.train), 1)  # m; a blank canvas has no rows, and a cost of zero
        if any(
            SOLVERS[run.solver].batch_size(self.count, run.batch_size) < self.count for run in experiment.runs
        ):
            check_room(self.count, len(self.terms) + 1 + experiment.intercept)  # before the long factorising

        self._factorise(progress)

    def on_rows(self, train: Rows, test: Rows, progress: Progress = unwatched) -> "Dataset":
        """The same terms on other rows: a fold, a resample."""
        other = copy.copy(self)
        vars(other).pop("feature_ranges", None)
        other.train, other.test, other.count = train, test, max(len(train), 1)
        other._factorise(progress)
        return other

    def _factorise(self, progress: Progress) -> None:
        names = [*self.term_names, self.target.name]
        extents = [_extent(name, self._values(index)) for index, name in enumerate(names)]
        self.low, self.origin, self.high = np.array(extents).T  # of each term, then of the target
        self.constant = (self.low == self.high)[:-1]
        self.factor = triangular_factor(self.train, self.terms, self.origin, progress)
        self.test_factor = triangular_factor(self.test, self.terms, self.origin, progress)
        self.measure(len(self.test))

    def measure(self, test_count: int) -> None:
        """What follows from the two triangles."""
        self.deviation = np.linalg.norm(self.factor[1:, 1:], axis=0) / math.sqrt(self.count)
        self.target_size = float(
            self.deviation[-1] or abs(self.origin[-1]) or 1.0
        )  # the yardstick for errors
        self.rounding = Rounding.of(self.factor, self.count, self.origin, self.target_size)
        self.test_rounding = Rounding.of(self.test_factor, test_count, self.origin, self.target_size)

    @staticmethod
    def key_of(e: Experiment) -> tuple[object, ...]:
        """Experiments with equal keys share a Dataset."""
        return (
            e.target,
            e.features,
            e.edits,
            key_of(e, "dataset"),
            e.test_size and (key_of(e, "split"), e.split_skips),
        )

    @property
    def term_names(self) -> list[str]:
        return [term.name for term in self.terms]

    @property
    def editable(self) -> bool:
        """Whether the data is points in a plane."""
        return len(self.features) == 1 and self.features[0].kind != "text"

    @cached_property
    def feature_ranges(self) -> list[tuple[float, float]]:
        return [(values.min(initial=np.inf), values.max(initial=-np.inf)) for values in self.train.features]

    def train_mse(self, lines: Floats) -> Floats:
        return _mse(self.factor, self.count, self.rounding, lines)

    def test_mse(self, lines: Floats) -> Floats | None:
        return _mse(self.test_factor, len(self.test), self.test_rounding, lines) if len(self.test) else None

    def predict(self, line: Floats, features: Sequence[Floats], count: int) -> Floats:
        total = np.full(count, line[0])
        with np.errstate(over="ignore", invalid="ignore"):
            for term, slope, mean in zip(self.terms, line[1:], self.origin, strict=False):
                total += slope * (term.of(features) - mean)
        return zeroed(total + self.origin[-1], self.rounding.error(line))

    def _values(self, index: int) -> Floats:
        return self.terms[index].of(self.train.features) if index < len(self.terms) else self.train.target

    def _apply(self, edits: Sequence[PointEdit]) -> None:
        if not self.editable:
            raise InputError(tr("Edited points need exactly one numeric feature."))
        added = [edit for edit in edits if edit.row >= self.table.row_count]
        self.train = _edited(self.train, edits, added)
        self.test = _edited(self.test, edits, [])
        self.notes.append(
            trn(
                "{count:,} point moved, added or deleted by hand.",
                "{count:,} points moved, added or deleted by hand.",
                len(edits),
            )
        )


def _mse(factor: Floats, count: int, rounding: Rounding, lines: Floats) -> Floats:
    with np.errstate(over="ignore", invalid="ignore"):
        mse = np.square(lines @ factor[:, :-1].T - factor[:, -1]).sum(axis=-1) / count
    return zeroed(mse, rounding.error(lines) ** 2)


def _complete_rows(columns: list[Column]) -> tuple[Rows, list[str]]:
    """The rows with a finite value in every column, and why the others were left out."""
    values = [column.values for column in columns]
    rows = Rows(np.arange(len(values[0])), tuple(values[:-1]), values[-1])
    kept = np.ones(len(rows), bool)
    reasons = []
    for column in columns:
        finite = np.isfinite(column.values)
        if not finite.all():
            kept &= finite
            infinite, unreadable = int(np.isinf(column.values).sum()), len(column.unreadable)
            missing = int((~finite).sum()) - infinite - unreadable
            causes = {
                N_("missing in {count:,}"): missing,
                N_("unreadable in {count:,}"): unreadable,
                N_("infinite in {count:,}"): infinite,
            }
            told = joined([tr(cause, count=count) for cause, count in causes.items() if count])
            reasons.append(tr("“{column}” is {causes}", column=column.name, causes=told))
    if not reasons:
        return rows, []
    if not kept.any():
        names = listed([column.name for column in columns])
        raise InputError(tr("No row has a value in all of {names}; choose other columns.", names=names))
    return rows[kept], [
        trn(
            "{left_out:,} of {count:,} row left out: {reasons}.",
            "{left_out:,} of {count:,} rows left out: {reasons}.",
            len(rows),
            left_out=int((~kept).sum()),
            reasons="; ".join(reasons),
        )
    ]


def _split(rows: Rows, row_count: int, experiment: Experiment) -> tuple[Rows, Rows]:
    """scikit-learn's split of the whole table, so that no choice of columns moves a row from one side to the other."""
    share = experiment.test_size
    if not share or not len(rows):
        return rows, rows[:0]
    drawn_from = np.ones(row_count, bool)
    drawn_from[[row for row in experiment.split_skips if 0 <= row < row_count]] = False
    order = np.random.RandomState(experiment.seed).permutation(np.flatnonzero(drawn_from))
    in_test = np.zeros(row_count, bool)
    in_test[order[: math.ceil(share * len(order))]] = True
    in_test = in_test[rows.source]
    if in_test.all():
        raise InputError(
            tr("A test share of {share:g} leaves no row to train on; make it smaller.", share=share)
        )
    return rows[~in_test], rows[in_test]


def _edited(rows: Rows, edits: Sequence[PointEdit], added: list[PointEdit]) -> Rows:
    new_rows = np.array(sorted(edit.row for edit in added), np.intp)
    source = np.concatenate([rows.source, new_rows])
    x, y = (np.pad(values, (0, len(new_rows))) for values in (rows.features[0], rows.target))
    for edit in edits:
        place = np.searchsorted(source, edit.row)
        if place < len(source) and source[place] == edit.row:
            x[place], y[place] = edit.position or (np.nan, np.nan)
    return Rows(source, (x,), y)[np.isfinite(x) & np.isfinite(y)]


def _extent(name: str, values: Floats) -> tuple[float, float, float]:
    """Least, mean and greatest. A constant's mean is that constant exactly."""
    if not len(values):
        return 0.0, 0.0, 0.0
    low, high = values.min(), values.max()
    size = max(-low, high)
    if size > LARGEST or 0 < size < SMALLEST:
        message = (
            N_(
                "“{column}” has values too large to square (the limits are {low:g} and {high:g}); "
                "change its unit, or lower the degree."
            )
            if size > 1
            else N_(
                "“{column}” has values too small to square (the limits are {low:g} and {high:g}); "
                "change its unit, or lower the degree."
            )
        )
        raise InputError(tr(message, column=name, low=SMALLEST, high=LARGEST))
    return low, min(max(values.mean(), low), high), high
