"""A fit in the data's own units, with θ and how it becomes that: as lines of text, or as a small table if long."""

from itertools import accumulate

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from linreg_core.base.numerals import equation_parts, number, subscript
from linreg_core.base.translation import tr
from linreg_core.cost.fitted_line import Fit
from linreg_core.explain.symbols import symbol
from linreg_core.playhead.frame import Frame
from linreg_core.setup.expressions import inverse, written
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.primitives import RIGHT
from linreg_gui.drawing.wrapping import fitted_number
from linreg_gui.widgets.theme import Theme

HEADLINE, LINE, TABLE_ROW = 24, 18, 15  # heights
SMALL, TABLE_TEXT = 0.92, 0.88
MOST_TERMS = 30


class Equation:
    def __init__(self, frame: Frame) -> None:
        self.frame, self.problem, self.fit = frame, frame.bowl.problem, frame.selected.fit
        self.colour_id, descends = frame.selected.run.id, frame.selected.run.descends
        self.names = [term.typeset for term in frame.data.terms[:MOST_TERMS]]
        # The exact solver's θ matters only where the axes of a view are θ.
        on_axes = descends or (frame.answers and frame.section is not None)
        self.scaled = on_axes and bool(self.names) and self.problem.scaling_method != "none"
        # Its line is kept free while the answers are hidden, so that the views hold still when they are shown.
        self.comparable = descends and len(frame.data.train) > 0
        self.compared = self.comparable and frame.answers
        self._slopes_of: dict[Fit, list[float]] = {}
        self.undone = frame.data.has_own_units and not frame.is_secret

    def parts(self, fit: Fit) -> list[str]:
        if self.frame.is_secret:
            return [f"{self.frame.data.target.name} = ?"]
        return equation_parts(self.frame.data.target.name, fit.intercept, self._slopes(fit), self.names)

    def lines(self, fit: Fit) -> list[str]:
        """The headline, then those under it."""
        lines = [" ".join(self.parts(fit)), *[self._scaled_form(fit)] * self.scaled]
        if self.undone:
            lines.insert(1, self._in_own_units(lines[0].removeprefix(f"{self.frame.data.target.name} = ")))
        return lines + [self._exact_line()] * self.compared

    def text_width(self, theme: Theme, size: float) -> float:
        """Judged by the exact equation, which holds still, with digits to spare for a descent."""
        spare = "0" * (2 + 3 * (len(self.names) + 1) // 2 * self.frame.selected.run.descends)
        lines = self.lines(self.frame.bowl.best) + [self._exact_line()] * (
            self.comparable and not self.compared
        )
        first, *rest = (line + spare for line in lines)
        widths = [
            theme.metrics(size, bold=True).horizontalAdvance(first),
            *map(theme.metrics(SMALL).horizontalAdvance, rest),
        ]
        return (
            max(widths) if len(self.frame.data.terms) <= MOST_TERMS or self.frame.is_secret else float("inf")
        )

    def height(self, theme: Theme, as_table: bool) -> int:
        return theme.px(
            TABLE_ROW * (2 + 2 * self.scaled + self.comparable + self.undone) + 2
            if as_table
            else HEADLINE + LINE * (self.scaled + self.comparable + self.undone)
        )

    def draw_text(self, canvas: Canvas, width: float, size: float) -> None:
        theme, (first, *rest) = canvas.theme, self.lines(self.fit)
        canvas.text(
            first, QRectF(0, 0, width, theme.px(HEADLINE)), theme.run_colour(self.colour_id), size, bold=True
        )
        for index, line in enumerate(rest):
            canvas.text(
                line, QRectF(0, theme.px(HEADLINE + index * LINE), width, theme.px(LINE)), theme.muted, SMALL
            )

    def draw_table(self, canvas: Canvas, width: float) -> None:
        """A column for each term that there is room for. Read downwards, θ becomes the coefficient."""
        theme, metrics = canvas.theme, canvas.theme.metrics(TABLE_TEXT, bold=True)
        width_of, pad, total = metrics.horizontalAdvance, theme.px(9), self.problem.size
        titles, main = self._row_titles(), 1 + 2 * self.scaled
        names = [tr("intercept")] * self.problem.intercept + self.names
        widths = [min(max(map(width_of, titles)), width / 3)]
        widths += [min(max(width_of(name), width_of("−0.00000")), theme.px(190)) + pad for name in names]
        edges, more = list(accumulate(widths)), width_of(tr("+ {count} more", count=total)) + pad
        count = (
            total
            if len(names) == total and edges[-1] <= width
            else sum(edge <= width - more for edge in edges[1:])
        )

        def box(row: int, left: float, across: float) -> QRectF:
            return QRectF(left, theme.px(row * TABLE_ROW), across, theme.px(TABLE_ROW))

        for row, (title, cells) in enumerate(
            zip(titles, [names, *self._cells(count, metrics, widths[1:], pad)], strict=True)
        ):
            colour = theme.run_colour(self.colour_id) if row == main else theme.muted if row else theme.ink
            canvas.text(title, box(row, 0, widths[0]), colour, TABLE_TEXT, bold=row == main)
            for cell, left, across in zip(cells[:count], edges, widths[1:], strict=False):
                canvas.text(
                    cell, box(row, left + pad / 2, across - pad / 2), colour, TABLE_TEXT, RIGHT, row == main
                )
        if self.undone:
            line = self._in_own_units(tr("the sum of these terms"))
            canvas.text(line, box(len(titles), 0, width), theme.muted, TABLE_TEXT)
        if count < total:
            canvas.text(
                tr("+ {count} more", count=total - count),
                box(0, edges[count], more),
                theme.muted,
                TABLE_TEXT,
                RIGHT,
            )

    def _exact_line(self) -> str:
        return tr("Exact: {equation}", equation=" ".join(self.parts(self.frame.bowl.best)))

    def _in_own_units(self, prediction: str) -> str:
        """Such as price = exp(2.1 + 0.3 × size)."""
        data = self.frame.data
        undoing = inverse(data.left, f"({prediction})") or ""
        text = written(undoing, "typeset").replace(f"(({prediction}))", f"({prediction})")
        return f"{data.own_target.name} = {text}"

    def _row_titles(self) -> list[str]:
        theta = tr("{parameter}, scaled", parameter="θ" if self.frame.display.notation == "theta" else "b, w")
        scaled = [theta, tr("undo the scaling")] * self.scaled
        return [
            tr("{target} from", target=self.frame.data.target.name),
            *scaled,
            tr("coefficient"),
            *[tr("exact")] * self.compared,
        ]

    def _cells(self, count: int, metrics: QFontMetricsF, widths: list[float], pad: float) -> list[list[str]]:
        def row(values: list[float], signs: list[str] | None = None) -> list[str]:
            return [
                sign + fitted_number(value, 4, metrics, width - pad / 2 - metrics.horizontalAdvance(sign))
                for value, width, sign in zip(values[:count], widths, signs or [""] * count, strict=False)
            ]

        def coefficients(fit: Fit) -> list[float]:
            return [*([] if fit.intercept is None else [fit.intercept]), *self._slopes(fit)]

        rows, fit = [], self.fit
        if self.scaled:
            shifts = [] if fit.intercept is None else [fit.intercept - fit.theta[0]]
            signs = ["− " if shift < 0 else "+ " for shift in shifts] + ["÷ "] * len(self.names)
            rows += [row(self._theta(fit)), row([*map(abs, shifts), *self.problem.scaling.scale], signs)]
        return [*rows, row(coefficients(fit)), *[row(coefficients(self.frame.bowl.best))] * self.compared]

    def _slopes(self, fit: Fit) -> list[float]:
        if fit not in self._slopes_of:
            self._slopes_of[fit] = self.problem.without_rounding(fit.slopes)[:MOST_TERMS].tolist()
        return self._slopes_of[fit]

    def _theta(self, fit: Fit) -> list[float]:
        weights = fit.theta[self.problem.first_weight :].tolist()
        return [
            *fit.theta[: self.problem.first_weight],
            *(weight * bool(slope) for weight, slope in zip(weights, self._slopes(fit), strict=False)),
        ]

    def _scaled_form(self, fit: Fit) -> str:
        """Such as θ₀ + θ₁x₁ = 29 + 11.728 × (Size − 1457.3) / 511.96."""
        problem, notation, theta = self.problem, self.frame.display.notation, self._theta(fit)
        symbols = [symbol(problem, index, notation) for index in range(len(theta))]
        inputs = [""] * problem.first_weight + [
            f"x{subscript(place)}" for place in range(1, len(self.names) + 1)
        ]
        scalings = zip(self.names, problem.scaling.shift, problem.scaling.scale, strict=False)
        left = " + ".join(map(str.__add__, symbols, inputs))
        parts = equation_parts(
            left,
            theta[0] if problem.intercept else None,
            theta[problem.first_weight :],
            [_scaled(*each) for each in scalings],
        )
        return " ".join(parts)


def _scaled(name: str, shift: float, scale: float) -> str:
    if shift:
        name = f"({name} {'−' if shift > 0 else '+'} {number(abs(shift), 15 if abs(shift) > 1e3 * scale else 5)})"
    return name if scale == 1 else f"{name} / {number(scale, 5)}"
