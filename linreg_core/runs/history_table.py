"""A run's history as named columns."""

import numpy as np

from linreg_core.model.problem import feature_number
from linreg_core.runs.trajectory import Track, Trajectory


def history_columns(trajectory: Trajectory, track: Track) -> dict[str, np.ndarray]:
    problem = trajectory.bowl.problem
    slopes = track.thetas[:, problem.first_weight :] / problem.scaling.scale
    return {
        "update": track.updates,
        "epoch": track.epochs,
        "cost": track.costs,
        "train_mse": track.train_mse,
        "test_mse": np.full(len(slopes), np.nan) if track.test_mse is None else track.test_mse,
        **({"intercept": track.thetas[:, 0] - slopes @ problem.scaling.shift} if problem.intercept else {}),
        **{
            f"coefficient of {name}": values
            for name, values in zip(problem.data.term_names, slopes.T, strict=True)
        },
        **{
            f"scaled theta{feature_number(problem, index)}": values
            for index, values in enumerate(track.thetas.T)
        },
    }
