"""The real window, timed from an action to the painted frame that answers it."""

import statistics
import time

import numpy as np
from PySide6.QtCore import QEventLoop, QSize, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from linreg_core.files.document import Document
from linreg_core.setup.display import Display
from linreg_core.setup.scene import Scene
from linreg_gui.shell.application import make_application
from tests.gui.driver import Driver, point

STAGE = QSize(1600, 900)


class Bench(Driver):
    def __init__(self, scratch):
        make_application()
        super().__init__(scratch / "preferences")
        self.window.resize(self.window.size() + STAGE - self.stage.size())
        self.settle()

    def show(self, table, experiment, display=Display()):
        self.workspace.open(lambda _: Document(table, Scene(experiment, display)), "")
        self.settle()

    def until_painted(self, action):
        loop, started = QEventLoop(), time.perf_counter()
        action()
        while self.window.worker.jobs:
            loop.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()
        return time.perf_counter() - started

    def median(self, actions):
        return statistics.median(map(self.until_painted, actions))

    def played_frame(self, count=240):
        """The mean over a whole run, played in so many frames."""
        updates = np.linspace(1, self.run.trajectory.updates, count).astype(int).tolist()
        return statistics.mean(self.until_painted(lambda u=u: self.playback.go_to_update(u)) for u in updates)

    def dragged(self, view, start):
        places = np.asarray(start) + np.random.default_rng(0).uniform(-40, 40, (40, 2))
        self.hold(view, start)
        viewport = self.plot(view).viewport()
        taken = self.median(lambda each=each: QTest.mouseMove(viewport, point(each)) for each in places)
        self.release(view, places[-1])
        return taken

    def frame_gaps(self, action, busy):
        """The times between painted frames of a playing run, while other work goes on."""
        stamps, loop = [], QEventLoop()

        def stamp():
            QTimer.singleShot(0, lambda: stamps.append(time.perf_counter()))

        self.playback.framed.connect(stamp)
        self.playback.set_speed(0.1)
        self.playback.seek_share(0)
        self.playback.toggle()
        stamps.append(time.perf_counter())
        action()
        while self.window.worker.busy_with(busy):
            loop.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        gaps = np.diff([*stamps, time.perf_counter()])
        self.playback.framed.disconnect(stamp)
        self.playback.pause()
        self.settle()
        return gaps
