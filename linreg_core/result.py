"""What `fit` returns. It only hands each question on, and imports the slow or rarely needed parts when asked."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from linreg_core.base.progress import unwatched
from linreg_core.base.translation import tr
from linreg_core.cost.fitted_line import Fit
from linreg_core.errors import InputError
from linreg_core.explain.opened_update import open_step
from linreg_core.explain.typesetting import as_text
from linreg_core.explain.working import explain
from linreg_core.output.ending import Ending, Endings
from linreg_core.output.report import report
from linreg_core.runs.history_table import history_frame
from linreg_core.runs.solve import Outcome
from linreg_core.runs.trajectory import Trajectory
from linreg_core.setup.display import MOST_RESAMPLES
from linreg_core.statistics.model_sweep import ModelSweep, sweep_model
from linreg_core.statistics.resampling import Resamples, resample
from linreg_core.statistics.sweep_choice import RATE, sweepable

if TYPE_CHECKING:
    import pandas as pd

    from linreg_core.output.prose import Prose


@dataclass(frozen=True, repr=False)
class Result:
    outcome: Outcome  # internal; its first run is the one that is asked about

    @property
    def _run(self) -> Trajectory:
        return self.outcome.trajectories[0]

    @cached_property
    def _ending(self) -> Ending:
        return Endings(self.outcome, {}, unwatched).of(self.outcome.experiment.runs[0])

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
        return dict(zip(self.outcome.data.term_names, self._run.final.slopes.tolist(), strict=True))

    def predict(self, *values: Any, interval: str | None = None) -> Any:
        """From one value for each feature, or from an array or a frame of many rows, in original units.

        With `interval`, "confidence" or "prediction", it gives a frame that has the 95% interval too.
        """
        from linreg_core.output.data_frames import predictions

        return predictions(self._ending, values, interval)

    def summary(self) -> "Prose":
        """What a result shows of itself, as text or in a notebook."""
        from linreg_core.output.summary import summary_of

        return summary_of(self._ending)

    def coefficient_table(self) -> "pd.DataFrame":
        """For each term, the run's coefficient, then the optimum's estimate with its errors and tests."""
        from linreg_core.output.data_frames import coefficient_frame

        return coefficient_frame(self._ending)

    def diagnostic_table(self) -> "pd.DataFrame":
        """For each training row, its residual and its influence at the optimum."""
        from linreg_core.output.data_frames import diagnostic_frame

        return diagnostic_frame(self._ending)

    def at(self, update: int) -> Fit:
        return self._run.fit(self._run.thetas_at(np.array([self._checked(update, first=0)], np.int64))[0])

    def explain(self, update: int, notation: str = "theta") -> str:
        return as_text(explain(open_step(self._run, self._checked(update, first=1)), notation))

    def history(self, every_update: bool = False) -> "pd.DataFrame":
        """One row for the start, then one for each epoch or update."""
        return history_frame(self._run, every_update)

    def report(self) -> dict[str, Any]:
        return report(self.outcome)

    def code(self, library: str = "numpy", rows_file: str | Path | None = None) -> str:
        """A program that repeats this run without this package, with the rows inside it or written to a file."""
        from linreg_core.programs.program_files import code_for

        return code_for(self.outcome, library=library, rows_file=Path(rows_file) if rows_file else None)

    def sweep(self, setting: str) -> ModelSweep:
        """The optimum's errors at each `degree`, `l2` or `l1`."""
        offered = [each for each in sweepable(self._run.run, self.outcome.data) if each != RATE]
        if setting not in offered:
            raise InputError(tr("This fit can be swept over {choices}.", choices=", ".join(offered)))
        return sweep_model(self._run, self.outcome.experiment, 0, setting)

    def resample(self, count: int) -> Resamples:
        """The optimum on so many bootstrap samples, or on fresh noise if the data is synthetic."""
        if not (isinstance(count, int | np.integer) and 1 <= count <= MOST_RESAMPLES):
            raise InputError(tr("Ask for 1 to {most:,} resamples.", most=MOST_RESAMPLES))
        return resample(self._run, self.outcome.experiment, count)

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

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
