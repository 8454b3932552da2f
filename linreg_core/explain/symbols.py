"""The course's symbols for the parameters: θ₀, θ₁, … or b, w₁, …"""

from linreg_core.base.numerals import subscript
from linreg_core.model.problem import Problem, feature_number


def symbol(problem: Problem, index: int, notation: str) -> str:
    count = feature_number(problem, index)
    if notation == "theta":
        return f"θ{subscript(count)}"
    return "b" if count == 0 else "w" if len(problem.data.terms) == 1 else f"w{subscript(count)}"


def parameter_name(problem: Problem, index: int, notation: str) -> str:
    return f"{symbol(problem, index, notation)}  {problem.names[index]}"
