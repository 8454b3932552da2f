"""The lasso's weights are straight lines in λ between the places where one enters or leaves (Osborne, Presnell and
Turlach, 2000). So they can be followed exactly, from the λ that silences them all down to any other."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from linreg_core.base.arrays import Floats
from linreg_core.base.progress import Progress

DEPENDENT = 1e-13  # of a column's square, that the active ones leave unexplained


def homotopy(gram: Floats, pulls: Floats, l1s: Floats, progress: Progress) -> Floats:
    """For each λ, the w that minimises ½ wᵀ·gram·w − pullsᵀw + λ‖w‖₁."""
    waiting = sorted(zip(l1s.tolist(), range(len(l1s)), strict=True))
    free, shrink, signs = np.zeros((3, len(l1s), len(pulls)))  # of the stretch that each λ is on
    for path, end in _stretches(gram, pulls, progress):
        while waiting and waiting[-1][0] >= end:
            _, index = waiting.pop()
            free[index], shrink[index], signs[index] = path.free, path.shrink, path.signs
        if not waiting:
            break
    found = free - l1s[:, None] * shrink
    return np.where(found * signs > 1e-13 * np.abs(free), found, 0) * path.prices


def leaving_l1s(gram: Floats, pulls: Floats, least: float, progress: Progress) -> Floats:
    """For each weight, the λ from which on it stays at 0; or 0, if that is below `least`."""
    leaving, start = np.zeros(len(pulls)), np.inf
    for path, end in _stretches(gram, pulls, progress):
        leaving[(path.signs != 0) & (leaving == 0)] = start
        if (start := end) <= least:
            break
    return leaving


def _stretches(gram: Floats, pulls: Floats, progress: Progress) -> Iterator[tuple["_Stretch", float]]:
    """Each straight piece in turn, with the λ at its lower end."""
    lengths = np.sqrt(np.maximum(gram.diagonal(), 0))
    dead = lengths == 0
    lengths[dead] = 1
    path, l1 = _Stretch(gram / lengths / lengths[:, None], pulls / lengths, 1 / lengths, dead), np.inf
    for turns_left in range(50 * len(pulls), -1, -1):
        progress(len(path.active) / max(len(pulls), 1))
        column, end = path.next_turn() if turns_left else (0, 0.0)
        l1 = min(l1, end)
        yield path, l1
        if path.signs[column]:
            path.leave(column)
        else:
            path.enter(column)


class _Stretch:
    """One straight piece of the path, for columns of unit length: w = free − λ·shrink, and the pull on each
    weight is left + λ·lift. Each column that enters adds one direction, conjugate to those before."""

    def __init__(self, gram: Floats, pulls: Floats, prices: Floats, dead: NDArray[np.bool_]) -> None:
        self.gram, self.pulls, self.prices, self.dead, size = gram, pulls, prices, dead, len(pulls)
        self.active: list[int] = []
        self._least_room = 1e-10 * prices
        self.signs, self.idle = np.zeros(size), ~dead  # idle columns may enter
        self._directions = np.zeros((size, 2 * size))  # each d, beside gram · d
        self._lines = np.zeros((2, 2 * size))
        self._lines[0, size:] = -pulls
        (self.free, self._unpulled), (self.shrink, self.lift) = self._lines.reshape(2, 2, size)

    def next_turn(self) -> tuple[int, float]:
        """The column that next enters or leaves, and the λ at which it does."""
        room, turns = self.prices + np.sign(self._unpulled) * self.lift, np.zeros(len(self.signs))
        np.divide(np.abs(self._unpulled), room, out=turns, where=self.idle & (room > self._least_room))
        if np.count_nonzero(falling := self.signs * self.shrink < 0):
            np.divide(self.free, self.shrink, out=turns, where=falling)
        column = int(turns.argmax())
        return column, max(turns.item(column), 0.0)

    def enter(self, column: int) -> None:
        size, earlier = len(self.signs), self._directions[: len(self.active)]
        explained = earlier[:, size + column].copy()
        self.idle[column] = False
        if (unexplained := 1 - float(explained.dot(explained))) < DEPENDENT:
            return
        direction = self._directions[len(self.active)]
        np.dot(explained, earlier, out=direction)
        direction[column] -= 1
        direction[size:] -= self.gram[column]
        direction /= -(length := math.sqrt(unexplained))
        left = -self._unpulled.item(column)
        self.signs[column] = sign = math.copysign(1, left)
        self._lines[1] += (sign * self.prices.item(column) - self.lift.item(column)) / length * direction
        self._lines[0] += left / length * direction
        self.active.append(column)

    def leave(self, column: int) -> None:
        """A reflection gathers all of that column into the last direction, which is then dropped."""
        size, directions = len(self.signs), self._directions[: len(self.active)]
        mirror = directions[:, column].copy()
        mirror[-1] += math.copysign(np.linalg.norm(mirror), mirror[-1])
        directions -= np.outer(2 * mirror / (mirror @ mirror), mirror @ directions)
        self.active.remove(column)
        self.signs[column], directions = 0, directions[:-1]
        directions[:, column] = 0
        self.idle = ~self.dead & (self.signs == 0)
        self._lines[:] = (
            np.array([self.pulls, self.signs * self.prices]) @ directions[:, :size].T @ directions
        )
        self._unpulled -= self.pulls
