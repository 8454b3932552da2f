"""The user's own text, made safe to put in a sentence or a cell."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def listed(names: Sequence[str], most: int = 6) -> str:
    quoted = [f"“{name}”" for name in names[:most]]
    if len(names) > most:
        quoted.append(f"{len(names) - most} more")
    return quoted[0] if len(quoted) == 1 else f"{', '.join(quoted[:-1])} and {quoted[-1]}"


def quoted(text: str) -> str:
    """A piece of the file, cut to fit in a sentence."""
    line = " ".join(text[:200].split())
    return f"“{line}”" if len(line) <= 50 else f"“{line[:49]}…”"


def defused(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    if text.lstrip().startswith(("=", "+", "-", "@")) and not text[1:].replace(".", "", 1).isdigit():
        return f"'{text}"
    return text
