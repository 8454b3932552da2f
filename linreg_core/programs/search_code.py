"""The methods that need no learning rate, as source."""

from collections.abc import Callable

from linreg_core.base.translation import tr
from linreg_core.cost.cost_function import Objective
from linreg_core.programs.cost_code import (
    LOSSES,
    cost_constants,
    gradient_code,
    ridge_matrix,
    with_ridge,
)
from linreg_core.programs.optimum_code import coordinate_update, least_squares_code, needs_care
from linreg_core.programs.scaling_code import weights_in
from linreg_core.programs.source_text import Lines, block, comment, paragraphs, remarked
from linreg_core.programs.stretches import Stretch

Written = tuple[Lines, Lines]
"""What comes before the loop, and one epoch."""


def search_code(stretch: Stretch, search: str) -> Lines:
    bowl = stretch.trajectory.bowl
    before, epoch = SEARCHES[search](stretch, bowl)
    return paragraphs(stretch.length() + cost_constants(bowl), before, block(stretch.each_epoch(), *epoch))


def _line_search(stretch: Stretch, bowl: Objective) -> Written:
    rounding = float(bowl.problem.data.rounding.error(bowl.solution.line)) if bowl.loss.kinked else 0.0
    before, move = _move_along(bowl)
    return before, [*gradient_code(bowl, rounding=rounding), "direction = -gradient", *move]


def _conjugate_gradient(stretch: Stretch, bowl: Objective) -> Written:
    before, move = _move_along(bowl)
    return [*before, *[""] * (not bowl.quadratic), "direction, last = np.zeros(n), np.zeros(n)"], [
        *gradient_code(bowl),
        remarked("beta = 0", "Polak–Ribière"),
        *block("if last.any():", "beta = max(0, gradient @ (gradient - last) / (last @ last))"),
        "direction, last = beta * direction - gradient, gradient",
        *move,
    ]


def _coordinate_descent(stretch: Stretch, bowl: Objective) -> Written:
    lines, begin, end = stretch.within_epoch("n")
    if bowl.loss.name == "squared":
        before, update = coordinate_update(bowl)
    else:
        before, move = _move_along(bowl)
        update = ["direction = np.eye(n)[j]", *move]
        if bowl.l1:
            update += block("if abs(theta[j]) < 1e-15 * np.abs(theta).max():", "theta[j] = 0")
    return before, lines + block(
        f"for j in range({begin}, {end}):" if lines else "for j in range(n):", *update
    )


def _newton(stretch: Stretch, bowl: Objective) -> Written:
    if bowl.quadratic and needs_care(bowl):
        before, rows, target = least_squares_code(bowl)
        return before, [f"theta -= least_squares({rows} @ theta - {target})"]
    if bowl.quadratic:
        before = [*ridge_matrix(bowl), f"hessian = {with_ridge('X.T @ X / m', bowl)}"]
        return before, [*gradient_code(bowl), "theta -= np.linalg.solve(hessian, gradient)"]
    penalty = " + theta @ ridge @ theta / 2" * bool(bowl.l2)
    cost = block(
        "def cost(theta):",
        "errors = X @ theta - y",
        "slopes = np.clip(errors, -delta, delta)",
        f"return np.mean(slopes * (errors - slopes / 2)){penalty}",
    )
    too_few = "not shares.any()" if bowl.l2 else "np.linalg.matrix_rank(X[shares]) < np.linalg.matrix_rank(X)"
    reweighting = block(f"if {too_few}:", "shares = delta / np.maximum(np.abs(errors), delta)")
    return paragraphs(ridge_matrix(bowl), cost), [
        *gradient_code(bowl),
        remarked("shares = np.abs(errors) <= delta", tr("only these rows curve J")),
        *(reweighting if bowl.problem.intercept or not bowl.l2 else []),
        f"hessian = {with_ridge('(X.T * shares) @ X / m', bowl)}",
        "step = np.linalg.lstsq(hessian, gradient, rcond=1e-13)[0]"
        if bowl.solution.flat.size
        else "step = np.linalg.solve(hessian, gradient)",
        *block("while cost(theta - step) > cost(theta) * (1 + 1e-14):", "step /= 2"),
        "theta -= step",
    ]


def _move_along(bowl: Objective) -> Written:
    """To the lowest point in the line of `direction`."""
    if bowl.quadratic:
        return [*ridge_matrix(bowl), f"hessian = {with_ridge('X.T @ X / m', bowl)}"], [
            "curvature = direction @ hessian @ direction",
            *block("if curvature > 0:", "theta -= (gradient @ direction) / curvature * direction"),
        ]
    weights, turn = weights_in("moved", bowl.problem), weights_in("direction", bowl.problem)
    pulls = [f"l1 * np.sign({weights})"] * bool(bowl.l1) + [f"l2 * {weights}"] * bool(bowl.l2)
    slope = [
        "moved = theta + t * direction",
        "errors = X @ moved - y",
        f"slopes = {LOSSES[bowl.loss.name].slope.format(e='errors')}",
        *[f"pull = {' + '.join(pulls)}"] * bool(pulls),
        "return slopes @ speeds / m" + f" + pull @ {turn}" * bool(pulls),
    ]
    steepest = "delta * " * (bowl.loss.name == "huber") + "np.abs(speeds).mean()"
    search = block(
        "def lowest_along(theta, direction):",
        "speeds = X @ direction",
        remarked(f"level = 1e-14 * {steepest}", tr("only rounding")),
        "",
        *block("def slope(t):", *slope),
        "",
        *block("if abs(slope(0)) <= level:", "return 0"),
        "low, high = -1.0, 1.0",
        *block("while slope(low) >= -level or slope(high) < -level:", "low, high = 2 * low, 2 * high"),
        *block(
            "for _ in range(100):",
            "t = (low + high) / 2",
            "low, high = (t, high) if slope(t) < -level else (low, t)",
        ),
        "return high",
    )
    about = comment(tr("Along a line J's slope only rises, so bisection finds where J stops falling."))
    return about + search, ["theta += lowest_along(theta, direction) * direction"]


SEARCHES: dict[str, Callable[[Stretch, Objective], Written]] = {
    "linesearch": _line_search,
    "cg": _conjugate_gradient,
    "coordinate": _coordinate_descent,
    "newton": _newton,
}
