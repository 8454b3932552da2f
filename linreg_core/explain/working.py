"""A Step in words and formulas: the rule, the same with this step's numbers, then the result.

Formulas are Unicode with `\\frac{a}{b}` as the only markup; typesetting.py turns them into HTML, text or LaTeX.
"""

from dataclasses import dataclass, field

from linreg_core.base.numerals import number, subscript
from linreg_core.base.translation import N_, tr, trn
from linreg_core.explain.opened_update import Step
from linreg_core.explain.symbols import symbol
from linreg_core.model.problem import feature_number
from linreg_core.model.rounding import WORKED_ROUNDING

DIGITS = 7
MOST_PARAMETERS = 20


@dataclass(frozen=True)
class Part:
    heading: str
    remark: str = ""  # plain text; the only place for the user's column names
    rules: list[str] = field(default_factory=list)
    table: list[list[str]] = field(default_factory=list)
    workings: list[str] = field(default_factory=list)


def explain(step: Step, notation: str) -> list[Part]:
    writer = _Writer(step, notation)
    return [writer.errors(), writer.gradient(), writer.move(), writer.cost()]


def _value(value: float) -> str:
    return number(value, DIGITS)


def _factor(value: float) -> str:
    return f"({_value(value)})" if value < 0 else _value(value)


class _Writer:
    def __init__(self, step: Step, notation: str) -> None:
        assert step.trajectory.stepper is not None
        self.step, self.rule, self.run = step, step.trajectory.stepper.rule, step.trajectory.run
        self.problem = problem = step.trajectory.bowl.problem
        self.shown = range(min(problem.size, MOST_PARAMETERS))
        self.weights = self.shown[problem.first_weight :]
        self.symbols = [symbol(problem, index, notation) for index in self.shown]
        self.subscripts = [subscript(feature_number(problem, index)) for index in self.shown]
        self.parameter = "θⱼ" if notation == "theta" else "wⱼ"
        self.numerator = f"{problem.cost_factor:g}"

    def errors(self) -> Part:
        step, problem = self.step, self.problem
        more = ["…"] * (step.batch_size > len(step.targets))

        def line(label: str, values: list[float], total: float | None = None) -> list[str]:
            return [label, *map(_value, values), *more, "" if total is None else _value(total)]

        table = [[tr("row"), *(f"{row + 1:,}" for row in step.source_rows), *more, tr("sum")]]
        table += [line(f"x{self.subscripts[j]}", [*step.inputs[:, j]]) for j in self.weights]
        table += [line("y", [*step.targets]), line("ŷ", [*step.predictions])]
        table.append(line("e", [*step.errors], step.sums[0] if problem.intercept else None))
        table += [
            line(f"e·x{self.subscripts[j]}", [*step.errors * step.inputs[:, j]], step.sums[j])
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
        return Part(heading, ";  ".join(meanings), [f"ŷ = {model},   e = ŷ − y"], table)

    def gradient(self) -> Part:
        step, l2 = self.step, self.rule.l2
        twice = "" if self.numerator == "1" else "2"
        rule = f"gⱼ = \\frac{{{self.numerator}}}{{m}} Σ e·xⱼ" + (
            f" + {twice}λ {self.parameter}" if l2 else ""
        )
        workings = []
        for j in self.shown:
            strength = _value(self.problem.cost_factor * l2)
            penalty = f" + {strength} × {_factor(step.before.theta[j])}" if l2 and j in self.weights else ""
            mean = f"\\frac{{{self.numerator}}}{{{step.batch_size}}} × {_factor(step.sums[j])}"
            workings.append(f"g{self.subscripts[j]} = {mean}{penalty} = {_value(step.gradient[j])}")
        remark = tr(
            N_("For {intercept}, x₀ = 1 and there is no penalty.") if l2 else N_("For {intercept}, x₀ = 1."),
            intercept=self.symbols[0],
        )
        return Part(tr("Gradient"), remark if self.problem.intercept else "", [rule], workings=workings)

    def move(self) -> Part:
        step, optimizer = self.step, self.run.rule
        symbols = self._general_symbols()
        rules = [f"{symbols[name]} ← {formula.format(**symbols)}" for name, formula in optimizer.remembers]
        rules.append(f"{self.parameter} ← {self.parameter} − α {optimizer.direction.format(**symbols)}")
        workings = []
        for j in self.shown:
            values = self._values(j)
            numbers = {name: _factor(value) for name, value in values.items()} | {"times": " × "}
            for name, formula in optimizer.remembers:
                label = symbols[name].replace("ⱼ", self.subscripts[j])
                workings.append(f"{label} = {formula.format(**numbers)} = {_value(values[name])}")
            moved = f"{_value(step.before.theta[j])} − {_value(step.rate)} × {optimizer.direction.format(**numbers)}"
            workings.append(f"{self.symbols[j]} = {moved} = {_value(step.after.theta[j])}")
        return Part(tr("Move"), ",  ".join(self._constants()), rules, workings=workings)

    def _constants(self) -> list[str]:
        step, rule, optimizer = self.step, self.rule, self.run.rule
        decay = f"{_value(rule.rate)} / {step.number}^{_value(rule.power)} = " if rule.power else ""
        kept = (optimizer.velocity_kept, rule.beta1), (optimizer.square_kept, rule.beta2)
        return [
            f"α = {decay}{_value(step.rate)}",
            *(f"{constant.symbol} = {_value(value)}" for constant, value in kept if constant),
            *[f"ε = {_value(rule.epsilon)}"] * optimizer.adaptive,
            *[f"t = {step.number - rule.first_update}"] * optimizer.corrects_bias,
        ]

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
        if self.rule.l2:
            rule += " + " + ("\\frac{λ}{2}" if half else "λ") + f" Σ {self.parameter}²"
        change = f"J = {_value(self.step.before.cost)} → {_value(self.step.after.cost)}"
        return Part(
            tr("Cost over all rows, m = {count:,}", count=len(self.problem.data.train)),
            rules=[rule],
            workings=[change],
        )

    def _scaled(self, term: int) -> str:
        shift, scale = self.problem.scaling.shift[term], self.problem.scaling.scale[term]
        text = self.problem.data.terms[term].name
        if abs(shift) > WORKED_ROUNDING * self.problem.data.deviation[term]:
            digits = 15 if abs(shift) > 1e3 * scale else DIGITS
            text = f"({text} {'−' if shift > 0 else '+'} {number(abs(shift), digits)})"
        return text if scale == 1 else f"{text} / {_value(scale)}"
