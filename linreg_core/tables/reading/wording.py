"""Phrases that the reader's notes and errors share."""

from linreg_core.base.phrases import quoted


def left_out(kind: str, rows: list[list[str]]) -> list[str]:
    """The note, if one is due, on rows that are not data."""
    if not rows:
        return []
    example = quoted(" ".join(rows[0]))
    if len(rows) == 1:
        return [f"Left out 1 {kind.format('row')}: {example}."]
    return [f"Left out {len(rows):,} {kind.format('rows')}, starting with {example}."]
