"""The points of the Q-Q plot and of the leverage plot."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from linreg_core.analyses.analysis import Analysis
from linreg_core.analyses.inference_analysis import infer, model_key
from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, portion
from linreg_core.base.translation import N_
from linreg_core.model.problem import Problem
from linreg_core.playhead.drawn_rows import Places, worth_drawing
from linreg_core.playhead.timeline import Timeline
from linreg_core.statistics.influence import Influence, influence_of, largest

MOST_NAMED = 3


@dataclass(frozen=True, eq=False)
class Scatter:
    """The training rows that are worth drawing."""

    source: Places  # in the table
    x: Floats
    y: Floats
    named: Places  # among these, the worst first


@dataclass(frozen=True, eq=False)
class Diagnostics:
    problem: Problem
    qq: Scatter
    leverage: Scatter
    alone: int  # rows with leverage 1


def diagnose(timeline: Timeline, progress: Progress) -> Diagnostics:
    inference = infer(timeline, progress)
    influence, source = influence_of(inference, portion(progress, 0, 2)), inference.data.train.source
    progress(0.5)
    qq = _against_normal(influence, source)
    progress(0.8)
    alone = int((influence.leverages == 1).sum())
    return Diagnostics(inference.problem, qq, _against_leverage(influence, source), alone)


def _against_normal(influence: Influence, source: Places) -> Scatter:
    from scipy.special import ndtri

    judged = np.flatnonzero(influence.leverages < 1)
    order = judged[np.argsort(influence.standardised[judged])]
    expected = ndtri(np.arange(1, len(order) + 1) / (len(order) + 1))
    found = influence.standardised[order]
    return _scatter(source[order], expected, found, np.abs(found))


def _against_leverage(influence: Influence, source: Places) -> Scatter:
    alone = influence.leverages == 1
    heights, badness = np.where(alone, 0, influence.standardised), influence.cooks_distances
    return _scatter(source, influence.leverages, heights, np.where(alone, np.inf, badness))


def _scatter(source: Places, x: Floats, y: Floats, badness: Floats) -> Scatter:
    worst = largest(badness, MOST_NAMED)
    kept = np.union1d(worth_drawing(x, y), worst)
    return Scatter(source[kept], x[kept], y[kept], np.searchsorted(kept, worst))


ANALYSIS = Analysis(partial(model_key, of_rows=True), diagnose, N_("Weighing the rows"), lingers=True)
