"""Gradient descent: gradient, rule, update. Running, replaying and explaining a step all call `descend`.

Each row is [x₀, x₁, …, y], with x₀ = 1 for the intercept. `memory` is the optimiser's state: a velocity and a
mean square for each parameter. The rules and their constants are those of PyTorch's torch.optim.
"""

import math

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.descent.compiling import compiled, inlined, prefetch
from linreg_core.descent.loop_parameters import LoopParameters

Order = NDArray[np.uint32]
KERNELS = ("plain", "momentum", "nesterov", "adagrad", "rmsprop", "adam")
PLAIN, MOMENTUM, NESTEROV, ADAGRAD, RMSPROP, ADAM = range(len(KERNELS))
SLOPES = ("error", "clipped", "sign")
ERROR, CLIPPED, SIGN = range(len(SLOPES))
VELOCITY, SQUARE = 0, 1
LOOK_AHEAD = 12  # rows


@inlined
def error_of(rows: Floats, row: int, theta: Floats) -> float:
    """ŷ − y, where ŷ = θ · x"""
    error = -rows[row, len(theta)]
    for j in range(len(theta)):
        error += theta[j] * rows[row, j]
    return float(error)


@inlined
def slope_of(error: float, rule: LoopParameters) -> float:
    """ψ(e), the slope of the loss. For squared loss it is the error itself; cost/losses.py has the others."""
    if rule.slope == ERROR:
        return error
    if rule.slope == CLIPPED:
        return min(max(error, rule.lowest_slope), rule.highest_slope)
    return (error > 0) * rule.highest_slope + (error < 0) * rule.lowest_slope


