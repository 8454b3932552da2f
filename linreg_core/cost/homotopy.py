"""The lasso's weights are straight lines in λ between the places where one enters or leaves (Osborne, Presnell and
Turlach, 2000). So they can be followed exactly, from the λ that silences them all down to any other."""

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress

DEPENDENT = 1e-13  # of a column's square, that the active ones leave unexplained


def homotopy(gram: Floats, pulls: Floats, l1s: Floats, progress: Progress) -> Floats:
    """For each λ, the w that minimises ½ wᵀ·gram·w − pullsᵀw + λ‖w‖₁."""
    size = len(pulls)
    lengths = np.sqrt(np.maximum(gram.diagonal(), 0))
    dead = lengths == 0
    lengths[dead] = 1
    gram, pulls, prices = gram / lengths / lengths[:, None], pulls / lengths, 1 / lengths  # of unit columns
    weights, waiting = np.zeros((len(l1s), size)), list(np.argsort(l1s))
    active: list[int] = []
    signs, barred, l1 = np.zeros(size), dead.copy(), np.inf
    root = np.zeros((size, size))  # rootᵀ · root is the inverse of the active columns' Gram matrix

    for turns_left in range(50 * size, -1, -1):
        progress(len(active) / max(size, 1))
        count = len(active)
        used, lines = root[:count, :count], np.zeros((2, size))
        lines[:, active] = np.array([pulls, signs * prices])[:, active] @ used.T @ used
        free, shrink = lines  # w = free − λ·shrink
        left, lift = pulls - gram @ free, gram @ shrink  # the pull on each weight is left + λ·lift
        room = prices - np.sign(left) * lift
        with np.errstate(divide="ignore", invalid="ignore"):
            enters = np.where(~barred & (signs == 0) & (room > 1e-10 * prices), np.abs(left) / room, 0)
            events = np.append(np.where(signs * shrink < 0, free / shrink, enters), 0)
        column = int(events.argmax())
        l1 = min(l1, events[column]) if turns_left else 0
        while waiting and l1s[waiting[-1]] >= l1:
            index = waiting.pop()
            found = free - l1s[index] * shrink
            weights[index] = np.where(found * signs > 1e-13 * np.abs(free), found, 0)
        if not waiting:
            break
        if signs[column]:
            active.remove(column)
            signs[column], barred = 0, dead.copy()
            triangle = np.linalg.cholesky(gram[np.ix_(active, active)] + 1e-15 * np.eye(count - 1))
            root[: count - 1, : count - 1] = np.tril(np.linalg.inv(triangle))
            continue
        explained = used @ gram[active, column]
        unexplained = 1 - explained @ explained
        if unexplained < DEPENDENT:
            barred[column] = True
        else:
            root[count, : count + 1] = np.append(-explained @ used, 1) / np.sqrt(unexplained)
            active.append(column)
            signs[column] = np.sign(left[column])
    return weights / lengths
