"""What runs are called."""

from linreg_core.setup.experiment import OPTIMIZERS, SOLVERS, Experiment, Run


def run_labels(experiment: Experiment) -> dict[int, str]:
    """A distinct name for each run, by id. Unnamed runs are told apart by the settings that differ."""
    labels: dict[int, str] = {}
    for run in experiment.runs:
        label = base = run.name or _describe(
            run, [r for r in experiment.runs if not r.name and _family(r) == _family(run)]
        )
        copy = 1
        while label in labels.values():
            copy += 1
            label = f"{base} ({copy})"
        labels[run.id] = label
    return labels


def _family(run: Run) -> str:
    plain = run.optimizer == "plain" or run.solver == "exact"
    return SOLVERS[run.solver] + ("" if plain else f" {OPTIMIZERS[run.optimizer]}")


def _describe(run: Run, family: list[Run]) -> str:
    parts = [_family(run)]
    for name, symbol in (("learning_rate", "α"), ("batch_size", "batch"), ("l2", "λ")):
        value = getattr(run, name)
        if run.uses(name) and any(getattr(other, name) != value for other in family):
            parts.append(f"{symbol} auto" if value is None else f"{symbol} = {value:g}")
    if run.fork:
        parts.append(f"from {run.fork.update:,}")
    return ", ".join(parts)
