"""What a view reports when the mouse acts on it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.playhead.drawn_rows import Places
from linreg_core.setup.experiment import PointEdit
from linreg_core.setup.viewport import Viewport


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
class Adopt:
    """A value of the degree or of a penalty, for the selected run."""

    setting: str
    value: float


@dataclass(frozen=True)
class Zoom:
    view: str
    index: int
    viewport: Viewport | None  # None goes back to the whole


@dataclass(frozen=True)
class Show:
    """A change of the Display."""

    name: str
    value: object


@dataclass(frozen=True)
class Pick:
    """Select the rows that this finds, on the worker."""

    find: Callable[[Progress], Places]
    adding: bool = False


@dataclass(frozen=True)
class ToggleFeature:
    name: str


Gesture = (
    Pick | ToggleFeature | Dragging | MoveStart | PointEdit | Hover | Seek | AdoptRate | Adopt | Zoom | Show
)
