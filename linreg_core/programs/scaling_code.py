"""The lines that take the features to scaled coordinates, and the answer back to the data's units."""

from typing import NamedTuple

from linreg_core.base.translation import N_, tr
from linreg_core.model.problem import Problem
from linreg_core.programs.source_text import Lines, comment, remarked


class WrittenScaling(NamedTuple):
    shift: str | None
    scale: str | None


MEAN, LEAST = "features.mean(axis=0)", "features.min(axis=0)"
SCALINGS = {
    "zscore": WrittenScaling(MEAN, "features.std(axis=0)"),
    "zscore-sample": WrittenScaling(MEAN, "features.std(axis=0, ddof=1)"),
    "minmax": WrittenScaling(LEAST, f"features.max(axis=0) - {LEAST}"),
    "center": WrittenScaling(MEAN, None),
    "none": WrittenScaling(None, None),
}
BACK = N_("Back to the data's own units.")


class ScalingCode:
    def __init__(self, problem: Problem, method: str) -> None:
        self.problem = problem
        shift, scale = SCALINGS[method if problem.data.terms else "none"]
        self.has_constants = bool(problem.data.constant.any())
        if self.has_constants:
            shift = shift or "np.zeros(len(terms))"
        self.shift, self.scale = shift if problem.intercept else None, scale

    @property
    def scaled(self) -> str:
        if self.shift:
            return "(features - shift) / scale" if self.scale else "features - shift"
        return "features / scale" if self.scale else "features"

    def measuring(self) -> Lines:
        lines = [f"{name} = {how}" for name, how in (("shift", self.shift), ("scale", self.scale)) if how]
        if lines and self.has_constants:
            lines.append("constant = np.ptp(features, axis=0) == 0")
            lines += ["shift[constant] = features[0, constant]"] * bool(self.shift)
            lines += ["scale[constant] = 1"] * bool(self.scale)
        return lines and [*comment(tr("Scale the features.")), *lines]

    def design(self) -> Lines:
        """X, with a column for each parameter."""
        if not self.problem.intercept:
            return [*self.measuring(), f"X = {self.scaled}"]
        return [*self.measuring(), f"X = np.column_stack([np.ones(len(y)), {self.scaled}])"]

    def from_data_units(self) -> Lines:
        weights = weights_in("theta", self.problem)
        return ["theta[0] += shift @ theta[1:]"] * bool(self.shift) + [f"{weights} *= scale"] * bool(
            self.scale
        )

    def to_data_units(self, intercept: str, weights: str) -> Lines:
        lines = comment(tr(BACK)) if self.shift or self.scale else []
        lines.append(f"coefficients = {weights}{' / scale' * bool(self.scale)}")
        if not self.problem.intercept:
            return [*lines, remarked("intercept = 0.0", tr("the model has none"))]
        return [*lines, f"intercept = {intercept}{' - shift @ coefficients' * bool(self.shift)}"]


def weights_in(vector: str, problem: Problem) -> str:
    """All of it but the intercept's place."""
    return f"{vector}[1:]" if problem.intercept else vector
