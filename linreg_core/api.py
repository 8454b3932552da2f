"""For notebooks: one call to fit, and a Result to ask about any update."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from linreg_core.base.settings import settings_of
from linreg_core.base.translation import tr
from linreg_core.cost.fitted_line import Fit
from linreg_core.errors import InputError
from linreg_core.explain.opened_update import open_step
from linreg_core.explain.typesetting import as_text
from linreg_core.explain.working import explain
from linreg_core.model.prediction import parse_point
from linreg_core.output.report import report
from linreg_core.runs.history_table import history_frame
from linreg_core.runs.solve import Outcome, solve
from linreg_core.runs.trajectory import Trajectory
from linreg_core.setup.checking import checking
from linreg_core.setup.display import MOST_RESAMPLES
from linreg_core.setup.experiment import Experiment
from linreg_core.setup.row_numbers import places_of
from linreg_core.setup.run import Run
from linreg_core.setup.start import parse_start
from linreg_core.statistics.model_sweep import ModelSweep, sweep_model
from linreg_core.statistics.resampling import Resamples, resample
from linreg_core.statistics.sweep_choice import RATE, sweepable
from linreg_core.tables.from_pandas import table_of_frame
from linreg_core.tables.loading import load_table
from linreg_core.tables.table import Table

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Result:
    _outcome: Outcome = field(repr=False)

    @property
    def _run(self) -> Trajectory:
        return self._outcome.trajectories[0]

    @property
    def status(self) -> str:
        return self._run.verdict.status

    @property
    def updates(self) -> int:
        return self._run.updates

    @property
    def intercept(self) -> float | None:
        return self._run.final.intercept

    @property
    def coefficients(self) -> dict[str, float]:
        return dict(zip(self._outcome.data.term_names, self._run.final.slopes.tolist(), strict=True))

    def predict(self, *values: object) -> float:
        """From one value for each feature, in original units."""
        point = parse_point(self._outcome.data, [str(value) for value in values])
        return float(self._outcome.data.predict(self._run.final.line, point, 1)[0])

    def at(self, update: int) -> Fit:
        return self._run.fit(self._run.thetas_at(np.array([self._checked(update, first=0)], np.int64))[0])

    def explain(self, update: int, notation: str = "theta") -> str:
        return as_text(explain(open_step(self._run, self._checked(update, first=1)), notation))

    def history(self, every_update: bool = False) -> "pd.DataFrame":
        """One row for the start, then one for each epoch or update."""
        return history_frame(self._run, every_update)

    def report(self) -> dict[str, Any]:
        return report(self._outcome)

    def sweep(self, setting: str) -> ModelSweep:
        """The optimum's errors at each `degree`, `l2` or `l1`."""
        offered = [each for each in sweepable(self._run.run, self._outcome.data) if each != RATE]
        if setting not in offered:
            raise InputError(tr("This fit can be swept over {choices}.", choices=", ".join(offered)))
        return sweep_model(self._run, self._outcome.experiment, 0, setting)

    def resample(self, count: int) -> Resamples:
        """The optimum on so many bootstrap samples, or on fresh noise if the data is synthetic."""
        if not 1 <= count <= MOST_RESAMPLES:
            raise InputError(tr("Ask for 1 to {most:,} resamples.", most=MOST_RESAMPLES))
        return resample(self._run, self._outcome.experiment, count)

    def _checked(self, update: int, first: int) -> int:
        if not first <= update <= self.updates:
            raise InputError(
                tr(
                    "The update must be from {first} to {updates:,}, not {update:,}.",
                    first=first,
                    updates=self.updates,
                    update=update,
                )
            )
        return update


def fit(
    data: "str | Path | Table | pd.DataFrame | Mapping[str, Any]",
    target: str | None = None,
    features: str | Sequence[str] | None = None,
    start: str | Sequence[float] = "zeros",
    exclude_rows: Iterable[int] = (),
    formula: str | None = None,
    check: Any = None,
    **settings: Any,
) -> Result:
    """`settings` are the command line's model and run options, with underscores; None is auto."""
    settings = {
        name: value.item() if isinstance(value, np.generic) else value for name, value in settings.items()
    }
    if unknown := settings.keys() - settings_of(Run).keys() - settings_of(Experiment).keys():
        raise InputError(tr("There is no setting “{unknown}”.", unknown=min(unknown)))
    if formula is not None and (target is not None or features is not None or "degree" in settings):
        raise InputError(tr("A formula says the target, the features and their powers; leave those out."))
    run = Run(**{name: settings.pop(name) for name in settings_of(Run) if name in settings})
    chosen = (features,) if isinstance(features, str) else None if features is None else tuple(features)
    begin = parse_start(start) if isinstance(start, str) else tuple(map(float, start))
    table = _as_table(data)
    excluded = places_of(exclude_rows, table.row_count)
    experiment = Experiment(
        target, chosen, begin, runs=(run,), excluded=excluded, formula=formula, **settings
    )
    return Result(solve(table, experiment if check is None else checking(experiment, check)))


def _as_table(data: Any) -> Table:
    if isinstance(data, str | Path):
        return load_table(Path(data))
    return data if isinstance(data, Table) else table_of_frame(data)
