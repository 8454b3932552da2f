"""The optimum's residuals, sorted, against where a normal distribution would put them."""

from linreg_core.analyses.inference_analysis import arrived
from linreg_core.analyses.influence_analysis import Scatter
from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.spans import Span
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.views.base.diagnostic_plot import DiagnosticPlot
from linreg_gui.views.base.plot import Plot


class QQPlot(DiagnosticPlot):
    @property
    def scatter(self) -> Scatter | None:
        found = arrived(self.frame, "influence", of_rows=True)
        return found and found.qq

    def titles(self) -> tuple[str, str]:
        return tr("normal quantile"), tr("standardised residual")

    def spans_for(self, scatter: Scatter) -> tuple[Span, Span]:
        return Span.of(scatter.x).padded(0.08), Span.of(scatter.y, scatter.x).padded(0.08)

    def key_to_guides(self) -> list[str]:
        return [tr("normal errors follow the line")]

    def draw_guides(self, canvas: Canvas) -> None:
        self.draw_line(canvas, 1, self.theme.muted)


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [QQPlot]
