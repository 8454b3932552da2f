"""What was found when someone's own history was checked."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from linreg_core.base.arrays import Floats

if TYPE_CHECKING:
    from linreg_core.runs.trajectory import Trajectory


@dataclass(frozen=True, eq=False)
class Parting:
    """The first row of a history that differs from the right descent."""

    update: int
    theirs: Floats
    right: Floats
    misses: Floats  # above 1 where they differ


@dataclass(frozen=True, eq=False)
class Check:
    departure: str  # for programs; docs/homework.md defines each
    right: "Trajectory"  # from the history's start
    compared: int  # up to this update
    parting: Parting | None = None
    changes: dict[str, Any] = field(default_factory=dict)  # the settings that the history was made with
    remarks: tuple[str, ...] = ()  # keys of check_words.REMARKS
    shuffled: tuple[float, float, float] | None = None  # its J at `compared`, and the range in other orders

    @property
    def departs_at(self) -> int | None:
        return self.parting.update if self.parting else None
