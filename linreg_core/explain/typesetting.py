"""An explanation as plain text, LaTeX or HTML."""

import html
import re
from collections.abc import Sequence

from linreg_core.base.wide_text import columns_of, flush_right, has_wide
from linreg_core.explain.parts import Equation, Matrix, Part

FRACTION = re.compile(r"\\frac\{([^{}]*)\}\{([^{}]*)\}")
SUBSCRIPTS = re.compile("[₀-₉ⱼ]+")
LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉ⱼ", "0123456789j")
LATEX_SYMBOLS = {
    **{"v̂": r"\hat v", "ŝ": r"\hat s", "ŷ": r"\hat y", "θ": r"\theta ", "α": r"\alpha ", "β": r"\beta "},
    **{
        "λ": r"\lambda ",
        "ρ": r"\rho ",
        "ψ": r"\psi ",
        "δ": r"\delta ",
        "τ": r"\tau ",
        "π": r"\pi ",
        "ε": r"\varepsilon ",
        "Σ": r"\sum ",
        "←": r"\leftarrow ",
        "→": r"\to ",
    },
    **{
        "×": r"\times ",
        "·": r"\cdot ",
        "−": "-",
        "–": "-",
        "²": "^2",
        "ᵗ": "^t",
        "ᵀ": r"^\top ",
        "′": "'",
        "≤": r"\le ",
        "≥": r"\ge ",
        "≠": r"\ne ",
        "⋮": r"\vdots ",
        "⋱": r"\ddots ",
        "sign": r"\mathrm{sign}",
        "max": r"\max",
        "argmin": r"\arg\min",
        "…": r"\dots ",
        "   ": r"\quad ",
    },
}
NEEDS_CTEX = "% XeLaTeX, \\usepackage{ctex}\n"
LATEX_ESCAPES = {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", **{c: f"\\{c}" for c in "&%$#_{}"}}


def as_text(parts: list[Part]) -> str:
    def flat(formula: str) -> str:
        return FRACTION.sub(
            lambda m: "(" + " / ".join(f"({s})" if " " in s else s for s in m.groups()) + ")", formula
        )

    lines = []
    for part in parts:
        widths = [max(map(columns_of, column)) for column in zip(*part.table, strict=True)]
        table = ["  ".join(map(flush_right, row, widths)).rstrip() for row in part.table]
        body = [*map(flat, part.rules), part.remark, *table, *map(flat, part.workings)]
        body += [line for equation in part.equations for line in _text_equation(equation)]
        lines += [part.heading, *(f"  {line}" for line in body if line), ""]
    return "\n".join(lines)


def as_latex(parts: list[Part]) -> str:
    lines = []
    for part in parts:
        lines += [
            rf"\paragraph{{{_latex_text(part.heading)}}}",
            *(rf"\[ {_latex(rule)} \]" for rule in part.rules),
        ]
        lines.append(_latex_text(part.remark))
        if part.table:
            rows = [
                " & ".join(
                    rf"\mbox{{{cell}}}"
                    if (cell.isascii() and len(cell) > 1 and cell.isalpha()) or has_wide(cell)
                    else _latex(cell)
                    for cell in row
                )
                for row in part.table
            ]
            lines += [
                rf"\[ \begin{{array}}{{{'r' * len(part.table[0])}}}",
                " \\\\\n".join(rows),
                r"\end{array} \]",
            ]
        lines += [rf"\[ {_latex(line)} \]" for line in part.workings]
        lines += [rf"\[ {' '.join(map(_latex_piece, equation))} \]" for equation in part.equations]
    latex = "\n".join(filter(None, lines))
    return NEEDS_CTEX * has_wide(latex) + latex


def as_html(parts: list[Part], ink: str, muted: str, tint: str) -> str:
    """In the subset of HTML that Qt draws."""
    blocks = []
    for part in parts:
        blocks.append(f'<p style="margin: 12px 0 4px 0"><b>{html.escape(part.heading)}</b></p>')
        rules = "".join(_html_formula(rule, ink, italic=True) for rule in part.rules)
        if rules:
            blocks.append(
                f'<table width="100%" cellpadding="4" bgcolor="{tint}"><tr><td>{rules}</td></tr></table>'
            )
        if part.remark:
            blocks.append(f'<p style="margin: 4px 0; color: {muted}">{html.escape(part.remark)}</p>')
        if part.table:
            cells = [[f'<td align="right" nowrap>{_html(cell)}</td>' for cell in row] for row in part.table]
            rows = [
                f'<tr style="color: {ink if index else muted}">{"".join(row)}</tr>'
                for index, row in enumerate(cells)
            ]
            style = _size_for(part.table)
            blocks.append(
                f'<table width="100%" cellspacing="0" cellpadding="1" style="{style}">{"".join(rows)}</table>'
            )
        blocks += [_html_formula(line, ink, italic=False) for line in part.workings]
        blocks += [_html_equation(equation, ink) for equation in part.equations]
    return "".join(blocks)


def _text_equation(equation: Equation) -> list[str]:
    """Side by side, about one middle line."""
    blocks = []
    for piece in equation:
        if isinstance(piece, str):
            blocks.append([piece])
        else:
            widths = [max(map(columns_of, column)) for column in zip(*piece, strict=True)]
            blocks.append(["[" + "  ".join(map(flush_right, row, widths)) + "]" for row in piece])
    height = max(map(len, blocks))
    for block in blocks:
        blank, above = " " * columns_of(block[0]), (height - len(block)) // 2
        block[:] = [blank] * above + block + [blank] * (height - len(block) - above)
    return [" ".join(line).rstrip() for line in zip(*blocks, strict=True)]


def _latex_piece(piece: str | Matrix) -> str:
    if isinstance(piece, str):
        return _latex(piece)
    rows = r" \\ ".join(" & ".join(map(_latex, row)) for row in piece)
    return rf"\left[\begin{{array}}{{{'r' * len(piece[0])}}} {rows} \end{{array}}\right]\;"


def _html_equation(equation: Equation, ink: str) -> str:
    cells = "".join(
        f'<td valign="middle" nowrap>&nbsp;&nbsp;{_html(piece)}&nbsp;</td>'
        if isinstance(piece, str)
        else f'<td valign="middle">{_html_matrix(piece, ink)}</td>'
        for piece in equation
    )
    return f'<table cellspacing="0" style="margin-top: 6px"><tr>{cells}</tr></table>'


def _html_matrix(matrix: Matrix, ink: str) -> str:
    """Each bracket is a narrow cell with three borders."""
    left, right = (
        f'<td rowspan="{len(matrix)}" width="3" style="'
        + "".join(f"border-{edge}: 1px solid {ink}; " for edge in ("top", "bottom", side))
        + '"></td>'
        for side in ("left", "right")
    )
    rows = ["".join(f'<td align="right" nowrap>&nbsp;{cell}&nbsp;</td>' for cell in row) for row in matrix]
    rows[0] = left + rows[0] + right
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table cellspacing="0" style="border-collapse: collapse; {_size_for(matrix)}">{body}</table>'


def _size_for(table: Sequence[Sequence[str]]) -> str:
    """Blackboard numbers keep the full size."""
    return "font-size: small" if max(len("  ".join(row)) for row in table) > 28 else ""


def _latex(formula: str) -> str:
    formula = re.sub(r"√([^ }]+)", r"\\sqrt{\1}", formula)
    formula = re.sub(r"([0-9.]+)e(−?[0-9]+)", r"{\1\\times 10^{\2}}", formula)
    formula = SUBSCRIPTS.sub(lambda match: f"_{{{match[0].translate(LOWERED)}}}", formula)
    for glyph, command in LATEX_SYMBOLS.items():
        formula = formula.replace(glyph, command)
    return formula


def _latex_text(text: str) -> str:
    escaped = "".join(LATEX_ESCAPES.get(character, character) for character in text)
    return re.sub("[xw]?[θαβρεδτλπψ×′ᵀ…−₀-₉]+", lambda match: f"${_latex(match[0])}$", escaped)


def _html(formula: str) -> str:
    formula = SUBSCRIPTS.sub(lambda match: f"<sub>{match[0].translate(LOWERED)}</sub>", html.escape(formula))
    return (
        formula.replace("ᵗ", "<sup>t</sup>")
        .replace("ᵀ", "<sup>T</sup>")
        .replace("   ", "&nbsp;" * 4)
        .replace("= ", "=&nbsp;")
    )


def _html_formula(formula: str, ink: str, italic: bool) -> str:
    """One table row, in which a fraction is a cell above a cell."""
    pieces = [_html(piece) for piece in FRACTION.split(formula)]
    upper = lower = ""
    for index, piece in enumerate(pieces):
        if index % 3 == 0:
            upper += f'<td rowspan="2" valign="middle">&nbsp;{piece.strip()}&nbsp;</td>'
        elif index % 3 == 1:
            upper += f'<td align="center" nowrap style="border-bottom: 1px solid {ink}">{piece}</td>'
        else:
            lower += f'<td align="center" nowrap>{piece}</td>'
    style = "font-family: serif; font-style: italic; font-size: large" if italic else ""
    rows = f"<tr>{upper}</tr><tr>{lower}</tr>" if lower else f"<tr><td>&nbsp;{pieces[0]}</td></tr>"
    return (
        f'<table cellspacing="0" style="border-collapse: collapse; margin-top: 2px; {style}">{rows}</table>'
    )
