"""A Frame: every run at the playhead. It is all that a view needs."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, unwatched
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.fitted_line import Fit
from linreg_core.explain.opened_update import Step, open_step
from linreg_core.model.dataset import Dataset
from linreg_core.model.prediction import point_or_example
from linreg_core.model.rows import Rows
from linreg_core.playhead.cost_map import AnySection, CostMap, cost_map
from linreg_core.playhead.drawn_rows import DrawnRows, Predicted, drawn_rows_of, predicted
from linreg_core.playhead.phases import ERRORS_PHASE, PHASES
from linreg_core.playhead.timeline import Timeline
from linreg_core.runs.rate_sweep import Sweep
from linreg_core.runs.solve import Outcome
from linreg_core.runs.trajectory import Track, Trajectory
from linreg_core.setup.display import Display
from linreg_core.setup.run import Run
from linreg_core.setup.view_list import VIEWS

RECENT_UPDATES = 60
RECENT_WORK = 200_000


@dataclass(frozen=True, eq=False)
class RunFrame:
    run: Run
    label: str
    trajectory: Trajectory
    update: int  # the last one completed
    fit: Fit
    moving: Fit  # for marks only: `fit`, or a point on the way to the next update. Printed numbers come from `fit`
    passed: int  # how many of the track's checkpoints come before `recent`
    recent: Track  # from the last of those to `moving`, with the latest updates unthinned
    predicted: tuple[
        Predicted, ...
    ] = ()  # by `moving`, of the training and the test rows, if a view draws them

    @property
    def epochs(self) -> Fraction:
        return self.trajectory.epochs_at(self.update)

    @property
    def data(self) -> Dataset:
        return self.trajectory.bowl.problem.data

    @property
    def rate(self) -> float | None:
        """The α of the update just made, or at the start of the first."""
        stepper = self.trajectory.owner(max(self.update, 1)).stepper
        return stepper.rate_at(max(self.update, 1)) if stepper else None


@dataclass(frozen=True, eq=False)
class Frame:
    outcome: Outcome
    display: Display
    playhead: Fraction
    end: Fraction
    horizon: Fraction  # see Timeline.horizon
    runs: tuple[RunFrame, ...]  # all of them, hidden ones too
    selected: RunFrame
    views: tuple[str, ...]  # the open ones that have something to show
    drawn: tuple[DrawnRows, DrawnRows]  # training, test
    step: Step | None  # the selected run's update that is under way or was just made, if anything shows it
    phase: int | None  # of that update, in slow motion
    point: list[Floats] | None  # the values to predict from
    cost_map: CostMap | None  # the selected run's cost over the chosen pair, if a view needs it
    analyses: Mapping[str, Any] = field(default_factory=dict)  # those that have arrived, by name

    @property
    def data(self) -> Dataset:
        """The selected run's."""
        return self.selected.data

    @property
    def bowl(self) -> Objective:
        return self.selected.trajectory.bowl

    @property
    def answers(self) -> bool:
        """Whether they are shown."""
        return not self.display.hide_answers

    @property
    def is_secret(self) -> bool:
        """Whether the selected run's own fit is a hidden answer."""
        return not (self.answers or self.selected.run.descends)

    @property
    def section(self) -> AnySection | None:
        return self.cost_map.section if self.cost_map else None

    @property
    def batch_section(self) -> AnySection | None:
        return self.cost_map.batch if self.cost_map else None

    @property
    def rows_phase(self) -> int | None:
        """The phase, for a picture of the rows. A method that searches begins with the errors."""
        return ERRORS_PHASE if self.phase is not None and self.step and self.step.search else self.phase

    @property
    def sweep(self) -> Sweep | None:
        return self.analyses.get("sweep")

    def only_moved_from(self, old: "Frame") -> bool:
        """Whether nothing differs but the playhead."""
        return self.outcome is old.outcome and self.display is old.display and self.analyses is old.analyses

    def predictions(self, fit: Fit, rows: Rows) -> Floats:
        return self.data.predict(fit.line, rows.features, len(rows))

    @cached_property
    def visible(self) -> list[RunFrame]:
        """In drawing order: the selected run on top. An exact run is an answer."""
        shown = (each for each in self.runs if each.run.visible and (self.answers or each.run.descends))
        return sorted(shown, key=lambda each: each is self.selected)

    @property
    def sharing(self) -> list[RunFrame]:
        """The visible runs whose θ means what the selected one's does."""
        return [each for each in self.visible if each.trajectory.bowl.problem is self.bowl.problem]


