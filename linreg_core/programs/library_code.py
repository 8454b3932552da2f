"""The same fit by scikit-learn or statsmodels, in their conventions; or why they cannot make it."""

from dataclasses import dataclass

import numpy as np

from linreg_core.base.numerals import typed
from linreg_core.base.translation import N_, tr
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.normal_equation import least_squares_system
from linreg_core.descent.stepper import Stepper
from linreg_core.errors import InputError
from linreg_core.programs.cost_code import cost_constants
from linreg_core.programs.descent_code import shuffle_code
from linreg_core.programs.scaling_code import ScalingCode, weights_in
from linreg_core.programs.source_text import Lines, assigned, block, bracketed, comment, remarked
from linreg_core.runs.trajectory import Trajectory

NO_SUCH_COST = N_("{library} has no exact solver for this loss with these penalties; choose numpy.")
MOST_RAW_CONDITION = 1e5  # of the features. Beyond it, LinearRegression begins to ignore directions


@dataclass(frozen=True)
class LibraryCode:
    imported: str
    scaling: ScalingCode
    parts: list[Lines]
    intercept: str  # where the scaled answer is left
    weights: str
    solves: bool = True  # it goes straight to the optimum


def scikit_learn_code(trajectory: Trajectory) -> LibraryCode:
    bowl, stepper = trajectory.bowl, trajectory.stepper
    if not bowl.problem.data.terms:
        raise InputError(tr("scikit-learn needs at least one feature; choose numpy."))
    if isinstance(stepper, Stepper) and _is_plain_sgd(trajectory):
        return _sgd_regressor(trajectory, stepper)
    if bowl.loss.name == "huber" or (bowl.loss.kinked and bowl.l2):
        raise InputError(tr(NO_SUCH_COST, library="scikit-learn"))
    _check_arrived(trajectory, "scikit-learn")
    scaling, (name, arguments, convention) = _scaling_for(bowl), _estimator(bowl)
    arguments += ["fit_intercept=False"] * (not bowl.problem.intercept)
    fitting = [
        *cost_constants(bowl) * (name != "Ridge"),
        *comment(convention),
        *bracketed(f"model = {name}(", arguments, ")"),
        f"model.fit({scaling.scaled}, y)",
    ]
    imported = f"from sklearn.linear_model import {name}"
    return LibraryCode(imported, scaling, [scaling.measuring(), fitting], "model.intercept_", "model.coef_")


def _estimator(bowl: Objective) -> tuple[str, list[str], str]:
    thorough = ["tol=1e-12", "max_iter=1_000_000"]
    if bowl.loss.name == "quantile":
        return "QuantileRegressor", ["quantile=tau", "alpha=l1" if bowl.l1 else "alpha=0"], ""
    if bowl.loss.name == "absolute":
        halved = tr("The median's loss is half the absolute error, so the penalty is halved too.")
        penalty, convention = ("alpha=l1 / 2", halved) if bowl.l1 else ("alpha=0", "")
        return "QuantileRegressor", ["quantile=0.5", penalty], convention
    if bowl.l1 and bowl.l2:
        shared = tr("ElasticNet takes the sum of the penalties, and the share of it that is L1.")
        return "ElasticNet", ["alpha=l1 + l2", "l1_ratio=l1 / (l1 + l2)", *thorough], shared
    if bowl.l1:
        return "Lasso", ["alpha=l1", *thorough], ""
    if bowl.l2:
        count = bowl.problem.data.count
        summed = tr(
            "Ridge sums the squared errors where J takes their mean, so its alpha is λ × the rows: {l2} × {rows}.",
            l2=typed(bowl.l2),
            rows=count,
        )
        return "Ridge", [f"alpha={typed(float(f'{count * bowl.l2:.15g}'))}"], summed
    return "LinearRegression", [] if _is_tame(bowl) else ["tol=1e-12"], ""


def _is_plain_sgd(trajectory: Trajectory) -> bool:
    run, bowl, counter = trajectory.run, trajectory.bowl, trajectory.counter
    return (
        counter.stochastic
        and counter.batch_size == 1
        and (run.optimizer, run.start, run.fork, run.l1) == ("plain", "zeros", None, 0)
        and run.schedule in ("constant", "invscaling")
        and not bowl.loss.kinked
        and trajectory.verdict.status != "diverged"
        and bowl.problem.cost_factor * (trajectory.rate or 0) * run.l2 < 1  # it never shrinks past zero
        and not bowl.problem.target_shift
    )


