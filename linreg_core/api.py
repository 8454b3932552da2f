"""For scripts and notebooks: from the arguments of one call to a table and an Experiment, and so to a Result."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from linreg_core.base.settings import settings_of
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.result import Result
from linreg_core.runs.solve import solve
from linreg_core.setup.checking import checking
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.idle_settings import refuse_idle
from linreg_core.setup.row_numbers import places_of
from linreg_core.setup.run import Run
from linreg_core.setup.start import parse_start
from linreg_core.statistics.cross_validation import check_folds
from linreg_core.tables.from_pandas import table_of_arrays, table_of_frame
from linreg_core.tables.loading import load_table
from linreg_core.tables.table import Table


def fit(
    data: Any,
    target: Any = None,
    features: str | Sequence[str] | None = None,
    start: str | Sequence[float] = "zeros",
    exclude_rows: Iterable[int] = (),
    formula: str | None = None,
    check: Any = None,
    **settings: Any,
) -> Result:
    """Fit a linear model: `fit(X, y)`, `fit(data, "y", ["a", "b"])` or `fit(data, "y ~ a + log(b)")`.

    `data` is a file's path, a data frame or a dict of columns.
    `settings` are the command line's model and run options, with underscores; None is auto.
    """
    settings = _checked(settings)
    if isinstance(data, str) and "~" in data and not isinstance(target, str | None):  # in R's order
        data, target = target, data
    features = (features,) if isinstance(features, str) else None if features is None else tuple(features)
    if isinstance(target, str | None):
        table = _as_table(data)
        if formula is None and target and _is_formula(target, table):
            formula, target = target, None
    else:
        table, target = _joined(data, target), None
        if formula is None:
            *columns, target = (column.name for column in table.columns)
            features = tuple(columns) if features is None else features
    if formula is not None and (target is not None or features is not None or "degree" in settings):
        raise InputError(tr("A formula says the target, the features and their powers; leave those out."))
    experiment = Experiment(
        target,
        features,
        parse_start(start) if isinstance(start, str) else tuple(map(float, start)),
        runs=(Run(**_among(settings, Run)),),
        excluded=places_of(exclude_rows, table.row_count),
        formula=formula,
        **_among(settings, Experiment),
    )
    refuse_idle(experiment, settings, lambda name, value: f"{name}={value!r}" if value else name)
    outcome = solve(table, experiment if check is None else checking(experiment, check))
    if experiment.folds:  # now, and not when the result is shown
        check_folds(outcome.trajectories[0].bowl, experiment)
    return Result(outcome)


def _checked(settings: dict[str, Any]) -> dict[str, Any]:
    if unknown := settings.keys() - settings_of(Run).keys() - settings_of(Experiment).keys():
        raise InputError(tr("There is no setting “{unknown}”.", unknown=min(unknown)))
    return {name: each.item() if isinstance(each, np.generic) else each for name, each in settings.items()}


def _among(settings: dict[str, Any], owner: type) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if name in settings_of(owner)}


def _as_table(data: Any) -> Table:
    if isinstance(data, str | PathLike):
        return load_table(Path(data))
    return data if isinstance(data, Table) else table_of_frame(data)


def _joined(x: Any, y: Any) -> Table:
    if isinstance(x, str | PathLike | Table) or np.isscalar(y):
        raise InputError(tr("Give the target as a column's name, or give X and y both as arrays."))
    return table_of_arrays(x, y)


def _is_formula(target: str, table: Table) -> bool:
    """A column may have ~ in its name."""
    names = (column.name.strip().casefold() for column in table.columns)
    return "~" in target and target.strip().casefold() not in names
