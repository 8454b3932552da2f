"""Works the window as a person would: with real mouse and key events."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QWidget

from linreg_gui.options.parser import parse_arguments
from linreg_gui.shell.application import start
from linreg_gui.shell.window import Window

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


def point(pixel):
    return QPoint(round(pixel[0]), round(pixel[1]))


class Driver:
    def __init__(self, folder, *arguments, size=(1400, 900), settle=True):
        self.window = window = Window(folder)
        self.workspace, self.playback, self.stage = window.workspace, window.playback, window.stage
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(*size)
        start(window, parse_arguments([str(each) for each in arguments]))
        window.activateWindow()
        if settle:
            self.wait(lambda: self.workspace.outcome)
            self.settle()

    def wait(self, condition, seconds=90):
        deadline = time.monotonic() + seconds
        while True:
            QApplication.processEvents()
            if condition():
                return
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.001)

    def settle(self):
        for _ in range(2):
            self.wait(lambda: not self.window.worker.jobs)

    @property
    def frame(self):
        return self.playback.frame

    @property
    def run(self):
        return self.frame.selected

    @property
    def figures(self):
        return self.stage.readout.figures

    @property
    def message(self):
        return self.window.banner.text.text() if self.window.banner.isVisible() else ""

    @property
    def status(self):
        return self.window.status.sentence.text()

    def find(self, name):
        found = [each for each in self.window.findChildren(QWidget, name) if each.isVisible()]
        assert found, f"{name} is not on screen"
        return found[0]

    def plot(self, view):
        return self.stage.panes[view].plots[0]

    def dialog(self, kind=QDialog):
        (shown,) = [each for each in self.window.findChildren(kind) if each.isVisible()]
        return shown

    def activate(self):
        """There is no window manager to do it when a dialog closes."""
        if not QApplication.activeModalWidget() and not self.window.isActiveWindow():
            self.window.activateWindow()
            self.wait(self.window.isActiveWindow)

    def press(self, *keys, settle=True):
        for each in keys:
            self.activate()
            combination = QKeySequence(each)[0]
            QTest.keyClick(
                QApplication.focusWidget() or self.window, combination.key(), combination.keyboardModifiers()
            )
            if settle:
                self.settle()

    def click(self, name, at=None):
        widget = self.find(name) if isinstance(name, str) else name
        QTest.mouseClick(widget, LEFT, pos=at or QPoint(8, widget.height() // 2))
        self.settle()

    def menu(self, name):
        """Click a command in the menu that holds it."""
        action = self.window.menus.actions[name]
        menu = next(each for each in action.associatedObjects() if each.inherits("QMenu"))
        # A menu ignores a click where the mouse was when it opened.
        QTest.mouseMove(self.window.windowHandle(), QPoint(1, 1))
        menu.popup(QPoint(0, 0))
        self.click(menu, menu.actionGeometry(action).center())

    def choose(self, name, caption):
        box = self.find(name)
        box.showPopup()
        view, index = box.view(), box.model().index(box.findText(caption), 0)
        assert index.isValid(), f"{name} offers no {caption}"
        view.scrollTo(index)
        QTest.mouseMove(view.viewport(), view.visualRect(index).center())
        self.click(view.viewport(), view.visualRect(index).center())

    def click_item(self, name, row, tick=False):
        items = self.find(name)
        item = (
            items.item(row) if isinstance(row, int) else items.findItems(row, Qt.MatchFlag.MatchStartsWith)[0]
        )
        items.scrollToItem(item)
        box = items.visualItemRect(item)
        self.click(items.viewport(), QPoint(box.left() + 9, box.center().y()) if tick else box.center())

    def type(self, name, text, then=Qt.Key.Key_Return):
        box = self.find(name)
        self.activate()
        box.setFocus(Qt.FocusReason.MouseFocusReason)
        QTest.keyClick(box, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        QTest.keyClicks(box, text)
        QTest.keyClick(box, then)
        self.settle()

    def spin(self, name, wanted):
        """Click a number box's arrows until it shows this value."""
        box = self.find(name)
        for _ in range(200):
            shown = float(box.text().removeprefix("auto (").rstrip(")"))
            if shown == wanted and not box.text().startswith("auto"):
                return
            self.click(box, QPoint(box.width() - 6, box.height() // 4 * (1 if shown < wanted else 3)))
        raise AssertionError(f"{name} never reached {wanted}")

    def give_file(self, path):
        dialog = self.dialog(QFileDialog)
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        name.setText(str(path))
        QTest.keyClick(name, Qt.Key.Key_Return)
        self.settle()

    def hold(self, view, pixel):
        QTest.mousePress(self.plot(view).viewport(), LEFT, pos=point(pixel))

    def move(self, view, pixel):
        QTest.mouseMove(self.plot(view).viewport(), point(pixel))
        self.settle()

    def release(self, view, pixel):
        QTest.mouseRelease(self.plot(view).viewport(), LEFT, pos=point(pixel))
        self.settle()

    def drag(self, view, first, last):
        self.hold(view, first)
        self.move(view, (np.asarray(first) + last) / 2)
        self.move(view, last)
        self.release(view, last)

    def click_at(self, view, pixel, button=LEFT):
        QTest.mouseClick(self.plot(view).viewport(), button, pos=point(pixel))
        self.settle()

    def wheel(self, view, turn, pixel=None):
        plot = self.plot(view)
        place = QPointF(*pixel) if pixel is not None else plot.plane.area.center()
        QTest.wheelEvent(self.window.windowHandle(), plot.mapTo(self.window, place), QPoint(0, turn))
        self.settle()

    def pixels(self, widget):
        image = widget.grab().toImage()
        rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
        return rows[:, : image.width(), 2::-1].astype(int)

    def painted(self, plot, pixel, colour, reach=2):
        """Whether this colour is on screen at, or right beside, this place in a plot."""
        plot = self.plot(plot) if isinstance(plot, str) else plot
        x, y = np.round(pixel).astype(int)
        patch = self.pixels(plot)[y - reach : y + reach + 1, x - reach : x + reach + 1]
        return bool((np.abs(patch - QColor(colour).getRgb()[:3]).max(axis=2) < 40).any())

    def colour(self, run_id=0):
        return self.stage.theme.run_colour(run_id)

    def close(self):
        for dialog in self.window.findChildren(QDialog):
            dialog.close()
        self.window.leave()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
