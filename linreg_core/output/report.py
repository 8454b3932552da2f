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
    parsed = [parse_point(data, texts) for texts in points]
    finals = [outcome.trajectories[run.id].final for run in experiment.runs]
    lines = np.array([fit.line for fit in finals])
    train_maes, test_maes = (
        mean_absolute_errors(data, rows, lines, progress) for rows in (data.train, data.test)
    )

    runs = []
    for run, fit, train_mae, test_mae in zip(experiment.runs, finals, train_maes, test_maes, strict=True):
        trajectory = outcome.trajectories[run.id]
        exact = not run.descends
        runs.append(
            {
                "name": outcome.labels[run.id],
                "solver": run.solver,
                "optimizer": run.optimizer if run.uses("optimizer") else None,
                "status": trajectory.verdict.status,
                "message": sentence_for(trajectory.verdict),
                "learning_rate": trajectory.rate,
                "updates": trajectory.updates,
                "epochs": float(trajectory.epochs),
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
                "test_r2": test_r2(outcome.problem, fit.test_mse),
                "distance": fit.distance,
                "condition_number": trajectory.bowl.condition if trajectory.bowl.quadratic else None,
                "delta": trajectory.bowl.loss.constants.get("δ"),
                "predictions": [data.predict(fit.line, point, 1)[0] for point in parsed],
            }
        )
    warnings = [(index, extrapolation_note(data, point)) for index, point in enumerate(parsed, 1)]
    return {
        "rows_used": len(data.train) + len(data.test),
        "rows_dropped": data.rows_dropped,
        "test_rows": len(data.test),
        "target": data.target.name,
        "features": data.term_names,
        "scaling": experiment.scaling,
        "notes": [
            *outcome.notes,
            *(tr("Prediction {index}. {note}", index=index, note=note) for index, note in warnings if note),
        ],
        "runs": [{key: _strict(value) for key, value in run.items()} for run in runs],
    }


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
                equation_parts(
                    figures["target"], run["intercept"], run["coefficients"], figures["features"], 7
                )
            ),
            tr("Standard errors"): _several(run["std_errors"]),
            tr("Scaled θ ({scaling})", scaling=figures["scaling"]): _several(run["scaled_theta"]),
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
