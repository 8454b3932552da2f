"""What a sweep varies, how far, and how one of its values is adopted."""

from dataclasses import replace
from typing import Any

from linreg_core.base.settings import settings_of
from linreg_core.model.dataset import Dataset
from linreg_core.setup.display import Display
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run
from linreg_core.statistics.cross_validation import fold_count

RATE = "learning-rate"
USUAL_DEGREES, FEWEST_DEGREES = 10, 3
MOST_POWERS, MOST_CELLS = 200, 20_000_000  # past these, fewer degrees are tried
FEW_FEATURES = 2


def sweepable(run: Run, data: Dataset) -> list[str]:
    """The settings that make a difference to this run."""
    penalties = [name for name in ("l2", "l1") if run.uses(name) and data.terms]
    return [RATE] * run.uses("learning_rate") + ["degree"] * bool(powered_count(data)) + penalties


def swept(display: Display, run: Run, data: Dataset) -> str:
    """The one that is asked for, if it makes a difference. The Compare tab prefers what can be cross-validated."""
    offered = sweepable(run, data)
    of_model = ["degree", "l2"] if len(data.features) <= FEW_FEATURES else ["l2"]
    usual = [*of_model, RATE] if display.tab == "compare" else [RATE, *of_model]
    return next((each for each in (display.sweep, *usual) if each in offered), RATE)


def highest_degree(data: Dataset, experiment: Experiment) -> int:
    """It takes in the run's own degree, and otherwise leaves each fold more rows than parameters."""
    rows, numeric = len(data.train), max(powered_count(data), 1)
    affordable = max(min(MOST_POWERS, MOST_CELLS // max(rows, 1)) // numeric, FEWEST_DEGREES)
    determined = (rows - -(-rows // max(fold_count(data, experiment), 1)) - 1) // numeric
    return max(min(USUAL_DEGREES, affordable, determined), int(value_of(experiment, 0, "degree")), 2)


def value_of(experiment: Experiment, run_id: int, setting: str) -> float:
    run = experiment.run(run_id)
    return float(
        experiment.for_run(run).written_model.degree if setting == "degree" else getattr(run, setting)
    )


def with_value(experiment: Experiment, run_id: int, setting: str, value: float) -> Experiment:
    if setting == "degree":
        return experiment.with_degree(int(value), run_id)
    return experiment.with_run(run_id, **{setting: value})


def bare(experiment: Experiment, run_id: int) -> Experiment:
    """With this run alone, and without all that decides only its way to the optimum."""
    ways = {name: getattr(Run, name) for name, each in settings_of(Run).items() if each.affects == ("run",)}
    changes: dict[str, Any] = ways | {"solver": "exact", "start": None, "fork": None}
    run = replace(experiment.run(run_id).anonymous(), **changes)
    return replace(experiment, runs=(run,), start="zeros")


def powered_count(data: Dataset) -> int:
    """How many things can take powers: a category or a product cannot."""
    alone = (term.parts[0] for term in data.terms if len(term.parts) == 1)
    return len({part.factor.base for part in alone if part.level is None})
