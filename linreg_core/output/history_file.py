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
    headings = _headings(outcome)
    with csv_writer(path, outcome.table) as writer:
        writer.writerow(["run", "logged", *headings])
        for index, (run_id, trajectory) in enumerate(outcome.trajectories.items()):
            every_update = trajectory.updates <= MOST_UPDATES_LISTED
            label, stride = outcome.labels[run_id], trajectory.epoch_stride
            how = EVERY_UPDATE if every_update else EVERY_EPOCH if stride == 1 else EVERY_FEW
            logged = how.format(stride=stride)
            told.append(tr("{run}: {logged}", run=label, logged=tr(how, stride=stride)))
            for track in trajectory.history(
                every_update, portion(progress, index, len(outcome.trajectories))
            ):
                own, blank = history_columns(trajectory, track), [""] * len(track.updates)
                columns = (number_cells(own[name]) if name in own else blank for name in headings)
                writer.writerows(zip(repeat(defused(label)), repeat(logged), *columns, strict=False))
    return tr("{runs}.", runs=tr("; ").join(told))


def _headings(outcome: Outcome) -> list[str]:
    """Of every run's columns. A run leaves those of other models blank."""
    each_run = (history_columns(each, each.track[:1]) for each in outcome.trajectories.values())
    names = dict.fromkeys(name for columns in each_run for name in columns)
    return sorted(names, key=lambda name: (name.startswith("scaled "), name.startswith("coefficient ")))
