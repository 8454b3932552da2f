"""Sharing a rectangle among views, in lanes, with none below its legible size."""

import math
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF, QSizeF

Shares = tuple[tuple[float, ...], ...]
"""Of the lanes, then of the tiles within each."""


@dataclass(frozen=True)
class Divider:
    box: QRectF
    group: int  # among the shares
    before: int  # the tile or lane that it follows
    upright: bool


@dataclass(frozen=True)
class Tiling:
    area: QRectF
    least: QSizeF
    gap: float
    shares: Shares
    in_columns: bool = False  # the lanes are columns, not rows

    @property
    def fits(self) -> bool:
        return all(
            len(group) * (self._least(index) + self.gap) - self.gap <= self._length(index)
            for index, group in enumerate(self.shares)
        )

    def preferring(self, shares: Shares) -> "Tiling":
        """These shares, if they are for the same arrangement."""
        return replace(self, shares=shares) if list(map(len, shares)) == list(map(len, self.shares)) else self

    def tiles(self) -> list[QRectF]:
        return [
            self._box(lane, tile)
            for index, lane in enumerate(self._spans(0), 1)
            for tile in self._spans(index)
        ]

    def dividers(self) -> list[Divider]:
        lanes, whole = self._spans(0), (0.0, self._length(1))
        found = [
            Divider(self._box((sum(lane), self.gap), whole), 0, place, self.in_columns)
            for place, lane in enumerate(lanes[:-1])
        ]
        for index, lane in enumerate(lanes, 1):
            found += [
                Divider(self._box(lane, (sum(tile), self.gap)), index, place, not self.in_columns)
                for place, tile in enumerate(self._spans(index)[:-1])
            ]
        return found

    def dragged(self, divider: Divider, pixels: float) -> Shares:
        sizes, least = [size for _, size in self._spans(divider.group)], self._least(divider.group)
        pixels = min(
            max(pixels, min(least - sizes[divider.before], 0)), max(sizes[divider.before + 1] - least, 0)
        )
        sizes[divider.before] += pixels
        sizes[divider.before + 1] -= pixels
        moved = tuple(round(size / sum(sizes), 4) for size in sizes)
        return tuple(moved if index == divider.group else group for index, group in enumerate(self.shares))

    def _across(self, group: int) -> bool:
        return (group == 0) == self.in_columns

    def _length(self, group: int) -> float:
        return self.area.width() if self._across(group) else self.area.height()

    def _least(self, group: int) -> float:
        return self.least.width() if self._across(group) else self.least.height()

    def _spans(self, group: int) -> list[tuple[float, float]]:
        """Each one's start and size. Any below the least size is raised to it, at the cost of the others."""
        shares = self.shares[group]
        room = max(self._length(group) - self.gap * (len(shares) - 1), len(shares))
        least = min(self._least(group), room / len(shares))
        extras = [max(room * share / sum(shares) - least, 0) for share in shares]
        sizes = [least + extra * (room - least * len(shares)) / (sum(extras) or 1) for extra in extras]
        return [(sum(sizes[:place]) + place * self.gap, size) for place, size in enumerate(sizes)]

    def _box(self, lane: tuple[float, float], tile: tuple[float, float]) -> QRectF:
        (left, width), (top, height) = (lane, tile) if self.in_columns else (tile, lane)
        return QRectF(self.area.left() + left, self.area.top() + top, width, height)


def tiling_of(count: int, area: QRectF, least: QSizeF, gap: float, tall_first: bool = False) -> Tiling:
    """The best-shaped arrangement that fits, if any does. A short last row is lower."""
    if tall_first and count > 1:
        beside = Tiling(area, least, gap, ((0.6, 0.4), (1.0,), (1.0,) * (count - 1)), in_columns=True)
        if beside.fits:
            return beside

    def in_rows(columns: int) -> Tiling:
        rows = [min(columns, count - first) for first in range(0, count, columns)]
        heights = tuple(1.0 if row == columns else 0.62 for row in rows)
        return Tiling(area, least, gap, (heights, *((1.0,) * row for row in rows)))

    return in_rows(
        min(
            range(1, count + 1),
            key=lambda columns: (not in_rows(columns).fits, _misfit(count, columns, area, 1.5)),
        )
    )


def grid_of(count: int, area: QRectF, least: QSizeF) -> tuple[int, int]:
    """The columns and rows of small multiples: all of them if they fit, or else as many as do."""
    most_columns, most_rows = (
        max(1, int(room / each))
        for room, each in ((area.width(), least.width()), (area.height(), least.height()))
    )
    fitting = [
        columns for columns in range(1, min(count, most_columns) + 1) if -(-count // columns) <= most_rows
    ]
    columns = min(fitting, key=lambda columns: _misfit(count, columns, area, 1.25), default=most_columns)
    return columns, min(-(-count // columns), most_rows)


def _misfit(count: int, columns: int, area: QRectF, shape: float) -> float:
    rows = -(-count // columns)
    ratio = max(area.width(), 1) / columns / (max(area.height(), 1) / rows)
    return abs(math.log(ratio / shape)) + (0.15 if count != 4 else 0.5) * (rows * columns - count)
