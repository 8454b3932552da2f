"""From starting Python to a paint."""

import os
import subprocess
import sys
import tempfile

from tests.benchmarks.measuring import AGAINST_A_PEER, no_slower, side_by_side

HEADER = AGAINST_A_PEER
BARE = """
import os, pyqtgraph as pg
application = pg.mkQApp()
class Plot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        os._exit(0)
plot = Plot()
plot.show()
application.exec()
"""
OURS = """
import gc, os
from linreg_gui.cli import main
gc.disable()  # as main does before it imports the window
from linreg_gui.views.{module} import {widget} as Widget
paint = Widget.paintEvent
def painted(self, event):
    paint(self, event)
    if {done}:
        os._exit(0)
Widget.paintEvent = painted
main([])
"""


def rows(scratch):
    def started(code, cached=True):
        environment = os.environ | {"XDG_CONFIG_HOME": str(scratch), "PYTHONDONTWRITEBYTECODE": ""}

        def launch():
            cache = {} if cached else {"NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=scratch)}
            subprocess.run(
                [sys.executable, "-c", code],
                check=True,
                env=environment | cache,
                capture_output=True,
                timeout=60,
            )

        return launch

    first = OURS.format(module="stage", widget="Stage", done="True")
    ready = OURS.format(module="fit", widget="LinePlot", done="self.frame.end")
    bare, first, ready, ever = side_by_side(*map(started, (BARE, first, ready)), started(ready, cached=False))
    yield no_slower("Launch to first paint; a bare pyqtgraph window", first, bare, 1.3)
    yield no_slower("Launch to ready to play; the same", ready, bare, 2.6)
    yield no_slower("The first launch ever, to ready to play; the same", ever, bare, 10)
