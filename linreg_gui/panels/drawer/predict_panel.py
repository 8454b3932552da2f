"""Predictions from typed values, from each run's end, with the playhead's beside it."""

import math

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFormLayout, QGridLayout, QLabel, QScrollArea, QWidget

from linreg_core.analyses.inference_analysis import reason_in
from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number, typed
from linreg_core.base.settings import Setting
from linreg_core.base.translation import tr
from linreg_core.model.dataset import Dataset
from linreg_core.model.prediction import extrapolation_note, parse_value, point_for
from linreg_core.playhead.frame import Frame
from linreg_core.statistics.inference import Inference
from linreg_core.tables.notations import TICKS_IN_ONE
from linreg_core.tables.table import Column
from linreg_gui.panels.drawer.drawer import USUAL_WIDTH
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import action_button, column, label
from linreg_gui.widgets.fields import Choice, Form, NumberBox
from linreg_gui.widgets.theme import Theme

NOTATION_STEPS = {"quarter": 0.25, "clock": 1 / 60, "short clock": 1 / 60}


class ValueBox(NumberBox):
    """A feature's value, a date or a time."""

    def __init__(self, feature: Column, low: float, high: float) -> None:
        step = 10.0 ** math.floor(math.log10(high - low) - 0.5) if high > low else 1.0
        whole = feature.kind == "date" or (low.is_integer() and high.is_integer() and high > low)
        step = NOTATION_STEPS.get(feature.notation) or (max(step, 1.0) if whole else step)
        super().__init__(Setting(feature.name, "", float, steps=step))
        self.feature = feature

    def parse(self, text: str) -> float:
        return parse_value(self.feature, (), text)

    def spell(self, value: float | None) -> str:
        is_plain = self.feature.kind == "number" and self.feature.notation == "decimal"
        return typed(value) if value is None or is_plain else self.feature.spell(value)


