"""A panel for each term, with the other terms taken out of it and of the target. The slope is its coefficient."""

from linreg_core.analyses.inference_analysis import arrived, reason_in
from linreg_core.analyses.influence_analysis import Scatter
from linreg_core.base.numerals import number
from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.spans import Span
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.views.base.diagnostic_plot import DiagnosticPlot
from linreg_gui.views.base.plot import Plot


class AddedPlot(DiagnosticPlot):
    needs_residuals = False

    @property
    def scatter(self) -> Scatter | None:
        found = arrived(self.frame, "added")
        return found.panels[self.index] if found and self.index < len(found.panels) else None

    @property
    def slope(self) -> float:
        return float(arrived(self.frame, "added").slopes[self.index])

    def excuse(self) -> str:
        return super().excuse() if self.frame.data.terms else tr("Choose a feature to see what it adds.")

    def titles(self) -> tuple[str, str]:
        data = self.frame.data
        term = tr("term") if self.excuse() else data.terms[self.index].typeset
        return tr("{name} | others", name=term), tr("{name} | others", name=data.target.name)

    def spans_for(self, scatter: Scatter) -> tuple[Span, Span]:
        return Span.of(scatter.x).padded(0.08), Span.of(scatter.y).padded(0.1)

    def key_to_guides(self) -> list[str]:
        return [tr("both axes: what the other terms leave unexplained")]

    def draw_guides(self, canvas: Canvas) -> None:
        self.draw_line(canvas, self.slope, self.theme.ink)

    def label_guides(self, canvas: Canvas) -> None:
        self.draw_line(canvas, self.slope, self.theme.ink)  # again, or a crowd would bury it
        canvas.note(tr("slope {value}", value=number(self.slope)), self.theme.ink)


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [AddedPlot] * (1 if reason_in(frame) else max(len(frame.data.terms), 1))
