"""Other samples of the data, and the recipe of synthetic data."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from linreg_core.analyses.resampling_analysis import resample_count, resamples_in
from linreg_core.base.numerals import number
from linreg_core.base.settings import settings_of
from linreg_core.base.translation import tr, trn
from linreg_core.errors import InputError
from linreg_core.files.synthetic_work import remade, synthetic_document
from linreg_core.playhead.frame import Frame
from linreg_core.setup.display import Display
from linreg_core.statistics.resampling import check_resamples, most_resamples, truth_of
from linreg_core.tables.truth import CURVES, LETTERS, Truth
from linreg_gui.state.open_save import Files
from linreg_gui.widgets.basic import button, column, label, row
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.fields import Form
from linreg_gui.widgets.theme import Theme

MANY = 200
TICK = 50  # milliseconds
MOST_SLOPES = 6


class SamplingPanel(QScrollArea):
    def __init__(self, files: Files) -> None:
        super().__init__()
        self.files, self.workspace = files, files.workspace
        self._truth = Truth()  # the open table's, or else the one to make
        self._goal = 0
        self._timer = QTimer(self, interval=TICK)
        self._timer.timeout.connect(self._build_up)
        self.workspace.worker.cancelled.connect(self._cancelled)
        self.workspace.opened.connect(self._timer.stop)

        self.method, self.figures = label(role="muted", wrap=True), label(wrap=True)
        self.figures.setObjectName("resampled_figures")
        self.clear = button(tr("Clear"), "clear_samples", self._clear)
        buttons = row(
            button(tr("Draw one"), "draw_one", lambda: self._draw(1), tr("Fit one more sample")),
            button(tr("Draw {count}", count=MANY), "draw_many", lambda: self._draw(MANY)),
            self.clear,
        )
        self.form, self.formula = Form(Truth, *settings_of(Truth)), label(role="muted", wrap=True)
        self.form.edited.connect(self._edit)
        self.form.refused.connect(self.workspace.refuse)
        self.make = button(
            tr("Make synthetic data"),
            "make_synthetic",
            self._make,
            tr("It takes the place of the open table"),
        )
        self.tools, body = QWidget(), QWidget()
        self.tools.setLayout(
            column(label(tr("Synthetic data"), "heading"), self.formula, self.form, self.make)
        )
        self.tools.setContentsMargins(0, 14, 0, 0)
        heading = label(tr("Other samples"), "heading")
        body.setLayout(column(heading, self.method, buttons, self.figures, self.tools, None, margin=10))
        self.setWidget(body)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)

    def refresh(self, frame: Frame, theme: Theme) -> None:
        self._truth = self._open_truth() or self._truth
        self._show_truth()
        self.method.setText(
            tr("Each has the same x, with fresh noise about the true curve.")
            if truth_of(frame.data)
            else tr("Each is a bootstrap: the training rows, picked with replacement.")
        )
        self.clear.setEnabled(frame.display.resampled)
        self.figures.setText("\n".join(_figures(frame)))

    def _open_truth(self) -> Truth | None:
        return self.workspace.document.table.truth if self.workspace.document else None

    def _show_truth(self) -> None:
        truth = self._truth
        self.form.show_values(truth, lambda name: settings_of(Truth)[name].applies(truth))
        formula = CURVES[truth.curve].formula.format(**dict(zip(LETTERS, LETTERS, strict=True)))
        self.formula.setText(tr("y = {formula} + noise", formula=formula))
        self.make.setVisible(not self._open_truth())

    def _edit(self, name: str, value: Any) -> None:
        try:
            truth = (
                self._truth.with_curve(value) if name == "curve" else replace(self._truth, **{name: value})
            )
        except InputError as error:
            self.workspace.refuse(error)
            return
        if self._open_truth() not in (None, truth):
            self.workspace.revise_table(lambda document: remade(document, truth))
        self._truth = truth
        self._show_truth()

    def _make(self) -> None:
        truth = self._truth
        self.files.replace_with(lambda _: synthetic_document(truth, Display(panel="sampling")))

    def _draw(self, more: int) -> None:
        display, frame = self.workspace.display, self.files.playback.frame
        assert frame is not None
        try:
            check_resamples(frame.bowl, resample_count(display) + 1)
        except InputError as error:
            self.workspace.refuse(error)
            return
        if not {"fit", "contour"} & set(display.shown_views):
            self.workspace.set_display(display.toggling("fit") if "fit" not in display.views else display)
            self.workspace.show(maximized=None)
        self._goal = min(resample_count(display) + more, most_resamples(frame.bowl))
        self._show_more()

    @contained
    def _build_up(self) -> None:
        if not self.workspace.display.resampled:
            self._timer.stop()
        elif not self.workspace.worker.busy_with("resampling"):
            self._show_more()

    def _show_more(self) -> None:
        """One at a time at first, then ever faster."""
        count = resample_count(self.workspace.display)
        count = min(count + 1 + count // 15, self._goal)
        self.workspace.show(resampled=True, resamples=count)
        self._timer.start() if count < self._goal else self._timer.stop()

    def _clear(self) -> None:
        self.workspace.show(resampled=False, resamples=0)

    def _cancelled(self, kind: str) -> None:
        """The count goes back to what the views show."""
        if kind == "resampling" and (frame := self.files.playback.frame):
            self._timer.stop()
            count = len(found.thetas) if (found := resamples_in(frame)) else 0
            self.workspace.show(resampled=bool(count), resamples=count)


def _figures(frame: Frame) -> list[str]:
    if not (found := resamples_in(frame)):
        return []
    count, data = len(found.thetas), frame.data
    lines = [trn("The optimum on {count:,} sample.", "The optimum on {count:,} samples.", count)]
    if count < 2:
        return lines
    lines.append(tr("Averaged over the training rows:"))
    if found.bias_squared is not None and (truth := truth_of(data)):
        lines += [
            tr("Bias²: {value}", value=number(found.bias_squared)),
            tr("Variance: {value}", value=number(found.variance)),
            tr("Noise σ²: {value}", value=number(truth.noise**2)),
            tr(
                "Expected new error: {value}",
                value=number(found.bias_squared + found.variance + truth.noise**2),
            ),
        ]
    else:
        lines.append(tr("Variance of the fit: {value}", value=number(found.variance)))
        if 0 < len(data.terms) <= MOST_SLOPES:
            lines.append(tr("Standard errors, in the data's units:"))
            lines += [
                f"{term.typeset}: {number(each)}"
                for term, each in zip(data.terms, found.deviations, strict=True)
            ]
    return lines
