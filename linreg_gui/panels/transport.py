"""Play, step, scrub and speed."""

from fractions import Fraction

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from linreg_core.base.numerals import number
from linreg_core.base.settings import Setting
from linreg_core.base.translation import N_, tr
from linreg_gui.state.playback import Playback
from linreg_gui.widgets.basic import action_button, label, named, row, tool_button
from linreg_gui.widgets.faults import contained
from linreg_gui.widgets.fields import NumberBox
from linreg_gui.widgets.icons import icon
from linreg_gui.widgets.slider import STEPS, Slider
from linreg_gui.widgets.theme import Theme

UPDATE = Setting(
    N_("The update"), N_("Go to this update of the selected run"), int, low=0, high=10**15, steps=1
)


class Transport(QFrame):
    def __init__(self, playback: Playback, actions: dict[str, QAction]) -> None:
        super().__init__()
        self.playback, self._actions = playback, actions
        self._look: object = None
        self._counted: object = None
        self.setProperty("role", "bar")
        names = ("to_start", "step_back", "play", "step_forward", "to_end")
        self.buttons = {
            name: action_button(actions[name], "primary" if name == "play" else "flat") for name in names
        }

        self.timeline, self.speed = Slider(), Slider()
        named(self.timeline, "timeline", tr("Timeline"), tr("Drag to move through the run"))
        self.timeline.moved.connect(lambda share: playback.seek_share(Fraction(round(share * STEPS), STEPS)))
        named(
            self.speed, "speed", tr("Speed"), tr("From one update in two seconds to the whole run in three")
        )
        self.speed.moved.connect(playback.set_speed)
        tip = tr("Start slowly, for the first big steps, then gather pace")
        self.auto = tool_button(tr("Auto"), "auto_speed", tr("Automatic speed"), tip)
        self.auto.setCheckable(True)
        self.auto.clicked.connect(lambda auto: playback.set_speed(None if auto else playback.speed_share()))

        self.update_box = NumberBox(UPDATE)
        named(self.update_box, "update", tr("Go to update"), tr(UPDATE.help))
        self.update_box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.update_box.lineEdit().setAutoFillBackground(True)  # a new number repaints nothing behind it
        self.update_box.edited.connect(playback.go_to_update)
        self.update_box.refused.connect(playback.workspace.refuse)
        self.total, self.rate = label(role="muted"), label(role="muted")
        for fixed in (self.speed, self.update_box):
            fixed.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._counter = label(tr("Update")), self.update_box, self.total
        counter = row(*self._counter)
        self.pace = QWidget()
        self.pace.setLayout(row(label(tr("Speed")), self.speed, self.rate, self.auto, spacing=4))
        layout = row(row(*self.buttons.values(), spacing=2), self.timeline, counter, self.pace, spacing=14)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # never widens the window
        layout.setContentsMargins(10, 5, 10, 5)
        self.setLayout(layout)

    def refresh(self, theme: Theme) -> None:
        playback, frame = self.playback, self.playback.frame
        if (theme, playback.playing) != self._look:
            self._look = theme, playback.playing
            self._dress(theme)
        self.auto.setChecked(playback.chosen_speed is None)
        self.speed.show_share(round(playback.speed_share(), 2))  # it is too short to show more
        speed = playback.speed
        unit, size = ("M", 1e6) if speed >= 1e6 else ("k", 1e3) if speed >= 1e3 else ("", 1)
        self.rate.setText(f"{number(speed / size, 2)}{unit}/s")
        if frame:
            self.timeline.show_share(float(frame.playhead) / float(frame.end) if frame.end else 0)
            self.update_box.show_value(frame.selected.update)
        if frame and (counted := (frame.selected.trajectory, frame.answers)) != self._counted:
            self._counted = counted
            for part in self._counter:
                part.setVisible(frame.selected.run.descends)
            self.total.setText(
                tr("of {updates:,}", updates=frame.selected.trajectory.updates) * frame.answers
            )

    @contained
    def resizeEvent(self, event: QResizeEvent) -> None:
        """The speed is the first to go, and its keys still work."""
        self.pace.setVisible(self.width() > 44 * self.fontMetrics().height())

    def _dress(self, theme: Theme) -> None:
        # Fixed sizes, so that changing numbers never lay the window out again.
        self.rate.setFixedSize(round(theme.metrics().horizontalAdvance("000k/s")) + 2, theme.px(20))
        for name, each in self.buttons.items():
            shape = "pause" if name == "play" and self.playback.playing else name
            self._actions[name].setIcon(icon(shape, theme.paper if name == "play" else theme.ink))
            each.setIconSize(QSize(theme.px(34 if name == "play" else 22), theme.px(22)))
