"""A pinned setting: the values that its slider offers, and what choosing one does."""

import math
from collections.abc import Sequence
from typing import Any

from linreg_core.base.numerals import typed
from linreg_core.base.settings import Setting, settings_of
from linreg_core.base.translation import tr
from linreg_core.descent.learning_rates import stability_limit
from linreg_core.runs.solve import Outcome
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run

RUNGS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9)  # of each decade
MOST_EVEN_STEPS = 20


def pinnable() -> dict[str, Setting]:
    declared = settings_of(Run) | settings_of(Experiment)
    return {name: each for name, each in declared.items() if "picture" not in each.affects}


def value_of(name: str, outcome: Outcome, run_id: int) -> Any:
    """With auto resolved, where it can be."""
    run = outcome.experiment.run(run_id)
    value, trajectory = (
        getattr(run if name in settings_of(Run) else outcome.experiment, name),
        outcome.trajectories[run.id],
    )
    return (
        {"learning_rate": trajectory.rate, "epochs": math.ceil(trajectory.epochs) or None}.get(name)
        if value is None
        else value
    )


def with_value(experiment: Experiment, run_id: int, name: str, value: Any) -> Experiment:
    if name in settings_of(Run):
        return experiment.with_run(experiment.run(run_id).id, **{name: value})
    return experiment.changed(**{name: value})


def spelt(name: str, value: Any) -> str:
    """Such as “Learning rate α = 0.3”."""
    declared = pinnable()[name]
    if declared.choices or declared.kind is bool:
        shown = tr(declared.choices[value]) if declared.choices else tr("on") if value else tr("off")
        return tr("{setting}: {value}", setting=tr(declared.label), value=shown)
    symbol = declared.symbol if len(declared.symbol) <= 2 else ""
    return f"{tr(declared.label)} {symbol}".strip() + f" = {tr('auto') if value is None else typed(value)}"


def slider_values(name: str, outcome: Outcome, run_id: int) -> list[Any]:
    """In order, with the present value among them. The rate's go just past its limit, so that it can diverge."""
    declared, now = pinnable()[name], value_of(name, outcome, run_id)
    if declared.choices or declared.kind is bool:
        return list(declared.choices) or [False, True]
    trajectory = outcome.trajectories[outcome.experiment.run(run_id).id]
    rows, values = trajectory.bowl.problem.data.count, list[float]()
    if isinstance(declared.steps, Sequence):
        values = (
            [min(each, rows) for each in declared.steps] if name == "batch_size" else list(declared.steps)
        )
    elif declared.steps:
        values = [round(declared.low + index * declared.steps, 10) for index in range(MOST_EVEN_STEPS)]
    elif name == "learning_rate":
        limit = stability_limit(trajectory.bowl, trajectory.run, trajectory.counter)
        top = max(1.25 * limit if limit else 30 * (trajectory.safe_rate or 1), now or 0)
        values = _ladder(min(top / 300, now or top), top)
    else:
        middle = now or (trajectory.bowl.problem.target_size / 10 if name in ("l1", "delta") else 0.1)
        values = [0, *_ladder(middle / 100, middle * 100)]
    allowed = {declared.kind(each) for each in values if declared.low <= each <= declared.high}
    return sorted(allowed | ({now} if now is not None else set()))


def _ladder(low: float, high: float) -> list[float]:
    decades = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    return [
        value for decade in decades for rung in RUNGS if low <= (value := float(f"{rung}e{decade}")) <= high
    ]
