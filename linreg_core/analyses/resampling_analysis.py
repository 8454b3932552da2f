"""The selected run's optimum on each of the samples drawn so far."""

from linreg_core.analyses.analysis import Analysis
from linreg_core.base.translation import N_
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.timeline import Timeline
from linreg_core.setup.display import Display
from linreg_core.statistics.resampling import Resamples, resample

USUAL_RESAMPLES = 100  # if the layer is switched on before any have been drawn


def resample_count(display: Display) -> int:
    return (display.resamples or USUAL_RESAMPLES) if display.resampled else 0


def resamples_in(frame: Frame) -> Resamples | None:
    """Fewer samples stand in while more are fitted, but never another model's."""
    found: Resamples | None = frame.analyses.get("resampling")
    return (
        found if found and (found.bowl, found.seed) == (frame.bowl, frame.outcome.experiment.seed) else None
    )


def resampling_key(timeline: Timeline) -> object:
    bowl, seed = timeline.selected.bowl, timeline.outcome.experiment.seed
    return (bowl, seed, resample_count(timeline.display)) if len(bowl.problem.data.train) else None


ANALYSIS = Analysis(
    resampling_key,
    lambda timeline, progress: resample(
        timeline.selected, timeline.outcome.experiment, resample_count(timeline.display), progress
    ),
    N_("Resampling"),
    names_its_runs=True,
)
