"""How finely each number was printed."""

import numpy as np

from linreg_core.base.arrays import Floats


def last_places(rows: list[list[str]], values: Floats) -> Floats:
    """The unit of each number's last digit. Most formats drop trailing zeros, so that 0.5 beside 0.653288 is
    0.500000: a number is taken to be as fine as both its row and its column suggest."""
    read = np.array([[_last_place(text) for text in row] for row in rows], float)
    own, padded = read[..., 0], read[..., 1] > 0
    telling = np.isfinite(values) & (values != 0)
    leading = np.floor(np.log10(np.abs(np.where(telling, values, 1))))
    suggested = np.maximum(
        own.min(), np.where(telling, leading - (leading - own)[telling].max(initial=0), -np.inf)
    )
    for axis in (0, 1):
        finest = np.where(telling, own, np.inf).min(axis=axis, keepdims=True)
        longest = np.where(telling, leading - own, -np.inf).max(axis=axis, keepdims=True)
        place = np.where(telling, np.maximum(finest, leading - longest), finest)
        # A round start such as 1, 2, or a column that stays at a round number, says nothing of the format.
        mute = longest < 2 if axis else (values == values[0]).all(axis=0) & (finest >= -1)
        suggested = np.maximum(suggested, np.where(np.isfinite(place) & ~mute, place, -np.inf))
    return np.asarray(10.0 ** np.clip(np.where(padded, own, np.minimum(own, suggested)), -300, 300))


def _last_place(text: str) -> tuple[float, bool]:
    """As a power of ten, and whether trailing zeros were kept."""
    mantissa, _, exponent = text.lower().partition("e")
    decimals = mantissa.partition(".")[2]
    return min(max(float(exponent or 0), -999), 999) - len(decimals), len(decimals) > 1 and decimals[
        -1
    ] == "0"
