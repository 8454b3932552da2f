"""What a view reports when the mouse acts on it."""

from dataclasses import dataclass
from fractions import Fraction

from linreg_core.base.arrays import Floats
from linreg_core.setup.experiment import PointEdit


@dataclass(frozen=True)
class Dragging:
    begun: bool


@dataclass(frozen=True, eq=False)
class MoveStart:
    theta: Floats


@dataclass(frozen=True, eq=False)
class Hover:
    theta: Floats | None


@dataclass(frozen=True)
class Seek:
    playhead: Fraction


@dataclass(frozen=True)
class AdoptRate:
    rate: float


@dataclass(frozen=True)
class Rotate:
    camera: tuple[float, float]


Gesture = Dragging | MoveStart | PointEdit | Hover | Seek | AdoptRate | Rotate
