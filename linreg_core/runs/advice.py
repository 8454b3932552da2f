"""A Verdict in plain words."""

from dataclasses import replace

from linreg_core.base.numerals import number, typed
from linreg_core.base.translation import N_, tr, trn
from linreg_core.base.wide_text import sentences
from linreg_core.runs.status import Verdict
from linreg_core.setup.optimizers import OPTIMIZERS

STATUS_WORDS = {
    "converged": N_("Converged"),
    "noise_floor": N_("Noise floor"),
    "step_limit": N_("Not there"),
    "diverged": N_("Diverged"),
    "exact": N_("Exact"),
    "pending": N_("Waiting"),
}
REASONS = {
    "exact": N_("Solved in one go by the normal equation: there are no updates to play."),
    "exact_lasso": N_(
        "Solved exactly, by following the weights as the L1 penalty falls to λ₁: there are no updates to play."
    ),
    "exact_huber": N_("Solved exactly, by Newton's method: there are no updates to play."),
    "exact_kinked": N_("Solved exactly, by an interior point method: there are no updates to play."),
    "cornered": N_("It is stuck in a corner of J, where every line that it searches leads uphill."),
    "may_corner": N_("More epochs may help, but it can get stuck in a corner of J."),
    "waiting": N_("The descent has not been computed yet."),
    "no_points": N_("There are no points yet. Click in the fit view to add some."),
    "sketch": N_("Showing the first {updates} while you drag."),
    "arrived": N_("Converged: after {updates} it has reached the exact answer."),
    "arrived_at_one": N_("Converged: after {updates} it has reached the least possible J."),
    "past_limit": N_(
        "Diverged: α = {rate} is above this data's limit of {limit}, so each step overshoots further."
    ),
    "overshoots": N_("Diverged: α = {rate} is too large for this data, so steps overshoot by more and more."),
    "thrown_far": N_("Diverged: α = {rate} is too large for this data, so its steps threw it far uphill."),
    "risen": N_("Diverged: after {updates}, J has risen from {first_cost} to {cost}."),
    "noise": "",  # nothing that was tried calms it
    "row_noise": N_("A smaller α would calm it."),
    "batch_noise": N_("A smaller α or a larger batch would calm it."),
    "patient_noise": N_("A smaller α, given more epochs, would calm it."),
    "fading_noise": N_("The floor sinks slowly as its steps shrink."),
    "at_limit": N_(
        "Stuck: α = {rate} is exactly this data's limit, so it bounces from wall to wall for ever, "
        "and neither settles nor blows up. After {updates}, J is {gap} above the least possible, {least}."
    ),
    "thrown": N_("α = {rate} is too large for this data, so its steps throw it about."),
    "will_diverge": N_(
        "It will diverge: α = {rate} is above this data's limit of {limit}, so each step overshoots further."
    ),
    "circles": N_(
        "{optimizer} keeps its steps near α, so it overshoots; a smaller α, such as {better_rate}, ends closer."
    ),
    "keeps_circling": N_(
        "{optimizer} keeps its steps near α, so it circles the optimum; lower α, and give it more epochs."
    ),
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
    "zigzags": N_(
        "α is so large that it zigzags across the bowl; a smaller one, such as {better_rate}, is faster."
    ),
    "jitters": N_("Its steps make it jitter; a smaller α, such as {better_rate}, ends closer."),
    "swings": N_(
        "Momentum swings it to and fro; it needs more epochs, or less momentum, such as {better_momentum}."
    ),
    "slow": N_("It needs more epochs, or a larger α, such as {better_rate}."),
    "timid": N_("It would end closer with a larger α, such as {better_rate}."),
    "unfinished": N_("It needs more epochs."),
    "short": "",  # nothing that was tried helps
}
REMARKS = {
    "never_settles": N_(
        "This loss stays steep right up to the optimum, so a constant α never settles; a schedule that shrinks α can."
    ),
    "never_zero": N_(
        "{optimizer} carries weights to and fro across zero; plain descent stops them exactly there."
    ),
    "faded": N_("Its schedule shrank α to almost nothing before it got there."),
    "not_unique": N_("The optimum is not unique: other fits have the same J."),
}
OPENINGS = {
    "there": N_("Nearly there: after {updates}, J is {gap} above the least possible, {least}."),
    "worse": N_("Worse than it began: after {updates}, J has risen from {first_cost} to {cost}."),
}
ON_THE_FLOOR = N_(
    "At its noise floor: it jitters with J {gap} above the least possible, {least}, "
    "because each batch pulls its own way."
)
NOT_THERE = N_("Not there yet: after {updates}, J is {gap} above the least possible, {least}.")


def sentence_for(verdict: Verdict) -> str:
    places = {
        "updates": trn("{count:,} update", "{count:,} updates", verdict.updates),
        "gap": _gap(verdict),
        "least": number(verdict.least),
        "rate": typed(verdict.rate),
        "better_rate": typed(verdict.better_rate),
        "better_momentum": typed(verdict.better_momentum),
        "first_cost": number(verdict.first_cost),
        "cost": number(verdict.least + verdict.gap),
        "limit": _limit(verdict),
        "condition": condition_text(verdict.condition, 2),
        "optimizer": tr(OPTIMIZERS[verdict.optimizer].label) if verdict.optimizer else "",
    }
    if verdict.status == "converged" and "not_unique" in verdict.remarks:
        verdict = replace(verdict, reason="arrived_at_one")
    messages = (_opening(verdict), REASONS[verdict.reason], *(REMARKS[name] for name in verdict.remarks))
    return sentences(tr(message, **places) for message in messages if message)


def _opening(verdict: Verdict) -> str:
    if verdict.status == "step_limit" and verdict.reason != "at_limit":
        return OPENINGS.get(verdict.closeness, NOT_THERE)
    return ON_THE_FLOOR if verdict.status == "noise_floor" else ""


def condition_text(condition: float, digits: int) -> str:
    return number(condition, digits) if condition < 1e30 else tr("over 1e30")


def _gap(verdict: Verdict) -> str:
    share = verdict.gap / verdict.least if verdict.least else 0
    return f"{number(100 * share, 2)}%" if 1e-5 < share < 10 else number(verdict.gap, 3)


def _limit(verdict: Verdict) -> str:
    """With enough digits to be seen to lie below the rate."""
    limit = verdict.limit or 0.0
    return number(limit, next((n for n in range(3, 17) if float(f"{limit:.{n}g}") < verdict.rate), 17))
