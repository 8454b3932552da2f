"""The working of the methods that find each step for themselves: the direction, how far to go, and the move."""

from collections.abc import Callable

import numpy as np

from linreg_core.base.numerals import number
from linreg_core.base.translation import tr
from linreg_core.descent.method import Search
from linreg_core.explain.matrices import matrix
from linreg_core.explain.opened_update import Step
from linreg_core.explain.parts import Equation, Part, factor, value
from linreg_core.explain.symbols import symbol


class SearchWriter:
    def __init__(
        self, step: Step, search: Search, notation: str, symbols: list[str], subscripts: list[str]
    ) -> None:
        self.step, self.search, self.bowl = step, search, step.trajectory.bowl
        self.notation, self.symbols, self.subscripts = notation, symbols, subscripts
        self.shown = range(len(symbols))

    def parts(self) -> list[Part]:
        writers: dict[str | None, tuple[Callable[[], Part], ...]] = {
            "linesearch": (self.downhill, self.line, self.move),
            "cg": (self.conjugate, self.line, self.move),
            "coordinate": (self.coordinate,),
            "newton": (self.local_bowl, self.move),
        }
        return [write() for write in writers[self.step.trajectory.run.search]]

    def downhill(self) -> Part:
        return Part(tr("Direction"), tr("Straight downhill."), ["dⱼ = −gⱼ"])

    def conjugate(self) -> Part:
        gradient, (last_direction, last_gradient) = self.step.gradient, self.step.memory_before
        if not last_gradient.any():
            return Part(tr("Direction"), tr("The first direction is straight downhill."), ["dⱼ = −gⱼ"])
        kept = self.search.kept
        above, below = float(gradient @ (gradient - last_gradient)), float(last_gradient @ last_gradient)
        ratio = f"\\frac{{{value(above)}}}{{{value(below)}}}"
        workings = [f"β = {ratio} = {value(kept)}" if kept else f"β = max(0, {ratio}) = 0"]
        workings += [
            f"d{self.subscripts[j]} = {value(-gradient[j])} + {value(kept)} × {factor(last_direction[j])} = "
            + value(self.search.direction[j])
            for j in self.shown
        ]
        return Part(
            tr("Direction"),
            tr(
                "g′ and d′ are from the update before. Keeping some of d′ stops this step from undoing that one."
            ),
            ["β = max(0, \\frac{gᵀ(g − g′)}{g′ᵀg′})", "dⱼ = −gⱼ + β d′ⱼ"],
            workings=workings,
        )

    def line(self) -> Part:
        direction, length = self.search.direction, self.search.length
        with np.errstate(over="ignore"):
            curvature = float(np.square(self.bowl.factor @ direction).sum())
        if self.bowl.quadratic and 0 < curvature < np.inf:
            ratio = f"\\frac{{{value(float(-self.step.gradient @ direction))}}}{{{value(curvature)}}}"
            return Part(
                tr("Search the line"),
                tr("Along d, J is a parabola, and t is its bottom. H is J's matrix of curvatures."),
                ["t = \\frac{−gᵀd}{dᵀHd}"],
                self._profile(),
                [f"t = {ratio} = {value(length)}"],
            )
        return Part(
            tr("Search the line"),
            tr("t is where the slope of J along d turns from down to up."),
            ["t = argmin J(θ + t d)"],
            self._profile(),
            [f"t = {value(length)}"],
        )

    def coordinate(self) -> Part:
        step, bowl, j = self.step, self.bowl, self.search.coordinate
        assert j is not None
        name = symbol(bowl.problem, j, self.notation)
        before, after, curvature = step.before.theta[j], step.after.theta[j], float(bowl.stiffness[j] ** 2)
        heading = tr("Move {parameter} alone", parameter=name)
        if bowl.pricing_work or not curvature:
            remark = tr("t is where the slope of J along {parameter} turns from down to up.", parameter=name)
            working = f"{name} = {value(before)} + {factor(self.search.length)} = {value(after)}"
            return Part(heading, remark, [f"{name} ← {name} + t"], self._profile(), [working])
        remark = tr("h is J's curvature along {parameter}. The others stay as they are.", parameter=name)
        bottom = f"{value(before)} − \\frac{{{value(step.gradient[j])}}}{{{value(curvature)}}}"
        if not bowl.l1 or j < bowl.problem.first_weight:
            rule, working = f"{name} ← {name} − \\frac{{g}}{{h}}", f"{name} = {bottom} = {value(after)}"
            return Part(heading, remark, [rule], self._profile(), [working])
        free, l1 = before - step.gradient[j] / curvature, bowl.problem.cost_factor * bowl.l1
        twice = "2" * (bowl.problem.cost_factor != 1)
        rules = [f"z = {name} − \\frac{{g}}{{h}}", f"{name} ← sign(z) max(|z| − \\frac{{{twice}λ₁}}{{h}}, 0)"]
        workings = [f"z = {bottom} = {value(free)}", thresholded(name, free, l1 / curvature, after)]
        return Part(heading, remark, rules, self._profile(), workings)

    def local_bowl(self) -> Part:
        bowl, search = self.bowl, self.search
        assert search.factor is not None
        if bowl.quadratic:
            remark = tr("J is a bowl already, so one step reaches its bottom.")
        elif search.reweighted:
            remark = tr(
                "Too few errors are within δ to give any curvature, so a row beyond counts for c = δ / |e|."
            )
        else:
            remark = tr(
                "Only the rows with errors within δ add curvature: c is 1 for them, and 0 for the rest."
            )
        twice = "2" * (bowl.problem.cost_factor != 1)
        rule = f"H = \\frac{{{bowl.problem.cost_factor:g}}}{{m}} Σ {'c ' * (not bowl.quadratic)}x xᵀ"
        rules = [rule + f" + {twice}λI" * bool(bowl.l2), "H d = −g"]
        equations: list[Equation] = [
            ["H =", matrix(search.factor.T @ search.factor, gram=True)],
            ["d =", matrix(search.direction)],
        ]
        return Part(tr("The local bowl"), remark, rules, equations=equations)

    def move(self) -> Part:
        step, length = self.step, self.search.length
        workings = [
            f"{self.symbols[j]} = {value(step.before.theta[j])} + {factor(length)} × "
            f"{factor(self.search.direction[j])} = {value(step.after.theta[j])}"
            for j in self.shown
        ]
        remark = f"t = {value(length)}"
        if self.search.factor is not None and length < 1:
            remark = tr(
                "The whole step would raise J, so it is halved down to t = {length}.", length=value(length)
            )
        parameter = "θⱼ" if self.notation == "theta" else "wⱼ"
        return Part(tr("Move"), remark, [f"{parameter} ← {parameter} + t dⱼ"], workings=workings)

    def _profile(self) -> list[list[str]]:
        lengths = self.search.length * np.array([0, 0.5, 1, 1.5])
        if not self.search.length:
            return []
        return [
            ["t", *(number(each, 5) for each in lengths)],
            ["J", *map(value, self.step.costs_along(lengths))],
        ]


def thresholded(name: str, free: float, reach: float, after: float) -> str:
    if not after:
        return f"|{value(free)}| ≤ {value(reach)}   →   {name} = 0"
    return f"{name} = {value(free)} {'−' if free > 0 else '+'} {value(reach)} = {value(after)}"
