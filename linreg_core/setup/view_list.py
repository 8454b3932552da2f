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
    "columns": View(N_("Columns against the target"), needs=("columns",)),
    "correlations": View(N_("Correlations"), needs=("correlations",)),
    "fit": View(N_("Fit"), "1", ("predictions", "levels")),
    "plane": View(N_("Fitted plane"), needs=("predictions",)),
    "contour": View(N_("Cost contours"), "2", ("section",)),
    "rho": View(N_("Cost of an error"), needs=("predictions",)),
    "loss": View(N_("Loss curve"), "3", ("updates", "bands")),
    "surface": View(N_("Cost surface"), "4", ("section",)),
    "residuals": View(N_("Residuals"), "5", ("predictions",)),
    "coefficients": View(N_("Coefficients"), "9", ("inference",)),
    "qq": View(N_("Normal Q-Q"), needs=("influence",)),
    "leverage": View(N_("Leverage"), needs=("influence",)),
    "added": View(N_("Added-variable plots"), needs=("added",)),
    "actual": View(N_("Predicted against actual"), "6", ("predictions",)),
    "sweep": View(N_("Sweep"), "7", ("sweep", "model_sweep")),
    "comparison": View(N_("The runs side by side"), needs=("comparison",)),
    "weights": View(N_("Coefficients over time"), "8", ("updates",)),
}
# While the answers are hidden, these hide only some marks. Any other view is itself an answer.
VIEWS_OF_THE_PROBLEM = ("fit", "contour", "surface", "columns", "correlations")
VIEWS_OF_A_DESCENT = ("loss", "residuals", "actual", "weights", "plane", "rho")
ROW_VIEWS = ("fit", "residuals", "actual")
PANELS = {
    "inspector": N_("Step"),
    "results": N_("Results"),
    "predict": N_("Predict"),
    "table": N_("Table"),
    "import": N_("Import"),
    "lesson": N_("Scenes"),
    "sampling": N_("Sampling"),
    "code": N_("Code"),
    "check": N_("Check my descent"),
}
TABS = {
    "data": Tab(N_("Data"), N_("What is in my table?"), ("columns",), "table", at_end=True),
    "descent": Tab(
        N_("Descent"),
        N_("How is it fitted?"),
        ("fit", "contour", "loss"),
        views_for_many=("actual", "weights", "loss", "contour"),
    ),
    "model": Tab(
        N_("Model"),
        N_("What does it say, and can I trust it?"),
        ("coefficients", "residuals", "qq", "leverage"),
        "results",
        at_end=True,
    ),
    "compare": Tab(N_("Compare"), N_("Which choice is better?"), ("comparison", "sweep"), None, at_end=True),
}
