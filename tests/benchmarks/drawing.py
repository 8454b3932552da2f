"""Frames of the three views at 1600×900: seek on the worker, read-outs and painting, all included."""

import statistics
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from linreg_core.files.bundled import open_sample
from linreg_core.output.figure_options import FigureOptions
from linreg_core.setup.display import Display
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run
from linreg_core.setup.view_list import TABS
from tests.benchmarks.bench_window import Bench
from tests.benchmarks.descent import boston_lab
from tests.benchmarks.matplotlib_peer import MatplotlibViews
from tests.benchmarks.measuring import (
    AGAINST_A_PEER,
    as_table,
    csv_file,
    duration,
    faster,
    in_turns,
    no_slower,
    seconds,
    synthetic,
    verdict,
)
from tests.gui.driver import LEFT, point

HEADER = AGAINST_A_PEER
SMALL = Experiment(scaling="minmax", runs=(Run(epochs=1000),))
LARGE = Experiment(scaling="minmax", runs=(Run(solver="sgd", epochs=10),))


def peer_frame(app, blitted):
    peer, count = MatplotlibViews(app.run.trajectory, blitted), 240 if blitted else 10
    return lambda: seconds(lambda: peer.play(count)) / count


def rows(scratch):
    app, big = Bench(scratch), Bench(scratch)
    app.show(as_table(*synthetic(500, 1)), SMALL)
    redraw = peer_frame(app, blitted=False)
    ours, blitted, redrawn = in_turns(app.played_frame, peer_frame(app, blitted=True), redraw)
    yield faster("Played frame, 500 rows; matplotlib blitted and thinned", ours, blitted, 2)
    yield faster("The same; matplotlib fully redrawn", ours, redrawn, 15)

    big.show(as_table(*synthetic(10**6, 1)), LARGE)
    large, blitted, small = in_turns(big.played_frame, peer_frame(big, blitted=True), app.played_frame)
    yield faster("Played frame, 1M rows and 10M updates; matplotlib blitted and thinned", large, blitted, 2)
    yield no_slower("The same; our own frame at 500 rows", large, small, 1.5)
    big.close()

    def dragged_start():
        taken = app.dragged("contour", app.plot("contour").start())
        app.press("Ctrl+Z")
        return taken

    app.press("End")
    limit = app.find("rate_slider").marks[1][0]
    start, rate, redrawn = in_turns(dragged_start, lambda: dragged_slider(app, "rate_slider", limit), redraw)
    yield faster("Drag the start, 1,000 steps; one full redraw", start, redrawn, 5)
    yield faster("Drag α, 1,000 steps; one full redraw", rate, redrawn, 5)

    app.show(open_sample("boston").table, boston_lab())
    app.workspace.show(selected=1)
    updates = np.random.default_rng(0).integers(0, 13_650_000, 60).tolist()
    jump, back, redrawn = in_turns(
        lambda: app.median(lambda u=u: app.playback.go_to_update(u) for u in updates),
        lambda: app.median([lambda: app.playback.step(-1)] * 60),
        redraw,
    )
    yield faster("Jump to any of 13.65M updates; one full redraw", jump, redrawn, 5)
    yield faster("Step back there; one full redraw", back, redrawn, 5)
    yield from gaps(app, scratch)
    yield from other_costs(app, redraw)
    yield from tabs(app)
    app.close()


def dragged_slider(app, name, last):
    slider = app.find(name)
    places = [QPoint(round(slider.x_of(share)), 5) for share in np.linspace(0.3, last, 40)]
    QTest.mousePress(slider, LEFT, pos=places[0])
    taken = app.median(lambda each=each: QTest.mouseMove(slider, each) for each in places[1:])
    QTest.mouseRelease(slider, LEFT)
    app.press("Ctrl+Z")
    return taken


