"""An axis that has ticks along only a part of its length, or none."""

from dataclasses import dataclass

from linreg_gui.drawing.axes import Axis


@dataclass(frozen=True)
class PartialAxis(Axis):
    blank: float = 2.0  # the share, from its low end, that has no ticks

    def ticks(self, most: float) -> tuple[list[tuple[float, str]], str]:
        ticks, title = super().ticks(most)
        return [tick for tick in ticks if tick[0] >= self.blank], title
