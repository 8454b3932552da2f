"""Every other feature, through the window or the command line, on a small and a large table."""

import os
import subprocess
import sys
from dataclasses import replace

from linreg_core.output.figure_options import FigureOptions
from linreg_core.setup.display import Display
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.optimizers import OPTIMIZERS
from linreg_core.setup.run import Run
from linreg_core.tables.loading import load_table
from tests.benchmarks.bench_window import Bench
from tests.benchmarks.measuring import csv_file, duration, seconds

HEADER = "| Feature | 700 rows | 1,000,000 rows |"
ONE = Experiment("y", ("x0",), scaling="minmax")
RETINA = """
import sys
from pathlib import Path
from tests.benchmarks.features import ONE, Bench, load_table
app = Bench(Path(sys.argv[1]))
app.show(load_table(Path(sys.argv[2])), ONE)
print(app.played_frame())
app.close()
"""


def rows(scratch):
    small, large = (dict(timings(scratch, csv_file(scratch, count, 14))) for count in (700, 10**6))
    for name in small:
        yield name, duration(small[name]), duration(large[name])


def timings(scratch, path):
    app, table = Bench(scratch), load_table(path)
    workspace, timed = app.workspace, app.until_painted
    yield "Open a 14-column file", timed(lambda: app.window.files.open(path))
    app.show(table, ONE)
    yield (
        "Change the scaling",
        app.median(lambda s=s: workspace.set(scaling=s) for s in ("center", "zscore", "minmax")),
    )
    yield "Change to stochastic descent", timed(lambda: workspace.set_run(solver="sgd"))
    yield "Change the test share", app.median(lambda s=s: workspace.set(test_size=s) for s in (0.1, 0.2, 0.3))
    app.show(table, ONE)
    yield from gestures(app)
    yield from panels(app)
    yield from files(app, scratch)

    runs = [Run(id=i, optimizer=name) for i, name in enumerate(OPTIMIZERS)] + [
        Run(id=6, solver="sgd"),
        Run(id=7, solver="minibatch"),
    ]
    app.show(table, ONE)
    yield "Compute eight runs", timed(lambda: workspace.set(runs=tuple(runs)))
    yield "Played frame, eight runs", app.played_frame(60)
    app.show(table, ONE)
    yield "Tick 13 features", timed(lambda: workspace.set(features=tuple(f"x{i}" for i in range(13))))
    yield "One step, 13 panels", app.played_frame(60)
    app.show(table, replace(ONE, degree=3), Display(views=("fit", "residuals", "actual", "surface")))
    yield "One step: curve, residuals, predictions and surface", app.played_frame(60)
    app.close()

    retina = subprocess.run(
        [sys.executable, "-c", RETINA, scratch, path],
        env=os.environ | {"QT_SCALE_FACTOR": "2"},
        capture_output=True,
        check=True,
    )
    yield "Played frame on a 2× display", float(retina.stdout)
    for name, arguments in (
        ("`--report json`", ["--report", "json"]),
        ("`--export out.png`", ["--export", scratch / "out.png"]),
    ):
        command = [sys.executable, "main.py", path, *arguments]
        yield name, seconds(lambda command=command: subprocess.run(command, check=True, capture_output=True))


def gestures(app):
    for view in ("fit", "contour"):
        yield f"Pan the {view} view", app.dragged(view, (400, 120))
        box = app.plot(view).box
        yield f"Zoom the {view} view", app.median([lambda box=box: box.scaleBy((0.97, 0.97))] * 20)
    app.press("0", "E")
    train = app.frame.data.train
    yield (
        "Drag a data point",
        app.dragged("fit", app.plot("fit").plane.pixel((train.features[0][0], train.target[0]))),
    )
    app.press("Ctrl+Z", "E", "4")
    yield "Turn the surface", app.dragged("surface", (200, 200))
    app.press("4")
    yield "Open the sweep", app.until_painted(lambda: app.press("7", settle=False))
    app.press("7")


def panels(app):
    for name in ("table", "results", "inspector"):
        yield f"Open the {name} panel", app.until_painted(lambda name=name: app.workspace.show(panel=name))
    yield "Played frame with the inspector", app.played_frame(60)
    app.workspace.show(panel="table")
    app.settle()
    bar = app.find("data").verticalScrollBar()
    yield (
        "Scroll the table",
        app.median(lambda i=i: bar.setValue(bar.maximum() * i // 20) for i in range(1, 20)),
    )
    app.workspace.show(panel=None)
    app.settle()


def files(app, scratch):
    exporter, timed = app.window.exporter, app.until_painted
    for suffix in ("png", "svg", "pdf", "gif", "mp4"):
        name = f"Export {suffix.upper()}" + (", 8 s at 1600×900" if suffix in ("gif", "mp4") else "")
        yield (
            name,
            timed(lambda suffix=suffix: exporter.export(scratch / f"out.{suffix}", FigureOptions())),
        )
    for suffix in ("csv", "xlsx"):
        yield (
            f"Export {suffix.upper()}",
            timed(lambda suffix=suffix: exporter.export(scratch / f"out.{suffix}")),
        )
    yield "Save", timed(lambda: app.window.files.save_to(scratch / "work.linreg"))
    yield "Open saved work", timed(lambda: app.window.files.open(scratch / "work.linreg"))
