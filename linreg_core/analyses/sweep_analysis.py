"""The selected run at every learning rate."""

from linreg_core.analyses.analysis import Analysis
from linreg_core.runs.rate_sweep import sweep_key, sweep_rates

ANALYSIS = Analysis(
    lambda timeline: sweep_key(timeline.selected),
    lambda timeline, progress: sweep_rates(timeline.selected, progress),
    lingers=True,
)
