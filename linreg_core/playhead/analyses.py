"""Results that take too long for a Frame to wait for. A view names those it needs, and they arrive later."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from linreg_core.base.progress import Progress
from linreg_core.playhead.loss_bands import bands_key, loss_bands
from linreg_core.playhead.timeline import Timeline
from linreg_core.runs.rate_sweep import sweep_key, sweep_rates


@dataclass(frozen=True)
class Analysis:
    key: Callable[
        [Timeline], object
    ]  # the result holds for as long as this stays equal; None if there is none
    compute: Callable[[Timeline, Progress], Any]
    label: str = ""  # shown with its progress
    lingers: bool = False  # during a drag, the last result may stand in until the next comes
    names_its_runs: bool = (
        False  # so the last result can never be taken for another run's, and always stands in
    )


ANALYSES = {
    "sweep": Analysis(
        lambda timeline: sweep_key(timeline.selected),
        lambda timeline, progress: sweep_rates(timeline.selected, progress),
        lingers=True,
    ),
    "bands": Analysis(bands_key, loss_bands, names_its_runs=True),
}


def wanted(timeline: Timeline) -> dict[str, object]:
    """The key of each analysis that the open views need."""
    keys = {name: analysis.key(timeline) for name, analysis in ANALYSES.items() if timeline.needs(name)}
    return {name: key for name, key in keys.items() if key is not None}
