"""What one row's error e = ŷ − y costs. Each loss is ρ, its slope ψ, and how both are written."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from linreg_core.base.arrays import Floats


@dataclass(frozen=True)
class Loss:
    """ψ(e) = e between `low` and `high`, and stays at those beyond. If `kinked`, it jumps between them at 0."""

    low: float = -math.inf
    high: float = math.inf
    name: ClassVar[str]
    kinked: ClassVar[bool] = False
    written: ClassVar[tuple[str, ...]] = ()

    @property
    def bend(self) -> float:
        """The size of error at which ρ turns into a straight line."""
        return 0.0 if self.kinked else self.high

    @property
    def constants(self) -> dict[str, float]:
        return {}

    def within(self, size: float) -> "Loss":
        """The same loss for errors up to this size."""
        return Huber(size) if 0 < size < self.bend else self

    def slopes(self, errors: Floats) -> Floats:
        if self.kinked:
            return (errors > 0) * self.high + (errors < 0) * self.low
        return np.clip(errors, self.low, self.high)

    def of(self, errors: Floats) -> Floats:
        if self.kinked:
            return np.maximum(self.low * errors, self.high * errors)
        slopes = self.slopes(errors)
        return slopes * (errors - slopes / 2)

    def total(self, errors: Floats) -> Floats:
        """Σ ρ(e) along the last axis, in fewer passes than `of` takes."""
        if self.kinked:
            size, tilt = (self.high - self.low) / 2, (self.high + self.low) / 2
            return np.asarray(size * np.abs(errors).sum(axis=-1) + (tilt and tilt * errors.sum(axis=-1)))
        slopes = self.slopes(errors)
        return np.asarray(np.vecdot(slopes, errors) - np.vecdot(slopes, slopes) / 2)


class Squared(Loss):
    """ρ = e²/2"""

    name = "squared"


class Huber(Loss):
    """ρ = e²/2 within δ, else δ(|e| − δ/2)   (Huber, 1964)"""

    name = "huber"
    written = (
        "|e| ≤ δ:  ρ = \\frac{e²}{2};   |e| > δ:  ρ = δ|e| − \\frac{δ²}{2}",
        "|e| ≤ δ:  ψ = e;   |e| > δ:  ψ = δ sign(e)",
    )

    def __init__(self, delta: float) -> None:
        super().__init__(-delta, delta)

    @property
    def constants(self) -> dict[str, float]:
        return {"δ": self.high}


class Absolute(Loss):
    """ρ = |e|"""

    name, kinked = "absolute", True
    written = ("ρ(e) = |e|", "ψ(e) = sign(e),   ψ(0) = 0")

    def __init__(self) -> None:
        super().__init__(-1.0, 1.0)


class Quantile(Loss):
    """ρ = τ|e| for a point above the fit, (1 − τ)|e| for one below   (Koenker and Bassett, 1978)"""

    name, kinked = "quantile", True
    written = (
        "e < 0:  ρ = τ|e|;   e ≥ 0:  ρ = (1 − τ)|e|",
        "e < 0:  ψ = −τ;   e > 0:  ψ = 1 − τ",
        "e = 0:  ψ = 0",
    )

    def __init__(self, share: float) -> None:
        super().__init__(-share, 1 - share)

    @property
    def constants(self) -> dict[str, float]:
        return {"τ": -self.low}


SQUARED = Squared()
