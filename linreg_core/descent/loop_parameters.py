"""A run's settings as the plain numbers that the compiled loop takes."""

from typing import NamedTuple


class LoopParameters(NamedTuple):
    kernel: int  # a place in loop.KERNELS
    rate: float  # α
    power: float  # the rate at update t is α / t^power
    drop_every: int  # epochs, or 0
    drop_factor: float
    cosine_epochs: int  # in which α falls to nothing, or 0
    beta1: float  # how much of the velocity is kept
    beta2: float  # how much of the mean square is kept
    epsilon: float
    l1: float
    l2: float
    slope: int  # a place in loop.SLOPES
    lowest_slope: float
    highest_slope: float
    first_weight: int  # the intercept comes before it, and is not penalised
    cost_factor: float  # 1 for the cost with 1/2m, 2 with 1/m
    batch_size: int
    shuffle: bool
    seed: int
    first_update: int  # updates inherited at a fork
    first_batch: int  # batches that those amount to
