"""What a user should know about how the data was taken."""

from linreg_core.base.phrases import listed
from linreg_core.base.translation import N_, tr, trn
from linreg_core.model.problem import Problem

COUNTED_IN = {
    "clock": N_("Counted in hours, so that 8:15:00 is 8.25: {names}."),
    "short clock": N_("Counted in the unit before the colon, so that 8:15 is 8.25: {names}."),
    "quarter": N_("Counted in years, so that 2015 Q2 is 2015.25: {names}."),
}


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
        notes.append(
            tr("Constant in the training rows, so given no weight: {names}.", names=listed(constant))
        )
    if dependent and problem.size > len(data.train):
        notes.append(
            trn(
                "With only {count:,} row, {terms} depend on each other, so many fits are equally good; "
                "the exact one shown has the smallest scaled weights.",
                "With only {count:,} rows, {terms} depend on each other, so many fits are equally good; "
                "the exact one shown has the smallest scaled weights.",
                len(data.train),
                terms=listed(dependent),
            )
        )
    elif dependent:
        notes.append(
            tr(
                "{terms} depend on each other, so many fits are equally good; "
                "the exact one shown has the smallest scaled weights.",
                terms=listed(dependent),
            )
        )
    if dates := [column.name for column in (*data.features, data.target) if column.kind == "date"]:
        notes.append(tr("Counted in days since 1 January 1970: {names}.", names=listed(dates)))
    for notation, sentence in COUNTED_IN.items():
        if names := [column.name for column in (*data.features, data.target) if column.notation == notation]:
            notes.append(tr(sentence, names=listed(names)))
    if not data.deviation[-1]:
        notes.append(tr("The target “{target}” is constant, so R² has no meaning.", target=data.target.name))
    elif not problem.has_constant:
        notes.append(tr("With no intercept, R² compares the fit with predicting zero."))
    return notes
