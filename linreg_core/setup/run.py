"""A Run: one solver's settings, as a frozen value."""

from dataclasses import dataclass, replace
from typing import Any, Self

from linreg_core.base.settings import check_settings, setting, settings_of
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.setup.optimizers import OPTIMIZERS, Optimizer
from linreg_core.setup.solvers import SOLVERS
from linreg_core.setup.start import Start, check_start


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
class History:
    """Someone's own θ at each update, as it was printed."""

    text: str
    against: int = 0  # the id of the run that it should equal


@dataclass(frozen=True)
class Fork:
    """Where a run leaves another. It holds a copy, so the parent may be changed or removed."""

    parent: "Run"
    update: int

    def __post_init__(self) -> None:
        if self.update < 0 or self.parent.history:
            raise InputError(tr("A run cannot branch at update {update}.", update=self.update))


@dataclass(frozen=True)
class Run:
    id: int = 0  # also picks its colour and dashes
    name: str = ""  # empty: named after its settings
    visible: bool = True
    start: Start | None = None  # None: the experiment's
    fork: Fork | None = None
    own_formula: str | None = None  # None: the experiment's model
    own_scaling: str | None = None
    history: History | None = None  # it is not computed, and its settings follow the run that it should equal
    solver: str = setting(
        "batch",
        N_("Solver"),
        N_("How each update is found, and from how many rows"),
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
        applies=lambda run: run.schedule != "linesearch",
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
        N_(
            "A rate that shrinks as the run goes on calms the jitter; line search finds the best one each time"
        ),
        "run",
        choices={
            "constant": N_("Constant"),
            "invscaling": N_("Inverse scaling"),
            "step": N_("Step", "a schedule"),
            "cosine": N_("Cosine"),
            "linesearch": N_("Line search"),
        },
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
    drop_every: int = setting(
        10,
        N_("Drop every"),
        N_("The step schedule lowers α after every so many epochs"),
        "run",
        low=1,
        high=10**9,
        group="rare",
        applies=lambda run: run.schedule == "step",
    )
    drop_factor: float = setting(
        0.5,
        N_("Drop factor"),
        N_("The step schedule multiplies α by this at each drop"),
        "run",
        low=0.001,
        high=1,
        group="rare",
        steps=0.05,
        applies=lambda run: run.schedule == "step",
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
    l1: float = setting(
        0.0,
        N_("L1 penalty"),
        N_("λ₁, which pulls the weights towards zero and leaves the weakest exactly there (lasso)"),
        "cost",
        low=0,
        high=1e30,
        group="rare",
        symbol="λ₁",
    )

    def __post_init__(self) -> None:
        check_settings(self)
        if self.start is not None:
            check_start(self.start)
        if self.history and self.fork:
            raise InputError(tr("A run cannot branch at update {update}.", update=self.fork.update))

    @property
    def rule(self) -> Optimizer:
        return OPTIMIZERS["plain" if SOLVERS[self.solver].searches else self.optimizer]

    @property
    def search(self) -> str | None:
        """The method that finds each step for itself, if it has no learning rate."""
        if SOLVERS[self.solver].searches:
            return self.solver
        return "linesearch" if self.descends and self.schedule == "linesearch" else None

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
        if self.history:
            return False
        if name == "solver" or "cost" in declared.affects:
            return True
        if SOLVERS[self.solver].searches:
            return name == "epochs"
        return self.descends and declared.applies(self)

    def lineage(self) -> list["Run"]:
        """The runs it was forked from, oldest first, then itself."""
        return [*self.fork.parent.lineage(), self] if self.fork else [self]

    def anonymous(self) -> Self:
        """Without what has no effect on its numbers."""
        return replace(self, id=0, name="", visible=True)
