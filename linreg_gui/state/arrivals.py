"""Asks the worker for the analyses that the open views need, and keeps each for as long as it holds."""

from collections.abc import Callable
from functools import partial
from typing import Any

from linreg_core.analyses.analysis import analysis_named, wanted
from linreg_core.base.translation import tr
from linreg_core.playhead.timeline import Timeline
from linreg_gui.state.workspace import Workspace


class Arrivals:
    def __init__(self, workspace: Workspace, arrived: Callable[[], object]) -> None:
        self.workspace, self._arrived = workspace, arrived
        self.results: dict[str, Any] = {}
        self._keys: dict[str, object] = {}

    def follow(self, timeline: Timeline) -> None:
        keys, worker = wanted(timeline), self.workspace.worker
        for name in keys | self._keys:
            if keys.get(name) == self._keys.get(name):
                continue
            analysis = analysis_named(name)
            worker.cancel(name)
            if name not in keys or not (
                analysis.names_its_runs or (analysis.lingers and self.workspace.dragging)
            ):
                self.results = {other: result for other, result in self.results.items() if other != name}
            if name in keys:
                worker.submit(
                    name,
                    partial(analysis.compute, timeline),
                    partial(self._keep, name),
                    label=tr(analysis.label),
                )
        self._keys = keys

    def _keep(self, name: str, result: object) -> None:
        self.results = {**self.results, name: result}
        self._arrived()
