"""The optimum of a loss with a kink, by a primal-dual interior point method (Mehrotra, 1992). Of a long table only
the rows near the fit are kept apart (Portnoy and Koenker, 1997)."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress
from linreg_core.cost.losses import Loss

MOST_STEPS = 100


@dataclass(frozen=True)
class Kinks:
    """The cost Σ ρ(terms · u + errors) + ‖spikes · u + heights‖₁ + ½ uᵀ·ridge·u + pull · u."""

    loss: Loss
    terms: Floats
    errors: Floats
    spikes: Floats
    heights: Floats
    ridge: Floats
    pull: Floats


@dataclass(frozen=True)
class Corner:
    place: Floats
    touched: Floats  # the terms and spikes whose kinks every optimum lies on
    on_spikes: NDArray[np.bool_]


def lowest_corner(cost: Kinks, progress: Progress) -> Corner:
    count, size = cost.terms.shape
    kept = int((count * size) ** (2 / 3) / 2) + 100
    if 4 * kept > count:
        return _interior_point(cost, progress)
    sample = np.random.default_rng(0).integers(count, size=kept)
    rough = replace(
        cost, terms=cost.terms[sample] * (count / kept), errors=cost.errors[sample] * (count / kept)
    )
    guess = _interior_point(rough, progress, precision=1e-3).place
    errors = cost.terms @ guess + cost.errors
    doubts = np.abs(errors) / np.sqrt(np.einsum("ij,ij->i", cost.terms, cost.terms) + 1e-300)
    near = np.zeros(count, bool)
    while 2 * kept < count:
        near |= doubts <= np.partition(doubts, kept)[kept]
        for _ in range(4):
            sides = np.array(
                [~near & (errors > 0), ~near & (errors < 0)], float
            )  # each is merged into one row
            merged = replace(
                cost,
                terms=np.vstack([cost.terms[near], sides @ cost.terms]),
                errors=np.append(cost.errors[near], sides @ cost.errors),
            )
            corner = _interior_point(merged, progress, guess)
            crossed = ~near & ((cost.terms @ corner.place + cost.errors) * errors < 0)
            if not crossed.any():
                return corner
            if np.count_nonzero(crossed) > kept / 2:
                break
            near |= crossed
        kept *= 2
    return _interior_point(cost, progress, guess)


def _interior_point(
    cost: Kinks, progress: Progress, start: Floats | None = None, precision: float = 1e-11
) -> Corner:
    """Each row's error is split as over − under, and its slope lies between the loss's two. At the optimum `over` is
    0 unless the slope is the highest, and `under` unless it is the lowest; those products are led down to 0."""
    terms, offsets = (
        np.asfortranarray(np.vstack([cost.terms, cost.spikes])),
        np.append(cost.errors, cost.heights),
    )
    (count, size), rows = terms.shape, len(cost.terms)
    high, low = (
        np.repeat(ends, [rows, count - rows]) for ends in ((cost.loss.high, 1.0), (cost.loss.low, -1.0))
    )
    place = np.zeros(size) if start is None else start
    errors = terms @ place + offsets
    margin = float(np.median(np.abs(errors[:rows]))) or float(np.abs(errors[:rows]).mean()) or 1e-100
    # A spike that is gentler than a row is measured by its own size. One that is steeper is not: among nearly
    # dependent columns it would outweigh all the rows, and the steps would crawl.
    units = np.append(np.ones(rows), np.linalg.norm(cost.spikes, axis=1).clip(1e-100, 1))
    sizes = units * (high - low)
    parts = np.maximum([errors, -errors], 0) + margin * units  # over, under
    rooms = np.array([high, -low])  # from the slope to the highest, and to the lowest
    sides = np.array([[1.0], [-1.0]])

    for _ in range(MOST_STEPS):
        progress(0)
        products = parts * rooms
        mean = float((products / sizes).mean())
        typical = max(float(np.median(np.abs(errors[: rows : 1 + count // 500]))), 1e-4 * margin)
        unbalanced = (high - rooms[0]) @ terms + cost.ridge @ place + cost.pull
        if mean < precision * typical * min(1, 100 / count):
            break
        weights = 1 / (parts / rooms).sum(axis=0)
        weighted = terms * np.sqrt(weights)[:, None]
        system = weighted.T @ weighted + cost.ridge
        system[np.diag_indices(size)] *= 1 + 1e-14  # it turns singular where the optimum is not unique
        system[np.diag_indices(size)] += 1e-300
        wanted = -products
        for corrects in (False, True):
            shifts = (parts + wanted / rooms) * sides
            misses = errors - shifts.sum(axis=0)
            move = np.linalg.solve(system, -unbalanced - (weights * misses) @ terms)
            room_moves = -sides * (weights * (terms @ move + misses))
            part_moves = (wanted - parts * room_moves) / rooms
            length = 1 / max(1, -(part_moves / parts).min() / 0.9995, -(room_moves / rooms).min() / 0.9995)
            if not corrects:
                reached = (
                    float(np.vdot((parts + length * part_moves) / sizes, rooms + length * room_moves))
                    / parts.size
                )
                wanted = sizes * mean * (reached / mean) ** 2 - products - length * part_moves * room_moves
        place, parts, rooms = place + length * move, parts + length * part_moves, rooms + length * room_moves
        errors = terms @ place + offsets

    # Step exactly on to the kinks that it has come to.
    touching = parts.sum(axis=0) / units / typical < rooms.min(axis=0) / (high - low)
    lengths = np.linalg.norm(terms[touching], axis=1) + 1e-300
    touched = terms[touching] / lengths[:, None]
    exact = place - np.linalg.lstsq(touched, errors[touching] / lengths, rcond=1e-10)[0]

    def cost_at(u: Floats) -> float:
        errors = terms @ u + offsets
        return float(np.maximum(low * errors, high * errors).sum() + u @ (cost.ridge @ u / 2 + cost.pull))

    better = cost_at(exact) <= cost_at(place) + 1e-12 * margin * sizes[:rows].sum()
    return Corner(exact if better else place, touched, touching[rows:])
