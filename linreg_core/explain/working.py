"""A Step in words and formulas: the rule, the same with this step's numbers, then the result.

Formulas are Unicode with `\\frac{a}{b}` as the only markup; typesetting.py turns them into HTML, text or LaTeX.
"""

from dataclasses import dataclass, field

from linreg_core.base.numerals import number, subscript
from linreg_core.explain.opened_update import Step
from linreg_core.explain.symbols import symbol
from linreg_core.model.problem import feature_number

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

        table = [["row", *(f"{row + 1:,}" for row in step.source_rows), *more, "sum"]]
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
            meanings.append(f"{problem.size - MOST_PARAMETERS} more parameters work the same way")
        heading = f"Errors of the batch, m = {step.batch_size:,}"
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
        remark = f"For {self.symbols[0]}, x₀ = 1" + (" and there is no penalty." if l2 else ".")
        return Part("Gradient", remark if self.problem.intercept else "", [rule], workings=workings)

    def move(self) -> Part:
        step, rule, optimizer = self.step, self.rule, self.run.optimizer
        t = step.number - rule.first_update
        state, direction = _RULES[optimizer]
        names = {
            "β": rule.beta1,
            "β₁": rule.beta1,
            "β₂": rule.beta2,
            "ρ": rule.beta2,
            "ε": rule.epsilon,
            "t": t,
        }
        constants = [f"{name} = {_value(names[name])}" for name in _CONSTANTS[optimizer]]
        rate = _value(step.rate)
        if rule.power:
            rate = f"{_value(rule.rate)} / {step.number}^{_value(rule.power)} = {rate}"

        general = {
            "g": "gⱼ",
            "v": "vⱼ",
            "s": "sⱼ",
            "v0": "vⱼ",
            "s0": "sⱼ",
            "vh": "v̂ⱼ",
            "sh": "ŝⱼ",
            "times": " ",
        }
        general |= {
            "b1": "β₁" if optimizer == "adam" else "β",
            "b2": "β₂" if optimizer == "adam" else "ρ",
            "eps": "ε",
        }
        general |= {
            "c1": f"(1 − {general['b1']})",
            "c2": f"(1 − {general['b2']})",
            "d1": "1 − β₁ᵗ",
            "d2": "1 − β₂ᵗ",
        }
        rules = [f"{general[name]} ← {formula.format(**general)}" for name, formula in state]
        rules.append(f"{self.parameter} ← {self.parameter} − α {direction.format(**general)}")

        workings = []
        biases = 1 - rule.beta1**t, 1 - rule.beta2**t
        for j in self.shown:
            (v0, s0), (v, s) = step.memory_before[:, j], step.memory_after[:, j]
            values = {
                "g": step.gradient[j],
                "v0": v0,
                "s0": s0,
                "v": v,
                "s": s,
                "vh": v / biases[0],
                "sh": s / biases[1],
            }
            values |= {"b1": rule.beta1, "b2": rule.beta2, "c1": 1 - rule.beta1, "c2": 1 - rule.beta2}
            values |= {"d1": biases[0], "d2": biases[1], "eps": rule.epsilon}
            texts = {name: _factor(value) for name, value in values.items()} | {"times": " × "}
            for name, formula in state:
                label = general[name].replace("ⱼ", self.subscripts[j])
                workings.append(f"{label} = {formula.format(**texts)} = {_value(values[name])}")
            moved = f"{_value(step.before.theta[j])} − {_value(step.rate)} × {direction.format(**texts)}"
            workings.append(f"{self.symbols[j]} = {moved} = {_value(step.after.theta[j])}")
        return Part("Move", ",  ".join([f"α = {rate}", *constants]), rules, workings=workings)

    def cost(self) -> Part:
        half = self.problem.cost_factor == 1
        rule = f"J = \\frac{{1}}{{{'2m' if half else 'm'}}} Σ e²"
        if self.rule.l2:
            rule += " + " + ("\\frac{λ}{2}" if half else "λ") + f" Σ {self.parameter}²"
        change = f"J = {_value(self.step.before.cost)} → {_value(self.step.after.cost)}"
        return Part(
            f"Cost over all rows, m = {len(self.problem.data.train):,}", rules=[rule], workings=[change]
        )

    def _scaled(self, term: int) -> str:
        shift, scale = self.problem.scaling.shift[term], self.problem.scaling.scale[term]
        text = self.problem.data.terms[term].name
        if shift:
            digits = 15 if abs(shift) > 1e3 * scale else DIGITS
            text = f"({text} {'−' if shift > 0 else '+'} {number(abs(shift), digits)})"
        return text if scale == 1 else f"{text} / {_value(scale)}"


# How each rule is written: what it remembers, then the direction it steps in. v0 and s0 are the values before.
_VELOCITY = ("v", "{b1}{times}{v0} + {g}")
_MEAN_SQUARE = ("s", "{b2}{times}{s0} + {c2}{times}{g}²")
_OVER_ROOT = "\\frac{{{g}}}{{√{s} + {eps}}}"
_RULES: dict[str, tuple[list[tuple[str, str]], str]] = {
    "plain": ([], "{g}"),
    "momentum": ([_VELOCITY], "{v}"),
    "nesterov": ([_VELOCITY], "({g} + {b1}{times}{v})"),
    "adagrad": ([("s", "{s0} + {g}²")], _OVER_ROOT),
    "rmsprop": ([_MEAN_SQUARE], _OVER_ROOT),
    "adam": (
        [
            ("v", "{b1}{times}{v0} + {c1}{times}{g}"),
            _MEAN_SQUARE,
            ("vh", "\\frac{{{v}}}{{{d1}}}"),
            ("sh", "\\frac{{{s}}}{{{d2}}}"),
        ],
        "\\frac{{{vh}}}{{√{sh} + {eps}}}",
    ),
}
_CONSTANTS = {
    "plain": [],
    "momentum": ["β"],
    "nesterov": ["β"],
    "adagrad": ["ε"],
    "rmsprop": ["ρ", "ε"],
    "adam": ["β₁", "β₂", "ε", "t"],
}
