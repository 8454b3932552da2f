"""A run's predictions and tables, as arrays and data frames. pandas is imported only for those."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.model.prediction import matching_columns, parse_point, predict_rows
from linreg_core.output.ending import Ending
from linreg_core.output.summary import has_arrived
from linreg_core.statistics.inference import coefficients_of
from linreg_core.tables.from_pandas import is_labelled, rows_for

if TYPE_CHECKING:
    import pandas as pd

INTERVALS = ("confidence", "prediction")  # in the order of `Inference.bands`
TESTS = ("std_error", "t", "p", "low", "high", "robust_std_error", "vif")
INFLUENCES = ("leverage", "standardised_residual", "cooks_distance")


def predictions(end: Ending, values: Sequence[Any], interval: str | None) -> Any:
    """A number from numbers, a Series from what has an index, and else an array. A frame, with an interval."""
    data = end.problem.data
    if not any(map(_is_many, values)):
        point = parse_point(data, [str(value) for value in values])
        found = data.predict(end.fit.line, point, 1)
        return float(found[0]) if interval is None else _with_interval(end, found, point, interval, None)
    if len(values) > 1:
        raise InputError(tr("Predict from one value for each feature, or from one array or frame of rows."))
    table, index = rows_for([column.name for column in data.features], values[0])
    features = matching_columns(data, table) if len(index) else [np.zeros(0)] * len(data.features)
    found = predict_rows(data, end.fit.line, features, len(index))
    if interval is not None:
        return _with_interval(end, found, features, interval, index)
    return _frame({data.target.name: found}, index).iloc[:, 0] if is_labelled(values[0]) else found


def coefficient_frame(end: Ending) -> "pd.DataFrame":
    columns: dict[str, Any] = {
        "coefficient": coefficients_of(end.fit),
        "estimate": coefficients_of(end.trajectory.bowl.best),
    } | dict.fromkeys(TESTS, np.nan)
    if not end.reason:
        found = end.inference
        vif = np.append([np.nan] * end.problem.intercept, found.vif)
        tests = found.std_errors, found.t_values, found.p_values, *found.intervals.T
        columns.update(zip(TESTS, (*tests, end.influence.robust_std_errors, vif), strict=True))
    names = ["intercept"] * end.problem.intercept + end.problem.data.term_names
    return _explained(_frame(columns, names).rename_axis("term"), end)


def diagnostic_frame(end: Ending) -> "pd.DataFrame":
    rows = end.problem.data.train
    fitted = end.problem.data.predict(end.trajectory.bowl.best.line, rows.features, len(rows))
    columns: dict[str, Any] = {"actual": rows.target, "fitted": fitted, "residual": rows.target - fitted}
    columns |= dict.fromkeys(INFLUENCES, np.nan)
    if not end.reason:
        found = end.influence
        columns["residual"] = found.residuals  # it keeps its digits, however far the target is from zero
        columns.update(
            zip(INFLUENCES, (found.leverages, found.standardised, found.cooks_distances), strict=True)
        )
    return _explained(_frame(columns, rows.source + 1).rename_axis("row"), end)


def _is_many(value: object) -> bool:
    return isinstance(value, Mapping | list | tuple | range) or bool(getattr(value, "ndim", 0))


def _with_interval(
    end: Ending, found: Floats, features: Sequence[Floats], interval: str, index: Any
) -> "pd.DataFrame":
    if interval not in INTERVALS:
        raise InputError(tr("The interval must be one of {choices}.", choices=", ".join(INTERVALS)))
    if end.reason:
        raise InputError(end.reason.sentence)
    if not has_arrived(end):
        raise InputError(
            tr("Intervals are about the optimum, which this run has not reached; fit with solver='exact'.")
        )
    ends = np.zeros((0, 2))
    if len(found):
        ends = end.inference.bands(features, len(found))[INTERVALS.index(interval)]
    ends[np.isnan(found)] = np.nan
    return _frame({"prediction": found, "low": ends[:, 0], "high": ends[:, 1]}, index)


def _frame(columns: Mapping[str, Any], index: Any) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(dict(columns), index=index)


def _explained(frame: "pd.DataFrame", end: Ending) -> "pd.DataFrame":
    frame.attrs["why_no_inference"] = end.reason and end.reason.sentence
    return frame
