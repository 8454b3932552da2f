"""Under the views: a scene's question or caption, its large sliders, or the phase of a slow-motion step."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from linreg_core.base.translation import tr
from linreg_core.playhead.captions import escaped
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.phases import phase_caption
from linreg_gui.panels.pinned_sliders import PinnedSliders
from linreg_gui.panels.status_strip import status_sentence
from linreg_gui.state.scenes import Scenes
from linreg_gui.views.scene_words import Caption
from linreg_gui.widgets.basic import action_button, column, label, row
from linreg_gui.widgets.theme import Theme


class CaptionStrip(QFrame):
    def __init__(self, scenes: Scenes, actions: dict[str, QAction]) -> None:
        super().__init__()
        self.scenes = scenes
        self.setProperty("role", "paper")
        self.caption, self.phase, self.place = Caption(), label("", "phase", True), label(role="muted")
        self.phase.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.sliders, self.pager = PinnedSliders(scenes), QWidget()
        self.pager.setLayout(
            row(action_button(actions["previous"]), self.place, action_button(actions["next"]))
        )
        layout = row(column(self.sliders, self.phase, self.caption, spacing=2), self.pager, spacing=14)
        layout.setStretch(0, 1)
        layout.setContentsMargins(18, 3, 12, 5)
        self.setLayout(layout)
        self.hide()

    def refresh(self, frame: Frame | None, theme: Theme, presenting: bool) -> None:
        if frame is None:
            return
        scene, display = self.scenes.current, frame.display
        if scene:
            words = "" if scene.title else scene.words(display.hide_answers)
        else:
            telling = presenting and frame.answers and not display.slow_motion
            words = escaped(status_sentence(frame)) if telling else ""
        if frame.step and frame.phase is not None:
            phase = phase_caption(frame.step, frame.phase)
        else:
            phase = tr("Slow motion: press Space to play, or → for one phase.") * display.slow_motion
        self.caption.show_words(words, frame, theme)
        self.phase.setText(phase)
        self.phase.setVisible(bool(phase))
        self.sliders.refresh(frame)
        self.place.setText(f"{self.scenes.index + 1} / {len(self.scenes.all)}")
        self.pager.setVisible(scene is not None)
        self.setVisible(bool(words or phase or scene or display.pinned))
