"""A cube seen from a camera that turns about it, with no perspective."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_core.base.arrays import Floats

DEGREES_A_PIXEL = 0.4


@dataclass(frozen=True)
class Turntable:
    turn: float  # degrees
    tilt: float

    def seen(self, points: Floats) -> Floats:
        """From (x, y, up) to right, up and away, as the eye has them."""
        turn, tilt = math.radians(self.turn), math.radians(self.tilt)
        right, away = np.array([[math.cos(turn), -math.sin(turn), 0], [math.sin(turn), math.cos(turn), 0]])
        up = np.array([0.0, 0.0, 1.0])
        eye = [
            right,
            away * math.sin(tilt) + up * math.cos(tilt),
            away * math.cos(tilt) - up * math.sin(tilt),
        ]
        with np.errstate(all="ignore"):
            return np.asarray(points @ np.transpose(eye))

    def dragged(self, pixels: Floats) -> tuple[float, float]:
        right, down = (pixels * DEGREES_A_PIXEL).tolist()
        return (self.turn + right + 180) % 360 - 180, min(max(self.tilt + down, 0.0), 89.0)
