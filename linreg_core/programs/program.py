"""A run's whole program: the rows, the terms, the scaling, the fit and the answer."""

import re
from dataclasses import dataclass

from linreg_core.base.settings import settings_of
from linreg_core.base.translation import N_, tr
from linreg_core.descent.searches import SearchMethod
from linreg_core.descent.stepper import Stepper
from linreg_core.errors import InputError
from linreg_core.model.dataset import Dataset
from linreg_core.programs.data_code import inline_rows, loaded_rows, terms_code
from linreg_core.programs.descent_code import descent_code, shuffle_code, start_code
from linreg_core.programs.library_code import LIBRARIES
from linreg_core.programs.optimum_code import optimum_code
from linreg_core.programs.rows_in_use import RowsInUse
from linreg_core.programs.scaling_code import ScalingCode, weights_in
from linreg_core.programs.search_code import search_code
from linreg_core.programs.source_text import Lines, block, comment, literal, paragraphs, remarked
from linreg_core.programs.stretches import Stretch, stretches_of
from linreg_core.runs.solve import Outcome
from linreg_core.runs.trajectory import Trajectory
from linreg_core.setup.display import Display

SLOW_SECONDS, SECONDS_AN_UPDATE, SECONDS_A_CELL = 30, 6e-6, 2e-9
HEADINGS = {
    "batch": N_("Batch gradient descent."),
    "sgd": N_("Stochastic gradient descent."),
    "minibatch": N_("Mini-batch gradient descent."),
    "exact": N_("Straight to the optimum."),
    "linesearch": N_("Gradient descent with line search."),
    "newton": N_("Newton's method."),
    "cg": N_("Conjugate gradient."),
    "coordinate": N_("Coordinate descent."),
}


@dataclass(frozen=True, eq=False)
class Program:
    """All but where its rows come from. Each part is a notebook's cell."""

    data: Dataset
    imports: Lines
    parts: list[Lines]

    @property
    def cells(self) -> int:
        """How many values its rows hold."""
        return RowsInUse(self.data, for_csv=False).cells

    def inline(self, abridged: bool = False) -> list[Lines]:
        rows = RowsInUse(self.data, for_csv=False)
        return [self.imports, inline_rows(rows, abridged), terms_code(rows), *self.parts]

    def reading(self, file: str, beside_itself: bool = False) -> list[Lines]:
        rows, imports, place = RowsInUse(self.data, for_csv=True), self.imports, literal(file)
        if beside_itself:
            imports, place = ["from pathlib import Path", "", *imports], f"Path(__file__).with_name({place})"
        return [imports, loaded_rows(rows, place), terms_code(rows), *self.parts]


def as_script(parts: list[Lines]) -> str:
    # The imports come first: in the first two lines, a name in a comment could set the file's encoding.
    return "\n".join(paragraphs(*parts)) + "\n"


def program_of(outcome: Outcome, run_id: int | None = None, library: str = "numpy") -> Program:
    """For a finished run: the one with this id, or else the first. An InputError says why there is none."""
    settings_of(Display)["library"].check(library)
    trajectory = outcome.trajectories[outcome.experiment.run(-1 if run_id is None else run_id).id]
    bowl, data = trajectory.bowl, trajectory.bowl.problem.data
    if not len(data.train):
        raise InputError(tr("There are no rows to fit, so there is no code yet."))
    if trajectory.run.descends and not isinstance(trajectory.stepper, Stepper | SearchMethod):
        raise InputError(tr("This run's updates were not made here, so there is no code for it."))
    imports = ["import numpy as np"]
    if library == "numpy":
        parts, answer = _by_numpy(trajectory, outcome.experiment.seed)
        may_differ = not trajectory.run.descends and not bowl.quadratic
    else:
        code = LIBRARIES[library](trajectory)
        imports.append(code.imported)
        parts, answer = code.parts, code.scaling.to_data_units(code.intercept, code.weights)
        may_differ = code.solves
        if code.solves and trajectory.run.descends:
            parts[-1][:0] = comment(tr("This goes straight to the optimum, to which the run converged."))
    if may_differ and not bowl.unique:
        answer[:0] = comment(tr("Other coefficients have the same least cost, so linreg may show others."))
    return Program(data, imports, [*filter(None, parts), paragraphs(answer, _printing(data))])


