"""Predictions for every row of another table, as a CSV file."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.phrases import defused
from linreg_core.base.progress import Progress, unwatched
from linreg_core.base.translation import trn
from linreg_core.base.wide_text import sentences
from linreg_core.model.dataset import Dataset
from linreg_core.model.prediction import matching_columns, outside_training, predict_rows
from linreg_core.output.csv_writing import csv_writer, number_cells
from linreg_core.runs.solve import Outcome
from linreg_core.setup.expressions import Operation
from linreg_core.tables.loading import load_table
from linreg_core.tables.table import Table

CHUNK = 2_000  # rows written between chances to cancel
SIGNED_NUMBER = re.compile(r"[-+][\d\s.,%$€£¥:/()-]*(?:[eE][-+]?\d+|inf|°?[^\W\d]{0,3})")  # no formula


def write_predictions(outcome: Outcome, other: Table, path: Path, progress: Progress = unwatched) -> str:
    """Every row of `other`, with its cells as they were written and each run's prediction at its end."""
    data = outcome.data
    if other.path:
        kinds = tuple((column.name, column.kind) for column in data.chosen.features if column.kind == "date")
        options = replace(other.options, column_types=(*other.options.column_types, *kinds))
        other = load_table(other.path, options, progress, verbatim=True)
    count, passed = other.row_count, other.written or other.columns
    predictions, outside, blanks = {}, np.zeros(count, bool), np.zeros(count, bool)
    matched: dict[Dataset, list[Floats]] = {}
    for run_id, label in outcome.labels.items():
        own = outcome.problem_of(run_id).data
        if own not in matched:
            matched[own] = matching_columns(own, other)
            for beyond in outside_training(own, matched[own]).values():
                outside |= beyond
        values = predict_rows(own, outcome.trajectories[run_id].final.line, matched[own], count)
        predictions[f"predicted {own.target.name} ({label})"] = values
        blanks |= np.isnan(values)
        if own.has_own_units:
            predictions[f"predicted {own.own_target.name} ({label})"] = np.asarray(own.in_own_units(values))
    with csv_writer(path, other, data.table) as writer:
        names = [defused(column.name) for column in other.columns]
        writer.writerow([*names, *predictions, "extrapolated"])
        for first in range(0, count, CHUNK):
            progress(first / count)
            part = slice(first, first + CHUNK)
            columns = [[_safe(column.cell(row)) for row in range(count)[part]] for column in passed]
            flags = np.where(outside[part], "yes", "no").tolist()
            writer.writerows(
                zip(
                    *columns, *(number_cells(each[part]) for each in predictions.values()), flags, strict=True
                )
            )
    blank = int(blanks.sum())
    told = [
        trn(
            "{count:,} row predicted, {outside:,} by extrapolation.",
            "{count:,} rows predicted, {outside:,} by extrapolation.",
            count - blank,
            outside=int(outside.sum()),
        )
    ]
    if blank and any(
        isinstance(each.base, Operation)
        for model in outcome.experiment.written_models
        for each in model.factors
    ):
        told.append(
            trn(
                "{count:,} row with a missing value, an unknown category or an undefined term left blank.",
                "{count:,} rows with a missing value, an unknown category or an undefined term left blank.",
                blank,
            )
        )
    elif blank:
        told.append(
            trn(
                "{count:,} row with a missing value or an unknown category left blank.",
                "{count:,} rows with a missing value or an unknown category left blank.",
                blank,
            )
        )
    return sentences(told)


def _safe(cell: str) -> str:
    return cell if SIGNED_NUMBER.fullmatch(cell) else defused(cell)
