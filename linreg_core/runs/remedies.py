"""Why a run fell short, and what would help. A remedy is named only if it holds for this very run."""

from dataclasses import replace

import numpy as np

from linreg_core.cost.cost_function import Objective
from linreg_core.descent.learning_rates import cautious_rate, fastest_rate, tidy_rate
from linreg_core.runs.status import Verdict
from linreg_core.runs.trials import Trials

WELL_MIXED = 40  # times that a run has had to forget where it was


def with_remedy(verdict: Verdict, trials: Trials, auto_rate: float, out_of_budget: bool) -> Verdict:
    if verdict.status == "noise_floor":
        if not _still_improving(trials):
            return _calmed(verdict, trials)
        verdict = replace(verdict, status="step_limit", reason="short", gap=float(trials.judge.gaps[-1]))
    if "never_settles" in verdict.remarks and verdict.closeness == "there" and verdict.reason == "short":
        return verdict  # the remark says all there is to say
    if verdict.reason == "short":
        verdict = _why_short(verdict, trials, out_of_budget)
    if verdict.rate_too_high:
        return replace(verdict, better_rate=_safe_rate(trials, auto_rate))
    return verdict


def _safe_rate(trials: Trials, auto_rate: float) -> float:
    """Below the rate that failed, and if the run can be tried, seen to do better."""
    judge = trials.judge
    rate = auto_rate if auto_rate < judge.rule.rate else judge.rule.rate / 4
    if judge.run.rule.adaptive:
        rate = min(rate, cautious_rate(judge.bowl, judge.run, judge.states[0, 0]))
    for _ in range(4 if judge.length and trials.possible else 0):
        if trials.gaps_with(learning_rate=tidy_rate(rate))[-1] <= max(judge.gaps[0], judge.near_gap):
            break
        rate /= 4
    return tidy_rate(rate)


def _long_settled(trials: Trials) -> bool:
    """Whether theory leaves no doubt of a floor, even at half the rate."""
    judge = trials.judge
    return judge.linear and judge.decays()[-1] > WELL_MIXED and judge.late_gap > 0.7 * judge.earlier_gap


def _still_improving(trials: Trials) -> bool:
    judge = trials.judge
    if _long_settled(trials) or judge.late_gap > judge.earlier_gap:
        return False
    if not trials.possible:
        return judge.mean_gap(7 / 8, 1) < judge.mean_gap(6 / 8, 7 / 8) / 3
    later, now = trials.later_gaps, min(judge.late_gap, judge.gaps[-1])
    return bool(later.max() < now / 2 or later.mean() < now / 4)


def _calmed(verdict: Verdict, trials: Trials) -> Verdict:
    judge = trials.judge
    if _long_settled(trials):
        return verdict
    if judge.shrinks_its_steps:
        return replace(verdict, reason="fading_noise")
    if judge.linear or not trials.possible:
        return replace(verdict, reason="patient_noise")
    calmer = trials.gaps_with(learning_rate=judge.rule.rate / 2).mean() < 0.7 * judge.late_gap
    return replace(verdict, reason="row_noise" if calmer else "noise")


def _why_short(verdict: Verdict, trials: Trials, out_of_budget: bool) -> Verdict:
    judge = trials.judge
    run, stochastic = judge.run, judge.counter.stochastic
    ravine = judge.bowl.condition > (100 if out_of_budget else 1000)
    if verdict.closeness == "worse" and not trials.by_formula:
        return replace(verdict, reason="thrown", rate_too_high=True)
    swings = run.beta and not stochastic and judge.share_of_limit <= 0.75 and judge.underdamped
    if swings and trials.helps(momentum=(less := round(max(2 * run.beta - 1, run.beta / 2), 4))):
        return replace(verdict, reason="swings", better_momentum=less)
    too_bold = stochastic or run.rule.adaptive or not judge.linear or judge.share_of_limit > 0.5
    if too_bold and (smaller := _better_rate(trials, (0.5, 0.8), by=0.5 if ravine else 1)):
        reason = "jitters" if stochastic else "circles" if run.rule.adaptive else "zigzags"
        return replace(verdict, reason=reason, better_rate=smaller)
    if not trials.possible and not stochastic and run.rule.square_kept and judge.settled:
        return replace(verdict, reason="keeps_circling")
    if ravine:
        return replace(verdict, reason=ravine_cause(judge.bowl))
    more_epochs = _more_epochs_help(trials)
    if larger := _better_rate(trials, (2,)):
        return replace(verdict, reason="slow" if more_epochs else "timid", better_rate=larger)
    return replace(verdict, reason="unfinished" if more_epochs else "short")


def _better_rate(trials: Trials, factors: tuple[float, ...], by: float = 1.0) -> float | None:
    """The first of these multiples of the rate that helps, if a small change in that direction does too."""
    judge = trials.judge
    rate, larger = judge.rule.rate, factors[0] > 1
    if larger and (
        judge.share_of_limit * factors[0] >= 1
        or rate >= (fastest_rate(judge.bowl, judge.run, judge.counter) or np.inf)
    ):
        return None
    for factor in factors:
        if trials.helps(by, learning_rate=(better := tidy_rate(factor * rate))):
            return better if trials.helps(learning_rate=tidy_rate(rate * (1.2 if larger else 0.9))) else None
    return None


def _more_epochs_help(trials: Trials) -> bool:
    judge = trials.judge
    if trials.by_formula:
        return True  # below the limit it arrives in the end
    if trials.possible:
        return bool(trials.later_gaps.max() < judge.gaps[-1])
    return judge.late_gap < judge.earlier_gap and judge.drift_left() > judge.gaps[-1] / 2


def ravine_cause(bowl: Objective) -> str:
    problem, data = bowl.problem, bowl.problem.data
    if bowl.l2 * problem.cost_factor > bowl.curvatures[0] / 2:
        return "ravine_of_penalty"
    if problem.scaling_method in ("zscore", "zscore-sample"):
        return "ravine_of_dependence"
    # The curvatures that z-scores would give.
    terms = data.factor[:, 1:-1] + data.factor[:, :1] * (0 if problem.intercept else data.origin[:-1])
    z_scores = terms / np.where(data.constant, 1, data.deviation[:-1])
    columns = np.hstack([data.factor[:, : problem.first_weight], z_scores])
    curvatures = np.linalg.svd(columns, compute_uv=False)[: len(bowl.curvatures)] ** 2 / data.count
    curvatures = bowl.softness * curvatures + bowl.l2
    rounder = curvatures[0] < curvatures[-1] * bowl.condition / 4
    return "ravine_of_scale" if rounder else "ravine_of_dependence"
