"""What runs are called."""

from linreg_core.base.settings import settings_of
from linreg_core.base.translation import N_, tr
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.model_names import model_words
from linreg_core.setup.run import Run
from linreg_core.setup.solvers import solver_label

COMMA = N_(", ", "in a run's name")


def run_labels(experiment: Experiment) -> dict[int, str]:
    """A distinct name for each run, by id. Unnamed runs are told apart by the settings that differ."""
    labels: dict[int, str] = {}
    loss, unnamed = experiment.loss, [run for run in experiment.runs if not (run.name or run.history)]
    methods = {
        run.id: _describe(run, [r for r in unnamed if _family(r, loss) == _family(run, loss)], loss)
        for run in unnamed
    }
    for run in experiment.runs:
        name = run.name or (tr("Yours") if run.history else "")
        words = [name] if name else model_words(experiment, run)
        if not name and (not words or len(set(methods.values())) > 1):
            words.insert(0, methods[run.id])
        label = base = tr(COMMA).join(words)
        copy = 1
        while label in labels.values():
            copy += 1
            label = f"{base} ({copy})"
        labels[run.id] = label
    return labels


def _family(run: Run, loss: str) -> str:
    solver = tr(solver_label(run.solver, loss, run.l1))
    if run.search == "linesearch":
        return tr("Line search")
    if run.optimizer == Run.optimizer or not run.uses("optimizer"):
        return solver
    return tr("{solver} {optimizer}", solver=solver, optimizer=tr(run.rule.label))


def _describe(run: Run, family: list[Run], loss: str) -> str:
    parts = [_family(run, loss)]
    for name, declared in settings_of(Run).items():
        value = getattr(run, name)
        if declared.symbol and run.uses(name) and any(getattr(other, name) != value for other in family):
            symbol = tr(declared.symbol)
            parts.append(tr("{symbol} auto", symbol=symbol) if value is None else f"{symbol} = {value:g}")
    if run.uses("schedule") and run.schedule in ("step", "cosine") and len({r.schedule for r in family}) > 1:
        parts.append(tr(settings_of(Run)["schedule"].choices[run.schedule]))
    if run.fork:
        parts.append(tr("from {update:,}", update=run.fork.update))
    return tr(COMMA).join(parts)
