"""Added-variable plots: for each term, what the others leave of the target against what they leave of that term."""

from dataclasses import dataclass

import numpy as np

from linreg_core.analyses.analysis import Analysis
from linreg_core.analyses.inference_analysis import infer, model_key
from linreg_core.analyses.influence_analysis import Scatter
from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, portion, unwatched
from linreg_core.base.translation import N_
from linreg_core.model.problem import Problem
from linreg_core.playhead.drawn_rows import MOST_EXTREMES, MOST_MOVING_ROWS, worth_drawing
from linreg_core.playhead.timeline import Timeline
from linreg_core.statistics.inference import Inference
from linreg_core.statistics.influence import influence_of, largest

MOST_SAMPLED = 2_500_000  # points, in all the panels together
ALONE_ERROR = 1e6  # deviations: a row with leverage 1 could be any distance from the fit without it
TRIAL_ROWS = 5_000  # that show where the extremes begin


@dataclass(frozen=True, eq=False)
class AddedVariables:
    problem: Problem
    slopes: Floats
    panels: list[Scatter]


def added_variables(timeline: Timeline, progress: Progress) -> AddedVariables:
    """The rows go by once. Each panel keeps a sample that all share, and its own extremes."""
    inference = infer(timeline, progress)
    data, slopes = inference.data, inference.best.slopes
    if not data.terms:
        return AddedVariables(inference.problem, slopes, [])
    influence, mixing = influence_of(inference, portion(progress, 0, 2)), _mixing(inference)
    shared = np.zeros(len(data.train), bool)
    most = min(MOST_MOVING_ROWS, MOST_SAMPLED // len(slopes))
    shared[worth_drawing(influence.leverages, influence.residuals, most)] = True

    def left_over(block: Floats, residuals: Floats) -> tuple[Floats, Floats]:
        x = mixing @ block[:, :-1].T
        return x, slopes[:, None] * x + residuals

    trial = slice(None, None, 1 + len(shared) // TRIAL_ROWS)
    block = np.vstack(list(data.train[trial].blocks(data.terms, data.origin, unwatched)))
    share = min(MOST_EXTREMES / len(shared) / 2, 0.5)
    (left, right), (bottom, top) = (
        np.quantile(values, [share, 1 - share], axis=1, keepdims=True)
        for values in left_over(block, influence.residuals[trial])
    )
    pieces, done = [], 0
    for block in data.train.blocks(data.terms, data.origin, portion(progress, 1, 2)):
        part = slice(done, done + len(block))
        x, y = left_over(block, influence.residuals[part])
        terms, rows = np.nonzero(shared[part] | (x < left) | (x > right) | (y < bottom) | (y > top))
        pieces.append((terms.astype(np.int16), done + rows, x[terms, rows]))
        done += len(block)

    terms, rows, x = map(np.concatenate, zip(*pieces, strict=True))
    groups, panels = np.split(np.argsort(terms, kind="stable"), np.bincount(terms).cumsum()[:-1]), []
    for slope, own in zip(slopes, groups, strict=True):
        residuals = influence.residuals[rows[own]]
        slack = 1 - influence.leverages[rows[own]]
        left_out = np.divide(
            residuals, slack, out=np.full(len(own), ALONE_ERROR * inference.sigma), where=slack > 0
        )
        pull = np.abs(x[own] * left_out)  # on the slope
        named = largest(pull, 1 if inference.sigma else 0)
        panels.append(Scatter(data.train.source[rows[own]], x[own], slope * x[own] + residuals, named))
    return AddedVariables(inference.problem, slopes, panels)


def _mixing(inference: Inference) -> Floats:
    """From a row to what the other terms leave of each: column j of X(XᵀX)⁻¹, over the jth diagonal of (XᵀX)⁻¹."""
    lengths = np.linalg.norm(inference.root[1:], axis=1, keepdims=True)
    return np.asarray(inference.root[1:] / lengths @ inference.root.T / lengths)


ANALYSIS = Analysis(model_key, added_variables, N_("Setting each term apart"), lingers=True)
