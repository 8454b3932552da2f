"""A Check in plain words."""

import math

from linreg_core.base.numerals import number, typed
from linreg_core.base.settings import settings_of
from linreg_core.base.translation import N_, tr
from linreg_core.runs.check import Check, Parting
from linreg_core.setup.experiment import Experiment

DEPARTURES = {
    "none": N_("Up to update {compared:,}, every row agrees with the right descent, to the digits printed."),
    "sequential": N_(
        "Updating the parameters one after another reproduces your numbers. "
        "Work out the whole gradient from the old θ first, and only then move them all."
    ),
    "sum": N_(
        "Summing the gradient over the rows, without dividing by their number, reproduces your numbers. "
        "So does an α that many times as large."
    ),
    "doubled": N_(
        "A doubled gradient reproduces your numbers, and so does twice the α. "
        "The 2 from differentiating the square cancels the ½ in a cost with 1/2m."
    ),
    "sign": N_(
        "A wrong sign reproduces your numbers: each step goes uphill. "
        "With the error as ŷ − y, subtract α times the gradient; with y − ŷ, add it."
    ),
    "frozen_intercept": N_(
        "Never updating the intercept reproduces your numbers. Its gradient is the mean error: its x₀ is 1."
    ),
    "sample_deviation": N_(
        "Z-scores by the sample deviation, which divides by m − 1 as Octave, R and pandas do, reproduce your "
        "numbers. That is another convention, and no mistake."
    ),
    "rate": N_("A correct descent with α = {rate}, not {right_rate}, reproduces your numbers."),
    "unknown": N_(
        "None of the classic slips reproduces your numbers, so the cause is not known. "
        "See that the features, rows, solver and penalty here are those of your code."
    ),
}
OTHER_SCALING = N_(
    "Your θ is for features that are scaled another way: a replay matches with the scaling “{scaling}”. "
    "Choose that to check it."
)
SHUFFLED = N_(
    "The paths must differ: this run shuffles its rows, your code has an order of its own, and each update "
    "depends on the rows that it meets. The costs can be compared. After update {compared:,} yours has J = {cost}; "
    "some correct descents in other orders have from {low} to {high}. "
    "To check every number, turn shuffling off in both."
)
CHANGES = {
    "learning_rate": N_("The replay that matches has α = {rate}, not {right_rate}."),
    "scaling": N_("The replay that matches has the scaling “{scaling}”."),
    "shuffle": N_("Your code takes the rows in their order, so it was checked without shuffling."),
    "start": N_("Your first row is not this run's start, so it was checked from that row."),
}
REMARKS = {
    "intercept_last": N_("The intercept was read from the last of θ's columns."),
    "intercept_first": N_("The intercept was read from the first of θ's columns."),
    "spare": N_("Your rows hold more numbers than this model has parameters; those left over were not used."),
    "overflowed": N_("Your rows were read until their numbers overflow."),
    "by_epochs": N_("Your rows were read as epochs."),
    "strided": N_("Your rows were found to be many updates apart."),
    "partly": N_("Your history is too long to replay whole, and was compared up to update {compared:,}."),
    "filled": N_("The updates between your rows are drawn from the replay that matches."),
    "straight": N_("The updates between your rows are not known, and are drawn on a straight line."),
}


def headline(check: Check) -> str:
    if check.departure == "none":
        return tr("Your descent is right.")
    if check.shuffled:
        return tr("Shuffled rows cannot be checked number by number.")
    if check.parting is None:
        return tr("Your descent could not be checked.")
    return tr("Yours parts from the right descent at update {update:,}.", update=check.parting.update)


def finding(check: Check) -> str:
    if check.shuffled:
        message = SHUFFLED
    elif check.departure == "unknown" and "scaling" in check.changes:
        message = OTHER_SCALING
    elif check.departure == "unknown" and check.parting is None:
        message = N_("Your rows are too many updates from the start; print the first few updates.")
    else:
        message = DEPARTURES[check.departure]
    return _filled(message, check)


def remarks(check: Check) -> list[str]:
    said = {"rate": "learning_rate", "sample_deviation": "scaling", "unknown": "scaling"}.get(check.departure)
    messages = [CHANGES[name] for name in check.changes if name != said]
    return [_filled(each, check) for each in (*messages, *(REMARKS[name] for name in check.remarks))]


def both_numbers(parting: Parting, index: int) -> tuple[str, str]:
    """Theirs as printed, and the right one with enough digits to be seen to differ."""
    theirs, right = float(parting.theirs[index]), float(parting.right[index])
    digits = 7
    if parting.misses[index] > 1 and math.isfinite(right):
        digits = next((n for n in range(7, 17) if number(theirs, n) != number(right, n)), 17)
    return number(theirs, digits), number(right, digits)


def check_message(check: Check) -> str:
    sentences = [headline(check)]
    if (parting := check.parting) and not check.shuffled:
        index = int((parting.misses > 1).argmax())
        theirs, right = both_numbers(parting, index)
        name = check.right.bowl.problem.names[index]
        sentences.append(
            tr(
                "There θ for “{name}” is {theirs} in yours, and {right} here.",
                name=name,
                theirs=theirs,
                right=right,
            )
        )
    return " ".join([*sentences, finding(check), *remarks(check)])


def _filled(message: str, check: Check) -> str:
    cost, low, high = (number(each, 5) for each in check.shuffled or (None,) * 3)
    scaling = check.changes.get("scaling", check.right.bowl.problem.scaling_method)
    return tr(
        message,
        compared=check.compared,
        rate=typed(check.changes.get("learning_rate")),
        right_rate=typed(check.right.rate),
        scaling=tr(settings_of(Experiment)["scaling"].choices[scaling]),
        cost=cost,
        low=low,
        high=high,
    )
