"""What theory says about learning rates: the stability limit, the fastest rate, and a safe one."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import rounded_down
from linreg_core.base.progress import Progress
from linreg_core.cost.cost_function import Objective
from linreg_core.descent.epochs import EpochCounter
from linreg_core.setup.run import Run

AUTO_COSINE_EPOCHS = 200
HOVER = 0.0005  # of R²: the mean loss to jitter, half of what an automatic run may end with


def stability_limit(bowl: Objective, run: Run, counter: EpochCounter) -> float | None:
    """The rate past which the run must diverge. Known for full batches, plain or with momentum."""
    return None if counter.stochastic else full_batch_limit(bowl, run)


def full_batch_limit(bowl: Objective, run: Run) -> float | None:
    """Smaller batches follow the full one on average, so past this they seldom settle either."""
    if run.rule.limit is None or run.schedule != "constant" or not run.uses("learning_rate"):
        return None
    if not bowl.quadratic:
        return None
    return float(run.rule.limit(run.beta) / bowl.curvatures[0])


def fastest_rate(bowl: Objective, run: Run, counter: EpochCounter) -> float | None:
    """The rate at which the steepest and the gentlest direction shrink equally fast."""
    limit = stability_limit(bowl, run, counter)
    if limit is None or not run.rule.has_fastest_rate:
        return None
    return limit / (1 + 1 / bowl.condition)


def safe_rate(bowl: Objective, run: Run, counter: EpochCounter, start: Floats, progress: Progress) -> float:
    """The `auto` rate, slow enough to watch. If it throws a run uphill, `compute_run` goes lower."""
    noise = _noise(bowl, progress) if counter.stochastic else None
    if run.rule.adaptive:
        rate = _adaptive_rate(bowl, run, counter, start, noise)
    elif noise:
        rate = _stochastic_rate(bowl, run, counter, start, noise) * (1 - run.beta)
    else:
        rate = max(_batch_rate(bowl), _travelling_rate(bowl, start)) * math.sqrt(1 - run.beta)
    return tidy_rate(max(rate, _fading_rate(bowl, run, counter, start, noise)))


def _fading_rate(
    bowl: Objective, run: Run, counter: EpochCounter, start: Floats, noise: "_Noise | None"
) -> float:
    """A step or cosine schedule has only so much α to spend, and calms its own jitter, so it starts boldly."""
    if run.schedule == "cosine":
        epochs = (run.epochs or AUTO_COSINE_EPOCHS) / 2
    elif run.schedule == "step" and run.drop_factor < 1:
        epochs = run.drop_every / (1 - run.drop_factor)
    else:
        return 0.0
    updates, distance = epochs * counter.per_epoch, float(np.linalg.norm(bowl.offsets(start)))
    if run.rule.adaptive:
        return 2 * distance / max(updates, 8)
    needed = 15 / bowl.curvatures[-1] + 2 * distance / min(bowl.loss.high, -bowl.loss.low)
    steepest = bowl.curvatures[0] + (noise.steepest_row / counter.last_batch_size if noise else 0)
    most = (4 if bowl.loss.kinked and not bowl.l2 else 1) / steepest  # at a kink, no α diverges
    return float(min(needed / updates, most)) * (1 - run.beta)


def cautious_rate(bowl: Objective, run: Run, start: Floats) -> float:
    """For an adaptive rule in a ravine. Its first step is about α along every axis, however steep, so here α is
    a share of the step that would change the predictions by as much as they are wrong."""
    error = math.sqrt(2 * max(float(bowl.gaps(start)), _hover_gap(bowl)))
    return tidy_rate(run.rule.rate_share * error / (float(bowl.stiffness.sum()) or 1))


def tidy_rate(rate: float) -> float:
    """With two digits, for those who check an update by hand."""
    return rounded_down(min(max(rate, 1e-299), 1e100), 2)


@dataclass(frozen=True)
class _Noise:
    steepest_row: float  # the curvature of the worst single row's cost
    variance: float  # of one row's gradient, at the optimum


def _noise(bowl: Objective, progress: Progress) -> _Noise:
    rows, factor = bowl.problem.rows(progress), bowl.problem.cost_factor
    squared_norms = np.einsum("ij,ij->i", rows[:, :-1], rows[:, :-1])
    errors = bowl.loss.slopes(rows @ np.append(bowl.optimum, -1))
    with np.errstate(over="ignore"):
        variance = float(np.square(errors, out=errors) @ squared_norms) / len(rows)
    return _Noise(factor * (bowl.softness * float(squared_norms.max()) + bowl.l2), factor**2 * variance)


def _hover_gap(bowl: Objective) -> float:
    return HOVER * bowl.cost_of_variance


def _batch_rate(bowl: Objective) -> float:
    # A round bowl gets about 25 visible steps. The longer the ravine, the bolder the step: it is a long way.
    boldness = np.interp(math.log10(bowl.condition), [0, 1, 2, 4], [0.15, 0.25, 0.35, 1.2])
    return float(boldness / bowl.curvatures[0])


def _travelling_rate(bowl: Objective, start: Floats) -> float:
    """A loss whose slope is bounded moves at a bounded speed, so a start far away needs a bolder step."""
    if bowl.loss.high == math.inf:
        return 0.0
    speed = float(np.linalg.norm(bowl.gradient(start))) or math.inf
    wanted = float(np.linalg.norm(bowl.offsets(start))) / speed / 30
    return float(min(wanted, (0.5 if bowl.loss.kinked else 1.0) / bowl.curvatures[0]))


def _stochastic_rate(bowl: Objective, run: Run, counter: EpochCounter, start: Floats, noise: _Noise) -> float:
    steepest, gentlest = float(bowl.curvatures[0]), float(bowl.curvatures[-1])
    size, last = counter.batch_size, counter.last_batch_size
    # An epoch's short last batch gives its rows more weight, unless the worst row hardly ever lands there.
    smallest = size if run.shuffle and counter.rows > 10_000 else last
    bounds = [_batch_rate(bowl), 1 / (steepest + noise.steepest_row / smallest)]
    if noise.variance:
        allowed = _hover_gap(bowl) / noise.variance
        bounds += [4 * size * allowed, math.sqrt(last * allowed / steepest)]
    # On a huge table, spread the descent over the first epoch rather than finish in its first moment.
    halvings = math.log2(2 + min(float(bowl.gaps(start)) / _hover_gap(bowl), 1e300))
    spread = max(8, halvings) / gentlest
    if bowl.loss.high < math.inf:  # at its bounded speed, the way there may take longer than the halvings
        spread += float(np.linalg.norm(bowl.offsets(start))) / min(bowl.loss.high, -bowl.loss.low)
    bounds.append(spread / counter.per_epoch)
    return min(bounds)


def _adaptive_rate(
    bowl: Objective, run: Run, counter: EpochCounter, start: Floats, noise: _Noise | None
) -> float:
    """These rules step about α along each axis whatever the gradient, so α is a share of the way to go."""
    nearby = bowl.problem.target_size / math.sqrt(bowl.curvatures[0] / bowl.softness)
    distance = float(np.abs(bowl.offsets(start)).max()) or nearby
    rate = distance * run.rule.rate_share
    calm = math.inf
    if noise and noise.variance and run.rule.square_kept:  # a sum of squares calms itself
        calm = 2 * _hover_gap(bowl) / math.sqrt(noise.variance * len(start) / counter.batch_size)
    if run.rule.never_rests:
        calm = min(calm, math.sqrt(8 * _hover_gap(bowl) / (bowl.curvatures[0] * len(start))))
    return min(rate, max(calm, distance * 1e-6))