class PredictPanel(QScrollArea):
    def __init__(self, workspace: Workspace, actions: dict[str, QAction]) -> None:
        super().__init__(widgetResizable=True)
        self.workspace = workspace
        self._built_for: object = None
        self._point: list[str] = []
        self.inputs, self.answers = Form(), QGridLayout()
        self._cells: list[list[QLabel]] = []
        self.heading, self.warning = label(role="heading", wrap=True), label(role="warning", wrap=True)
        self.intervals_heading, self.intervals = label(role="heading", wrap=True), label(wrap=True)
        self._frame: Frame | None = None
        self._asked_about: object = None
        self._inference: Inference | None = None
        self.tools = action_button(actions["predict_file"])
        content = QWidget()
        hint = label(tr("Values in the data's own units"), "muted")
        self._layout = column(
            hint,
            self.inputs,
            self.heading,
            self.answers,
            self.warning,
            self.intervals_heading,
            self.intervals,
            self.tools,
            None,
            spacing=10,
            margin=10,
        )
        content.setLayout(self._layout)
        self.setWidget(content)
        self.setFrameShape(self.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def refresh(self, frame: Frame, theme: Theme) -> None:
        data = frame.data
        if (data.features, data.levels) != self._built_for:
            self._built_for = data.features, data.levels
            self._build(data)
        if frame.point is None:
            return
        self._point = [
            feature.spell(values[0]) for feature, values in zip(data.features, frame.point, strict=True)
        ]
        for field, values in zip(self.inputs.fields.values(), frame.point, strict=True):
            field.show_value(float(values[0]))  # type: ignore[arg-type]
        self.heading.setText(tr("Predicted {target}", target=data.target.label))
        rows = [("", tr("At the end"), tr("At the playhead"))]
        for each in frame.runs:
            fits = each.trajectory.final, each.fit
            point = point_for(each.data, data, frame.point)
            final, now = (
                "–" if point is None else _answer(each.data, each.data.predict(fit.line, point, 1))
                for fit in fits
            )
            rows.append((each.label, final, now))
        self._show_answers(rows)
        self.warning.setText(extrapolation_note(data, frame.point) or "")
        self.warning.setVisible(bool(self.warning.text()))
        self._frame, bowl = frame, frame.bowl
        if bowl is not self._asked_about and not reason_in(frame):
            self._asked_about = bowl
            self.workspace.worker.submit(
                "intervals", lambda _: Inference(bowl.problem, bowl.best), self._keep
            )
        self._show_intervals()

    def width_needed(self, theme: Theme) -> int:
        return max(theme.px(USUAL_WIDTH), self._layout.minimumSize().width())

    def _keep(self, inference: Inference) -> None:
        self._inference = inference
        self._show_intervals()

    def _show_intervals(self) -> None:
        frame, inference = self._frame, self._inference
        assert frame is not None and frame.point is not None
        self.intervals_heading.setText(
            tr("95% intervals at the optimum of {run}", run=frame.selected.label)
            if len(frame.runs) > 1
            else tr("95% intervals at the optimum")
        )
        if reason := reason_in(frame):
            self.intervals.setText(reason.sentence)
        elif inference is None or inference.data is not frame.data:
            self.intervals.setText("\n")
        else:
            bands = [band[0] for band in inference.bands(frame.point, 1)]
            mean, new = ([_spelt(frame.data.target, end) for end in band] for band in bands)
            lines = (
                tr("One new row: {low} to {high}", low=new[0], high=new[1]),
                *_in_own_units(frame.data, bands[1]),
                tr("The mean of such rows: {low} to {high}", low=mean[0], high=mean[1]),
            )
            self.intervals.setText("\n".join(lines))

    def _show_answers(self, rows: list[tuple[str, str, str]]) -> None:
        while len(self._cells) < len(rows):
            roles = ("field", "caption", "muted") if self._cells else ("muted",) * 3
            self._cells.append([label(role=role, wrap=not place) for place, role in enumerate(roles)])
            for place, cell in enumerate(self._cells[-1]):
                self.answers.addWidget(cell, len(self._cells) - 1, place)
        for index, cells in enumerate(self._cells):
            for place, cell in enumerate(cells):
                cell.setText(rows[index][place] if index < len(rows) else "")
                cell.setVisible(index < len(rows))

    def _build(self, data: Dataset) -> None:
        form = Form()
        form.rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        for index, (feature, levels, (low, high)) in enumerate(
            zip(data.features, data.levels, data.feature_ranges, strict=True)
        ):
            field = (
                Choice((level, feature.levels[level]) for level in levels)
                if levels
                else ValueBox(feature, float(low), float(high))
            )
            form.add(f"value_{index}", feature.label[:40], field)
        form.edited.connect(lambda name, value: self._enter(data, int(name.removeprefix("value_")), value))
        form.refused.connect(self.workspace.refuse)
        self._layout.replaceWidget(self.inputs, form)
        self.inputs.setParent(None)
        self.inputs = form

    def _enter(self, data: Dataset, index: int, value: float) -> None:
        self._point[index] = data.features[index].spell(value)
        self.workspace.show(point=tuple(self._point))


def _answer(data: Dataset, values: Floats) -> str:
    """With a transformed target, in its column's own units too."""
    text = _spelt(data.target, values[0])
    if data.has_own_units and (own := data.in_own_units(values)) is not None:
        return f"{text}\n{data.own_target.name} = {_spelt(data.own_target, own[0])}"
    return text


def _in_own_units(data: Dataset, ends: Floats) -> list[str]:
    """A new row's interval survives undoing a transform, but the mean's does not. Nor does one across a pole."""
    own = data.in_own_units(np.linspace(ends[0], ends[1], 9)) if data.has_own_units else None
    if own is None or not ((np.diff(own) > 0).all() or (np.diff(own) < 0).all()):
        return []
    low, high = (_spelt(data.own_target, end) for end in (own.min(), own.max()))
    return [tr("That row's {column}: {low} to {high}", column=data.own_target.name, low=low, high=high)]


def _spelt(target: Column, value: float) -> str:
    is_date = target.kind == "date" and abs(value) < 1e6
    if is_date or (target.notation in TICKS_IN_ONE and abs(value) < 1e5):
        ticks = 1 if is_date else TICKS_IN_ONE[target.notation]
        return target.spell(round(value * ticks) / ticks)
    return number(value, 5)
