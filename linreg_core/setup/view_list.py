"""The views, the panels, and the tabs that are presets of both."""

from typing import NamedTuple

from linreg_core.base.translation import N_


class View(NamedTuple):
    title: str
    key: str = ""
    # Of a Frame: "section", "predictions", or the name of an analysis. With "updates", it hides if nothing descends.
    needs: tuple[str, ...] = ()


class Tab(NamedTuple):
    title: str
    question: str
    views: tuple[str, ...]
    panel: str | None = None
    views_for_many: tuple[str, ...] = ()  # instead, with many features
    at_end: bool = False  # it is about the finished fit

    def views_for(self, feature_count: int) -> tuple[str, ...]:
        return self.views_for_many if self.views_for_many and feature_count >= MANY_FEATURES else self.views


MANY_FEATURES = 5
# Each is drawn by the module of the same name in linreg_gui/views.
VIEWS = {
    "fit": View(N_("Fit"), "1", ("predictions",)),
    "contour": View(N_("Cost contours"), "2", ("section",)),
    "rho": View(N_("Cost of an error"), needs=("predictions",)),
    "loss": View(N_("Loss curve"), "3", ("updates", "bands")),
    "surface": View(N_("Cost surface"), "4", ("section",)),
    "residuals": View(N_("Residuals"), "5", ("predictions",)),
    "actual": View(N_("Predicted against actual"), "6", ("predictions",)),
    "sweep": View(N_("Learning-rate sweep"), "7", ("updates", "sweep")),
    "weights": View(N_("Coefficients over time"), "8", ("updates",)),
}
ROW_VIEWS = ("fit", "residuals", "actual")
PANELS = {
    "inspector": N_("Step"),
    "results": N_("Results"),
    "predict": N_("Predict"),
    "table": N_("Table"),
    "import": N_("Import"),
    "lesson": N_("Scenes"),
}
TABS = {
    "data": Tab(N_("Data"), N_("What is in my table?"), ("fit",), "table", at_end=True),
    "descent": Tab(
        N_("Descent"),
        N_("How is it fitted?"),
        ("fit", "contour", "loss"),
        views_for_many=("actual", "weights", "loss", "contour"),
    ),
    "model": Tab(
        N_("Model"),
        N_("What does it say, and can I trust it?"),
        ("residuals", "actual"),
        "results",
        at_end=True,
    ),
    "compare": Tab(N_("Compare"), N_("Which choice is better?"), ("loss", "sweep"), "results", at_end=True),
}
