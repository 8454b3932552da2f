"""A Step in words and formulas: the rule, the same with this step's numbers, then the result."""

from linreg_core.base.numerals import number, subscript
from linreg_core.base.translation import N_, tr, trn
from linreg_core.descent.loop_parameters import LoopParameters
from linreg_core.descent.stepper import Stepper
from linreg_core.explain.matrix_form import constants_of, errors_and_gradient, plain_move
from linreg_core.explain.opened_update import Step
from linreg_core.explain.parts import DIGITS, MOST_PARAMETERS, Part, factor, value
from linreg_core.explain.search_working import SearchWriter, thresholded
from linreg_core.explain.symbols import symbol
from linreg_core.model.problem import feature_number
from linreg_core.model.rounding import WORKED_ROUNDING


def explain(step: Step, notation: str, matrices: bool = False) -> list[Part]:
    writer = _Writer(step, notation)
    parts = (
        errors_and_gradient(step, writer.penalty_terms("w"))
        if matrices
        else [writer.errors(), writer.gradient()]
    )
    if step.search:
        parts += SearchWriter(step, step.search, notation, writer.symbols, writer.subscripts).parts()
    elif matrices and not step.trajectory.run.rule.remembers and not step.thresholds:
        parts.append(plain_move(step, writer.move().remark))
    else:
        parts.append(writer.move())
    return [*parts, writer.cost()]


