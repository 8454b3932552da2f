"""An Experiment: every setting that decides the numbers, as one frozen value."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

from linreg_core.base.numerals import typed
from linreg_core.base.settings import check_settings, setting, settings_of
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.setup.optimizers import OPTIMIZERS, Optimizer
from linreg_core.setup.solvers import SOLVERS

MAX_RUNS = 8
STARTS = {"zeros": N_("Zeros"), "uniform": N_("Random, 0 to 1"), "normal": N_("Random, normal")}

DATA_UNITS = "data:"


@dataclass(frozen=True)
class DataStart:
    """A start as an intercept and slopes in the data's own units. Plain numbers are θ, on scaled features."""

    values: tuple[float, ...]


Start = str | tuple[float, ...] | DataStart


def _share_kept(name: str, default: float, label: str, help: str, high: float) -> Any:
    """An optimiser's constant, offered with the optimisers that name it."""
    steps = (0, 0.1, 0.25, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999, 0.9999)
    return setting(
        default,
        label,
        help,
        "run",
        low=0,
        high=high,
        group="rare",
        steps=steps,
        applies=lambda run: run.rule.takes(name),
    )


@dataclass(frozen=True)
class Fork:
    """Where a run leaves another. It holds a copy, so the parent may be changed or removed."""

    parent: "Run"
    update: int

    def __post_init__(self) -> None:
        if self.update < 0:
            raise InputError(tr("A run cannot branch at update {update}.", update=self.update))


