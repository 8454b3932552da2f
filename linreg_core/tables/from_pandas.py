"""A data frame, or anything that pandas makes one of, as a Table."""

from typing import TYPE_CHECKING, Any

import numpy as np

from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.tables.table import Column, Table, days_since_1970

if TYPE_CHECKING:
    import pandas as pd


def table_of_frame(data: Any) -> Table:
    import pandas as pd

    frame = pd.DataFrame(data)
    if frame.empty or frame.columns.astype(str).str.strip().str.casefold().has_duplicates:
        raise InputError(tr("The data needs at least one row, and columns with different names."))
    return Table(
        tr("The data"), tuple(_column(str(name), cells) for name, cells in frame.infer_objects().items())
    )


def _column(name: str, cells: "pd.Series[Any]") -> Column:
    if cells.dtype.kind in "biuf":
        return Column(name, cells.to_numpy(float, copy=True, na_value=np.nan))
    if cells.dtype.kind == "M":
        return Column(name, days_since_1970(cells.dt.tz_localize(None).to_numpy()), "date")
    codes, levels = cells.astype("str").factorize(sort=True)
    return Column(name, np.where(codes < 0, np.nan, codes), "text", list(levels))
