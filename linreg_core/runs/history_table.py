"""A run's history as named columns."""

from typing import TYPE_CHECKING

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.translation import N_
from linreg_core.model.memory import check_room
from linreg_core.model.problem import feature_number
from linreg_core.runs.trajectory import Track, Trajectory

if TYPE_CHECKING:
    import pandas as pd

TOO_LONG = N_("This history has {rows:,} rows. {shortage} Ask for it by epoch, or set fewer epochs.")


def history_frame(trajectory: Trajectory, every_update: bool) -> "pd.DataFrame":
    import pandas as pd

    width = len(history_columns(trajectory, trajectory.track[:1]))
    check_room(trajectory.history_length(every_update), 2 * width, TOO_LONG)  # the pieces, and then the whole
    pieces = (pd.DataFrame(history_columns(trajectory, track)) for track in trajectory.history(every_update))
    return pd.concat(pieces, ignore_index=True)


def history_columns(trajectory: Trajectory, track: Track) -> dict[str, np.ndarray]:
    problem = trajectory.bowl.problem
    slopes = track.thetas[:, problem.first_weight :] / problem.scaling.scale
    return {
        "update": track.updates,
        "epoch": track.epochs,
        "cost": track.costs,
        "train_mse": track.train_mse,
        "test_mse": np.full(len(slopes), np.nan) if track.test_mse is None else track.test_mse,
        **({"intercept": _intercepts(trajectory, track, slopes)} if problem.intercept else {}),
        **{
            f"coefficient of {name}": values
            for name, values in zip(problem.data.term_names, slopes.T, strict=True)
        },
        **{
            f"scaled theta{feature_number(problem, index)}": values
            for index, values in enumerate(track.thetas.T)
        },
    }


def _intercepts(trajectory: Trajectory, track: Track, slopes: Floats) -> Floats:
    if not trajectory.run.descends:
        return np.array([trajectory.final.intercept])
    return trajectory.bowl.problem.intercepts(track.thetas[:, 0], slopes)
