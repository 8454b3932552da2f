"""The runs' history, as a CSV file."""

from itertools import repeat
from pathlib import Path

from linreg_core.base.phrases import defused
from linreg_core.base.progress import Progress, portion, unwatched
from linreg_core.base.translation import N_, tr
from linreg_core.output.csv_writing import csv_writer, number_cells
from linreg_core.runs.history_table import history_columns
from linreg_core.runs.solve import Outcome

EVERY_UPDATE, EVERY_EPOCH = (
    N_("every update"),
    N_("every epoch"),
)  # programs read them, so the cells stay English
MOST_UPDATES_LISTED = 100_000


def write_history(outcome: Outcome, path: Path, progress: Progress = unwatched) -> str:
    """θ and the cost of every run: update by update for short runs, epoch by epoch for long ones."""
    told = []
    with csv_writer(path, outcome.table) as writer:
        for index, (run_id, trajectory) in enumerate(outcome.trajectories.items()):
            every_update = trajectory.updates <= MOST_UPDATES_LISTED
            label, logged = outcome.labels[run_id], EVERY_UPDATE if every_update else EVERY_EPOCH
            told.append(f"{label}: {tr(logged)}")
            if not index:
                writer.writerow(["run", "logged", *history_columns(trajectory, trajectory.track)])
            for track in trajectory.history(
                every_update, portion(progress, index, len(outcome.trajectories))
            ):
                columns = map(number_cells, history_columns(trajectory, track).values())
                writer.writerows(zip(repeat(defused(label)), repeat(logged), *columns, strict=False))
    return "; ".join(told) + "."
