"""The classic slips of a first gradient descent, each as a method that makes that slip."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from linreg_core.base.arrays import Floats
from linreg_core.cost.cost_function import Objective
from linreg_core.descent.method import Cursor, LastUpdate, Method
from linreg_core.descent.stepper import Stepper
from linreg_core.model.scaling import Scaling
from linreg_core.setup.run import Run

BLOCK_WORK = 8_000  # of numpy's calls


@dataclass(frozen=True, eq=False)
class Variant:
    slip: str
    method: Callable[[float, Floats], Method]  # from α and the start
    is_a_rate: bool = False  # it is the right descent at some multiple of α


def variants_of(right: Stepper, bowl: Objective, run: Run) -> Iterator[Variant]:
    """The right descent, then each slip that has a meaning for it."""

    def times(factor: float) -> Callable[[float, Floats], Method]:
        return lambda rate, start: right.altered(rate=factor * rate)

    def in_turn(blocks: list[slice], summed: bool, rate: float, start: Floats) -> Method:
        return InTurn(right.altered(rate=rate), bowl, blocks, summed)

    def frozen(rate: float, start: Floats) -> Method:
        """With θ₀ taken from the targets and x₀ = 0, its gradient is 0."""
        rows = right.rows.copy()
        rows[:, -1] -= start[0] * rows[:, 0]
        rows[:, 0] = 0
        return right.altered(rows, rate=rate)

    size, counter = bowl.problem.size, right.counter
    simple = run.optimizer == "plain" and not run.l1 and not right.rule.shuffle
    yield Variant("none", times(1))
    yield Variant("sign", times(-1), True)
    if not run.rule.adaptive:  # those divide the gradient's size out
        yield Variant("doubled", times(2), True)
        if counter.batch_size > 1:
            yield Variant("sum", times(counter.batch_size), True)
    if simple and counter.batch_size > 1:  # a penalty, or a short last batch, makes it more than a rate
        yield Variant("sum", partial(in_turn, [slice(None)], True), True)
    if bowl.problem.intercept and size > 1:
        yield Variant("frozen_intercept", frozen)
    if simple and size > 1:
        each = [slice(j, j + 1) for j in range(size)]
        orders = [each, [*each[1:], each[0]]] if bowl.problem.intercept else [each]
        if bowl.problem.intercept and size > 2:
            orders += [[each[0], slice(1, None)], [slice(1, None), each[0]]]
        for blocks in orders:
            yield Variant("sequential", partial(in_turn, blocks, False))


def rescaled(right: Stepper, bowl: Objective, scaling: Scaling) -> Stepper:
    """The same descent on features scaled another way."""
    problem, rows = bowl.problem, right.rows.copy()
    terms = rows[:, problem.first_weight : -1]
    terms *= problem.scaling.scale / scaling.scale
    terms += rows[:, :1] * ((problem.scaling.shift - scaling.shift) / scaling.scale)  # 0 with no intercept
    return right.altered(rows)


class InTurn(Method):
    """Plain descent that moves one block of parameters, and finds the next one's gradient from there."""

    def __init__(self, right: Stepper, bowl: Objective, blocks: list[slice], summed: bool) -> None:
        self.right, self.bowl, self.blocks, self.summed = right, bowl, blocks, summed
        self.counter = right.counter
        self.work_per_update = 2 * right.work_per_update + BLOCK_WORK * (2 + len(blocks))

    def step(self, cursor: Cursor) -> LastUpdate:
        rule, theta = self.right.rule, cursor.state[0]
        first = self.counter.place_of(cursor.update + 1)[1] * rule.batch_size
        batch = self.right.rows[first : first + rule.batch_size]
        inputs, errors = batch[:, :-1], batch[:, :-1] @ theta - batch[:, -1]
        count = len(batch) if self.counter.stochastic else self.counter.rows  # summary rows stand for all
        share = (count if self.summed else 1) / len(batch)
        rate, gradient = self.right.rate_at(cursor.update + 1), rule.l2 * self.bowl.weights_of(theta)
        for block in self.blocks:
            gradient[block] += share * self.bowl.loss.slopes(errors) @ inputs[:, block]
            move = -rate * rule.cost_factor * gradient[block]
            theta[block] += move
            errors += inputs[:, block] @ move
        cursor.update += 1
        return LastUpdate(None, rule.cost_factor * gradient, rate)
