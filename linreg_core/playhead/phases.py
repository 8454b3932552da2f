"""Slow motion plays an update in phases."""

from linreg_core.base.numerals import number
from linreg_core.base.translation import N_, tr, trn
from linreg_core.descent.method import Search
from linreg_core.explain.opened_update import Step

PHASES = (N_("Pick the batch"), N_("Predict"), N_("Measure the errors"), N_("Form the gradient"), N_("Move"))
ERRORS_PHASE, GRADIENT_PHASE = 2, 3
# A method that searches has as many. Its errors and its gradient come sooner, since it has no batch to pick.
SEARCH_GRADIENT_PHASE, DIRECTION_PHASE, LINE_PHASE = 1, 2, 3
DIRECTIONS = {
    "linesearch": (N_("Choose the direction"), N_("straight downhill, along −g.")),
    "cg": (N_("Choose the direction"), N_("−g, plus β = {kept} times the last direction.")),
    "coordinate": (N_("Pick the parameter"), N_("only {parameter} may move.")),
    "newton": (N_("Fit the local bowl"), N_("it has the slope and the curvature that J has here.")),
}


def phase_caption(step: Step, phase: int) -> str:
    name, detail = (_search_phases(step, step.search) if step.search else _gradient_phases(step))[phase]
    return tr(
        "Update {update:,} · {place}/{count} · {phase}: {detail}",
        update=step.number,
        place=phase + 1,
        count=len(PHASES),
        phase=tr(name),
        detail=detail,
    )


def _search_phases(step: Step, search: Search) -> list[tuple[str, str]]:
    method, problem = step.trajectory.run.search or "", step.trajectory.bowl.problem
    name, direction = DIRECTIONS[method]
    line = N_("Search the line"), tr("J is lowest at t = {length}.", length=number(search.length))
    if method == "newton" and search.length == 1:
        line = N_("Try its bottom"), tr("J is no higher there, so the whole step is taken.")
    elif method == "newton":
        line = (
            N_("Try its bottom"),
            tr("J is higher there, so the step is cut to t = {length}.", length=number(search.length)),
        )
    costs = {"before": number(step.before.cost), "after": number(step.after.cost)}
    return [
        *_gradient_phases(step)[ERRORS_PHASE : GRADIENT_PHASE + 1],
        (name, tr(direction, kept=number(search.kept), parameter=problem.names[search.coordinate or 0])),
        line,
        (PHASES[-1], tr("J goes from {before} to {after}.", **costs)),
    ]


def _gradient_phases(step: Step) -> list[tuple[str, str]]:
    details = (
        _batch(step),
        tr("read ŷ off the current fit, for each row of the batch."),
        tr("each is the prediction minus the target, ŷ − y."),
        tr("the batch's mean of ψ(error) × feature points uphill; ψ is the slope of the loss.")
        if step.trajectory.bowl.loss.written
        else tr("the batch's mean of error × feature points uphill."),
        tr(
            N_(
                "step downhill with α = {rate}, then shrink the weights towards 0. J goes from {before} to {after}."
            )
            if step.thresholds
            else N_("step downhill with α = {rate}. J goes from {before} to {after}."),
            rate=number(step.rate),
            before=number(step.before.cost),
            after=number(step.after.cost),
        ),
    )
    return list(zip(PHASES, details, strict=True))


def _batch(step: Step) -> str:
    rows = len(step.trajectory.bowl.problem.data.train)
    if step.batch is None:
        return trn("all {count:,} row.", "all {count:,} rows.", rows)
    if step.batch_size == 1:
        return tr("row {row:,}.", row=step.source_rows[0] + 1)
    return tr("{size:,} of {rows:,} rows.", size=step.batch_size, rows=rows)
