"""The rows that all of an experiment's runs use: complete, not excluded, split, edited, and in every term's domain."""

import math
from collections.abc import Sequence

import numpy as np

from linreg_core.base.phrases import joined, listed
from linreg_core.base.settings import key_of
from linreg_core.base.translation import N_, tr, trn
from linreg_core.errors import InputError
from linreg_core.model.rounding import levelled
from linreg_core.model.rows import Rows
from linreg_core.setup.experiment import Experiment, PointEdit
from linreg_core.setup.expressions import Operation, evaluated, written
from linreg_core.tables.table import Column, Table

MOST_ROWS_NAMED = 10


class ChosenRows:
    """They hold every column that any run uses, as the table has it."""

    def __init__(self, table: Table, experiment: Experiment) -> None:
        assert experiment.target is not None and experiment.features is not None, "call with_columns first"
        self.key = self.key_of(experiment)
        self.target = table.find(experiment.target)
        self.features = tuple(map(table.find, experiment.used_features))
        rows, self.notes = _complete_rows([*self.features, self.target])
        if experiment.excluded:
            rows = self._without(rows, experiment.excluded)
        self.dropped = table.row_count - len(rows)
        self.train, self.test = _split(rows, table.row_count, experiment)
        if experiment.edits:
            self._edit(experiment, table.row_count)
        for operation in _operations(experiment):
            self._keep_within(operation)
        self.train = Rows(
            self.train.source, tuple(map(levelled, self.train.features)), levelled(self.train.target)
        )

    @staticmethod
    def key_of(e: Experiment) -> tuple[object, ...]:
        """Experiments with equal keys have the same rows."""
        split = e.test_size and (e.test_size, key_of(e, "split"), e.split_skips)
        edits = e.edits and (e.edits, _takes_codes_as_categories(e))
        return e.target, e.used_features, edits, e.excluded, _operations(e), split

    def _without(self, rows: Rows, excluded: tuple[int, ...]) -> Rows:
        places = np.unique(excluded)
        kept = rows[~np.isin(rows.source, places)]
        if len(rows) and not len(kept):
            raise InputError(tr("That would leave no row to fit; exclude fewer."))
        named = [str(row + 1) for row in places[:MOST_ROWS_NAMED]]
        if len(places) > len(named):
            named.append(tr("{count} more", count=f"{len(places) - len(named):,}"))
        self.notes.append(
            trn(
                "{count:,} row excluded: {rows}.",
                "{count:,} rows excluded: {rows}.",
                len(places),
                rows=joined(named),
            )
        )
        return kept

    def _edit(self, experiment: Experiment, row_count: int) -> None:
        if (
            len(self.features) != 1
            or self.features[0].kind == "text"
            or _takes_codes_as_categories(experiment)
        ):
            raise InputError(tr("Edited points need exactly one numeric feature."))
        edits = experiment.edits
        added = [edit for edit in edits if edit.row >= row_count and edit.row not in experiment.excluded]
        self.train = _edited(self.train, edits, added)
        self.test = _edited(self.test, edits, [])
        self.notes.append(
            trn(
                "{count:,} point moved, added or deleted by hand.",
                "{count:,} points moved, added or deleted by hand.",
                len(edits),
            )
        )

    def _keep_within(self, operation: Operation) -> None:
        names = [column.name for column in (*self.features, self.target)]
        train, test = (
            np.isfinite(evaluated(operation, dict(zip(names, (*rows.features, rows.target), strict=True))))
            for rows in (self.train, self.test)
        )
        term, outside = written(operation, "named"), int((~train).sum() + (~test).sum())
        if len(train) and not train.any():
            raise InputError(tr("{term} has no value in any training row; choose another term.", term=term))
        if outside:
            self.train, self.test = self.train[train], self.test[test]
            self.dropped += outside
            self.notes.append(
                trn(
                    "{count:,} row left out, where {term} has no value.",
                    "{count:,} rows left out, where {term} has no value.",
                    outside,
                    term=term,
                )
            )


def _takes_codes_as_categories(experiment: Experiment) -> bool:
    return any(factor.as_categories for formula in experiment.written_models for factor in formula.factors)


def _operations(experiment: Experiment) -> tuple[Operation, ...]:
    """All that may be undefined for a row that is complete."""
    found = (
        expression
        for formula in experiment.written_models
        for expression in (formula.left, *(factor.base for factor in formula.factors))
    )
    return tuple(dict.fromkeys(each for each in found if isinstance(each, Operation)))


def _complete_rows(columns: list[Column]) -> tuple[Rows, list[str]]:
    """The rows with a finite value in every column, and why the others were left out."""
    values = [column.values for column in columns]
    rows = Rows(np.arange(len(values[0])), tuple(values[:-1]), values[-1])
    kept = np.ones(len(rows), bool)
    reasons = []
    for column in columns:
        finite = np.isfinite(column.values)
        if not finite.all():
            kept &= finite
            infinite, unreadable = int(np.isinf(column.values).sum()), len(column.unreadable)
            missing = int((~finite).sum()) - infinite - unreadable
            causes = {
                N_("missing in {count:,}"): missing,
                N_("unreadable in {count:,}"): unreadable,
                N_("infinite in {count:,}"): infinite,
            }
            told = joined([tr(cause, count=count) for cause, count in causes.items() if count])
            reasons.append(tr("“{column}” is {causes}", column=column.name, causes=told))
    if not reasons:
        return rows, []
    if not kept.any() and not any(column.edited for column in columns):  # a first row may be half typed
        names = listed([column.name for column in columns])
        raise InputError(tr("No row has a value in all of {names}; choose other columns.", names=names))
    return rows[kept], [
        trn(
            "{left_out:,} of {count:,} row left out: {reasons}.",
            "{left_out:,} of {count:,} rows left out: {reasons}.",
            len(rows),
            left_out=int((~kept).sum()),
            reasons=tr("; ").join(reasons),
        )
    ]


def _split(rows: Rows, row_count: int, experiment: Experiment) -> tuple[Rows, Rows]:
    """scikit-learn's split of the whole table, so that no choice of columns moves a row from one side to the other."""
    share = experiment.test_size
    if not share or not len(rows):
        return rows, rows[:0]
    drawn_from = np.ones(row_count, bool)
    drawn_from[[row for row in experiment.split_skips if 0 <= row < row_count]] = False
    order = np.random.RandomState(experiment.seed).permutation(np.flatnonzero(drawn_from))
    in_test = np.zeros(row_count, bool)
    in_test[order[: math.ceil(share * len(order))]] = True
    in_test = in_test[rows.source]
    if in_test.all():
        raise InputError(
            tr("A test share of {share:g} leaves no row to train on; make it smaller.", share=share)
        )
    return rows[~in_test], rows[in_test]


def _edited(rows: Rows, edits: Sequence[PointEdit], added: list[PointEdit]) -> Rows:
    new_rows = np.array(sorted(edit.row for edit in added), np.intp)
    source = np.concatenate([rows.source, new_rows])
    x, y = (np.pad(values, (0, len(new_rows))) for values in (rows.features[0], rows.target))
    for edit in edits:
        place = np.searchsorted(source, edit.row)
        if place < len(source) and source[place] == edit.row:
            x[place], y[place] = edit.position or (np.nan, np.nan)
    edited, kept = Rows(source, (x,), y), np.isfinite(x) & np.isfinite(y)
    return edited if kept.all() else edited[kept]
