"""A Verdict in plain words."""

from linreg_core.base.numerals import number, typed
from linreg_core.base.translation import N_, tr, trn
from linreg_core.runs.status import Verdict
from linreg_core.setup.optimizers import OPTIMIZERS

STATUS_WORDS = {
    "converged": N_("Converged"),
    "noise_floor": N_("Noise floor"),
    "step_limit": N_("On its way"),
    "diverged": N_("Diverged"),
    "exact": N_("Exact"),
    "pending": N_("Waiting"),
}
REASONS = {
    "exact": N_("Solved in one go by the normal equation: there are no updates to play."),
    "waiting": N_("The descent has not been computed yet."),
    "no_points": N_("There are no points yet. Click in the fit view to add some."),
    "sketch": N_("Showing the first {updates} while you drag."),
    "arrived": N_("Converged: after {updates} it has reached the exact answer."),
    "past_limit": N_(
        "Diverged: α = {rate} is above this data's limit of {limit}, so each step overshoots further."
    ),
    "overshoots": N_("Diverged: α = {rate} is too large for this data, so steps overshoot by more and more."),
    "row_noise": N_(
        "At its noise floor: it jitters with J {gap} above the least possible, {least}, "
        "because each batch pulls its own way. A smaller α would calm it."
    ),
    "batch_noise": N_(
        "At its noise floor: it jitters with J {gap} above the least possible, {least}, "
        "because each batch pulls its own way. A smaller α or a larger batch would calm it."
    ),
    "will_diverge": N_(
        "It will diverge: α = {rate} is above this data's limit of {limit}, so each step overshoots further."
    ),
    "circles": N_("{optimizer} keeps its steps near α, so it circles the optimum; lower α."),
    "ravine_of_penalty": N_(
        "The condition number is {condition}, so it crawls along a ravine; "
        "the L2 penalty makes it steep in the weights but not in the intercept."
    ),
    "ravine_of_scale": N_(
        "The condition number is {condition}, so it crawls along a ravine; z-score scaling may help."
    ),
    "ravine_of_dependence": N_(
        "The condition number is {condition}, so it crawls along a ravine; the features are nearly dependent."
    ),
    "zigzags": N_("α is so large that it zigzags across the bowl; a smaller one is faster."),
    "jitters": N_("That is mostly jitter, which a smaller α would calm."),
    "swings": N_("Momentum swings it to and fro; it needs more epochs, or less momentum."),
    "slow": N_("It needs more epochs, or a larger α."),
}
NEARLY_THERE = N_("Nearly there: after {updates}, J is {gap} above the least possible, {least}.")
NOT_THERE = N_("Not there yet: after {updates}, J is {gap} above the least possible, {least}.")


def sentence_for(verdict: Verdict) -> str:
    places = {
        "updates": trn("{count:,} update", "{count:,} updates", verdict.updates),
        "gap": _gap(verdict),
        "least": number(verdict.least),
        "rate": typed(verdict.rate),
        "limit": _limit(verdict),
        "condition": condition_text(verdict.condition, 2),
        "optimizer": tr(OPTIMIZERS[verdict.optimizer].label) if verdict.optimizer else "",
    }
    opening = [NEARLY_THERE if verdict.nearly_there else NOT_THERE] * (verdict.status == "step_limit")
    return " ".join(tr(message, **places) for message in (*opening, REASONS[verdict.reason]))


def condition_text(condition: float, digits: int) -> str:
    return number(condition, digits) if condition < 1e30 else tr("over 1e30")


def _gap(verdict: Verdict) -> str:
    share = verdict.gap / verdict.least if verdict.least else 0
    return f"{number(100 * share, 2)}%" if 1e-5 < share < 10 else number(verdict.gap, 3)


def _limit(verdict: Verdict) -> str:
    """With enough digits to be seen to lie below the rate."""
    limit = verdict.limit or 0.0
    return number(limit, next((n for n in range(3, 17) if float(f"{limit:.{n}g}") < verdict.rate), 17))
