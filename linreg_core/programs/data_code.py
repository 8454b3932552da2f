"""The lines that hold or read the rows, and make `features` and `y` of them."""

import re

from linreg_core.base.phrases import listed
from linreg_core.base.translation import tr, trn
from linreg_core.model.terms import Part, Term
from linreg_core.programs.rows_in_use import RowsInUse, UsedColumn
from linreg_core.programs.source_text import (
    INDENT,
    WIDTH,
    Lines,
    block,
    bracketed,
    comment,
    indented,
    literal,
)
from linreg_core.setup.expressions import FUNCTIONS, TIGHTEST, Expression, columns_in, substituted, written

GLIMPSED_ROWS = 3


def shows_all(rows: RowsInUse) -> bool:
    """Whether they are so few that even an abridged program has them all."""
    return rows.count <= 2 * GLIMPSED_ROWS


def inline_rows(rows: RowsInUse, abridged: bool = False) -> Lines:
    """`abridged` is for reading only: each column is cut to one line."""
    order, lines = rows.table_order(), []
    abridged &= not shows_all(rows)
    for column in rows.columns:
        cells = rows.texts(column, order[:GLIMPSED_ROWS] if abridged else order)
        cells = list(map(literal, cells)) if column.categories else cells
        opening = f"{literal(column.name)}: np.array(["
        while abridged and cells and len(f"{INDENT}{opening}{', '.join(cells)}, ...]),") > WIDTH:
            cells.pop()
        lines += bracketed(opening, cells + ["..."] * abridged, "]),", WIDTH - len(INDENT))
    return [*_about(rows), "data = {", *indented(lines), "}"]


def loaded_rows(rows: RowsInUse, place: str) -> Lines:
    """`place` is the source of the CSV file's path."""
    kinds = [f"({literal(each.name)}, {'object' if each.categories else 'float'})" for each in rows.columns]
    has_text = any(column.categories for column in rows.columns)
    return [
        *_about(rows),
        *bracketed("columns = [", kinds, "]"),
        *block(
            "data = np.loadtxt(",
            f"{place},",
            'columns, delimiter=",", skiprows=1, encoding="utf-8",',
            *["quotechar='\"', comments=None,"] * has_text,
            *["ndmin=1,"] * (rows.count == 1),
        ),
        ")",
    ]


def _about(rows: RowsInUse) -> Lines:
    data = rows.data
    dates = [column.name for column in (*data.features, data.own_target) if column.kind == "date"]
    return comment(
        trn("{count:,} row of “{table}”.", "{count:,} rows of “{table}”.", rows.count, table=data.table.name),
        *data.chosen.notes,
        *[tr("Dates are days since 1970: {names}.", names=listed(dates))] if dates else [],
    )


def terms_code(rows: RowsInUse) -> Lines:
    data, columns = rows.data, {column.name: column for column in rows.columns}
    sources = [_term(term, columns) for term in data.terms]
    lines = bracketed("terms = [", list(map(literal, data.term_names)), "]")
    if not sources:
        lines.append(f"features = np.empty((len({_column(data.own_target.name)}), 0))")
    elif sources == list(map(_column, data.term_names)):
        lines.append("features = np.column_stack([data[name] for name in terms])")
    else:
        only_flags = all(part.level is not None for term in data.terms for part in term.parts)
        lines += block("features = np.column_stack([", *(f"{each}," for each in sources))
        lines.append("]).astype(float)" if only_flags else "])")
    lines.append(f"y = {_expression(data.left)}")
    if len(data.test):
        lines += [
            "",
            *comment(tr("The test rows are kept out of training.")),
            f"test = {_column(rows.flag)} == 1",
            "test_features, test_y = features[test], y[test]",
            "features, y = features[~test], y[~test]",
        ]
    return lines


def _term(term: Term, columns: dict[str, UsedColumn]) -> str:
    return " * ".join(_part(part, columns, alone=len(term.parts) == 1) for part in term.parts)


def _part(part: Part, columns: dict[str, UsedColumn], alone: bool) -> str:
    base, power = part.factor.base, part.factor.power
    if part.level is not None:
        name = part.places[0][0]
        test = f"{_column(name)} == {literal(columns[name].categories[part.level])}"
        return test if alone else f"({test})"
    if power > 1:
        return f"{_expression(base, TIGHTEST)} ** {power}"
    return _expression(base, 0 if alone else TIGHTEST)


def _expression(expression: Expression, binding: int = 0) -> str:
    """A formula's arithmetic binds as Python's does. The names go in last, so that nothing in them is rewritten."""
    names = columns_in(expression)
    text = written(substituted(expression, lambda name: f"{{{names.index(name)}}}"), "named", binding)
    text = re.sub("|".join(FUNCTIONS), r"np.\g<0>", text).replace("^", " ** ")
    return text.format(*map(_column, names))


def _column(name: str) -> str:
    return f"data[{literal(name)}]"
