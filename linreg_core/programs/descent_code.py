"""Gradient descent as source: the start, the order of the rows, the schedule and the optimiser's rule."""

from typing import NamedTuple

from linreg_core.base.numerals import typed
from linreg_core.base.translation import tr
from linreg_core.descent.stepper import Stepper
from linreg_core.programs.cost_code import cost_constants, gradient_code
from linreg_core.programs.scaling_code import ScalingCode, weights_in
from linreg_core.programs.source_text import Lines, assigned, block, bracketed, comment, paragraphs, remarked
from linreg_core.programs.stretches import Stretch
from linreg_core.setup.start import DataStart, Start


class WrittenRule(NamedTuple):
    lines: tuple[str, ...]  # with {rate}, and {t} for the count of its own updates
    memory: tuple[str, ...] = ()
    constants: tuple[tuple[str, str], ...] = ()  # its name for each of the loop's parameters


_VELOCITY = "velocity = beta * velocity + gradient"
_OVER_ROOT = "theta -= {rate} * gradient / (np.sqrt(square) + epsilon)"
_EPSILON = ("epsilon", "epsilon")
RULES = {
    "plain": WrittenRule(("theta -= {rate} * gradient",)),
    "momentum": WrittenRule((_VELOCITY, "theta -= {rate} * velocity"), ("velocity",), (("beta", "beta1"),)),
    "nesterov": WrittenRule(
        (_VELOCITY, "theta -= {rate} * (gradient + beta * velocity)"), ("velocity",), (("beta", "beta1"),)
    ),
    "adagrad": WrittenRule(("square += gradient**2", _OVER_ROOT), ("square",), (_EPSILON,)),
    "rmsprop": WrittenRule(
        ("square = rho * square + (1 - rho) * gradient**2", _OVER_ROOT),
        ("square",),
        (("rho", "beta2"), _EPSILON),
    ),
    "adam": WrittenRule(
        (
            "velocity = beta1 * velocity + (1 - beta1) * gradient",
            "square = beta2 * square + (1 - beta2) * gradient**2",
            "v_hat = velocity / (1 - beta1**{t})",
            "s_hat = square / (1 - beta2**{t})",
            "theta -= {rate} * v_hat / (np.sqrt(s_hat) + epsilon)",
        ),
        ("velocity", "square"),
        (("beta1", "beta1"), ("beta2", "beta2"), _EPSILON),
    ),
}


class WrittenSchedule(NamedTuple):
    by_epoch: str = ""
    by_update: str = ""
    constants: tuple[str, ...] = ()  # among the loop's parameters


SCHEDULES = {
    "constant": WrittenSchedule(),
    "invscaling": WrittenSchedule(by_update="rate = alpha / t**power", constants=("power",)),
    "step": WrittenSchedule(
        "rate = alpha * drop_factor ** (epoch // drop_every)", constants=("drop_every", "drop_factor")
    ),
    "cosine": WrittenSchedule("rate = alpha * (1 + np.cos(np.pi * epoch / {planned})) / 2"),
}
STARTS = {
    "zeros": "np.zeros(n)",
    "uniform": "np.random.RandomState({seed}).uniform(size=n)",
    "normal": "np.random.RandomState({seed}).normal(size=n)",
}


def start_code(start: Start, seed: int, scaling: ScalingCode) -> Lines:
    if isinstance(start, str):
        lines = [f"theta = {STARTS[start].format(seed=seed)}"]
    else:
        values = start.values if isinstance(start, DataStart) else start
        lines = bracketed("theta = np.array([", [repr(float(each)) for each in values], "])")
    if scaling.has_constants and scaling.problem.intercept and start != "zeros":
        lines.append("theta[1:][constant] = 0")
    if isinstance(start, DataStart) and (converting := scaling.from_data_units()):
        return [*comment(tr("The start is given in the data's own units.")), *lines, *converting]
    return lines


