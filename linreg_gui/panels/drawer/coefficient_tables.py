"""The optimum's table of coefficients. It is cut in two, one half under the other, to leave the plots their room."""

from linreg_core.base.translation import tr
from linreg_core.output.figure_table import Values, in_groups, parameter_names, spelt_lines, term_columns
from linreg_gui.widgets.basic import label
from linreg_gui.widgets.grid import Grid, TextModel
from linreg_gui.widgets.theme import TEXT_PIXELS, Theme

COLUMNS_IN_HALF, DIGITS = 4, 4
LONGEST_NAME = 23
TEXT = 0.85
ALWAYS_SHOWN = 4  # rows


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


class CoefficientTables:
    def __init__(self) -> None:
        self.heading, self.remark = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.tests = Grid("coefficient_tests", tr("Coefficients and their tests"))
        self.intervals = Grid("coefficient_intervals", tr("Intervals of the coefficients"))
        self.tests.setToolTip(
            tr("<p>p is the chance of an estimate this far from 0 if the term had no effect</p>")
        )
        self.intervals.setToolTip(
            tr(
                "<p>Robust SE holds even if the errors' spread varies (HC3). "
                "VIF is how many times the other terms inflate the coefficient's variance</p>"
            )
        )
        for grid, other in ((self.tests, self.intervals), (self.intervals, self.tests)):
            grid.verticalScrollBar().valueChanged.connect(other.verticalScrollBar().setValue)
        self.parts = self.heading, self.tests, self.intervals, self.remark
        self.width_needed = 0

    def set_theme(self, theme: Theme) -> None:
        for grid in (self.tests, self.intervals):
            grid.setStyleSheet(f"QTableView, QHeaderView {{ font-size: {theme.px(TEXT * TEXT_PIXELS)}px; }}")
            grid.ensurePolished()

    def show_values(self, values: Values, heading: str) -> None:
        names, columns = list(map(shortened, parameter_names(values))), term_columns(values)
        halves = {self.tests: columns[:COLUMNS_IN_HALF], self.intervals: columns[COLUMNS_IN_HALF:]}
        self.intervals.setVisible(bool(halves[self.intervals]))
        halves = {grid: half for grid, half in halves.items() if half}
        for grid, half in halves.items():
            cells = [[figure.spell(value, DIGITS) for value in found] for _, figure, found in half]
            rows = list(zip(names, zip(*cells, strict=True), strict=True))
            scrolled = grid.verticalScrollBar().value()
            grid.show_model(TextModel([title for title, _, _ in half], rows))
            self._tighten(grid)
            grid.verticalScrollBar().setValue(scrolled)
        self.width_needed = max(grid.sizeHint().width() for grid in halves)
        if len(names) <= ALWAYS_SHOWN:
            self.width_needed -= self.tests.verticalScrollBar().sizeHint().width()
        self.heading.setText(heading)
        overall = [f"{name} = {text}" for name, text in spelt_lines(values, in_groups("model"), DIGITS)]
        self.remark.setText(values["why_no_inference"] or "   ".join(overall))

    def _tighten(self, grid: Grid) -> None:
        """No wider than its text, and no taller than its rows."""
        model, metrics = grid.shown, grid.fontMetrics()
        for index, title in enumerate(model.columns):
            widest = max(metrics.horizontalAdvance(cells[index]) for _, cells in model.rows)
            padded = (
                widest + 0.65 * metrics.height(),
                metrics.horizontalAdvance(title) + metrics.height(),
            )
            grid.setColumnWidth(index, round(max(padded)))
        around = grid.horizontalHeader().sizeHint().height() + 2 * grid.frameWidth()
        row = grid.verticalHeader().defaultSectionSize()
        grid.setMinimumHeight(around + row * min(len(model.rows), ALWAYS_SHOWN))
        grid.setMaximumHeight(around + row * len(model.rows))
