"""How much each training row weighs on the optimum, and the robust errors: one pass over the rows gives both."""

import threading
import weakref
from dataclasses import dataclass

import numpy as np
from numpy.linalg import norm
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, unwatched
from linreg_core.model.dataset import Dataset
from linreg_core.statistics.inference import Inference

ALONE = 1e-10  # a row with a leverage this close to 1 sets its own fitted value
UNTOUCHED = 1e-7  # of a coefficient's standard error


@dataclass(frozen=True, eq=False)
class Influence:
    """A row with leverage 1 has no residual to judge: its standardised residual and Cook's distance are NaN."""

    residuals: Floats  # y − ŷ
    leverages: Floats
    standardised: Floats
    cooks_distances: Floats
    robust_std_errors: Floats  # HC3; NaN for a coefficient that rests on a row with leverage 1


_kept: weakref.WeakKeyDictionary[Dataset, dict[bool, Influence]] = weakref.WeakKeyDictionary()
_lock = threading.Lock()


def influence_of(inference: Inference, progress: Progress = unwatched) -> Influence:
    """The views, the panel and every run of one model share a single pass."""
    while not _lock.acquire(timeout=0.05):
        progress(0)
    try:
        kept, intercept = _kept.setdefault(inference.data, {}), inference.problem.intercept
        if intercept not in kept:
            kept[intercept] = _measured(inference, progress)
        return kept[intercept]
    finally:
        _lock.release()


def largest(values: Floats, count: int) -> NDArray[np.intp]:
    """The places of the largest values, the largest first. NaN is passed over."""
    places = np.argpartition(-values, count)[:count] if len(values) > count else np.arange(len(values))
    places = np.sort(places[~np.isnan(values[places])])
    return places[np.argsort(-values[places], kind="stable")]


def residual_at_distance(distance: float, leverages: Floats, size: int) -> Floats:
    """The standardised residual that gives a row of each leverage this Cook's distance."""
    return np.sqrt(distance * size * (1 - leverages) / leverages)


def _measured(inference: Inference, progress: Progress) -> Influence:
    data, size, spread = inference.data, inference.problem.size, inference.spread
    # From a row of [1, X, y] to its row of Q, where X = QR, and then its residual.
    mixing = np.zeros((size + 1, len(data.terms) + 2))
    mixing[:-1, :-1], mixing[-1] = inference.root.T, np.append(-inference.best.line, 1)
    residuals, leverages = np.empty((2, len(data.train)))
    scatter, undefined, done = np.zeros((size, size)), np.zeros(size, bool), 0
    for block in data.train.blocks(data.terms, data.origin, progress):
        mixed, part = mixing @ block.T, slice(done, done + len(block))
        q, residuals[part] = mixed[:-1], mixed[-1] * bool(inference.sigma)
        leverage = np.einsum("ij,ij->j", q, q, out=leverages[part])
        alone = leverage > 1 - ALONE
        if alone.any():
            leverage[alone] = 1
            undefined |= norm(spread @ q[:, alone], axis=1) > UNTOUCHED * norm(spread, axis=1)
        q *= residuals[part] / np.where(alone, np.inf, 1 - leverage)  # the error when the row is left out
        scatter += q @ q.T
        done += len(block)

    lengths = norm(spread, axis=1)
    unit = spread / lengths[:, None]
    robust = lengths * np.sqrt(np.maximum(((unit @ scatter) * unit).sum(axis=1), 0))
    slack = np.where(leverages < 1, 1 - leverages, np.nan)
    standardised = residuals / ((inference.sigma or np.nan) * np.sqrt(slack))
    distances = np.square(standardised) * leverages / (size * slack)
    return Influence(residuals, leverages, standardised, distances, np.where(undefined, np.nan, robust))
