"""A logarithmic slider for a penalty that is in use, over the range in which it changes the weights."""

import math

from linreg_core.base.translation import tr
from linreg_core.cost.cost_function import Objective
from linreg_core.playhead.spans import Span
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import named
from linreg_gui.widgets.slider import Slider


class PenaltySlider(Slider):
    def __init__(self, workspace: Workspace, setting: str, name: str) -> None:
        super().__init__()
        self.workspace, self.setting = workspace, setting
        self.span = Span(-3, 1)  # of log₁₀ λ
        named(self, f"{setting}_slider", name, tr("Drag, and watch the weights shrink"))
        self.sliderPressed.connect(workspace.begin_drag)
        self.sliderReleased.connect(workspace.end_drag)
        self.moved.connect(self._dragged)

    def refresh(self, bowl: Objective) -> None:
        if not (penalty := getattr(self.workspace.run, self.setting)):
            return
        if not self.isSliderDown():
            low, high = bowl.telling_l1s if self.setting == "l1" else bowl.telling_l2s
            self.span = Span.of([math.log10(each) for each in (low, high, penalty)])
        self.show_share((math.log10(penalty) - self.span.low) / self.span.size, [])

    def _dragged(self, share: float) -> None:
        self.workspace.set_run(**{self.setting: min(float(f"{10 ** self.span.at(share):.3g}"), 1e30)})
