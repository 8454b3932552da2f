"""The cost over two parameters as a bowl: rings of equal cost, up to a rim just above the start."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats
from linreg_core.playhead.cost_map import AnySection
from linreg_core.playhead.grid_section import GridSection
from linreg_core.playhead.spans import Span

RINGS, SPOKES = 10, 48
SPOKES_WITH_CORNERS = 96
LONGEST = 30  # times its width: where a valley with no end is cut off


@dataclass(frozen=True, eq=False)
class BowlMesh:
    """On the ground, the rim reaches from −1 to 1 each way. Heights run from 0 at the bottom to 1 at the rim."""

    section: AnySection
    middle: Floats  # the parameters in the middle of the ground
    reach: Floats  # and their distance to its edges
    depth: float  # J at the rim, less J at the bottom
    ground: Floats  # by ring and spoke
    heights: Floats

    def on_ground(self, points: Floats) -> Floats:
        """With one parameter, the bowl is a trough, and paths keep to its middle."""
        ground = np.zeros((len(points), 2))
        with np.errstate(all="ignore"):
            ground[:, : len(self.middle)] = (points - self.middle) / self.reach
        return ground

    def height_of(self, points: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return self.section.gaps(points) / self.depth


def bowl_mesh(section: AnySection, starts: Floats, spans: list[Span]) -> BowlMesh:
    """`spans` hold the paths, and limit a valley's length."""
    sizes = np.array([span.size for span in spans])
    highest = float(section.gaps(starts).max(initial=0)) or float(
        section.gaps(section.centre + np.diag(sizes / 2)).max()
    )
    depth = min(1.12 * highest, 1e300) or 1.0
    factor = np.zeros((2, 2))
    factor[: len(sizes), : len(sizes)] = section.factor[: len(sizes)] * sizes
    gridded = isinstance(section, GridSection)
    _, steepness, axes = np.linalg.svd(factor)
    with np.errstate(divide="ignore"):
        radii = math.sqrt(2 * depth) / steepness
    radii[0] = radii[0] if steepness[0] else 1
    is_trough = radii[1] > LONGEST * max(radii[0], 1)
    radii[1] = max(radii[0], 0.7) if is_trough else radii[1]
    angles = np.linspace(0, 2 * np.pi, (SPOKES_WITH_CORNERS if gridded else SPOKES) + 1)
    rim = np.column_stack([np.cos(angles), np.sin(angles)])
    if is_trough:
        rim /= np.abs(rim).max(axis=1, keepdims=True)
    offsets = np.linspace(0, 1, RINGS + 1)[:, None, None] * (rim * radii @ axes)
    if gridded:
        offsets = _on_contours(section, offsets[-1], sizes, depth, is_trough)
    aside = gridded * (offsets[-1].max(axis=0) + offsets[-1].min(axis=0)) / 2  # such a bowl may be lopsided
    reach = np.abs(offsets[-1] - aside).max(axis=0)
    heights = section.gaps(section.centre + offsets[..., : len(sizes)] * sizes) / depth
    if gridded and is_trough and (top := float(heights.max())):
        depth, heights = top * depth, heights / top
    middle = section.centre + aside[: len(sizes)] * sizes
    return BowlMesh(section, middle, reach[: len(sizes)] * sizes, depth, (offsets - aside) / reach, heights)


def _on_contours(section: AnySection, rim: Floats, sizes: Floats, depth: float, is_trough: bool) -> Floats:
    """Each ring slid along the spokes, to its own cost. A trough only widens, until both walls reach the rim."""
    stretches = np.append(0, np.geomspace(1e-3, 30, 160))
    gaps = section.gaps(section.centre + stretches[:, None, None] * rim[:, : len(sizes)] * sizes)
    spokes = np.maximum.accumulate(gaps - gaps[0], axis=0).T
    levels = depth * np.linspace(0, 1, RINGS + 1) ** 1.5
    found = np.array([np.interp(levels, spoke, stretches) for spoke in spokes]).T
    found[0] = 0
    if is_trough:
        found = np.linspace(0, 1, RINGS + 1)[:, None] * found[-1, [0, len(rim) // 2]].max()
    return np.asarray(found[..., None] * rim)
