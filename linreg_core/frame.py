"""A Frame: every run at the playhead. It is all that a view needs."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from linreg_core.bowl import Bowl, Fit
from linreg_core.cloud import Cloud, cloud_of
from linreg_core.dataset import Dataset
from linreg_core.display import Display
from linreg_core.errors import InputError
from linreg_core.experiment import Run
from linreg_core.explanation import PHASES
from linreg_core.outcome import Outcome
from linreg_core.prediction import parse_point
from linreg_core.progress import Progress, unwatched
from linreg_core.step import Step, open_step
from linreg_core.table import Floats
from linreg_core.timeline import Timeline
from linreg_core.trajectory import Track, Trajectory

RECENT_UPDATES = 60
RECENT_WORK = 200_000


@dataclass(frozen=True, eq=False)
class RunFrame:
    run: Run
    label: str
    trajectory: Trajectory
    update: int  # the last one completed
    fit: Fit
    moving: Fit  # `fit`, or a point on the way to the next update
    passed: int  # how many of the track's checkpoints come before `recent`
    recent: Track  # from there up to this update, with the last few unthinned

    @property
    def epochs(self) -> Fraction:
        return self.trajectory.epochs_at(self.update)


@dataclass(frozen=True, eq=False)
class Frame:
    outcome: Outcome
    display: Display
    playhead: Fraction
    end: Fraction
    runs: tuple[RunFrame, ...]  # all of them, hidden ones too
    selected: RunFrame
    cloud: Cloud
    step: Step | None  # the selected run's update that is under way or was just made, if anything shows it
    phase: int | None  # of that update, in slow motion
    point: list[Floats] | None  # the values to predict from

    @property
    def data(self) -> Dataset:
        return self.outcome.data

    @property
    def bowl(self) -> Bowl:
        return self.selected.trajectory.bowl

    @property
    def visible(self) -> list[RunFrame]:
        """In drawing order: the selected run on top."""
        return sorted((each for each in self.runs if each.run.visible), key=lambda each: each is self.selected)


def frame_at(
    outcome: Outcome, display: Display, playhead: Fraction, glide: bool = False, progress: Progress = unwatched
) -> Frame:
    timeline = Timeline(outcome, display)
    end = timeline.end
    playhead = min(playhead, end)
    runs = tuple(_run_frame(timeline, run, playhead, glide, progress) for run in outcome.experiment.runs)
    selected = next(each for each in runs if each.run.id == timeline.selected_id)

    step = phase = None
    made = timeline.progress_at(selected.trajectory, playhead)
    if display.slow_motion and made > 0:
        phase = math.ceil(made * len(PHASES) - 1) % len(PHASES)
    layers = display.slow_motion, display.arrows, display.batch_contours, display.panel == "inspector"
    if any(layers) and selected.trajectory.updates:
        number = math.ceil(made) if display.slow_motion else selected.update
        step = open_step(selected.trajectory, max(1, number), progress)
    try:
        point = parse_point(outcome.data, display.point) if display.point else None
    except InputError:
        point = None  # the Predict panel says why
    return Frame(outcome, display, playhead, end, runs, selected, cloud_of(outcome.data), step, phase, point)


def _run_frame(timeline: Timeline, run: Run, playhead: Fraction, glide: bool, progress: Progress) -> RunFrame:
    trajectory = timeline.outcome.trajectories[run.id]
    update, share = divmod(timeline.progress_at(trajectory, playhead), 1)
    if timeline.display.slow_motion:
        share = max(0, share * len(PHASES) - (len(PHASES) - 1))  # only the last phase moves
    elif not glide:
        share = 0

    checkpoints = trajectory.track.updates
    work = trajectory.stepper.work_per_update if trajectory.stepper else 1
    tail = np.arange(max(0, update - min(RECENT_UPDATES, int(RECENT_WORK / work))), update + 1, dtype=np.int64)
    passed = int(np.searchsorted(checkpoints, update, side="right"))
    if passed == update + 1:  # no update has been thinned away so far
        tail = tail[-1:]
    passed = int(np.searchsorted(checkpoints, tail[0], side="right"))
    updates = np.append(tail, update + 1) if share else tail
    thetas = trajectory.thetas_at(updates, progress)
    theta = thetas[len(tail) - 1]
    fit = trajectory.fit(theta)
    moving = trajectory.fit(theta + float(share) * (thetas[-1] - theta)) if share else fit
    recent = trajectory.track_of(tail, thetas[: len(tail)])
    return RunFrame(run, timeline.outcome.labels[run.id], trajectory, int(update), fit, moving, passed, recent)
