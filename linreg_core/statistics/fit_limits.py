"""How many fits the folds, a sweep or resampling may take. Work is judged from the table's size, so that a refusal
is immediate and the same on every machine."""

from linreg_core.base.translation import tr
from linreg_core.cost.cost_function import Objective
from linreg_core.errors import InputError

LONGEST = 120.0  # seconds, on one core of the machine where the constants below were measured
READING, MULTIPLYING, SOLVING = 15e-9, 6e-11, 3e-10  # for a cell; a row and two columns; three columns


def fit_seconds(bowl: Objective, columns: int, from_rows: bool = False) -> float:
    """Of one more optimum like this one. Squared loss needs only a triangle, unless the rows are new."""
    rows, solving = len(bowl.problem.data.train), SOLVING * columns**3
    reading, multiplying = READING * rows * (columns + 2), MULTIPLYING * rows * columns**2
    if bowl.loss.name == "squared":
        return solving + from_rows * (reading + multiplying)
    return solving + 2 * reading + (13 if bowl.loss.kinked else 4) * multiplying


def shared_fit_seconds(bowl: Objective) -> float:
    """Of one among many least-squares fits, which share a pass over the rows."""
    rows, columns = len(bowl.problem.data.train), bowl.problem.size
    return READING / 10 * rows * (columns + 2) + MULTIPLYING * (rows + columns) * columns**2


def most_fits(seconds_each: float, seconds: float = LONGEST) -> int:
    return int(seconds / max(seconds_each, 1e-9))


def check_fits(count: int, seconds_each: float) -> None:
    if count > (most := most_fits(seconds_each)):
        raise InputError(
            tr(
                "That takes {count:,} fits, and the limit for a model of this size is {most:,}; "
                "use fewer folds, rows or terms.",
                count=count,
                most=most,
            )
        )