def shuffle_code(seed: int) -> Lines:
    return paragraphs(
        comment(
            tr(
                "Any shuffle would do, such as np.random.permutation(m). "
                "This one (Fisher–Yates, drawing on SplitMix64) gives the order that linreg used."
            )
        )
        + block(
            "def mix(bits):",
            "bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9 % 2**64",
            "bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB % 2**64",
            "return bits ^ (bits >> 31)",
        ),
        block(
            f"def shuffled(m, epoch, seed={seed}):",
            "order, state = list(range(m)), mix((mix(seed) + epoch) % 2**64)",
            *block(
                "for i in range(m):",
                "state = (state + 0x9E3779B97F4A7C15) % 2**64",
                "j = ((mix(state) >> 32) * (i + 1)) >> 32",
                "order[i], order[j] = order[j], i",
            ),
            "return order",
        ),
    )


def descent_code(stretch: Stretch, stepper: Stepper) -> Lines:
    run, bowl, parameters = stretch.trajectory.run, stretch.trajectory.bowl, stepper.rule
    rule, schedule = RULES[run.optimizer], SCHEDULES[run.schedule]
    rows = "" if not stepper.counter.stochastic else "i" if stepper.counter.batch_size == 1 else "batch"
    counts = bool(schedule.by_update) or run.rule.corrects_bias
    inherited = (
        stretch.first if schedule.by_update else 0
    )  # a schedule goes on, but an optimiser starts afresh
    counts_in_head = counts and not rows and not schedule.by_epoch and not stretch.first

    settings = [remarked(f"alpha = {typed(parameters.rate)}", tr("the learning rate")), *stretch.length()]
    settings += assigned(batch_size=parameters.batch_size) * (rows == "batch")
    settings += assigned(**{name: getattr(parameters, source) for name, source in rule.constants})
    settings += assigned(**{name: getattr(parameters, name) for name in schedule.constants})
    settings += cost_constants(bowl)
    settings += [f"{name} = np.zeros(n)" for name in rule.memory]

    update = [schedule.by_update] * bool(schedule.by_update) + _update(stretch, rows, inherited)
    if counts and not counts_in_head:
        settings.append(remarked(f"t = {inherited}", tr("counts the updates")))
        update.insert(0, "t += 1")
    planned = "epochs" if parameters.cosine_epochs == stretch.ends[0] + 1 else parameters.cosine_epochs
    epoch = [schedule.by_epoch.format(planned=planned)] * bool(schedule.by_epoch)
    epoch += _over_rows(stretch, rows, parameters.shuffle, update) if rows else update
    head = "for t in range(1, epochs + 1):" if counts_in_head else stretch.each_epoch()
    return paragraphs(settings, block(head, *epoch))


def _update(stretch: Stretch, rows: str, inherited: int) -> Lines:
    run, bowl = stretch.trajectory.run, stretch.trajectory.bowl
    rate, doubled = "alpha" if run.schedule == "constant" else "rate", bowl.problem.cost_factor == 2
    weights, thresholds = weights_in("theta", bowl.problem), bowl.l1 and run.optimizer == "plain"
    lines = gradient_code(bowl, rows)
    if bowl.l1 and not thresholds:
        lines.append(f"{weights_in('gradient', bowl.problem)} += l1 * np.sign({weights})")
    if doubled:
        lines.append(remarked("gradient *= 2", tr("the cost has 1/m, not 1/2m")))
    own_count = f"(t - {inherited})" if inherited else "t"
    lines += [line.format(rate=rate, t=own_count) for line in RULES[run.optimizer].lines]
    if thresholds:
        lines += [
            remarked(f"pull = {'2 * ' * doubled}{rate} * l1", tr("towards zero, and no further")),
            f"{weights} -= np.clip({weights}, -pull, pull)",
        ]
    return lines


def _over_rows(stretch: Stretch, rows: str, shuffles: bool, update: Lines) -> Lines:
    lines, begin, end = stretch.within_epoch("m")
    if rows == "batch":
        lines.append(f"order = {'shuffled(m, epoch)' if shuffles else 'np.arange(m)'}")
        head = f"for first in range({begin}, {end}, batch_size):"
        return lines + block(head, "batch = order[first : first + batch_size]", *update)
    if shuffles:
        order = f"shuffled(m, epoch)[{begin}:{end}]" if lines else "shuffled(m, epoch)"
    else:
        order = f"range({begin}, {end})" if lines else "range(m)"
    return lines + block(f"for i in {order}:", *update)
