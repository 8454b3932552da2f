"""The errors and the weights against the degree or a penalty. A click or a drag adopts a value."""

from collections.abc import Callable

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.numerals import number
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.playhead.spans import Span
from linreg_core.statistics.model_sweep import ModelSweep, planned_steps
from linreg_core.statistics.sweep_choice import swept, value_of
from linreg_gui.drawing.axes import Axis
from linreg_gui.drawing.canvas import Canvas
from linreg_gui.views.base.plot import Drag, Plot
from linreg_gui.views.gestures import Adopt

AXES = {"degree": N_("degree"), "l2": N_("L2 penalty λ (log)"), "l1": N_("L1 penalty λ₁ (log)")}
VALUES = {"degree": N_("degree {value}"), "l2": N_("λ = {value}"), "l1": N_("λ₁ = {value}")}
MOST_NAMED = 10
WIDEST_LINEAR = 8  # errors that differ by more go on a log axis


class _AlongSweep(Plot):
    stands_still = True

    @property
    def setting(self) -> str:
        return swept(self.frame.display, self.frame.selected.run, self.frame.data)

    @property
    def sweep(self) -> ModelSweep | None:
        found: ModelSweep | None = self.frame.analyses.get("model_sweep")
        return found if found and found.setting == self.setting else None

    @property
    def colour(self) -> str:
        return self.theme.run_colour(self.frame.selected.run.id)

    @property
    def joined(self) -> slice:
        """No penalty has no place on a log axis, so it stands apart at the left."""
        return slice(int(self.setting != "degree"), None)

    def subject(self) -> object:
        return self.sweep, self.setting

    def backdrop_key(self) -> object:
        return self.frame.selected.run.id

    def places(self, sweep: ModelSweep) -> Floats:
        values = sweep.values
        return values if values[0] else np.append(values[1] * (values[1] / values[-1]) ** 0.07, values[1:])

    def across(self) -> Axis:
        log, span = self.setting != "degree", Span(1, 10)
        if sweep := self.sweep:
            span = Span.of(np.log10(self.places(sweep)) if log else sweep.values)
        return Axis(tr(AXES[self.setting]), span.padded(), log=log, whole=not log)

    def named(self, value: float) -> str:
        return tr(VALUES[self.setting], value=number(value, 3)) if value else tr("no penalty")

    def rule(self, canvas: Canvas, place: float, colour: str, dashes: tuple[float, ...] = ()) -> Floats:
        """An upright line. Returns some places along it for a label."""
        x, area = self.plane.pixel((place, 1))[0], canvas.area
        canvas.curve(np.array([[x, area.top()], [x, area.bottom()]]), colour, 1.2, dashes)
        return np.array([[x, area.top() + share * area.height()] for share in (0.08, 0.25, 0.45, 0.9, 0.7)])

    def why_empty(self) -> str:
        if not len(self.frame.data.train):
            return tr("There are no rows to fit")
        try:
            model = self.frame.outcome.experiment.for_run(self.frame.selected.run)
            planned_steps(self.frame.bowl, model, self.setting)
        except InputError:
            return tr("This model is too large to sweep")
        return tr("No value has been tried yet")

    def draw_moving(self, canvas: Canvas) -> None:
        if not (sweep := self.sweep):
            canvas.note(self.why_empty(), self.theme.muted)
            return
        value = value_of(self.frame.outcome.experiment, self.frame.selected.run.id, self.setting)
        along = self.rule(canvas, value or self.places(sweep)[0], self.theme.ink)
        if not self.index:
            canvas.label(tr("now: {value}", value=self.named(value)), along, self.theme.ink, 6)
        self.draw_labels(canvas, sweep)

    def draw_labels(self, canvas: Canvas, sweep: ModelSweep) -> None:
        raise NotImplementedError

    def drag_at(self, pixel: Floats) -> Drag | None:
        return None if self.zoomed else self._adopting()

    def click_at(self, pixel: Floats, button: object) -> Adopt | None:
        adopt = self._adopting()
        return adopt(pixel) if adopt else None

    def _adopting(self) -> Callable[[Floats], Adopt] | None:
        if not (sweep := self.sweep):
            return None
        xs = self.plane.pixels(self.places(sweep), sweep.values)[:, 0]
        return lambda pixel: Adopt(sweep.setting, sweep.values[np.abs(xs - pixel[0]).argmin()].item())


