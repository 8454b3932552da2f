"""An analysis called `name` is the ANALYSIS of the module `name_analysis`."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from linreg_core.base.progress import Progress
from linreg_core.playhead.timeline import Timeline

FRAME_PARTS = {"section", "predictions", "updates"}  # needs that every Frame meets by itself


@dataclass(frozen=True)
class Analysis:
    key: Callable[
        [Timeline], object
    ]  # the result holds for as long as this stays equal; None if there is none
    compute: Callable[[Timeline, Progress], Any]
    label: str = ""  # shown with its progress
    lingers: bool = False  # during a drag, the last result may stand in until the next comes
    names_its_runs: bool = False  # so the last result cannot be taken for another run's, and always stands in


def analysis_named(name: str) -> Analysis:
    found: Analysis = importlib.import_module(f"linreg_core.analyses.{name}_analysis").ANALYSIS
    return found


def wanted(timeline: Timeline) -> dict[str, object]:
    """The key of each analysis that the open views and their layers need."""
    keys = {name: analysis_named(name).key(timeline) for name in sorted(timeline.needs - FRAME_PARTS)}
    return {name: key for name, key in keys.items() if key is not None}
