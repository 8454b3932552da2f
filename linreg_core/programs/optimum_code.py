"""A cost's optimum, as source: by the textbook's method where that is accurate, and else by a sturdier one."""

import numpy as np

from linreg_core.base.translation import tr
from linreg_core.cost.cost_function import Objective
from linreg_core.cost.robust import RobustCost
from linreg_core.programs.cost_code import (
    LOSSES,
    condition_of,
    cost_constants,
    ridge_matrix,
    with_ridge,
)
from linreg_core.programs.scaling_code import weights_in
from linreg_core.programs.source_text import Lines, block, comment, paragraphs, remarked

MOST_FOR_NORMAL_EQUATION = 1e6  # of the condition number: ten digits are left
MOST_FOR_COORDINATES = 3e3
_UNTIL_STILL = block("if np.abs(X * (theta - before)).max() <= 1e-13 * np.abs(y).max():", "break")


def optimum_code(bowl: Objective) -> Lines:
    if bowl.quadratic:
        lines = _normal_equation(bowl)
    elif bowl.loss.name == "squared" and condition_of(bowl) < MOST_FOR_COORDINATES:
        lines = _lasso(bowl)
    elif isinstance(bowl, RobustCost) and not bowl.l1 and _mostly_squared(bowl) and not needs_care(bowl):
        lines = _reweighting(bowl)
    else:
        lines = _interior_point(bowl)
    return paragraphs(cost_constants(bowl), lines)


def needs_care(bowl: Objective) -> bool:
    return bool(bowl.solution.flat.size) or condition_of(bowl) > MOST_FOR_NORMAL_EQUATION


def _mostly_squared(bowl: RobustCost) -> bool:
    """Reweighting crawls when few errors are within δ."""
    return not bowl.loss.kinked and bool(np.mean(np.abs(bowl.errors(bowl.optimum)) <= bowl.loss.bend) >= 0.5)


def _normal_equation(bowl: Objective) -> Lines:
    if needs_care(bowl):
        lines, _, target = least_squares_code(bowl)
        return paragraphs(lines, [f"theta = least_squares({target})"])
    return [
        *ridge_matrix(bowl),
        f"theta = np.linalg.solve({with_ridge('X.T @ X', bowl, 'm * ridge')}, X.T @ y)",
    ]


def least_squares_code(bowl: Objective) -> tuple[Lines, str, str]:
    """A function `least_squares(target)` that never forms XᵀX; and what its rows and their target are called."""
    rows, target, stacking = "X", "y", []
    if bowl.l2:
        rows, target = "A", "b"
        stacking = [
            *comment(tr("The penalty is one more row for each weight.")),
            f"A = np.vstack([X, np.sqrt(m * l2) * {weights_in('np.eye(n)', bowl.problem)}])",
            "b = np.append(y, np.zeros(len(terms)))",
        ]
    if not bowl.solution.flat.size:
        about = tr("XᵀX would lose too many digits here, so this uses the QR factors.")
        body = [f"Q, R = np.linalg.qr({rows})", "return np.linalg.solve(R, Q.T @ target)"]
    else:
        about = tr(
            "XᵀX has no inverse here. Of all the best fits, this finds the one with the smallest weights."
        )
        body = ["return np.linalg.lstsq(X, target, rcond=1e-11)[0]"]
        if bowl.problem.intercept:
            body = [
                "means, mean = X[:, 1:].mean(axis=0), target.mean()",
                "centred = X[:, 1:] - means",
                "weights = np.linalg.lstsq(centred, target - mean, rcond=1e-11)[0]",
                "return np.append(mean - means @ weights, weights)",
            ]
    return paragraphs(stacking, comment(about) + block("def least_squares(target):", *body)), rows, target


def coordinate_update(bowl: Objective) -> tuple[Lines, Lines]:
    """Under squared loss: what comes before the loop, and the best value for parameter j."""
    before = [*ridge_matrix(bowl), f"hessian = {with_ridge('X.T @ X / m', bowl)}", "moments = X.T @ y / m"]
    update = block("if hessian[j, j] == 0:", "continue") if not bowl.stiffness.all() else []
    if not bowl.l1:
        return before, [
            *update,
            "gradient = hessian[j] @ theta - moments[j]",
            "theta[j] -= gradient / hessian[j, j]",
        ]
    shrinking = remarked("pull -= np.clip(pull, -l1, l1)", tr("soft threshold"))
    return before, [
        *update,
        "theta[j] = 0",
        "pull = moments[j] - hessian[j] @ theta",
        *(block("if j > 0:", shrinking) if bowl.problem.intercept else [shrinking]),
        "theta[j] = pull / hessian[j, j]",
    ]


