"""CSV exports: the runs' history, and predictions for another table."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.phrases import defused
from linreg_core.base.progress import Progress, portion, unwatched
from linreg_core.base.translation import N_, tr, trn
from linreg_core.files.atomic_write import replacing
from linreg_core.model.prediction import matching_columns, outside_training, predict_rows
from linreg_core.playhead.frame import Frame
from linreg_core.runs.history_table import history_columns
from linreg_core.runs.solve import Outcome
from linreg_core.tables.table import Table

EVERY_UPDATE, EVERY_EPOCH = (
    N_("every update"),
    N_("every epoch"),
)  # programs read them, so the cells stay English
MOST_UPDATES_LISTED = 100_000
CHUNK = 2_000  # rows written between chances to cancel


def write_history(outcome: Outcome, path: Path, progress: Progress = unwatched) -> str:
    """θ and the cost of every run: update by update for short runs, epoch by epoch for long ones."""
    told = []
    with _writer(path, outcome.table) as writer:
        for index, (run_id, trajectory) in enumerate(outcome.trajectories.items()):
            every_update = trajectory.updates <= MOST_UPDATES_LISTED
            label, logged = outcome.labels[run_id], EVERY_UPDATE if every_update else EVERY_EPOCH
            told.append(f"{label}: {tr(logged)}")
            if not index:
                writer.writerow(["run", "logged", *history_columns(trajectory, trajectory.track)])
            for track in trajectory.history(
                every_update, portion(progress, index, len(outcome.trajectories))
            ):
                columns = map(_cells, history_columns(trajectory, track).values())
                writer.writerows(zip(repeat(defused(label)), repeat(logged), *columns, strict=False))
    return "; ".join(told) + "."


def write_predictions(frame: Frame, other: Table, path: Path, progress: Progress = unwatched) -> str:
    """Every row of `other`, with each run's prediction at the playhead."""
    data, count = frame.data, other.row_count
    features = matching_columns(data, other)
    predictions = [predict_rows(data, each.fit.line, features, count) for each in frame.runs]
    outside = np.zeros(count, bool)
    for beyond in outside_training(data, features).values():
        outside |= beyond
    with _writer(path, other, data.table) as writer:
        names = [defused(column.name) for column in other.columns]
        writer.writerow(
            [*names, *(f"predicted {data.target.name} ({each.label})" for each in frame.runs), "extrapolated"]
        )
        for first in range(0, count, CHUNK):
            progress(first / count)
            part = slice(first, first + CHUNK)
            columns = [
                _cells(column.values[part])
                if column.kind == "number" and not column.unreadable
                else [defused(column.cell(row)) for row in range(count)[part]]
                for column in other.columns
            ]
            flags = np.where(outside[part], "yes", "no").tolist()
            writer.writerows(zip(*columns, *(_cells(each[part]) for each in predictions), flags, strict=True))
    blank = int(np.isnan(predictions[0]).sum())
    told = [
        trn(
            "{count:,} row predicted, {outside:,} by extrapolation.",
            "{count:,} rows predicted, {outside:,} by extrapolation.",
            count - blank,
            outside=int(outside.sum()),
        )
    ]
    if blank:
        told.append(
            trn(
                "{count:,} row with a missing value or an unknown category left blank.",
                "{count:,} rows with a missing value or an unknown category left blank.",
                blank,
            )
        )
    return " ".join(told)


@contextmanager
def _writer(path: Path, *sources: Table) -> Iterator[Any]:
    # The byte-order mark is what tells Excel that the text is UTF-8.
    with replacing(path, *sources) as draft, draft.open("w", newline="", encoding="utf-8-sig") as file:
        yield csv.writer(file)


def _cells(values: Floats) -> list[Any]:
    return list(np.where(np.isnan(values), None, values).tolist())  # type: ignore[call-overload]