def _sgd_regressor(trajectory: Trajectory, stepper: Stepper) -> LibraryCode:
    bowl, run, rule = trajectory.bowl, trajectory.run, stepper.rule
    scaling, doubled = ScalingCode(bowl.problem, bowl.problem.scaling_method), rule.cost_factor == 2
    arguments = ['loss="huber"', "epsilon=delta"] if bowl.loss.name == "huber" else []
    arguments += ["alpha=l2" if bowl.l2 else "penalty=None", f'learning_rate="{run.schedule}"']
    arguments += [f"eta0={'2 * ' * doubled}{typed(rule.rate)}"]
    arguments += [f"power_t={typed(rule.power)}"] * (run.schedule == "invscaling")
    arguments += ["fit_intercept=False"] * (not bowl.problem.intercept) + ["shuffle=False"]
    if rule.shuffle:
        fit = block(
            "for epoch in range(epochs):",
            "order = shuffled(len(y), epoch)",
            "model.partial_fit(X[order], y[order])",
        )
    else:
        arguments, fit = [*arguments, "max_iter=epochs", "tol=None"], ["model.fit(X, y)"]
    fitting = [
        *assigned(epochs=int(trajectory.epochs)),
        *cost_constants(bowl),
        *comment(tr("The cost has 1/m, not 1/2m, which comes to twice the rate.")) * doubled,
        *bracketed("model = SGDRegressor(", arguments, ")"),
        *fit,
    ]
    parts = [[*scaling.measuring(), f"X = {scaling.scaled}"], shuffle_code(rule.seed) * rule.shuffle, fitting]
    imported = "from sklearn.linear_model import SGDRegressor"
    return LibraryCode(imported, scaling, parts, "model.intercept_[0]", "model.coef_", solves=False)


def statsmodels_code(trajectory: Trajectory) -> LibraryCode:
    bowl, problem = trajectory.bowl, trajectory.bowl.problem
    # Its lasso never lets a weight leave zero again, and so can miss the optimum.
    if bowl.l1 or (bowl.l2 and not bowl.quadratic):
        raise InputError(tr(NO_SUCH_COST, library="statsmodels"))
    _check_arrived(trajectory, "statsmodels")
    scaling = _scaling_for(bowl)
    if bowl.l2:
        spared = [remarked("alpha[0] = 0", tr("the intercept is not penalised"))] * problem.intercept
        fit = ["alpha = np.full(X.shape[1], float(l2))", *spared]
        fit.append("result = sm.OLS(y, X).fit_regularized(alpha=alpha, L1_wt=0)")
    elif bowl.quadratic:
        fit = ["result = sm.OLS(y, X).fit()"]
    elif bowl.loss.kinked:
        share = "tau" if bowl.loss.name == "quantile" else "0.5"
        fit = [f"result = sm.QuantReg(y, X).fit({share}, p_tol=1e-10, max_iter=100_000)"]
    else:
        fit = [
            *comment(tr("RLM measures δ in units of the errors' scale, so that is held at 1.")),
            "model = sm.RLM(y, X, sm.robust.norms.HuberT(delta))",
            *bracketed(
                "result = model.fit(",
                ["start_scale=1.0", "update_scale=False", 'conv="coefs"', "tol=1e-12", "maxiter=10_000"],
                ")",
            ),
        ]
    parts = [scaling.design(), cost_constants(bowl) + fit]
    weights = weights_in("result.params", problem)
    return LibraryCode("import statsmodels.api as sm", scaling, parts, "result.params[0]", weights)


def _check_arrived(trajectory: Trajectory, library: str) -> None:
    if trajectory.verdict.status not in ("exact", "converged"):
        raise InputError(
            tr(
                "{library} would go straight to the optimum, and this run ends elsewhere; "
                "choose numpy, or the exact solver.",
                library=library,
            )
        )


def _scaling_for(bowl: Objective) -> ScalingCode:
    """Scaling moves the optimum only through a penalty, or by choosing among equal fits."""
    if bowl.l1 or bowl.l2 or bowl.solution.flat.size:
        return ScalingCode(bowl.problem, bowl.problem.scaling_method)
    return ScalingCode(bowl.problem, "none" if _is_tame(bowl) else "zscore")


def _is_tame(bowl: Objective) -> bool:
    """Whether the features can be fitted as they are."""
    data, sizes = bowl.problem.data, np.linalg.svd(least_squares_system(bowl.problem)[0], compute_uv=False)
    near_zero = np.abs(data.origin[:-1]) <= MOST_RAW_CONDITION * data.deviation[:-1]
    return bool(near_zero.all() and sizes.max(initial=0) < MOST_RAW_CONDITION * sizes.min(initial=np.inf))


LIBRARIES = {"scikit-learn": scikit_learn_code, "statsmodels": statsmodels_code}
