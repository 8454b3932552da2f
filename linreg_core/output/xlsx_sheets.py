"""What each sheet of the workbook holds."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress, portion
from linreg_core.base.settings import settings_of
from linreg_core.base.translation import N_, tr
from linreg_core.errors import InputError
from linreg_core.model.rounding import zeroed
from linreg_core.model.rows import Rows
from linreg_core.model.table_formula import formula_of
from linreg_core.output.figure_table import parameter_names, term_columns
from linreg_core.output.report import report
from linreg_core.runs.solve import Outcome
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.run import Run
from linreg_core.setup.start import spell_start
from linreg_core.tables.table import Column

MOST_CELLS = 30_000_000
LONGEST_TEXT = 32_767  # Excel's limit for a cell
ROW_ROUNDING = 4  # one row may have a few times the typical rounding
SUMMARY = (N_("count"), N_("mean"), N_("deviation"), N_("minimum"), "25%", N_("median"), "75%", N_("maximum"))
RESULTS = (
    "status",
    "message",
    "learning_rate",
    "updates",
    "epochs",
    "cost",
    "least_cost",
    "train_mse",
    "test_mse",
    "train_mae",
    "test_mae",
    "r2",
    "test_r2",
    "distance",
    "condition_number",
    "delta",
    "departs_at",
    "departure",
    "adjusted_r2",
    "f_statistic",
    "why_no_inference",
)


@dataclass(frozen=True)
class Sheet:
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Any]]
    length: int


def sheets_of(outcome: Outcome, progress: Progress) -> list[Sheet]:
    _check_size(outcome)
    data, labels = outcome.data, list(outcome.labels.values())
    runs = report(outcome, progress=lambda _: progress(0))["runs"]
    losses = _losses(outcome, progress)
    rows = data.test if len(data.test) else data.train
    predictions, errors = {}, {}
    for run_id, label in outcome.labels.items():
        own, line = outcome.problem_of(run_id).data, outcome.trajectories[run_id].final.line
        own_rows, rounding = (own.test, own.test_rounding) if len(own.test) else (own.train, own.rounding)
        predictions[label] = own.predict(line, own_rows.features, len(rows))
        with np.errstate(over="ignore"):
            errors[label] = np.square(
                zeroed(predictions[label] - rows.target, ROW_ROUNDING * rounding.error(line))
            )
    return [
        _listed(tr("Settings"), [tr("setting"), *labels], _settings(outcome)),
        _data(outcome),
        _listed(
            tr("Results"), [tr("figure"), *labels], [[key, *(run[key] for run in runs)] for key in RESULTS]
        ),
        _coefficients(outcome, runs),
        *_inference(runs),
        _loss_sheet(losses),
        _summary(tr("Loss summary"), {heading: values for heading, (_, values) in losses.items()}),
        _columns(
            tr("Predictions"),
            [tr("row"), data.target.name, *labels],
            [rows.source + 1, rows.target, *predictions.values()],
        ),
        _columns(tr("Squared errors"), [tr("row"), *labels], [rows.source + 1, *errors.values()]),
        _summary(tr("Squared error summary"), errors),
    ]


def thinning_notes(outcome: Outcome) -> list[str]:
    return [
        tr(
            "{run} went on for {epochs:,} automatic epochs, so its loss is listed and summarised "
            "every {stride:,} epochs and at its end.",
            run=outcome.labels[run_id],
            epochs=math.ceil(trajectory.epochs),
            stride=trajectory.epoch_stride,
        )
        for run_id, trajectory in outcome.trajectories.items()
        if trajectory.epoch_stride > 1
    ]


def _check_size(outcome: Outcome) -> None:
    data, trajectories = outcome.data, outcome.trajectories.values()
    cells = (len(data.train) + len(data.test)) * (len(data.chosen.features) + 3)
    cells += len(data.test if len(data.test) else data.train) * (3 + 2 * len(trajectories))
    cells += sum(4 * each.history_length(every_update=False) for each in trajectories)
    if cells > MOST_CELLS:
        raise InputError(
            tr(
                "The workbook would have {cells:,} cells and the limit is {most_cells:,}; "
                "export a .csv, or use fewer epochs or rows.",
                cells=cells,
                most_cells=MOST_CELLS,
            )
        )


def _listed(name: str, header: list[str], rows: list[list[Any]]) -> Sheet:
    padded = ([*map(_fitting, row), *[None] * (len(header) - len(row))] for row in rows)
    return Sheet(name, header, padded, len(rows))


def _fitting(cell: Any) -> Any:
    return (
        cell[:LONGEST_TEXT]
        if isinstance(cell, str)
        else cell.item()
        if isinstance(cell, np.generic)
        else cell
    )


def _columns(name: str, header: list[str], columns: list[Any]) -> Sheet:
    return Sheet(name, header, itertools.zip_longest(*map(_items, columns)), max(map(len, columns)))


def _items(values: np.ndarray) -> Iterator[Any]:
    pieces = (values[first : first + 10_000].tolist() for first in range(0, len(values), 10_000))
    return itertools.chain.from_iterable(pieces)


def _settings(outcome: Outcome) -> list[list[Any]]:
    experiment = outcome.experiment
    rows: list[list[Any]] = [[tr("Data"), outcome.table.name], [tr("Target"), experiment.target]]
    rows += [[tr("Feature"), name] for name in experiment.used_features]
    models = [experiment.for_run(run) for run in experiment.runs]
    if any(model.formula for model in models):
        rows.append([tr("Formula"), *(formula_of(outcome.table, model).text for model in models)])
    for name, declared in settings_of(Experiment).items():
        own = [getattr(model, name) if declared.applies(model) else None for model in models]
        if len(set(own)) > 1:
            rows.append([tr(declared.label), *own])
        elif declared.applies(models[0]):
            rows.append([tr(declared.label), own[0]])
    for name, declared in settings_of(Run).items():
        values = ["auto" if getattr(run, name) is None else getattr(run, name) for run in experiment.runs]
        if any(run.uses(name) for run in experiment.runs):
            rows.append(
                [
                    tr(declared.label),
                    *(v if run.uses(name) else None for run, v in zip(experiment.runs, values, strict=True)),
                ]
            )
    rows.append([tr("Start"), *(spell_start(experiment.start_of(run)) for run in experiment.runs)])
    rows.append([tr("Branches at update"), *(run.fork and run.fork.update for run in experiment.runs)])
    # The reader's notes quote the file, and so columns that were not chosen.
    notes = [note for note in outcome.notes if note not in outcome.table.notes]
    return rows + [[tr("Note"), note] for note in (*notes, *thinning_notes(outcome))]


def _data(outcome: Outcome) -> Sheet:
    data = outcome.data.chosen
    columns = (*data.features, data.target)

    def cells(column: Column, values: Floats) -> Iterator[Any]:
        items = _items(values)
        return (
            items
            if column.kind == "number"
            else map(lru_cache(1024)(lambda value: _fitting(column.spell(value))), items)
        )

    def lines(rows: Rows, part: str) -> Iterator[tuple[Any, ...]]:
        return zip(
            _items(rows.source + 1),
            itertools.repeat(part),
            *map(cells, columns, (*rows.features, rows.target)),
        )

    rows = itertools.chain(lines(data.train, "train"), lines(data.test, "test"))
    return Sheet(
        tr("Data"),
        [tr("row"), tr("set"), *(column.name for column in columns)],
        rows,
        len(data.train) + len(data.test),
    )


def _coefficients(outcome: Outcome, runs: list[dict[str, Any]]) -> Sheet:
    """A cell is empty where a run lacks the term. The intercept goes by None, as a column may have its name."""
    problems = [outcome.problem_of(run_id) for run_id in outcome.labels]
    keys = [[*[None] * problem.intercept, *problem.data.term_names] for problem in problems]
    named = list(zip(runs, keys, strict=True))
    columns = [
        (run["name"], own, [run["intercept"], *run["coefficients"]][-len(own) :]) for run, own in named
    ]
    columns += [
        (tr("{name}: standard error", name=run["name"]), own, run["std_errors"])
        for run, own in named
        if run["std_errors"]
    ]
    columns += [(tr("{name}: scaled", name=run["name"]), own, run["scaled_theta"]) for run, own in named]
    cells = [dict(zip(own, values, strict=True)) for _, own, values in columns]
    terms = sorted(dict.fromkeys(itertools.chain(*keys)), key=lambda term: term is not None)
    rows = [[term or tr("intercept"), *(column.get(term) for column in cells)] for term in terms]
    return _listed(tr("Coefficients"), [tr("term"), *(heading for heading, *_ in columns)], rows)


def _inference(runs: list[dict[str, Any]]) -> list[Sheet]:
    """The table of coefficients of each run's optimum, one under another."""
    rows: list[list[Any]] = []
    for run in (run for run in runs if not run["why_no_inference"]):
        titles, _, columns = zip(*term_columns(run), strict=True)
        rows += [[run["name"], *row] for row in zip(parameter_names(run), *columns, strict=True)]
    return [_listed(tr("Inference"), [tr("optimum of"), tr("term"), *titles], rows)] if rows else []