@inlined
def rate_in(epoch: int, rule: LoopParameters) -> float:
    """In epoch k from 0, the step schedule has α · factor^⌊k / every⌋, and the cosine α (1 + cos(πk / epochs)) / 2."""
    if rule.drop_every:
        return float(rule.rate * rule.drop_factor ** float(epoch // rule.drop_every))
    if rule.cosine_epochs:
        return rule.rate * (1 + math.cos(math.pi * min(epoch / rule.cosine_epochs, 1.0))) / 2
    return rule.rate


@inlined
def batch_gradient(
    rows: Floats, order: Order, first: int, last: int, theta: Floats, rule: LoopParameters, total: Floats
) -> tuple[float, Floats]:
    """g = (1/b) Σ ψ(ŷ − y) x + λw, over the b rows of the batch, as a factor and the vector that it multiplies.

    For a single row those are its slope and the row itself. Multiplying them out here would slow SGD by a fifth.
    """
    size, count = len(theta), last - first
    row = row_at(rows, order, first)
    slope = slope_of(error_of(rows, row, theta), rule)
    if count == 1 and rule.cost_factor == 1 and not rule.l2 and not rule.l1:
        return slope, rows[row]
    for j in range(size):
        total[j] = slope * rows[row, j]
    for i in range(first + 1, last):
        row = row_at(rows, order, i)
        slope = slope_of(error_of(rows, row, theta), rule)
        for j in range(size):
            total[j] += slope * rows[row, j]
    if rule.l2:
        for j in range(rule.first_weight, size):
            total[j] += count * rule.l2 * theta[j]
    if rule.l1 and rule.kernel != PLAIN:
        for j in range(rule.first_weight, size):
            total[j] += count * rule.l1 * np.sign(theta[j])
    return rule.cost_factor / count, total


@inlined
def plain(theta: Floats, factor: float, vector: Floats, rate: float) -> None:
    """θ ← θ − α g"""
    for j in range(len(theta)):
        g = factor * vector[j]
        theta[j] -= rate * g


@inlined
def soft_threshold(theta: Floats, rate: float, rule: LoopParameters) -> None:
    """w ← sign(w) max(|w| − α λ₁, 0), so that a weight can reach exactly 0   (Daubechies, Defrise and De Mol, 2004)"""
    reach = rate * rule.cost_factor * rule.l1
    for j in range(rule.first_weight, len(theta)):
        theta[j] -= min(max(theta[j], -reach), reach)


@inlined
def update_and_sum(
    rows: Floats, before: int, step: float, row: int, theta: Floats, first: int, count: int, total: float
) -> float:
    """For some of the parameters: θ ← θ − step · x with the row before, then θ · x of this row onto the total."""
    for k in range(count):
        j = np.uintp(first + k)
        theta[j] -= step * rows[before, j]
        total += theta[j] * rows[row, j]
    return total


@inlined
def plain_row_by_row(
    rows: Floats, order: Order, first: int, last: int, theta: Floats, rate: float, rule: LoopParameters
) -> float:
    """θ ← θ − α ψ(e) x for each of these rows in turn. Returns the last row's ψ(e).

    It is `batch_gradient` and `plain` in one: the pass that makes one row's update also sums the next row's error.
    """
    odd = len(theta) % 4  # the others go four at a time, and need not wait for these
    before, step, slope = order[np.uintp(first)], 0.0, 0.0
    for i in range(first, last):
        row = row_at(rows, order, i)
        error = update_and_sum(rows, before, step, row, theta, 0, odd, -rows[row, len(theta)])
        if odd < len(theta):
            error += update_and_sum(rows, before, step, row, theta, odd, len(theta) - odd, 0.0)
        slope = slope_of(error, rule)
        before, step = row, rate * slope
    for j in range(len(theta)):
        theta[j] -= step * rows[before, j]
    return slope


@inlined
def momentum(
    theta: Floats, factor: float, vector: Floats, rate: float, memory: Floats, rule: LoopParameters
) -> None:
    """v ← β v + g;  θ ← θ − α v   (Polyak, 1964)"""
    for j in range(len(theta)):
        g = factor * vector[j]
        memory[VELOCITY, j] = rule.beta1 * memory[VELOCITY, j] + g
        theta[j] -= rate * memory[VELOCITY, j]


@inlined
def nesterov(
    theta: Floats, factor: float, vector: Floats, rate: float, memory: Floats, rule: LoopParameters
) -> None:
    """v ← β v + g;  θ ← θ − α (g + β v)   (Nesterov, 1983)"""
    for j in range(len(theta)):
        g = factor * vector[j]
        memory[VELOCITY, j] = rule.beta1 * memory[VELOCITY, j] + g
        theta[j] -= rate * (g + rule.beta1 * memory[VELOCITY, j])


@inlined
def adagrad(
    theta: Floats, factor: float, vector: Floats, rate: float, memory: Floats, rule: LoopParameters
) -> None:
    """s ← s + g²;  θ ← θ − α g / (√s + ε)   (Duchi, Hazan and Singer, 2011)"""
    for j in range(len(theta)):
        g = factor * vector[j]
        memory[SQUARE, j] += g**2
        theta[j] -= rate * g / (math.sqrt(memory[SQUARE, j]) + rule.epsilon)


@inlined
def rmsprop(
    theta: Floats, factor: float, vector: Floats, rate: float, memory: Floats, rule: LoopParameters
) -> None:
    """s ← ρ s + (1 − ρ) g²;  θ ← θ − α g / (√s + ε)   (Tieleman and Hinton, 2012)"""
    for j in range(len(theta)):
        g = factor * vector[j]
        memory[SQUARE, j] = rule.beta2 * memory[SQUARE, j] + (1 - rule.beta2) * g**2
        theta[j] -= rate * g / (math.sqrt(memory[SQUARE, j]) + rule.epsilon)


@inlined
def adam(
    theta: Floats, factor: float, vector: Floats, rate: float, memory: Floats, rule: LoopParameters, t: int
) -> None:
    """v ← β₁ v + (1 − β₁) g;  s ← β₂ s + (1 − β₂) g²;  θ ← θ − α v̂ / (√ŝ + ε)   (Kingma and Ba, 2015)

    v̂ = v / (1 − β₁ᵗ) and ŝ = s / (1 − β₂ᵗ) make up for both having started at zero.
    """
    velocity_bias, square_bias = 1 - rule.beta1 ** float(t), 1 - rule.beta2 ** float(t)
    for j in range(len(theta)):
        g = factor * vector[j]
        memory[VELOCITY, j] = rule.beta1 * memory[VELOCITY, j] + (1 - rule.beta1) * g
        memory[SQUARE, j] = rule.beta2 * memory[SQUARE, j] + (1 - rule.beta2) * g**2
        velocity, square = memory[VELOCITY, j] / velocity_bias, memory[SQUARE, j] / square_bias
        theta[j] -= rate * velocity / (math.sqrt(square) + rule.epsilon)


@inlined
def move(
    theta: Floats,
    factor: float,
    vector: Floats,
    rate: float,
    memory: Floats,
    rule: LoopParameters,
    update: int,
) -> None:
    if rule.kernel == PLAIN:
        plain(theta, factor, vector, rate)
        if rule.l1:
            soft_threshold(theta, rate, rule)
    elif rule.kernel == MOMENTUM:
        momentum(theta, factor, vector, rate, memory, rule)
    elif rule.kernel == NESTEROV:
        nesterov(theta, factor, vector, rate, memory, rule)
    elif rule.kernel == ADAGRAD:
        adagrad(theta, factor, vector, rate, memory, rule)
    elif rule.kernel == RMSPROP:
        rmsprop(theta, factor, vector, rate, memory, rule)
    elif rule.kernel == ADAM:
        adam(theta, factor, vector, rate, memory, rule, update - rule.first_update)
    else:
        raise NotImplementedError("a kernel is named in KERNELS but never called")


@compiled
def descend(
    rows: Floats,
    rule: LoopParameters,
    theta: Floats,
    memory: Floats,
    gradient: Floats,
    order: Order,
    order_epoch: NDArray[np.int64],
    done: int,
    until: int,
    stops: NDArray[np.int64],
    record: Floats,
) -> tuple[int, int, float]:
    """Take θ and `memory` from update `done` to update `until`, in place.

    After update stops[i], record[i] receives θ and as much of the memory as it has room for. `order` is the row
    order of epoch order_epoch[0], kept between calls. Returns the last batch's span in `order`, and its rate.
    """
    count = len(rows)
    epoch, batch = divmod(done - rule.first_update + rule.first_batch, -(-count // rule.batch_size))
    first = last = batch * rule.batch_size
    rate, stop, factor, vector = rate_in(epoch, rule), 0, 0.0, gradient
    row_by_row = rule.batch_size == 1 and rule.kernel == PLAIN and not (rule.l1 or rule.l2 or rule.power)
    update = done
    while update < until:
        update += 1
        if last == count:
            epoch, last = epoch + 1, 0
            rate = rate_in(epoch, rule)
        if rule.shuffle and order_epoch[0] != epoch:
            shuffle(order, rule.seed, epoch)
            order_epoch[0] = epoch
        first, last = last, min(last + rule.batch_size, count)

        if row_by_row:  # on to the next stop, or the end of the epoch
            more = min(min(stops[stop] if stop < len(stops) else until, until) - update, count - last)
            slope = plain_row_by_row(rows, order, first, last + more, theta, rate * rule.cost_factor, rule)
            update, first, last = update + more, first + more, last + more
            factor, vector = rule.cost_factor * slope, rows[order[first]]
        else:
            factor, vector = batch_gradient(rows, order, first, last, theta, rule, gradient)
            rate = rule.rate / update**rule.power if rule.power else rate
            move(theta, factor, vector, rate, memory, rule, update)

        if stop < len(stops) and update == stops[stop]:
            for j in range(len(theta)):
                record[stop, 0, j] = theta[j]
                for part in range(1, record.shape[1]):
                    record[stop, part, j] = memory[part - 1, j]
            stop += 1
    for j in range(len(theta)):
        gradient[j] = factor * vector[j]
    return first, last, rate


@inlined
def shuffle(order: Order, seed: int, epoch: int) -> None:
    """Fisher–Yates from scratch, so that the order depends on (seed, epoch) alone."""
    state = scramble(scramble(np.uint64(seed)) + np.uint64(epoch))
    for i in range(len(order)):
        state += np.uint64(0x9E3779B97F4A7C15)
        other = ((scramble(state) >> np.uint64(32)) * np.uint64(i + 1)) >> np.uint64(32)  # from 0 to i
        order[i] = order[other]
        order[other] = i


@inlined
def scramble(bits: np.uint64) -> np.uint64:
    """SplitMix64's mixing step (Steele, Lea and Flood, 2014)."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inlined
def row_at(rows: Floats, order: Order, i: int) -> int:
    """order[i]. In a large table a later row is sent for too: waiting for memory would take most of the time."""
    if rows.size > 100_000 and i + LOOK_AHEAD < len(order):
        row, width = order[np.uintp(i + LOOK_AHEAD)], rows.shape[1]
        for column in range(0, width, 8):
            prefetch(rows, row, column)
        prefetch(rows, row, width - 1)
    return order[np.uintp(i)]
