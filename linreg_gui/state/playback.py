"""Moves the playhead, and asks the worker for the Frame there. It computes nothing itself."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from linreg_core.playhead.frame import Frame, frame_at
from linreg_core.playhead.phases import PHASES
from linreg_core.playhead.timeline import Timeline, acceleration
from linreg_core.setup.scene import Scene
from linreg_core.setup.view_list import TABS
from linreg_gui.state.arrivals import Arrivals
from linreg_gui.state.workspace import Workspace

SLOWEST = 0.5  # updates a second
SHORTEST_PLAY = 3.0  # seconds for a whole run
AUTO_PLAY = 12.0
AUTO_FIRST_SPEED = 2.5
GLIDE_BELOW = 30  # updates a second
PHASE_SECONDS = 1.6


class Playback(QObject):
    framed = Signal()
    changed = Signal()  # playing, or the speed

    def __init__(self, workspace: Workspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.frame: Frame | None = None
        self.playhead = Fraction(0)  # may lie past the end, so that it survives a visit to a shorter run
        self.playing = False
        self.turning = False  # to a scene whose first frame has not come, so that its words must wait
        self.chosen_speed: float | None = None  # 0 for slowest, 1 for fastest; None is automatic
        self._timeline: Timeline | None = None
        self._wanted: Callable[[Playback], None] | None = None  # a move to repeat once the runs are there
        self._placed = False  # by a scene, whose runs are still on their way
        self._at_end = False  # it stays there when a setting moves the end
        self._arrivals = Arrivals(workspace, self._request)
        self._last_tick = 0.0
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        workspace.opened.connect(self._opened)
        workspace.changed.connect(self._follow_workspace)

    @property
    def length(self) -> float:
        """The whole timeline, in the leading run's updates."""
        return self._timeline.length if self._timeline else 0.0

    @property
    def leader_updates(self) -> int:
        return self._timeline.leader.updates if self._timeline else 0

    @property
    def fastest(self) -> float:
        return max(self.length / SHORTEST_PLAY, 10.0)

    @property
    def speed(self) -> float:
        """Updates a second. The automatic speed starts slowly, for the first big steps, and gathers pace."""
        if self.workspace.display.slow_motion:
            return 1 / (PHASE_SECONDS * len(PHASES))
        if self.chosen_speed is not None:
            return float(SLOWEST * (self.fastest / SLOWEST) ** self.chosen_speed)
        done = (
            min(float(self.playhead) / float(self._timeline.update_length), self.length)
            if self._timeline
            else 0
        )
        growth = acceleration(self.length) / AUTO_PLAY
        return min(AUTO_FIRST_SPEED + growth * done, self.fastest)

    def scene(self, caption: str = "") -> Scene:
        playhead = min(self.playhead, self._timeline.end) if self._timeline else self.playhead
        return Scene(self.workspace.experiment, self.workspace.display, playhead, caption)

    def show_scene(self, scene: Scene) -> None:
        self.workspace.change(lambda _: scene.experiment)
        self.workspace.set_display(scene.display)
        self.playhead, self._placed = scene.playhead, self._computing()
        self._set_playing(scene.play)

    def open_tab(self, name: str) -> None:
        self.workspace.open_tab(name)
        if TABS[name].at_end:
            self.seek_end()

    def toggle(self) -> None:
        if not self.playing and self._timeline:
            if self._waiting():
                if not self._computing():
                    self.workspace.compute()
            elif self.playhead >= self._timeline.end:
                self.playhead = Fraction(0)
        self._set_playing(not self.playing)

    def set_speed(self, chosen: float | None) -> None:
        self.chosen_speed = None if chosen is None else min(max(chosen, 0.0), 1.0)
        self.changed.emit()

    def speed_share(self) -> float:
        return max(0.0, math.log(self.speed / SLOWEST) / math.log(self.fastest / SLOWEST))

    def seek(self, playhead: Fraction) -> None:
        if self._timeline:
            self.playhead = min(max(playhead, Fraction(0)), self._timeline.end)
            self._set_playing(False)

    def seek_share(self, share: Fraction) -> None:
        if self._timeline:
            self.seek(share * self._timeline.end)

    def seek_end(self) -> None:
        """The end of what is being computed, if that is not there yet."""
        self.seek_share(Fraction(1))
        self._wanted = Playback.seek_end if self._computing() else None

    def pause(self) -> None:
        self._set_playing(False)

    def branch(self) -> None:
        """A new run that leaves the selected one at the playhead."""
        if timeline := self._timeline:
            self.workspace.branch(
                timeline.update_at(timeline.outcome.trajectories[timeline.selected_id], self.playhead)
            )

    def go_to_update(self, update: int) -> None:
        if self._timeline:
            self.seek(self._timeline.playhead_for(update))
        self._wanted = partial(Playback.go_to_update, update=update) if self._computing() else None

    def go_to_departure(self) -> None:
        """Where someone's own history parts from the right descent, or else to its last update checked."""
        if self._timeline and not self._computing() and (check := self._timeline.outcome.check_of()):
            self.seek(self._timeline.position(check.right, check.departs_at or check.compared))
        self._wanted = Playback.go_to_departure if self._computing() else None

    def step(self, direction: int) -> None:
        if timeline := self._timeline:
            size = Fraction(direction, len(PHASES) if timeline.display.slow_motion else 1)
            self.seek(timeline.stepped(min(self.playhead, timeline.end), size))

    def step_epoch(self, direction: int) -> None:
        if timeline := self._timeline:
            self.seek(timeline.stepped_by_epochs(min(self.playhead, timeline.end), direction))

    def _computing(self) -> bool:
        return self.workspace.worker.busy_with("runs")

    def _between_scenes(self) -> bool:
        """The last scene stays whole until the next one's runs are there."""
        outcome = self.workspace.outcome
        return bool(
            self.turning and self._computing() and outcome and outcome.experiment != self.workspace.experiment
        )

    def _waiting(self) -> bool:
        shown = self._timeline.shown if self._timeline else []
        return any(each.verdict.status == "pending" and len(each.bowl.problem.data.train) for each in shown)

    def _set_playing(self, playing: bool) -> None:
        was_playing, self.playing = self.playing, playing
        self._last_tick, self._wanted, self._at_end = time.perf_counter(), None, False
        if playing:
            self._timer.start()
        else:
            self._timer.stop()
        self._request()
        if playing != was_playing:
            self.changed.emit()

    def _opened(self) -> None:
        assert self.workspace.document is not None
        scene = self.workspace.document.current
        self._timeline, self.playhead, self.turning = None, scene.playhead, True
        self._set_playing(scene.play)

    def _follow_workspace(self) -> None:
        old, outcome, display = self._timeline, self.workspace.outcome, self.workspace.display
        if (
            outcome is None
            or self._between_scenes()
            or (old and old.outcome is outcome and old.display == display)
        ):
            return
        new = self._timeline = Timeline(outcome, display)
        self._at_end |= bool(old and not self.playing and 0 < old.end == self.playhead and not self._placed)
        self._placed &= self._computing()
        if self._at_end:
            self.playhead = new.end or self.playhead
        elif old and old.display.align != new.display.align:
            self.playhead = new.playhead_for(old.progress_at(old.leader, self.playhead))
        if self._wanted:
            self._wanted(self)
        self._arrivals.follow(new)
        self._request()

    def _tick(self) -> None:
        now = time.perf_counter()
        elapsed, self._last_tick = min(now - self._last_tick, 0.25), now
        if self._timeline is None or self._between_scenes():
            return
        advance = Fraction(round(self.speed * elapsed * 2**20), 2**20) * self._timeline.update_length
        if self.playhead + advance < self._timeline.end:
            self.playhead += advance
            self._request()
        elif not self._computing():  # or else the end may be about to move
            self.seek(self._timeline.end)

    def _request(self) -> None:
        if (timeline := self._timeline) and not self._between_scenes():
            playhead, playing = self.playhead, self.playing
            glide = playing and self.speed < GLIDE_BELOW
            self.workspace.worker.submit(
                "seek",
                lambda progress: frame_at(
                    timeline.outcome, timeline.display, playhead, glide, progress, playing
                ),
                self._show,
            )

    def _show(self, frame: Frame) -> None:
        self.frame, workspace = replace(frame, analyses=self._arrivals.results), self.workspace
        self.turning &= (frame.outcome.experiment, frame.display) != (workspace.experiment, workspace.display)
        self.framed.emit()
