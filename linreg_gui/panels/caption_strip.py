"""The words under the views: a scene's caption, or the phase of a slow-motion step."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from linreg_core.base.translation import tr
from linreg_core.playhead.frame import Frame
from linreg_core.playhead.phases import phase_caption
from linreg_gui.panels.status_strip import status_sentence
from linreg_gui.state.scenes import Scenes
from linreg_gui.widgets.basic import action_button, column, label, row


class CaptionStrip(QFrame):
    def __init__(self, scenes: Scenes, actions: dict[str, QAction]) -> None:
        super().__init__()
        self.scenes = scenes
        self.setProperty("role", "paper")
        self.caption, self.phase, self.place = (
            label("", "caption", True),
            label("", "phase", True),
            label(role="muted"),
        )
        for text in (self.caption, self.phase):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.pager = QWidget()
        self.pager.setLayout(
            row(action_button(actions["previous"]), self.place, action_button(actions["next"]))
        )
        layout = row(column(self.phase, self.caption, spacing=2), self.pager, spacing=14)
        layout.setStretch(0, 1)
        layout.setContentsMargins(18, 4, 12, 8)
        self.setLayout(layout)
        self.hide()

    def refresh(self, frame: Frame | None, presenting: bool) -> None:
        if frame is None:
            return
        scenes, slow = self.scenes.all, frame.display.slow_motion
        caption = (
            scenes[self.scenes.index].caption
            if scenes
            else status_sentence(frame)
            if presenting and not slow
            else ""
        )
        waiting = tr("Slow motion: press Space to play, or → for one phase.")
        phase = (
            phase_caption(frame.step, frame.phase)
            if frame.step and frame.phase is not None
            else waiting * slow
        )
        for text, words in ((self.caption, caption), (self.phase, phase)):
            text.setText(words)
            text.setVisible(bool(words))
        self.place.setText(f"{self.scenes.index + 1} / {len(scenes)}")
        self.pager.setVisible(bool(scenes))
        self.setVisible(bool(caption or phase or scenes))
