"""Shapes in pixels: clipped, thinned and dashed before Qt sees them, since it can freeze on the raw ones."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from linreg_core.base.arrays import Floats

FAR = 1e12
HALF_OUTLINE = np.linspace(0, 1, 56)  # the corners along one side of an ellipse
TANGLED = 12_000  # pixels of line beyond which a path is drawn as a hairline, which is clearer and far faster


@dataclass(frozen=True, eq=False)
class Stroke:
    """A polyline as separate segments, which Qt draws many times faster than one long curve."""

    segments: Floats  # x₀, y₀, x₁, y₁
    ends: Floats  # how far along the original points each segment ends, as an index
    tangled: bool

    def between(self, first: float, last: float) -> Floats:
        low, high = np.searchsorted(self.ends, [first, last], side="right")
        return self.segments[low:high]


def stroke_of(points: Floats, area: QRectF, dashes: tuple[float, ...] = (), in_time: bool = False) -> Stroke:
    if in_time:
        points = points[: int(np.searchsorted(points[:, 0], area.right() + 4)) + 1]
    kept = _column_extremes(points) if in_time and len(points) > 2 * area.width() else _distinct(points)
    segments, visible = clipped(segments_of(points[kept]), area)
    ends = kept[1:][visible].astype(float)
    lengths = np.hypot(*(segments[:, 2:] - segments[:, :2]).T)
    tangled = bool(lengths.sum() > TANGLED)
    if dashes and len(segments) and not tangled:
        segments, owners = _dashed(segments, lengths, dashes)
        ends = ends[owners]
    return Stroke(segments, ends, tangled)


def clipped(segments: Floats, area: QRectF) -> tuple[Floats, NDArray[np.bool_]]:
    """The parts inside the area, and which segments had one."""
    reach = max(area.right(), area.bottom()) + 100
    if np.abs(segments).max(initial=0) < reach:  # near enough for the painter's own clipping
        return segments, np.ones(len(segments), bool)
    return clipped_to(segments, area.adjusted(-4, -4, 4, 4))


def clipped_to(segments: Floats, box: QRectF) -> tuple[Floats, NDArray[np.bool_]]:
    """As `clipped`, but exactly."""
    enter, leave = _passage(segments, box)
    start, run, visible = segments[:, :2], segments[:, 2:] - segments[:, :2], enter <= leave
    return np.hstack([start + enter[:, None] * run, start + leave[:, None] * run])[visible], visible


def segments_of(points: Floats) -> Floats:
    return np.concatenate([points[:-1], points[1:]], axis=1)


def _passage(segments: Floats, box: QRectF) -> tuple[Floats, Floats]:
    """How far along each segment it enters and leaves the box (Liang–Barsky)."""
    start, run = segments[:, :2], segments[:, 2:] - segments[:, :2]
    run[run == 0] = 1e-9
    first, second = ([box.left(), box.top()] - start) / run, ([box.right(), box.bottom()] - start) / run
    return np.minimum(first, second).max(axis=1, initial=0), np.maximum(first, second).min(axis=1, initial=1)


def inside(points: Floats, area: QRectF, margin: float = 0) -> NDArray[np.bool_]:
    x, y = points.T
    across = (x >= area.left() - margin) & (x <= area.right() + margin)
    return np.asarray(across & (y >= area.top() - margin) & (y <= area.bottom() + margin))


def those_inside(points: Floats, area: QRectF, margin: float = 0) -> Floats:
    within = inside(points, area, margin)
    return points if within.all() else points.T.compress(within, axis=1).T


def pinned(points: Floats, area: QRectF, margin: float) -> Floats:
    """Moved to the nearest place inside."""
    return np.clip(
        points, [area.left() + margin, area.top() + margin], [area.right() - margin, area.bottom() - margin]
    )


def nearest(points: Floats, place: Floats, reach: float) -> int | None:
    near = np.flatnonzero(inside(points, QRectF(place[0], place[1], 0, 0), reach))
    squares = np.square(points.T.take(near, axis=1) - np.reshape(place, (2, 1))).sum(axis=0)
    return int(near[squares.argmin()]) if (squares <= reach * reach).any() else None


def ellipses(centre: Floats, factor: Floats, radii: Floats, area: QRectF) -> list[Floats]:
    """The outlines of ‖factor · (p − centre)‖ ≤ radius, cut off not far outside the area. They may be strips."""
    _, (steep, gentle), (across, along) = np.linalg.svd(factor)
    reach = math.hypot(area.width(), area.height()) / 2 + 8
    middle, radii = area.center().toTuple() - centre, radii[:, None]
    half_width, half_length = (radii / np.maximum(each, radii * 1e-15) for each in (steep, gentle))
    first, last = (np.clip((middle @ along + each) / half_length, -1, 1) for each in (-reach, reach))
    shares = np.sin(np.arcsin(first) + (np.arcsin(last) - np.arcsin(first)) * HALF_OUTLINE)
    u, v = half_length * shares, half_width * np.sqrt(1 - shares * shares)
    v = np.clip(np.hstack([v, -v[:, ::-1]]), middle @ across - reach, middle @ across + reach)
    outlines = centre + np.hstack([u, u[:, ::-1]])[..., None] * along + v[..., None] * across
    return [outline if seen else outline[:0] for outline, seen in zip(outlines, first < last, strict=True)]


def trimmed(corners: Floats, counts: Sequence[int], area: QRectF) -> list[Floats]:
    """Outlines with so many corners each, less those that make no difference inside the area."""
    x, y = corners.T
    regions = (
        (x < area.left() - 4)
        + 2 * (x > area.right() + 4)
        + 4 * (y < area.top() - 4)
        + 8 * (y > area.bottom() + 4)
    )
    kept, ends = regions == 0, np.cumsum(counts)
    changes = regions[1:] != regions[:-1]
    kept[1:] |= changes
    kept[:-1] |= changes
    kept[ends - 1] = kept[ends - counts] = True
    return np.split(corners[kept], np.cumsum(kept)[ends[:-1] - 1])


def _distinct(points: Floats) -> NDArray[np.intp]:
    """A detail smaller than a line's width cannot be seen."""
    x, y = np.floor(points.T / 2.5)
    moved = np.ones(len(points), bool)
    moved[1:-1] = (x[1:-1] != x[:-2]) | (y[1:-1] != y[:-2])
    return np.flatnonzero(moved)