class ErrorsPlot(_AlongSweep):
    def subtitle(self) -> list[str]:
        if not (sweep := self.sweep):
            return []
        return [
            tr("the optimum at each value"),
            *[tr("{folds} folds", folds=sweep.folds)] * (sweep.cv_mse is not None),
            *[tr("click to adopt one")] * self.offers_hints,
        ]

    def curves(self, sweep: ModelSweep) -> list[tuple[str, Floats, str, float, tuple[float, ...]]]:
        theme = self.theme
        looks = (
            (tr("training"), sweep.train_mse, theme.muted, 1.6, ()),
            (tr("test"), sweep.test_mse, theme.ink, 1.6, (5 * theme.scale, 4 * theme.scale)),
            (tr("cross-validated"), sweep.cv_mse, self.colour, 2.6, ()),
        )
        return [(name, errors, *look) for name, errors, *look in looks if errors is not None]  # type: ignore[misc]

    def home(self) -> tuple[Axis, Axis]:
        span, log = Span(0, 1), False
        if sweep := self.sweep:
            errors = np.concatenate([each[1] for each in self.curves(sweep)])
            # A wild fit may leave the chart, or it would flatten the dip that matters.
            usual = max(sweep.train_mse.max(), *(each[1].min() for each in self.curves(sweep)))
            span = Span.of(np.minimum(errors, 100 * usual))
            if log := 0 < WIDEST_LINEAR * span.low < span.high:
                span = Span.of(np.log10([span.low, span.high]))
        return self.across(), Axis(tr("MSE (log)") if log else tr("MSE"), span.part(-0.12, 1.1), log=log)

    def draw_backdrop(self, canvas: Canvas) -> None:
        if not (sweep := self.sweep):
            return
        for _, errors, colour, width, dashes in self.curves(sweep):
            points = self.plane.pixels(self.places(sweep), errors)
            canvas.curve(points[self.joined], colour, width, dashes)
            canvas.dots(points[: self.joined.start or None], colour, width + 1)
        if sweep.cv_mse is not None and sweep.best is not None:
            best = self.plane.pixel((self.places(sweep)[sweep.best], sweep.cv_mse[sweep.best]))
            canvas.dot(best, self.theme.good, 7, "ring")

    def draw_labels(self, canvas: Canvas, sweep: ModelSweep) -> None:
        places = self.places(sweep)
        if sweep.cv_mse is not None and (best := sweep.best) is not None:
            text = tr("best: {value}", value=self.named(sweep.values[best]))
            at = self.plane.pixel((places[best], sweep.cv_mse[best]))
            canvas.label(text, at, self.theme.good, 12, towards=(0, -1), reaches=(0, 14, 32, 56, 90))
        spots = (np.array([0.85, 0.65, 0.45, 0.25, 0.1]) * len(places)).astype(int)
        for index, (name, errors, colour, *_) in enumerate(self.curves(sweep)):
            points = self.plane.pixels(places, errors)[spots]
            canvas.label(name, points, colour, 6, towards=(0, -1 if index else 1))
        if not sweep.values[0]:
            lone = self.plane.pixel((places[0], sweep.train_mse[0]))
            canvas.label(tr("none"), lone, self.theme.muted, 6, towards=(0, 1), reaches=(0,))


class PathsPlot(_AlongSweep):
    """The weights of powers grow by orders of magnitude, so against the degree it shows their sizes."""

    def heights(self, sweep: ModelSweep) -> Floats:
        return np.abs(sweep.weights) if sweep.setting == "degree" else sweep.weights

    def home(self) -> tuple[Axis, Axis]:
        log, span = self.setting == "degree", Span(0, 1)
        if sweep := self.sweep:
            heights = self.heights(sweep)
            span = Span.of(np.log10(heights[heights > 0])) if log else Span.of(heights[1:], [0])
        name = tr("|scaled weight| (log)") if log else tr("scaled weight")
        return self.across(), Axis(name, span.padded(0.1), log=log)

    def paths(self, sweep: ModelSweep) -> list[Floats]:
        places = self.places(sweep)
        shown = sweep.weights != 0 if sweep.setting == "degree" else np.ones(sweep.weights.shape, bool)
        return [
            self.plane.pixels(places, heights)[kept][self.joined]
            for heights, kept in zip(self.heights(sweep).T, shown.T, strict=True)
        ]

    def draw_backdrop(self, canvas: Canvas) -> None:
        if not (sweep := self.sweep):
            return
        if sweep.best is not None:
            self.rule(canvas, self.places(sweep)[sweep.best], self.theme.good, (4, 4))
        paths = self.paths(sweep)
        for path in paths:
            canvas.curve(
                path, self.colour, 1.6 if len(paths) < 20 else 1, alpha=0.8 if len(paths) < 20 else 0.4
            )
            if sweep.setting == "degree":
                canvas.dots(path[:1], self.colour, 3)
        for term, place in sweep.departures.items() if sweep.setting == "l1" else ():
            canvas.dot(paths[term][place - 1], self.colour, 4)

    def draw_labels(self, canvas: Canvas, sweep: ModelSweep) -> None:
        paths, departures = self.paths(sweep), sweep.departures if sweep.setting == "l1" else {}
        largest = np.argsort(-np.abs(sweep.weights[1:]).sum(axis=0), kind="stable").tolist()
        for term in (range(len(paths)) if sweep.setting == "degree" else largest)[:MOST_NAMED]:
            name, path = sweep.names[term], paths[term]
            if term in departures:
                name = tr(
                    "{term}, out by {value}", term=name, value=number(sweep.values[departures[term]], 3)
                )
            spots = path[:1] if sweep.setting == "degree" else path[2 : len(path) // 2 : 5]
            canvas.label(name, spots, self.theme.ink, 5, 0.85, reaches=(0, 14))