class _Writer:
    def __init__(self, step: Step, notation: str) -> None:
        self.step, self.bowl, self.run = step, step.trajectory.bowl, step.trajectory.run
        self.problem = problem = step.trajectory.bowl.problem
        self.shown = range(min(problem.size, MOST_PARAMETERS))
        self.weights = self.shown[problem.first_weight :]
        self.symbols = [symbol(problem, index, notation) for index in self.shown]
        self.subscripts = [subscript(feature_number(problem, index)) for index in self.shown]
        self.parameter = "θⱼ" if notation == "theta" else "wⱼ"
        self.numerator = f"{problem.cost_factor:g}"
        self.twice = "" if self.numerator == "1" else "2"
        self.slope = "ψ" if self.bowl.loss.written else "e"

    @property
    def rule(self) -> LoopParameters:
        assert isinstance(self.step.trajectory.stepper, Stepper)
        return self.step.trajectory.stepper.rule

    def penalty_terms(self, weight: str) -> str:
        """Those of the gradient."""
        ridge, lasso = f" + {self.twice}λ {weight}", f" + {self.twice}λ₁ sign({weight})"
        return ridge * bool(self.bowl.l2) + lasso * (bool(self.bowl.l1) and not self.step.thresholds)

    def errors(self) -> Part:
        step, problem = self.step, self.problem
        more = ["…"] * (step.batch_size > len(step.targets))

        def line(label: str, values: list[float], total: float | None = None) -> list[str]:
            return [label, *map(value, values), *more, "" if total is None else value(total)]

        table = [[tr("row"), *(f"{row + 1:,}" for row in step.source_rows), *more, tr("sum")]]
        table += [line(f"x{self.subscripts[j]}", [*step.inputs[:, j]]) for j in self.weights]
        table += [line("y", [*step.targets]), line("ŷ", [*step.predictions])]
        slopes = self.bowl.loss.slopes(step.errors)
        table += [line("e", [*step.errors])] * (self.slope != "e")
        table.append(line(self.slope, [*slopes], step.sums[0] if problem.intercept else None))
        table += [
            line(f"{self.slope}·x{self.subscripts[j]}", [*slopes * step.inputs[:, j]], step.sums[j])
            for j in self.weights
        ]

        terms = [
            self.symbols[j] + (f" x{self.subscripts[j]}" if j in self.weights else "") for j in self.shown
        ]
        model = " + ".join(terms if problem.size <= 3 else [*terms[:2], "…"])
        meanings = [f"x{self.subscripts[j]} = {self._scaled(j - problem.first_weight)}" for j in self.weights]
        if problem.size > MOST_PARAMETERS:
            meanings.append(
                trn(
                    "{count} more parameter works the same way",
                    "{count} more parameters work the same way",
                    problem.size - MOST_PARAMETERS,
                )
            )
        heading = tr("Errors of the batch, m = {batch_size:,}", batch_size=step.batch_size)
        meanings += filter(None, [constants_of(self.bowl)])
        return Part(
            heading, ";  ".join(meanings), [f"ŷ = {model},   e = ŷ − y", *self.bowl.loss.written[1:]], table
        )

    def gradient(self) -> Part:
        step, l2 = self.step, self.bowl.l2
        rule = f"gⱼ = \\frac{{{self.numerator}}}{{m}} Σ {self.slope}·xⱼ" + self.penalty_terms(self.parameter)
        workings = []
        for j in self.shown:
            strength = value(self.problem.cost_factor * l2)
            penalty = f" + {strength} × {factor(step.before.theta[j])}" if l2 and j in self.weights else ""
            if self.bowl.l1 and not step.thresholds and j in self.weights:
                penalty += f" + {factor(step.l1_slopes[j])}"
            mean = f"\\frac{{{self.numerator}}}{{{step.batch_size}}} × {factor(step.sums[j])}"
            workings.append(f"g{self.subscripts[j]} = {mean}{penalty} = {value(step.gradient[j])}")
        remark = tr(
            N_("For {intercept}, x₀ = 1 and there is no penalty.")
            if self.penalty_terms("")
            else N_("For {intercept}, x₀ = 1."),
            intercept=self.symbols[0],
        )
        return Part(tr("Gradient"), remark if self.problem.intercept else "", [rule], workings=workings)

    def move(self) -> Part:
        step, optimizer = self.step, self.run.rule
        symbols = self._general_symbols()
        rules = [f"{symbols[name]} ← {formula.format(**symbols)}" for name, formula in optimizer.remembers]
        rules.append(f"{self.parameter} ← {self.parameter} − α {optimizer.direction.format(**symbols)}")
        if step.thresholds:
            rules[-1] = rules[-1].replace(f"{self.parameter} ←", "z =", 1)
            rules.append(f"{self.parameter} ← sign(z) max(|z| − {self.twice}α λ₁, 0)")
        workings = []
        for j in self.shown:
            values = self._values(j)
            numbers = {name: factor(each) for name, each in values.items()} | {"times": " × "}
            for name, formula in optimizer.remembers:
                label = symbols[name].replace("ⱼ", self.subscripts[j])
                workings.append(f"{label} = {formula.format(**numbers)} = {value(values[name])}")
            moved = f"{value(step.before.theta[j])} − {value(step.rate)} × {optimizer.direction.format(**numbers)}"
            if step.thresholds and j in self.weights:
                free = step.before.theta[j] - step.rate * step.gradient[j]
                reach = step.rate * self.problem.cost_factor * self.bowl.l1
                workings.append(f"z = {moved} = {value(free)}")
                workings.append(thresholded(self.symbols[j], free, reach, step.after.theta[j]))
            else:
                workings.append(f"{self.symbols[j]} = {moved} = {value(step.after.theta[j])}")
        return Part(tr("Move"), ",  ".join(self._constants()), rules, workings=workings)

    def _constants(self) -> list[str]:
        step, rule, optimizer = self.step, self.rule, self.run.rule
        kept = (optimizer.velocity_kept, rule.beta1), (optimizer.square_kept, rule.beta2)
        return [
            f"α = {self._decay()}{value(step.rate)}",
            *(f"{constant.symbol} = {value(share)}" for constant, share in kept if constant),
            *[f"ε = {value(rule.epsilon)}"] * optimizer.adaptive,
            *[f"t = {step.number - rule.first_update}"] * optimizer.corrects_bias,
        ]

    def _decay(self) -> str:
        rule, number = self.rule, self.step.number
        epoch, _ = self.step.trajectory.counter.place_of(number)
        if rule.drop_every:
            return f"{value(rule.rate)} × {value(rule.drop_factor)}^{epoch // rule.drop_every} = "
        if rule.cosine_epochs:
            return f"{value(rule.rate)} × (1 + cos(π × {epoch} / {rule.cosine_epochs})) / 2 = "
        return f"{value(rule.rate)} / {number}^{value(rule.power)} = " if rule.power else ""

    def _general_symbols(self) -> dict[str, str]:
        """For the places of an Optimizer's written form."""
        b1, b2 = (
            each.symbol if each else "" for each in (self.run.rule.velocity_kept, self.run.rule.square_kept)
        )
        memory = {"v0": "vⱼ", "s0": "sⱼ", "v": "vⱼ", "s": "sⱼ", "vh": "v̂ⱼ", "sh": "ŝⱼ"}
        constants = {"b1": b1, "b2": b2, "c1": f"(1 − {b1})", "c2": f"(1 − {b2})", "eps": "ε"}
        return {"g": "gⱼ", "d1": f"1 − {b1}ᵗ", "d2": f"1 − {b2}ᵗ", "times": " "} | memory | constants

    def _values(self, j: int) -> dict[str, float]:
        """For the same places, at parameter j."""
        step, b1, b2 = self.step, self.rule.beta1, self.rule.beta2
        t = step.number - self.rule.first_update
        d1, d2 = 1 - b1**t, 1 - b2**t
        (v0, s0), (v, s) = step.memory_before[:, j], step.memory_after[:, j]
        memory = {"v0": v0, "s0": s0, "v": v, "s": s, "vh": v / d1, "sh": s / d2}
        constants = {"b1": b1, "b2": b2, "c1": 1 - b1, "c2": 1 - b2, "eps": self.rule.epsilon}
        return {"g": step.gradient[j], "d1": d1, "d2": d2} | memory | constants

    def cost(self) -> Part:
        half = self.problem.cost_factor == 1
        rule = f"J = \\frac{{1}}{{{'2m' if half else 'm'}}} Σ e²"
        if self.bowl.loss.written:
            rule = f"J = \\frac{{{self.numerator}}}{{m}} Σ ρ(e)"
        if self.bowl.l1:
            rule += f" + {self.twice}λ₁ Σ |{self.parameter}|"
        if self.bowl.l2:
            rule += " + " + ("\\frac{λ}{2}" if half else "λ") + f" Σ {self.parameter}²"
        change = f"J = {value(self.step.before.cost)} → {value(self.step.after.cost)}"
        return Part(
            tr("Cost over all rows, m = {count:,}", count=len(self.problem.data.train)),
            rules=[*self.bowl.loss.written[:1], rule],
            workings=[change],
        )

    def _scaled(self, term: int) -> str:
        shift, scale = self.problem.scaling.shift[term], self.problem.scaling.scale[term]
        text = self.problem.data.terms[term].name
        if abs(shift) > WORKED_ROUNDING * self.problem.data.deviation[term]:
            digits = 15 if abs(shift) > 1e3 * scale else DIGITS
            text = f"({text} {'−' if shift > 0 else '+'} {number(abs(shift), digits)})"
        return text if scale == 1 else f"{text} / {value(scale)}"
