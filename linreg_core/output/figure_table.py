"""Every figure about a run: its key in the JSON report, how it is found, and how text and tables show it."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg_core.base.numerals import number
from linreg_core.base.translation import N_, tr
from linreg_core.model.metrics import test_r2
from linreg_core.output.ending import Ending
from linreg_core.runs.advice import STATUS_WORDS, sentence_for
from linreg_core.runs.check_words import check_message
from linreg_core.statistics.cross_validation import cv_mse
from linreg_core.statistics.inference import coefficients_of


@dataclass(frozen=True)
class Figure:
    key: str
    of: Callable[[Ending], Any]
    label: str = ""  # in tables
    # "descent" and "fit": a row of the table of runs. "term": a column of the table of coefficients.
    # "model" and "rows": a line under that.
    group: str = ""
    spell: Callable[[Any, int], str] = number  # a value, to so many digits
    text_label: str = ""  # if it has a line of its own in the text report
    inferred: bool = False  # it describes the optimum, and is None where inference does not apply
    slow: bool = False  # it takes the influence of every row


def _root(mse: float | None) -> float | None:
    return mse and math.sqrt(mse)


def _condition(end: Ending) -> float | None:
    bowl = end.trajectory.bowl
    return bowl.condition if bowl.quadratic else None


def _cv_mse(end: Ending) -> float | None:
    experiment = end.shared.outcome.experiment
    return cv_mse(end.trajectory, experiment, end.shared.progress) if experiment.folds else None


def _p_value(value: float | None, digits: int) -> str:
    return "<0.001" if value is not None and value < 0.001 else number(value, 3)


def _roughly(value: float | None, digits: int) -> str:
    return number(value, digits - 1)


def _several(values: list[float | None], digits: int) -> str:
    return ", ".join(number(value, digits) for value in values)


def _ranges(pairs: list[list[float | None]], digits: int) -> str:
    return "; ".join(
        tr("{low} to {high}", low=number(low, digits), high=number(high, digits)) for low, high in pairs
    )


FIGURES = (
    Figure("name", lambda end: end.shared.outcome.labels[end.run.id]),
    Figure("solver", lambda end: None if end.run.history else end.run.solver),
    Figure("optimizer", lambda end: end.run.optimizer if end.run.uses("optimizer") else None),
    Figure(
        "status",
        lambda end: end.trajectory.verdict.status,
        N_("Status"),
        "descent",
        lambda status, _: tr(STATUS_WORDS[status]),
    ),
    Figure("message", lambda end: sentence_for(end.trajectory.verdict)),
    Figure("updates", lambda end: end.trajectory.updates, N_("Updates"), "descent", lambda n, _: f"{n:,}"),
    Figure(
        "epochs",
        lambda end: float(end.trajectory.epochs),
        N_("Epochs"),
        "descent",
        lambda count, _: f"{count:,.2f}".removesuffix(".00"),
    ),
    Figure("learning_rate", lambda end: end.trajectory.rate, N_("Learning rate"), "descent"),
    Figure("departs_at", lambda end: (check := end.shared.outcome.check_of(end.run.id)) and check.departs_at),
    Figure("departure", lambda end: (check := end.shared.outcome.check_of(end.run.id)) and check.departure),
    Figure(
        "check",
        lambda end: end.trajectory.check and check_message(end.trajectory.check),
        spell=lambda message, _: message,
        text_label=N_("Check"),
    ),
    Figure("features", lambda end: end.problem.data.term_names),
    Figure("scaling", lambda end: end.problem.scaling_method),
    Figure("intercept", lambda end: end.fit.intercept),
    Figure("coefficients", lambda end: end.fit.slopes),
    Figure("scaled_theta", lambda end: end.fit.theta),
    Figure("cost", lambda end: end.fit.cost),
    Figure("least_cost", lambda end: end.trajectory.bowl.least),
    Figure("train_mse", lambda end: end.fit.train_mse, N_("Train MSE"), "fit", text_label=N_("Training MSE")),
    Figure("train_rmse", lambda end: _root(end.fit.train_mse), N_("Train RMSE"), "fit"),
    Figure("train_mae", lambda end: end.shared.absolute_errors[end.run.id][0], N_("Train MAE"), "fit"),
    Figure("test_mse", lambda end: end.fit.test_mse, N_("Test MSE"), "fit", text_label=N_("Test MSE")),
    Figure("test_rmse", lambda end: _root(end.fit.test_mse), N_("Test RMSE"), "fit"),
    Figure("test_mae", lambda end: end.shared.absolute_errors[end.run.id][1], N_("Test MAE"), "fit"),
    Figure("cv_mse", _cv_mse, text_label=N_("CV MSE (optimum)")),
    Figure("bias_squared", lambda end: end.samples and end.samples.bias_squared, text_label=N_("Bias²")),
    Figure("variance", lambda end: end.samples and end.samples.variance, text_label=N_("Variance of fits")),
    Figure("r2", lambda end: end.fit.r2, N_("Train R²"), "fit", text_label="R²"),
    Figure("test_r2", lambda end: test_r2(end.problem, end.fit.test_mse), N_("Test R²"), "fit"),
    Figure("distance", lambda end: end.fit.distance, N_("From optimum"), "fit"),
    Figure("condition_number", _condition, N_("Condition no."), "fit"),
    Figure("delta", lambda end: end.trajectory.bowl.loss.constants.get("δ"), "δ", "fit"),
    Figure(
        "predictions",
        lambda end: [end.problem.data.predict(end.fit.line, point, 1)[0] for point in end.points],
        spell=_several,
        text_label=N_("Predictions"),
    ),
    Figure("why_no_inference", lambda end: end.reason and end.reason.sentence),
    Figure("estimates", lambda end: coefficients_of(end.trajectory.bowl.best), N_("Estimate"), "term"),
    Figure("std_errors", lambda end: end.inference.std_errors, N_("Std. error"), "term", inferred=True),
    Figure("t_values", lambda end: end.inference.t_values, "t", "term", _roughly, inferred=True),
    Figure("p_values", lambda end: end.inference.p_values, "p", "term", _p_value, inferred=True),
    Figure("intervals", lambda end: end.inference.intervals, group="term", inferred=True),
    Figure(
        "robust_std_errors",
        lambda end: end.influence.robust_std_errors,
        N_("Robust SE"),
        "term",
        inferred=True,
        slow=True,
    ),
    Figure("vif", lambda end: end.inference.vif, N_("VIF"), "term", _roughly, inferred=True),
    Figure("adjusted_r2", lambda end: end.inference.adjusted_r2, N_("Adjusted R²"), "model", inferred=True),
    Figure("f_statistic", lambda end: end.inference.f_statistic, "F", "model", inferred=True),
    Figure(
        "prediction_intervals",
        lambda end: [end.inference.bands(point, 1)[1][0] for point in end.points],
        N_("95% for a new row"),
        "model",
        _ranges,
        inferred=True,
    ),
    Figure(
        "influential_rows",
        lambda end: (end.problem.data.train.source[end.worst_rows] + 1).tolist(),
        N_("Influential rows"),
        "rows",
        lambda rows, _: ", ".join(map(str, rows)),
        inferred=True,
        slow=True,
    ),
    Figure(
        "cooks_distances",
        lambda end: end.influence.cooks_distances[end.worst_rows],
        N_("Cook's distances"),
        "rows",
        _several,
        inferred=True,
        slow=True,
    ),
)
ENDS = (N_("95% from"), N_("95% to"))
Values = Mapping[str, Any]
"""One run's figures by key, as the JSON report has them."""