def _column_extremes(points: Floats) -> NDArray[np.intp]:
    firsts = np.flatnonzero(np.diff(np.floor(points[:, 0]), prepend=-np.inf))
    heights, sizes = points[:, 1], np.diff(firsts, append=len(points))
    places, kept = np.arange(len(points)), np.zeros(len(points), bool)
    for extreme in (np.minimum, np.maximum):
        reached = heights == np.repeat(extreme.reduceat(heights, firsts), sizes)
        kept[np.maximum.reduceat(places * reached, firsts)] = True
    kept[[0, -1]] = True
    return np.flatnonzero(kept)


def _dashed(segments: Floats, lengths: Floats, dashes: tuple[float, ...]) -> tuple[Floats, NDArray[np.intp]]:
    """Cut at the ends of the dashes, which run on from one segment to the next."""
    joints, pattern = np.concatenate([[0], np.cumsum(lengths)]), np.cumsum(dashes)
    switches = (np.arange(0, joints[-1], pattern[-1])[:, None] + pattern).ravel()
    cuts = np.union1d(joints, switches[switches < joints[-1]])
    first, last = cuts[:-1], cuts[1:]
    on = np.searchsorted(switches, first, side="right") % 2 == 0
    first, last = first[on], last[on]
    owners = np.searchsorted(joints, first, side="right") - 1
    start = segments[owners, :2]
    direction = (segments[owners, 2:] - start) / lengths[owners, None]
    ends = [start + direction * (each - joints[owners])[:, None] for each in (first, last)]
    return np.hstack(ends), owners


def apart(corners: Floats, most: int) -> list[int]:
    """The largest boxes that overlap no larger one among those chosen."""
    low, high = np.minimum(corners[:, :2], corners[:, 2:]), np.maximum(corners[:, :2], corners[:, 2:])
    sizes, chosen = (high - low)[:, 1], list[int]()
    while len(chosen) < most and sizes.max(initial=0) > 0:
        chosen.append(index := int(sizes.argmax()))
        sizes[((low <= high[index]) & (high >= low[index])).all(axis=1)] = 0
    return chosen


def band_stroke(edges: Floats, tops: Floats, bottoms: Floats, area: QRectF) -> Floats:
    """An upright line for each pixel across, spanning every stretch that lies within a pixel of it."""
    xs = np.arange(math.ceil(max(edges[0], area.left())), min(edges[-1], area.right())) + 0.5
    firsts = np.clip(np.searchsorted(edges, xs - 1.5, side="right") - 1, 0, len(tops) - 1)
    lasts = np.clip(np.searchsorted(edges, xs + 1.5), firsts + 1, len(tops))
    bounds = np.column_stack([firsts, lasts]).ravel()
    top, bottom = (
        pick.reduceat(np.append(ys, 0), bounds)[::2]
        for pick, ys in ((np.minimum, tops), (np.maximum, bottoms))
    )
    upright = np.clip([top - 0.7, bottom + 0.7], area.top() - 4, area.bottom() + 4)
    return np.column_stack([xs, upright[0], xs, upright[1]])
