"""One run in a few lines and a table. The write-up is made of the same pieces."""

from collections.abc import Sequence

from linreg_core.base.numerals import equation_parts, number, typed
from linreg_core.base.settings import settings_of
from linreg_core.base.translation import tr, trn
from linreg_core.model.dataset import Dataset
from linreg_core.output.ending import Ending
from linreg_core.output.figure_table import (
    FIGURES,
    Values,
    in_groups,
    parameter_names,
    spelt_lines,
    term_columns,
    values_of,
)
from linreg_core.output.prose import Listing, Part, Passage, Prose, filled, listing, passage
from linreg_core.output.report import row_counts
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run
from linreg_core.statistics.inference import coefficients_of

DIGITS, EQUATION_DIGITS = 5, 7
LONGEST_EQUATION, MOST_LISTED = 15, 30  # terms
EQUATION_LINE = 76  # characters
ERRORS = ("r2", "train_rmse", "test_r2", "test_rmse", "cv_mse")
# A summary is shown unasked, so it makes no pass over the rows for these.
COSTLY = ("train_mae", "test_mae", *(each.key for each in FIGURES if each.slow))

Cells = tuple[str, list[str]]
"""A column's title and texts."""


def summary_of(end: Ending) -> Prose:
    values = values_of(end, (each for each in FIGURES if each.key not in COSTLY))
    errors = spelt_lines(values, (each for key in ERRORS for each in FIGURES if each.key == key), DIGITS)
    names, columns = parameter_names(values), [each for each in optimum_columns(values) if any(each[1])]
    own, heading = own_coefficients(end), tr("Coefficients at the optimum")
    if own != columns[0][1] and not has_diverged(end):
        columns.insert(0, (tr("This run"), own))
        heading = tr("Coefficients where this run ended, and estimates at the optimum")
    table = coefficient_listing(names[:MOST_LISTED], columns)
    parts: list[Part] = [
        *equation_of(end),
        *cost_of(end),
        passage("body", tr("{run}. {verdict}", run=values["name"], verdict=values["message"])),
        passage("body", rows_sentence(end.problem.data), *[side_by_side(errors)] * (not has_diverged(end))),
        passage("subheading", heading),
        table,
    ]
    if len(names) > MOST_LISTED:
        more = trn(
            "{count:,} more term is in coefficient_table().",
            "{count:,} more terms are in coefficient_table().",
            len(names) - MOST_LISTED,
        )
        parts.append(passage("remark", more))
    parts += about_optimum(values)
    parts += [passage("remark", tr("Note: {note}", note=note)) for note in end.shared.outcome.notes]
    return Prose(tuple(parts))


def has_arrived(end: Ending) -> bool:
    return end.trajectory.verdict.status in ("converged", "exact")


def has_diverged(end: Ending) -> bool:
    return end.trajectory.verdict.status == "diverged"


def equation_of(end: Ending) -> list[Passage]:
    """Or why there is none."""
    data = end.problem.data
    if has_diverged(end):
        return [passage("warning", tr("This run diverged, so it gives no model."))]
    if len(data.terms) > LONGEST_EQUATION:
        text = tr(
            "{target} is fitted on {count:,} terms, too many for an equation; see the table.",
            target=data.target.name,
            count=len(data.terms),
        )
        return [passage("body", text)]
    terms = equation_parts(
        data.target.name, end.fit.intercept, end.fit.slopes.tolist(), data.term_names, EQUATION_DIGITS
    )
    return [passage("equation", *filled(terms, EQUATION_LINE))]


def cost_of(end: Ending) -> list[Passage]:
    """What was minimised, unless it is plain least squares."""
    loss, declared = end.shared.outcome.experiment.loss, settings_of(Experiment)["loss"]
    named = [(tr(declared.label), tr(declared.choices[loss]))] * (loss != "squared")
    named += [(symbol, number(value)) for symbol, value in end.trajectory.bowl.loss.constants.items()]
    named += [
        (tr(each.label), typed(getattr(end.run, name)))
        for name, each in settings_of(Run).items()
        if "cost" in each.affects and getattr(end.run, name)
    ]
    return [passage("lead", side_by_side(named))] if named else []


def rows_sentence(data: Dataset) -> str:
    return row_counts(len(data.train) + len(data.test), len(data.test), data.rows_dropped)


def own_coefficients(end: Ending) -> list[str]:
    return [number(value, DIGITS) for value in coefficients_of(end.fit).tolist()]


def optimum_columns(values: Values) -> list[Cells]:
    """A figure that was not worked out has empty cells."""
    return [
        (title, [figure.spell(value, DIGITS) if figure.key in values else "" for value in found])
        for title, figure, found in term_columns(values)
    ]


def coefficient_listing(names: Sequence[str], columns: Sequence[Cells]) -> Listing:
    return listing(
        [tr("Term"), *(title for title, _ in columns)],
        zip(names, *(cells for _, cells in columns), strict=False),
    )


def about_optimum(values: Values) -> list[Passage]:
    text = values["why_no_inference"] or side_by_side(spelt_lines(values, in_groups("model"), DIGITS))
    return [passage("body", text)] if text else []


def side_by_side(figures: Sequence[tuple[str, str]]) -> str:
    return tr(", ").join(f"{name} = {text}" for name, text in figures)
