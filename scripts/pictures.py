"""Makes the pictures in docs/ with the product itself."""

import os
import shlex
import tempfile
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from linreg_core.files.bundled import open_sample
from linreg_gui.cli import main
from linreg_gui.options.parser import parse_arguments
from linreg_gui.shell.application import make_application, start
from linreg_gui.shell.window import Window

DOCS = Path(__file__).parents[1] / "docs"
RACE = "--solver batch sgd minibatch exact --epochs 300"


def export(name: str, options: str) -> None:
    assert main([*shlex.split(options), "--language", "en", "--export", str(DOCS / name)]) == 0


def screenshot(name: str, options: str, size: tuple[int, int], tab: str = "", whole: bool = False) -> None:
    with tempfile.TemporaryDirectory() as folder:
        window = Window(Path(folder))
        window.welcome.end()
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(*size)
        start(window, parse_arguments([*shlex.split(options), "--theme", "light"]))
        _settle(window)
        if tab:
            window.playback.open_tab(tab)
            window.workspace.show(panel=None)
            _settle(window)
        (window if whole else window.splitter).grab().save(str(DOCS / name))
        window.leave()


def _settle(window: Window) -> None:
    QTest.qWait(300)
    while window.worker.jobs:
        QTest.qWait(300)


def write_slipped_history(path: Path) -> None:
    """Of a student who moves the intercept before working out the weight's gradient."""
    x, y = (column.values for column in open_sample().table.columns)
    x, theta, history = (x - x.min()) / np.ptp(x), np.zeros(2), [np.zeros(2)]
    for _ in range(40):
        theta[0] -= 1.2 * np.mean(theta[0] + theta[1] * x - y)
        theta[1] -= 1.2 * np.mean((theta[0] + theta[1] * x - y) * x)
        history.append(theta.copy())
    np.savetxt(path, history, "%.5f", ",")


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    export("demo.gif", f"{RACE} --width 1000 --height 600 --seconds 6")
    export("lecture.png", "--lesson lasso --scene 2 --width 1000 --height 640")
    make_application()
    screenshot("window.png", f"{RACE} --step 12", (1366, 800), whole=True)
    screenshot("exploring.png", "--sample diabetes --features bmi bp s3 s5 sex", (1290, 820), "model")
    with tempfile.TemporaryDirectory() as scratch:
        write_slipped_history(history := Path(scratch, "theta.csv"))
        screenshot("homework.png", f"--learning-rate 1.2 --epochs 40 --check '{history}'", (1130, 860))
