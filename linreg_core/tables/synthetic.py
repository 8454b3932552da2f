"""A table made from a Truth, which says so wherever it shows."""

from dataclasses import replace

import numpy as np

from linreg_core.base.numerals import typed
from linreg_core.base.translation import tr
from linreg_core.tables.table import Column, Table
from linreg_core.tables.truth import REACH, Truth


def synthetic(
    curve: str = "line", noise: float = Truth.noise, rows: int = Truth.rows, data_seed: int = 0
) -> Table:
    """For `fit`. The curve is written as on the command line."""
    return synthetic_table(Truth(noise=noise, rows=rows, data_seed=data_seed).with_curve(curve))


def synthetic_table(truth: Truth, like: Table | None = None) -> Table:
    """More rows leave the earlier ones as they were. The columns are named as in `like`."""
    # RandomState's streams never change between releases of numpy.
    x = np.random.RandomState([truth.data_seed, 0]).uniform(-REACH, REACH, truth.rows)
    y = truth.at(x) + truth.noise * np.random.RandomState([truth.data_seed, 1]).standard_normal(truth.rows)
    across, up = like.columns[:2] if like else (Column("x", x), Column("y", y))
    columns = replace(across, values=x), replace(up, values=y)
    return with_truth(Table(tr("Synthetic data"), columns), truth)


def with_truth(table: Table, truth: Truth) -> Table:
    note = tr(
        "Synthetic data: {formula}, plus normal noise of deviation {noise}.",
        formula=truth.formula,
        noise=typed(truth.noise),
    )
    columns = tuple(replace(column, synthetic=place == 1) for place, column in enumerate(table.columns))
    return replace(table, columns=columns, truth=truth, notes=(note,))


def is_as_made(table: Table) -> bool:
    """Whether its recipe gives these very rows."""
    values = [column.values for column in table.columns]
    return bool(
        table.truth and np.array_equal(values, [each.values for each in synthetic_table(table.truth).columns])
    )
