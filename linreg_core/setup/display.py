"""What the window shows, as opposed to what is computed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

from linreg_core.base.settings import check_settings, key_of, setting, settings_of
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.marks import Mark
from linreg_core.setup.row_set import RowSet
from linreg_core.setup.view_list import PANELS, ROW_VIEWS, TABS, VIEWS
from linreg_core.setup.viewport import Viewport

MOST_RESAMPLES = 10_000
MOST_ERRORS_DRAWN = 2_000  # rows; more sticks or squares would be one smear


def layer(default: object, label: str, help: str, *views: str, group: str = "layers", **details: Any) -> Any:
    """A setting that these views draw. It gets its place in the menus, and in their cache keys, from here."""
    return setting(default, label, help, "picture", views=views, group=group, **details)


def _few_points(data: Any) -> bool:
    return bool(data.editable and len(data.train) <= MOST_ERRORS_DRAWN)


def _in_a_plane(data: Any) -> bool:
    return bool(data.editable)


@dataclass(frozen=True)
class Display:
    views: tuple[str, ...] = ("fit", "contour", "loss")
    maximized: str | None = None
    panel: str | None = None
    selected: int = 0  # the run that the step keys, the counters and the inspector follow
    pair: tuple[int, int] = (0, 1)  # the parameters on the contours' axes
    camera: tuple[float, float] | None = None  # the surface's turn and tilt, in degrees; None faces the path
    plane_camera: tuple[float, float] = (-35.0, 20.0)
    tab: str = "descent"
    front: str | None = None  # the view that has the last place when there is no room for all
    shares: tuple[tuple[float, ...], ...] = ()  # as the dividers were dragged: of the lanes, then within each
    resamples: int = 0  # how many have been drawn
    scrolled: int = 0  # the first panel shown, in a view of many
    zooms: tuple[Viewport, ...] = ()
    marks: tuple[Mark, ...] = ()
    pinned: tuple[str, ...] = ()  # settings that have a large slider
    hidden_figures: tuple[str, ...] = ()  # of the readout
    guess: tuple[float, ...] = ()  # the class's θ
    colour_by: str | None = None  # a column of categories
    picked: RowSet = RowSet()  # rows of the table that are lit up in every view
    point: tuple[str, ...] = ()  # what the Predict panel holds
    sticks: bool = layer(
        True,
        N_("Residual sticks"),
        N_("Each row's error, from its point to the line"),
        "fit",
        available=_few_points,
    )
    squares: bool = layer(
        False,
        N_("Errors as squares"),
        N_("Least squares makes the total area of these squares smallest"),
        "fit",
        key="Q",
        applies=lambda experiment: experiment.loss == "squared",
        available=_few_points,
    )
    handles: bool = layer(
        False,
        N_("Fit by hand"),
        N_("Drag the two handles to set the starting line, and watch its cost"),
        "fit",
        key="H",
        available=lambda data: data.editable and len(data.terms) == 1,
    )
    all_rows_fit: bool = layer(
        True,
        N_("The fit before rows were excluded"),
        N_("Its ghost shows how much those rows pulled"),
        "fit",
        "actual",
        overlay=True,
        needs=("all_rows",),
        available=lambda data: data.rows_dropped > 0,
    )
    editing: bool = layer(
        False,
        N_("Edit points"),
        N_("Drag a point to move it, click to add one, right-click to delete. The file is untouched"),
        "fit",
        key="E",
        available=_in_a_plane,
    )
    intervals: bool = layer(
        False,
        N_("Confidence and prediction bands"),
        N_("Where the true line, and where a new row, lie with 95% confidence"),
        "fit",
        key="I",
        overlay=True,
        needs=("inference",),
        available=_in_a_plane,
    )
    trend: bool = layer(
        True,
        N_("Smooth trend"),
        N_("A curve through the residuals, which is level if the model misses nothing"),
        "residuals",
    )
    train_points: bool = layer(
        True, N_("Training points"), N_("The rows that the descent learns from"), *ROW_VIEWS
    )
    test_points: bool = layer(
        True,
        N_("Test points"),
        N_("The rows kept out of training, to check the fit on new data"),
        *ROW_VIEWS,
    )
    least_squares: bool = layer(
        True,
        N_("Least-squares ghost"),
        N_("Under another loss, the line that squares would give"),
        "fit",
        overlay=True,
        applies=lambda experiment: experiment.loss != "squared",
        available=_in_a_plane,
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
        applies=lambda experiment: experiment.loss == "squared",
    )
    ellipse: bool = layer(
        False,
        N_("Confidence ellipse"),
        N_("Where the true pair of parameters lies with 95% confidence"),
        "contour",
        overlay=True,
        needs=("inference",),
    )
    equal_aspect: bool = layer(
        False,
        N_("Equal aspect"),
        N_("With both axes to one scale, the gradient crosses the contours at right angles"),
        "contour",
        key="A",
        reframes=True,
    )
    follow: bool = layer(
        False,
        N_("Follow"),
        N_("Close in on the optimum with the run, keeping its current point in view"),
        "contour",
        key="F",
        reframes=True,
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
    test_curves: bool = layer(
        True,
        N_("Test curves"),
        N_("The same measure on the rows kept out of training"),
        "loss",
        available=lambda data: len(data.test) > 0,
    )
    log_loss: bool = layer(
        False,
        N_("Logarithmic loss"),
        N_("Equal heights are equal ratios, so the slow end stays visible"),
        "loss",
        key="L",
        reframes=True,
    )
    log_time: bool = layer(
        False,
        N_("Logarithmic time"),
        N_("Spreads out the first updates, where most of the fall happens"),
        "loss",
        "weights",
        key="T",
        reframes=True,
    )
    metric: str = layer(
        "cost",
        N_("Measure"),
        N_(
            "J is what descent minimises; MSE is the mean squared error. "
            "On J − J*, steady convergence is a straight line"
        ),
        "loss",
        reframes=True,
        choices={"cost": "J", "mse": N_("MSE"), "gap": "J − J*"},
    )
    align: str = layer(
        "epochs",
        N_("Align runs by"),
        N_(
            "Runs have seen equally many rows, have taken equally many steps, or have done as much arithmetic"
        ),
        "loss",
        "weights",
        reframes=True,
        group="runs",
        choices={"epochs": N_("Epochs"), "updates": N_("Updates"), "work": N_("Work done")},
    )
    sweep: str = layer(
        "auto",
        N_("Sweep"),
        N_("The setting that the sweep varies; a click adopts a value"),
        "sweep",
        reframes=True,
        choices={
            "auto": N_("Automatic"),
            "learning-rate": N_("By learning rate"),
            "degree": N_("By degree"),
            "l1": N_("By L1 penalty"),
            "l2": N_("By L2 penalty"),
        },
    )
    truth: bool = layer(
        True,
        N_("True curve"),
        N_("The curve that synthetic data was made from"),
        "fit",
        overlay=True,
        available=lambda data: data.table.truth is not None,
    )
    resampled: bool = layer(
        False,
        N_("Resampled fits"),
        N_("The fit, and the optimum, for each of many other samples"),
        "fit",
        "contour",
        overlay=True,
        needs=("resampling",),
    )
    notation: str = layer(
        "theta",
        N_("Notation"),
        N_("How the parameters are written"),
        group="view",
        choices={"theta": "θ₀, θ₁", "wb": N_("w and b")},
    )
    library: str = layer(
        "numpy",
        N_("Library"),
        N_("What the run's code is written with"),
        group="code",
        choices={"numpy": N_("numpy"), "scikit-learn": N_("scikit-learn"), "statsmodels": N_("statsmodels")},
    )
    matrices: bool = layer(
        False, N_("Matrix form"), N_("Show the step with X, y and θ as matrices"), group="view"
    )
    hide_answers: bool = layer(
        False,
        N_("Hide the answers"),
        N_(
            "The exact fit, the optimum, the least cost, all that lies ahead of the playhead, and the verdict"
        ),
        *VIEWS,
        group="lessons",
        key="R",
    )
    guessing: bool = layer(
        False,
        N_("Take a guess"),
        N_(
            "While the answers are hidden, drag a line on the fit or click on the contours. "
            "It stays when they are shown"
        ),
        "fit",
        "contour",
        group="lessons",
        overlay=True,
        needs=("guess",),
    )
    slow_motion: bool = layer(
        False,
        N_("Slow motion"),
        N_("Play each update in phases, from the errors to the move"),
        group="play",
        key="M",
        needs_step=True,
    )

    def __post_init__(self) -> None:
        check_settings(self)
        if not self.views or len(set(self.views)) < len(self.views) or not set(self.views) <= set(VIEWS):
            raise InputError(tr("The views must be one or more of {choices}.", choices=", ".join(VIEWS)))
        if not 0 <= self.resamples <= MOST_RESAMPLES:
            raise InputError(tr("There can be from 0 to {most:,} resamples.", most=MOST_RESAMPLES))
        if not all(abs(angle) <= 360 for angle in (*(self.camera or ()), *self.plane_camera)):
            raise InputError(tr("The camera's angles must be from −360 to 360 degrees."))
        if (
            self.tab not in TABS
            or self.scrolled < 0
            or not all(0 < share < 1e6 for lane in self.shares for share in lane)
        ):
            raise InputError(
                tr(
                    "The tab must be one of {choices}, and no share of the window below zero.",
                    choices=", ".join(TABS),
                )
            )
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

    @property
    def shows_step(self) -> bool:
        return self.panel == "inspector" or any(
            getattr(self, name) for name, declared in settings_of(Display).items() if declared.needs_step
        )

    def layers_key(self, view: str) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in layers_of(view))

    def overlays_on(self, view: str) -> list[str]:
        return [
            name for name in layers_of(view) if settings_of(Display)[name].overlay and getattr(self, name)
        ]

    def toggling(self, view: str) -> Self:
        """With this view opened or closed. The last one stays."""
        views = (
            tuple(name for name in self.views if name != view) if view in self.views else (*self.views, view)
        )
        return replace(self, views=views or self.views, maximized=None, front=view)

    def maximizing_next(self) -> Self:
        """Each view in turn, then all of them again."""
        turns = (None, *self.views)
        return replace(self, maximized=turns[(turns.index(self.maximized) + 1) % len(turns)])

    def moving(self, view: str, places: int) -> Self:
        others = [name for name in self.views if name != view]
        others.insert(max(0, self.views.index(view) + places), view)
        return replace(self, views=tuple(others), maximized=None)

    def changed(self, **changes: Any) -> Self:
        """Like `replace`, but ends the zoom of each view whose axes get another meaning."""
        different = {name for name, value in changes.items() if value != getattr(self, name)}
        layers = [declared for name, declared in settings_of(Display).items() if name in different]
        views = {view for declared in layers if declared.reframes for view in declared.views}
        views |= {"contour", "surface"} if "pair" in different else set()
        return replace(replace(self, zooms=tuple(z for z in self.zooms if z.view not in views)), **changes)

    def following(self, old: Experiment, new: Experiment) -> Self:
        """After a change of experiment: without the zooms that lose their meaning, and with the tab's views for it."""
        columns = (old.written_model.left, old.features) != (new.written_model.left, new.features)
        before_run, after_run = (each.for_run(each.run(self.selected)) for each in (old, new))
        theta = (
            columns
            or before_run.formula != after_run.formula
            or any(key_of(before_run, stage) != key_of(after_run, stage) for stage in ("problem", "start"))
        )
        zooms = tuple(
            zoom for zoom in self.zooms if zoom.locked or not (columns if zoom.view in ROW_VIEWS else theta)
        )
        before, after = (TABS[self.tab].views_for(len(each.features or ())) for each in (old, new))
        shown = replace(self, views=after, maximized=None) if self.views == before != after else self
        # A lasso's picture is on two weights.
        lasso_begins = any(run.l1 for run in new.runs) and not any(run.l1 for run in old.runs)
        if lasso_begins and new.intercept and self.pair == (0, 1) and len(new.features or ()) > 1:
            shown, zooms = (
                replace(shown, pair=(1, 2)),
                tuple(z for z in zooms if z.view not in ("contour", "surface")),
            )
        if not theta and zooms == shown.zooms:
            return shown
        return replace(
            shown, guess=() if theta else self.guess, zooms=zooms, scrolled=0 if columns else self.scrolled
        )

    def renaming(self, names: Mapping[str, str]) -> Self:
        return replace(self, colour_by=self.colour_by and names.get(self.colour_by, self.colour_by))

    def zoom_of(self, view: str, index: int) -> Viewport | None:
        return next((zoom for zoom in self.zooms if (zoom.view, zoom.index) == (view, index)), None)

    def zooming(self, view: str, index: int | None, *zooms: Viewport) -> Self:
        """With these in place of the zoom of one panel of a view, or of all."""
        others = (zoom for zoom in self.zooms if zoom.view != view or index not in (None, zoom.index))
        return replace(self, zooms=(*others, *zooms))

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
