"""Phrases that the reader's notes and errors share."""


def quoted(text: str) -> str:
    """A piece of the file, cut to fit in a sentence."""
    line = " ".join(text[:200].split())
    return f"“{line}”" if len(line) <= 50 else f"“{line[:49]}…”"


def left_out(kind: str, rows: list[list[str]]) -> list[str]:
    """The note, if one is due, on rows that are not data."""
    if not rows:
        return []
    example = quoted(" ".join(rows[0]))
    if len(rows) == 1:
        return [f"Left out 1 {kind.format('row')}: {example}."]
    return [f"Left out {len(rows):,} {kind.format('rows')}, starting with {example}."]
