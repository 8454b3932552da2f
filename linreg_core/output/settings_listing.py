"""Every setting that had an effect on a run, in words."""

from typing import Any

from linreg_core.base.numerals import typed
from linreg_core.base.settings import Setting, settings_of
from linreg_core.base.translation import tr
from linreg_core.output.ending import Ending
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run
from linreg_core.setup.solvers import solver_label
from linreg_core.setup.start import STARTS, spell_start

IN_THE_FORMULA = ("degree", "intercept")
LONGEST_START = 60  # characters


def settings_in_words(end: Ending) -> dict[str, str]:
    """By label."""
    run, experiment = end.run, end.shared.outcome.experiment.for_run(end.run)
    resolved = {"learning_rate": end.trajectory.rate, "delta": end.trajectory.bowl.loss.constants.get("δ")}
    shared = [
        (name, declared, getattr(experiment, name))
        for name, declared in settings_of(Experiment).items()
        if declared.applies(experiment)
        and name not in IN_THE_FORMULA
        and (name != "folds" or experiment.folds)
    ]
    own = [(name, each, getattr(run, name)) for name, each in settings_of(Run).items() if run.uses(name)]
    words = {tr(each.label): _spelt(each, value, resolved.get(name)) for name, each, value in shared + own}
    words[tr(settings_of(Run)["solver"].label)] = tr(solver_label(run.solver, experiment.loss, run.l1))
    if run.fork:
        words[tr("Start")] = tr("A branch at update {update:,}", update=run.fork.update)
    elif run.descends:
        start = spell_start(experiment.start)
        given = start if len(start) <= LONGEST_START else tr("Given numbers")
        words[tr("Start")] = tr(STARTS[start]) if start in STARTS else given
    return words


def _spelt(declared: Setting, value: Any, resolved: float | None) -> str:
    if declared.choices:
        return tr(declared.choices[value])
    if declared.kind is bool:
        return tr("Yes") if value else tr("No")
    if value is None:
        return tr("auto ({value})", value=f"{resolved:.6g}") if resolved else tr("auto")
    return typed(value)