def frame_at(
    outcome: Outcome,
    display: Display,
    playhead: Fraction,
    glide: bool = False,
    progress: Progress = unwatched,
    hurried: bool = False,
) -> Frame:
    timeline = Timeline(outcome, display)
    end = timeline.end
    playhead = min(playhead, end)
    runs = tuple(_run_frame(timeline, run, playhead, glide, progress) for run in outcome.experiment.runs)
    data = timeline.selected.bowl.problem.data
    drawn = drawn_rows_of(data, timeline.selected.bowl.solution.line)
    if _draws_predictions(timeline):
        runs = tuple(
            _with_predictions(each, hurried)
            if each.run.visible or each.run.id == timeline.selected_id
            else each
            for each in runs
        )
    selected = next(each for each in runs if each.run.id == timeline.selected_id)

    step = phase = None
    made = timeline.progress_at(selected.trajectory, playhead) if display.slow_motion else 0
    if made > 0 and not selected.run.history:
        phase = math.ceil(made * len(PHASES) - 1) % len(PHASES)
    if display.shows_step and selected.trajectory.updates and not selected.run.history:
        number = math.ceil(made) if display.slow_motion else selected.update
        step = open_step(selected.trajectory, max(1, number), progress)
    point = point_or_example(data, display.point) if display.panel == "predict" else None
    return Frame(
        outcome,
        display,
        playhead,
        end,
        timeline.horizon(playhead),
        runs,
        selected,
        timeline.views,
        drawn,
        step,
        phase,
        point,
        _cost_map(display, runs, selected, step, progress) if "section" in timeline.needs else None,
    )


def _cost_map(
    display: Display, runs: tuple[RunFrame, ...], selected: RunFrame, step: Step | None, progress: Progress
) -> CostMap:
    trajectory, ahead = selected.trajectory, None
    if display.follow and selected.run.descends:
        # With the rest of the path too, so that a jittering run does not shake the picture.
        rest = trajectory.track.thetas[
            selected.passed : 0 if trajectory.verdict.status == "diverged" else None
        ]
        ahead = np.vstack([selected.recent.thetas[-1:], rest])
    shown = (each.trajectory for each in runs if each.run.visible)
    sharing = [each for each in shown if each.bowl.problem is trajectory.bowl.problem]
    return cost_map(trajectory.bowl, display, sharing, selected.fit.theta, ahead, step, progress)


def _with_predictions(run: RunFrame, hurried: bool) -> RunFrame:
    drawn = drawn_rows_of(run.data, run.trajectory.bowl.solution.line)
    return replace(
        run, predicted=tuple(predicted(run.data, rows, run.moving.line, hurried) for rows in drawn)
    )


def _draws_predictions(timeline: Timeline) -> bool:
    """With one numeric feature, the fit view draws a line instead."""
    datasets = [each.bowl.problem.data for each in timeline.shown]
    as_lines = all(data.editable and data.features == datasets[0].features for data in datasets)
    views = set(timeline.views) - ({"fit"} if as_lines else set())
    return any("predictions" in VIEWS[view].needs for view in views)


def _run_frame(timeline: Timeline, run: Run, playhead: Fraction, glide: bool, progress: Progress) -> RunFrame:
    trajectory = timeline.outcome.trajectories[run.id]
    update, share = divmod(timeline.progress_at(trajectory, playhead), 1)
    if timeline.display.slow_motion:
        share = max(Fraction(0), share * len(PHASES) - (len(PHASES) - 1))  # only the last phase moves
    elif not glide:
        share = Fraction(0)

    checkpoints = trajectory.track.updates
    work = trajectory.stepper.work_per_update + trajectory.bowl.pricing_work if trajectory.stepper else 1
    none_thinned = update < len(checkpoints) and checkpoints[update] == update
    first = update if none_thinned else max(0, update - min(RECENT_UPDATES, int(RECENT_WORK / work)))
    passed = int(np.searchsorted(checkpoints, first, side="right"))
    updates = np.arange(first, update + 1 + bool(share))
    if checkpoints[passed - 1] < first:
        updates = np.concatenate([checkpoints[passed - 1 : passed], updates])
    thetas = trajectory.thetas_at(updates, progress)
    recent = (
        trajectory.track[update:passed]
        if none_thinned and not share
        else trajectory.track_of(updates, thetas)
    )
    fit = moving = trajectory.fit(thetas[-1 - bool(share)])
    if share:
        recent = recent.cut_short(float(share))
        moving = trajectory.fit(recent.thetas[-1] - trajectory.bowl.problem.anchor)
    return RunFrame(
        run, timeline.outcome.labels[run.id], trajectory, int(update), fit, moving, passed, recent
    )
