"""An Experiment: every setting that decides the numbers, as one frozen value."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from linreg_core.base.settings import check_settings, setting, settings_of
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.setup.formula import MAX_POWER, Formula
from linreg_core.setup.formula_parser import parse_formula
from linreg_core.setup.run import Run
from linreg_core.setup.solvers import RACED
from linreg_core.setup.start import Start, check_start

MAX_RUNS = 8


@dataclass(frozen=True)
class PointEdit:
    """A moved, added (row past the table's end) or deleted (no position) point of a one-feature fit."""

    row: int
    position: tuple[float, float] | None

    def __post_init__(self) -> None:
        if not 0 <= self.row < 2**31:
            raise InputError(tr("There is no row {row} to edit.", row=self.row))


@dataclass(frozen=True)
class ParkedEdits:
    """Edits that wait for their two columns to be chosen again."""

    target: str
    feature: str
    edits: tuple[PointEdit, ...]


@dataclass(frozen=True)
class Experiment:
    target: str | None = None  # None: the last numeric column
    features: tuple[str, ...] | None = None  # None: the one that correlates best
    start: Start = "zeros"
    edits: tuple[PointEdit, ...] = ()
    runs: tuple[Run, ...] = (Run(),)
    parked: tuple[ParkedEdits, ...] = ()
    split_skips: tuple[int, ...] = ()  # rows that the test set is drawn without, as version 1 drew it
    excluded: tuple[int, ...] = ()  # rows of the table, from 0, that are neither trained nor tested on
    formula: str | None = None  # in place of `degree`; `with_columns` makes the target and features follow it
    flag_powers: bool = False  # a column with two values gets powers too, as in version 1
    scaling: str = setting(
        "zscore",
        N_("Scaling"),
        N_("Descent works on scaled features: their scale decides whether the cost is a bowl or a ravine"),
        "problem",
        choices={
            "zscore": N_("Z-score"),
            "zscore-sample": N_("Z-score (m − 1)"),
            "minmax": N_("Min-max"),
            "center": N_("Centred"),
            "none": N_("Raw"),
        },
        group="main",
    )
    test_size: float = setting(
        0.0,
        N_("Test share"),
        N_("The share of rows kept out of training"),
        "dataset",
        low=0,
        high=0.99,
        group="rare",
        steps=0.05,
    )
    seed: int = setting(
        0,
        N_("Seed"),
        N_("Fixes the split, the shuffling and a random start"),
        "split",
        "run",
        low=0,
        high=2**32 - 1,
        group="rare",
        steps=1,
    )
    folds: int | None = setting(
        None,
        N_("Folds"),
        N_("Cross-validation holds out each of so many parts of the training rows in turn; auto is 5"),
        "picture",
        kind=int,
        low=2,
        high=100,
        group="rare",
        steps=1,
    )
    degree: int = setting(
        1,
        N_("Degree"),
        N_("Add powers of each numeric feature up to this one"),
        "dataset",
        "start",
        low=1,
        high=MAX_POWER,
        applies=lambda experiment: experiment.formula is None,
        group="rare",
        steps=1,
    )
    intercept: bool = setting(
        True,
        N_("Intercept"),
        N_("Without one, the fit passes through the origin"),
        "problem",
        "start",
        group="rare",
    )
    loss: str = setting(
        "squared",
        N_("Loss"),
        N_("What one row's error costs. The others mind an outlier less than squares do"),
        "problem",
        choices={
            "squared": N_("Squared"),
            "huber": N_("Huber"),
            "absolute": N_("Absolute"),
            "quantile": N_("Quantile"),
        },
        group="rare",
    )
    delta: float | None = setting(
        None,
        N_("Huber's δ"),
        N_("Errors beyond δ count linearly; auto is 1.345 robust deviations of the residuals"),
        "problem",
        kind=float,
        low=1e-130,
        high=1e130,
        group="rare",
        applies=lambda experiment: experiment.loss == "huber",
    )
    quantile: float = setting(
        0.5,
        N_("Quantile τ"),
        N_("The share of points that should lie below the fit"),
        "problem",
        low=0.001,
        high=0.999,
        group="rare",
        steps=0.05,
        applies=lambda experiment: experiment.loss == "quantile",
    )
    cost: str = setting(
        "half",
        N_("Cost"),
        N_("Dividing by m, not 2m, doubles the gradient and halves the stable rate"),
        "problem",
        choices={"half": "1/2m", "mean": "1/m"},
        group="rare",
    )

    def __post_init__(self) -> None:
        check_settings(self)
        check_start(self.start)
        if self.excluded and not 0 <= min(self.excluded) <= max(self.excluded) < 2**31:
            raise InputError(tr("An excluded row is not in the table."))
        if not 1 <= len(self.runs) <= MAX_RUNS:
            raise InputError(
                tr(
                    "An experiment holds from 1 to {max_runs} runs, not {count}.",
                    max_runs=MAX_RUNS,
                    count=len(self.runs),
                )
            )
        if len({run.id for run in self.runs}) < len(self.runs):
            raise InputError(tr("Each run needs an id of its own."))
        for run in self.runs:
            if run.own_scaling is not None:
                settings_of(Experiment)["scaling"].check(run.own_scaling)

    @cached_property
    def written_model(self) -> Formula:
        """The shared model. Which columns take powers is for the table to say: see `formula_of`."""
        if self.formula is None:
            plain = Formula.plain(self.target or "", self.features or (), self.intercept)
            return plain.with_degree(self.degree) if self.degree > 1 else plain
        formula = parse_formula(self.formula)
        return replace(formula, intercept=formula.intercept and self.intercept)

    @property
    def written_models(self) -> list[Formula]:
        """Those that the runs use."""
        texts = dict.fromkeys(run.own_formula for run in self.runs)
        return [self.written_model if text is None else parse_formula(text) for text in texts]

    @cached_property
    def used_features(self) -> tuple[str, ...]:
        """The columns that any run predicts from."""
        return tuple(dict.fromkeys(name for formula in self.written_models for name in formula.features))

    def for_run(self, run: Run) -> Self:
        """The experiment of this run alone, with its own terms and scaling as the shared ones."""
        if self.runs == (run,) and not (run.own_formula or run.own_scaling or run.start):
            return self
        changes: dict[str, Any] = {"scaling": run.own_scaling or self.scaling, "start": self.start_of(run)}
        if run.own_formula is not None:
            changes |= _settings_for(parse_formula(run.own_formula))
        return replace(self, runs=(replace(run, own_formula=None, own_scaling=None),), **changes)

    def start_of(self, run: Run) -> Start:
        """Numbers that were placed for the shared terms mean nothing for a run's own."""
        suits = isinstance(self.start, str) or run.own_formula is None
        return run.start or (self.start if suits else "zeros")

    def with_degree(self, degree: int, run_id: int) -> Self:
        """In the model that this run uses. A formula gets the powers of each term that is not a product."""
        settings_of(Experiment)["degree"].check(degree)
        run = self.run(run_id)
        if run.own_formula is None:
            return self.changed(degree=degree)
        return self.with_run(run.id, own_formula=parse_formula(run.own_formula).with_degree(degree).text)

    def comparing(self, formulas: Sequence[str]) -> Self:
        """Each run once for each formula, of which the first is the shared one."""
        first, *others = formulas
        base = replace(self, runs=tuple(_remodelled(run, None) for run in self.runs)).changed(formula=first)
        if not others:
            return base
        runs = [_remodelled(run, text) for text in (None, *others) for run in base.runs]
        return replace(base, runs=tuple(replace(run, id=place) for place, run in enumerate(runs)))

    def run(self, run_id: int) -> Run:
        """The run with this id, or else the first."""
        return next((run for run in self.runs if run.id == run_id), self.runs[0])

    def with_run(self, run_id: int, **changes: Any) -> Self:
        """A run whose model changes starts afresh: θ has another meaning there."""

        def changed(run: Run) -> Run:
            run = _remodelled(run, changes.get("own_formula", run.own_formula))
            if changes.get("own_scaling", run.own_scaling) != run.own_scaling:
                run = replace(run, fork=None)
            return replace(run, **changes)

        return replace(self, runs=tuple(changed(run) if run.id == run_id else run for run in self.runs))

    def adding(self, run: Run) -> Self:
        free_id = min(set(range(len(self.runs) + 1)) - {each.id for each in self.runs})
        return replace(self, runs=(*self.runs, replace(run, id=free_id)))

    def racing(self, model: Run, solvers: tuple[str, ...] = RACED) -> Self:
        """One run for each solver, otherwise like `model`."""
        plain = replace(model.anonymous(), fork=None, history=None)
        if model.schedule == "linesearch" and {"sgd", "minibatch"} & set(solvers):
            plain = replace(plain, schedule="constant")
        return replace(self, runs=tuple(replace(plain, id=i, solver=each) for i, each in enumerate(solvers)))

    def with_edit(self, edit: PointEdit) -> Self:
        return replace(self, edits=(*(each for each in self.edits if each.row != edit.row), edit))

    def changed(self, **changes: Any) -> Self:
        """Like `replace`, but parks point edits and drops placed starts where the change makes them meaningless."""
        changes |= self._in_step(changes)
        different = {name for name, value in changes.items() if value != getattr(self, name)}
        base = replace(self, split_skips=()) if different & {"test_size", "seed"} else self
        if different & {"target", "features"} and self.edits and self.target and self.features:
            base = replace(
                base, edits=(), parked=(*self.parked, ParkedEdits(self.target, self.features[0], self.edits))
            )
        resizing = {name for name, declared in settings_of(Experiment).items() if "start" in declared.affects}
        if different & {"target", "features", "formula", *resizing}:
            start = base.start if isinstance(base.start, str) else "zeros"
            base = replace(base, start=start, runs=tuple(map(_without_placed_start, base.runs)))
        if different & {"features", "formula", "degree"}:
            base = replace(base, flag_powers=False)
        base = replace(base, **changes).unparked()
        if different & {"target", "formula"} and base.target:
            left = base.written_model.left
            base = base._rewriting_runs(lambda formula: formula.with_left(left))
        return base

    def _in_step(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """What must change too, for the formula and the ticked columns to say the same."""
        if changes.get("formula") is not None:
            formula = parse_formula(changes["formula"])
            return _settings_for(
                replace(formula, intercept=formula.intercept and changes.get("intercept", True))
            )
        if (
            self.formula is None
            or "formula" in changes
            or not changes.keys() & {"target", "features", "degree"}
        ):
            return {}
        if changes.get("features", ()) is None or changes.get("target", "") is None:
            return {"formula": None}
        formula = replace(self.written_model, intercept=changes.get("intercept", self.intercept))
        if changes.get("target", formula.target) != formula.target:
            formula = formula.with_left(changes["target"])
        if "features" in changes:
            formula = formula.with_features(changes["features"])
        if "degree" in changes:
            settings_of(Experiment)["degree"].check(changes["degree"])
            formula = formula.with_degree(changes["degree"])
        return _settings_for(formula)

    def _rewriting_runs(self, edit: Callable[[Formula], Formula]) -> Self:
        def rewritten(run: Run) -> Run:
            fork = run.fork and replace(run.fork, parent=rewritten(run.fork.parent))
            text = run.own_formula and edit(parse_formula(run.own_formula)).text
            return replace(run, fork=fork, own_formula=text)

        return replace(self, runs=tuple(map(rewritten, self.runs)))

    def unparked(self) -> Self:
        """With the edits that were made on these columns back in force."""
        for each in self.parked:
            if (each.target, (each.feature,)) == (self.target, self.features):
                return replace(
                    self, edits=each.edits, parked=tuple(other for other in self.parked if other is not each)
                )
        return self

    def renaming(self, names: Mapping[str, str]) -> Self:
        """The same experiment on columns that have these new names."""

        def new(name: str) -> str:
            return names.get(name, name)

        parked = tuple(
            replace(each, target=new(each.target), feature=new(each.feature)) for each in self.parked
        )
        return replace(
            self._rewriting_runs(lambda formula: formula.renaming(new)),
            formula=self.formula and parse_formula(self.formula).renaming(new).text,
            target=self.target and new(self.target),
            features=self.features and tuple(map(new, self.features)),
            parked=parked,
        )


def _settings_for(formula: Formula) -> dict[str, Any]:
    return {
        "formula": replace(formula, intercept=True).text,
        "target": formula.target,
        "features": formula.features,
        "intercept": formula.intercept,
        "degree": 1,
    }


def _remodelled(run: Run, formula: str | None) -> Run:
    if formula == run.own_formula:
        return run
    return replace(_without_placed_start(run), own_formula=formula, fork=None)


def _without_placed_start(run: Run) -> Run:
    fork = run.fork and replace(run.fork, parent=_without_placed_start(run.fork.parent))
    return replace(run, fork=fork, start=run.start if isinstance(run.start, str) else None)
