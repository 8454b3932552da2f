"""Each row's residual against its leverage, with contours of Cook's distance, which combines the two."""

import numpy as np

from linreg_core.analyses.inference_analysis import arrived
from linreg_core.analyses.influence_analysis import Scatter
from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number
from linreg_core.base.translation import tr, trn
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.spans import Span
from linreg_core.statistics.influence import residual_at_distance
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.geometry import inside
from linreg_gui.views.base.diagnostic_plot import DiagnosticPlot
from linreg_gui.views.base.plot import Plot

# The customary 1 and 0.5, then smaller ones for a table in which no row comes near those.
DISTANCES = (1, *(digit / 10**power for power in range(1, 12) for digit in (5, 1)))
CONTOURS = 2


class LeveragePlot(DiagnosticPlot):
    @property
    def scatter(self) -> Scatter | None:
        found = arrived(self.frame, "influence", of_rows=True)
        return found and found.leverage

    def titles(self) -> tuple[str, str]:
        return tr("leverage"), tr("standardised residual")

    def spans_for(self, scatter: Scatter) -> tuple[Span, Span]:
        """With room for the name of a row at the edge."""
        return Span(0, 1.12 * float(scatter.x.max())), Span.of(scatter.y, [-2, 2]).padded(0.2)

    def key_to_guides(self) -> list[str]:
        found, key = arrived(self.frame, "influence", of_rows=True), [tr("╌╌ Cook's distance")]
        if found:  # its label in the plot may find no room
            worst = found.leverage.source[found.leverage.named[0]]
            key.append(tr("most influential: row {number}", number=int(worst) + 1))
        if found and found.alone:
            key.append(trn("{count:,} row sets its own fit", "{count:,} rows set their own fit", found.alone))
        return key

    def contours(self) -> list[tuple[float, Floats]]:
        """The largest distances that come well into view, each above zero and below it, in pixels."""
        span, found = self.plane.x.span, []
        leverages = np.clip(np.linspace(span.low, span.high, 120), 1e-15, 1)
        for distance in DISTANCES:
            heights = residual_at_distance(distance, leverages, self.frame.bowl.problem.size)
            curves = [self.plane.pixels(leverages, sign * heights) for sign in (1, -1)]
            if max(inside(curve, self.plane.area).mean() for curve in curves) > 0.15:
                found += [(distance, curve) for curve in curves]
            if len(found) == 2 * CONTOURS:
                break
        return found

    def draw_guides(self, canvas: Canvas) -> None:
        self.draw_line(canvas, 0, self.theme.muted)
        for _, curve in self.contours():
            canvas.curve(curve, self.theme.muted, 1.1, (5 * self.theme.scale, 4 * self.theme.scale))

    def label_guides(self, canvas: Canvas) -> None:
        for distance, curve in self.contours():
            places = curve[inside(curve, canvas.area)][::-4]
            canvas.label(number(distance), places, self.theme.muted, 5, 0.8, reaches=(0,))


def plots_for(frame: Frame) -> list[type[Plot]]:
    return [LeveragePlot]
