"""The exact lowest point of a cost along a line. Its slope there is made of ramps and jumps, so no search is needed."""

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.cost.losses import Absolute, Loss


def lowest_along(slope: float, curvature: float, *parts: tuple[Loss, Floats, Floats, float]) -> float:
    """The t that minimises slope·t + curvature·t²/2 plus, for each part (ρ, e, s, c), c Σ ρ(e + t·s)."""
    events = [(np.zeros(1), np.zeros(1), np.zeros(1))]  # where the slope jumps, and where it bends
    for loss, errors, speeds, weight in parts:
        moving = np.abs(speeds) > 1e-14 * np.abs(speeds).max(initial=0)
        errors, speeds = errors[moving], speeds[moving]
        slope += weight * float(np.minimum(loss.low * speeds, loss.high * speeds).sum())  # far to the left
        middles, none = -errors / speeds, np.zeros(len(speeds))
        if loss.kinked:
            events.append((middles, weight * (loss.high - loss.low) * np.abs(speeds), none))
        else:
            halves, bends = loss.bend / np.abs(speeds), weight * np.square(speeds)
            events += [(middles - halves, none, bends), (middles + halves, none, -bends)]
    places, jumps, bends = map(np.concatenate, zip(*events, strict=True))
    order = np.argsort(places)
    places, jumps, bends = places[order], jumps[order], bends[order]
    # Just before event k, the slope is levels[k] + curvatures[k]·t.
    levels = np.cumsum(np.append(slope, jumps - bends * places))
    curvatures = np.cumsum(np.append(curvature, bends))
    rounding = 1e-14 * abs(slope)
    before, after = (levels[side] + curvatures[side] * places for side in (slice(-1), slice(1, None)))
    here = places == 0
    if before[here].min() <= rounding and after[here].max() >= -rounding:
        return 0.0
    k = int(np.argmax(np.append(after >= -rounding, True)))
    if k < len(places) and (before[k] <= 0 or curvatures[k] <= 0):
        return float(places[k])
    if curvatures[k] <= 0:
        return float(places[-1])
    ends = np.concatenate([[-np.inf], places, [np.inf]])
    return float(np.clip(-levels[k] / curvatures[k], ends[k], ends[k + 1]))


def l1_part(weights: Floats, direction: Floats, l1: float) -> list[tuple[Loss, Floats, Floats, float]]:
    return [(Absolute(), weights, direction, l1)] if l1 else []
