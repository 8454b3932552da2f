"""Slow motion plays an update in phases."""

from linreg_core.base.numerals import number
from linreg_core.base.translation import N_, tr, trn
from linreg_core.explain.opened_update import Step

PHASES = (N_("Pick the batch"), N_("Predict"), N_("Measure the errors"), N_("Form the gradient"), N_("Move"))


def phase_caption(step: Step, phase: int) -> str:
    details = (
        _batch(step),
        tr("read ŷ off the current fit, for each row of the batch."),
        tr("each is the prediction minus the target, ŷ − y."),
        tr("the batch's mean of error × feature points uphill."),
        tr(
            "step downhill with α = {rate}. J goes from {before} to {after}.",
            rate=number(step.rate),
            before=number(step.before.cost),
            after=number(step.after.cost),
        ),
    )
    return tr(
        "Update {update:,} · {place}/{count} · {phase}: {detail}",
        update=step.number,
        place=phase + 1,
        count=len(PHASES),
        phase=tr(PHASES[phase]),
        detail=details[phase],
    )


def _batch(step: Step) -> str:
    rows = len(step.trajectory.bowl.problem.data.train)
    if step.batch is None:
        return trn("all {count:,} row.", "all {count:,} rows.", rows)
    if step.batch_size == 1:
        return tr("row {row:,}.", row=step.source_rows[0] + 1)
    return tr("{size:,} of {rows:,} rows.", size=step.batch_size, rows=rows)
