"""What a user should know about how the data was taken."""

from linreg_core.base.phrases import counted, listed
from linreg_core.model.problem import Problem


def model_notes(problem: Problem, dependent: list[str]) -> list[str]:
    """`dependent` names the terms that depend on each other."""
    data = problem.data
    notes = [*data.table.notes, *data.notes]
    if not len(data.train):
        return notes
    constant = [term.name for term, flat in zip(data.terms, data.constant, strict=True) if flat]
    constant += [
        column.name for column, used in zip(data.features, data.levels, strict=True) if len(used) == 1
    ]
    if constant and problem.intercept:
        notes.append(f"Constant in the training rows, so given no weight: {listed(constant)}.")
    if dependent:
        crowded = f"With only {counted(len(data.train), 'row')}, " if problem.size > len(data.train) else ""
        notes.append(
            f"{crowded}{listed(dependent)} depend on each other, so many fits are equally good; "
            "the exact one shown has the smallest scaled weights."
        )
    if dates := [column.name for column in (*data.features, data.target) if column.kind == "date"]:
        notes.append(f"Counted in days since 1 January 1970: {listed(dates)}.")
    if not data.deviation[-1]:
        notes.append(f"The target “{data.target.name}” is constant, so R² has no meaning.")
    elif not problem.has_constant:
        notes.append("With no intercept, R² compares the fit with predicting zero.")
    return notes
