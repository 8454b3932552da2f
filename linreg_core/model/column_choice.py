"""Which columns an experiment fits: the ones it names, or sensible defaults."""

import re
from dataclasses import replace
from functools import lru_cache

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.phrases import quoted
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.model.table_formula import formula_of, read_formula
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.expressions import written
from linreg_core.setup.formula import Formula
from linreg_core.setup.run import Run
from linreg_core.tables.table import Column, Table

CORRELATION_ROWS = 50_000
ID_NAME = re.compile(
    r"""(?:.*[\W_])?(?:id|uuid|key|code|zip|zipcode|postcode|phone|isbn|fips|no|nr)\.?|id[\W_].*|(?-i:.*[a-z]I[dD])
    |(?:serial|row|case|record|account|order|invoice|student|ticket|phone)[\W_]?(?:number|num)
    |index|idx|\#|.*(?:编号|序号|学号|代码|编码)""",
    re.IGNORECASE | re.VERBOSE,
)
# 1, 2, 3, … under one of these names measures something.
QUANTITY_NAME = re.compile(
    r"""(?:.*[\W_])?(?:[xyt]\d?|time|(?:second|minute|hour|day|week|month|quarter|year|period|step|epoch)s?
    |age|dose|size|length|distance|load|level|experience)(?:[\W_].*)?|.*[(\[].*|.*[年月日天周时].*""",
    re.IGNORECASE | re.VERBOSE,
)


def with_columns(table: Table, experiment: Experiment) -> Experiment:
    """The experiment with its target and features named as the table names them, and its formulas checked."""
    if experiment.formula is not None:
        experiment = _with_formula(table, experiment, read_formula(table, experiment.formula))
    experiment = _with_named_columns(table, experiment)
    if all(run.own_formula is None for run in experiment.runs):
        return experiment
    return replace(
        experiment, runs=tuple(_with_own_formula(table, experiment, run) for run in experiment.runs)
    )


def _with_formula(table: Table, experiment: Experiment, formula: Formula) -> Experiment:
    """A formula that ticks and a degree can express becomes those."""
    formula = replace(formula, intercept=formula.intercept and experiment.intercept)
    plain = replace(
        experiment,
        formula=None,
        target=formula.target,
        features=formula.features,
        degree=formula.degree,
        intercept=formula.intercept,
    )
    if formula_of(table, plain) == formula:
        return plain
    return replace(plain, formula=replace(formula, intercept=True).text, degree=1)


def _with_own_formula(table: Table, experiment: Experiment, run: Run) -> Run:
    if run.own_formula is None:
        return run
    formula, left = read_formula(table, run.own_formula), experiment.written_model.left
    if formula.left != left:
        raise InputError(
            tr(
                "Runs that are shown together must predict the same thing, since errors in {own} and in {shared} "
                "cannot be compared; give their formulas the same left side.",
                own=written(formula.left, "named"),
                shared=written(left, "named"),
            )
        )
    _with_named_columns(table, replace(experiment, features=formula.features))
    return replace(run, own_formula=formula.text)


def _with_named_columns(table: Table, experiment: Experiment) -> Experiment:
    features = None if experiment.features is None else [table.find(name) for name in experiment.features]
    target = (
        _default_target(table, features or []) if experiment.target is None else table.find(experiment.target)
    )
    _check_usable(target)
    if target.kind == "text":
        raise InputError(
            tr("“{target}” holds text; choose a numeric column as the target.", target=target.name)
        )
    if features is None:
        features = [_default_feature(table, target)]
    for feature in features:
        _check_usable(feature)
        if feature is target:
            raise InputError(
                tr(
                    "“{target}” is the target, so it cannot be a feature too; leave it out.",
                    target=target.name,
                )
            )
    names = tuple(dict.fromkeys(feature.name for feature in features))
    return replace(experiment, target=target.name, features=names)


def is_identifier(distinct: int, rows: int) -> bool:
    """Whether text names its rows rather than groups them."""
    return distinct == rows > 2 or distinct > max(10, rows / 2)


def strength(column: Column, target: Column) -> float | None:
    """From 0 to 1: |correlation| with the target, or the correlation ratio for categories. Long tables are sampled.

    None where it has no meaning: a constant, text that names its rows, or a column that cannot be fitted.
    """
    if column.refusal or target.kind == "text":
        return None
    x, y = _pairs(column, target)
    if len(x) < 2 or x.min() == x.max() or y.min() == y.max():
        return None
    y = y / np.abs(y).max()
    y -= y.mean()
    if column.kind == "text":
        codes = x.astype(np.intp)
        counts = np.bincount(codes)
        if is_identifier(int(np.count_nonzero(counts)), len(x)):
            return None
        explained = (np.bincount(codes, y) ** 2 / np.maximum(counts, 1)).sum()
    else:
        x = x / np.abs(x).max()
        x -= x.mean()
        explained = (x * y).sum() ** 2 / (x * x).sum()
    return min(1.0, float(np.sqrt(explained / (y * y).sum())))


