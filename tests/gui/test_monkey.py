"""Random actions, many of them while the worker is busy. For a long run: MONKEY_ACTIONS=20000 pytest -s -k monkey"""

import ast
import os
import random

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox, QWidget

from linreg_core.files.lessons import LESSONS
from linreg_core.output.figure_options import FigureOptions
from linreg_core.playhead.frame import frame_at
from linreg_core.runs.solve import solve
from linreg_gui.panels.colour_choices import colour_commands
from linreg_gui.widgets.fields import Choice, NumberBox
from tests.gui.driver import LEFT, RIGHT, Driver
from tests.support import resident_megabytes

ACTIONS = int(os.environ.get("MONKEY_ACTIONS", 600))
SEED = int(os.environ.get("MONKEY_SEED", 0))
PLAIN = Qt.KeyboardModifier.NoModifier
TYPED = ["0", "1", "2", "3", "7", "40", "0.5", "0.01", "1e-9", "1e30", "-1", "auto", "abc", "nan", "", "300"]
FILES = {
    "plain.csv": "a,b,kind,y\n"
    + "\n".join(f"{i},{i * i % 11},{'xyz'[i % 3]},{2 * i + i % 5}" for i in range(90)),
    "far.csv": "t,y\n" + "\n".join(f"{10**14 + i},{3 * 10**14 + 3 * i + i % 2}" for i in range(20)),
    "tiny.csv": "x;y\n" + "\n".join(f"{i}e-12;{i % 7}e-12" for i in range(20)),
    "one.csv": "x,y\n1,2\n",
    "flat.csv": "c,x,twice,y\n" + "\n".join(f"0.1,{i},{2 * i},5" for i in range(9)),
    "holes.csv": "day,x,y\n2024-01-05,1,\n2024-02-20,inf,2\n2024-05-01,2,3\n2025-01-01,1e9,4\n2025-01-02,5,6\n",
    "empty.csv": "",
    "broken.linreg": "{",
}