@dataclass(frozen=True)
class Run:
    id: int = 0  # also picks its colour and dashes
    name: str = ""  # empty: named after its settings
    visible: bool = True
    start: Start | None = None  # None: the experiment's
    fork: Fork | None = None
    solver: str = setting(
        "batch",
        N_("Solver"),
        N_("How many rows each update looks at"),
        "run",
        choices={name: each.label for name, each in SOLVERS.items()},
        group="main",
    )
    learning_rate: float | None = setting(
        None,
        N_("Learning rate"),
        N_("α, the step per unit of gradient; auto picks one that is safe and slow enough to watch"),
        "run",
        kind=float,
        low=1e-300,
        high=1e100,
        group="main",
        symbol="α",
    )
    epochs: int | None = setting(
        None,
        N_("Epochs"),
        N_("Passes over the training rows; auto goes on until the run has arrived"),
        "run",
        kind=int,
        low=1,
        high=10**9,
        group="length",
    )
    batch_size: int = setting(
        64,
        N_("Batch size"),
        N_("Rows in each mini-batch"),
        "run",
        low=1,
        high=10**9,
        group="length",
        steps=[2**power for power in range(30)],
        symbol=N_("batch"),
        applies=lambda run: "batch_size" in SOLVERS[run.solver].settings,
    )
    shuffle: bool = setting(
        True,
        N_("Shuffle"),
        N_("Visit the rows in a new random order every epoch"),
        "run",
        group="length",
        applies=lambda run: "shuffle" in SOLVERS[run.solver].settings,
    )
    optimizer: str = setting(
        "plain",
        N_("Optimiser"),
        N_("How a gradient becomes a step"),
        "run",
        choices={name: each.label for name, each in OPTIMIZERS.items()},
        group="rare",
    )
    momentum: float = _share_kept(
        "momentum", 0.9, N_("Momentum"), N_("β, the share of velocity that is kept"), 0.9999
    )
    beta1: float = _share_kept(
        "beta1", 0.9, N_("Gradient memory"), N_("Adam's β₁, for the mean gradient"), 0.9999
    )
    beta2: float = _share_kept(
        "beta2", 0.999, N_("Square memory"), N_("Adam's β₂, for the mean square"), 0.999999
    )
    smoothing: float = _share_kept(
        "smoothing", 0.99, N_("Smoothing"), N_("RMSProp's ρ, for the mean square"), 0.999999
    )
    epsilon: float | None = setting(
        None,
        N_("Epsilon"),
        N_("ε keeps the divisor above zero; auto is 1e-10 for AdaGrad, else 1e-8"),
        "run",
        kind=float,
        low=1e-300,
        high=1,
        group="rare",
        applies=lambda run: run.rule.adaptive,
    )
    schedule: str = setting(
        "constant",
        N_("Schedule"),
        N_("Inverse scaling shrinks the rate as the updates go by, which calms the jitter"),
        "run",
        choices={"constant": N_("Constant"), "invscaling": N_("Inverse scaling")},
        group="rare",
    )
    power: float = setting(
        0.25,
        N_("Decay power"),
        N_("Inverse scaling uses α / t^power"),
        "run",
        low=0,
        high=1,
        group="rare",
        steps=0.05,
        applies=lambda run: run.schedule == "invscaling",
    )
    l2: float = setting(
        0.0,
        N_("L2 penalty"),
        N_("λ, which pulls the weights towards zero (ridge)"),
        "cost",
        low=0,
        high=1e30,
        group="rare",
        symbol="λ",
    )

    def __post_init__(self) -> None:
        check_settings(self)
        if self.start is not None:
            _check_start(self.start)

    @property
    def rule(self) -> Optimizer:
        return OPTIMIZERS[self.optimizer]

    @property
    def descends(self) -> bool:
        return SOLVERS[self.solver].descends

    @property
    def beta(self) -> float:
        """The momentum in force."""
        return self.momentum if self.rule.takes("momentum") else 0.0

    def uses(self, name: str) -> bool:
        """Whether a setting has any effect on this run."""
        declared = settings_of(Run)[name]
        return (self.descends or name == "solver" or "cost" in declared.affects) and declared.applies(self)

    def lineage(self) -> list["Run"]:
        """The runs it was forked from, oldest first, then itself."""
        return [*self.fork.parent.lineage(), self] if self.fork else [self]

    def anonymous(self) -> Self:
        """Without what has no effect on its numbers."""
        return replace(self, id=0, name="", visible=True)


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
    scaling: str = setting(
        "zscore",
        N_("Scaling"),
        N_("Descent works on scaled features: their scale decides whether the cost is a bowl or a ravine"),
        "problem",
        choices={
            "zscore": N_("Z-score"),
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
    degree: int = setting(
        1,
        N_("Degree"),
        N_("Add powers of each numeric feature up to this one"),
        "dataset",
        "start",
        low=1,
        high=15,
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
        _check_start(self.start)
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

    def run(self, run_id: int) -> Run:
        """The run with this id, or else the first."""
        return next((run for run in self.runs if run.id == run_id), self.runs[0])

    def with_run(self, run_id: int, **changes: Any) -> Self:
        runs = tuple(replace(run, **changes) if run.id == run_id else run for run in self.runs)
        return replace(self, runs=runs)

    def adding(self, run: Run) -> Self:
        free_id = min(set(range(len(self.runs) + 1)) - {each.id for each in self.runs})
        return replace(self, runs=(*self.runs, replace(run, id=free_id)))

    def racing(self, model: Run, solvers: tuple[str, ...] = tuple(SOLVERS)) -> Self:
        """One run for each solver, otherwise like `model`."""
        plain = replace(model.anonymous(), fork=None)
        return replace(self, runs=tuple(replace(plain, id=i, solver=each) for i, each in enumerate(solvers)))

    def with_edit(self, edit: PointEdit) -> Self:
        return replace(self, edits=(*(each for each in self.edits if each.row != edit.row), edit))

    def changed(self, **changes: Any) -> Self:
        """Like `replace`, but parks point edits and drops placed starts where the change makes them meaningless."""
        different = {name for name, value in changes.items() if value != getattr(self, name)}
        base = replace(self, split_skips=()) if different & {"test_size", "seed"} else self
        if different & {"target", "features"} and self.edits and self.target and self.features:
            base = replace(
                base, edits=(), parked=(*self.parked, ParkedEdits(self.target, self.features[0], self.edits))
            )
        resizing = {name for name, declared in settings_of(Experiment).items() if "start" in declared.affects}
        if different & {"target", "features", *resizing}:
            start = base.start if isinstance(base.start, str) else "zeros"
            base = replace(base, start=start, runs=tuple(map(_without_placed_start, base.runs)))
        return replace(base, **changes).unparked()

    def unparked(self) -> Self:
        """With the edits that were made on these columns back in force."""
        for each in self.parked:
            if (each.target, (each.feature,)) == (self.target, self.features):
                return replace(
                    self, edits=each.edits, parked=tuple(other for other in self.parked if other is not each)
                )
        return self


def parse_start(text: str) -> Start:
    if text.strip() in STARTS:
        return text.strip()
    try:
        values = tuple(
            float(part.replace("−", "-")) for part in text.strip().removeprefix(DATA_UNITS).split(",")
        )
        start: Start = DataStart(values) if text.strip().startswith(DATA_UNITS) else values
    except ValueError:
        start = text
    _check_start(start)
    return start


def spell_start(start: Start) -> str:
    if isinstance(start, DataStart):
        return DATA_UNITS + spell_start(start.values)
    return start if isinstance(start, str) else ",".join(map(typed, start))


def _check_start(start: Start) -> None:
    start = start.values if isinstance(start, DataStart) else start
    named = isinstance(start, str)
    if not (start in STARTS if named else all(math.fabs(float(value)) <= 1e150 for value in start)):
        raise InputError(
            tr(
                "The start must be {choices} or numbers such as 0.5,-2, not “{start}”.",
                choices=", ".join(STARTS),
                start=start,
            )
        )


def _without_placed_start(run: Run) -> Run:
    fork = run.fork and replace(run.fork, parent=_without_placed_start(run.fork.parent))
    return replace(run, fork=fork, start=run.start if isinstance(run.start, str) else None)
