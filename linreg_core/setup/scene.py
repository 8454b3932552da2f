"""What the window shows, as opposed to what is computed. A Scene is both, with a playhead and a caption."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, Self

from linreg_core.base.settings import check_settings, setting, settings_of
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.setup.experiment import Experiment


class View(NamedTuple):
    title: str
    key: str
    needs: tuple[str, ...] = ()  # of a Frame: "section" or "sweep"


# Each is drawn by the module of the same name in linreg_gui/views.
VIEWS = {
    "fit": View(N_("Fit"), "1"),
    "contour": View(N_("Cost contours"), "2", ("section",)),
    "loss": View(N_("Loss curve"), "3"),
    "surface": View(N_("Cost surface"), "4", ("section",)),
    "residuals": View(N_("Residuals"), "5"),
    "actual": View(N_("Predicted against actual"), "6"),
    "sweep": View(N_("Learning-rate sweep"), "7", ("sweep",)),
}
ROW_VIEWS = ("fit", "residuals", "actual")
PANELS = {
    "inspector": N_("Step"),
    "results": N_("Results"),
    "predict": N_("Predict"),
    "table": N_("Data"),
    "import": N_("Import"),
    "lesson": N_("Scenes"),
}


def layer(default: object, label: str, help: str, *views: str, group: str = "layers", **details: Any) -> Any:
    """A setting that these views draw. It gets its place in the menus, and in their cache keys, from here."""
    return setting(default, label, help, "picture", views=views, group=group, **details)


def _in_a_plane(data: Any) -> bool:
    return bool(data.editable)


@dataclass(frozen=True)
class Display:
    views: tuple[str, ...] = ("fit", "contour", "loss")
    maximized: str | None = None
    panel: str | None = None
    selected: int = 0  # the run that the step keys, the counters and the inspector follow
    pair: tuple[int, int] = (0, 1)  # the parameters on the contours' axes
    camera: tuple[float, float] = (-35.0, 28.0)  # the surface's turn and tilt, in degrees
    point: tuple[str, ...] = ()  # what the Predict panel holds
    sticks: bool = layer(
        True,
        N_("Residual sticks"),
        N_("Each row's error, from its point to the line"),
        "fit",
        available=_in_a_plane,
    )
    squares: bool = layer(
        False,
        N_("Errors as squares"),
        N_("Least squares makes the total area of these squares smallest"),
        "fit",
        key="Q",
        available=_in_a_plane,
    )
    handles: bool = layer(
        False,
        N_("Fit by hand"),
        N_("Drag the two handles to set the starting line, and watch its cost"),
        "fit",
        key="H",
        available=lambda data: data.editable and len(data.terms) == 1,
    )
    editing: bool = layer(
        False,
        N_("Edit points"),
        N_("Drag a point to move it, click to add one, right-click to delete. The file is untouched"),
        "fit",
        key="E",
        available=_in_a_plane,
    )
    train_points: bool = layer(
        True, N_("Training points"), N_("The rows that the descent learns from"), *ROW_VIEWS
    )
    test_points: bool = layer(
        True,
        N_("Test points"),
        N_("The rows kept out of training, to check the fit on new data"),
        *ROW_VIEWS,
        "loss",
    )
    arrows: bool = layer(
        False,
        N_("Gradient arrows"),
        N_("Downhill for all the rows, and downhill as this update's batch sees it"),
        "contour",
        key="G",
        needs_step=True,
    )
    batch_contours: bool = layer(
        False,
        N_("The batch's own contours"),
        N_("Each batch has a cost of its own, with its bottom somewhere else: hence the jitter"),
        "contour",
        key="C",
        needs_step=True,
    )
    principal_axes: bool = layer(
        False,
        N_("Principal axes"),
        N_("The steepest curvature limits α; the gentlest decides how long descent takes"),
        "contour",
        key="P",
    )
    equal_aspect: bool = layer(
        False,
        N_("Equal aspect"),
        N_("With both axes to one scale, the gradient crosses the contours at right angles"),
        "contour",
        key="A",
    )
    others: str = layer(
        "best",
        N_("Other parameters"),
        N_(
            "A picture has room for two parameters: the rest are set to their best values, "
            "or held where they are"
        ),
        "contour",
        "surface",
        choices={"best": N_("At their best values"), "current": N_("Held at their current values")},
        available=lambda data: len(data.terms) > 1,
    )
    log_loss: bool = layer(
        False,
        N_("Logarithmic loss"),
        N_("Equal heights are equal ratios, so the slow end stays visible"),
        "loss",
        key="L",
    )
    log_time: bool = layer(
        False,
        N_("Logarithmic time"),
        N_("Spreads out the first updates, where most of the fall happens"),
        "loss",
        key="T",
    )
    metric: str = layer(
        "cost",
        N_("Measure"),
        N_("J is what descent minimises; MSE is the mean squared error"),
        "loss",
        choices={"cost": "J", "mse": "MSE"},
    )
    align: str = layer(
        "epochs",
        N_("Align runs by"),
        N_("By epochs, runs have seen equally many rows; by updates, they have taken equally many steps"),
        "loss",
        group="runs",
        choices={"epochs": N_("Epochs"), "updates": N_("Updates")},
    )
    notation: str = layer(
        "theta",
        N_("Notation"),
        N_("How the parameters are written"),
        group="view",
        choices={"theta": "θ₀, θ₁", "wb": N_("w and b")},
    )
    slow_motion: bool = layer(
        False,
        N_("Slow motion"),
        N_("Play each update in phases: batch, predictions, errors, gradient, move"),
        group="play",
        key="M",
        needs_step=True,
    )

    def __post_init__(self) -> None:
        check_settings(self)
        if not self.views or len(set(self.views)) < len(self.views) or not set(self.views) <= set(VIEWS):
            raise InputError(tr("The views must be one or more of {choices}.", choices=", ".join(VIEWS)))
        if not all(abs(angle) <= 360 for angle in self.camera):
            raise InputError(tr("The camera's angles must be from −360 to 360 degrees."))
        if self.maximized not in (None, *self.views) or self.panel not in (None, *PANELS):
            raise InputError(
                tr(
                    "Only an open view can be maximised, and the panels are {choices}.",
                    choices=", ".join(PANELS),
                )
            )

    @property
    def shown_views(self) -> tuple[str, ...]:
        return (self.maximized,) if self.maximized else self.views

    def needs(self, part: str) -> bool:
        return any(part in VIEWS[view].needs for view in self.shown_views)

    @property
    def shows_step(self) -> bool:
        return self.panel == "inspector" or any(
            getattr(self, name) for name, declared in settings_of(Display).items() if declared.needs_step
        )

    def layers_key(self, view: str) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in layers_of(view))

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

    def holds_others(self, size: int) -> bool:
        return self.others == "current" and size > 2


@cache
def layers_of(view: str) -> list[str]:
    return [name for name, declared in settings_of(Display).items() if view in declared.views]


@dataclass(frozen=True)
class Scene:
    experiment: Experiment = Experiment()
    display: Display = Display()
    playhead: Fraction = Fraction(0)  # in epochs or updates, as display.align says
    caption: str = ""
    play: bool = False  # start playing when the scene is shown
