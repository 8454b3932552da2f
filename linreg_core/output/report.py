"""An outcome as JSON or as text."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from linreg_core.base.numerals import equation_parts, number, typed
from linreg_core.base.phrases import joined
from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.translation import tr, trn
from linreg_core.base.wide_text import columns_of, flush_left, flush_right
from linreg_core.model.prediction import extrapolation_note, parse_point
from linreg_core.output.ending import Endings
from linreg_core.output.figure_table import (
    FIGURES,
    Values,
    in_groups,
    parameter_names,
    spelt_lines,
    term_columns,
    values_of,
)
from linreg_core.runs.solve import Outcome


def report(
    outcome: Outcome, points: Sequence[Sequence[str]] = (), progress: Progress = unwatched, resamples: int = 0
) -> dict[str, Any]:
    """Every figure of every run at its end, with None for what does not apply or is not finite."""
    data, experiment = outcome.data, outcome.experiment
    datasets = dict.fromkeys(each.bowl.problem.data for each in outcome.trajectories.values())
    parsed = {each: [parse_point(each, texts) for texts in points] for each in datasets}
    endings = Endings(outcome, parsed, progress, resamples)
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
        "runs": [values_of(endings.of(run)) for run in experiment.runs],
    }


def as_json(figures: dict[str, Any]) -> str:
    return json.dumps(figures, indent=2, allow_nan=False)


def row_counts(used: int, test: int, dropped: int) -> str:
    if test:
        return trn(
            "{count:,} row used ({test:,} for testing), {dropped:,} left out.",
            "{count:,} rows used ({test:,} for testing), {dropped:,} left out.",
            used,
            test=test,
            dropped=dropped,
        )
    return trn(
        "{count:,} row used, {dropped:,} left out.",
        "{count:,} rows used, {dropped:,} left out.",
        used,
        dropped=dropped,
    )


def as_text(figures: dict[str, Any]) -> str:
    lines = [row_counts(figures["rows_used"], figures["test_rows"], figures["rows_dropped"])]
    lines += [tr("Note: {note}", note=note) for note in figures["notes"]]
    optima: dict[str, list[str]] = {}  # runs that share one are listed together
    for run in figures["runs"]:
        rows = {
            tr("Equation"): " ".join(
                equation_parts(figures["target"], run["intercept"], run["coefficients"], run["features"], 7)
            ),
            tr("Scaled θ ({scaling})", scaling=run["scaling"]): ", ".join(
                number(value, 7) for value in run["scaled_theta"]
            ),
            tr("Learning rate"): run["learning_rate"] and typed(run["learning_rate"]),
            tr("Updates"): tr(
                "{updates:,} (epochs: {epochs})", updates=run["updates"], epochs=number(run["epochs"], 6)
            ),
            tr("Cost J"): tr(
                "{cost} (least possible: {least_cost})",
                cost=number(run["cost"], 7),
                least_cost=number(run["least_cost"], 7),
            ),
            **dict(spelt_lines(run, (each for each in FIGURES if each.text_label), 7)),
        }
        lines += ["", run["name"], f"  {run['message']}", *_labelled(rows.items())]
        optima.setdefault(_about_optimum(run), []).append(run["name"])
    for text, names in optima.items():
        lines += ["", tr("At the optimum of {runs}", runs=joined(names)), text]
    return "\n".join(lines)


def _about_optimum(run: Values) -> str:
    if run["why_no_inference"]:
        return f"  {run['why_no_inference']}"
    names = ["", *parameter_names(run)]
    lines = ["  " + flush_left(name, max(map(columns_of, names))) for name in names]
    for title, figure, values in term_columns(run):
        cells = [title, *(figure.spell(value, 7 if figure.spell is number else 5) for value in values)]
        width = max(map(columns_of, cells)) + 2
        lines = [line + flush_right(cell, width) for line, cell in zip(lines, cells, strict=True)]
    return "\n".join([*lines, *_labelled(spelt_lines(run, in_groups("model", "rows"), 7))])


def _labelled(rows: Iterable[tuple[str, str]]) -> list[str]:
    return [f"  {flush_left(label, 18)} {text}" for label, text in rows if text]
