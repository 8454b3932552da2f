"""From starting Python to a paint, with the compiled loop already cached."""

import os
import subprocess
import sys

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
import os
from linreg_gui.cli import main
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
    def started(code):
        environment = os.environ | {"XDG_CONFIG_HOME": str(scratch), "PYTHONDONTWRITEBYTECODE": ""}
        return lambda: subprocess.run(
            [sys.executable, "-c", code], check=True, env=environment, capture_output=True
        )

    first = OURS.format(module="stage", widget="Stage", done="True")
    ready = OURS.format(module="loss", widget="LossPlot", done="self.frame.end")
    bare, first, ready = side_by_side(*map(started, (BARE, first, ready)))
    yield no_slower("Launch to first paint; a bare pyqtgraph window", first, bare, 1.5)
    yield no_slower("Launch to ready to play; the same", ready, bare, 3)
