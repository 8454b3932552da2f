"""The counters and errors of the selected run, each with what it is of."""

from fractions import Fraction

from PySide6.QtCore import QRectF

from linreg_core.base.numerals import number
from linreg_core.base.translation import N_, tr
from linreg_core.playhead.frame import Frame
from linreg_core.runs.trajectory import Trajectory
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.drawing.wrapping import fitted_number
from linreg_gui.widgets.theme import Theme

VALUE_HEIGHT, NAME_HEIGHT = 20, 14  # heights
VALUE_TEXT, NAME_TEXT = 1.15, 0.85
NAMES = {
    "update": N_("Update"),
    "epoch": N_("Epoch"),
    "rate": "α",
    "cost": N_("Cost J"),
    "mse": N_("MSE"),
    "r2": N_("R²"),
    "test_mse": N_("Test MSE"),
}
BESIDE_A_TEST = {"mse": N_("Train MSE"), "r2": N_("Train R²")}


class Figures:
    def __init__(self, frame: Frame) -> None:
        self.frame, run = frame, frame.selected
        fit = run.fit
        self.counts = (
            {"update": f"{run.update:,}", "epoch": _epochs(run.trajectory, run.epochs)}
            if run.run.descends
            else {}
        )
        self.numbers = {"rate": (run.rate, 4)} if run.run.uses("learning_rate") else {}
        self.numbers |= {"cost": (fit.cost, 5), "mse": (fit.train_mse, 5), "r2": (fit.r2, 4)}
        self.numbers |= {} if fit.test_mse is None else {"test_mse": (fit.test_mse, 5)}
        texts = self.counts | {key: number(*figure) for key, figure in self.numbers.items()}
        hidden = texts if frame.is_secret else frame.display.hidden_figures
        self.texts = {key: text for key, text in texts.items() if key not in hidden}

    def name(self, key: str) -> str:
        return tr(BESIDE_A_TEST.get(key, NAMES[key]) if "test_mse" in self.numbers else NAMES[key])

    def widths(self, theme: Theme) -> list[float]:
        """Set by the longest values that can come, so that nothing shifts while playing."""
        trajectory, width_of = self.frame.selected.trajectory, theme.metrics(VALUE_TEXT).horizontalAdvance
        wild = trajectory.verdict.status == "diverged" or not 0.1 < trajectory.bowl.least < 1e5
        longest = {
            "update": f"{trajectory.updates:,}",
            "epoch": _epochs(trajectory, trajectory.epochs),
            "r2": "−0.0000",
        }
        if trajectory.run.schedule == "constant" and not trajectory.parent:
            longest["rate"] = self.texts.get("rate", "") + " "  # or it runs into the cost
        usual = "0.00000000" if wild else "0.00000"
        return [
            max(width_of(longest.get(key, usual)), theme.metrics(NAME_TEXT).horizontalAdvance(self.name(key)))
            + theme.px(12)
            for key in self.texts
        ]

    def draw(self, canvas: Canvas, boxes: list[QRectF]) -> None:
        theme = canvas.theme
        for (key, text), box in zip(self.texts.items(), boxes, strict=False):
            room = box.width() - theme.px(5)
            if key in self.numbers and canvas.width_of(text, VALUE_TEXT) > room:
                text = fitted_number(*self.numbers[key], theme.metrics(VALUE_TEXT), room)
            canvas.text(text, box, theme.ink, VALUE_TEXT)
            canvas.text(
                self.name(key),
                QRectF(box.left(), box.bottom(), box.width(), theme.px(NAME_HEIGHT)),
                theme.muted,
                NAME_TEXT,
            )


def _epochs(trajectory: Trajectory, count: Fraction) -> str:
    return f"{float(count):,.{2 if trajectory.counter.per_epoch > 1 else 0}f}"
