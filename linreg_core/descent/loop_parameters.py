"""A run's settings as the plain numbers that the compiled loop takes."""

from typing import NamedTuple


class LoopParameters(NamedTuple):
    kernel: int  # a place in loop.KERNELS
    rate: float  # α
    power: float  # the rate at update t is α / t^power
    beta1: float  # how much of the velocity is kept
    beta2: float  # how much of the mean square is kept
    epsilon: float
    l2: float
    first_weight: int  # the intercept comes before it, and is not penalised
    cost_factor: float  # 1 for the cost with 1/2m, 2 with 1/m
    batch_size: int
    shuffle: bool
    seed: int
    first_update: int  # updates inherited at a fork
    first_batch: int  # batches that those amount to
