"""A setting that was asked for, but would have no effect, is refused."""

from collections.abc import Callable, Mapping
from typing import Any

from linreg_core.base.settings import settings_of
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run

Spelling = Callable[[str, str], str]
"""From a setting's name and a value, which may be empty, to how the user would write them."""

ONLY_WITH = N_("{option} has a meaning only with {other}.")


def refuse_idle(experiment: Experiment, given: Mapping[str, Any], spell: Spelling) -> None:
    for name, loss in (("delta", "huber"), ("quantile", "quantile")):
        if given.get(name) is not None and not settings_of(Experiment)[name].applies(experiment):
            raise InputError(tr(ONLY_WITH, option=spell(name, ""), other=spell("loss", loss)))
    for name in given.keys() & {"drop_every", "drop_factor"}:
        if not any(run.uses(name) for run in experiment.runs):
            raise InputError(tr(ONLY_WITH, option=spell(name, ""), other=spell("schedule", "step")))
    searching = [run for run in experiment.runs if run.search]
    for name in ("learning_rate", "optimizer", "schedule"):
        chosen = given.get(name, getattr(Run, name)) != getattr(Run, name)
        if searching and chosen and not any(run.uses(name) for run in experiment.runs):
            raise InputError(
                tr(
                    "This method finds each step for itself, so {option} has no meaning; leave it out.",
                    option=spell(name, ""),
                )
            )
