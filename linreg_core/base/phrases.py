"""The user's own text, made safe to put in a sentence or a cell."""

from collections.abc import Sequence

from linreg_core.base.translation import tr


def listed(names: Sequence[str], most: int = 6) -> str:
    items = [f"“{name}”" for name in names[:most]]
    if len(names) > most:
        items.append(tr("{count} more", count=len(names) - most))
    return joined(items)


def joined(items: Sequence[str]) -> str:
    return (
        items[0]
        if len(items) == 1
        else tr("{first} and {last}", first=tr(", ").join(items[:-1]), last=items[-1])
    )


def quoted(text: str) -> str:
    """A piece of the file, cut to fit in a sentence."""
    line = " ".join(text[:200].split())
    return f"“{line}”" if len(line) <= 50 else f"“{line[:49]}…”"


def defused(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    if text.lstrip().startswith(("=", "+", "-", "@")) and not text[1:].replace(".", "", 1).isdigit():
        return f"'{text}"
    return text