def _losses(outcome: Outcome, progress: Progress) -> dict[str, tuple[Floats, Floats]]:
    """The epochs that each run lists, from the first, and a loss after each."""
    losses = {}
    for index, (run_id, trajectory) in enumerate(outcome.trajectories.items()):
        if not trajectory.updates:
            continue
        listed = np.arange(1.0, trajectory.history_length(every_update=False)) * trajectory.epoch_stride
        epochs = np.minimum(listed, math.ceil(trajectory.epochs))
        tracks = trajectory.history(False, portion(progress, index, len(outcome.trajectories)))
        pieces = [(track.costs, track.train_mse, track.test_mse) for track in tracks]
        for measure, parts in zip(
            ("J", tr("train MSE"), tr("test MSE")), zip(*pieces, strict=True), strict=True
        ):
            if parts[0] is not None:
                losses[f"{outcome.labels[run_id]}: {measure}"] = epochs, np.concatenate(parts)[1:]
    return losses


def _loss_sheet(losses: dict[str, tuple[Floats, Floats]]) -> Sheet:
    """A cell is empty at an epoch that only other runs list."""
    all_epochs = np.unique(np.concatenate([[], *(epochs for epochs, _ in losses.values())]))
    columns = np.full((len(losses), len(all_epochs)), np.nan)
    for column, (epochs, values) in zip(columns, losses.values(), strict=True):
        column[np.searchsorted(all_epochs, epochs)] = values
    return _columns(tr("Loss per epoch"), [tr("epoch"), *losses], [all_epochs, *columns])


def _summary(name: str, series: dict[str, Floats]) -> Sheet:
    def described(values: Floats) -> list[Any]:
        if not len(values):
            return [0, *[None] * (len(SUMMARY) - 1)]
        with np.errstate(over="ignore", invalid="ignore"):
            deviation = values.std(ddof=1) if len(values) > 1 else None
            return [len(values), values.mean(), deviation, *np.percentile(values, [0, 25, 50, 75, 100])]

    return _listed(
        name,
        [tr("figure"), *series],
        [[*row] for row in zip(map(tr, SUMMARY), *map(described, series.values()), strict=True)],
    )