def _lasso(bowl: Objective) -> Lines:
    before, update = coordinate_update(bowl)
    return [
        *comment(tr("The lasso has no formula. Improve each parameter in turn, until none moves.")),
        *before,
        "theta = np.zeros(n)",
        *block(
            "for _ in range(100_000):",
            "before = theta.copy()",
            *block("for j in range(n):", *update),
            *_UNTIL_STILL,
        ),
    ]


def _reweighting(bowl: Objective) -> Lines:
    return [
        *comment(tr("Least squares again and again, with less weight on the rows whose error is beyond δ.")),
        *ridge_matrix(bowl),
        "theta = np.zeros(n)",
        *block(
            "for _ in range(10_000):",
            "before, errors = theta, X @ theta - y",
            "weighted = X.T * (delta / np.maximum(np.abs(errors), delta))",
            f"theta = np.linalg.solve({with_ridge('weighted @ X', bowl, 'm * ridge')}, weighted @ y)",
            *_UNTIL_STILL,
        ),
    ]


def _interior_point(bowl: Objective) -> Lines:
    """Primal-dual path following. Each row's ρ(e) is the most of u·e (less u²/2 for Huber) for a slope u in limits."""
    loss, name = LOSSES[bowl.loss.name], bowl.loss.name
    identity = weights_in("np.eye(n)", bowl.problem)
    rows, target, rounded = "A", "b", "rounded"
    if name == "squared":
        setup = [f"A = {identity}", "low, high = np.full(len(A), -m * l1), np.full(len(A), m * l1)"]
        target = ""
    elif bowl.l1:
        setup = [
            *comment(tr("The L1 penalty is one more row for each weight.")),
            f"A = np.vstack([X, {identity}])",
            "b = np.append(y, np.zeros(len(terms)))",
            f"low = np.append(np.full(m, {loss.low}), np.full(len(terms), -m * l1))",
            f"high = np.append(np.full(m, {loss.high}), np.full(len(terms), m * l1))",
            *["rounded = np.arange(len(A)) < m"] * (name == "huber"),
        ]
    else:
        setup = [f"low, high = np.full(m, {loss.low}), np.full(m, {loss.high})"]
        rows, target, rounded = "X", "y", ""
    errors = f"{rows} @ theta" + f" - {target}" * bool(target)
    stiffness, gradient = "over / up + under / down", f"{rows}.T @ (slopes + shares * miss)"
    hessian = [f"hessian = {with_ridge(f'({rows}.T * shares) @ {rows}', bowl, 'm * ridge')}"]
    gradients = [f"gradient = {with_ridge(gradient, bowl, 'm * ridge @ theta')}"]
    if name == "huber":
        errors += f" - {rounded} * slopes" if rounded else " - slopes"
        stiffness += f" + {rounded or 1}"
    elif name == "squared":
        hessian.append("hessian += X.T @ X")
        gradients.append("gradient += X.T @ (X @ theta - y)")
    usual_slope = "np.min(high - low)" if bowl.loss.kinked else "min(size, np.min(high - low))"
    loop = block(
        "for _ in range(200):",
        "barrier = np.mean(over * up + under * down) / 20",
        *block(f"if barrier < 1e-21 * size * {usual_slope}:", "break"),
        f"shares = 1 / ({stiffness})",
        f"miss = {errors} - barrier / up + barrier / down",
        *hessian,
        *gradients,
        remarked("hessian += np.diag(1e-14 * np.diag(hessian) + 1e-300)", tr("invertible")),
        "step = -np.linalg.solve(hessian, gradient)",
        f"turn = shares * ({rows} @ step + miss)",
        "d_over = (barrier + over * turn) / up - over",
        "d_under = (barrier - under * turn) / down - under",
        "used = [turn / up, -turn / down, -d_over / over, -d_under / under]",
        remarked("t = 1 / max(1, 1.01 * np.max(used))", tr("stay inside the limits")),
        "theta, slopes = theta + t * step, slopes + t * turn",
        "up, down = up - t * turn, down + t * turn",
        "over, under = over + t * d_over, under + t * d_under",
    )
    zeroing = f"{weights_in('theta', bowl.problem)}[np.minimum(up, down)[-len(terms) :] > 1e-5 * m * l1] = 0"
    return [
        *comment(
            tr(
                "There is no formula for this optimum. An interior point method takes Newton steps, "
                "while a fading barrier keeps each row's slope between its limits."
            )
        ),
        *setup,
        *ridge_matrix(bowl),
        "theta, size = np.zeros(n), np.abs(y).mean() or 1.0",
        "slopes = (low + high) / 2",
        remarked("up = down = (high - low) / 2", tr("from each slope to its limits")),
        remarked("over = under = np.full(len(low), size)", tr("an error's two parts")),
        *loop,
        *[zeroing] * bool(bowl.l1 and bowl.problem.data.terms),
    ]
