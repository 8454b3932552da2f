"""The learning rate's logarithmic slider, marked with what theory knows about this problem."""

import math

from PySide6.QtWidgets import QWidget

from linreg_core.base.numerals import number, rounded_down
from linreg_core.base.translation import N_, tr
from linreg_core.descent.learning_rates import fastest_rate, stability_limit
from linreg_core.playhead.spans import Span
from linreg_core.runs.trajectory import Trajectory
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import column, label, named, row
from linreg_gui.widgets.slider import Slider
from linreg_gui.widgets.theme import Theme


class RateSlider(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.span = Span(-4, 1)  # of log₁₀ α
        self.slider, self.fastest, self.limit = Slider(), label(role="good"), label(role="bad")
        named(
            self.slider,
            "rate_slider",
            tr("Learning rate slider"),
            tr("Drag, and watch the whole path answer"),
        )
        self.fastest.setToolTip(tr("The rate at which this problem converges in the fewest updates"))
        self.limit.setToolTip(tr("Above this rate every step overshoots further than the last"))
        self.slider.sliderPressed.connect(workspace.begin_drag)
        self.slider.sliderReleased.connect(workspace.end_drag)
        self.slider.moved.connect(self._moved)
        self.setLayout(column(self.slider, row(None, self.fastest, self.limit, spacing=12), spacing=0))

    def refresh(self, trajectory: Trajectory, theme: Theme) -> None:
        facts = trajectory.bowl, trajectory.run, trajectory.counter
        fastest, limit = fastest_rate(*facts), stability_limit(*facts)
        rate = self.workspace.run.learning_rate or trajectory.rate
        if trajectory.safe_rate and rate and not self.slider.isSliderDown():
            top = math.log10(max(limit or 2 / trajectory.bowl.curvatures[0], 10 * trajectory.safe_rate)) + 0.5
            self.span = Span.of([top, math.log10(trajectory.safe_rate) - 2.5, math.log10(rate)])
        if self.workspace.display.hide_answers:
            fastest = limit = None
        known = [
            (fastest, self.fastest, N_("fastest {rate}"), theme.good),
            (limit, self.limit, N_("limit {rate}"), theme.bad),
        ]
        for value, caption, word, _ in known:
            # Rounded down, so that typing what is shown never diverges.
            caption.setText(tr(word, rate=number(value and rounded_down(value, 4))))
            caption.setVisible(value is not None)
        marks = [(self._share(value), colour) for value, _, _, colour in known if value]
        self.slider.show_share(self._share(rate) if rate else 0.5, marks)

    def _share(self, rate: float) -> float:
        return (math.log10(rate) - self.span.low) / self.span.size

    def _moved(self, share: float) -> None:
        self.workspace.set_run(learning_rate=float(f"{10 ** self.span.at(share):.3g}"))
