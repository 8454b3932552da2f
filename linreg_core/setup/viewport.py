"""A zoom, in the data's own coordinates, so that it means the same at any size and in any scene."""

from dataclasses import dataclass

from linreg_core.base.translation import tr
from linreg_core.errors import InputError


@dataclass(frozen=True)
class Viewport:
    view: str
    x: tuple[float, float]
    y: tuple[float, float]
    index: int = 0  # among the view's panels
    locked: bool = False  # it outlasts a change of columns or of scaling

    def __post_init__(self) -> None:
        if not all(-1e308 <= low < high <= 1e308 for low, high in (self.x, self.y)):
            raise InputError(tr("A zoom must run from a lower number to a higher one."))