def other_costs(app, redraw):
    exact, two = (Run(solver="exact"),), Display(views=("fit", "contour"), editing=True)
    app.show(as_table(*synthetic(500, 1)), Experiment(loss="huber", runs=exact), two)

    def dragged_point():
        train = app.frame.data.train
        return app.dragged("fit", app.plot("fit").plane.pixel((train.features[0][0], train.target[0])))

    yield faster(
        "Drag a point under Huber loss, 500 rows; one full redraw", *in_turns(dragged_point, redraw), 3
    )
    lasso = Experiment("y", ("x0", "x1"), runs=(Run(solver="exact", l1=1.0),))
    app.show(as_table(*synthetic(500, 2)), lasso, Display(views=("contour",), pair=(1, 2), pinned=("l1",)))
    times = in_turns(lambda: dragged_slider(app, "pinned_l1", 0.7), redraw)
    yield faster("Drag λ₁ under lasso, 500 rows; one full redraw", *times, 3)

    app.show(
        as_table(*synthetic(10**6, 1)), Experiment(loss="huber", runs=exact), Display(views=("contour",))
    )

    def zoomed():
        app.press("0")
        return statistics.median(seconds(lambda: app.wheel("contour", 240)) for _ in range(6))

    name = "Zoom Huber's contours at 1M rows, to the refined picture; one full redraw"
    yield no_slower(name, *in_turns(zoomed, redraw), 2)


def tabs(app):
    app.show(as_table(*synthetic(20_000, 3)), replace(SMALL, target="y", features=("x0",)))
    blitted = peer_frame(app, blitted=True)
    for name, tab in TABS.items():
        app.click(f"tab_{name}")
        times = in_turns(app.played_frame, blitted)
        yield faster(
            f"Played frame on the {tab.title} tab, 20,000 rows; matplotlib blitted and thinned", *times, 2
        )

    app.show(as_table(*synthetic(10**6, 1)), SMALL)
    app.press("End")
    plot, peer = app.plot("fit"), MatplotlibViews(app.run.trajectory, blitted=True)
    places = plot.placed_rows()[0][1][::97][:40]

    def box(corner):
        QTest.mousePress(plot.viewport(), LEFT, Qt.KeyboardModifier.ShiftModifier, point(corner))
        QTest.mouseMove(plot.viewport(), point(corner + 60))
        QTest.mouseRelease(plot.viewport(), LEFT, Qt.KeyboardModifier.ShiftModifier, point(corner + 60))

    for name, ours, theirs in (
        ("Hover over", lambda place: QTest.mouseMove(plot.viewport(), point(place)), peer.hover),
        ("Select a box of", box, peer.select),
    ):
        times = in_turns(
            lambda ours=ours: app.median(partial(ours, place) for place in places),
            lambda theirs=theirs: statistics.median(seconds(partial(theirs, row)) for row in range(10)),
        )
        yield faster(f"{name} 1M rows; matplotlib blitted, searching with numpy", *times, 2)


def gaps(app, scratch):
    exporter, path = app.window.exporter, csv_file(scratch, 3 * 10**6, 10)
    app.workspace.show(selected=0)
    works = {
        "exporting a workbook": (lambda: exporter.export(scratch / "lab.xlsx"), "export"),
        "exporting an MP4": (
            lambda: exporter.export(scratch / "lab.mp4", FigureOptions(seconds=4)),
            "export",
        ),
        "exporting a GIF": (
            lambda: exporter.export(scratch / "lab.gif", FigureOptions(seconds=4)),
            "export",
        ),
        "computing 136M updates": (
            lambda: app.workspace.change(lambda e: e.with_run(1, epochs=300_000)),
            "runs",
        ),
        "loading 3M×10": (lambda: app.window.files.start({"file": path}, lambda: None), "load"),
    }
    for name, (action, kind) in works.items():
        gap = np.percentile(app.frame_gaps(action, kind), 99)
        yield (
            f"Gap between frames while {name}, 99th percentile",
            duration(gap),
            "",
            "",
            "< 100 ms",
            verdict(gap < 0.1),
        )
