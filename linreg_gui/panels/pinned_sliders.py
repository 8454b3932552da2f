"""The settings that a scene has pinned, each as a slider large enough for the back row."""

from typing import Any

from PySide6.QtWidgets import QSizePolicy, QWidget

from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.sliders import pinnable, slider_values, spelt, value_of, with_value
from linreg_gui.state.scenes import Scenes
from linreg_gui.state.workspace import Workspace
from linreg_gui.widgets.basic import label, named, row
from linreg_gui.widgets.slider import STEPS, Slider


class PinnedSlider(QWidget):
    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__()
        self.workspace, self.name = workspace, name
        self.values: list[Any] = []
        self._place: object = None
        self.text, self.slider = label(role="caption"), Slider()
        self.slider.setProperty("role", "large")
        named(self.slider, f"pinned_{name}", tr(pinnable()[name].label), tr(pinnable()[name].help))
        self.slider.sliderPressed.connect(workspace.begin_drag)
        self.slider.sliderReleased.connect(workspace.end_drag)
        self.slider.moved.connect(self._moved)
        self.setLayout(row(self.text, self.slider, spacing=12))

    def refresh(self, frame: Frame) -> None:
        """Its values stay as they are within a scene, for as long as they hold the present one."""
        run_id = frame.selected.run.id
        now = value_of(self.name, frame.outcome, run_id)
        document = self.workspace.document
        place = run_id, document and (document.table, document.shown)
        if (now not in self.values or place != self._place) and not self.slider.isSliderDown():
            self._place, self.values = place, slider_values(self.name, frame.outcome, run_id)
            self.slider.setSingleStep(STEPS // max(len(self.values) - 1, 1))
        self.text.setText(spelt(self.name, now))
        if not self.slider.isSliderDown():  # a fixed size, so that a drag never lays the window out again
            metrics = self.text.fontMetrics()
            widest = max(metrics.horizontalAdvance(spelt(self.name, each)) for each in (now, *self.values))
            self.text.setFixedSize(widest + 4, metrics.height() + 4)
        if now in self.values:
            self.slider.show_share(self.values.index(now) / max(len(self.values) - 1, 1))

    def _moved(self, share: float) -> None:
        if self.values:
            value, run_id = self.values[round(share * (len(self.values) - 1))], self.workspace.run.id
            self.workspace.change(lambda experiment: with_value(experiment, run_id, self.name, value))


class PinnedSliders(QWidget):
    def __init__(self, scenes: Scenes) -> None:
        super().__init__()
        self.workspace = scenes.workspace
        self.sliders: dict[str, PinnedSlider] = {}
        self._row, self._shown = row(spacing=28), object()
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refresh(self, frame: Frame) -> None:
        if (shown := (frame.outcome, frame.display, self.font())) == self._shown:
            return
        self._shown, names = shown, [name for name in frame.display.pinned if name in pinnable()]
        for name in self.sliders.keys() - set(names):
            self.sliders.pop(name).setParent(None)
        for name in names:
            if name not in self.sliders:
                self.sliders[name] = PinnedSlider(self.workspace, name)
                self._row.addWidget(self.sliders[name])
            self.sliders[name].ensurePolished()
            self.sliders[name].refresh(frame)
        self.setVisible(bool(names))
