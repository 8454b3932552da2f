"""Arrows and notes. Each is tied to something in a view, so it stays with that thing at any size or zoom."""

from dataclasses import dataclass

from linreg_core.base.translation import tr
from linreg_core.errors import InputError


@dataclass(frozen=True)
class AtData:
    x: float
    y: float


@dataclass(frozen=True)
class AtRow:
    row: int  # of the table, from 0


@dataclass(frozen=True)
class AtUpdate:
    run: int  # its id
    update: int


@dataclass(frozen=True)
class Mark:
    view: str
    at: AtData | AtRow | AtUpdate
    offset: tuple[float, float] = (
        50.0,
        -40.0,
    )  # from there to the arrow's tail, in pixels at the usual text size
    text: str = ""
    index: int = 0  # among the view's panels
    with_question: bool = False  # it was made while the answers were hidden, and so gives none away

    def __post_init__(self) -> None:
        if not all(abs(each) < 1e4 for each in self.offset):
            raise InputError(tr("An arrow must be shorter than 10,000 pixels."))
