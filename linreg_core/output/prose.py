"""Headings, sentences and tables that hold only plain text, and how they are written as text or as HTML."""

import html
import math
import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

LINE = 88  # characters
SHORTEST_FOLDED, MOST_FOLDS = 6, 3
# Control characters, and those that would reverse the text after them.
UNSHOWN = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

Role = Literal["title", "heading", "subheading", "lead", "body", "remark", "warning", "equation", "command"]
TAGS = {"title": "h1", "heading": "h2", "subheading": "h3", "command": "pre"}


@dataclass(frozen=True)
class Passage:
    role: Role
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Listing:
    """A table. Its first column names the rows; with `of_pairs`, so does every other one."""

    titles: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    of_pairs: bool = False

    def names_rows(self, column: int) -> bool:
        return column == 0 or (self.of_pairs and column % 2 == 0)

    def folded(self) -> "Listing":
        """If it is long and has only two columns, cut into pieces that stand side by side."""
        if len(self.titles) != 2 or len(self.rows) < SHORTEST_FOLDED:
            return self
        width = sum(max(map(_width, cells)) for cells in zip(self.titles, *self.rows, strict=True))
        height = math.ceil(len(self.rows) / min(MOST_FOLDS, max(1, (LINE + 8) // (width + 4))))
        folds = math.ceil(len(self.rows) / height)
        pairs = (*self.rows, *[("", "")] * (folds * height - len(self.rows)))
        return Listing(self.titles * folds, tuple(sum(pairs[row::height], ()) for row in range(height)), True)


Part = Passage | Listing


def passage(role: Role, *lines: str) -> Passage:
    return Passage(role, _shown(lines))


def listing(titles: Iterable[str], rows: Iterable[Iterable[str]]) -> Listing:
    return Listing(_shown(titles), tuple(map(_shown, rows)))


def filled(words: Sequence[str], width: int) -> list[str]:
    """As lines that break only between these words, which may hold spaces."""
    lines = list(words[:1])
    for word in words[1:]:
        if _width(lines[-1]) + 1 + _width(word) > width:
            lines.append(word)
        else:
            lines[-1] += f" {word}"
    return lines


@dataclass(frozen=True, repr=False)
class Prose:
    """It shows as text in a terminal, and as HTML in a notebook."""

    parts: tuple[Part, ...]

    def __repr__(self) -> str:
        return "\n".join(map(_text_of, self.parts)).strip("\n").replace("\n\n\n", "\n\n")

    def _repr_html_(self) -> str:
        # Without these classes, a notebook would typeset whatever lies between two $ signs.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(_inline_html, self.parts))}</div>'


def html_of(part: Part) -> str:
    if isinstance(part, Passage):
        tag = TAGS.get(part.role, "p")
        text = ("\n" if tag == "pre" else "<br>").join(map(html.escape, part.lines))
        return f'<{tag} class="{part.role}">{text}</{tag}>'

    def cell(text: str, column: int, tag: str) -> str:
        if part.names_rows(column):
            return f'<th class="name">{html.escape(text)}</th>'
        return f"<{tag}>{html.escape(text)}</{tag}>"

    def row(cells: Sequence[str], tag: str = "td") -> str:
        return f"<tr>{''.join(cell(text, column, tag) for column, text in enumerate(cells))}</tr>"

    return (
        f"<table><thead>{row(part.titles, 'th')}</thead><tbody>{''.join(map(row, part.rows))}</tbody></table>"
    )


def _inline_html(part: Part) -> str:
    """A notebook has none of our styles."""
    if isinstance(part, Passage) and part.role in ("equation", "subheading"):
        return f"<p><b>{'<br>'.join(map(html.escape, part.lines))}</b></p>"
    return html_of(part)


def _text_of(part: Part) -> str:
    if isinstance(part, Listing):
        rows = (part.titles, *part.rows)
        widths = [max(map(_width, cells)) for cells in zip(*rows, strict=True)]
        return "\n".join(_aligned(row, widths) for row in rows) + "\n"
    if part.role == "equation":
        return "\n    ".join(part.lines)
    text = "\n".join(textwrap.fill(line, LINE, break_on_hyphens=False) for line in part.lines)
    return f"\n{text}" if part.role == "subheading" else text


def _aligned(row: Sequence[str], widths: Sequence[int]) -> str:
    gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
    return "  ".join([row[0] + gaps[0], *map(str.__add__, gaps[1:], row[1:])]).rstrip()


def _width(text: str) -> int:
    """In a terminal, where a Chinese character takes two places."""
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


def _shown(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(UNSHOWN.sub(" ", text) for text in texts)
