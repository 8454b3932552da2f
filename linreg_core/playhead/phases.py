"""Slow motion plays an update in phases."""

from linreg_core.base.numerals import number
from linreg_core.base.phrases import counted
from linreg_core.explain.opened_update import Step

PHASES = ("Pick the batch", "Predict", "Measure the errors", "Form the gradient", "Move")


def phase_caption(step: Step, phase: int) -> str:
    rows = len(step.trajectory.bowl.problem.data.train)
    if step.batch is None:
        batch = f"all {counted(rows, 'row')}"
    else:
        batch = (
            f"row {step.source_rows[0] + 1:,}"
            if step.batch_size == 1
            else f"{step.batch_size:,} of {rows:,} rows"
        )
    before, after = number(step.before.cost), number(step.after.cost)
    details = (
        f"{batch}.",
        "read ŷ off the current fit, for each row of the batch.",
        "each is the prediction minus the target, ŷ − y.",
        "the batch's mean of error × feature points uphill.",
        f"step downhill with α = {number(step.rate)}. J goes from {before} to {after}.",
    )
    return f"Update {step.number:,} · {phase + 1}/{len(PHASES)} · {PHASES[phase]}: {details[phase]}"
