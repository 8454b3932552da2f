"""The cross-validated error of each run that is shown."""

from linreg_core.analyses.analysis import Analysis
from linreg_core.base.progress import Progress, portion
from linreg_core.base.translation import N_
from linreg_core.playhead.timeline import Timeline
from linreg_core.runs.trajectory import Trajectory
from linreg_core.setup.experiment import Experiment
from linreg_core.statistics.cross_validation import cv_mse


def cv_key(trajectory: Trajectory, experiment: Experiment) -> object:
    return trajectory.bowl, experiment.folds, experiment.seed


def cross_validate_shown(timeline: Timeline, progress: Progress) -> dict[object, float | None]:
    experiment, shown = timeline.outcome.experiment, timeline.shown
    return {
        cv_key(each, experiment): cv_mse(each, experiment, portion(progress, index, len(shown)))
        for index, each in enumerate(shown)
    }


ANALYSIS = Analysis(
    lambda timeline: {cv_key(each, timeline.outcome.experiment) for each in timeline.shown},
    cross_validate_shown,
    N_("Cross-validating"),
    names_its_runs=True,
)