class Monkey:
    def __init__(self, folder):
        self.folder, self.chance = folder, random.Random(SEED)
        for name, text in FILES.items():
            (folder / name).write_text(text)
        self.app = Driver(folder / "preferences")

    def act(self):
        moves = {
            self.command: 30,
            self.control: 22,
            self.mouse: 16,
            self.transport: 14,
            self.load: 5,
            self.explore: 6,
            self.export: 1,
            self.formula: 4,
            self.cancel: 2,
            self.resize: 1,
            self.other_cost: 3,
            self.lecture: 5,
            self.own_history: 2,
            self.code: 2,
            self.restart: 0.3,
        }
        self.chance.choices(list(moves), list(moves.values()))[0]()
        for dialog in self.app.window.findChildren(QDialog):
            if dialog.isVisible() and isinstance(dialog, QMessageBox):
                dialog.button(QMessageBox.StandardButton.Discard).click()
            elif dialog.isVisible():
                dialog.reject()
        QTest.qWait(self.chance.choice([0, 0, 1, 5]))
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert self.app.window.banner.property("role") != "fault", (
            self.app.window.banner._offers[0][1]() or QApplication.clipboard().text()
        )

    def command(self):
        self.chance.choice(
            [
                action
                for name, action in self.app.window.menus.actions.items()
                if name != "quit"
                and not (name.startswith(("sample_", "theme_")) and self.chance.random() < 0.7)
            ]
        ).trigger()

    def formula(self):
        workspace = self.app.workspace
        if workspace.outcome is None:
            return
        names = [f"`{each.name}`" for each in workspace.outcome.table.columns]
        shapes = ["{}", "log({})", "C({})", "{}*{}", "{}:{}", "{}^3", "I(1/{})", "{} - 1", "1", "{} {}"]
        terms = [self.chance.choice(shapes).format(*self.chance.choices(names, k=2)) for _ in range(2)]
        left = self.chance.choice(["`{}`", "`{}`", "log(`{}`)"]).format(workspace.experiment.target)
        box = self.app.window.findChild(QWidget, self.chance.choice(["formula", "own_formula"]))
        box.setPlainText(f"{left} ~ {' + '.join(terms[: self.chance.randint(1, 2)])}")
        QTest.keyClick(box, Qt.Key.Key_Return)

    def other_cost(self):
        pick, workspace = self.chance.choice, self.app.workspace
        workspace.set(loss=pick(["squared", "huber", "absolute", "quantile"]))
        workspace.set_run(solver=pick(["batch", "exact", "newton", "cg", "coordinate"]), l1=pick([0, 0, 0.3]))

    def lecture(self):
        window, pick = self.app.window, self.chance.choice
        window.menus.actions[
            pick(["tool_pen", "tool_arrow", "hide_answers", "guessing", "next", "next", "previous"])
        ].trigger()
        if (glass := window.lectern.glass).isVisible():
            button, last = pick([LEFT, LEFT, RIGHT]), self.place(glass)
            QTest.mousePress(glass, button, pos=self.place(glass))
            QTest.mouseMove(glass, last)
            QTest.mouseRelease(glass, button, pos=last)
        if window.scenes.all and self.chance.random() < 0.3:
            words = pick(["", "**{J}** {least}", r"$\frac{$ {alpha}", "<b>", "long " * 300])
            window.scenes.edit(**{pick(["caption", "question", "title", "notes"]): words})

    def own_history(self):
        self.app.workspace.show(panel="check")
        if panel := self.app.window.drawer.panels.get("check"):
            width, size = self.chance.choice([1, 2, 2, 3]), self.chance.choice([0.1, 5, 1e60])
            rows = [
                [size * self.chance.random() for _ in range(width)] for _ in range(self.chance.randint(2, 30))
            ]
            QApplication.clipboard().setText("\n".join(map(str, rows)))
            panel.box.paste()

    def code(self):
        self.app.workspace.show(panel="code")
        panel = self.app.window.drawer.panels.get("code")
        if panel and panel.isVisible():
            ast.parse(panel.page.toPlainText())
            QTest.mouseClick(panel.copy, LEFT)

    def transport(self):
        self.app.window.menus.actions[
            self.chance.choice(["play", "step_forward", "step_back", "to_end", "undo", "redo"])
        ].trigger()

    def control(self):
        kinds = (
            "QPushButton",
            "QCheckBox",
            "QListWidget",
            "QAbstractSlider",
            "QComboBox",
            "QAbstractSpinBox",
        )
        shown = [
            each
            for each in self.app.window.findChildren(QWidget)
            if each.isVisible()
            and each.isEnabled()
            and (any(map(each.inherits, kinds)) or each.objectName().startswith("more_"))
        ]
        widget = self.chance.choice(shown) if shown else None
        if isinstance(widget, Choice) and widget.count():
            widget.activated.emit(self.chance.randrange(widget.count()))
        elif isinstance(widget, NumberBox):
            widget.selectAll()
            QTest.keyClicks(widget, self.chance.choice(TYPED))
            QTest.keyClick(widget, self.chance.choice([Qt.Key.Key_Return, Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif widget and not isinstance(widget, Choice):
            target = widget.viewport() if widget.inherits("QListWidget") else widget
            QTest.mouseClick(target, LEFT, pos=self.place(target))

    def explore(self):
        window, chance = self.app.window, self.chance
        if colours := list(colour_commands(window.workspace).values()):
            chance.choice(colours)()
        if (panel := window.drawer.panels.get("table")) and panel.isVisible():
            model = panel.model
            panel.filter.setText(chance.choice(["", "", "x > 3", "selected", "residual < 0", "=", "z"]))
            panel.grid.sortByColumn(
                chance.randrange(-1, model.columnCount()), chance.choice(list(Qt.SortOrder))
            )
            cell = model.index(
                chance.randrange(model.rowCount()), model.columnCount() - chance.choice([1, 2])
            )
            panel.grid.setCurrentIndex(cell)
            model.setData(cell, chance.choice(TYPED))

    def place(self, widget):
        return QPoint(
            self.chance.randint(1, max(widget.width(), 1)), self.chance.randint(1, max(widget.height(), 1))
        )

    def mouse(self):
        if not self.app.stage.plots:
            return
        plot = self.chance.choice(self.app.stage.plots)
        canvas, button, place = (
            plot.viewport(),
            self.chance.choice([LEFT, LEFT, LEFT, RIGHT]),
            self.place(plot),
        )
        if self.chance.random() < 0.2:
            turn = QPoint(0, self.chance.choice([-2400, -240, 240, 2400]))
            QApplication.sendEvent(
                canvas,
                QWheelEvent(
                    place,
                    canvas.mapToGlobal(place),
                    QPoint(),
                    turn,
                    Qt.MouseButton.NoButton,
                    PLAIN,
                    Qt.ScrollPhase.NoScrollPhase,
                    False,
                ),
            )
            return
        if hasattr(plot, "start") and (start := plot.start()) is not None and np.abs(start).max() < 2000:
            place = QPoint(*start.astype(int).tolist())
        held = self.chance.choice([PLAIN, PLAIN, Qt.KeyboardModifier.ShiftModifier])
        path = [self.place(plot) for _ in range(self.chance.randrange(3))]
        events = [(QTest.mouseMove, self.place(plot)), (QTest.mousePress, button, held, place)]
        events += [(QTest.mouseMove, each) for each in path] + [
            (QTest.mouseRelease, button, PLAIN, [place, *path][-1])
        ]
        for send, *details in events:
            if plot in self.app.stage.plots:  # a result may arrive in between, and take the view away
                send(canvas, *details)

    def load(self):
        if self.chance.random() < 0.25:
            self.app.window.files.open_lesson(self.chance.choice(LESSONS))
        else:
            self.app.window.files.open(self.folder / self.chance.choice([*FILES, "saved.linreg"]))

    def export(self):
        names = [
            "out.png",
            "out.py",
            "out.ipynb",
            "out.svg",
            "out.gif",
            "out.pdf",
            "out.html",
            "out.pptx",
            "saved.linreg",
            "write-up.pdf",
            "write-up.html",
        ]
        window, name = self.app.window, self.chance.choice(names)
        if window.workspace.outcome and name == "saved.linreg":
            window.files.save_to(self.folder / name)
        elif window.workspace.outcome:
            options = FigureOptions(width=400, height=300, seconds=0.2)
            window.exporter.export(self.folder / name, options, write_up=name.startswith("write-up"))

    def cancel(self):
        self.app.window.status.progress.cancel()

    def resize(self):
        self.app.window.resize(self.chance.randint(500, 1500), self.chance.randint(400, 900))

    def restart(self):
        self.app.close()
        self.app = Driver(self.folder / "preferences", settle=self.chance.random() < 0.5)

    def check_nothing_is_stale(self):
        app = self.app
        app.playback.pause()
        app.wait(lambda: (self.cancel(), not app.window.worker.jobs)[1])
        frame = app.frame
        if frame is None:
            return
        assert (frame.outcome.experiment, frame.display) == (app.workspace.experiment, app.workspace.display)
        assert frame.data.table is app.workspace.document.table and frame is app.stage.frame
        if all(
            each.trajectory.verdict.status != "pending" and each.trajectory.updates < 10**6
            for each in frame.runs
        ):
            fresh = frame_at(
                solve(frame.data.table, frame.outcome.experiment), frame.display, app.playback.playhead
            )
            assert [(each.update, each.fit.cost) for each in frame.runs] == [
                (each.update, pytest.approx(each.fit.cost)) for each in fresh.runs
            ], (frame.data.table.name, frame.outcome.experiment, frame.outcome.scaling_frozen)
        assert "nan" not in (app.stage.readout.accessibleDescription() + app.status).lower().split()


def test_monkey(launch, tmp_path):
    monkey = Monkey(tmp_path)
    try:
        for count in range(1, ACTIONS + 1):
            monkey.act()
            if count % 25 == 0:
                monkey.check_nothing_is_stale()
            if count % 2000 == 0:
                print(f"{count} actions: {resident_megabytes():.0f} MB")
    finally:
        monkey.app.close()
