"""Hands a numpy array to a painter whole, with no Python object for each row."""

from functools import cache
from typing import Any

from PySide6.QtGui import QPolygonF

from linreg_core.base.arrays import Floats


def as_qt(kind: type, fields: Floats) -> Any:
    """An object of this kind for each row, as a painter's arguments. They last until the next call."""
    array = _array_of(kind, fields.shape[1])
    array.resize(len(fields))
    array.ndarray()[:] = fields
    return array.drawargs()


@cache
def _array_of(kind: type, fields: int) -> Any:
    from pyqtgraph.Qt.internals import PrimitiveArray

    return PrimitiveArray(kind, fields)


def qt_polygon(count: int) -> tuple[QPolygonF, Floats]:
    """With its corners as an array, to be filled in."""
    from pyqtgraph import functions

    polygon = functions.create_qpolygonf(count)
    return polygon, functions.ndarray_from_qpolygonf(polygon)
