"""What the window shows, as opposed to what is computed. A Scene is both, with a playhead and a caption."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from linreg_core.base.settings import check_settings, setting
from linreg_core.errors import InputError
from linreg_core.setup.experiment import Experiment

VIEWS = {
    "fit": "Fit",
    "contour": "Cost contours",
    "loss": "Loss curve",
    "surface": "Cost surface",
    "residuals": "Residuals",
    "actual": "Predicted against actual",
    "sweep": "Learning-rate sweep",
}
PANELS = {
    "inspector": "Step",
    "results": "Results",
    "predict": "Predict",
    "table": "Data",
    "import": "Import",
    "lesson": "Scenes",
}


@dataclass(frozen=True)
class Display:
    views: tuple[str, ...] = ("fit", "contour", "loss")
    maximized: str | None = None
    panel: str | None = None
    selected: int = 0  # the run that the step keys, the counters and the inspector follow
    pair: tuple[int, int] = (0, 1)  # the parameters on the contours' axes
    camera: tuple[float, float] = (-35.0, 28.0)  # the surface's turn and tilt, in degrees
    point: tuple[str, ...] = ()  # what the Predict panel holds
    align: str = setting(
        "epochs",
        "Align runs by",
        "By epochs, runs have seen equally many rows; by updates, they have taken equally many steps",
        choices={"epochs": "Epochs", "updates": "Updates"},
    )
    notation: str = setting(
        "theta", "Notation", "How the parameters are written", choices={"theta": "θ₀, θ₁", "wb": "w and b"}
    )
    others: str = setting(
        "best",
        "Other parameters",
        "A picture has room for two parameters: the rest are set to their best values, or held where they are",
        choices={"best": "At their best values", "current": "Held at their current values"},
    )
    metric: str = setting(
        "cost",
        "Measure",
        "J is what descent minimises; MSE is the mean squared error",
        choices={"cost": "J", "mse": "MSE"},
    )
    log_loss: bool = setting(
        False, "Logarithmic loss", "Equal heights are equal ratios, so the slow end stays visible"
    )
    log_time: bool = setting(
        False, "Logarithmic time", "Spreads out the first updates, where most of the fall happens"
    )
    equal_aspect: bool = setting(
        False,
        "Equal aspect",
        "With both axes to one scale, the gradient crosses the contours at right angles",
    )
    train_points: bool = setting(True, "Training points", "The rows that the descent learns from")
    test_points: bool = setting(
        True, "Test points", "The rows kept out of training, to check the fit on new data"
    )
    sticks: bool = setting(True, "Residual sticks", "Each row's error, from its point to the line")
    squares: bool = setting(
        False, "Errors as squares", "Least squares makes the total area of these squares smallest"
    )
    handles: bool = setting(
        False, "Fit by hand", "Drag the two handles to set the starting line, and watch its cost"
    )
    editing: bool = setting(
        False,
        "Edit points",
        "Drag a point to move it, click to add one, right-click to delete. The file is untouched",
    )
    arrows: bool = setting(
        False, "Gradient arrows", "Downhill for all the rows, and downhill as this update's batch sees it"
    )
    batch_contours: bool = setting(
        False,
        "The batch's own contours",
        "Each batch has a cost of its own, with its bottom somewhere else: hence the jitter",
    )
    principal_axes: bool = setting(
        False,
        "Principal axes",
        "The steepest curvature limits α; the gentlest decides how long descent takes",
    )
    slow_motion: bool = setting(
        False, "Slow motion", "Play each update in phases: batch, predictions, errors, gradient, move"
    )

    def __post_init__(self) -> None:
        check_settings(self)
        if not self.views or len(set(self.views)) < len(self.views) or not set(self.views) <= set(VIEWS):
            raise InputError(f"The views must be one or more of {', '.join(VIEWS)}.")
        if not all(abs(angle) <= 360 for angle in self.camera):
            raise InputError("The camera's angles must be from −360 to 360 degrees.")
        if self.maximized not in (None, *self.views) or self.panel not in (None, *PANELS):
            raise InputError(f"Only an open view can be maximised, and the panels are {', '.join(PANELS)}.")

    @property
    def shown_views(self) -> tuple[str, ...]:
        return (self.maximized,) if self.maximized else self.views

    def toggling(self, view: str) -> Self:
        """With this view opened or closed. The last one stays."""
        views = (
            tuple(name for name in self.views if name != view) if view in self.views else (*self.views, view)
        )
        return replace(self, views=views or self.views, maximized=None)

    def maximizing_next(self) -> Self:
        """Each view in turn, then all of them again."""
        turns = (None, *self.views)
        return replace(self, maximized=turns[(turns.index(self.maximized) + 1) % len(turns)])

    def moving(self, view: str, places: int) -> Self:
        others = [name for name in self.views if name != view]
        others.insert(max(0, self.views.index(view) + places), view)
        return replace(self, views=tuple(others), maximized=None)

    def pair_within(self, size: int) -> tuple[int, ...]:
        """The parameters to draw, for a model that has this many."""
        first, second = self.pair
        return (
            self.pair if first != second and min(self.pair) >= 0 and max(self.pair) < size else (0, 1)[:size]
        )


@dataclass(frozen=True)
class Scene:
    experiment: Experiment = Experiment()
    display: Display = Display()
    playhead: Fraction = Fraction(0)  # in epochs or updates, as display.align says
    caption: str = ""
    play: bool = False  # start playing when the scene is shown
