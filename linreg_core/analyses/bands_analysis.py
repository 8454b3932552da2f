"""Which stretches of which runs the loss view needs as bands, since their checkpoints would hide the jitter."""

import weakref
from fractions import Fraction

import numpy as np

from linreg_core.analyses.analysis import Analysis
from linreg_core.base.progress import Progress
from linreg_core.playhead.timeline import Timeline
from linreg_core.runs.band import Band
from linreg_core.runs.trajectory import Trajectory

COLUMNS = (
    256  # for each doubling of a run's length, so that the band is fine enough however much of it is shown
)
ZOOMED_COLUMNS = 1500  # over the zoomed range and as much again on each side
MOST_PRICING = 100_000  # units of work for one cost, beyond which even a sampled band takes too long

Bands = dict[Trajectory, list[Band]]
_whole: weakref.WeakKeyDictionary[Trajectory, list[Band]] = weakref.WeakKeyDictionary()


def bands_key(timeline: Timeline) -> object:
    zoom = timeline.display.zoom_of("loss", 0)
    return (runs, zoom and (zoom.x, timeline.display.align)) if (runs := _thinned(timeline)) else None


def loss_bands(timeline: Timeline, progress: Progress) -> Bands:
    zoom, bands = timeline.display.zoom_of("loss", 0), {}
    for run in _thinned(timeline):
        if zoom and not timeline.display.log_time:
            low, high = zoom.x
            ends = (min(max(each, 0), float(timeline.end)) for each in (2 * low - high, 2 * high - low))
            first, last = (timeline.update_at(run, Fraction(each)) for each in ends)
            bands[run] = [run.band(max(first, _dense_until(run)), last + 1, ZOOMED_COLUMNS, progress)]
        else:
            bands[run] = _whole[run] = _whole.get(run) or _by_doublings(run, progress)
    return bands


def _by_doublings(run: Trajectory, progress: Progress) -> list[Band]:
    bands, first = [], _dense_until(run)
    while first < run.updates:
        bands.append(run.band(first, 2 * first, COLUMNS, progress))
        first *= 2
    return bands


def _dense_until(run: Trajectory) -> int:
    """The last update up to which every one is a checkpoint."""
    updates = run.track.updates
    return int((updates == np.arange(len(updates))).sum()) - 1


def _thinned(timeline: Timeline) -> list[Trajectory]:
    """Plain batch descent on a smooth cost lowers J steadily, as searches do, so their checkpoints tell all."""
    rough = (
        each
        for each in timeline.shown
        if any(not run.search and (run.solver != "batch" or run.rule.remembers) for run in each.run.lineage())
        or (each.bowl.loss.kinked and not each.run.search)
    )
    return [
        each
        for each in rough
        if each.bowl.pricing_work < MOST_PRICING
        and each.verdict.status != "pending"
        and len(each.track.updates) <= each.updates
    ]


ANALYSIS = Analysis(bands_key, loss_bands, names_its_runs=True)
