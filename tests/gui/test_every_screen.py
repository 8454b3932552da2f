"""On every tab, lesson scene and sample, at three sizes and in each language.

No plot is under size, no text is clipped, and no label is on another.
"""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSize
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from linreg_core.base.catalogue import languages
from linreg_core.files.bundled import SAMPLES
from linreg_core.files.lessons import LESSONS
from linreg_core.setup.view_list import PANELS, TABS, VIEWS

SIZES = [(1024, 768), (1366, 768), (1920, 1080)]


@pytest.fixture(autouse=True, params=languages())
def in_each_language(request, speak):
    speak(request.param)


def faults_on(app, written):
    app.wait(app.window.status.progress.isHidden)  # it lingers a moment, in the room of the status
    stage, found = app.stage, []
    for pane in stage.panes.values():
        area = pane.plots[0].plane.area
        if len(pane.plots) == 1 and not pane.bar.maximum() and (area.width() < 240 or area.height() < 150):
            found.append(f"{pane.view} is {area.width():.0f} × {area.height():.0f}")
    texts = written(stage, True)
    found += [
        f"“{text}” is cut" for text in texts if "…" in text or not QRectF(stage.rect()).contains(text.box)
    ]
    boxes = [(text, text.box.adjusted(1, 2, -1, -2)) for text in texts if text.strip()]
    found += [
        f"“{a}” is on “{b}”" for (a, first), (b, second) in combinations(boxes, 2) if first.intersects(second)
    ]
    for widget in filter(QWidget.isVisible, app.window.findChildren(QWidget)):
        if isinstance(widget, QLabel) and widget.wordWrap():
            cut = widget.text() and widget.heightForWidth(widget.width()) > widget.height() + 1
        else:
            cut = (
                isinstance(widget, QLabel | QAbstractButton)
                and widget.fontMetrics().horizontalAdvance(widget.text()) > widget.width()
            )
        if cut and not widget.objectName().startswith(("Scroll", "step_", "to_", "play")):
            found.append(f"“{widget.text()}” is cut")
    return found


def faults_on_every_tab(app, written):
    found = []
    for tab in TABS:
        app.click(f"tab_{tab}")
        found += [f"{tab}: {fault}" for fault in faults_on(app, written)]
    return found


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_sample(launch, written, size):
    app, found = launch(size=size), []
    for name in SAMPLES:
        app.menu(f"sample_{name}")
        found += [f"{name}, {fault}" for fault in faults_on_every_tab(app, written)]
    assert not found and app.window.size().toTuple() == size


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_eighty_columns(launch, written, tmp_path, size):
    random = np.random.default_rng(0)
    x = random.normal(size=(300, 79)) * 10.0 ** random.integers(-2, 5, 79)
    names = [f"measurement_{index}" for index in range(79)]
    np.savetxt(
        tmp_path / "wide.csv",
        np.c_[x, x @ (1 / x.std(axis=0)) + x[:, 0]],
        "%.5g",
        ",",
        header=",".join([*names, "yield"]),
        comments="",
    )
    app = launch(
        tmp_path / "wide.csv", "--test-size", 0.2, "--solver", "batch", "minibatch", "--epochs", 40, size=size
    )
    found = faults_on_every_tab(app, written)
    app.click("tab_descent")
    assert app.find("features").height() > 8 * app.find("features").sizeHintForRow(0)
    app.click("all_features")
    assert len(app.frame.data.features) == 79
    assert not found + faults_on_every_tab(app, written)


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("presenting", [False, True])
def test_every_scene_of_every_lesson(launch, written, size, presenting):
    app, found = launch(size=size), []
    if presenting:  # as on a projector of this size
        app.window.appearance.screen_size = lambda: QSize(*size)
        app.window.appearance.presenting = True
        app.window.appearance.follow(always=True)
    for name in LESSONS:
        app.window.files.open_lesson(name)
        app.settle()
        for number, scene in enumerate(app.window.scenes.all):
            app.window.scenes.show(number)
            app.playback.pause()
            app.settle()
            if scene.play:
                app.playback.seek_end()
                app.settle()
            found += [f"{name} {number + 1}: {fault}" for fault in faults_on(app, written)]
            if presenting and app.stage.waiting.views:
                found.append(f"{name} {number + 1}: a view is waiting")
    assert not found and app.window.size().toTuple() == size


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_view_at_once_beside_each_panel(launch, written, size):
    app, found = launch("--solver", "batch", "sgd", "minibatch", "exact", "--step", 9, size=size), []
    app.workspace.show(views=tuple(VIEWS), arrows=True, principal_axes=True)
    for panel in PANELS:
        app.menu(f"panel_{panel}")
        found += [f"{panel}: {fault}" for fault in faults_on(app, written)]
        assert set(app.stage.panes) | set(app.stage.waiting.views) == set(app.frame.views)
    assert not found
