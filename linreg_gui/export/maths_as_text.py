"""LaTeX as one line of text with raised and lowered parts, for slides."""

import html
from collections.abc import Iterator
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element

LOWERED, RAISED = -25_000, 30_000  # thousandths of a percent of the text's height


def maths_runs(latex: str) -> list[tuple[str, int, bool]]:
    """A formula on one line, as pieces of text: each with its baseline, and whether it is a letter."""
    try:
        return list(_runs(convert_to_element(latex), 0))
    except Exception:  # it raises whatever its parser meets
        return [(f"${latex}$", 0, False)]


def _runs(node: ElementTree.Element, baseline: int) -> Iterator[tuple[str, int, bool]]:
    def grouped(part: ElementTree.Element) -> list[tuple[str, int, bool]]:
        runs = list(_runs(part, baseline))
        is_sum = any(text.strip() in ("+", "−") for text, shift, _ in runs if shift == baseline)
        return (
            [("(", baseline, False), *runs, (")", baseline, False)]
            if is_sum or (len(runs) > 1 and part is node[-1])
            else runs
        )

    if node.tag == "mfrac":
        yield from (*grouped(node[0]), ("/", baseline, False), *grouped(node[1]), (" ", baseline, False))
    elif node.tag == "msqrt":
        yield from (("√", baseline, False), *grouped(node[0]))
    elif node.tag == "mover":  # a hat or a bar
        yield from (
            *_runs(node[0], baseline),
            ("\u0302" if "^" in html.unescape(node[1].text or "") else "\u0304", baseline, True),
        )
    elif shifts := {"msub": [LOWERED], "msup": [RAISED], "msubsup": [LOWERED, RAISED]}.get(node.tag):
        for part, shift in zip(node, (baseline, *shifts), strict=False):
            yield from _runs(part, shift)
    elif node.text:
        text = html.unescape(node.text)
        yield (
            f" {text} " if text in "=+−←→≈×<>" and not baseline else text,
            baseline,
            node.tag == "mi" and len(text) == 1,
        )
    else:
        for part, following in zip(node, [*node[1:], None], strict=False):
            runs = list(_runs(part, baseline))
            if part.tag == "mfrac" and following is not None and _is_factor(following):
                runs = [("(", baseline, False), *runs[:-1], (")", baseline, False), runs[-1]]
            yield from runs


def _is_factor(node: ElementTree.Element) -> bool:
    """Whether, after 1/m, it would be read as part of the denominator."""
    return html.unescape(node.text or "") not in set("=+−←→≈<>≤≥,.)")
