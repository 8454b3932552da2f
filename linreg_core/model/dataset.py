"""One model's terms on the chosen rows, factorised."""

import copy
import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.phrases import listed
from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.model.chosen_rows import ChosenRows
from linreg_core.model.derived_columns import as_categories, transformed
from linreg_core.model.memory import check_room
from linreg_core.model.rounding import Rounding, zeroed
from linreg_core.model.rows import BLOCK_CELLS, Rows
from linreg_core.model.table_formula import formula_of
from linreg_core.model.terms import levels_in_use, make_terms
from linreg_core.model.triangle import triangular_factor
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.expressions import evaluated, inverse
from linreg_core.setup.formula import Factor, Formula
from linreg_core.setup.run import Run
from linreg_core.setup.solvers import SOLVERS
from linreg_core.tables.table import Table

LARGEST, SMALLEST = 1e130, 1e-130  # their squares, and a diverging cost, must stay in a float's range


class Dataset:
    """Everything about the data that does not depend on scaling or on the solver.

    A *line* is [level, slopes…], the model y − y₀ = level + slopes · (x − x₀) in original units.
    Measured from the means x₀ and y₀, it keeps its precision however far the data is from zero.
    """

    is_well_conditioned = False  # known to be, so that the Gram matrix may stand in for the triangle

    def __init__(
        self,
        table: Table,
        experiment: Experiment,
        progress: Progress = unwatched,
        run: Run | None = None,
        chosen: ChosenRows | None = None,
    ) -> None:
        """For this run's model, or else the first run's."""
        run = run or experiment.runs[0]
        model = experiment.for_run(run)
        formula = formula_of(table, model)
        self.table, self.key = table, self.key_of(table, experiment, run)
        self.chosen = chosen = chosen or ChosenRows(table, experiment)
        self.notes, self.rows_dropped = list(chosen.notes), chosen.dropped
        self.left, self.own_target = formula.left, chosen.target
        self.target = transformed(chosen.target, formula.left)  # what is fitted: the left side

        used, coded = set(formula.features), {each.base for each in formula.factors if each.as_categories}
        self.places = tuple(place for place, each in enumerate(chosen.features) if each.name in used)
        columns = (chosen.features[place] for place in self.places)
        self.features = tuple(as_categories(each) if each.name in coded else each for each in columns)
        self.train, self.test = self._own(chosen.train), self._own(chosen.test)
        self.levels = tuple(map(levels_in_use, self.features, self.train.features, self.test.features))
        self.terms = make_terms(formula, self.features, self.levels)
        self.is_straight = all(
            factor == Factor(factor.base) and factor.base in used for factor in formula.factors
        )
        self.is_straight &= all(len(product) == 1 for product in formula.products)
        self._note_terms(formula, model)

        self.count = max(len(self.train), 1)  # m; a blank canvas has no rows, and a cost of zero
        alike = (each for each in experiment.runs if each.own_formula == run.own_formula)
        if any(SOLVERS[each.solver].batch_size(self.count, each.batch_size) < self.count for each in alike):
            check_room(self.count, len(self.terms) + 1 + model.intercept)  # before the long factorising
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
        tested = (
            (*(term.of(self.test.features) for term in self.terms), self.test.target)
            if len(self.test)
            else ()
        )
        for name, values in zip(names, tested, strict=False):
            _extent(name, np.append(np.abs(values).max(), 1))  # only too large a value would harm a test row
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
    def key_of(table: Table, experiment: Experiment, run: Run) -> tuple[object, ...]:
        """Runs with equal keys share a Dataset. The intercept matters only to how categories are coded."""
        formula = formula_of(table, experiment.for_run(run))
        has_categories = any(factor.as_categories for factor in formula.factors) or any(
            table.find(name).kind == "text" for name in formula.features
        )
        return (
            ChosenRows.key_of(experiment),
            formula.products,
            has_categories and formula.intercept,
            formula.left,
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
        predictions, rounding = np.empty(count), self.rounding.error(line)
        for first in range(0, count, BLOCK_CELLS):
            part = slice(first, first + BLOCK_CELLS)
            total, some = np.full(len(predictions[part]), line[0]), [values[part] for values in features]
            with np.errstate(over="ignore", invalid="ignore"):
                for term, slope, mean in zip(self.terms, line[1:], self.origin, strict=False):
                    total += slope * (term.of(some) - mean)
            predictions[part] = zeroed(total + self.origin[-1], rounding)
        return predictions

    def _values(self, index: int) -> Floats:
        return self.terms[index].of(self.train.features) if index < len(self.terms) else self.train.target

    def in_own_units(self, values: Floats) -> Floats | None:
        """From the left side back to the target's column; None if that cannot be undone. NaN where nothing gives it."""
        if (undoing := inverse(self.left, "left")) is None:
            return None
        own = evaluated(undoing, {"left": values})
        again = evaluated(self.left, {self.own_target.name: own})
        return np.where(np.isclose(again, values, rtol=1e-6, atol=1e-9 * self.target_size), own, np.nan)

    @property
    def has_own_units(self) -> bool:
        """Whether the target is transformed, in a way that can be undone."""
        return self.target is not self.own_target and inverse(self.left, "left") is not None

    def _own(self, rows: Rows) -> Rows:
        features = tuple(
            rows.features[place] if column is self.chosen.features[place] else column.values[rows.source]
            for place, column in zip(self.places, self.features, strict=True)
        )
        return Rows(rows.source, features, evaluated(self.left, {self.own_target.name: rows.target}))

    def _note_terms(self, formula: Formula, model: Experiment) -> None:
        raised = {factor.base for factor in formula.factors if factor.power > 1}
        flags = [
            column.name for column in self.features if column.kind != "text" and column.name not in raised
        ]
        if flags and model.degree > 1:
            self.notes.append(tr("With only two values, so given no powers: {names}.", names=listed(flags)))
        baselines = {factor.base: factor.baseline for factor in formula.factors if model.formula}
        for column, used in zip(self.features, self.levels, strict=True):
            names = [column.levels[level] for level in used]
            if names and (wanted := baselines.get(column.name)) and wanted not in names:
                self.notes.append(
                    tr(
                        "No row in use has “{wanted}”, so the baseline of “{column}” is “{baseline}”.",
                        wanted=wanted,
                        column=column.name,
                        baseline=names[0],
                    )
                )


def _mse(factor: Floats, count: int, rounding: Rounding, lines: Floats) -> Floats:
    with np.errstate(over="ignore", invalid="ignore"):
        mse = np.square(lines @ factor[:, :-1].T - factor[:, -1]).sum(axis=-1) / count
    return zeroed(mse, rounding.error(lines) ** 2)


def _extent(name: str, values: Floats) -> tuple[float, float, float]:
    """Least, mean and greatest. A constant's mean is that constant exactly."""
    if not len(values):
        return 0.0, 0.0, 0.0
    low, high = values.min(), values.max()
    size = max(-low, high)
    if not size <= LARGEST or 0 < size < SMALLEST:
        message = (
            N_(
                "“{column}” has values too large to square (the limits are {low:g} and {high:g}); "
                "change its unit, or lower the degree."
            )
            if not size < 1
            else N_(
                "“{column}” has values too small to square (the limits are {low:g} and {high:g}); "
                "change its unit, or lower the degree."
            )
        )
        raise InputError(tr(message, column=name, low=SMALLEST, high=LARGEST))
    return low, min(max(values.mean(), low), high), high