def _sampled(column: Column) -> Floats:
    """Rows at random but always the same ones, since every nth row could fall in step with the data."""
    count = len(column.values)
    return column.values if count <= CORRELATION_ROWS else column.values[_sample_rows(count)]


@lru_cache(maxsize=1)
def _sample_rows(count: int) -> np.ndarray:
    return np.sort(np.random.default_rng(0).choice(count, CORRELATION_ROWS, replace=False))


def _pairs(column: Column, target: Column) -> tuple[Floats, Floats]:
    x, y = _sampled(column), _sampled(target)
    both = np.isfinite(x) & np.isfinite(y)
    return x[both], y[both]


def _check_usable(column: Column) -> None:
    if column.refusal:
        raise InputError(column.refusal)


def _candidates(table: Table, taken: list[Column]) -> list[Column]:
    return [c for c in table.columns if c not in taken and not c.refusal and np.isfinite(c.values).any()]


def _no_choice(table: Table, sentence: str) -> InputError:
    """A column that could not be read is the likelier cause."""
    if refusal := next((column.refusal for column in table.columns if column.refusal), None):
        return InputError(refusal)
    texts = [column for column in table.columns if column.kind == "text" and column.levels]
    if not texts:
        return InputError(sentence)
    column = max(texts, key=lambda each: any(map(str.isdigit, each.levels[0])))
    cause = tr(
        "“{column}” could not be read as numbers: its cells are like {example}.",
        column=column.name,
        example=quoted(column.levels[0]),
    )
    return InputError(f"{sentence} {cause}")


def _default_target(table: Table, features: list[Column]) -> Column:
    numeric = [column for column in _candidates(table, features) if column.kind == "number"]
    if not numeric:
        raise _no_choice(
            table,
            tr("{table} has no numeric column to predict; check its separator and header.", table=table.name),
        )

    def faults(column: Column) -> tuple[bool, ...]:
        is_timeline = column.notation != "decimal" and bool((np.diff(column.values[:1000]) >= 0).all())
        return _names_rows(column, could_count=True), _is_flag(column), is_timeline

    return next((each for each in reversed(numeric) if not any(faults(each))), None) or min(
        reversed(numeric), key=faults
    )


def _default_feature(table: Table, target: Column) -> Column:
    candidates = [
        column
        for column in _candidates(table, [target])
        if column.kind != "text" or not is_identifier(len(column.levels), table.row_count)
    ]
    if not candidates:
        raise _no_choice(
            table,
            tr(
                "{table} has no column to predict “{target}” from; it needs a second one.",
                table=table.name,
                target=target.name,
            ),
        )
    target_rows = np.isfinite(_sampled(target)).sum()

    def faults(column: Column) -> tuple[float, ...]:
        """The gravest first."""
        found, (x, y) = strength(column, target), _pairs(column, target)
        is_number = column.kind == "number"
        return (
            found is None,
            column.is_index
            or (
                is_number and _names_rows(column, could_count=column in (table.columns[0], table.columns[-1]))
            ),
            is_number and _is_rescaled(x, y, found or 0),
            is_number and _is_flag(column),
            ("number", "date", "text").index(column.kind),
            2 * len(x) < target_rows,  # any two points correlate perfectly
            -round(found or 0, 12),  # rounded, so that one feature in two units is a tie and the first wins
        )

    return min(candidates, key=faults)


def _names_rows(column: Column, could_count: bool) -> bool:
    """An identifier or a row number."""
    values = column.values[:1000]
    values = values[np.isfinite(values)]
    if column.is_index or (ID_NAME.fullmatch(column.name) and (values == values.round()).all()):
        return True
    counts = len(values) > 4 and values[0] in (0, 1) and bool((values[1:] == values[:-1] + 1).all())
    return could_count and counts and not (column.unit or QUANTITY_NAME.fullmatch(column.name))


def _is_flag(column: Column) -> bool:
    values = _sampled(column)
    return bool(((values == 0) | (values == 1) | np.isnan(values)).all())


def _is_rescaled(x: Floats, y: Floats, correlation: float) -> bool:
    """The target in another unit: exactly so, or in proportion but for rounding."""
    if len(x) < 4 or correlation < 0.9999:
        return False
    return correlation > 1 - 1e-9 or np.allclose(x / np.abs(x).max(), y / np.abs(y).max(), rtol=0, atol=0.003)
