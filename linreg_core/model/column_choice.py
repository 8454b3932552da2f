"""Which columns an experiment fits: the ones it names, or sensible defaults."""

from dataclasses import replace

import numpy as np

from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.setup.experiment import Experiment
from linreg_core.tables.table import Column, Table

CORRELATION_ROWS = 50_000


def with_columns(table: Table, experiment: Experiment) -> Experiment:
    """The experiment with its target and features named as the table names them."""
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


def _check_usable(column: Column) -> None:
    if column.refusal:
        raise InputError(column.refusal)


def _candidates(table: Table, kind: str, taken: list[Column]) -> list[Column]:
    free = [c for c in table.columns if c.kind == kind and c not in taken and not c.refusal]
    filled = [column for column in free if np.isfinite(column.values).any()]
    return [column for column in filled if not column.is_index] or filled


def _no_choice(table: Table, sentence: str) -> InputError:
    """A refused column is the likelier cause, and its refusal has the remedy."""
    return InputError(next((column.refusal for column in table.columns if column.refusal), sentence))


def _default_target(table: Table, features: list[Column]) -> Column:
    numeric = _candidates(table, "number", features)
    if not numeric:
        raise _no_choice(
            table,
            tr("{table} has no numeric column to predict; check its separator and header.", table=table.name),
        )
    return numeric[-1]


def _default_feature(table: Table, target: Column) -> Column:
    ordered = _candidates(table, "number", [target]) or _candidates(table, "date", [target])
    if ordered:
        return max(ordered, key=lambda column: _merit(column, target))
    for column in _candidates(table, "text", [target]):
        if not is_identifier(len(column.levels), table.row_count):
            return column
    raise _no_choice(
        table,
        tr(
            "{table} has no column to predict “{target}” from; it needs a second one.",
            table=table.name,
            target=target.name,
        ),
    )


def _merit(feature: Column, target: Column) -> tuple[bool, float]:
    """Correlation, but columns that would lose most rows come last: any two points correlate perfectly."""
    stride = 1 + len(target.values) // CORRELATION_ROWS
    x, y = feature.values[::stride], target.values[::stride]
    both = np.isfinite(x) & np.isfinite(y)
    x, y = x[both], y[both]
    if len(x) < 2 or x.min() == x.max() or y.min() == y.max():
        return False, -1.0
    with np.errstate(all="ignore"):
        correlation = np.nan_to_num(np.corrcoef(x / np.abs(x).max(), y / np.abs(y).max())[0, 1])
    # Rounded, so that one feature in two units is a tie and the first wins.
    return 2 * len(x) >= np.isfinite(target.values[::stride]).sum(), round(abs(float(correlation)), 12)