def _by_numpy(trajectory: Trajectory, seed: int) -> tuple[list[Lines], Lines]:
    problem, stretches = trajectory.bowl.problem, stretches_of(trajectory, trajectory.updates)
    scaling, far = ScalingCode(problem, problem.scaling_method), bool(problem.target_shift)
    # The start shares a cell with the loop, so that running that again does not carry on from the end.
    start, root = [], trajectory.run.lineage()[0]
    if root.descends:
        start = start_code(root.start or "zeros", seed, scaling) + ["theta[0] -= origin"] * far
    fits = [
        _heading(each, place) + start * (not place) + _fitting(each) for place, each in enumerate(stretches)
    ]
    fitting = paragraphs(_warnings(trajectory, stretches), *fits or [start])

    design = scaling.design()
    if any(re.search(r"\b[mn]\b", line.partition("#")[0]) for line in fitting):
        design.append(remarked("m, n = X.shape", tr("rows, parameters")))
    if far:
        design += comment(tr("So far from zero, small steps would be lost in rounding."))
        design += ["origin = y.mean()", "y = y - origin"]
    steppers = (each.trajectory.stepper for each in stretches)
    shuffles = any(isinstance(each, Stepper) and each.rule.shuffle for each in steppers)
    answer = scaling.to_data_units("origin + theta[0]" if far else "theta[0]", weights_in("theta", problem))
    return [design, shuffle_code(seed) * shuffles, fitting], answer


def _fitting(stretch: Stretch) -> Lines:
    trajectory, search = stretch.trajectory, stretch.trajectory.run.search
    if isinstance(trajectory.stepper, Stepper):
        return descent_code(stretch, trajectory.stepper)
    return search_code(stretch, search) if search else optimum_code(trajectory.bowl)


def _heading(stretch: Stretch, place: int) -> Lines:
    run = stretch.trajectory.run
    told = [tr("A branch takes over after update {update:,}.", update=stretch.first)] * bool(place)
    told.append(tr(HEADINGS[run.search or run.solver]))
    if run.uses("optimizer") and run.optimizer != "plain":
        told.append(tr("The optimiser is {optimizer}.", optimizer=tr(run.rule.label)))
    return comment(*told)


def _warnings(trajectory: Trajectory, stretches: list[Stretch]) -> Lines:
    problem, updates, told = trajectory.bowl.problem, trajectory.updates, []
    cells = float(trajectory.epochs) * problem.data.count * problem.size
    if SECONDS_AN_UPDATE * updates + SECONDS_A_CELL * cells > SLOW_SECONDS:
        told.append(
            tr("It makes {updates:,} updates, which can take Python minutes or more.", updates=updates)
        )
    if trajectory.verdict.status == "diverged":
        told.append(tr("This run diverges. It stops where linreg stopped it."))
    if any(each.meets_a_corner for each in stretches):
        told.append(
            tr(
                "On the way a row lies just on the fit. Rounding then picks its slope, "
                "so this may end a little apart from linreg's run."
            )
        )
    return comment(*told)


def _printing(data: Dataset) -> Lines:
    lines = [
        'print(f"intercept: {intercept:.6g}")',
        *block("for term, value in zip(terms, coefficients):", 'print(f"{term}: {value:.6g}")'),
    ]
    if len(data.test):
        lines += [
            "test_errors = intercept + test_features @ coefficients - test_y",
            'print(f"test MSE: {np.mean(test_errors**2):.6g}")',
        ]
    return lines