def in_groups(*groups: str) -> list[Figure]:
    return [figure for figure in FIGURES if figure.group in groups]


def values_of(ending: Ending, figures: Iterable[Figure] = FIGURES) -> dict[str, Any]:
    """With None for what does not apply or is not finite."""
    return {
        each.key: None if each.inferred and ending.reason else _strict(each.of(ending)) for each in figures
    }


def parameter_names(values: Values) -> list[str]:
    features = values["features"]
    return [tr("intercept")] * (len(values["scaled_theta"]) - len(features)) + list(features)


def term_columns(values: Values) -> list[tuple[str, Figure, list[float | None]]]:
    """The table of coefficients: each column's title, figure and values. One that is yet to come holds None."""
    count, columns = len(values["estimates"]), []
    for figure in in_groups("term"):
        if figure.inferred and values["why_no_inference"]:
            continue
        found = values.get(figure.key, [])
        if figure.key == "intervals":
            columns += [(tr(title), figure, [pair[end] for pair in found]) for end, title in enumerate(ENDS)]
        else:
            columns.append((tr(figure.label), figure, [None] * (count - len(found)) + found))
    return columns


def spelt_lines(values: Values, figures: Iterable[Figure], digits: int) -> list[tuple[str, str]]:
    """The label and text of each of these figures that has a value."""
    return [
        (tr(each.text_label or each.label), each.spell(values[each.key], digits))
        for each in figures
        if values.get(each.key) not in (None, [])
    ]


def _strict(value: Any) -> Any:
    if isinstance(value, list | np.ndarray):
        return [_strict(each) for each in value]
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    return value
