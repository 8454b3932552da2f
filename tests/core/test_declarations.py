"""What is declared once must hold everywhere, and nothing may fall through to something else."""

import pytest

from linreg_core.base.settings import settings_of
from linreg_core.descent import loop
from linreg_core.output.report import report
from linreg_core.runs.solve import descend_all, prepare, solve
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.optimizers import OPTIMIZERS
from linreg_core.setup.run import Run
from tests.support import fitted, random_table


def test_each_optimiser_has_a_kernel_and_no_other_runs_in_its_place(monkeypatch):
    assert set(OPTIMIZERS) == set(loop.KERNELS)
    monkeypatch.setitem(OPTIMIZERS, "lion", OPTIMIZERS["adam"])
    monkeypatch.setitem(settings_of(Run)["optimizer"].choices, "lion", "Lion")
    with pytest.raises(ValueError, match="not in"):
        fitted(random_table(0), {"optimizer": "lion"})
    monkeypatch.setattr(loop, "KERNELS", (*loop.KERNELS, "lion"))
    with pytest.raises(NotImplementedError, match="never called"):
        fitted(random_table(0), {"optimizer": "lion"})


def test_a_solver_that_is_only_named_does_not_run_as_batch(monkeypatch):
    monkeypatch.setitem(settings_of(Run)["solver"].choices, "cyclic", "Cyclic")
    with pytest.raises(KeyError):
        fitted(random_table(0), {"solver": "cyclic"})


def another_value(declared, value):
    if declared.choices:
        return next(each for each in declared.choices if each != value)
    if declared.kind is bool:
        return not value
    return (value or 1) + 1 if declared.kind is int else (value or 0.02) / 2


@pytest.mark.parametrize(
    ("owner", "name"), [(owner, name) for owner in (Experiment, Run) for name in settings_of(owner)]
)
def test_no_setting_leaves_a_stale_result(owner, name):
    run = {"solver": "minibatch", "batch_size": 7, "optimizer": "adam", "schedule": "invscaling", "epochs": 3}
    before = fitted(random_table(1), run, test_size=0.2)
    experiment = before.experiment
    value = another_value(
        settings_of(owner)[name], getattr(experiment.runs[0] if owner is Run else experiment, name)
    )
    changed = experiment.with_run(0, **{name: value}) if owner is Run else experiment.changed(**{name: value})
    assert report(descend_all(prepare(before.table, changed, before))) == report(solve(before.table, changed))
