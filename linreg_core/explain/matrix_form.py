"""An update, and the exact solver's answer, in matrices."""

import numpy as np

from linreg_core.base.phrases import listed
from linreg_core.base.translation import N_, tr
from linreg_core.cost.cost_function import Objective
from linreg_core.explain.matrices import MOST_ROWS, matrix, shown_of
from linreg_core.explain.opened_update import Step
from linreg_core.explain.parts import Equation, Part, value
from linreg_core.model.rounding import WORKED_ROUNDING, zeroed


def errors_and_gradient(step: Step, penalty_terms: str) -> list[Part]:
    """`penalty_terms` are the penalties' terms of the gradient, as they are written."""
    bowl, count = step.trajectory.bowl, step.batch_size
    problem, shown = bowl.problem, shown_of(count, MOST_ROWS) % count
    chosen = shown if step.batch is None else step.batch[shown]
    rows = problem.some_rows(chosen)
    with np.errstate(over="ignore", invalid="ignore"):
        errors = rows @ np.append(step.before.theta - problem.anchor, -1)
    slope = "ψ(e)" if bowl.loss.written else "e"
    slopes: Equation = ["ψ(e) =", matrix(bowl.loss.slopes(errors), count)] if bowl.loss.written else []
    return [
        Part(
            tr("Errors of the batch, m = {batch_size:,}", batch_size=count),
            _shape_of(bowl, count),
            ["e = Xθ − y"],
            equations=[
                ["X =", matrix(rows[:, :-1], count)],
                ["θ =", matrix(step.before.theta), "y =", matrix(problem.data.train.target[chosen], count)],
                ["e =", matrix(errors, count), *slopes],
            ],
        ),
        Part(
            tr("Gradient"),
            constants_of(bowl),
            [*bowl.loss.written[1:], f"g = \\frac{{{problem.cost_factor:g}}}{{m}} Xᵀ{slope}{penalty_terms}"],
            equations=[[f"Xᵀ{slope} =", matrix(step.sums), "g =", matrix(step.gradient)]],
        ),
    ]


def plain_move(step: Step, remark: str) -> Part:
    equation: Equation = [matrix(step.before.theta), f"− {value(step.rate)}", matrix(step.gradient), "="]
    return Part(tr("Move"), remark, ["θ ← θ − α g"], equations=[[*equation, matrix(step.after.theta)]])


def exact_working(bowl: Objective) -> list[Part]:
    if not len(bowl.problem.data.train):
        return []
    return _normal_equation(bowl) if bowl.quadratic else [_conditions(bowl)]


def constants_of(bowl: Objective) -> str:
    constants = bowl.loss.constants | ({"λ₁": bowl.l1} if bowl.l1 else {})
    return ",  ".join(f"{name} = {value(amount)}" for name, amount in constants.items())


def _normal_equation(bowl: Objective) -> list[Part]:
    problem, count = bowl.problem, bowl.problem.data.count
    rows = problem.summary_rows * (count / len(problem.summary_rows)) ** 0.5
    terms = rows[:, :-1]
    targets = rows[:, -1] + terms @ problem.anchor
    gram = terms.T @ terms
    moments = zeroed(
        targets @ terms, WORKED_ROUNDING * np.sqrt(gram.diagonal()) * np.linalg.norm(rows[:, -1])
    )
    equations: list[Equation] = [["XᵀX =", matrix(gram, gram=True)]]
    rule, remark = "XᵀX θ = Xᵀy", _shape_of(bowl, count)
    if bowl.l2:
        rule = "(XᵀX + mλI) θ = Xᵀy"
        gram = gram + np.diag(bowl.weights_of(np.full(problem.size, count * bowl.l2)))
        equations.append(["XᵀX + mλI =", matrix(gram, gram=True)])
        remark += (
            " " + tr("The identity I has a 0 for the intercept, which has no penalty.") * problem.intercept
        )
    equations.append(["Xᵀy =", matrix(moments)])
    return [
        Part(tr("The normal equation"), remark.strip(), [rule], equations=equations),
        Part(tr("Its solution"), _why_singular(bowl), equations=[["θ =", matrix(bowl.best.theta)]]),
    ]


def _why_singular(bowl: Objective) -> str:
    problem, data = bowl.problem, bowl.problem.data
    if bowl.unique:
        return tr("There, the gradient is zero.")
    if len(data.train) < problem.size:
        cause = tr(
            "XᵀX is singular, because there are more parameters ({parameters:,}) than rows ({rows:,}).",
            parameters=problem.size,
            rows=len(data.train),
        )
    elif names := bowl.solution.dependent:
        cause = tr("XᵀX is singular, because one of {columns} follows from the rest.", columns=listed(names))
    else:
        names = [name for name, constant in zip(data.term_names, data.constant, strict=True) if constant]
        cause = tr("XᵀX is singular, because there is no variation in {columns}.", columns=listed(names))
    return cause + " " + tr("Many θ solve the equation, and this one has the smallest weights.")


def _conditions(bowl: Objective) -> Part:
    problem, twice = bowl.problem, "2" * (bowl.problem.cost_factor != 1)
    slope = "ψ(e)" if bowl.loss.written else "e"
    rules = [
        *bowl.loss.written,
        f"g = \\frac{{{problem.cost_factor:g}}}{{m}} Xᵀ{slope}" + f" + {twice}λw" * bool(bowl.l2),
    ]
    equation: Equation = ["θ =", matrix(bowl.best.theta)]
    if bowl.loss.kinked:
        rules, remark = (
            rules[:1],
            tr("No formula gives it. J has a corner there, and rises or is level every way."),
        )
    else:
        largest = bowl.stiffness * (2 * bowl.cost_of_variance) ** 0.5
        equation += ["g =", matrix(zeroed(bowl.gradient(bowl.optimum), 1e-9 * largest))]
        remark = tr("No formula gives it. It is where the gradient is zero.")
        if bowl.l1:
            rules.append(f"wⱼ ≠ 0:  gⱼ = −{twice}λ₁ sign(wⱼ)")
            rules.append(f"wⱼ = 0:  |gⱼ| ≤ {twice}λ₁")
            remark = tr("A weight stays at 0 while the data pull on it less than the penalty does.")
    return Part(tr("The optimum"), f"{remark}  {constants_of(bowl)}", rules, equations=[equation])


def _shape_of(bowl: Objective, count: int) -> str:
    places = {"rows": count, "columns": bowl.problem.size}
    sentences = {
        (True, True): N_("X is {rows:,} × {columns:,}: a column of ones, then the scaled features."),
        (True, False): N_("X is {rows:,} × {columns:,}: a column of ones, then the features."),
        (False, True): N_("X is {rows:,} × {columns:,}: the scaled features."),
        (False, False): N_("X is {rows:,} × {columns:,}: the features."),
    }
    return tr(sentences[bowl.problem.intercept, bowl.problem.scaling_method != "none"], **places)
