"""Each optimiser as a record. Its kernel is the function of the same name in descent/loop.py."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from linreg_core.base.translation import N_


class Constant(NamedTuple):
    symbol: str
    setting: str  # of a Run


@dataclass(frozen=True)
class Optimizer:
    """Its written form has these places: g; v and s, with v0 and s0 for their last values and vh and sh for the
    corrected ones; b1 and b2 for the constants, c1 and c2 for one minus those, d1 and d2 for the corrections; eps."""

    label: str
    direction: str  # θ moves by α times this
    remembers: tuple[tuple[str, str], ...] = ()  # what is worked out first, and how
    velocity_kept: Constant | None = None
    square_kept: Constant | None = None
    epsilon: float | None = None  # the default; only a rule that divides by √s has one
    limit: Callable[[float], float] | None = None  # from β, the α times curvature past which it diverges
    rate_share: float = 0.0  # an adaptive rule's automatic α, as a share of the way to the optimum
    has_fastest_rate: bool = False  # limit / (steepest + gentlest curvature)
    never_rests: bool = False  # it swings α/2 either side of the optimum for ever

    @property
    def adaptive(self) -> bool:
        """Whether its steps are about α long, whatever the gradient."""
        return self.epsilon is not None

    @property
    def corrects_bias(self) -> bool:
        return "vh" in dict(self.remembers)

    @property
    def memory_rows(self) -> int:
        """Kept with θ at a checkpoint: the velocity, then the mean square."""
        remembered = dict(self.remembers)
        return 2 if "s" in remembered else int("v" in remembered)

    def takes(self, setting: str) -> bool:
        return any(each and each.setting == setting for each in (self.velocity_kept, self.square_kept))

    def work(self, parameters: int) -> float:
        """What its square roots add to an update, in units of work."""
        return (5 * parameters + 40) * self.adaptive


_VELOCITY = ("v", "{b1}{times}{v0} + {g}")
_MEAN_SQUARE = ("s", "{b2}{times}{s0} + {c2}{times}{g}²")
_OVER_ROOT = "\\frac{{{g}}}{{√{s} + {eps}}}"

OPTIMIZERS = {
    "plain": Optimizer(N_("Plain"), "{g}", limit=lambda beta: 2, has_fastest_rate=True),
    "momentum": Optimizer(
        N_("Momentum"),
        "{v}",
        (_VELOCITY,),
        velocity_kept=Constant("β", "momentum"),
        limit=lambda beta: 2 * (1 + beta),
        has_fastest_rate=True,
    ),
    "nesterov": Optimizer(
        N_("Nesterov"),
        "({g} + {b1}{times}{v})",
        (_VELOCITY,),
        velocity_kept=Constant("β", "momentum"),
        limit=lambda beta: 2 * (1 + beta) / (1 + 2 * beta),
    ),
    "adagrad": Optimizer(N_("AdaGrad"), _OVER_ROOT, (("s", "{s0} + {g}²"),), epsilon=1e-10, rate_share=0.2),
    "rmsprop": Optimizer(
        N_("RMSProp"),
        _OVER_ROOT,
        (_MEAN_SQUARE,),
        square_kept=Constant("ρ", "smoothing"),
        epsilon=1e-8,
        rate_share=0.005,
        never_rests=True,
    ),
    "adam": Optimizer(
        N_("Adam"),
        "\\frac{{{vh}}}{{√{sh} + {eps}}}",
        (
            ("v", "{b1}{times}{v0} + {c1}{times}{g}"),
            _MEAN_SQUARE,
            ("vh", "\\frac{{{v}}}{{{d1}}}"),
            ("sh", "\\frac{{{s}}}{{{d2}}}"),
        ),
        velocity_kept=Constant("β₁", "beta1"),
        square_kept=Constant("β₂", "beta2"),
        epsilon=1e-8,
        rate_share=0.03,
    ),
}
