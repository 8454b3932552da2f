"""The selected run at every learning rate."""

from linreg_core.analyses.analysis import Analysis
from linreg_core.playhead.timeline import Timeline
from linreg_core.runs.rate_sweep import sweep_key, sweep_rates
from linreg_core.statistics.sweep_choice import RATE, swept


def swept_in(timeline: Timeline) -> str:
    return swept(timeline.display, timeline.selected.run, timeline.selected.bowl.problem.data)


ANALYSIS = Analysis(
    lambda timeline: sweep_key(timeline.selected) if swept_in(timeline) == RATE else None,
    lambda timeline, progress: sweep_rates(timeline.selected, progress),
    lingers=True,
)
