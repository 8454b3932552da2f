"""An outcome as JSON or as text."""

import json
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg_core.base.numerals import equation_parts, number, typed
from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.translation import tr, trn
from linreg_core.model.metrics import mean_absolute_errors, test_r2
from linreg_core.model.prediction import extrapolation_note, parse_point
from linreg_core.runs.advice import sentence_for
from linreg_core.runs.solve import Outcome


def report(
    outcome: Outcome, points: Sequence[Sequence[str]] = (), progress: Progress = unwatched
) -> dict[str, Any]:
    """Every figure of every run at its end, with None for what does not apply or is not finite."""
    data, experiment = outcome.data, outcome.experiment
    datasets = dict.fromkeys(outcome.problem_of(run.id).data for run in experiment.runs)
    parsed = {each: [parse_point(each, texts) for texts in points] for each in datasets}
    maes = _maes(outcome, progress)

    runs = []
    for run in experiment.runs:
        trajectory, problem = outcome.trajectories[run.id], outcome.problem_of(run.id)
        fit, (train_mae, test_mae) = trajectory.final, maes[run.id]
        exact = not run.descends
        runs.append(
            {
                "name": outcome.labels[run.id],
                "solver": run.solver,
                "optimizer": None if exact else run.optimizer,
                "status": trajectory.verdict.status,
                "message": sentence_for(trajectory.verdict),
                "learning_rate": trajectory.rate,
                "updates": trajectory.updates,
                "epochs": float(trajectory.epochs),
                "features": problem.data.term_names,
                "scaling": problem.scaling_method,
                "intercept": fit.intercept,
                "coefficients": fit.slopes,
                "scaled_theta": fit.theta,
                "std_errors": trajectory.bowl.solution.std_errors if exact else None,
                "cost": fit.cost,
                "least_cost": trajectory.bowl.least,
                "train_mse": fit.train_mse,
                "test_mse": fit.test_mse,
                "train_mae": train_mae,
                "test_mae": test_mae,
                "r2": fit.r2,
                "test_r2": test_r2(problem, fit.test_mse),
                "distance": fit.distance,
                "condition_number": trajectory.bowl.condition,
                "predictions": [
                    problem.data.predict(fit.line, point, 1)[0] for point in parsed[problem.data]
                ],
            }
        )
    warnings = dict.fromkeys(
        (index, extrapolation_note(each, point))
        for each in datasets
        for index, point in enumerate(parsed[each], 1)
    )
    return {
        "rows_used": len(data.train) + len(data.test),
        "rows_dropped": data.rows_dropped,
        "test_rows": len(data.test),
        "target": data.target.name,
        "features": data.term_names,
        "scaling": outcome.problem.scaling_method,
        "notes": [
            *outcome.notes,
            *(tr("Prediction {index}. {note}", index=index, note=note) for index, note in warnings if note),
        ],
        "runs": [{key: _strict(value) for key, value in run.items()} for run in runs],
    }


def _maes(outcome: Outcome, progress: Progress) -> dict[int, tuple[float | None, ...]]:
    """Training and test, by run id, with one pass over the rows for each model."""
    maes: dict[int, tuple[float | None, ...]] = {}
    for data in {outcome.problem_of(run_id).data for run_id in outcome.trajectories}:
        ids = [run_id for run_id in outcome.trajectories if outcome.problem_of(run_id).data is data]
        lines = np.array([outcome.trajectories[run_id].final.line for run_id in ids])
        errors = (mean_absolute_errors(data, rows, lines, progress) for rows in (data.train, data.test))
        maes.update(zip(ids, zip(*errors, strict=True), strict=True))
    return maes


def as_json(figures: dict[str, Any]) -> str:
    return json.dumps(figures, indent=2, allow_nan=False)


def as_text(figures: dict[str, Any]) -> str:
    used, places = figures["rows_used"], {"test": figures["test_rows"], "dropped": figures["rows_dropped"]}
    if figures["test_rows"]:
        lines = [
            trn(
                "{count:,} row used ({test:,} for testing), {dropped:,} left out.",
                "{count:,} rows used ({test:,} for testing), {dropped:,} left out.",
                used,
                **places,
            )
        ]
    else:
        lines = [
            trn(
                "{count:,} row used, {dropped:,} left out.",
                "{count:,} rows used, {dropped:,} left out.",
                used,
                **places,
            )
        ]
    lines += [tr("Note: {note}", note=note) for note in figures["notes"]]
    for run in figures["runs"]:
        rows = {
            tr("Equation"): " ".join(
                equation_parts(figures["target"], run["intercept"], run["coefficients"], run["features"], 7)
            ),
            tr("Standard errors"): _several(run["std_errors"]),
            tr("Scaled θ ({scaling})", scaling=run["scaling"]): _several(run["scaled_theta"]),
            tr("Learning rate"): run["learning_rate"] and typed(run["learning_rate"]),
            tr("Updates"): tr(
                "{updates:,} (epochs: {epochs})", updates=run["updates"], epochs=number(run["epochs"], 6)
            ),
            tr("Cost J"): tr(
                "{cost} (least possible: {least_cost})",
                cost=number(run["cost"], 7),
                least_cost=number(run["least_cost"], 7),
            ),
            tr("Training MSE"): number(run["train_mse"], 7),
            tr("Test MSE"): figures["test_rows"] and number(run["test_mse"], 7),
            "R²": number(run["r2"], 7),
            tr("Predictions"): _several(run["predictions"]),
        }
        lines += ["", run["name"], f"  {run['message']}"]
        lines += [f"  {label:<19}{text}" for label, text in rows.items() if text]
    return "\n".join(lines)


def _several(values: list[float | None] | None) -> str:
    return ", ".join(number(value, 7) for value in values or [])


def _strict(value: Any) -> Any:
    if isinstance(value, list | np.ndarray):
        return [_strict(each) for each in value]
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    return value
