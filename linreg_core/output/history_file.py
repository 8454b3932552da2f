"""The runs' history, as a CSV file."""

from itertools import repeat
from pathlib import Path

from linreg_core.base.phrases import defused
from linreg_core.base.progress import Progress, portion, unwatched
from linreg_core.base.translation import N_, tr
from linreg_core.output.csv_writing import csv_writer, number_cells
from linreg_core.runs.history_table import history_columns
from linreg_core.runs.solve import Outcome

# Programs read these, so the cells stay English.
EVERY_UPDATE, EVERY_EPOCH, EVERY_FEW = N_("every update"), N_("every epoch"), N_("every {stride} epochs")
MOST_UPDATES_LISTED = 100_000


def write_history(outcome: Outcome, path: Path, progress: Progress = unwatched) -> str:
    """θ and the cost of every run: update by update for short runs, by epochs for long ones."""
    told = []
    with csv_writer(path, outcome.table) as writer:
        for index, (run_id, trajectory) in enumerate(outcome.trajectories.items()):
            every_update = trajectory.updates <= MOST_UPDATES_LISTED
            label, stride = outcome.labels[run_id], trajectory.epoch_stride
            how = EVERY_UPDATE if every_update else EVERY_EPOCH if stride == 1 else EVERY_FEW
            logged = how.format(stride=stride)
            told.append(f"{label}: {tr(how, stride=stride)}")
            if not index:
                writer.writerow(["run", "logged", *history_columns(trajectory, trajectory.track)])
            for track in trajectory.history(
                every_update, portion(progress, index, len(outcome.trajectories))
            ):
                columns = map(number_cells, history_columns(trajectory, track).values())
                writer.writerows(zip(repeat(defused(label)), repeat(logged), *columns, strict=False))
    return "; ".join(told) + "."
